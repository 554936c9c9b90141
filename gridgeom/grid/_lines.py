"""A grid's rows, columns, diagonals and rays."""

from __future__ import annotations

from collections.abc import Iterator
from operator import index
from typing import SupportsIndex

import numpy as np

from gridgeom._core.compass import Compass
from gridgeom._core.exact import Array
from gridgeom._core.lattice import C, CoordLike, Pair
from gridgeom.grid._cells import Cells

Places = tuple[Array, Array]


class Lines(Cells[C]):
    def row(self, y: SupportsIndex) -> Array:
        r"""Return the values of a row, from the left. On hexes, ``y`` is the offset row.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.row(1).tolist(), grid.row_coords(1)[0]
        (['d', 'e', 'f'], SquareCoord(x=0, y=1))
        """
        return self._slice_values(self._row(y))

    def row_coords(self, y: SupportsIndex) -> list[C]:
        """Return the coordinates of :meth:`row`."""
        return self._slice_coords(self._row(y))

    def column(self, x: SupportsIndex) -> Array:
        r"""Return the values of a column, from the top. On hexes, ``x`` is the offset column.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.column(2).tolist(), grid.column_coords(2)[0]
        (['c', 'f'], SquareCoord(x=2, y=0))
        """
        return self._slice_values(self._column(x))

    def column_coords(self, x: SupportsIndex) -> list[C]:
        """Return the coordinates of :meth:`column`."""
        return self._slice_coords(self._column(x))

    def ray(self, start: CoordLike, direction: Compass | str) -> Array:
        r"""Return the values from ``start``, included, to the edge or a missing cell.

        On a wrapped grid the ray ends after one lap, just before it would come back to ``start``.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.ray((2, 1), "nw").tolist(), grid.ray_coords((2, 1), "nw")[-1]
        (['f', 'b'], SquareCoord(x=1, y=0))
        """
        return self._ray_values(self.ij(start), self._step(direction))

    def ray_coords(self, start: CoordLike, direction: Compass | str) -> list[C]:
        """Return the coordinates of :meth:`ray`."""
        return self._frame.coords(*self._trace(self.ij(start), self._step(direction)))

    def lines(self, direction: Compass | str) -> list[Array]:
        r"""Return every full line that runs one way; each cell is in exactly one.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> ["".join(line) for line in grid.lines("se")]
        ['ae', 'bf', 'c', 'd']
        >>> grid.lines_coords("se")[2]
        [SquareCoord(x=2, y=0)]
        """
        step = self._step(direction)
        return [self._ray_values(start, step) for start in self._line_starts(step)]

    def lines_coords(self, direction: Compass | str) -> list[list[C]]:
        """Return the coordinates of :meth:`lines`."""
        step = self._step(direction)
        return [self._frame.coords(*self._trace(start, step)) for start in self._line_starts(step)]

    def _offset_origin(self) -> Pair:
        """The column and row numbers of ``array[0, 0]``."""
        return self.origin[0], self.origin[1]

    def _row(self, y: SupportsIndex) -> tuple[int, slice]:
        first = self._offset_origin()[1]
        return _line_index("row", y, first, self.height, self._frame.wrap_y), slice(None)

    def _column(self, x: SupportsIndex) -> tuple[slice, int]:
        first = self._offset_origin()[0]
        return slice(None), _line_index("column", x, first, self.width, self._frame.wrap_x)

    def _slice_values(self, key: tuple[int | slice, int | slice]) -> Array:
        values: Array = self._array[key]
        return values if self._mask is None else values[self._mask[key]]

    def _slice_coords(self, key: tuple[int | slice, int | slice]) -> list[C]:
        i, j = np.broadcast_arrays(np.arange(self.height)[key[0]], np.arange(self.width)[key[1]])
        exists = slice(None) if self._mask is None else self._mask[key]
        return self._frame.coords(i[exists], j[exists])

    def _step(self, direction: Compass | str) -> Pair:
        step: Pair = self._frame.lattice.direction(direction, self._frame.compass)._step
        return step

    def _ray_values(self, start: Pair, step: Pair) -> Array:
        return self._array[self._trace(start, step)]

    def _trace(self, start: Pair, step: Pair) -> Places:
        frame, length = self._frame, 64
        while True:
            taken = np.arange(length)
            i, j = frame.wrapped(*frame.moved(*start, taken * step[0], taken * step[1]))
            goes_on = frame.inside(i, j) & ((i != start[0]) | (j != start[1]) | (taken == 0))
            if self._mask is not None:
                goes_on[goes_on] = self._mask[i[goes_on], j[goes_on]]
            if not goes_on.all():
                stop = goes_on.argmin()
                return i[:stop], j[:stop]
            length *= 4

    def _line_starts(self, step: Pair) -> Iterator[Pair]:
        left = self._existing(np.ones(self._array.shape, dtype=bool))
        follows = self._frame.looking(left, (-step[0], -step[1]), False)
        for flat in np.flatnonzero(left & ~follows).tolist():
            start = divmod(flat, self.width)
            yield start
            if self.wrap:
                left[self._trace(start, step)] = False
        # What is left runs in loops, which have no first cell of their own.
        if self.wrap:
            for i in range(self.height):
                while left[i].any():
                    start = i, int(left[i].argmax())
                    yield start
                    left[self._trace(start, step)] = False


def _line_index(name: str, number: SupportsIndex, first: int, size: int, wraps: bool) -> int:
    place = index(number) - first
    if not wraps and not 0 <= place < size:
        raise IndexError(
            f"there is no {name} {number}: they run from {first} to {first + size - 1}"
        )
    return place % size
