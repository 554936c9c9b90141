cimport cython
from libc.stdint cimport int64_t

cdef double inf, _INITIAL_HEIGHT
cdef int64_t _GROWTH, _BLOCK

@cython.final
cdef class Horizon:
    cdef double[::1] table
    cdef Horizon older
    cdef int64_t first, stop, new_first, new_stop, kept, levels
    cdef double done, slack

    cdef void clear(self) noexcept nogil
    @cython.locals(
        piece=int64_t, column=int64_t, start=double, left=double, right=double, base=double,
        slope=double, per_depth=double, older=double, block=int64_t, least=int64_t, most=int64_t,
        highest=double, end=double, needed=double,
    )
    cdef int add_ring(
        self, int64_t depth, int64_t first, const double[::1] ground, int64_t size, double lift,
        double slack, double[::1] heights,
    ) except -1 nogil
    @cython.locals(low=int64_t, high=int64_t, middle=int64_t, piece=int64_t, height=double)
    cdef double height_at(self, double t) noexcept nogil
    @cython.locals(stop=double, base=double, slope=double)
    cdef inline bint _is_above(
        self, double height, int64_t piece, double left, double right
    ) noexcept nogil
    @cython.locals(count=int64_t, piece=int64_t, own=int64_t, start=double, end=double)
    cdef int _move_to_older(self, double left, double right, int64_t most) except -1 nogil
    cdef void _clear_pieces(self) noexcept nogil
    @cython.locals(half=int64_t)
    cdef int _begin_merge(self, double left, int64_t lines, double slack) except -1 nogil
    @cython.locals(
        stop=double, base_gap=double, slope_gap=double, before=double, after=double,
        crossing=double,
    )
    cdef inline int64_t _merge_line(
        self, int64_t piece, double left, double right, double base, double slope
    ) noexcept nogil
    @cython.locals(last=int64_t)
    cdef inline void _write_line(
        self, double left, double right, double base, double slope
    ) noexcept nogil
    @cython.locals(done=double, piece=int64_t)
    cdef inline void _copy_old_until(self, double t) noexcept nogil
    @cython.locals(piece=int64_t)
    cdef inline void _append(self, double end, double base, double slope) noexcept nogil
    cdef void _finish_merge(self, double right) noexcept nogil
    @cython.locals(used=int64_t)
    cdef _grow_table(self, int64_t size)
