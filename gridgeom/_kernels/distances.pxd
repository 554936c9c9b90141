cimport cython

from gridgeom._kernels.machine cimport *

@cython.locals(work=int64_t, slab=int64_t, first=int64_t, row=int64_t)
cpdef spread_steps(int32_t[::1] steps, int64_t length, int64_t stride)

@cython.locals(
    places=double[::1], heights=double[::1], work=int64_t, line=int64_t, first=int64_t,
    top=int64_t, place=int64_t, height=double,
)
cpdef spread_squares(double[::1] squares, int64_t length, int64_t stride, double far)

@cython.locals(cell=int64_t, reached=int32_t)
cdef void _lower_row(
    int32_t[::1] steps, int64_t first, int64_t shift, int64_t count
) noexcept nogil

@cython.locals(least=int64_t, place=int64_t)
cdef void _spread_along_row(int32_t[::1] steps, int64_t first, int64_t stop) noexcept nogil
