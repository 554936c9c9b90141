cimport cython

from gridgeom._kernels.machine cimport *

cdef enum:
    DEPTH, FIRST, LAST, LOW, LOW_RUN, HIGH, HIGH_RUN, RECORD

@cython.final
cdef class Shadowcaster:
    cdef const uint8_t[::1] is_clear
    cdef uint8_t[::1] seen
    cdef int64_t width, height, out_i, out_j, side_i, side_j, limits_start
    cdef int64_t home, row_stride, stride, last_row, first_column, last_column
    cdef const int64_t[::1] limits
    cdef bint cut_corners, has_limits

    @cython.locals(stack=int64_t[::1], beam=int64_t)
    cpdef cast(
        self, int64_t i, int64_t j, const int64_t[::1] beams, const int64_t[::1] limits,
        int64_t deepest,
    )
    @cython.locals(
        cut_corners=bint, has_even_stride=bint, is_lit=bint, is_plain_row=bint, out_i=int64_t,
        out_j=int64_t, side_i=int64_t, side_j=int64_t, width=int64_t, i_stop=int64_t,
        j_stop=int64_t, stride=int64_t, top=int64_t, depth=int64_t, work=int64_t, first=int64_t,
        last=int64_t, low=int64_t, low_run=int64_t, high=int64_t, high_run=int64_t, drift=int64_t,
        first_centered=int64_t, last_centered=int64_t, row_i=int64_t, row_j=int64_t,
        column=int64_t, i=int64_t, j=int64_t, cell=int64_t, least=int64_t, most=int64_t,
        may_cross_open_rows=bint,
    )
    cdef int _follow(
        self, const uint8_t[::1] is_clear, uint8_t[::1] seen, int64_t[::1] stack, int64_t start_i,
        int64_t start_j, int64_t deepest,
    ) except -1 nogil
    @cython.locals(
        row=int64_t, stride=int64_t, low_error=int64_t, high_error=int64_t, left=int64_t,
        right=int64_t, column=int64_t, is_centered=bint,
    )
    cdef (int64_t, int64_t, int64_t) _cross_open_rows(
        self, int64_t depth, int64_t first, int64_t last, int64_t low, int64_t low_run,
        int64_t high, int64_t high_run,
    ) noexcept nogil
    cdef int64_t _steps_to_edge(
        self, int64_t i, int64_t j, int64_t step_i, int64_t step_j
    ) noexcept nogil
    @cython.locals(side_sign=int64_t)
    cdef bint _is_behind_a_corner(self, int64_t i, int64_t j, int64_t column) noexcept nogil
    @cython.locals(is_inside=bint)
    cdef inline bint _is_wall(self, int64_t i, int64_t j) noexcept nogil
