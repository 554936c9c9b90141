cimport cython

from gridgeom._kernels.machine cimport *

ctypedef const double *reals

@cython.final
cdef class Stencil:
    cdef const double[::1] values, weights, fills, zeros
    cdef const int64_t[::1] shifts
    cdef double[::1] sums
    cdef int64_t[::1] row_starts, column_shifts
    cdef int64_t depth, height, width, layer_period, row_period, column_period
    cdef double fill

    @cython.locals(width=int64_t, work=int64_t, row=int64_t, cell=int64_t, term=int64_t)
    cpdef apply(self, const double[::1] values, double[::1] sums)
    @cython.locals(
        height=int64_t, width=int64_t, layer=int64_t, line=int64_t, left=int64_t, right=int64_t,
        k=int64_t, entry=int64_t, z=int64_t, y=int64_t, shift=int64_t,
    )
    cdef void _add_terms(self, int64_t row, int64_t first, int64_t count) noexcept nogil
    @cython.locals(source=int64_t, shift=int64_t, column=int64_t, x=int64_t, value=double)
    cdef inline void _add_singly(
        self, int64_t start, int64_t k, double weight, int64_t left, int64_t right
    ) noexcept nogil
    @cython.locals(
        row_0=reals, row_1=reals, row_2=reals, row_3=reals, row_4=reals, weight_0=double,
        weight_1=double, weight_2=double, weight_3=double, weight_4=double, x=int64_t, total=double,
    )
    cdef vectorized _add_together(
        self, int64_t start, int64_t first, int64_t count, int64_t left, int64_t right
    ) noexcept nogil
    cdef inline reals _source(self, int64_t k, int64_t count, int64_t column) noexcept nogil
    cdef inline double _weight(self, int64_t term) noexcept nogil

cdef int64_t _wrapped(int64_t place, int64_t size, int64_t period) noexcept nogil
