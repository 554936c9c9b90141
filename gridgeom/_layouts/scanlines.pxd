cimport cython

from gridgeom._kernels.machine cimport *

cdef uint64_t _ALL

@cython.locals(
    top=int64_t, left=int64_t, pitch=int64_t, nudge_along=double, nudge_across=double,
    is_inside=bint, work=int64_t, edge=int64_t, x=double, y=double, dx=double, dy=double,
    first=int64_t, stop=int64_t, line=int64_t, column=int64_t, bit=int64_t, one=uint64_t,
    share=double,
)
cpdef flip_crossings(
    uint64_t[::1] plane, tuple box, const double[::1] edges, double skew, tuple nudges
)

@cython.locals(carry=uint64_t, word=int64_t, bits=uint64_t, doubling=int)
cpdef fill_between(uint64_t[::1] plane)

@cython.locals(work=int64_t, span=int64_t, number=int64_t, cell=int64_t)
cpdef paint_spans(
    int64_t[::1] cells, const int64_t[::1] firsts, const int64_t[::1] stops,
    const int64_t[::1] numbers,
)

@cython.locals(whole=int64_t)
cdef int64_t _ceiling(double number) noexcept nogil
