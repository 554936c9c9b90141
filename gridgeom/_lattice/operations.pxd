cimport cython
from libc.math cimport sqrt

from gridgeom._kernels.objects cimport *
from gridgeom._lattice.directions_cache cimport DirectionsCache

cdef int64_t _LIMIT, _LIMIT_FOR_SQUARES, _LONGEST_LINE

@cython.final
cdef class Operations:
    cdef object lattice, coord, origin
    cdef str chebyshev
    cdef int size, axes
    cdef bint is_cube
    cdef tuple members, member_steps
    cdef dict steps, rotations, mirrors, shapes
    cdef frozenset name_types
    cdef DirectionsCache offsets, bearings
    cdef int64_t kept_offsets

    cdef inline bint holds(self, cell) noexcept
    @cython.locals(place=Py_ssize_t)
    cdef inline small_offset(self, other)
    cdef inline make(self, int64_t x, int64_t y, int64_t z)
    cdef inline moved(self, cell, offset, int64_t times)
    cpdef list around(self, cell, offsets)
    @cython.locals(x=int64_t, y=int64_t, z=int64_t, dx=int64_t, dy=int64_t, dz=int64_t, cells=list)
    cdef list _around_small(self, cell, offsets)
    cdef step(self, cell, direction, n)
    cdef shape(self, cell, offsets_of, radius, metric)
    @cython.locals(steps=int64_t, taken=int64_t)
    cdef list line(self, start, end, supercover)
    cdef rotation(self, degrees, axis)
    cdef mirror(self, axis)
    cdef transformed(self, cell, tuple rows, center)
    @cython.locals(x=int64_t, y=int64_t, z=int64_t)
    cpdef distance(self, cell, other, metric)
    @cython.locals(x=int64_t, y=int64_t, choices=tuple)
    cdef direction_to(self, cell, other, directions)

@cython.locals(way=int64_t, total=int64_t)
cdef int64_t _on_line(start, end, int axis, int64_t taken, int64_t steps) noexcept
@cython.locals(row=tuple, total=int64_t, k=Py_ssize_t)
cdef int64_t _row_times(tuple rows, int axis, cell, center) noexcept
@cython.locals(
    best=Integer, choice=Integer, along=Integer, score=Integer, is_better=Integer, place=int64_t,
    step_x=int64_t, step_y=int64_t, weight=int64_t,
)
cdef Integer _nearest(tuple choices, Integer x, Integer y)
