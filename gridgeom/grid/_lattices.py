"""Telling the lattice from the cells, where there is no grid to ask."""

from typing import Any

from gridgeom._lattice.cells import CellArray, as_cells
from gridgeom._lattice.description import Lattice
from gridgeom.hex._coord import LATTICE as HEXES
from gridgeom.square._coord import LATTICE as SQUARES
from gridgeom.voxel._coord import LATTICE as VOXELS


def on_any_lattice(cells: object) -> CellArray[Any]:
    """Plain pairs are squares, and plain triples are hexes. No cells at all are squares."""
    lattices: tuple[Lattice[Any], ...] = SQUARES, HEXES, VOXELS
    return as_cells(cells, *lattices)
