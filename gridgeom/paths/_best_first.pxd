cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._graph cimport Heuristic
from gridgeom.paths._queues cimport Queue
from gridgeom.paths._search cimport Search

cdef int64_t STOP

@cython.locals(
    settled_mark=int64_t, source_count=int64_t, work=int64_t, queued_sources=int64_t, state=int64_t,
    free_moves=int64_t,
)
cpdef int64_t best_first(Search search, Queue queue, Heuristic heuristic) except -2

@cython.locals(
    link=int64_t, new=int64_t, move=int64_t, price=double, kind=int64_t, first_move=int64_t,
    free=int64_t, queued=int64_t, mark=int64_t, total=double,
)
cdef inline int _relax_ways_out(
    Search search, Queue queue, Heuristic heuristic, int64_t state, double so_far,
    int64_t free_moves,
) except -1 nogil

@cython.locals(key=double, row=int64_t)
cdef inline int _relax(
    Search search, Queue queue, Heuristic heuristic, int64_t state, int64_t move, double total,
    int64_t free_moves,
) except -1 nogil

@cython.locals(key=double, count=int64_t, place=int64_t, source=int64_t)
cdef int64_t _queue_sources(Search search, Queue queue, Heuristic heuristic) except -1 nogil

@cython.locals(source=int64_t)
cdef int64_t _queue_next_source(Search search, Queue queue, int64_t done) except -1 nogil
