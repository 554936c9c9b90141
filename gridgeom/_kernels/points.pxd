cimport cython

from gridgeom._kernels.machine cimport *

@cython.locals(
    axis=int64_t, along_origin=double, along_scale=double, across_origin=double,
    across_scale=double, point=int64_t, along=double, across=double, upright=double,
    slanted=double, first=int64_t, second=int64_t, third=int64_t, line=int64_t,
)
cpdef locate_hexes(
    const double[::1] points, tuple axes, double nudge, double furthest, int64_t[::1] columns,
    int64_t[::1] lines,
)

@cython.locals(whole=int64_t)
cdef int64_t _floor(double number) noexcept nogil

@cython.locals(lift=int64_t)
cdef int64_t _third_of(int64_t number) noexcept nogil
