cimport cython
from libc.math cimport sqrt

from gridgeom._kernels.objects cimport *

cdef int64_t _LIMIT, _RING_LIMIT

cdef inline Integer isqrt(Integer number):
    if Integer is int64_t:
        return <int64_t>sqrt(<double>number)
    else:
        from gridgeom._arrays.exact import isqrt as at_any_size
        return at_any_size(number)

@cython.final
cdef class Numbering:
    cdef readonly int64_t growth
    cdef int64_t lead, side_count, side_length
    cdef tuple sides

    cpdef ring(self, rank)
    cpdef tuple offset(self, rank)
    cpdef rank(self, x, y, ring)

cdef Integer _ring_start(Numbering spiral, Integer ring)
@cython.locals(is_off_center=Integer, discriminant=Integer)
cdef Integer _ring(Numbering spiral, Integer rank)
@cython.locals(
    ring=Integer, length=Integer, traveled=Integer, side=Integer, along=Integer, corner_x=Integer,
    corner_y=Integer, step_x=Integer, step_y=Integer,
)
cdef tuple _offset(Numbering spiral, Integer rank)
@cython.locals(
    length=Integer, rank=Integer, dx=Integer, dy=Integer, along=Integer,
    is_on_side=Integer, side=int64_t, corner_x=int64_t, corner_y=int64_t, step_x=int64_t,
    step_y=int64_t, is_in_line=Integer,
)
cdef Integer _rank(Numbering spiral, Integer x, Integer y, Integer ring)
