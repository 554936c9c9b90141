from gridgeom._kernels.objects cimport *

cdef _by_axis(cell, size, bint is_remainder)
cdef _divided(number, size, bint is_remainder)
