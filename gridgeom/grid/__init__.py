"""Grids. Import them from :mod:`gridgeom`."""

from gridgeom.grid._hex import HexGrid
from gridgeom.grid._square import Grid

__all__ = ["Grid", "HexGrid"]
