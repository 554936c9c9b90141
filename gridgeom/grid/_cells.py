"""A grid as a store of cells: shape, access and lookup."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gridgeom._core.exact import Array, Bools
from gridgeom._core.lattice import C, CoordLike, Offsets, Pair
from gridgeom._core.values import array_of, equal_to, fitted
from gridgeom._errors import unknown_option
from gridgeom._text.letters import composed, letters
from gridgeom.grid._frame import Frame

_WRAPS = {None: (False, False), "x": (True, False), "y": (False, True), "xy": (True, True)}
# Coordinates built at a time when iterating.
_BATCH = 1 << 12


def wrapped_axes(wrap: str | None) -> tuple[bool, bool]:
    if wrap not in tuple(_WRAPS):
        raise unknown_option("wrap", wrap, _WRAPS)
    return _WRAPS[wrap]


def wrap_name(x: bool, y: bool) -> str | None:
    return "x" * x + "y" * y or None


def as_cells(values: ArrayLike) -> Array:
    if type(values).__name__ == "MaskedArray":
        raise TypeError("a masked array would lose its mask; pass array.filled(value)")
    array = values if isinstance(values, np.memmap) else np.asarray(values)
    if array.ndim != 2 or array.size == 0:
        advice = "; from_text reads rows of text" if array.dtype.kind == "U" else ""
        raise ValueError(f"a grid needs a 2-D array with cells, not shape {array.shape}{advice}")
    if isinstance(values, (list, tuple)) and array.dtype.kind in "Uf":
        # numpy would turn the numbers among text into text, and round large integers.
        return array_of([value for row in values for value in row]).reshape(array.shape)
    return array


class Cells(Generic[C]):
    _array: Array
    _frame: Frame[C]
    # Which cells exist; None if all do.
    _mask: Bools | None

    @property
    def array(self) -> Array:
        """The cells, indexed ``[row, column]``. Writes to it show in the grid."""
        return self._array

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._frame.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._frame.height

    @property
    def origin(self) -> C:
        """The coordinate of ``array[0, 0]``."""
        return self._frame.origin

    @property
    def wrap(self) -> str | None:
        """The axes whose ends are joined, as ``"x"``, ``"y"`` or ``"xy"``, or else ``None``."""
        return wrap_name(self._frame.wrap_x, self._frame.wrap_y)

    def ij(self, coord: CoordLike) -> tuple[int, int]:
        r"""Return a cell's index into :attr:`array`, or raise ``IndexError``.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").ij((2, 0))
        (0, 2)
        """
        place = self._locate(coord)
        if place is None:
            raise IndexError(
                f"{tuple(coord)} is not in this {self.width} by {self.height} grid, whose origin "
                f"is {tuple(self.origin)}"
            )
        return place

    def normalize(self, coord: CoordLike) -> C:
        r"""Return the form of a cell that results use, or raise ``IndexError``.

        Examples
        --------
        >>> Grid.from_text("abc\ndef", wrap="x").normalize((-1, 1))
        SquareCoord(x=2, y=1)
        """
        return self._frame.coord(*self.ij(coord))

    def get(self, coord: CoordLike, default: Any = None) -> Any:
        r"""Return a cell's value, or ``default`` outside the grid.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").get((-1, 0), "#")
        '#'
        """
        place = self._locate(coord)
        return default if place is None else self._array.item(place)

    def coords(self) -> Iterator[C]:
        """Iterate over the coordinates in reading order, as iterating over the grid does.

        Examples
        --------
        >>> list(Grid.from_text("ab").coords())
        [SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)]
        """
        for flat in self._batches():
            yield from self._frame.flat_coords(flat)

    def values(self) -> Iterator[Any]:
        r"""Iterate over the values in reading order.

        Examples
        --------
        >>> sum(Grid.from_text("12\n34", dtype=int).values())
        10
        """
        for flat in self._batches():
            yield from self._array.flat[flat].tolist()

    def items(self) -> Iterator[tuple[C, Any]]:
        """Iterate over ``(coordinate, value)`` pairs in reading order.

        Examples
        --------
        >>> dict(Grid.from_text("ab").items())
        {SquareCoord(x=0, y=0): 'a', SquareCoord(x=1, y=0): 'b'}
        """
        return zip(self.coords(), self.values(), strict=True)

    def neighbors(self, coord: CoordLike, *, directions: Offsets = None) -> list[C]:
        r"""Return the distinct cells of the grid beside a cell, never the cell itself.

        Examples
        --------
        >>> len(Grid.from_text("ab\ncd", wrap="xy").neighbors((0, 0)))
        3
        """
        frame, home = self._frame, self.ij(coord)
        steps = frame.lattice.offsets(directions, frame.compass)
        places = dict.fromkeys(frame.wrapped(*frame.moved(*home, *step)) for step in steps)
        return [frame.coord(*place) for place in places if place != home and self._has(place)]

    def find(self, value: object) -> C | None:
        r"""Return the first cell in reading order that holds a value, or ``None``.

        Examples
        --------
        >>> Grid.from_text("..\n.S").find("S")
        SquareCoord(x=1, y=1)
        """
        found = self._existing(equal_to(self._array, value))
        place = divmod(int(found.argmax()), self.width)
        return self._frame.coord(*place) if found[place] else None

    def find_all(self, value: object) -> list[C]:
        """Return every cell that holds a value, in reading order.

        Examples
        --------
        >>> Grid.from_text("#.#").find_all("#")
        [SquareCoord(x=0, y=0), SquareCoord(x=2, y=0)]
        """
        found = self._existing(equal_to(self._array, value))
        return self._frame.flat_coords(np.flatnonzero(found))

    def isin(self, values: Iterable[object]) -> Self:
        """Return a boolean grid of where any of the values is. A string is its characters.

        Examples
        --------
        >>> print(Grid.from_text("S.#.").isin(".S"))
        1101
        """
        found = np.zeros(self._array.shape, dtype=bool)
        for value in letters(composed(values)) if isinstance(values, str) else values:
            found |= equal_to(self._array, value)
        return self._with(self._existing(found))

    def with_array(self, array: ArrayLike) -> Self:
        """Return a grid of the same cells and wrapping that holds other values.

        Examples
        --------
        >>> heights = Grid.from_text("1928", dtype=int)
        >>> print(heights.with_array(heights.array > 5))
        0101
        """
        cells = as_cells(array)
        if cells.shape != self._array.shape:
            raise ValueError(f"expected an array of shape {self._array.shape}, not {cells.shape}")
        return self._with(cells)

    def copy(self) -> Self:
        """Return an equal grid with an array of its own.

        Examples
        --------
        >>> grid = Grid.from_text("ab")
        >>> grid.copy()[0, 0] = "z"
        >>> print(grid)
        ab
        """
        return self._with(np.array(self._array, order="C"))

    def __getitem__(self, coord: CoordLike) -> Any:
        return self._array.item(self.ij(coord))

    def __setitem__(self, coord: CoordLike, value: object) -> None:
        self._array[self.ij(coord)] = fitted(value, self._array.dtype)

    def __contains__(self, coord: CoordLike) -> bool:
        return self._locate(coord) is not None

    def __iter__(self) -> Iterator[C]:
        return self.coords()

    def __len__(self) -> int:
        return self._array.size if self._mask is None else int(np.count_nonzero(self._mask))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells):
            return NotImplemented
        if self._frame != other._frame or not np.array_equal(self._mask, other._mask):  # type: ignore[arg-type]
            return False
        mine, theirs = self._array, other._array
        same = mine == theirs
        if mine.dtype.kind in "fcmM":
            same |= (mine != mine) & (theirs != theirs)
        return bool(same.all(where=True if self._mask is None else self._mask))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self._array, dtype=dtype, copy=copy)

    def _with(self, array: Array) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _array=array)
        return twin

    def _locate(self, coord: CoordLike) -> Pair | None:
        place = self._frame.wrapped(*self._frame.place(coord))
        return place if self._has(place) else None

    def _has(self, place: Pair) -> bool:
        i, j = place
        if 0 <= i < self._frame.height and 0 <= j < self._frame.width:
            return self._mask is None or self._mask.item(i, j)
        return False

    def _existing(self, found: Bools) -> Bools:
        return found if self._mask is None else found & self._mask

    def _flat(self, coord: CoordLike) -> int:
        i, j = self.ij(coord)
        return i * self.width + j

    def _flags(self, what: str) -> Bools:
        """The cells of a grid that must be boolean, False where there is no cell."""
        if self._array.dtype != bool:
            raise TypeError(
                f"{what} must be a boolean grid, not one of {self._array.dtype}; "
                "make one with grid.isin(values)"
            )
        return self._existing(self._array)

    def _batches(self) -> Iterator[Array]:
        for first in range(0, self._array.size, _BATCH):
            flat = np.arange(first, min(first + _BATCH, self._array.size))
            yield flat if self._mask is None else flat[self._mask.flat[flat]]


def checked_grid(grid: object, what: str = "grid") -> Any:
    if not isinstance(grid, Cells):
        raise TypeError(f"{what} must be a Grid or a HexGrid, not {type(grid).__name__}")
    return grid


def chosen_cells(cells: Iterable[CoordLike]) -> Iterable[CoordLike]:
    """A collection of cells. A boolean grid stands for its true cells, not for all of them."""
    if isinstance(cells, Cells):
        return cells._frame.flat_coords(np.flatnonzero(cells._flags("a grid of chosen cells")))
    return cells
