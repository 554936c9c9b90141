cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Graph, Heuristic, Neighbors
from gridgeom.paths._search cimport Search
from gridgeom.paths._segments cimport Centers
from gridgeom.paths._tracing cimport Tracer

cdef double _ROUNDING, _DRIFT, _MOST_TOLERANCE
cdef int64_t BLOCKED, STOP

cdef class SearchTracer(Tracer):
    cdef Search search
    cdef Heuristic heuristic
    cdef Neighbors neighbors
    cdef readonly int64_t start
    cdef int64_t goal
    cdef double goal_total

    cpdef attach(self, Search search, Graph backward, Heuristic heuristic)
    cpdef detach(self)
    cpdef int trace_to(self, Centers centers, int64_t goal) except -1
    @cython.locals(pairs=list, place=int64_t, state=int64_t, way=int64_t)
    cpdef list list_all_ways(self)
    @cython.locals(count=int64_t)
    cdef int64_t cell_of(self, int64_t node) noexcept
    @cython.locals(recorded=int64_t, has_moves=bint, place=int64_t, before=int64_t)
    cdef int list_ways(self, int64_t node, double total) except -1
    @cython.locals(move=int64_t)
    cdef int64_t recorded_before(self, int64_t node) noexcept
    cdef double total_of(self, int64_t node) noexcept
    @cython.locals(so_far=double, tolerance=double)
    cdef int consider(self, int64_t before, double price, int64_t node, double total) except -1
    @cython.final
    @cython.locals(count=int64_t)
    cdef bint _keeps_fewest_free_moves(self, int64_t before, double price, int64_t node) noexcept
    @cython.final
    @cython.locals(count=int64_t)
    cdef int64_t _free_moves_to(self, int64_t state) noexcept
    @cython.final
    @cython.locals(least=double)
    cdef inline bint _may_cost(self, int64_t state, double needed) noexcept
    @cython.final
    @cython.locals(least_mark=int64_t)
    cdef inline bint _is_known(self, int64_t node) noexcept
    @cython.final
    @cython.locals(is_layered=bint)
    cdef int64_t _one_start(self, int64_t state) noexcept
    @cython.final
    cdef double _rounding_of(self, double total) noexcept

cdef class RangeTracer(Tracer):
    cdef dict befores, costs
    cdef int64_t size

    cdef int64_t cell_of(self, int64_t node) noexcept
    cdef int list_ways(self, int64_t node, double total) except -1
