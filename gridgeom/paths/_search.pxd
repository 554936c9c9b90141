cimport cython

from gridgeom._kernels.adjacency_table cimport Adjacency
from gridgeom._kernels.machine cimport *
from gridgeom.grid._locator cimport Locator
from gridgeom.paths._graph cimport Graph, Heuristic
from gridgeom.paths._turn_search cimport Movement
from gridgeom.paths._queues cimport Queue

cdef double inf
cdef int64_t LOOK_UP

@cython.final
cdef class Search:
    cdef readonly double[::1] totals
    cdef readonly int32_t[::1] came_from
    cdef readonly int64_t[::1] listed
    cdef readonly uint16_t[::1] marks
    cdef readonly int64_t settled, stamp
    cdef public Movement movement
    cdef const uint8_t[::1] stops
    cdef const double[::1] initial
    cdef const int64_t[::1] goals
    cdef int64_t size, first_watched, last_watched
    cdef double max_cost
    cdef bint lists_cells, keeps_moves, has_stops, has_initial

    @cython.locals(
        table=Adjacency, marks=uint16_t[::1], totals=double[::1], came_from=int32_t[::1],
        has_guards=bint, has_edges=bint, has_stops=bint, is_reversed=bint, max_cost=double,
        key=double, so_far=double, total=double, queued=int64_t, closed=int64_t, width=int64_t,
        first_watched=int64_t, last_watched=int64_t, work=int64_t, source=int64_t, cell=int64_t,
        kind=int64_t, edges=int64_t, move=int64_t, new=int64_t, mark=int64_t, paid=int64_t,
        code=int64_t, has_turns=bint, price=double, count=int64_t, fed=int64_t, early=int64_t,
        has_links=bint, adjusts_totals=bint,
    )
    cpdef int64_t best_first(
        self, Graph graph, const int64_t[::1] sources, Queue queue, Heuristic heuristic
    ) except -2
    cdef inline double _after_move(self, double so_far, double price) noexcept nogil
    @cython.locals(link=int64_t, new=int64_t, total=double, mark=int64_t, is_better=bint)
    cdef int _follow_links(
        self, Graph graph, int64_t cell, double so_far, Queue queue, Heuristic heuristic
    ) except -1 nogil
    @cython.locals(cell=int64_t)
    cdef int64_t _feed(self, const int64_t[::1] sources, int64_t fed, Queue queue) except -1 nogil
    @cython.locals(length=int64_t)
    cpdef int64_t trace(self, Graph graph, int64_t cell)
    @cython.locals(
        records=list, record=tuple, place=int64_t, state=int64_t, move=int64_t, total=double,
        before=int64_t, cost=object,
    )
    cpdef list list_settled(
        self, Graph graph, Locator locator, int64_t layer_size, bint gives_ints, found
    )
    @cython.locals(source=int64_t, cell=int64_t)
    cdef int begin(self, Graph graph, const int64_t[::1] sources) except -1
    @cython.locals(low=int64_t, high=int64_t, middle=int64_t)
    cdef bint settle(self, int64_t cell) noexcept nogil
