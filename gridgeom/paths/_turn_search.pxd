cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Neighbors
from gridgeom.paths._queues cimport Queue
from gridgeom.paths._search cimport Search
from gridgeom.paths._ties cimport SearchTracer

cdef int64_t STOP, NO_STOP, _STATE, _TOTAL, _FREE_MOVES, _BEFORE, _COLUMNS

@cython.final
cdef class TurnSearch:
    cdef readonly double points, slack, first_points, span
    cdef readonly bint overspend
    cdef double[::1] crossings
    cdef int64_t crossing_count, first_crossing, crossing_flag

    @cython.locals(neighbors=Neighbors, work=int64_t, source=int64_t, node=int64_t)
    cpdef int64_t run(self, Search search, Queue queue) except -2
    @cython.locals(
        state=int64_t, is_crossing=bint, so_far=double, free_moves=int64_t, turn_start=double,
        next_turn=double, place=int64_t, new=int64_t, price=double, total=double, count=int64_t,
        move=int64_t,
    )
    cdef int _expand(self, Search search, Queue queue, int64_t node) except -1 nogil
    cdef int64_t state_of(self, int64_t node) noexcept nogil
    @cython.locals(number=double)
    cdef double read(self, int64_t node, int64_t column) noexcept nogil
    @cython.locals(row=int64_t)
    cdef int64_t _cross(
        self, int64_t state, double total, int64_t free_moves, int64_t before
    ) except -1 nogil
    @cython.locals(turn_start=double, left=double)
    cdef bint _has_most_left(self, Search search, int64_t state, double so_far) noexcept nogil
    @cython.locals(turn=int64_t)
    cdef double _turn_start(self, double total) noexcept nogil
    @cython.locals(spent=double, had=double, slack=double)
    cdef double _after_move(self, double so_far, double turn_start, double price) noexcept nogil

cdef class TurnTracer(SearchTracer):
    cdef public TurnSearch turns

    cdef int64_t cell_of(self, int64_t node) noexcept
    cdef double total_of(self, int64_t node) noexcept
    @cython.locals(first_crossing=int64_t, before=int64_t, move=int64_t)
    cdef int64_t recorded_before(self, int64_t node) noexcept
    @cython.locals(
        so_far=double, tolerance=double, is_later=bint, turn_start=double, setting_out=double,
        arrival=double,
    )
    cdef int consider(self, int64_t before, double price, int64_t node, double total) except -1
