cimport cython

from gridgeom._kernels.machine cimport *

cdef double inf

@cython.final
cdef class Transform:
    cdef double[::1] distances
    cdef int64_t[::1] owners

    @cython.locals(
        depth=int64_t, height=int64_t, width=int64_t, work=int64_t, done=int64_t, row=int64_t,
        layer=int64_t, line=int64_t, term=int64_t, entry=int64_t, dz=int64_t, dy=int64_t,
        dx=int64_t, shift=int64_t, first=int64_t, stop=int64_t, first_column=int64_t,
    )
    cpdef sweep(
        self, tuple shape, const int64_t[::1] shifts, const double[::1] weights, double along,
        int64_t direction,
    )
    @cython.locals(
        squares=double[::1], owners=int64_t[::1], places=double[::1], lows=double[::1],
        heights=double[::1], parabola_owners=int64_t[::1], has_owners=bint, work=int64_t,
        line=int64_t, first=int64_t, top=int64_t, place=int64_t, low=double, height=double,
        steps=double, new_slope=double, old_slope=double, last_place=int64_t, rise=double,
        run=double,
    )
    cpdef spread_squares(self, int64_t length, int64_t stride, double weight)
    @cython.locals(
        distances=double[::1], owners=int64_t[::1], cell=int64_t, own_owner=int64_t,
        other_owner=int64_t, reached=double,
    )
    cdef vectorized _relax_from_row(
        self, int64_t first, int64_t stop, int64_t shift, double weight
    ) noexcept nogil
    @cython.locals(
        distances=double[::1], owners=int64_t[::1], least=double, own=double, owner=int64_t,
        own_owner=int64_t, step=int64_t,
    )
    cdef void _relax_along_row(
        self, int64_t first, int64_t count, int64_t direction, double weight
    ) noexcept nogil
