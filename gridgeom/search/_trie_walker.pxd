cimport cython

from gridgeom._kernels.machine cimport *

cdef int64_t _BLOCK

@cython.final
cdef class Walker:
    cdef const int32_t[::1] child
    cdef const int64_t[::1] word_at
    cdef const uint8_t[::1] prefix_bits
    cdef int32_t[::1] prefixes
    cdef int64_t base, prefix_length

    @cython.locals(
        is_inside=bint, listed=int64_t, work=int64_t, size=int64_t, k=int64_t, node=int64_t,
        depth=int64_t,
    )
    cpdef walk(
        self, const int32_t[::1] codes, const uint8_t[::1] is_anchor, int64_t start, int64_t stop,
        const int64_t[::1] steps, int64_t[::1] found,
    )
    @cython.locals(base=int32_t, k=int64_t, depth=int64_t, first=int64_t)
    cdef vectorized _read_prefixes(
        self, const int32_t[::1] codes, int64_t start, int64_t size, const int64_t[::1] steps
    ) noexcept nogil
