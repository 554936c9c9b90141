cimport cython

from gridgeom._kernels.machine cimport *

ctypedef fused number:
    uint8_t
    double

@cython.final
cdef class SortingNetwork:
    cdef const int64_t[::1] comparisons, sources, targets, shifts
    cdef int64_t count, stride, size, chunk
    cdef bint is_mode

    @cython.locals(
        work=int64_t, row=int64_t, chunk=int64_t, part=int64_t, skipped=int64_t, length=int64_t,
    )
    cpdef run(
        self, const number[::1] values, const uint8_t[::1] ones, number[::1] table,
        double[::1] results, uint8_t[::1] is_empty,
    )
    @cython.locals(
        chunk=int64_t, counts=int64_t, stride=int64_t, k=int64_t, rank=int64_t, source=int64_t,
    )
    cdef vectorized _load(
        self, const number[::1] values, const uint8_t[::1] ones, number[::1] table, int64_t first,
        int64_t length,
    ) noexcept nogil
    @cython.locals(
        chunk=int64_t, pair=int64_t, low=int64_t, high=int64_t, k=int64_t, one=number, other=number,
        lesser=number, greater=number,
    )
    cdef vectorized _sort(self, number[::1] table, int64_t length) noexcept nogil
    @cython.locals(
        counts=int64_t, runs=int64_t, longest=int64_t, k=int64_t, rank=int64_t, value=number,
        run=number, mode=number, continues_run=bint, chunk=int64_t, is_repeat=bint, is_counted=bint,
    )
    cdef vectorized _find_modes(self, number[::1] table, int64_t length) noexcept nogil
    @cython.locals(
        counts=int64_t, stride=int64_t, is_mode=bint, k=int64_t, count=int64_t, low=double,
        high=double, chunk=int64_t,
    )
    cdef void _store(
        self, number[::1] table, double[::1] results, uint8_t[::1] is_empty, int64_t first,
        int64_t length,
    ) noexcept nogil
