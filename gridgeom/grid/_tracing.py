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
from gridgeom.grid import _stepping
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
            A direction, its name, or any offset. Voxels take only offsets.
        until
            Values, as :meth:`isin` takes them. The ray ends just before the first such cell after
            the start.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.ray((2, 1), "nw").tolist(), grid.ray((0, 1), "e", until="f").tolist()
        (['f', 'b'], ['d', 'e'])

        >>> HexGrid.from_text("a b c\n d e f", "odd-r").ray((0, 1, -1), "ne").tolist()
        ['d', 'b']

        >>> VoxelGrid([[[1]], [[2]]]).ray((0, 0, 0), (0, 0, 1)).tolist()
        [1, 2]
        """
        first = self._flat(start)
        step = self._step(direction)
        if until is None:
            return self._ray_values(first, step)
        return values_at(self._array, ray(self, first, step, until))

    def ray_coords(self, start: CoordLike, direction: Step, *, until: object = None) -> list[C]:
        r"""Return the coordinates of :meth:`ray`.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").ray_coords((0, 1), "e", until="f")
        [SquareCoord(x=0, y=1), SquareCoord(x=1, y=1)]

        >>> HexGrid.hexagon(2).ray_coords((0, 0, 0), "n")
        [CubeCoord(q=0, r=0, s=0), CubeCoord(q=0, r=-1, s=1), CubeCoord(q=0, r=-2, s=2)]

        >>> VoxelGrid([[[1]], [[2]]]).ray_coords((0, 0, 0), (0, 0, 1))
        [VoxelCoord(x=0, y=0, z=0), VoxelCoord(x=0, y=0, z=1)]
        """
        return self._cells_at(ray(self, self._flat(start), self._step(direction), until))

    def find_along(self, start: CoordLike, direction: Step, values: object) -> C | None:
        r"""Return the first cell after ``start`` that holds one of the values, or ``None``.

        It looks as far as :meth:`ray` goes, and takes ``values`` as :meth:`isin` does.

        Examples
        --------
        >>> row = Grid.from_text("#..#.O")
        >>> row.find_along((0, 0), "e", "#O"), row.find_along((3, 0), "w", "O")
        (SquareCoord(x=3, y=0), None)

        >>> HexGrid.from_text("@ . .\n . . .\n. # .", "odd-r").find_along((0, 0, 0), "se", "#")
        CubeCoord(q=0, r=2, s=-2)

        >>> VoxelGrid([[[0]], [[0]], [[7]]]).find_along((0, 0, 0), (0, 0, 1), 7)
        VoxelCoord(x=0, y=0, z=2)
        """
        first = self._flat(start)
        step = self._step(direction)
        # None is a value to look for here, but as ``until`` it would mean that nothing stops a ray.
        until = [None] if values is None else values
        # The ray ends just before the cell that is wanted.
        last = ray(self, first, step, until)[-1]
        dx, dy, dz = (*step, 0)[:3]
        found = self._locator.moved(int(last), dx, dy, dz)
        return None if found in (MISSING, first) else self._locator.cell(found)

    def lines(self, direction: Step) -> list[Array]:
        r"""Return every full line that runs one way; each cell is in exactly one.

        Examples
        --------
        >>> ["".join(line) for line in Grid.from_text("abc\ndef").lines("se")]
        ['ae', 'bf', 'c', 'd']

        >>> ["".join(line) for line in HexGrid.from_text("a b c\n d e f", "odd-r").lines("se")]
        ['ad', 'be', 'cf']

        >>> [line.tolist() for line in VoxelGrid([[[1, 2]], [[3, 4]]]).lines((0, 0, 1))]
        [[1, 3], [2, 4]]
        """
        step = self._step(direction)
        starts = line_starts(self, step)
        return [self._ray_values(start, step) for start in starts]

    def lines_coords(self, direction: Step) -> list[list[C]]:
        r"""Return the coordinates of :meth:`lines`.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").lines_coords("se")[0]
        [SquareCoord(x=0, y=0), SquareCoord(x=1, y=1)]

        >>> HexGrid.hexagon(1).lines_coords("s")[0]
        [CubeCoord(q=-1, r=0, s=1), CubeCoord(q=-1, r=1, s=0)]

        >>> VoxelGrid([[[1]], [[2]]]).lines_coords((0, 0, 1))
        [[VoxelCoord(x=0, y=0, z=0), VoxelCoord(x=0, y=0, z=1)]]
        """
        step = self._step(direction)
        check_size(self._cell_count() * COORD_BYTES, "the list of lines")
        starts = line_starts(self, step)
        return [self._cells_at(trace(self, start, step)) for start in starts]

    def _ray_values(self, start: int, step: Offset) -> Array:
        view = ray_view(self, start, step)
        if view is not None:
            return view
        return values_at(self._array, trace(self, start, step))


def ray(grid: Stored, start: int, step: Offset, until: object = None) -> list[int] | Ints:
    short = _stepping.short_ray(grid, start, step, until)
    return trace(grid, start, step, until) if short is None else short


def trace(grid: Stored, start: int, step: Offset, until: object = None) -> Ints:
    """The flat indices of any ray.

    It is traced again and again to a growing length, so that one that stops early costs little.
    """
    until = list(until) if isinstance(until, Iterator) else word_or_letters(grid, until)
    length = 256 if until is None else 32
    while True:
        flat = np.empty(length, np.int64)
        count = _stepping.trace(grid._locator, start, step, flat.data)
        flat = flat[:count]
        if until is not None:
            stops = among(values_at(grid._array, flat), until)
            stops[0] = False
            first_stop = stops.argmax()
            if first_stop > 0:
                return flat[:first_stop]
        if count < length:
            return flat
        length *= 8
        check_size(min(length, grid._array.size) * 8, "the ray")


def ray_view(grid: Stored, start: int, step: Offset) -> Array | None:
    """A ray as a view of the array, where slices can give one."""
    frame = grid._frame
    shift = step[::-1]
    if grid._exists is not None or frame.stagger is not None:
        return None
    if not any(step):
        # It was a long step of whole laps, and has been shortened to zero.
        return None
    if any(wraps and part for wraps, part in zip(frame.wraps, shift, strict=True)):
        return None

    # Slice each axis along which the ray moves. The ray is the main diagonal of what is left.
    axes = zip(frame.unflat(start), shift, strict=True)
    key = tuple(slice(first, None, stride) if stride else first for first, stride in axes)
    ahead: Array = grid._array[key]
    while ahead.ndim > 1:
        ahead = ahead.diagonal()
    return ahead


def line_starts(grid: Stored, step: Offset) -> Iterator[int]:
    """The flat index of the first cell of each line that runs along a step."""
    frame = grid._frame
    check_size(frame.size, "the list of lines")
    exists = existing(grid, np.ones(frame.shape, dtype=bool))
    # A line starts at each cell that has no cell one step behind it.
    back = negated(step)
    firsts = np.flatnonzero(exists & ~frame.shifted(exists, back, outside=False)).tolist()
    if not any(frame.wraps):
        yield from firsts
        return

    # The two share their memory. The array clears many flags at once, and the bytes find the next.
    unused_bytes = bytearray(exists.tobytes())
    is_unused = np.frombuffer(unused_bytes, np.uint8)
    for start in firsts:
        yield start
        is_unused[trace(grid, start, step)] = 0

    # The cells that are left are on lines that run in loops, which may start anywhere.
    start = unused_bytes.find(1)
    while start >= 0:
        yield start
        is_unused[trace(grid, start, step)] = 0
        start = unused_bytes.find(1, start)


def line_index(name: str, number: SupportsIndex, first: int, size: int, wraps: bool) -> int:
    """The array's index for a row, a column or a layer, of which the first is number ``first``."""
    place = index(number) - first
    if not wraps and not 0 <= place < size:
        raise IndexError(
            f"there is no {name} {number}: they run from {first} to {first + size - 1}"
        )
    return place % size
