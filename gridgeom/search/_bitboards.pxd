cimport cython

from gridgeom._kernels.machine cimport *

ctypedef fused cell:
    uint8_t
    uint32_t

cdef int64_t _BLOCK

@cython.final
cdef class Packer:
    cdef uint8_t[::1] block
    cdef int64_t height, pitch, down, across, top, left, tall, wide, rows, all_bits

    @cython.locals(size=int64_t, part=int64_t, row=int64_t, rows=int64_t, pair=int64_t)
    cpdef bint pack(
        self, const cell[::1] cells, const int64_t[::1] codes, const uint8_t[::1] exists,
        uint8_t[::1] planes,
    ) except -1
    @cython.locals(
        all_bits=cell, pitch=int64_t, wide=int64_t, k=int64_t, band=int64_t, i=int64_t,
        left=int64_t, source=int64_t, target=int64_t, j=int64_t,
    )
    cdef vectorized _read(
        self, const cell[::1] cells, uint8_t[::1] block, int64_t row, int64_t rows
    ) noexcept nogil
    @cython.locals(
        first=int64_t, step=int64_t, target=int64_t, k=int64_t, bits=uint8_t, band=int64_t
    )
    cdef vectorized _compare(
        self, const uint8_t[::1] block, int64_t row, int64_t rows, uint8_t code,
        const uint8_t[::1] exists, uint8_t[::1] planes, int64_t plane,
    ) noexcept nogil

@cython.final
cdef class Matcher:
    cdef int64_t start, size, count

    @cython.locals(
        length=int64_t, each=int64_t, words=int64_t, term=int64_t, block=uint64_t[::1],
        part=int64_t, number=int64_t, k=int64_t,
    )
    cpdef match(
        self, const uint8_t[::1] planes, const uint64_t[::1] anchors, const int64_t[::1] offsets,
        int64_t[::1] counts, uint64_t[::1] found,
    )
    @cython.locals(
        start=int64_t, size=int64_t, last=int64_t, term=int64_t, a=int64_t, b=int64_t, c=int64_t,
        d=int64_t, is_new=bint, any_left=uint64_t, k=int64_t, bits=uint64_t, at=int64_t,
        sums=uint64_t,
    )
    cdef vectorized _and_all(
        self, const uint8_t[::1] planes, const uint64_t[::1] anchors, const int64_t[::1] offsets,
        int64_t first, int64_t count, uint64_t[::1] block,
    ) noexcept nogil
