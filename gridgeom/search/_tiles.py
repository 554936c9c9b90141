"""Cutting a search into pieces that stay in cache, and so bounding its memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gridgeom._core.exact import Array, Bools
from gridgeom._core.lattice import Pair
from gridgeom._limits import check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._frame import Frame, Window

_WIDEST = 1 << 14


class Placement(NamedTuple):
    """One orientation of a word or pattern, as it falls in the array on lines of one parity."""

    # The direction or the symmetry that it came from.
    way: Any
    parity: int
    # Each cell's [i, j] from the first cell, which is called the anchor.
    shifts: tuple[Pair, ...]


def placements(frame: Frame[Any], shapes: Iterable[tuple[Any, list[Pair]]]) -> list[Placement]:
    """Those that fit the grid without using a cell twice."""
    found = []
    for way, offsets in shapes:
        for parity in frame.parities:
            shifts = tuple([frame.shift(offset, parity) for offset in offsets])
            if frame.wrap_x or frame.wrap_y:
                shifts = tuple([frame.nearest(*shift) for shift in shifts])
            rows, columns = zip(*shifts, strict=True)
            fits_y = frame.wrap_y or max(rows) - min(rows) < frame.height
            fits_x = frame.wrap_x or max(columns) - min(columns) < frame.width
            if fits_y and fits_x and len(set(shifts)) == len(shifts):
                found.append(Placement(way, parity, shifts))
    return found


@dataclass
class Tile:
    """A rectangle of anchors, and the cells that they can reach.

    Work is done in a buffer of ``shape``, whose rows are a multiple of 64 long. The cells go in
    its ``filled`` window, and the rest of it stands for places outside the grid.
    """

    values: Array
    exists: Bools | None
    shape: Pair
    filled: Window
    anchors: Window
    # The grid's [i, j] at the buffer's [0, 0].
    corner: Pair

    def flat_in_grid(self, frame: Frame[Any], flat: Array) -> Array:
        i, j = np.divmod(flat, self.shape[1])
        return (i + self.corner[0]) * frame.width + j + self.corner[1]  # type: ignore[no-any-return]

    def anchors_of(self, frame: Frame[Any], parity: int) -> Window:
        staggers = frame.row_stagger, frame.column_stagger
        rows, columns = (
            slice(span.start + (((span.start + first) ^ parity) & stagger), span.stop, 1 + stagger)
            for span, first, stagger in zip(self.anchors, self.corner, staggers, strict=True)
        )
        return rows, columns


def tiles(grid: BaseGrid[Any], placed: list[Placement], cells_each: int) -> Iterator[Tile]:
    if not placed:
        return
    frame = grid._frame
    rows, columns = zip(*(shift for each in placed for shift in each.shifts), strict=True)
    # A spare row above and below lets a flat shift run past either end of a row.
    up, down = 1 - min(rows), 2 + max(rows)
    # The left margin is whole bytes of bits, so that packed rows can be copied in.
    left, right = -(min(columns) // 8) * 8, max(columns)
    width = min(frame.width, _WIDEST)
    pitch = -(-(left + width + right) // 64) * 64
    height = min(frame.height, max(cells_each // pitch, up + down))
    check_size((up + height + down) * pitch, "the search")
    for top in range(0, frame.height, height):
        bottom = min(top + height, frame.height)
        from_rows, to_rows = _reach(top - up, bottom + down, frame.height, frame.wrap_y)
        for first in range(0, frame.width, width):
            stop = min(first + width, frame.width)
            from_columns, to_columns = _reach(first - left, stop + right, frame.width, frame.wrap_x)
            key: Any = from_rows, from_columns
            if not any(isinstance(each, slice) for each in key):
                key = np.ix_(*key)
            yield Tile(
                values=np.asarray(grid.array)[key],
                exists=None if grid._mask is None else grid._mask[key],
                shape=(up + bottom - top + down, pitch),
                filled=(to_rows, to_columns),
                anchors=(slice(up, up + bottom - top), slice(left, left + stop - first)),
                corner=(top - up, first - left),
            )


def _reach(start: int, stop: int, size: int, wraps: bool) -> tuple[slice | Array, slice]:
    """Which lines of the grid to take, and where they go in the buffer."""
    if wraps and (start < 0 or stop > size):
        return np.arange(start, stop) % size, slice(0, stop - start)
    first, last = max(start, 0), min(stop, size)
    return slice(first, last), slice(first - start, last - start)
