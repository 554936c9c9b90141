# cython: nonecheck=True
"""The base class of the grids: what one stores, and the calls that read or write a single cell.

It is compiled, so that ``grid[cell]`` runs no Python. Whatever the locator does not plainly find
goes to the general methods, which make every check.
"""

from __future__ import annotations

from enum import Enum
from functools import cached_property
from typing import Any, Self

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_buffer
from gridgeom._lattice.aliases import C, Cells, CoordLike, Offset, Offsets, Step
from gridgeom._lattice.directions import offset_cache
from gridgeom.grid._frame import Frame
from gridgeom.grid._locator import Locator

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import are_ints_below, is_int_below
    from gridgeom._kernels.uncompiled_arrays import (
        cannot_overflow,
        holds_false,
        import_numpy,
        item_at,
        items_at,
        put_item,
    )

import_numpy()


class Stored:
    """An array, a frame, and a mask of the cells that exist, which is None if all do."""

    if not cython.compiled:
        # As when compiled, a grid's __dict__ then holds only what a subclass or its owner adds.
        __slots__ = "_exists", "_frame", "_held", "_locator", "_offsets"

    def __init__(self, array: Array, frame: Frame[Any], mask: Bools | None) -> None:
        self._held = _checked(array)
        self._frame = frame
        self._exists = mask
        mask_bytes = None if mask is None else as_buffer(mask.view("u1"), "u1")
        self._locator = Locator(frame, mask_bytes)
        self._offsets = offset_cache(frame.lattice, frame.compass)

    @property
    def _array(self) -> Array:
        # The array is shared with its owner, who may set its shape. Flat indices are not affected.
        held = self._held
        shape = self._frame.shape
        return held if held.shape == shape else held.reshape(shape)

    def get(self, coord: Cells, default: Any = None) -> Any:
        r"""Return a cell's value, or ``default`` outside the grid. Many cells give an array.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.get((-1, 0), "#"), grid.get([(0, 0), (5, 5)], "#").tolist()
        ('#', ['a', '#'])

        >>> board = HexGrid.hexagon(1, fill=".")
        >>> board.get((2, -1, -1), "#")
        '#'
        >>> board.get(CubeCoord(1, 0, -1).neighbors(), "#").tolist()
        ['.', '#', '#', '#', '.', '.']

        >>> VoxelGrid([[[7]]]).get((0, 0, 1), 0)
        0
        """
        index = self._locator.index(coord)
        if index >= 0:
            return item_at(self._held, index)
        return default if index == -1 else self._get(coord, default)

    def neighbors(self, coord: CoordLike, *, directions: Offsets = None) -> list[C]:
        r"""Return the distinct cells of the grid beside a cell, never the cell itself.

        A square has up to 8, a hex 6 and a voxel 26. ``directions`` chooses other steps.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.neighbors((0, 0))
        [SquareCoord(x=1, y=0), SquareCoord(x=1, y=1), SquareCoord(x=0, y=1)]
        >>> grid[grid.neighbors((1, 0), directions=square.ORTHOGONAL)].tolist()
        ['c', 'e', 'a']

        >>> board = HexGrid.hexagon(1)
        >>> [tuple(cell) for cell in board.neighbors((0, 0, 0))]
        [(0, -1, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1), (-1, 1, 0), (-1, 0, 1)]
        >>> board.neighbors((1, 0, -1))
        [CubeCoord(q=1, r=-1, s=0), CubeCoord(q=0, r=1, s=-1), CubeCoord(q=0, r=0, s=0)]

        >>> VoxelGrid.full(3, 3, 3, 0).neighbors((0, 0, 0), directions=voxel.FACES)
        [VoxelCoord(x=1, y=0, z=0), VoxelCoord(x=0, y=1, z=0), VoxelCoord(x=0, y=0, z=1)]
        """
        index = self._locator.index(coord)
        if index < 0:
            index = self._flat(coord)
        steps = self._offsets.of(directions)
        found = self._locator.neighbors(index, steps)
        if found is None:
            found = self._locator.neighbors(index, tuple(map(self._frame.short_step, steps)))
        return found or []

    def __getitem__(self, coord: Cells) -> Any:
        index = self._locator.index(coord)
        if index >= 0:
            return item_at(self._held, index)
        if type(coord) is list:
            indices = self._locator.indices(coord)
            values = items_at(self._held, indices) if indices else None
            if values is not None:
                return values
        return self._read(coord)

    def __setitem__(self, coord: Cells, value: Any) -> None:
        index = self._locator.index(coord)
        if index < 0 or not put_item(self._held, index, value):
            self._write(coord, value)

    def __contains__(self, coord: CoordLike) -> bool:
        index = self._index(coord)
        if index >= 0 and holds_false(self._held, index):
            raise TypeError(
                "this cell of a boolean grid exists but is false, so `cell in grid` could go "
                "either way; write grid.get(cell, False) to ask whether it is true, or "
                "`cell in grid.keys()` to ask whether it exists"
            )
        return index >= 0

    def _has(self, coord: Any) -> bool:
        """Whether the cell exists, whatever it holds."""
        return self._index(coord) >= 0

    def _index(self, coord: Any) -> int:
        """A cell's flat index, or -1. The locator gives -2 for a cell that needs checking."""
        index = self._locator.index(coord)
        return self._checked_index(coord) if index == -2 else index

    def _put_all(self, indices: list[int], value: Any) -> bool:
        """Write a value to some cells if it needs no checking, and return whether it was written.

        A value that fits one cell fits them all, so a refusal comes before anything is written.
        """
        for index in indices:  # noqa: SIM110
            if not put_item(self._held, index, value):
                return False
        return True

    def _flat(self, coord: Any) -> int:
        """A cell's flat index, or an IndexError."""
        index = self._index(coord)
        if index < 0:
            raise self._frame.outside_error(coord)
        return index

    def _distance(self, a: CoordLike, b: CoordLike, metric: str | None) -> Any:
        way = self._locator.shorter_way(self._flat(a), self._flat(b))
        zero = self._frame.lattice.zero
        return way.distance(zero) if metric is None else way.distance(zero, metric=metric)

    def _step(self, direction: Step) -> Offset:
        """A direction's offset, which is not zero, and is short enough for the locator."""
        if isinstance(direction, (str, Enum)) or (
            type(direction) in (tuple, self._frame.lattice.coord)
            and are_ints_below(direction, len(direction), 0x80000000)
        ):
            return self._offsets.of(direction)[0]  # type: ignore[no-any-return]
        return self._frame.short_step(self._frame.offset(direction))

    def _with(self, array: Array) -> Self:
        """A grid of the same class and cells that holds other values."""
        grid = Stored.__new__(type(self))
        if self.__dict__:
            grid.__dict__.update(self._attributes())
        grid._held = _checked(array)
        grid._frame = self._frame
        grid._exists = self._exists
        grid._locator = self._locator
        grid._offsets = self._offsets
        return grid

    def _attributes(self) -> dict[str, Any]:
        """What a subclass or the owner has added, less what is cached from the cells.

        Calling ``Grid[str](...)`` leaves a note of that type on the grid, which is dropped too.
        """
        return {
            name: value
            for name, value in self.__dict__.items()
            if name != "__orig_class__"
            and not isinstance(getattr(type(self), name, None), cached_property)
        }

    def _checked_index(self, coord: object) -> int:
        """The flat index of a cell in any form and of any size, or ``MISSING``."""
        raise NotImplementedError

    def _get(self, cells: Any, default: Any) -> Any:
        raise NotImplementedError

    def _read(self, cells: Any) -> Any:
        raise NotImplementedError

    def _write(self, cells: Any, value: Any) -> None:
        raise NotImplementedError


def _checked(array: Array) -> Array:
    # The compiled methods read an array's fields without asking.
    if not isinstance(array, np.ndarray):
        raise TypeError(f"a grid holds a numpy array, not {type(array).__name__}")
    return array


def plain_operand(grid: Stored, side: Any, is_logical: bool) -> Any:
    """One side of an operator on a grid, if numpy's own result is exact for it; else None."""
    if not isinstance(side, Stored):
        if is_logical:
            return None
        is_plain = type(side) is float or is_int_below(side, 0x80000000)
        return side if is_plain else None

    # The .pxd gives this name the C type, through which the fields are read directly.
    other = side
    if other._exists is not None:
        return None
    if other._frame is not grid._frame and other._frame != grid._frame:
        return None
    array = other._array
    if is_logical:
        return array if array.dtype.kind == "b" else None
    return array if cannot_overflow(array) else None
