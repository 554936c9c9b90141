cimport cython

from gridgeom._kernels.machine cimport *

@cython.final
cdef class Shadowcaster:
    cdef const uint8_t[::1] is_clear
    cdef uint8_t[::1] seen
    cdef int64_t[::1] stack
    cdef int64_t width, height, viewer_i, viewer_j, deepest, top, work
    cdef int64_t out_i, out_j, side_i, side_j
    cdef bint cut_corners

    @cython.locals(beam=int64_t, slope=int64_t)
    cpdef cast(self, int64_t i, int64_t j, const int64_t[::1] beams, int64_t deepest)
    cdef inline void _wait(self, int64_t depth, int64_t first, int64_t last) noexcept nogil
    @cython.locals(
        top=int64_t, depth=int64_t, first=int64_t, last=int64_t, low=int64_t, low_run=int64_t,
        high=int64_t, high_run=int64_t, height=int64_t, width=int64_t, side_i=int64_t,
        side_j=int64_t, is_lit=bint, drift=int64_t, first_centered=int64_t, last_centered=int64_t,
        i=int64_t, j=int64_t, column=int64_t, cell=int64_t, is_plain=bint, end_i=int64_t,
        end_j=int64_t, stride=int64_t, start=int64_t,
    )
    cdef inline int _follow(self, const uint8_t[::1] is_clear, uint8_t[::1] seen) except -1 nogil
    @cython.locals(way=int64_t)
    cdef bint _is_behind_a_corner(self, int64_t i, int64_t j, int64_t column) noexcept nogil
    @cython.locals(is_inside=bint)
    cdef inline bint _is_wall(self, int64_t i, int64_t j) noexcept nogil
