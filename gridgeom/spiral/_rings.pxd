from gridgeom._kernels.objects cimport *
from gridgeom.spiral._numbering cimport Numbering

cdef Numbering _numbering_of(spiral)
cdef _rank_of(spiral, n)
