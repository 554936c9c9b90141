"""Pictures of grids, walks and cells, with matplotlib (the ``plot`` extra)."""

from gridgeom._errors import missing_extra

try:
    import matplotlib  # noqa: F401
except ImportError as error:
    raise missing_extra(__name__, "matplotlib", "plot") from error

from gridgeom.plot._draw import draw, save

__all__ = ["draw", "save"]
