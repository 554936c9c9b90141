cimport cython

from gridgeom._kernels.adjacency_table cimport Adjacency
from gridgeom._kernels.machine cimport *

@cython.locals(
    width=int64_t, done=int64_t, work=int64_t, cell=int64_t, kind=int64_t, move=int64_t,
    new=int64_t,
)
cpdef int64_t breadth_first(
    Adjacency table, uint8_t[::1] unvisited, int64_t[::1] cells, int64_t count
) except -2
