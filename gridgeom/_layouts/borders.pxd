cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.grid._locator cimport Locator

@cython.final
cdef class Borders:
    cdef Locator locator
    cdef const int64_t[::1] ahead, pieces, ranks, keys
    cdef const uint64_t[::1] starts, exists
    cdef const uint8_t[::1] bends
    cdef uint8_t[::1] is_done
    cdef readonly int64_t[::1] corners
    cdef readonly int64_t used
    cdef int64_t sides, pitch
    cdef bint is_sparse

    @cython.locals(count=int64_t, start=int64_t, cell=int64_t, piece=int64_t)
    cpdef int64_t follow(
        self, const int64_t[::1] firsts, const int64_t[::1] seconds, int64_t[::1] rings
    ) except -1
    @cython.locals(
        a=int64_t, b=int64_t, side=int64_t, first_corner=int64_t, next_a=int64_t, next_b=int64_t,
        next_side=int64_t,
    )
    cdef int _follow_ring(self, int64_t first_a, int64_t first_b, int64_t piece) except -1 nogil
    cdef inline int _add_corner(self, int64_t a, int64_t b, int64_t corner) except -1 nogil
    @cython.locals(key=int64_t, low=int64_t, high=int64_t, middle=int64_t)
    cdef inline int64_t _index_of(self, int64_t a, int64_t b) noexcept nogil
    @cython.locals(word=int64_t, bit=int64_t, later_runs=int64_t)
    cdef inline int64_t _piece_of(self, int64_t cell) noexcept nogil
