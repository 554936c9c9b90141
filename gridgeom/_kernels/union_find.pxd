cimport cython

from gridgeom._kernels.machine cimport *

ctypedef fused label:
    int64_t
    uint8_t

@cython.locals(work=int64_t, link=int64_t)
cpdef merge_pairs(int64_t[::1] parents, const int64_t[::1] ones, const int64_t[::1] others)

@cython.locals(work=int64_t, word=int64_t, bits=uint64_t, cell=int64_t)
cpdef merge_links(
    int64_t[::1] parents, const uint64_t[::1] starts, const int64_t[::1] ranks,
    const uint64_t[::1] links, int64_t shift,
)

@cython.locals(count=int64_t, run=int64_t, parent=int64_t)
cpdef number_roots(int64_t[::1] parents)

@cython.locals(
    run=int64_t, work=int64_t, word=int64_t, bits=uint64_t, number=label, stop=int64_t,
    cell=int64_t, there=uint64_t,
)
cpdef paint_runs(
    label[::1] labels, const uint64_t[::1] starts, const uint64_t[::1] exists,
    const label[::1] numbers,
)

@cython.locals(cell=int64_t, row=int64_t)
cpdef add_up(
    const int64_t[::1] labels, const uint8_t[::1] edges, const uint8_t[::1] sides,
    int64_t[::1] table,
)

@cython.locals(after=int64_t)
cdef int64_t _run_at(
    const uint64_t[::1] starts, const int64_t[::1] ranks, int64_t cell
) noexcept nogil

@cython.locals(above=int64_t)
cdef void _merge(int64_t[::1] parents, int64_t one, int64_t other) noexcept nogil
