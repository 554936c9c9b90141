cimport cython

from gridgeom._kernels.objects cimport *
from gridgeom._kernels.items cimport *
from gridgeom.grid._stored cimport Stored

@cython.locals(
    x=int64_t, y=int64_t, dx=int64_t, dy=int64_t, out_x=int64_t, out_y=int64_t, side_x=int64_t,
    side_y=int64_t, least_slope=int64_t, depth=int64_t, column=int64_t, tie=int64_t, row=int64_t,
    nearest=int64_t, cell_x=int64_t, cell_y=int64_t, end_x=int64_t, end_y=int64_t,
)
cpdef bint sees(Stored grid, int64_t start, int64_t end, list sectors) except -1

@cython.locals(
    x=int64_t, y=int64_t, out_x=int64_t, out_y=int64_t, side_x=int64_t, side_y=int64_t,
    least_slope=int64_t, low=int64_t, high=int64_t, low_run=int64_t, high_run=int64_t, row=int64_t,
    first=int64_t, last=int64_t, lit=int64_t, cell_x=int64_t, cell_y=int64_t, side_sign=int64_t,
    is_behind_a_corner=bint, is_centered=bint, is_seen=bint,
)
cpdef tuple lit_slopes(
    Stored grid, int64_t start, sector, int64_t depth, int64_t column, bint cut_corners
)

@cython.locals(cell=int64_t)
cdef bint _is_clear(Stored grid, int64_t x, int64_t y) except -1
