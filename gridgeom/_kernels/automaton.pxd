cimport cython

from gridgeom._kernels.machine cimport *

cdef uint64_t _ALL
cdef int64_t _BLOCK

@cython.final
cdef class Automaton:
    cdef const int64_t[::1] looks
    cdef const uint64_t[::1] masks
    cdef const uint8_t[::1] rule
    cdef uint64_t[::1] digits, carries
    cdef int64_t length, places
    cdef readonly int64_t margin

    @cython.locals(work=int64_t, block=int64_t, first=int64_t, size=int64_t)
    cpdef step(self, const uint64_t[::1] live, uint64_t[::1] after)
    @cython.locals(
        word=int64_t, look=int64_t, start=int64_t, bit=int, mask=int64_t, high=uint64_t,
        seen=uint64_t, place=int64_t, digit=uint64_t,
    )
    cdef vectorized _count(self, const uint64_t[::1] live, int64_t first, int64_t size) noexcept nogil
    @cython.locals(
        word=int64_t, count=int64_t, if_dead=uint64_t, if_live=uint64_t, place=int64_t,
        flip=uint64_t,
    )
    cdef vectorized _decide(
        self, const uint64_t[::1] live, uint64_t[::1] after, int64_t first, int64_t size
    ) noexcept nogil
