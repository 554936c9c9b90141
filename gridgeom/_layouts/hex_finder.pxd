cimport cython

from gridgeom._kernels.machine cimport *

cdef double _FURTHEST
cdef int64_t _BLOCK

@cython.final
cdef class HexFinder:
    cdef double along_origin, along_scale, across_origin, across_scale, nudge
    cdef bint is_along_x, as_columns
    cdef int64_t failures

    @cython.locals(work=int64_t, block=int64_t, first=int64_t)
    cpdef find(self, const double[::1] points, int32_t[::1] places, int32_t[::1] lines)
    @cython.locals(
        is_along_x=bint, nudge=double, furthest=double, failures=int32_t, point=int64_t, x=double,
        y=double, along=double, across=double, is_near=bint, upright=double, slanted=double,
        strip_1=int32_t, strip_2=int32_t, strip_3=int32_t, line=int32_t, place=int32_t,
        as_columns=bint,
    )
    cdef vectorized _find(
        self, const double[::1] points, int32_t[::1] places, int32_t[::1] lines, int64_t first,
        int64_t stop,
    ) noexcept nogil

@cython.locals(whole=int32_t)
cdef int32_t _floor(double number) noexcept nogil

cdef int32_t _third_of(int32_t number) noexcept nogil
