cimport cython
from libc.math cimport INFINITY as inf, NAN as nan, sqrt

from gridgeom._kernels.machine cimport *

ctypedef (double, double, double, double) moments_t

cdef moments_t _read_moments(const double[::1] table, int64_t row) noexcept nogil
cdef void _write_moments(double[::1] table, int64_t row, moments_t moments) noexcept nogil
@cython.locals(
    count=double, shift=double, total=double, squares=double, other_count=double,
    other_shift=double, other_total=double, other_squares=double, gap=double, moved_total=double,
    moved_squares=double,
)
cdef moments_t _merged(moments_t one, moments_t other) noexcept nogil
@cython.locals(count=double, _=double, total=double, squares=double, variance=double)
cdef double _deviation(moments_t moments) noexcept nogil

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
        length=int64_t, size=int64_t, first=int64_t, width=int64_t, running=moments_t,
        whole=moments_t, k=int64_t, place=int64_t, entering=int64_t,
    )
    cdef inline void _merge_block(
        self, const double[::1] source, double[::1] target, int64_t start, int64_t top
    ) noexcept nogil
    @cython.locals(value=double, count=double)
    cdef inline moments_t _read(self, const double[::1] source, int64_t cell) noexcept nogil
