cimport cython

from gridgeom._kernels.machine cimport *

cdef int64_t _BLOCK

@cython.locals(word=int64_t)
cpdef pack_equal(
    const uint8_t[::1] cells, uint8_t value, const uint64_t[::1] exists, uint64_t[::1] plane
)

@cython.locals(first=int64_t, bit=int)
cdef uint64_t _word_at(const uint64_t[::1] planes, int64_t offset, int64_t word) noexcept nogil

@cython.locals(letter=int64_t, one=int64_t, other=int64_t, word=int64_t)
cdef vectorized _and_all(
    const uint64_t[::1] planes, const int64_t[::1] offsets, uint64_t[::1] found, int64_t start,
    int64_t stop,
) noexcept nogil

@cython.locals(
    letter=int64_t, count=int64_t, block=int64_t, start=int64_t, stop=int64_t, word=int64_t
)
cpdef match(const uint64_t[::1] planes, const int64_t[::1] offsets, uint64_t[::1] found)
