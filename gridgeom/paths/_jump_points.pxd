cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom.paths._search cimport Search
from gridgeom.paths._queues cimport Queue
from gridgeom.paths._segments cimport Centers
from gridgeom.paths._tracing cimport Tracer

cdef extern from "<stdlib.h>":
    int64_t abs "llabs" (int64_t value) noexcept nogil

cdef uint64_t _ALL
cdef double _SLACK
cdef int64_t _LONG_RUN, _SCAN_MARGIN

@cython.final
cdef class Lines:
    cdef uint64_t[::1] words
    cdef int64_t pitch, first_bit

    @cython.locals(bit=int64_t, flag=uint64_t)
    cpdef void set_open(self, int64_t line, int64_t place, bint is_open)
    @cython.locals(bit=int64_t)
    cdef inline bint is_open(self, int64_t line, int64_t place) noexcept nogil
    @cython.locals(
        bit=int64_t, steps=int64_t, start=int64_t, offset=int64_t, walls=uint64_t, above=uint64_t,
        below=uint64_t, jump_points=uint64_t, stops=uint64_t,
    )
    cdef inline int64_t scan(
        self, int64_t line, int64_t place, int64_t direction, int64_t limit, bint cut_corners
    ) noexcept nogil
    @cython.locals(word=int64_t, shift=int64_t, low=uint64_t, high=uint64_t)
    cdef inline uint64_t _window(self, int64_t bit) noexcept nogil

@cython.final
cdef class JumpSearch:
    cdef Lines rows, columns
    cdef Search search
    cdef Queue queue
    cdef bint cut_corners
    cdef double diagonal_cost
    cdef int64_t width, goal_x, goal_y, scan_limit, expanding
    cdef readonly int64_t diagonal_steps

    @cython.locals(start=int64_t, goal=int64_t, across=int64_t, down=int64_t, work=int64_t, cell=int64_t)
    cpdef int64_t find(self, Search search, Queue queue) except -1
    @cython.locals(
        x=int64_t, y=int64_t, parent=int64_t, total=double, across=int64_t, down=int64_t,
        dx=int64_t, dy=int64_t,
    )
    cdef int _expand(self, int64_t cell) except -1 nogil
    @cython.locals(sign=int64_t)
    cdef int _expand_start(self, int64_t x, int64_t y, double total) except -1 nogil
    cdef int _expand_after_diagonal(
        self, int64_t x, int64_t y, int64_t dx, int64_t dy, double total
    ) except -1 nogil
    @cython.locals(sign=int64_t, side_x=int64_t, side_y=int64_t, is_side_open=bint)
    cdef int _expand_after_straight(
        self, int64_t x, int64_t y, int64_t dx, int64_t dy, double total
    ) except -1 nogil
    @cython.locals(to_goal=int64_t, is_goal_in_line=bint, limit=int64_t, steps=int64_t)
    cdef inline int _go_straight(
        self, int64_t x, int64_t y, int64_t dx, int64_t dy, double total
    ) except -1 nogil
    @cython.locals(bound=double, may_pass=bint, remaining=double, has_cut_corner=bint)
    cdef int _go_diagonally(
        self, int64_t x, int64_t y, int64_t dx, int64_t dy, double total
    ) except -1 nogil
    @cython.locals(cell=int64_t, mark=int64_t)
    cdef int _relax(self, int64_t x, int64_t y, double total) except -1 nogil
    @cython.locals(across=int64_t, down=int64_t)
    cdef inline double _estimate(self, int64_t x, int64_t y) noexcept nogil
    @cython.locals(
        length=int64_t, parent=int64_t, across=int64_t, down=int64_t, column_shift=int64_t,
        row_shift=int64_t, remaining=int64_t,
    )
    cdef int64_t _trace(self, int64_t cell) noexcept nogil

cdef class JumpTracer(Tracer):
    cdef Lines rows
    cdef bint cut_corners, is_bent
    cdef int64_t width

    @cython.locals(
        path=int64_t[::1], end=int64_t, done=int64_t, start=int64_t, place=int64_t, run=int64_t,
        step=int64_t,
    )
    cpdef straighten(self, JumpSearch jumps, Centers centers, int64_t length)
    @cython.locals(
        cell=int64_t, end_x=int64_t, end_y=int64_t, start=int64_t, diagonals=int64_t, x=int64_t,
        y=int64_t, place=int64_t, is_diagonal=bint, diagonals_with_step=int64_t, across=int64_t,
        down=int64_t,
    )
    cdef int64_t _stretch_start(self, Search search, int64_t end, int64_t length) noexcept
    @cython.locals(
        x=int64_t, y=int64_t, across=int64_t, down=int64_t, dx=int64_t, dy=int64_t,
        is_open_across=bint, is_open_down=bint, may_pass=bint,
    )
    cdef int list_ways(self, int64_t node, double total) except -1
