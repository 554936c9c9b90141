cimport cython

from gridgeom._kernels.machine cimport *

cdef enum:
    OUT, IN, MIXED

@cython.final
cdef class Partition:
    cdef const int64_t[::1] boxes
    cdef const uint8_t[::1] rule
    cdef int64_t[::1] order, region
    cdef int64_t size, first_count, work, draw
    cdef object found, check

    @cython.locals(
        kept=int64_t, place=int64_t, box=int64_t, edge=int64_t, cut=int64_t, low=int64_t,
        high=int64_t, meeting=int, state=int, first=int, second=int, results=int, one=int,
        other=int,
    )
    cdef int _divide(self, int64_t count, int first_is_in, int second_is_in) except -1
    @cython.locals(edge=int64_t, meeting=int, low=int64_t, high=int64_t)
    cdef inline int _meeting(self, int64_t box) noexcept
    @cython.locals(box=int64_t, turn=int64_t, face=int64_t, edge=int64_t, cut=int64_t)
    cdef (int64_t, int64_t) _cut(self, int64_t count) noexcept
