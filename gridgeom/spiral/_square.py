"""The square spiral."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.directions import as_direction
from gridgeom._limits import at_least, check_size
from gridgeom.grid._square import Grid
from gridgeom.spiral._rings import Spiral
from gridgeom.square._coord import LATTICE, ORTHOGONAL, Direction, SquareCoord

# A spiral's grid is filled this many rows at a time.
_BAND_ROWS = 48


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
        super().__init__(
            LATTICE,
            first_index=first_index,
            first=way,
            clockwise=clockwise,
            center=center,
            continuous=True,
        )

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
        self._check_fits_int64(side * side)
        # Leaving errstate restores the size of numpy's buffer.
        with np.errstate():
            # With a large buffer, numpy would copy each part of a band through it.
            np.setbufsize(64)
            numbers = _eastward_clockwise(side, self._first_index)

        # Flip, rotate and move the default spiral to make this one.
        left = -((side - 1) // 2)
        if self._clockwise:
            grid = Grid(numbers, origin=(left, left))
        else:
            grid = Grid(numbers[::-1], origin=(left, -(side // 2)))
        quarter_turns = ORTHOGONAL.index(self._first) - ORTHOGONAL.index(Direction.E)
        grid = grid.rotate(90 * quarter_turns, center=(0, 0))
        return Grid(grid.array, origin=grid.origin + self._center)

    def diagonals(self, size: SupportsIndex) -> Iterator[int]:
        """Iterate over the numbers on both diagonals of :meth:`grid`, ascending, the center once.

        Examples
        --------
        >>> list(SquareSpiral().diagonals(5))
        [1, 3, 5, 7, 9, 13, 17, 21, 25]
        """
        side = at_least(1, size, "the size")
        is_odd = side % 2 == 1
        center = [self._first_index] if is_odd else []
        # The diagonals hold the corners of nested squares. Counting from 1, the last corner of a
        # square of side n is n², and the corners are n - 1 apart.
        nested_sides = range(3 if is_odd else 2, side + 1, 2)
        shift = self._first_index - 1
        corners = (shift + n * n - k * (n - 1) for n in nested_sides for k in (3, 2, 1, 0))
        return chain(center, corners)

    def diagonal_sum(self, size: SupportsIndex) -> int:
        """Return the sum of :meth:`diagonals`, in closed form.

        Examples
        --------
        >>> SquareSpiral().diagonal_sum(1001)
        669171001
        """
        side = at_least(1, size, "the size")
        # If the side is odd, the diagonals share the center, which counts only once.
        shared = side % 2
        count = 2 * side - shared
        sum_from_one = (4 * side**3 + 3 * side**2 + 8 * side - 9 * shared) // 6
        return sum_from_one + count * (self._first_index - 1)


def _eastward_clockwise(side: int, first_index: int) -> Ints:
    """The numbers of the default spiral, filled in a band of rows at a time.

    With (x, y) measured from the center, the diagonals cut the square into four triangles. In each,
    the numbers count on from the row or the column that runs through the center::

        left:  center_row[x] - y        top:     center_column[y] + x
        right: center_row[x] + y        bottom:  center_column[y] - x
    """
    middle = (side - 1) // 2
    x = np.arange(side) - middle
    center_row = 4 * x * x - np.where(x > 0, 3 * x, x) + first_index
    center_column = 4 * x * x - np.where(x > 0, x, 3 * x) + first_index

    numbers = np.empty((side, side), dtype=np.int64)
    # One band ends with the center's row, so that none has rows of both the top and the bottom.
    band_edges = sorted({*range(0, side, _BAND_ROWS), middle + 1, side})
    for top, stop in pairwise(band_edges):
        band = numbers[top:stop]
        y = x[top:stop, None]
        nearest = int(abs(y).min())
        furthest = int(abs(y).max())

        # Beyond these two columns, the whole band is in the left or the right triangle.
        left = max(middle - furthest, 0)
        right = middle + furthest + 1
        np.subtract(center_row[:left], y, out=band[:, :left])
        np.add(center_row[right:], y, out=band[:, right:])

        # Between them, first fill the band as if it were all in the top or the bottom triangle.
        along = -x[left:right] if top > middle else x[left:right]
        np.add(center_column[top:stop, None], along, out=band[:, left:right])

        # Then correct the cells beyond the diagonals, in the columns where those cross the band.
        left_crossing = slice(left, max(middle - nearest, 0))
        right_crossing = slice(middle + nearest + 1, right)
        for columns, sign in (left_crossing, -1), (right_crossing, 1):
            is_beyond = abs(x[columns]) > abs(y)
            np.add(center_row[columns], sign * y, out=band[:, columns], where=is_beyond)
    return numbers
