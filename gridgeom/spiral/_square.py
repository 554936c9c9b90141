"""The square spiral."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._arrays.exact import as_int64
from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.directions import as_direction
from gridgeom._limits import at_least, check_size
from gridgeom.grid._square import Grid
from gridgeom.spiral._rings import Spiral
from gridgeom.square._coord import LATTICE, ORTHOGONAL, Direction, SquareCoord

_BAND = 48


class SquareSpiral(Spiral[SquareCoord]):
    """Numbers that wind out from a center, turning as soon as they can.

    ::

        7 8 9
        6 1 2
        5 4 3

    Converting between numbers and cells takes constant time, and is exact at any size. Iterating
    gives the cells without end.

    Parameters
    ----------
    first_index
        The center's number.
    first
        The direction of the first step: N, E, S or W.
    clockwise
        The way that it turns.
    center
        Where it starts.

    Examples
    --------
    >>> spiral = SquareSpiral()
    >>> spiral.coord(10), spiral.index((2, -1)), spiral.ring(10)
    (SquareCoord(x=2, y=-1), 10, 2)
    >>> spiral.ring_position(12), spiral.from_ring_position(2, 2)
    ((2, 2), 12)
    >>> spiral.coords([1, 2, 3]).tolist(), spiral.rings([9, 10]).tolist()
    ([[0, 0], [1, 0], [1, 1]], [1, 2])
    >>> spiral.indices([(0, 1), (-1, -1)]).tolist()
    [4, 7]
    """

    __module__ = "gridgeom.spiral"

    def __init__(
        self,
        *,
        first_index: SupportsIndex = 1,
        first: Direction | str = Direction.E,
        clockwise: bool = True,
        center: CoordLike = (0, 0),
    ) -> None:
        way = as_direction(LATTICE, first)
        if way not in ORTHOGONAL:
            raise ValueError(f"a square spiral starts N, E, S or W, not {way.name}")
        super().__init__(LATTICE, first_index, way, clockwise, center, continuous=True)

    def grid(self, size: SupportsIndex) -> Grid:
        """Return the first ``size**2`` numbers as a grid that keeps the spiral's coordinates.

        Examples
        --------
        >>> SquareSpiral(clockwise=False).grid(3)
        Grid(3x3, int64, origin=(-1, -1))
        543
        612
        789
        """
        side = at_least(1, size, "the size")
        check_size(side * side * 8, "the spiral grid")
        as_int64([self._first_index, self._first_index + side * side - 1])
        with np.errstate():
            # With a large buffer, numpy would copy each part of a band through it.
            np.setbufsize(64)
            numbers = _eastward_clockwise(side, self._first_index)
        corner = -((side - 1) // 2)
        grid = Grid(numbers, origin=(corner, corner))
        if not self._clockwise:
            grid = Grid(numbers[::-1], origin=(corner, -(side // 2)))
        grid = grid.rotate(90 * (ORTHOGONAL.index(self._first) - 1), center=(0, 0))
        return Grid(grid.array, origin=grid.origin + self._center)

    def diagonals(self, size: SupportsIndex) -> Iterator[int]:
        """Iterate over the numbers on both diagonals of :meth:`grid`, ascending, the center once.

        Examples
        --------
        >>> list(SquareSpiral().diagonals(5))
        [1, 3, 5, 7, 9, 13, 17, 21, 25]
        """
        side = at_least(1, size, "the size")
        before = self._first_index - 1
        # The last corner of a square of side s is s², and the others are s - 1 apart.
        corners = (
            before + inner * inner - back * (inner - 1)
            for inner in range(2 + side % 2, side + 1, 2)
            for back in (3, 2, 1, 0)
        )
        return chain([self._first_index] * (side % 2), corners)

    def diagonal_sum(self, size: SupportsIndex) -> int:
        """Return the sum of :meth:`diagonals`, in closed form.

        Examples
        --------
        >>> SquareSpiral().diagonal_sum(1001)
        669171001
        """
        side = at_least(1, size, "the size")
        from_one = (4 * side**3 + 3 * side**2 + 8 * side - 9 * (side % 2)) // 6
        return from_one + (self._first_index - 1) * (2 * side - side % 2)


def _eastward_clockwise(side: int, first_index: int) -> Ints:
    """The default spiral, a band of rows at a time.

    Each number is one for its row plus one for its column: one pair serves the top and bottom
    sides of the rings, and another the left and right.
    """
    middle = (side - 1) // 2
    x = np.arange(side) - middle
    # Along row 0 and down column 0.
    row_zero = 4 * x * x - np.where(x > 0, 3 * x, x) + first_index
    column_zero = 4 * x * x - np.where(x > 0, x, 3 * x) + first_index
    numbers = np.empty((side, side), dtype=np.int64)
    for top, stop in pairwise(sorted({*range(0, side, _BAND), middle + 1, side})):
        rows = numbers[top:stop]
        y = x[top:stop, None]
        near = int(abs(y).min())
        far = int(abs(y).max())
        left = max(middle - far, 0)
        right = middle + far + 1
        np.subtract(row_zero[:left], y, out=rows[:, :left])
        np.add(row_zero[right:], y, out=rows[:, right:])
        along = -x[left:right] if top > middle else x[left:right]
        np.add(column_zero[top:stop, None], along, out=rows[:, left:right])
        # Between the band's nearest and furthest rows, the diagonals cut across it.
        for part, way in (
            (slice(left, max(middle - near, 0)), -1),
            (slice(middle + near + 1, right), 1),
        ):
            np.add(row_zero[part], way * y, out=rows[:, part], where=abs(x[part]) > abs(y))
    return numbers
