"""Disks, rings and rectangles, for any lattice and metric."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product, repeat
from operator import sub
from typing import Any, SupportsIndex

from gridgeom._arrays.numbers import is_numpy
from gridgeom._lattice.aliases import C, Offset, Pair
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.metrics import Metric, Radius
from gridgeom._limits import COORD_BYTES, at_least, check_size, get_size_limit

# One cache holds at most this many offsets in all: about 4 MB.
_MOST_KEPT_OFFSETS = 50_000


def exact_radius(radius: float) -> Radius:
    """A disk's radius as a number that compares exactly."""
    if hasattr(radius, "__index__") and not getattr(radius, "ndim", 0):
        return at_least(0, radius, "the radius")
    from fractions import Fraction

    if not (isinstance(radius, (float, Fraction)) or is_numpy(radius, "floating")):
        raise TypeError(f"the radius must be one number, not {radius!r}")
    if not 0 <= radius < math.inf:
        raise ValueError(f"the radius must be finite and at least 0, not {radius}")
    return Fraction(*radius.as_integer_ratio())


def _times_area(metric: Metric, number: Radius) -> int:
    """The metric's area times a number, which may be too large for a float."""
    numerator, denominator = metric.area.as_integer_ratio()
    return int(number * numerator // denominator)


def disk_size(lattice: Lattice[C], metric: Metric, radius: float) -> int:
    """About how many cells the disk has."""
    width = 2 * exact_radius(radius) + 1
    # This is area * (width / 2) ** axes, in whole numbers.
    return _times_area(metric, width**lattice.axes) // (1 << lattice.axes) + 1


def disk_reach(radius: float) -> int:
    """The most steps out that any disk goes: a Euclidean one of hexes goes 2 / sqrt(3) radii."""
    return int(exact_radius(radius) * 7 // 6)


def disk_rows(lattice: Lattice[C], metric: Metric, radius: float) -> Iterator[Offset]:
    """Each row of a disk about the origin, in reading order.

    A row is its first and last place on the first axis, and then its other axes.
    """
    exact = exact_radius(radius)
    reach = disk_reach(radius)
    for last_axis_first in product(range(-reach, reach + 1), repeat=lattice.axes - 1):
        others = last_axis_first[::-1]
        first, last = metric.span(exact, *others)
        if first <= last:
            yield first, last, *others


def disk(lattice: Lattice[C], metric: Metric, radius: float) -> tuple[int, Iterator[Offset]]:
    """About how many offsets a disk has, and the offsets themselves in reading order."""
    count = disk_size(lattice, metric, radius)
    check_size(count * COORD_BYTES, "the disk")
    offsets_by_row = (
        zip(range(first, last + 1), *map(repeat, others), strict=False)
        for first, last, *others in disk_rows(lattice, metric, radius)
    )
    return count, chain.from_iterable(offsets_by_row)


def ring(lattice: Lattice[C], metric: Metric, radius: SupportsIndex) -> tuple[int, list[Offset]]:
    """About how many offsets are in a disk and not in the disk one smaller, and those offsets.

    In a plane they run clockwise from north, and in space they are in reading order.
    """
    outer = at_least(0, radius, "the radius")
    size = _times_area(metric, lattice.axes * outer ** (lattice.axes - 1))
    check_size(size * COORD_BYTES, "the ring")
    if outer == 0:
        return 1, [(0,) * lattice.axes]

    # In each row, the ring is what lies to the left and to the right of the smaller disk.
    rows = []
    for first, last, *others in disk_rows(lattice, metric, outer):
        hole_first, hole_last = metric.span(outer - 1, *others)
        if hole_first > hole_last:
            # The smaller disk misses this row, so split the row at its middle.
            hole_first = (first + last + 1) // 2
            hole_last = hole_first - 1
        left = range(first, hole_first)
        right = range(hole_last + 1, last + 1)
        rows.append((others, left, right))
    if lattice.axes > 2:
        return size, [(x, *others) for others, left, right in rows for x in (*left, *right)]

    # Go down the right side and up the left. Clockwise, x grows above the center and falls below.
    clockwise: list[Offset] = []
    for (y,), _, right in rows:
        for x in right if y < 0 else reversed(right):
            clockwise.append((x, y))
    for (y,), left, _ in reversed(rows):
        for x in left if y < 0 else reversed(left):
            clockwise.append((x, y))
    north = clockwise.index((0, -outer))
    return size, clockwise[north:] + clockwise[:north]


class ShapeCache:
    """Places one kind of shape around a cell, and remembers the offsets of the small ones."""

    def __init__(
        self, lattice: Lattice[Any], shape: Callable[..., tuple[int, Iterable[Offset]]]
    ) -> None:
        self.lattice = lattice
        self.shape = shape
        self.known: dict[Any, tuple[Offset, ...]] = {}
        self.offsets_kept = 0

    def around(self, cell: Any, radius: Any, metric: str) -> Any:
        # The type is in the key, since a ring takes the radius 2 and not the equal 2.0.
        kind = type(radius)
        key = (radius, kind, metric) if kind is int or kind is float else None
        known = self.known.get(key)
        if known is not None and len(known) * COORD_BYTES <= get_size_limit():
            return cell._plus_each(known)

        count, offsets = self.shape(self.lattice, self.lattice.metric(metric), radius)
        if key and count <= _MOST_KEPT_OFFSETS:
            offsets = tuple(offsets)
            self._remember(key, offsets)
        return cell._plus_each(offsets)

    def _remember(self, key: Any, offsets: tuple[Offset, ...]) -> None:
        if self.offsets_kept + len(offsets) > _MOST_KEPT_OFFSETS:
            self.known.clear()
            self.offsets_kept = 0
        self.known[key] = offsets
        self.offsets_kept += len(offsets)


def block(width: SupportsIndex, height: SupportsIndex) -> Iterator[Pair]:
    """The places in a rectangle, in reading order."""
    columns = at_least(0, width, "the width")
    rows = at_least(0, height, "the height")
    check_size(columns * rows * COORD_BYTES, "the shape")
    if columns == 0:
        # There may still be far too many rows to go through.
        return iter(())
    return ((x, y) for y in range(rows) for x in range(columns))


def to_corner(cells: list[Offset]) -> list[Offset]:
    """The cells moved so that the least place on each axis is 0."""
    corner = [min(column) for column in zip(*cells, strict=True)]
    return [tuple(map(sub, cell, corner)) for cell in cells]
