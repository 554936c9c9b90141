cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Graph, Neighbors

@cython.final
cdef class Components:
    cdef Graph graph
    cdef int32_t[::1] labels, next_in_queue, parents
    cdef Neighbors neighbors, ways_back
    cdef int64_t last_label
    cdef public int64_t visited
    cdef readonly bint is_two_way

    @cython.locals(label=int64_t)
    cpdef bint joins(self, int64_t one, int64_t other)
    @cython.locals(cell=int64_t, place=int64_t, neighbor=int64_t)
    cdef _merge_with_neighbors(self, list cells)
    @cython.locals(by_component=dict, cell=int64_t, label=int64_t, seeds=list)
    cdef _split_between(self, list cells)
    @cython.locals(seed=int64_t, label=int64_t, head=int64_t, tail=int64_t)
    cdef int _label_all(self) except -1
    @cython.locals(
        count=int64_t, first_label=int64_t, search=int64_t, active=int64_t, cell=int64_t,
        label=int64_t,
    )
    cdef int _split(self, int64_t old_label, int64_t[::1] heads, int64_t[::1] tails) except -1
    @cython.locals(place=int64_t, neighbor=int64_t)
    cdef int64_t _expand(
        self, int64_t cell, int64_t tail, int64_t label, int64_t first_label
    ) except -1 nogil
    @cython.locals(place=int64_t)
    cdef void _check_two_way(self, int64_t cell) noexcept nogil
    @cython.locals(place=int64_t)
    cdef bint _leads_to(self, int64_t cell, int64_t end) noexcept nogil
    cdef int64_t _new_label(self) noexcept nogil
    cdef int64_t _root(self, int64_t label) noexcept nogil
    cdef void _merge(self, int64_t one, int64_t other) noexcept nogil
