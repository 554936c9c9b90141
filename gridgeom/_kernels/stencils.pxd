cimport cython

from gridgeom._kernels.machine cimport *

@cython.locals(column=int64_t)
cdef vectorized _add_row(
    double[::1] sums, int64_t first, const double[::1] values, int64_t start, int64_t width,
    double weight,
) noexcept nogil

@cython.locals(width=int64_t, work=int64_t, row=int64_t, term=int64_t)
cpdef add_weighted(
    double[::1] sums, const double[::1] values, const int64_t[::1] rows,
    const int64_t[::1] shifts, const double[::1] weights,
)
