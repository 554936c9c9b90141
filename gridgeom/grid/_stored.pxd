cimport cython

from gridgeom._kernels.objects cimport *
from gridgeom._kernels.items cimport *
from gridgeom._lattice.directions_cache cimport DirectionsCache
from gridgeom.grid._locator cimport Locator

cdef class Stored:
    cdef readonly object _held, _frame, _exists
    cdef readonly Locator _locator
    cdef DirectionsCache _offsets

    @cython.locals(index=int64_t)
    cpdef int64_t _flat(self, coord) except -1
    @cython.final
    @cython.locals(index=int64_t)
    cdef inline int64_t _index(self, coord) except -2
    @cython.locals(grid=Stored)
    cpdef _with(self, array)

@cython.locals(other=Stored)
cpdef plain_operand(Stored grid, side, bint is_logical)
