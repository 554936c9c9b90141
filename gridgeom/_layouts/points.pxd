cimport cython
from libc.math cimport isfinite

from gridgeom._kernels.objects cimport *

cpdef bint is_one(value)

@cython.locals(x=double, y=double)
cpdef tuple as_point(value, what)
