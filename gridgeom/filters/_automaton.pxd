cimport cython

from gridgeom._kernels.machine cimport *

cdef int64_t _BLOCK

@cython.final
cdef class Automaton:
    cdef const int64_t[::1] looks, adders, digits
    cdef const uint64_t[::1] masks, exists
    cdef const uint8_t[::1] rule
    cdef uint64_t[::1] blocks
    cdef readonly int64_t margin

    @cython.locals(length=int64_t, work=int64_t, block=int64_t, first=int64_t, size=int64_t)
    cpdef step(self, const uint64_t[::1] live, uint64_t[::1] after)
    @cython.locals(
        word=int64_t, look=int64_t, start=int64_t, bit=int, mask=int64_t, block=int64_t,
        is_first=bint, high=uint64_t, seen=uint64_t, shift=int64_t, neighbor=int64_t,
    )
    cdef vectorized _gather_neighbors(
        self, const uint64_t[::1] live, int64_t first, int64_t size
    ) noexcept nogil
    @cython.locals(
        adder=int64_t, sum_block=int64_t, carry_block=int64_t, third_block=int64_t, word=int64_t,
        one=uint64_t, two=uint64_t, three=uint64_t,
    )
    cdef vectorized _count_neighbors(self, int64_t size) noexcept nogil
    @cython.locals(
        start=int64_t, ones=int64_t, twos=int64_t, fours=int64_t, eights=int64_t, sixteens=int64_t,
        thirty_twos=int64_t, count=int64_t, if_dead=uint64_t, if_live=uint64_t, word=int64_t,
        differs=uint64_t, lives=uint64_t,
    )
    cdef vectorized _apply_rule(
        self, const uint64_t[::1] live, uint64_t[::1] after, int64_t first, int64_t size
    ) noexcept nogil

cdef uint64_t _repeat_bit(uint64_t number, int place) noexcept nogil
