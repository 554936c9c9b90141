cimport cython

from gridgeom._kernels.machine cimport *

cdef enum:
    OUT, IN, MIXED

@cython.final
cdef class Partition:
    cdef const int64_t[::1] boxes
    cdef const uint8_t[::1] rule
    cdef int64_t[::1] order, region
    cdef int64_t size, first_count, work, random_state
    cdef object found, check

    @cython.locals(
        crossing=int64_t, place=int64_t, box=int64_t, start=int64_t, cut=int64_t, low=int64_t,
        high=int64_t, coverage=int, own_set=int, first=int, second=int, result=int,
    )
    cdef int _divide(self, int64_t count, bint first_covers, bint second_covers) except -1
    @cython.locals(start=int64_t, coverage=int, low=int64_t, high=int64_t)
    cdef inline int _coverage(self, int64_t box) noexcept
    @cython.locals(may_keep=bint, may_drop=bint, in_first=int, in_second=int)
    cdef inline int _kept_part(self, int first, int second) noexcept
    @cython.locals(face=int64_t)
    cdef int _keep_region(self) except -1
    @cython.locals(box=int64_t, attempt=int64_t, face=int64_t, start=int64_t, cut=int64_t)
    cdef (int64_t, int64_t) _choose_cut(self, int64_t count) noexcept
