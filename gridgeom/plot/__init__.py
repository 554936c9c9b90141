"""Pictures of grids, walks and cells, with matplotlib (the ``plot`` extra)."""

import gridgeom._prerequisites
from gridgeom._errors import missing_extra

try:
    import matplotlib  # noqa: F401
except ImportError as _error:
    raise missing_extra(__name__, "matplotlib", "plot") from _error

# Each package is imported before any of its modules, for the reason that _prerequisites gives.
import gridgeom.paths
import gridgeom.search  # noqa: F401
from gridgeom.plot._draw import draw, save

__all__ = ["draw", "save"]
