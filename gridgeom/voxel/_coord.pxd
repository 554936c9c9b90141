from gridgeom._lattice.operations cimport Operations

cdef Operations _OPERATIONS
