"""Boxes and sets of boxes, for the lattices whose axes are at right angles."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import add, and_, attrgetter, gt, index, or_, xor
from typing import Any, ClassVar, Generic, Self, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array, extremes_of
from gridgeom._arrays.exact import SUMS, as_integers, widen
from gridgeom._arrays.ranges import expand
from gridgeom._lattice import bounds
from gridgeom._lattice.aliases import C, Cells, CoordLike, Step
from gridgeom._lattice.cells import CellArray, HasCells, as_cells
from gridgeom._lattice.columns import coord_array
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offset
from gridgeom._limits import COORD_BYTES, check_size

# A lattice's own Box and BoxSet.
B = TypeVar("B", bound="BaseBox[Any, Any, Any]")
U = TypeVar("U", bound="BaseBoxSet[Any, Any, Any]")


class Boxes(HasCells, Generic[C, B, U]):
    """What a box and a set of boxes share: they are sets of cells that are never listed."""

    __slots__ = ()
    _lattice: ClassVar[Lattice[Any]]
    # The lattice's own Box and BoxSet.
    _classes: ClassVar[tuple[Any, Any]]
    # numpy leaves an operator between an array and a box to the box.
    __array_ufunc__ = None

    @property
    def area(self) -> int:
        """The number of cells."""
        raise NotImplementedError

    def __and__(self, other: B | U) -> U:
        return self._combined(other, and_)

    def __or__(self, other: B | U) -> U:
        return self._combined(other, or_)

    def __sub__(self, other: B | U) -> U:
        return self._combined(other, gt)

    def __xor__(self, other: B | U) -> U:
        return self._combined(other, xor)

    def __le__(self, other: B | U) -> bool:
        return not self - other if self._is_alike(other) else NotImplemented

    def __lt__(self, other: B | U) -> bool:
        return self.area < other.area and self <= other if self._is_alike(other) else NotImplemented

    def __eq__(self, other: Any) -> bool:
        return (
            self.area == other.area and self <= other if self._is_alike(other) else NotImplemented
        )

    def __hash__(self) -> int:
        # The same cells can be divided into boxes in many ways, but these do not depend on which.
        return hash((self.area, *bounds.extent(self._bounds()).flat) if self else ())

    def __bool__(self) -> bool:
        return self.area > 0

    def __length_hint__(self) -> int:
        # list() asks this before it starts, which is the moment to refuse.
        check_size(self.area * COORD_BYTES, "the list of cells")
        return self.area

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.asarray(coord_array(self._lattice, *self._cells().axes), dtype)

    def _bounds(self) -> Array:
        """Disjoint boxes, as the module ``bounds`` has them."""
        raise NotImplementedError

    def _is_alike(self, other: object) -> bool:
        return isinstance(other, Boxes) and other._lattice is self._lattice

    def _combined(self, other: Any, rule: bounds.Rule) -> U:
        if not self._is_alike(other):
            return NotImplemented  # type: ignore[no-any-return]
        result: U = object.__new__(self._classes[1])
        result._rows = bounds.combined(self._bounds(), other._bounds(), rule)
        return result

    def _cells(self) -> CellArray[C]:
        check_size(self.area * self._lattice.size * 8, "the array of cells")
        rows = self._bounds()
        sides = (rows[..., 1] - rows[..., 0]).astype(np.int64)
        owners, places = expand(np.zeros(len(rows), np.int64), sides.prod(axis=1))
        axes = []
        for starts, lengths in zip(rows[..., 0].T, sides.T, strict=True):
            places, along = np.divmod(places, lengths[owners])
            axes.append(starts[owners] + along)
        order = np.lexsort(axes) if len(rows) > 1 else slice(None)
        return CellArray(self._lattice, tuple([axis[order] for axis in axes]))


class BaseBox(Boxes[C, B, U]):
    # The ends are (x, y, z) of the low corner and then of the high one, as one plain tuple, which
    # Python reads quickest. In a plane, z repeats y. So one formula serves two axes and three.
    __slots__ = "_ends", "_high", "_low"

    def __init__(self, corner: CoordLike, opposite: CoordLike) -> None:
        lattice = self._lattice
        low: Any = corner if type(corner) is lattice.coord else lattice.coerce(corner)
        high: Any = opposite if type(opposite) is lattice.coord else lattice.coerce(opposite)
        x, y, z, right, bottom, back = ends = low[0], low[1], low[-1], high[0], high[1], high[-1]
        if x > right or y > bottom or z > back:
            low, high = lattice.make(*map(min, low, high)), lattice.make(*map(max, low, high))
            ends = low[0], low[1], low[-1], high[0], high[1], high[-1]
        self._low: C = low
        self._high: C = high
        self._ends: tuple[int, ...] = ends

    @classmethod
    def around(cls, cells: Cells) -> Self:
        """Return the smallest box that holds some cells, of which there must be at least one.

        Examples
        --------
        >>> square.Box.around([(4, 1), (2, 7), (3, 3)])
        Box((2, 1), (4, 7))

        >>> voxel.Box.around([(4, 1, 0), (2, 7, 5)])
        Box((2, 1, 0), (4, 7, 5))
        """
        if isinstance(cells, Boxes) and cells._lattice is cls._lattice:
            axes = tuple((cells._bounds() - [0, 1]).transpose(1, 0, 2))
        else:
            axes = as_cells(cells, cls._lattice).axes
        if not axes[0].size:
            raise ValueError("a box needs at least one cell")
        low, high = zip(*map(extremes_of, axes), strict=True)
        return cls(low, high)

    @property
    def low(self) -> C:
        """The corner that is least on every axis."""
        return self._low

    @property
    def high(self) -> C:
        """The corner that is greatest on every axis. It is in the box."""
        return self._high

    @property
    def area(self) -> int:
        """The number of cells."""
        x, y, z, right, bottom, back = self._ends
        face = (right - x + 1) * (bottom - y + 1)
        return face if self._lattice.axes == 2 else face * (back - z + 1)

    def grow(self, n: SupportsIndex) -> Self:
        """Return the box with ``n`` more cells on every side, or fewer if ``n`` is negative.

        Examples
        --------
        >>> square.Box((0, 0), (5, 2)).grow(-1)
        Box((1, 1), (4, 1))

        >>> voxel.Box((0, 0, 0), (5, 2, 1)).grow(1)
        Box((-1, -1, -1), (6, 3, 2))
        """
        low = [part - index(n) for part in self._low]
        high = [part + index(n) for part in self._high]
        if any(map(gt, low, high)):
            raise ValueError(f"{self!r} has no cells left when it grows by {n}")
        return type(self)(low, high)

    def __add__(self, offset: Step) -> Self:
        step = as_offset(self._lattice, offset)
        return type(self)(list(map(add, self._low, step)), list(map(add, self._high, step)))

    def __radd__(self, offset: Step) -> Self:
        return self + offset

    @overload  # type: ignore[override]
    def __and__(self, other: B) -> Self | None: ...
    @overload
    def __and__(self, other: U) -> U: ...
    def __and__(self, other: Any) -> Any:
        if not (isinstance(other, BaseBox) and other._lattice is self._lattice):
            return super().__and__(other)
        x, y, z, right, bottom, back = self._ends
        a, b, c, d, e, f = other._ends
        # Calls to max and min would take twice as long.
        x, y, z = x if x > a else a, y if y > b else b, z if z > c else c
        d = d if d < right else right
        e = e if e < bottom else bottom
        f = f if f < back else back
        if x > d or y > e or z > f:
            return None
        coord = self._lattice.coord
        if self._lattice.axes == 2:
            return type(self)(coord(x, y), coord(d, e))
        return type(self)(coord(x, y, z), coord(d, e, f))

    def __le__(self, other: B | U) -> bool:
        if not (isinstance(other, BaseBox) and other._lattice is self._lattice):
            if not self._is_alike(other) or max(map(abs, self._ends)) >> SUMS or self.area >> 62:
                return super().__le__(other)
            return bounds.overlap(other._bounds(), self._low, self._high) == self.area
        x, y, z, right, bottom, back = self._ends
        a, b, c, d, e, f = other._ends
        return a <= x and b <= y and c <= z and right <= d and bottom <= e and back <= f

    def __eq__(self, other: object) -> bool:
        if isinstance(other, BaseBox):
            return self._ends == other._ends and self._lattice is other._lattice
        return super().__eq__(other)

    def __hash__(self) -> int:
        stops = [part + 1 for part in self._high]
        return hash((self.area, *chain.from_iterable(zip(self._low, stops, strict=True))))

    def __contains__(self, coord: CoordLike) -> bool:
        cell = coord if type(coord) is type(self._low) else self._lattice.coerce(coord)
        x, y, z, right, bottom, back = self._ends
        return x <= cell[0] <= right and y <= cell[1] <= bottom and z <= cell[-1] <= back

    def __iter__(self) -> Iterator[C]:
        return self._cells_ending_in(())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({tuple(self._low)}, {tuple(self._high)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self._low), tuple(self._high))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from gridgeom._lattice import schemas

        return schemas.made_of_cells(cls, 2, attrgetter("low", "high"))

    def _cells_ending_in(self, last: tuple[int, ...]) -> Iterator[C]:
        # itertools.product would list each range first.
        axis = self._lattice.axes - len(last) - 1
        for place in range(self._ends[axis], self._ends[3 + axis] + 1):
            if axis:
                yield from self._cells_ending_in((place, *last))
            else:
                yield self._lattice.make(place, *last)

    def _bounds(self) -> Array:
        return _as_bounds([self], self._lattice.axes)


class BaseBoxSet(Boxes[C, B, U]):
    __slots__ = ("_rows",)

    def __init__(self, boxes: B | U | Iterable[B | U] = ()) -> None:
        given: list[Any] = [boxes] if isinstance(boxes, Boxes) else list(boxes)
        for each in given:
            if not self._is_alike(each):
                raise TypeError(f"expected {self._lattice.axes}-D boxes, not {each!r}")
        rows = _as_bounds([each for each in given if isinstance(each, BaseBox)], self._lattice.axes)
        sets = [each._rows for each in given if isinstance(each, BaseBoxSet)]
        self._rows: Array = bounds.union(np.concatenate([rows, *sets]))

    @property
    def boxes(self) -> tuple[B, ...]:
        """Boxes that do not overlap and hold these cells. Which ones they are is not promised."""
        check_size(len(self._rows) * 2 * COORD_BYTES, "the list of boxes")
        box = self._classes[0]
        rows = self._rows[np.lexsort(self._rows[..., 0].T)]
        return tuple(map(box, rows[..., 0].tolist(), (rows[..., 1] - 1).tolist()))

    @property
    def area(self) -> int:
        """The number of cells."""
        sides = self._rows[..., 1] - self._rows[..., 0]
        bits = (62 - len(sides).bit_length()) // self._lattice.axes
        return int(widen(bits, sides)[0].prod(axis=1).sum())

    @property
    def bounding_box(self) -> B | None:
        """The smallest box that holds these cells, or ``None`` if there are none."""
        return self._classes[0].around(self) if self else None

    def __bool__(self) -> bool:
        return len(self._rows) > 0

    def __contains__(self, coord: CoordLike) -> bool:
        is_inside = np.ones(len(self._rows), dtype=bool)
        for axis, part in enumerate(self._lattice.coerce(coord)):
            is_inside &= (self._rows[:, axis, 0] <= part) & (part < self._rows[:, axis, 1])
        return bool(is_inside.any())

    def __iter__(self) -> Iterator[C]:
        return heapq.merge(*self.boxes, key=lambda cell: cell[::-1])

    def __repr__(self) -> str:
        if len(self._rows) > 20:
            return f"<{type(self).__name__} of {self.area} cells in {len(self._rows)} boxes>"
        return f"{type(self).__name__}({list(self.boxes)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.boxes,)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any) -> Any:
        from gridgeom._lattice import schemas

        return schemas.set_of_boxes(cls, handler.generate_schema(cls._classes[0]))

    def _bounds(self) -> Array:
        return self._rows


def _as_bounds(boxes: list[BaseBox[Any, Any, Any]], axes: int) -> Array:
    numbers = list(chain.from_iterable([box._ends for box in boxes]))
    (corners,) = widen(SUMS, as_integers(numbers).reshape(-1, 2, 3)[..., :axes])
    rows: Array = corners.transpose(0, 2, 1) + np.array([0, 1])
    return rows
