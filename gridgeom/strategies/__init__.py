"""Hypothesis strategies for code that uses gridgeom. Everything shrinks toward the origin."""

import gridgeom._prerequisites  # noqa: F401
from gridgeom._errors import missing_extra

try:
    import hypothesis  # noqa: F401
except ImportError as _error:
    raise missing_extra(__name__, "hypothesis", "strategies") from _error

from gridgeom._hypothesis import register_types
from gridgeom.strategies._grids import grids, hex_grids, voxel_grids
from gridgeom.strategies._values import (
    cube_coords,
    flat_directions,
    pointy_directions,
    square_boxes,
    square_coords,
    square_directions,
    voxel_boxes,
    voxel_coords,
)

__all__ = [
    "cube_coords",
    "flat_directions",
    "grids",
    "hex_grids",
    "pointy_directions",
    "square_boxes",
    "square_coords",
    "square_directions",
    "voxel_boxes",
    "voxel_coords",
    "voxel_grids",
]

# Hypothesis has done this already, unless its plugins are turned off.
register_types()
