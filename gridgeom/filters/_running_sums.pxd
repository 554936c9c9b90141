cimport cython

from gridgeom._kernels.machine cimport *

ctypedef fused number:
    int64_t
    double

@cython.final
cdef class RunningSums:
    cdef int64_t length, first, width

    @cython.locals(size=int64_t, work=int64_t, line=int64_t, block=int64_t)
    cpdef add_up(self, const number[::1] values, number[::1] sums, number[::1] running)
    @cython.locals(
        length=int64_t, first=int64_t, width=int64_t, block=int64_t, backward=number,
        forward=number, k=int64_t, place=int64_t,
    )
    cdef inline void _sum_numbers(
        self, const number[::1] values, number[::1] sums, int64_t line
    ) noexcept nogil
    @cython.locals(
        length=int64_t, first=int64_t, width=int64_t, size=int64_t, item=int64_t, place=int64_t,
    )
    cdef vectorized _sum_rows(
        self, const number[::1] values, number[::1] sums, number[::1] running, int64_t line,
        int64_t start,
    ) noexcept nogil
