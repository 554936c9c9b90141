from gridgeom._lattice.operations cimport Operations
from gridgeom.hex cimport _systems

cdef Operations _OPERATIONS
