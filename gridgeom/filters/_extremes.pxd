cimport cython

from gridgeom._kernels.machine cimport *

ctypedef fused number:
    uint8_t
    int64_t
    float
    double

@cython.final
cdef class Extremes:
    cdef bint is_greatest

    @cython.locals(
        width=int64_t, last=int64_t, work=int64_t, row=int64_t, term=int64_t, a=int64_t, b=int64_t,
        c=int64_t,
    )
    cpdef at_shifts(
        self, number[::1] found, const number[::1] values, const int64_t[::1] rows,
        const int64_t[::1] shifts,
    )
    @cython.locals(
        width=int64_t, work=int64_t, row=int64_t, here=int64_t, above=int64_t, below=int64_t,
    )
    cpdef in_3_by_3(self, number[::1] found, const number[::1] values, number[::1] spare)
    @cython.locals(is_greatest=bint, column=int64_t, best=number)
    cdef vectorized _combine_rows(
        self, number[::1] found, int64_t first, const number[::1] values, int64_t a, int64_t b,
        int64_t c, int64_t width, bint is_new,
    ) noexcept nogil

@cython.locals(best=number)
cdef number _pick(number one, number other, bint is_greatest) noexcept nogil
