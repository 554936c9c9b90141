"""Hypothesis strategies for code that uses gridgeom. Everything shrinks toward the origin."""

from typing import TYPE_CHECKING

from gridgeom._errors import missing_extra
from gridgeom._public import load_lazily
from gridgeom.strategies._plugin import register_types

try:
    import hypothesis  # noqa: F401
except ImportError as _error:
    raise missing_extra(__name__, "hypothesis", "strategies") from _error

if TYPE_CHECKING:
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
else:
    __getattr__, __dir__ = load_lazily(__name__, "._values ._grids")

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
