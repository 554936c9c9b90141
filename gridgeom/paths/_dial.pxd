cimport cython

from gridgeom._kernels.adjacency_table cimport Adjacency
from gridgeom._kernels.machine cimport *
from gridgeom.paths._search cimport Search
from gridgeom.paths._graph cimport Graph

cdef double inf
cdef int64_t STOP

@cython.final
cdef class Ring:
    cdef int64_t[::1] cells, lengths, found
    cdef int32_t[::1] found_moves
    cdef int64_t last_bucket, room

    @cython.locals(bucket=int64_t, place=int64_t)
    cdef int start(self, const int64_t[::1] sources, int64_t highest_cost) except -1
    cdef int make_room_to_find(self, int64_t count) except -1 nogil
    cdef int widen(self) except -1 nogil

@cython.locals(
    graph=Graph, ring=Ring, table=Adjacency,
    marks=uint16_t[::1], totals=double[::1], came_from=int32_t[::1], short_totals=int32_t[::1],
    cells=int64_t[::1], has_guards=bint, has_stops=bint, skips=bint, is_priced=bint, price=double,
    max_cost=double, width=int64_t, stamp=int64_t, room=int64_t, last_bucket=int64_t,
    first_watched=int64_t, last_watched=int64_t, waiting=int64_t, so_far=int64_t, work=int64_t,
    bucket=int64_t, listed=int64_t, count=int64_t, place=int64_t, cell=int64_t, kind=int64_t,
    move=int64_t, new=int64_t, total=int64_t, owner=int64_t, has_goals=bint,
    keeps_moves=bint, has_edges=bint, has_special_cases=bint, link=int64_t,
)
cpdef int64_t dial(Search search, int64_t highest_cost) except -2
