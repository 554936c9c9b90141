cimport cython
from libc.math cimport fabs, floor as floor_in_c

from gridgeom._kernels.objects cimport *
from gridgeom._layouts.points cimport as_point

# A function on this type is compiled twice: for C doubles, and for Python's numbers and arrays.
ctypedef fused Real:
    double
    object

cdef double _FURTHEST

cdef inline Real floor(Real number):
    if Real is double:
        return floor_in_c(number)
    else:
        from gridgeom._kernels.uncompiled_arrays import floor as floor_in_python
        return floor_in_python(number)

@cython.final
cdef class Embedding:
    cdef readonly object lattice, tiling, origin, size, basis
    cdef readonly bint is_flat
    cdef object coord
    cdef tuple corners
    cdef bint is_regular
    cdef double skew, shoulder, apex, corner_scale, origin_x, origin_y, size_x, size_y
    cdef double unit_x, unit_y, xx, xy, yx, yy

    cpdef center_of(self, cell)
    @cython.locals(a=double, b=double)
    cpdef corners_of(self, cell)
    @cython.locals(x=double, y=double, along=double, across=double, a=double, b=double, axes=int)
    cpdef cell_at(self, point)
    @cython.locals(x=Real, y=Real)
    cpdef tuple at(self, Real along, Real across, bint is_point)
    cpdef tuple in_cells(self, Real x, Real y)
    @cython.locals(area=double)
    cpdef tuple vector_in_cells(self, Real x, Real y)
    @cython.locals(place=Real, line=Real)
    cpdef tuple center(self, Real a, Real b)
    @cython.locals(place=Real, line=Real, ahead=Real, aside=Real, along=Real, across=Real, nearest=Real)
    cpdef tuple corner(self, Real a, Real b, Real da, Real db)
    @cython.locals(nudge=double, upright=Real, slanted=Real, strip_1=Real, strip_2=Real, strip_3=Real)
    cdef tuple containing(self, Real along, Real across)
