cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Graph, Neighbors

@cython.final
cdef class Components:
    cdef Graph graph
    cdef int32_t[::1] labels, following, parents
    cdef Neighbors neighbors, ways_back
    cdef int64_t last_label
    cdef public int64_t visited
    cdef readonly bint is_two_way

    @cython.locals(label=int64_t)
    cpdef bint joins(self, int64_t one, int64_t other)
    @cython.locals(first=int64_t, label=int64_t, cell=int64_t, last=int64_t)
    cdef int _label_all(self) except -1
    @cython.locals(
        count=int64_t, first_label=int64_t, search=int64_t, going=int64_t, cell=int64_t,
        label=int64_t,
    )
    cdef int _split(self, int64_t old, int64_t[::1] heads, int64_t[::1] tails) except -1
    @cython.locals(place=int64_t, new=int64_t)
    cdef int64_t _expand(
        self, int64_t cell, int64_t last, int64_t label, int64_t first_label
    ) except -1 nogil
    @cython.locals(place=int64_t)
    cdef void _check_two_way(self, int64_t cell) noexcept nogil
    @cython.locals(place=int64_t)
    cdef bint _leads_to(self, int64_t cell, int64_t end) noexcept nogil
    cdef int64_t _new_label(self) noexcept nogil
    cdef int64_t _root(self, int64_t label) noexcept nogil
    cdef void _merge(self, int64_t one, int64_t other) noexcept nogil
