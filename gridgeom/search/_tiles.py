"""Cutting a search into pieces that stay in cache, and so bounding its memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._lattice.aliases import Offset
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame, Index, Window


class Placement(NamedTuple):
    """One orientation of a word or pattern, as it falls in the array from cells of one class."""

    # The direction or the symmetry that it came from.
    way: Any
    # The class of its first cell. Squares have one class. On hexes, odd and even lines are two,
    # since the same step from each leads to another place in the array.
    kind: int
    # Each cell's [i, j] from the first cell, which is called the anchor.
    shifts: tuple[Index, ...]


def placements(frame: Frame[Any], shapes: Iterable[tuple[Any, list[Offset]]]) -> list[Placement]:
    """Place each shape, which is a way and its cells' offsets, from each class of cell.

    Only the placements that fit the grid without using a cell twice are returned.
    """
    found = []
    for way, offsets in shapes:
        for kind in frame.classes:
            shifts = tuple([frame.shortest_shift(*frame.shift(offset, kind)) for offset in offsets])
            if _fits(frame, shifts) and len(set(shifts)) == len(shifts):
                found.append(Placement(way, kind, shifts))
    return found


def _fits(frame: Frame[Any], shifts: tuple[Index, ...]) -> bool:
    """Whether the shifts span less than the grid does, on each axis that does not wrap."""
    for axis, along_axis in enumerate(zip(*shifts, strict=True)):
        span = max(along_axis) - min(along_axis)
        if span >= frame.shape[axis] and not frame.wraps[axis]:
            return False
    return True


@dataclass
class Tile:
    """A rectangle of anchors, in a buffer with a margin for the cells that they can reach."""

    grid: AnyGrid[Any]
    shape: Index
    anchors: Window
    # The grid's [i, j] at the buffer's [0, 0].
    corner: Index

    def cells(self, moved: Index = (0, 0)) -> tuple[Array, Bools | None, Window]:
        """The values under the buffer, which of them exist, and the window that they fill."""
        corner = self.corner[0] + moved[0], self.corner[1] + moved[1]
        key, filled = self.grid._frame.box_keys(corner, self.shape)
        mask = self.grid._exists
        return np.asarray(self.grid.array)[key], None if mask is None else mask[key], filled

    def flat_in_grid(self, i: Array, j: Array) -> Array:
        flat: Array = i * self.grid.width + j + self.grid._frame.flat(*self.corner)
        return flat

    def anchors_of(self, kind: int) -> Window:
        return self.grid._frame.of_class(self.anchors, kind, self.corner)


def tiles(grid: AnyGrid[Any], shifts: list[Index], cells_each: int) -> Iterator[Tile]:
    """Cover the grid with tiles, whose margins hold every shift from an anchor.

    A tile's corner is a multiple of 8 columns from the grid's, so that bits pack into whole bytes.
    """
    if not shifts:
        return
    rows, columns = zip((0, 0), *shifts, strict=True)
    # A spare row above and below lets a flat shift run past either end of a row.
    above = 1 - min(rows)
    below = 1 + max(rows)
    left = _multiple_of_8(-min(columns))
    right = max(columns)
    margin_rows = above + below

    # A tile as wide as the grid is read in place. It is narrower if it would otherwise be so low
    # that much of it was margin, and it is never smaller than its margins.
    wanted_rows = margin_rows + min(grid.height, 4 * margin_rows)
    widest = max(cells_each // wanted_rows, left + right, 1)
    width = min(grid.width, _multiple_of_8(widest))
    buffer_width = left + width + right
    height = min(grid.height, max(cells_each // buffer_width, margin_rows))
    check_size((above + height + below) * buffer_width, "the search")

    for first_row in range(0, grid.height, height):
        row_count = min(height, grid.height - first_row)
        for first_column in range(0, grid.width, width):
            column_count = min(width, grid.width - first_column)
            shape = above + row_count + below, left + column_count + right
            anchors = slice(above, above + row_count), slice(left, left + column_count)
            yield Tile(grid, shape, anchors, corner=(first_row - above, first_column - left))


def _multiple_of_8(least: int) -> int:
    return -(-least // 8) * 8
