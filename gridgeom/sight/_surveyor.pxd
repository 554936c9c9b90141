cimport cython
from libc.math cimport fabs

from gridgeom._kernels.machine cimport *
from gridgeom._kernels.objects cimport *
from gridgeom._kernels.items cimport *
from gridgeom.grid._locator cimport Locator
from gridgeom.sight._horizon cimport Horizon

cdef double _ROUNDING, _UNDERFLOW, _FINEST_UNIT, _FINEST_LEVELED_UNIT, _LEVELING_COST

@cython.final
cdef class Surveyor:
    cdef object array, find_lowest
    cdef Locator locator
    cdef Horizon horizon
    cdef uint8_t[::1] seen
    cdef const int64_t[::1] limits
    cdef int64_t[::1] cells, pair
    cdef double[::1] heights, ground, hidden_below, pair_heights
    cdef int64_t x, y, out_x, out_y, side_x, side_y, low, part_count
    cdef double base, eye, target, largest, lowest, unit
    cdef double patience, steps_left, tilt_out, tilt_side, band, furthest, trusted_low, trusted_high
    cdef double parts[12]
    cdef bint has_lowest, is_rectangle, is_leveled, has_plane

    @cython.locals(is_done=bint, is_out_of_patience=bint)
    cpdef bint view(self, sector, const int64_t[::1] limits) except -1
    cpdef view_leveled(self, double tilt_out, double tilt_side, double band, int64_t deepest)
    @cython.locals(
        depth=int64_t, least=int64_t, most=int64_t, first=int64_t, size=int64_t, column=int64_t,
        cell=int64_t, work=int64_t, steepest=double, error=double, ground=double, margin=double,
        lift=double, per_depth=double, last=int64_t, slack=double, ties_are_exact=bint,
        height=double, is_trusted=bint, ring_steepest=double,
    )
    cdef bint _sweep(self, bint is_flat, bint stops_at_flat) except -1 nogil
    cdef inline bint _is_settled(self, int64_t depth, int64_t column, double height) noexcept nogil
    @cython.locals(total=double, k=int64_t)
    cdef double _leveled_height(self, int64_t depth, int64_t column, double height) noexcept nogil
    @cython.locals(place=int64_t, low=double, high=double)
    cdef void _narrow_trust(self, int64_t depth, int64_t first, int64_t size) noexcept nogil
    @cython.locals(
        place=int64_t, height=double, ground=double, previous=double, highest=double, step=double,
        lift=double,
    )
    cdef double _read_ring(
        self, int64_t depth, int64_t first, int64_t size, bint is_flat
    ) except -1 nogil
    @cython.locals(place=int64_t, all_exist=bint, start=int64_t, last=int64_t, stride=int64_t)
    cdef int _read_heights(self, int64_t depth, int64_t first, int64_t size) except -1 nogil
    @cython.locals(whole=double, finest=double)
    cdef inline void _refine_unit(self, double height) noexcept nogil
    cdef inline int64_t _cell(self, int64_t depth, int64_t column) noexcept nogil
    @cython.locals(
        ring=int64_t, left=int64_t, right=int64_t, remainder=int64_t, one=double, other=double,
        excess=double, error=double,
    )
    cdef bint _trace(self, int64_t depth, int64_t column, double end) noexcept nogil
    @cython.locals(scaled=double, upper=double)
    cdef void _add_product(self, int64_t count, double number) noexcept nogil
    @cython.locals(
        kept=int64_t, k=int64_t, part=double, total=double, share=double, rest=double,
    )
    cdef void _add_exactly(self, double number) noexcept nogil
