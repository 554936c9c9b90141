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
        # Of 0 and 1, a > b means "a and not b".
        return self._combined(other, gt)

    def __xor__(self, other: B | U) -> U:
        return self._combined(other, xor)

    def __le__(self, other: B | U) -> bool:
        if not self._is_alike(other):
            return NotImplemented
        return not self - other

    def __lt__(self, other: B | U) -> bool:
        if not self._is_alike(other):
            return NotImplemented
        return self.area < other.area and self <= other

    def __eq__(self, other: Any) -> bool:
        if not self._is_alike(other):
            return NotImplemented
        return bool(self.area == other.area and self <= other)

    def __hash__(self) -> int:
        if not self:
            return hash(())
        # The same cells can be divided into boxes in many ways, which all have one area and extent.
        extent = bounds.extent(self._bounds())
        return hash((self.area, *extent.flat))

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
        _, set_class = self._classes
        # The constructor is skipped, since these boxes are already disjoint.
        result: U = object.__new__(set_class)
        result._rows = bounds.combined(self._bounds(), other._bounds(), rule)
        return result

    def _cells(self) -> CellArray[C]:
        check_size(self.area * self._lattice.size * 8, "the array of cells")
        rows = self._bounds()
        sides = (rows[..., 1] - rows[..., 0]).astype(np.int64)
        # Number the cells of each box from 0, and then split each number into one for each axis.
        box_of_cell, numbers = expand(np.zeros(len(rows), np.int64), sides.prod(axis=1))
        axes = []
        for starts, lengths in zip(rows[..., 0].T, sides.T, strict=True):
            numbers, along = np.divmod(numbers, lengths[box_of_cell])
            axes.append(starts[box_of_cell] + along)
        # The cells of a single box are in reading order already.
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
        ends = low[0], low[1], low[-1], high[0], high[1], high[-1]
        left, top, front, right, bottom, back = ends
        if left > right or top > bottom or front > back:
            corners = low, high
            low = lattice.make(*map(min, *corners))
            high = lattice.make(*map(max, *corners))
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
            # The boxes' corners are enough. A stop lies one past the high corner.
            corners = cells._bounds() - [0, 1]
            axes = tuple(corners.transpose(1, 0, 2))
        else:
            axes = as_cells(cells, cls._lattice).axes
        if not axes[0].size:
            raise ValueError("a box needs at least one cell")
        extremes = [extremes_of(axis) for axis in axes]
        low, high = zip(*extremes, strict=True)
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
        left, top, front, right, bottom, back = self._ends
        face = (right - left + 1) * (bottom - top + 1)
        return face if self._lattice.axes == 2 else face * (back - front + 1)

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
        low = list(map(add, self._low, step))
        high = list(map(add, self._high, step))
        return type(self)(low, high)

    def __radd__(self, offset: Step) -> Self:
        return self + offset

    @overload  # type: ignore[override]
    def __and__(self, other: B) -> Self | None: ...
    @overload
    def __and__(self, other: U) -> U: ...
    def __and__(self, other: Any) -> Any:
        if not (isinstance(other, BaseBox) and other._lattice is self._lattice):
            return super().__and__(other)
        left, top, front, right, bottom, back = self._ends
        left2, top2, front2, right2, bottom2, back2 = other._ends
        # Calls to max and min would take twice as long.
        left = left if left > left2 else left2
        top = top if top > top2 else top2
        front = front if front > front2 else front2
        right = right if right < right2 else right2
        bottom = bottom if bottom < bottom2 else bottom2
        back = back if back < back2 else back2
        if left > right or top > bottom or front > back:
            return None
        coord = self._lattice.coord
        if self._lattice.axes == 2:
            return type(self)(coord(left, top), coord(right, bottom))
        return type(self)(coord(left, top, front), coord(right, bottom, back))

    def __le__(self, other: B | U) -> bool:
        if isinstance(other, BaseBox) and other._lattice is self._lattice:
            left, top, front, right, bottom, back = self._ends
            left2, top2, front2, right2, bottom2, back2 = other._ends
            return (
                left2 <= left
                and top2 <= top
                and front2 <= front
                and right <= right2
                and bottom <= bottom2
                and back <= back2
            )
        if not self._is_alike(other):
            return NotImplemented

        # Counting the shared cells is quicker than subtracting the sets, but it needs int64.
        largest_end = max(map(abs, self._ends))
        if largest_end.bit_length() <= SUMS and self.area < 2**62:
            return bounds.overlap(other._bounds(), self._low, self._high) == self.area
        return super().__le__(other)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, BaseBox):
            return self._ends == other._ends and self._lattice is other._lattice
        return super().__eq__(other)

    def __hash__(self) -> int:
        # This must equal the hash of a BoxSet that has the same cells.
        stops = [part + 1 for part in self._high]
        extent = chain.from_iterable(zip(self._low, stops, strict=True))
        return hash((self.area, *extent))

    def __contains__(self, coord: CoordLike) -> bool:
        cell = coord if type(coord) is type(self._low) else self._lattice.coerce(coord)
        left, top, front, right, bottom, back = self._ends
        return left <= cell[0] <= right and top <= cell[1] <= bottom and front <= cell[-1] <= back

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
        """The cells that have these last components, in reading order."""
        # itertools.product would list each range first, and a range may be huge.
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
        single_boxes = [each for each in given if isinstance(each, BaseBox)]
        rows = _as_bounds(single_boxes, self._lattice.axes)
        sets = [each._rows for each in given if isinstance(each, BaseBoxSet)]
        self._rows: Array = bounds.union(np.concatenate([rows, *sets]))

    @property
    def boxes(self) -> tuple[B, ...]:
        """Boxes that do not overlap and hold these cells. Which ones they are is not promised."""
        check_size(len(self._rows) * 2 * COORD_BYTES, "the list of boxes")
        box_class, _ = self._classes
        reading_order = np.lexsort(self._rows[..., 0].T)
        rows = self._rows[reading_order]
        lows = rows[..., 0].tolist()
        highs = (rows[..., 1] - 1).tolist()
        return tuple(map(box_class, lows, highs))

    @property
    def area(self) -> int:
        """The number of cells."""
        sides = self._rows[..., 1] - self._rows[..., 0]
        # With sides of this many bits, the sum of all the boxes' areas still fits in int64.
        bits = (62 - len(sides).bit_length()) // self._lattice.axes
        (sides,) = widen(bits, sides)
        return int(sides.prod(axis=1).sum())

    @property
    def bounding_box(self) -> B | None:
        """The smallest box that holds these cells, or ``None`` if there are none."""
        box_class, _ = self._classes
        return box_class.around(self) if self else None

    def __bool__(self) -> bool:
        return len(self._rows) > 0

    def __contains__(self, coord: CoordLike) -> bool:
        is_inside = np.ones(len(self._rows), dtype=bool)
        for axis, part in enumerate(self._lattice.coerce(coord)):
            is_inside &= (self._rows[:, axis, 0] <= part) & (part < self._rows[:, axis, 1])
        return bool(is_inside.any())

    def __iter__(self) -> Iterator[C]:
        # Each box gives its cells in reading order, which sorts by the last axis first.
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

        box_class, _ = cls._classes
        return schemas.set_of_boxes(cls, handler.generate_schema(box_class))

    def _bounds(self) -> Array:
        return self._rows


def _as_bounds(boxes: list[BaseBox[Any, Any, Any]], axes: int) -> Array:
    """The boxes as the module ``bounds`` has them: a start and a stop for each axis."""
    ends = list(chain.from_iterable([box._ends for box in boxes]))
    corners = as_integers(ends).reshape(-1, 2, 3)
    (corners,) = widen(SUMS, corners[..., :axes])
    # A stop lies one past the high corner.
    rows: Array = corners.transpose(0, 2, 1) + np.array([0, 1])
    return rows
