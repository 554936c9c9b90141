cimport cython

from gridgeom._kernels.objects cimport *

cdef int64_t _LIMIT

@cython.locals(place=int64_t, axis=int64_t)
cpdef bint read_plain(cells, coord, int64_t size, bint is_cube, int64_t[::1] numbers) except -1
