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
    cpdef rank(self, a, b, ring)

cdef Integer _ring_start(Numbering spiral, Integer ring)
@cython.locals(is_outside=Integer)
cdef Integer _ring(Numbering spiral, Integer rank)
@cython.locals(
    ring=Integer, length=Integer, traveled=Integer, side=Integer, along=Integer, corner_a=Integer,
    corner_b=Integer, step_a=Integer, step_b=Integer,
)
cdef tuple _offset(Numbering spiral, Integer rank)
@cython.locals(
    length=Integer, rank=Integer, from_a=Integer, from_b=Integer, along=Integer,
    is_on_side=Integer, side=int64_t, corner_a=int64_t, corner_b=int64_t, step_a=int64_t,
    step_b=int64_t,
)
cdef Integer _rank(Numbering spiral, Integer a, Integer b, Integer ring)
