"""The packages to import before any module that works on arrays.

Python does not wait for a package that another thread is still importing, if it is asked for a
module inside that package. The module may then find its package half loaded, as ``numpy.typing``
does, or the two threads may each hold a lock that the other needs. Importing the package itself
does wait. The three lattices are here because the other packages import modules from inside them.
"""

import numpy  # noqa: F401

import gridgeom.hex
import gridgeom.square
import gridgeom.voxel  # noqa: F401
