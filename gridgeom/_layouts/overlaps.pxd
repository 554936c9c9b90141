cimport cython
from libc.math cimport fabs

from gridgeom._kernels.machine cimport *

cdef int64_t _MOST_CORNERS

@cython.final
cdef class Overlaps:
    cdef const double[::1] rows, columns, laps, near_slabs, cutting_slabs, outline
    cdef const uint8_t[::1] has_data, is_wanted
    cdef int64_t[::1] targets, sources
    cdef double[::1] shares
    cdef double outline_area, toward_larger, reach_across, thinnest, least_area, odd_line_shift
    cdef double span_left, span_right
    cdef double corners[128]
    cdef int64_t line_count, line_length, line_stride, place_stride, target_count, count
    cdef bint wraps_across, wraps_along, are_upright_rectangles

    @cython.locals(
        width=int64_t, row=int64_t, column=int64_t, stop=int64_t, target=int64_t, work=int64_t,
        count_before=int64_t, x=double, y=double,
    )
    cpdef tuple fill(
        self, int64_t first, int64_t[::1] targets, int64_t[::1] sources, double[::1] shares
    )
    @cython.locals(lap=int64_t)
    cdef inline bint _list_laps(self, int64_t target, double x, double y) noexcept nogil
    @cython.locals(
        top=double, bottom=double, line=int64_t, dy=double, middle=double, left=double,
        right=double, line_start=int64_t, place=int64_t, source=int64_t, share=double,
    )
    cdef inline bint _list_cell(self, int64_t target, double x, double y) noexcept nogil
    @cython.locals(left=double, right=double, slab=int64_t, middle=double, half_width=double)
    cdef inline void _find_span(self, double dy) noexcept nogil
    @cython.locals(
        size=int64_t, start=int64_t, slab=int64_t, side=int64_t, k=int64_t, normal_x=double,
        normal_y=double, half_width=double, own_reach=double, middle=double, sign=double,
        limit=double,
    )
    cdef inline double _area(self, double dx, double dy) noexcept nogil
    @cython.locals(
        output=int64_t, kept=int64_t, corner=int64_t, last_x=double, last_y=double,
        last_excess=double, x=double, y=double, excess=double, fraction=double,
    )
    cdef inline int64_t _cut(
        self, int64_t start, int64_t size, double normal_x, double normal_y, double limit
    ) noexcept nogil
    @cython.locals(
        first_x=double, first_y=double, twice_area=double, corner=int64_t, k=int64_t, x=double,
        y=double, next_x=double, next_y=double,
    )
    cdef inline double _polygon_area(self, int64_t start, int64_t size) noexcept nogil
    @cython.locals(
        area=double, slab=int64_t, side=int64_t, normal_x=double, normal_y=double,
        half_width=double, own_reach=double, middle=double, length=double, limit=double,
    )
    cdef inline double _area_of_rectangles(self, double dx, double dy) noexcept nogil

cdef int64_t _wrapped(int64_t index, int64_t size) noexcept nogil
@cython.locals(whole=int64_t)
cdef int64_t _floor(double number) noexcept nogil
@cython.locals(whole=int64_t)
cdef int64_t _ceiling(double number) noexcept nogil
