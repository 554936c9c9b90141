"""Grids. Import them from :mod:`gridgeom`."""

from gridgeom.grid._base import AnyGrid
from gridgeom.grid._hex import HexGrid
from gridgeom.grid._square import Grid
from gridgeom.grid._voxel import VoxelGrid

__all__ = ["AnyGrid", "Grid", "HexGrid", "VoxelGrid"]
