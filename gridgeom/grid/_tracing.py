"""Rays and lines of cells. The functions below the class work on flat indices."""

from __future__ import annotations

from collections.abc import Iterator
from operator import index
from typing import SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._lattice.aliases import C, CoordLike, Offset, Step
from gridgeom._lattice.description import negated
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom.grid import _selection, _stepping
from gridgeom.grid._core import Core
from gridgeom.grid._locator import MISSING
from gridgeom.grid._lookup import among, existing, word_or_letters
from gridgeom.grid._selection import values_at
from gridgeom.grid._stored import Stored


class Rays(Core[C]):
    def ray(self, start: CoordLike, direction: Step, *, until: object = None) -> Array:
        r"""Return the values from ``start``, included, to the edge or a missing cell.

        On a wrapped grid the ray ends after one lap, just before it would come back to ``start``.

        Parameters
        ----------
        direction
            A direction, its name, or any offset.
        until
            Values, as :meth:`isin` takes them. The ray ends just before the first such cell after
            the start.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.ray((2, 1), "nw").tolist(), grid.ray_coords((0, 1), "e", until="f")[-1]
        (['f', 'b'], SquareCoord(x=1, y=1))

        >>> HexGrid.from_text("a b c\n d e f", "odd-r").ray((0, 1, -1), "ne").tolist()
        ['d', 'b']
        >>> VoxelGrid([[[1]], [[2]]]).ray((0, 0, 0), (0, 0, 1)).tolist()
        [1, 2]
        """
        first = self._flat(start)
        step = self._step(direction)
        if until is None:
            return self._ray_values(first, step)
        return _selection.values_at(self._array, ray(self, first, step, until))

    def ray_coords(self, start: CoordLike, direction: Step, *, until: object = None) -> list[C]:
        """Return the coordinates of :meth:`ray`."""
        return self._cells_at(ray(self, self._flat(start), self._step(direction), until))

    def find_along(self, start: CoordLike, direction: Step, values: object) -> C | None:
        """Return the first cell after ``start`` that holds one of the values, or ``None``.

        It looks as far as :meth:`ray` goes, and takes ``values`` as :meth:`isin` does.

        Examples
        --------
        >>> row = Grid.from_text("#..#.O")
        >>> row.find_along((0, 0), "e", "#O"), row.find_along((3, 0), "w", "O")
        (SquareCoord(x=3, y=0), None)
        """
        first = self._flat(start)
        step = self._step(direction)
        last = ray(self, first, step, [None] if values is None else values)[-1]
        found = self._locator.moved(int(last), *(*step, 0)[:3])
        return None if found in (MISSING, first) else self._locator.cell(found)

    def lines(self, direction: Step) -> list[Array]:
        r"""Return every full line that runs one way; each cell is in exactly one.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> ["".join(line) for line in grid.lines("se")]
        ['ae', 'bf', 'c', 'd']
        >>> grid.lines_coords("se")[2]
        [SquareCoord(x=2, y=0)]

        >>> ["".join(line) for line in HexGrid.from_text("a b c\n d e f", "odd-r").lines("se")]
        ['ad', 'be', 'cf']
        """
        step = self._step(direction)
        starts = line_starts(self, step)
        return [self._ray_values(start, step) for start in starts]

    def lines_coords(self, direction: Step) -> list[list[C]]:
        """Return the coordinates of :meth:`lines`."""
        step = self._step(direction)
        check_size(self._cell_count() * COORD_BYTES, "the list of lines")
        starts = line_starts(self, step)
        return [self._cells_at(trace(self, start, step)) for start in starts]

    def _ray_values(self, start: int, step: Offset) -> Array:
        view = ray_view(self, start, step)
        return _selection.values_at(self._array, trace(self, start, step)) if view is None else view


def ray(grid: Stored, start: int, step: Offset, until: object = None) -> list[int] | Ints:
    short = _stepping.short_ray(grid, start, step, until)
    return trace(grid, start, step, until) if short is None else short


def trace(grid: Stored, start: int, step: Offset, until: object = None) -> Ints:
    """Any ray. It is traced further each time, so that one that stops early costs little."""
    until = list(until) if isinstance(until, Iterator) else word_or_letters(grid, until)
    length = 256 if until is None else 32
    while True:
        flat = np.empty(length, np.int64)
        flat = flat[: _stepping.trace(grid._locator, start, step, flat.data)]
        if until is not None:
            stops = among(values_at(grid._array, flat), until)
            stops[0] = False
            if first := stops.argmax():
                return flat[:first]
        if len(flat) < length:
            return flat
        length *= 8
        check_size(min(length, grid._array.size) * 8, "the ray")


def ray_view(grid: Stored, start: int, step: Offset) -> Array | None:
    """A ray as a view of the array, where slices can give one."""
    frame = grid._frame
    shift = step[::-1]
    # A long step of whole laps is shortened to zero.
    if grid._exists is not None or len(frame.classes) > 1 or not any(step):
        return None
    if any(wraps and part for wraps, part in zip(frame.wraps, shift, strict=True)):
        return None
    places = zip(frame.unflat(start), shift, strict=True)
    ahead: Array = grid._array[tuple(slice(at, None, by) if by else at for at, by in places)]
    while ahead.ndim > 1:
        ahead = ahead.diagonal()
    return ahead


def line_starts(grid: Stored, step: Offset) -> Iterator[int]:
    frame = grid._frame
    check_size(frame.size, "the list of lines")
    left = existing(grid, np.ones(frame.shape, dtype=bool))
    firsts = np.flatnonzero(left & ~frame.shifted(left, negated(step), False)).tolist()
    if not any(frame.wraps):
        yield from firsts
        return
    # After those come the lines that run in loops, which have no first cell of their own.
    unused = bytearray(left.tobytes())
    for start in firsts:
        yield start
        np.frombuffer(unused, np.uint8)[trace(grid, start, step)] = 0
    start = 0
    while (start := unused.find(1, start)) >= 0:
        yield start
        np.frombuffer(unused, np.uint8)[trace(grid, start, step)] = 0


def line_index(name: str, number: SupportsIndex, first: int, size: int, wraps: bool) -> int:
    place = index(number) - first
    if not wraps and not 0 <= place < size:
        raise IndexError(
            f"there is no {name} {number}: they run from {first} to {first + size - 1}"
        )
    return place % size
