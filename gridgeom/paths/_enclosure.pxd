cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Graph
from gridgeom.paths._search cimport Search

cdef int64_t BLOCKED, NO_STOP, STOP, _MOST_CELLS

@cython.locals(
    closed=int64_t, barred=int64_t, cells=list, place=int64_t, cell=int64_t, before=int64_t
)
cpdef list enclosure(
    Search search, Graph backward, int64_t start, const int64_t[::1] goals, bint passes_stops
)
