cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Graph
from gridgeom.paths._search cimport Search

cdef double inf
cdef int64_t STOP, _MOST_KINDS

@cython.final
cdef class Interleaver:
    cdef Graph graph
    cdef uint8_t[::1] flags
    cdef int64_t[:] path
    cdef int64_t[::1] steps, counts, placed, trial
    cdef double[::1] prices
    cdef int64_t kinds
    cdef bint keeps_prices

    @cython.locals(first=int64_t, last=int64_t, end=int64_t, is_whole=bint)
    cdef run(self, Search search, int64_t[:] path, bint by_pairs, bint keeps_prices)
    @cython.locals(middle=int64_t)
    cdef void _place_or_halve(self, int64_t first, int64_t last) noexcept
    @cython.locals(
        place=int64_t, cell=int64_t, move=int64_t, step=int64_t, price=double, kind=int64_t
    )
    cdef int64_t _count(self, int64_t first, int64_t last, int64_t most_kinds) noexcept
    @cython.locals(
        cell=int64_t, length=int64_t, kind=int64_t, taken=int64_t, tried=int64_t, new=int64_t
    )
    cdef bint _place(self, int64_t first, int64_t last) noexcept
    @cython.locals(best=int64_t, most=int64_t, kind=int64_t, behind=int64_t, is_left=bint)
    cdef inline int64_t _furthest_behind(self, int64_t taken, int64_t length, int64_t tried) noexcept

@cython.locals(interleaver=Interleaver)
cpdef interleave(Search search, int64_t[:] path, bint by_pairs=*, bint keeps_prices=*)
