cimport cython

from gridgeom._kernels.objects cimport *
from gridgeom._lattice.directions_cache cimport DirectionsCache

cdef int64_t _LIMIT

@cython.final
cdef class Bearings:
    cdef object lattice
    cdef DirectionsCache choices

    @cython.locals(choices=tuple, size=Py_ssize_t, nearest=Py_ssize_t)
    cpdef direction_to(self, cell, other, directions)

@cython.locals(
    best=Integer, choice=Integer, along=Integer, score=Integer, is_better=Integer, place=int64_t,
    sign=Integer, is_clockwise=Integer, step_x=int64_t, step_y=int64_t, along_x=int64_t,
    along_y=int64_t, weight=int64_t,
)
cdef Integer _nearest(tuple choices, Integer x, Integer y)
