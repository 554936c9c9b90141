"""Grids. Import them from :mod:`gridgeom`."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom.grid._base import AnyGrid
    from gridgeom.grid._hex import HexGrid
    from gridgeom.grid._square import Grid
    from gridgeom.grid._voxel import VoxelGrid
else:
    __getattr__, __dir__ = load_lazily(__name__, "._base ._hex ._square ._voxel")

__all__ = ["AnyGrid", "Grid", "HexGrid", "VoxelGrid"]
