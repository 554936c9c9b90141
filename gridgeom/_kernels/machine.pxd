# What Python cannot say. uncompiled.py has the same functions in Python.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "machine.h":
    ctypedef void vectorized "GRIDGEOM_VECTORIZED"
    int64_t pace "gridgeom_pace" (int64_t work) except -1 nogil
    void prefetch "gridgeom_prefetch" (const void *address) noexcept nogil
    int count_ones "gridgeom_count_ones" (uint64_t word) noexcept nogil
    int trailing_zeros "gridgeom_trailing_zeros" (uint64_t word) noexcept nogil
    int leading_zeros "gridgeom_leading_zeros" (uint64_t word) noexcept nogil

cdef inline const double *reals_from(const double[::1] numbers, int64_t first) noexcept nogil:
    return &numbers[first]

cdef inline void will_read(const double[::1] numbers, int64_t first, int64_t last) noexcept nogil:
    prefetch(&numbers[first])
    prefetch(&numbers[last])
