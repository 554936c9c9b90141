cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.grid._locator cimport Locator
from gridgeom.paths._graph cimport Graph, Heuristic, Neighbors
from gridgeom.paths._queues cimport Queue

cdef double inf
cdef int64_t STOP, NO_STOP, BLOCKED

@cython.final
cdef class Search:
    cdef readonly double[::1] totals
    cdef readonly int32_t[::1] came_from
    cdef int32_t[::1] short_totals, free_moves
    cdef Neighbors neighbors
    cdef readonly int64_t[::1] listed
    cdef readonly int64_t listed_count
    cdef Graph graph
    cdef readonly uint16_t[::1] marks
    cdef uint8_t[::1] flags
    cdef const double[::1] initial
    cdef const int64_t[::1] sources, goals
    cdef const int64_t[::1] blocked_cells, no_stop_cells
    cdef object stop_cells, queue_shape, last_queue, ring
    cdef Queue sorter
    cdef dict tracers
    cdef readonly int64_t size
    cdef int64_t stamp, first_watched, last_watched
    cdef double max_cost
    cdef bint lists_states, keeps_moves, has_stops, has_initial, has_short_totals
    cdef bint counts_free_moves, is_whole

    @cython.locals(source=int64_t, state=int64_t)
    cpdef begin(
        self, Graph graph, const int64_t[::1] sources, const int64_t[::1] goals, double max_cost,
        bint lists_states,
    )
    @cython.locals(source=int64_t)
    cpdef set_initial(self, const double[::1] initial)
    @cython.locals(layer=int64_t, place=int64_t, state=int64_t)
    cpdef add_units(self, const int64_t[::1] blocked, const int64_t[::1] no_stop)
    @cython.locals(count=int64_t, layers=int64_t, place=int64_t, cell=int64_t, layer=int64_t,
                   state=int64_t)
    cdef void _flag(self, const int64_t[::1] states, int64_t bits, int64_t value) noexcept
    @cython.locals(place=int64_t)
    cpdef bint may_reach_a_goal(self)
    cpdef set_up_heuristic(self, Heuristic heuristic, double cheapest, double inflation)
    @cython.locals(mark=int64_t, gain=double)
    cdef bint relax(
        self, int64_t state, double total, int64_t free_moves, int64_t move
    ) noexcept nogil
    cdef int enqueue(self, Queue queue, double key, int64_t free_moves, int64_t node) except -1 nogil
    @cython.locals(scaled=double)
    cdef inline double _rounded(self, double total) noexcept nogil
    @cython.locals(other=int64_t, is_shorter=bint)
    cdef inline void break_tie(self, int64_t state, int64_t move) noexcept nogil
    @cython.locals(low=int64_t, high=int64_t, middle=int64_t)
    cdef bint visit(self, int64_t state) noexcept nogil
    @cython.locals(total=double)
    cpdef double total(self, int64_t state) noexcept
    cpdef path(self, int64_t length)
    @cython.locals(
        sorter=Queue, cell_count=int64_t, place=int64_t, state=int64_t, key=double, records=list,
        total=double, cell=int64_t, cost=object,
    )
    cpdef list list_settled(self, Locator locator, bint gives_ints, double most, found)
