cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Graph, Heuristic
from gridgeom.paths._queues cimport Queue
from gridgeom.paths._search cimport Search

cdef double inf
cdef int64_t LOOK_UP, STOP

@cython.locals(
    settled_mark=int64_t, source_count=int64_t, work=int64_t, queued_sources=int64_t, state=int64_t,
    free_moves=int64_t,
)
cpdef int64_t best_first(Search search, Queue queue, Heuristic heuristic) except -2

cdef inline int _relax_ways_out(
    Search search, Queue queue, Heuristic heuristic, int64_t state, double so_far,
    int64_t free_moves,
) except -1 nogil

@cython.locals(place=int64_t, new=int64_t, price=double, total=double, free=int64_t)
cdef int _relax_neighbors(
    Search search, Queue queue, Heuristic heuristic, int64_t state, double so_far,
    int64_t free_moves,
) except -1 nogil

@cython.locals(link=int64_t, new=int64_t, total=double)
cdef int _relax_links(
    Search search, Graph graph, Queue queue, Heuristic heuristic, int64_t state, double so_far
) except -1 nogil

@cython.locals(
    queued_mark=int64_t, kind=int64_t, move=int64_t, new=int64_t, mark=int64_t, step=int64_t,
    price=double, left=int64_t, entered=int64_t, code=int64_t, cell_cost=double, total=double,
    is_queued=bint, row=int64_t,
)
cdef inline int _relax_moves(
    Search search, Graph graph, Queue queue, Heuristic heuristic, int64_t state, double so_far
) except -1 nogil

cdef inline double _priority(Heuristic heuristic, int64_t state, double total) noexcept nogil

@cython.locals(key=double, count=int64_t, place=int64_t, source=int64_t)
cdef int64_t _queue_sources(Search search, Queue queue, Heuristic heuristic) except -1 nogil

@cython.locals(source=int64_t)
cdef int64_t _queue_next_source(Search search, Queue queue, int64_t done) except -1 nogil
