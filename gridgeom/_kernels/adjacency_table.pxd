cimport cython

from gridgeom._kernels.machine cimport *

@cython.final
cdef class Adjacency:
    cdef readonly const int32_t[::1] row_classes, column_classes, first_moves, steps, first_guards
    cdef readonly const int64_t[::1] shifts, guards
    cdef readonly int64_t width, size, most_moves
    cdef bint has_guards
