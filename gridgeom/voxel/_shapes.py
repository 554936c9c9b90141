"""Sets of voxels."""

from __future__ import annotations

from gridgeom._lattice.aliases import Cells
from gridgeom._lattice.orientations import orientations_of
from gridgeom.voxel._coord import LATTICE, VoxelCoord


def orientations(cells: Cells, *, reflect: bool = True) -> list[frozenset[VoxelCoord]]:
    """Return the distinct rotations and reflections of a set of cells: 48 at most.

    Each is moved so that its least x, y and z are 0. The first is the shape as given.

    Examples
    --------
    >>> twist = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)]
    >>> len(orientations(twist)), len(orientations(twist, reflect=False))
    (24, 12)
    """
    return orientations_of(LATTICE, cells, reflect=reflect)
