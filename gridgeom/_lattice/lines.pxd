cimport cython

from gridgeom._kernels.objects cimport *

cdef int64_t _LIMIT, _MOST_STEPS

@cython.locals(
    size=int, axes=int, axis=int, cell=int64_t[3], delta=int64_t[3], errors=int64_t[3],
    steps=int64_t, change=int64_t, z=int64_t, _=int64_t, cells=list,
)
cpdef list short_line(lattice, start, end)
