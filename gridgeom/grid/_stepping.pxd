cimport cython

from gridgeom._kernels.machine cimport *
from gridgeom._kernels.objects cimport *
from gridgeom._kernels.items cimport *
from gridgeom.grid._locator cimport Locator
from gridgeom.grid._stored cimport Stored

cdef int _FIXED, _MOVING
cdef Py_ssize_t _LONGEST_SHORT_RAY

@cython.locals(dx=int64_t, dy=int64_t, dz=int64_t, index=int64_t, length=int64_t)
cpdef trace(Locator locator, int64_t start, tuple step, int64_t[::1] indices)

cdef _plain_values(array, values)
@cython.locals(
    x=int64_t, y=int64_t, z=int64_t, dx=int64_t, dy=int64_t, dz=int64_t, index=int64_t, found=list,
    locator=Locator,
)
cpdef list short_ray(Stored grid, int64_t start, tuple step, until)

@cython.locals(dx=int64_t, dy=int64_t, dz=int64_t, index=int64_t, other=int64_t, step=tuple)
cpdef count_neighbors(Locator locator, steps, const uint8_t[::1] live, int64_t[::1] counts)

@cython.locals(
    dx=int64_t, dy=int64_t, dz=int64_t, front=int64_t, ahead=int64_t, free=int64_t, cell=int64_t,
    settled=int64_t, work=int64_t,
)
cpdef slide(Locator locator, tuple step, const uint8_t[::1] roles, int64_t[::1] sources)

@cython.locals(
    label=int64_t, first=int64_t, count=int64_t, x=int64_t, y=int64_t, z=int64_t, move=int64_t,
    at=int64_t, sign=int64_t, neighbor=int64_t,
)
cpdef label_cells(
    Locator locator, const int64_t[::1] steps, const int64_t[::1] values, int64_t[::1] labels,
    int64_t[::1] waiting,
)
