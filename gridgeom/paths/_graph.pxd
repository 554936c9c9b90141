cimport cython

from gridgeom._kernels.adjacency_table cimport Adjacency
from gridgeom._kernels.machine cimport *

cdef double inf
cdef int64_t _LOOK_UP

@cython.final
cdef class Graph:
    cdef readonly Adjacency adjacency
    cdef readonly uint8_t[::1] codes
    cdef readonly double[::1] costs
    cdef const double[::1] weights, edge_costs, turn_costs, link_costs
    cdef const int32_t[::1] edge_rows, first_links
    cdef const int64_t[::1] link_starts, link_ends
    cdef readonly int64_t layers, cell_count, move_count, link_count, most_links
    cdef double cheapest_link
    cdef readonly bint is_reversed
    cdef bint has_edges, has_turns, has_links

    @cython.locals(guard=int64_t, stop=int64_t)
    cdef bint is_guarded(self, int64_t state, int64_t move) noexcept nogil
    @cython.locals(
        new=int64_t, step=int64_t, price=double, left=int64_t, entered=int64_t, code=int64_t,
        cell_cost=double,
    )
    cdef inline double price(self, int64_t state, int64_t move) noexcept nogil
    @cython.locals(row=int64_t, column=int64_t)
    cdef inline int64_t class_of(self, int64_t state) noexcept nogil
    cdef inline int64_t state_before(self, int64_t state, int64_t move) noexcept nogil

@cython.final
cdef class Neighbors:
    cdef Graph graph
    cdef int64_t[::1] states, moves
    cdef double[::1] prices
    cdef int64_t room

    cpdef use(self, Graph graph)
    @cython.locals(kind=int64_t, count=int64_t, move=int64_t, price=double, link=int64_t, new=int64_t)
    cdef int64_t list_for(self, int64_t state) noexcept nogil

@cython.final
cdef class Heuristic:
    cdef const double[::1] rows, columns, rates
    cdef int64_t width
    cdef bint is_plain
    cdef double x, y, z, x_reach, y_reach, z_reach, reach, x_period, y_period, z_period
    cdef double x_rate, y_rate, z_rate, x_other, y_other, z_other, cap, distance
    cdef double deflation, cheapest_link

    @cython.locals(
        scale=double, best=int64_t, second=int64_t, highest=double, next_highest=double,
        triple=int64_t, bound=double,
    )
    cpdef void set_goals(
        self, int64_t start, const int64_t[::1] goals, double cheapest, double inflation
    )
    @cython.locals(cap=double, link=int64_t, by_link=double)
    cpdef void allow_for_links(self, Graph graph)
    @cython.locals(
        row=int64_t, column=int64_t, x=double, y=double, z=double, one=double, other=double,
        bound=double,
    )
    cdef double estimate(self, int64_t cell) noexcept nogil
    @cython.locals(
        row=int64_t, column=int64_t, other_row=int64_t, other_column=int64_t, x=double, y=double,
        z=double,
    )
    cdef double between(self, int64_t one, int64_t other) noexcept nogil
    @cython.locals(one=double, other=double)
    cdef inline double _weighted(self, double x, double y, double z) noexcept nogil
    cdef void _use(self, int64_t one, int64_t other, double scale) noexcept
    @cython.locals(low=double, high=double, goal=int64_t, row=int64_t, column=int64_t, place=double)
    cdef double _middle(self, const int64_t[::1] goals, int axis) noexcept
