cimport cython
from libc.math cimport sqrt

from gridgeom._kernels.machine cimport *
from gridgeom.paths._segments cimport Centers, Segment

cdef double inf, _MOST_STRAY, _FAR
cdef int64_t _MOST_CUTS

@cython.final
cdef class Trail:
    cdef int64_t[::1] nodes
    cdef double[::1] totals
    cdef int64_t length

    cdef inline int append(self, int64_t node, double total) except -1
    cdef int _grow(self) except -1

@cython.final
cdef class NodeSet:
    cdef uint8_t[::1] bits
    cdef Trail members

    @cython.locals(bit=int64_t)
    cdef inline bint add(self, int64_t node) except -1
    @cython.locals(place=int64_t)
    cdef void clear(self) noexcept
    cdef int _grow(self, int64_t node) except -1

cdef class Tracer:
    cdef Trail ways, stack, route
    cdef double[::1] strays
    cdef int64_t[::1] places
    cdef Centers centers
    cdef Segment line
    cdef NodeSet seen
    cdef int64_t first
    cdef bint had_choice
    cdef double first_total, tolerance

    @cython.final
    cdef int add_way(self, int64_t node, double total) except -1
    cdef int list_ways(self, int64_t node, double total) except -1
    cdef int64_t cell_of(self, int64_t node) noexcept
    cpdef int trace(
        self, Centers centers, int64_t first, double first_total, int64_t last, double last_total
    ) except -1
    @cython.locals(place=int64_t)
    cpdef cells(self)
    @cython.locals(place=int64_t)
    cpdef list totals(self)
    @cython.final
    @cython.locals(
        stack=Trail, bottom=int64_t, new_end=int64_t, furthest=double, next_end=int64_t,
        new_start=int64_t,
    )
    cdef bint _trace_leg(self, int64_t end, int64_t start, int64_t cuts_left) except -1
    @cython.final
    @cython.locals(done=int64_t, corner=int64_t, is_straight=bint)
    cdef int _cut_at_corners(self, int64_t end, int64_t start, int64_t cuts_left) except -1
    @cython.final
    cdef int _choose_leg(self, int64_t end, int64_t start) except -1
    @cython.final
    @cython.locals(greatest=double, place=int64_t, cell=int64_t)
    cdef double _furthest(self, int64_t end, int64_t start) noexcept
    @cython.final
    @cython.locals(place=int64_t)
    cdef int _keep(self, int64_t end, int64_t start) except -1
    @cython.final
    @cython.locals(
        stack=Trail, ways=Trail, bottom=int64_t, work=int64_t, node=int64_t,
        total=double, way=int64_t, listed=int64_t,
    )
    cdef bint _descend(self, int64_t end, double limit) except -1
    @cython.final
    @cython.locals(ways=Trail, way=int64_t, node=int64_t, total=double, stray=double, hole=int64_t)
    cdef inline int _put_nearest_last(self, int64_t first_way) except -1
    @cython.final
    @cython.locals(
        corners=list, valley=double, peak=double, peak_place=int64_t, place=int64_t,
        distance=double,
    )
    cdef list _corners(self, int64_t end, int64_t start)
