cimport cython
from libc.math cimport sqrt

from gridgeom._kernels.machine cimport *
from gridgeom._kernels.objects cimport *
from gridgeom._kernels.items cimport *
from gridgeom.grid._locator cimport Locator

cdef double inf, _TOLERANCE

@cython.final
cdef class Straightener:
    cdef object array, shorter_way
    cdef Locator locator
    cdef const int64_t[::1] sides, normals, dots
    cdef int64_t[::1] exits, numerators, denominators
    cdef list path, cost_sums, blocked_sums
    cdef int64_t side_count, exit_count
    cdef bint cut_corners, has_costs, has_tie

    @cython.locals(
        kept=list, totals=list, last=int64_t, start=int64_t, end=int64_t, earlier=int64_t,
        total=double, direct=double,
    )
    cpdef list corners(self, list path)
    @cython.locals(total=double, blocked=int64_t, place=int64_t, cost=double)
    cdef int _sum_moves(self) except -1
    @cython.locals(found=int64_t, stride=int64_t, is_growing=bint, trial=int64_t)
    cdef int64_t _furthest(self, int64_t start, int64_t last) except -2
    @cython.locals(cost=double, stretch_cost=double)
    cdef bint _is_shortcut(self, int64_t one, int64_t other) except -1
    @cython.locals(
        x=int64_t, y=int64_t, z=int64_t, end_x=int64_t, end_y=int64_t, end_z=int64_t, dx=int64_t,
        dy=int64_t, dz=int64_t, side=int64_t, dot=int64_t, sum_of_squares=double, cost=double,
        first_exit=int64_t,
    )
    cdef double _line_cost(self, int64_t one, int64_t other) except -1
    @cython.locals(
        k=int64_t, j=int64_t, best=int64_t, side=int64_t, difference=int64_t, entered_at=double,
        left_at=double, cost=double, total=double,
    )
    cdef double _mean_cost(self, int64_t x, int64_t y, int64_t z, int64_t first_exit) except -1
    @cython.locals(cost=double)
    cdef inline double _cost(self, int64_t index) except -1
