from gridgeom._kernels.objects cimport part
from gridgeom._lattice.operations cimport Operations
from gridgeom.hex cimport _systems

# Cython turns abs into C's own for a long long, but not for an int64_t.
ctypedef fused Number:
    long long
    object

cdef Operations _OPERATIONS
cdef inline Number _length(Number q, Number r)
