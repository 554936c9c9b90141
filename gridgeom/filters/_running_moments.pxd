cimport cython
from libc.math cimport INFINITY as inf, NAN as nan, sqrt

from gridgeom._kernels.machine cimport *

ctypedef (double, double, double, double) four

cdef four _at(const double[::1] table, int64_t row) noexcept nogil
cdef void _write(double[::1] table, int64_t row, four moments) noexcept nogil
@cython.locals(gap=double, total=double)
cdef four _merged(four one, four other) noexcept nogil
@cython.locals(count=double, _=double, total=double, squares=double)
cdef double _deviation(four moments) noexcept nogil

@cython.final
cdef class RunningMoments:
    cdef int64_t lines, length, size, first, width
    cdef bint reads_values, gives_deviations
    cdef double[::1] backward

    @cython.locals(
        cells=int64_t, work=int64_t, line=int64_t, block=int64_t, item=int64_t, start=int64_t
    )
    cpdef merge(self, const double[::1] source, double[::1] target)
    @cython.locals(
        length=int64_t, size=int64_t, first=int64_t, width=int64_t, running=four, whole=four,
        k=int64_t, place=int64_t,
    )
    cdef inline void _merge_block(
        self, const double[::1] source, double[::1] target, int64_t start, int64_t top
    ) noexcept nogil
    @cython.locals(value=double)
    cdef inline four _read(self, const double[::1] source, int64_t cell) noexcept nogil
