cimport cython
from libc.math cimport fabs, sqrt

from gridgeom._kernels.machine cimport *
from gridgeom._kernels.objects cimport *
from gridgeom._kernels.items cimport *
from gridgeom.grid._locator cimport Locator

cdef double inf, _SLOWEST, _GRAZING

@cython.final
cdef class Traversal:
    cdef const int64_t[::1] steps
    cdef const double[::1] normals, rates_of_axes, shifts, nudges
    cdef const uint8_t[::1] is_clear
    cdef int64_t count, x, y, z
    cdef int64_t ways[3]
    cdef double levels[3]
    cdef double starts[3]
    cdef double plain_starts[3]
    cdef double rates[3]
    cdef double inverse_rates[3]

    @cython.locals(
        locator=Locator, may_skip=bint, axes=int64_t, size=int64_t, ray=int64_t, origin=int64_t,
        vector=int64_t, dx=double, dy=double, dz=double, scale=double, length=double,
        distance=double, index=int64_t, k=int64_t, work=int64_t, has_nan=bint, is_open=bint,
    )
    cpdef cast(
        self, grid, const int64_t[::1] cells, const double[::1] places, const double[::1] vectors,
        const int64_t[::1] origin_of, const int64_t[::1] vector_of, double limit,
        double[::1] distances, int64_t[::1] ends,
    )
    @cython.locals(
        found=int64_t, point=int64_t, goal_x=int64_t, goal_y=int64_t, k=int64_t, is_at_start=bint,
        work=int64_t,
    )
    cpdef int64_t follow(
        self, const int64_t[::1] cells, const double[::1] places, const uint8_t[::1] is_first,
        const double[::1] moves, int64_t[::1] crossed,
    ) except -1
    @cython.locals(k=int64_t, axis=int64_t, rate=double, start=double)
    cdef inline void _start(
        self, const int64_t[::1] cells, const double[::1] places, int64_t point, double dx,
        double dy, double dz,
    ) noexcept nogil
    @cython.locals(k=int64_t, best=int64_t, time=double, soonest=double)
    cdef inline int64_t _next_side(self) noexcept nogil
    @cython.locals(j=int64_t)
    cdef inline void _cross(self, int64_t k, int64_t count) noexcept nogil
    @cython.locals(speed=double, is_grazing=bint, start=double)
    cdef inline double _time_of(self, int64_t k) noexcept nogil
    @cython.locals(
        room_x=int64_t, room_y=int64_t, major=int64_t, minor=int64_t, room_ahead=int64_t,
        room_aside=int64_t, forward=int64_t, sideways=int64_t, slope=double, first=double,
        ahead=int64_t, aside=int64_t, next_aside=int64_t, cell=int64_t, column=int64_t, row=int64_t,
    )
    cdef inline void _skip_open_squares(
        self, int64_t index, int64_t width, int64_t height, double limit
    ) noexcept nogil
    @cython.locals(
        k=int64_t, way=int64_t, next_x=int64_t, next_y=int64_t, nearest_x=int64_t,
        nearest_y=int64_t, least=double, squared=double,
    )
    cdef void _step_toward(self, int64_t x, int64_t y) noexcept nogil
