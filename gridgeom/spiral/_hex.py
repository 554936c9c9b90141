"""The hexagonal spiral."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np

from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.directions import as_direction
from gridgeom.grid._hex import HexGrid
from gridgeom.hex._coord import LATTICE, CubeCoord, FlatDirection, HexDirection
from gridgeom.hex._systems import OffsetScheme
from gridgeom.spiral._rings import Spiral


class HexSpiral(Spiral[CubeCoord]):
    """Hexes numbered ring after ring from a center.

    Converting between numbers and cells takes constant time, and is exact at any size. Iterating
    gives the cells without end.

    Parameters
    ----------
    first_index
        The center's number.
    first
        The direction of the corner at which each ring starts.
    clockwise
        The way that each ring runs.
    center
        Where it starts.
    continuous
        Start each ring beside the end of the last instead, so that every move is one step.

    Examples
    --------
    >>> spiral = HexSpiral()
    >>> spiral.coord(8), spiral.index((0, -2, 2)), spiral.ring(8)
    (CubeCoord(q=0, r=-2, s=2), 8, 2)
    >>> spiral.ring_position(9), spiral.from_ring_position(2, 1)
    ((2, 1), 9)
    >>> spiral.coords([1, 2]).tolist(), spiral.rings([7, 8]).tolist()
    ([[0, 0, 0], [0, -1, 1]], [1, 2])
    >>> HexSpiral(continuous=True).indices([(0, -2, 2)]).tolist()
    [9]
    """

    __module__ = "gridgeom.spiral"

    def __init__(
        self,
        *,
        first_index: SupportsIndex = 1,
        first: HexDirection | str = FlatDirection.N,
        clockwise: bool = True,
        center: CoordLike = (0, 0, 0),
        continuous: bool = False,
    ) -> None:
        way = as_direction(LATTICE, first)
        super().__init__(
            LATTICE,
            first_index=first_index,
            first=way,
            clockwise=clockwise,
            center=center,
            continuous=bool(continuous),
        )

    def grid(self, radius: SupportsIndex) -> HexGrid:
        """Return the numbers out to ring ``radius`` as a hexagon that keeps their coordinates.

        The hexes are flat-top, or pointy-top if ``first`` is a :class:`.PointyDirection`.

        Examples
        --------
        >>> print(HexSpiral(first=PointyDirection.E).grid(1))
         6 7
        5 1 2
         4 3
        """
        scheme: OffsetScheme = "odd-q" if isinstance(self._first, FlatDirection) else "odd-r"
        grid = HexGrid.hexagon(radius, scheme=scheme, center=self._center)
        self._check_fits_int64(len(grid))

        center_q, center_r = grid._frame.to_offset(*grid.ij(self._center))
        for row, exists in enumerate(grid.mask):
            q, r = grid._frame.to_offset(row, np.flatnonzero(exists))
            ranks = self._ranks_at(q - center_q, r - center_r)
            grid.array[row, exists] = ranks + self._first_index
        return grid

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"continuous": self._continuous}
