"""How a grid's cells lie in its array. Algorithms see storage only through this.

A cell can be named in four ways, and ``Frame`` converts between them:

coordinate
    What the user sees, such as ``(x, y)`` or ``(q, r, s)``.
offset
    The coordinate less the origin, without the ``s`` of a hex. A *step* is a change of offset.
index, or place
    Where it is in the array, such as ``(row, column)``. A *shift* is a change of index.
flat index
    Its number in the array's reading order.

A method that takes ``Integers`` works alike on Python ints and on arrays of them.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product
from operator import add, and_, sub
from typing import Any, Generic, TypeAlias

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._arrays.numbers import Integers
from gridgeom._errors import unknown_option
from gridgeom._lattice.aliases import C, CoordLike, Offset, Offsets
from gridgeom._lattice.columns import coord_array_at, coord_list
from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offset, as_offsets

# A place in an array, in numpy's order of axes, or a shift from one place to another.
Index: TypeAlias = tuple[int, ...]
# A part of an array, as a slice for each axis.
Window: TypeAlias = tuple[slice, ...]

# The locator works in 64 bits, so a step this long is replaced before it is given one.
_LONGEST_STEP = 1 << 40


# A frame is never changed. It is not frozen only because that makes it four times as slow to make.
@dataclass(unsafe_hash=True)
class Frame(Generic[C]):
    """The cell at each place in the array is ``origin`` plus an offset.

    On squares and voxels the offset is the index in reverse order. On hexes every other row, or
    column, is pushed half a cell on, so a step's effect on the index depends on the parity of the
    cell's line. Cells on which every step has the same effect are one *class*: hexes have two, and
    other grids one. An argument named ``kind`` is the number of a class.
    """

    lattice: Lattice[C]
    compass: type[Compass] | None
    shape: Index
    origin: C
    wraps: tuple[bool, ...]
    # The array's axis along which pushed and unpushed lines alternate, if any.
    stagger: int | None = None
    # 1 if the array's first line is a pushed one.
    phase: int = 0

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def last(self) -> C:
        """The coordinate of the array's last place."""
        return self.coord(*(size - 1 for size in self.shape))

    @property
    def classes(self) -> range:
        return range(1 if self.stagger is None else 2)

    @property
    def spacing(self) -> tuple[float, ...]:
        """The distance between cells along each axis of the array, if neighbors are 1 apart."""
        axes = range(len(self.shape))
        return tuple(math.sqrt(3) / 2 if axis == self.stagger else 1 for axis in axes)

    def offset(self, direction: object) -> Offset:
        """The offset of a direction, whose name is read by this grid's orientation."""
        return as_offset(self.lattice, direction, self.compass)

    def offsets(self, directions: Offsets) -> tuple[Offset, ...]:
        return as_offsets(self.lattice, directions, self.compass)

    def connections(self, directions: Offsets) -> tuple[Offset, ...]:
        """The steps that paths and regions take: by default, those that cross a side."""
        return self.lattice.sides if directions is None else self.offsets(directions)

    def to_index(self, *offset: Integers) -> tuple[Integers, ...]:
        if self.stagger is None:
            return offset[::-1]
        q, r = offset
        if self.stagger == 0:
            return r, q + ((r + self.phase) >> 1)
        return r + ((q + self.phase) >> 1), q

    def to_offset(self, *index: Integers) -> tuple[Integers, ...]:
        if self.stagger is None:
            return index[::-1]
        row, column = index
        if self.stagger == 0:
            return column - ((row + self.phase) >> 1), row
        return column, row - ((column + self.phase) >> 1)

    def halves(self, *offset: Integers) -> tuple[Integers, ...]:
        """An offset as drawn, in half cells along each axis of the array."""
        doubled = [2 * part for part in offset[::-1]]
        if self.stagger is not None:
            # Each line that is crossed adds half a cell along the lines.
            along = 1 - self.stagger
            lines_crossed = offset[1 - self.stagger]
            doubled[along] = doubled[along] + lines_crossed
        return tuple(doubled)

    def center(self, *index: Integers) -> tuple[Integers, ...]:
        """A place in half cells. Halving it, rounded down, gives the index back."""
        doubled = [2 * part for part in index]
        if self.stagger is not None:
            pushed = (index[self.stagger] + self.phase) & 1
            along = 1 - self.stagger
            doubled[along] = doubled[along] + pushed
        return tuple(doubled)

    def wrapped(self, *index: Integers) -> tuple[Integers, ...]:
        """An index brought into the array along each axis that wraps."""
        axes = zip(index, self.shape, self.wraps, strict=True)
        return tuple([part % size if wraps else part for part, size, wraps in axes])

    def shortest_shift(self, *shift: Integers) -> tuple[Integers, ...]:
        """The shortest shift with the same effect."""
        shortest = []
        for part, size, wraps in zip(shift, self.shape, self.wraps, strict=True):
            half = size // 2
            shortest.append((part + half) % size - half if wraps else part)
        return tuple(shortest)

    def shorter_way(self, *way: Integers) -> tuple[Integers, ...]:
        """An offset less the whole laps that bring it nearest to zero, as drawn.

        The laps are at right angles as drawn, so the result is the shortest in every metric. Half a
        lap stays as it is, so that the way back is always the opposite.
        """
        offset = way[: len(self.shape)]
        lap_shift = []
        for halves, size, wraps in zip(self.halves(*offset), self.shape, self.wraps, strict=True):
            laps = (abs(halves) + size - 1) // (2 * size)
            # Arithmetic takes the place of branches, so that this works on arrays too.
            sign = 2 * (halves > 0) - 1
            lap_length = size if wraps else 0
            lap_shift.append(sign * laps * lap_length)
        return tuple(map(sub, offset, self.to_offset(*lap_shift)))

    def inside(self, *index: Integers) -> Any:
        """Whether an index is in the array. Neither wrapping nor a mask is considered."""
        pairs = zip(index, self.shape, strict=True)
        return reduce(and_, [(part >= 0) & (part < size) for part, size in pairs])

    def place(self, cell: object) -> Index:
        """Where a cell would be in an endless array, without wrapping."""
        offset = tuple(map(sub, self.lattice.coerce(cell), self.origin))
        return self.to_index(*offset[: len(self.shape)])

    def coord(self, *index: int) -> C:
        offset = self.to_offset(*index)
        return self.lattice.make(*map(add, self.origin, offset))

    def flat(self, *index: Integers) -> Integers:
        total: Integers = 0
        for part, size in zip(index, self.shape, strict=True):
            total = total * size + part
        return total

    def unflat(self, flat: Integers) -> tuple[Integers, ...]:
        if len(self.shape) == 2:
            return divmod(flat, self.shape[1])  # type: ignore[no-any-return]
        rows, column = divmod(flat, self.shape[2])
        layer, row = divmod(rows, self.shape[1])
        return layer, row, column

    def flat_coords(self, flat: Ints) -> list[C]:
        return coord_list(self.lattice, self.to_offset(*self.unflat(flat)), self.origin)

    def coords_array(self, flat: Ints) -> Ints:
        return coord_array_at(self.lattice, self.to_offset(*self.unflat(flat)), self.origin)

    def moved(self, index: Sequence[Integers], step: Sequence[Integers]) -> tuple[Integers, ...]:
        """The index one step from another, without wrapping."""
        offset = self.to_offset(*index)
        return self.to_index(*map(add, offset, step))

    def shift(self, step: Offset, kind: int) -> Index:
        """What a step adds to the index of a cell of this class."""
        index = [kind if axis == self.stagger else 0 for axis in range(len(self.shape))]
        return tuple(map(sub, self.moved(index, step), index))

    def short_shift(self, step: Offset, kind: int) -> Index:
        """A shift that has the step's effect, and fits in int64.

        All shifts that leave the array have the same effect, so a long one is clamped.
        """
        shift = self.shortest_shift(*self.shift(step, kind))
        axes = zip(shift, self.shape, strict=True)
        return tuple([min(max(part, -size - 1), size + 1) for part, size in axes])

    def short_step(self, step: Offset) -> Offset:
        """The step, or if it is too long for the locator a short one with the same effect."""
        if not any(step):
            raise ValueError("an offset that gives a direction must not be zero")
        if max(step) < _LONGEST_STEP and min(step) > -_LONGEST_STEP:
            return step
        return self.to_offset(*self.short_shift(step, kind=0))

    def distinct(self, steps: Sequence[Offset]) -> list[Offset]:
        """One step for each other cell that these steps reach.

        On a small torus, two steps can reach the same cell, or come back to their own.
        """
        if not any(self.wraps):
            return list(steps)
        step_by_shift = {self.wrapped(*self.shift(step, kind=0)): step for step in steps}
        return [step for shift, step in step_by_shift.items() if any(shift)]

    def of_class(self, window: Window, kind: int, corner: Index = (0, 0)) -> Window:
        """The part of a window that holds the cells of one class.

        On hexes that is every other line. The window may be into a smaller array, cut from this
        frame's at ``corner``, in which case the parity of its lines is counted from there.
        """
        if self.stagger is None:
            return window
        spans = list(window)
        span = window[self.stagger]
        first_line = span.start + corner[self.stagger]
        skipped = (first_line + kind) & 1
        spans[self.stagger] = slice(span.start + skipped, span.stop, 2)
        return tuple(spans)

    @lru_cache(maxsize=64)  # noqa: B019
    def overlaps(self, step: Offset) -> tuple[tuple[Window, Window], ...]:
        """Pairs of windows such that each cell of the second is one step from that of the first.

        Together they cover, once, every cell whose step stays in the array.
        """
        return tuple(self._overlaps(step))

    def _overlaps(self, step: Offset) -> Iterator[tuple[Window, Window]]:
        for kind in self.classes:
            for shift in self._shifts_across_seams(step, kind):
                staying = tuple(
                    slice(max(0, -part), min(size, size - part))
                    for part, size in zip(shift, self.shape, strict=True)
                )
                here = self.of_class(staying, kind)
                if any(span.start >= span.stop for span in here):
                    continue
                there = tuple(
                    slice(span.start + part, span.stop + part, span.step)
                    for span, part in zip(here, shift, strict=True)
                )
                yield here, there

    def _shifts_across_seams(self, step: Offset, kind: int) -> Iterator[Index]:
        """Each shift that a step can come to, for the cells of one class.

        A wrapped axis has two: one for the cells that cross its seam, and one for the rest.
        """
        choices = []
        for part, size, wraps in zip(self.shift(step, kind), self.shape, self.wraps, strict=True):
            if wraps:
                forward = part % size
                choices.append([forward, forward - size])
            else:
                choices.append([part])
        return product(*choices)

    def leaving(self, step: Offset) -> Iterator[Window]:
        """Windows that cover the cells whose step goes out of the array."""
        whole = tuple(slice(0, size) for size in self.shape)
        for kind in self.classes:
            for axis, part in enumerate(self.shift(step, kind)):
                if part == 0 or self.wraps[axis]:
                    continue
                size = self.shape[axis]
                border = list(whole)
                if part > 0:
                    border[axis] = slice(max(size - part, 0), size)
                else:
                    border[axis] = slice(0, min(-part, size))
                yield self.of_class(tuple(border), kind)

    def flat_shift(self, here: Window, there: Window) -> int:
        """What the flat index gains from one of a pair of overlaps to the other."""
        shift = [target.start - source.start for source, target in zip(here, there, strict=True)]
        flat_shift: int = self.flat(*shift)
        return flat_shift

    def shifted(self, array: Array, step: Offset, outside: object) -> Array:
        """For each cell, the value one step away."""
        values = np.empty(array.shape, array.dtype)
        values.fill(outside)
        for here, there in self.overlaps(step):
            values[here] = array[there]
        return values

    def window(self, array: Array, corner: Index, shape: Index, outside: object) -> Array:
        """A copy of a box that may reach past the array's edges.

        Past an edge that wraps, it goes on from the far side. Past any other, it holds ``outside``.
        """
        box = np.empty(shape, array.dtype)
        box.fill(outside)
        source, target = self.box_keys(corner, shape)
        box[target] = array[source]
        return box

    def box_keys(self, corner: Index, shape: Index) -> tuple[Any, Window]:
        """The part of a box that the array covers: its key in the array, and its window in the box.

        The key is of slices, which give a view, unless the box crosses a seam.
        """
        source: list[Any] = []
        target = []
        seams_crossed = 0
        for start, length, size, wraps in zip(corner, shape, self.shape, self.wraps, strict=True):
            first = min(max(start, 0), start + length)
            stop = max(min(start + length, size), first)
            if wraps and stop - first < length:
                seams_crossed += 1
                source.append((start % size + np.arange(length)) % size)
                target.append(slice(0, length))
            else:
                source.append(slice(first, stop) if first < stop else slice(0, 0))
                target.append(slice(first - start, stop - start))
        if seams_crossed <= 1:
            return tuple(source), tuple(target)
        # numpy would pair up the items of several index arrays, and every combination is wanted.
        indices = [np.arange(size)[key] for key, size in zip(source, self.shape, strict=True)]
        return np.ix_(*indices), tuple(target)

    def boxed(self, corner: Index, shape: Index) -> Frame[C]:
        """The unwrapped frame of the box that has this shape and starts at this index."""
        phase = 0 if self.stagger is None else (self.phase + corner[self.stagger]) & 1
        wraps = (False,) * len(shape)
        origin = self.coord(*corner)
        return Frame(self.lattice, self.compass, shape, origin, wraps, self.stagger, phase)

    def check_joinable(self, joined: Sequence[bool]) -> None:
        """Staggered lines alternate, so only an even number of them can meet their own start."""
        if self.stagger is not None and joined[self.stagger] and self.shape[self.stagger] % 2:
            name = ("rows", "columns")[self.stagger]
            size = self.shape[self.stagger]
            raise ValueError(
                f"staggered {name} join up only in even numbers: this grid has {size} {name} "
                f"and would need {size + 1}"
            )

    def outside_error(self, cell: CoordLike) -> IndexError:
        """The error for a cell that the grid lacks, because of its mask or of its edges."""
        index = self.wrapped(*self.place(cell))
        if self.inside(*index):
            return IndexError(
                f"{tuple(map(int, cell))} is a missing cell, which the grid's mask leaves out; "
                "test with `cell in grid.keys()`, or use grid.get"
            )
        size = " by ".join(map(str, self.shape[::-1]))
        return IndexError(
            f"{tuple(map(int, cell))} is not in this {size} grid, "
            f"whose origin is {tuple(self.origin)}"
        )


def wrap_name(wraps: Sequence[bool]) -> Any:
    """The ``wrap`` option, such as ``"xy"`` or None, for a flag on each axis of the array."""
    names = [name for name, is_wrapped in zip("xyz", wraps[::-1], strict=False) if is_wrapped]
    return "".join(names) or None


# For two axes and for three, the flags that each ``wrap`` option stands for.
_WRAPS = {
    axes: {wrap_name(wraps): wraps for wraps in product((False, True), repeat=axes)}
    for axes in (2, 3)
}


def wrapped_axes(wrap: str | None, axes: int) -> tuple[bool, ...]:
    """Whether each axis of the array wraps. This is the inverse of ``wrap_name``."""
    # Searching a tuple gives the same error for an option that cannot be hashed.
    if wrap not in tuple(_WRAPS[axes]):
        raise unknown_option("wrap", wrap, _WRAPS[axes])
    return _WRAPS[axes][wrap]
