"""How a grid's cells lie in its array. Algorithms see storage only through this."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeAlias

import numpy as np

from gridgeom._core.compass import Compass
from gridgeom._core.exact import Array, Whole
from gridgeom._core.lattice import C, CoordLike, Lattice, Offsets, Pair

Window: TypeAlias = tuple[slice, slice]


@dataclass(frozen=True)
class Frame(Generic[C]):
    """Cell ``[i, j]`` of the array is ``origin`` plus an offset ``(a, b)``.

    On squares the offset is just ``(j, i)``. On hexes every other row, or column, is pushed half
    a cell on, so a step's effect on ``[i, j]`` depends on the *parity* of the cell's line.
    """

    lattice: Lattice[C]
    compass: type[Compass]
    height: int
    width: int
    origin: C
    wrap_x: bool
    wrap_y: bool
    # 1 if rows, or columns, are staggered.
    row_stagger: int = 0
    column_stagger: int = 0
    # 1 if the array's first line is a pushed one.
    phase: int = 0

    @cached_property
    def parities(self) -> range:
        return range(2 if self.row_stagger or self.column_stagger else 1)

    def connections(self, directions: Offsets) -> tuple[Pair, ...]:
        """The steps that paths and regions take: by default, those that cross an edge."""
        lattice = self.lattice
        return lattice.sides if directions is None else lattice.offsets(directions, self.compass)

    def to_ij(self, a: Whole, b: Whole) -> tuple[Whole, Whole]:
        if self.row_stagger:
            return b, a + ((b + self.phase) >> 1)
        if self.column_stagger:
            return b + ((a + self.phase) >> 1), a
        return b, a

    def to_offset(self, i: Whole, j: Whole) -> tuple[Whole, Whole]:
        if self.row_stagger:
            return j - ((i + self.phase) >> 1), i
        if self.column_stagger:
            return j, i - ((j + self.phase) >> 1)
        return j, i

    def wrapped(self, i: Whole, j: Whole) -> tuple[Whole, Whole]:
        return i % self.height if self.wrap_y else i, j % self.width if self.wrap_x else j

    def nearest(self, di: int, dj: int) -> Pair:
        """The shortest shift with the same effect."""
        half_i, half_j = self.height // 2 * self.wrap_y, self.width // 2 * self.wrap_x
        di, dj = self.wrapped(di + half_i, dj + half_j)
        return di - half_i, dj - half_j

    def inside(self, i: Whole, j: Whole) -> Whole:
        return (i >= 0) & (i < self.height) & (j >= 0) & (j < self.width)

    def place(self, cell: CoordLike) -> Pair:
        """Where a cell would be in an endless array, without wrapping."""
        cell = self.lattice.coerce(cell)
        return self.to_ij(cell[0] - self.origin[0], cell[1] - self.origin[1])

    def coord(self, i: int, j: int) -> C:
        a, b = self.to_offset(i, j)
        return self.lattice.make(self.origin[0] + a, self.origin[1] + b)

    def coords(self, i: Array, j: Array) -> list[C]:
        return self.lattice.make_all(*self.to_offset(i, j), self.origin)

    def flat_coords(self, flat: Array) -> list[C]:
        return self.coords(*np.divmod(flat, self.width))

    def moved(self, i: Whole, j: Whole, da: Whole, db: Whole) -> tuple[Whole, Whole]:
        a, b = self.to_offset(i, j)
        return self.to_ij(a + da, b + db)

    def shift(self, step: Pair, parity: int) -> Pair:
        """What a step adds to ``[i, j]`` on a line of this parity."""
        i, j = parity & self.row_stagger, parity & self.column_stagger
        new_i, new_j = self.moved(i, j, *step)
        return new_i - i, new_j - j

    def on_paper(self, a: Whole, b: Whole) -> tuple[Whole, Whole]:
        """An offset's x and y as drawn, in half columns and half rows."""
        return 2 * a + self.row_stagger * b, 2 * b + self.column_stagger * a

    def overlaps(self, step: Pair) -> Iterator[tuple[Window, Window]]:
        """Pairs of windows such that each cell of the second is one step from that of the first.

        Together they cover, once, every cell whose step stays in the array.
        """
        for parity in self.parities:
            di, dj = self.shift(step, parity)
            for rows in _spans(self.height, di, self.wrap_y, self.row_stagger, parity):
                for columns in _spans(self.width, dj, self.wrap_x, self.column_stagger, parity):
                    yield (rows[0], columns[0]), (rows[1], columns[1])

    def looking(self, array: Array, step: Pair, outside: object) -> Array:
        """For each cell, the value one step away."""
        seen = np.full_like(array, outside)
        for here, there in self.overlaps(step):
            seen[here] = array[there]
        return seen


def _spans(size: int, shift: int, wraps: bool, stagger: int, parity: int) -> Iterator[Window]:
    for delta in (shift % size, shift % size - size) if wraps else (shift,):
        start, stop = max(0, -delta), min(size, size - delta)
        start += (start ^ parity) & stagger
        if start < stop:
            yield slice(start, stop, 1 + stagger), slice(start + delta, stop + delta, 1 + stagger)
