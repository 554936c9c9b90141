cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Neighbors
from gridgeom.paths._queues cimport Queue
from gridgeom.paths._search cimport Search

@cython.final
cdef class TurnSearch:
    cdef readonly double points, slack, first_points, first_slack, span
    cdef bint overspend

    @cython.locals(
        neighbors=Neighbors, work=int64_t, source=int64_t, state=int64_t, so_far=double,
        place=int64_t, new=int64_t, total=double, turn=int64_t, turn_start=double,
    )
    cpdef int64_t run(self, Search search, Queue queue) except -2
    @cython.locals(states=list, count=int64_t)
    cpdef tuple route(self, Search search, int64_t state)
    @cython.locals(spent=double, had=double, slack=double)
    cdef inline double _after_move(self, double so_far, double turn_start, double price) noexcept nogil
