"""Telling the lattice from a cell, where there is no grid to ask."""

from __future__ import annotations

from typing import Any

import numpy as np

from gridgeom._arrays.convert import as_array
from gridgeom._lattice.description import Lattice
from gridgeom.hex._coord import LATTICE as HEXES
from gridgeom.square._coord import LATTICE as SQUARES
from gridgeom.voxel._coord import LATTICE as VOXELS
from gridgeom.voxel._coord import VoxelCoord


def lattice_of(cell: object) -> Lattice[Any]:
    if isinstance(cell, VoxelCoord):
        return VOXELS
    # A plain triple is a hex.
    lattices: tuple[Lattice[Any], ...] = SQUARES, HEXES
    for lattice in lattices:
        if isinstance(cell, (tuple, list, np.ndarray)) and len(cell) == lattice.size:
            return lattice
    raise TypeError(f"expected a collection of cells, (x, y) or (q, r, s), but it holds {cell!r}")


def live_cells(cells: Any) -> tuple[Lattice[Any], set[Any]]:
    """The lattice of a collection of cells, and the cells. With none, it is that of squares."""
    if hasattr(cells, "shape"):
        cells = as_array(cells)
        if cells.dtype == bool:
            raise TypeError("a boolean array must be wrapped in a grid, such as Grid(array)")
    listed = cells if isinstance(cells, (tuple, np.ndarray)) else list(cells)
    lattice = lattice_of(listed[0]) if len(listed) else SQUARES
    return lattice, set(lattice.coerce_all(listed))
