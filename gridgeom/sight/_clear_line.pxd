cimport cython

from gridgeom._kernels.objects cimport *
from gridgeom._kernels.items cimport *
from gridgeom.grid._stored cimport Stored

@cython.locals(
    x=int64_t, y=int64_t, dx=int64_t, dy=int64_t, out_x=int64_t, out_y=int64_t, side_x=int64_t,
    side_y=int64_t, low=int64_t, depth=int64_t, column=int64_t, tie=int64_t, row=int64_t,
    nearest=int64_t, cell=int64_t,
)
cpdef bint sees(Stored grid, int64_t start, int64_t end, list sectors) except -1
