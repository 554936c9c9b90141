"""Telling the lattice from a cell, where there is no grid to ask."""

from __future__ import annotations

from typing import Any

import numpy as np

from gridgeom._core.lattice import Lattice
from gridgeom.hex._coord import LATTICE as HEXES
from gridgeom.square._coord import LATTICE as SQUARES


def lattice_of(cell: object) -> Lattice[Any]:
    lattices: tuple[Lattice[Any], ...] = SQUARES, HEXES
    for lattice in lattices:
        if isinstance(cell, (tuple, list, np.ndarray)) and len(cell) == lattice.size:
            return lattice
    raise TypeError(f"expected a collection of cells, (x, y) or (q, r, s), but it holds {cell!r}")
