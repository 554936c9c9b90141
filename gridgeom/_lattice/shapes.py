"""Disks, rings and orientations, for any lattice and metric."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import chain, product, repeat
from operator import index, sub
from typing import SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._arrays.exact import SUMS, widen
from gridgeom._lattice.aliases import C, Cells, Offset, Pair
from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.metrics import Metric
from gridgeom._limits import COORD_BYTES, at_least, check_size


def exact_radius(radius: float) -> int | Fraction:
    """A disk's radius as a number that compares exactly."""
    if not isinstance(radius, (float, np.floating, Fraction)):
        if getattr(radius, "ndim", 0) or not hasattr(radius, "__index__"):
            raise TypeError(f"the radius must be one number, not {radius!r}")
        return at_least(0, radius, "the radius")
    if not 0 <= radius < math.inf:
        raise ValueError(f"the radius must be finite and at least 0, not {radius}")
    return Fraction(*radius.as_integer_ratio())


def disk_size(lattice: Lattice[C], metric: Metric, radius: float) -> int:
    """About how many cells the disk has."""
    return int(metric.area * (exact_radius(radius) + Fraction(1, 2)) ** lattice.axes) + 1


def disk_reach(radius: float) -> int:
    """The most steps out that any disk goes: a Euclidean one of hexes goes 2 / sqrt(3) radii."""
    return int(exact_radius(radius) * 7 // 6)


def disk_rows(lattice: Lattice[C], metric: Metric, radius: float) -> Iterator[Offset]:
    """Each row of a disk about the origin, in reading order.

    A row is its first and last place on the first axis, and then its other axes.
    """
    exact, reach = exact_radius(radius), disk_reach(radius)
    for backward in product(range(-reach, reach + 1), repeat=lattice.axes - 1):
        first, last = metric.span(exact, *backward[::-1])
        if first <= last:
            yield first, last, *backward[::-1]


def disk(lattice: Lattice[C], metric: Metric, radius: float) -> tuple[int, Iterator[Offset]]:
    """About how many offsets a disk has, and the offsets themselves in reading order."""
    count = disk_size(lattice, metric, radius)
    check_size(count * COORD_BYTES, "the disk")
    return count, chain.from_iterable(
        zip(range(first, last + 1), *map(repeat, others), strict=False)
        for first, last, *others in disk_rows(lattice, metric, radius)
    )


def disk_offsets(lattice: Lattice[C], metric: Metric, radius: float) -> list[Ints]:
    first, last, *others = np.array(list(disk_rows(lattice, metric, radius)), dtype=np.int64).T
    row, along = expand(first, last + 1)
    return [along, *(each[row] for each in others)]


def expand(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every integer of each range, after the number of its range."""
    lengths = np.maximum(stops - starts, 0)
    return np.repeat(np.arange(len(lengths)), lengths), joined_ranges(starts, lengths)


def joined_ranges(starts: Ints, lengths: Ints) -> Ints:
    numbers: Ints = np.repeat(starts + lengths - np.cumsum(lengths), lengths)
    return numbers + np.arange(len(numbers))


def ring(lattice: Lattice[C], metric: Metric, radius: SupportsIndex) -> tuple[int, list[Offset]]:
    """About how many offsets are in a disk and not in the disk one smaller, and those offsets.

    In a plane they run clockwise from north, and in space they are in reading order.
    """
    outer = at_least(0, radius, "the radius")
    size = int(lattice.axes * metric.area * outer ** (lattice.axes - 1))
    check_size(size * COORD_BYTES, "the ring")
    if outer == 0:
        return 1, [(0,) * lattice.axes]
    rows = []
    for first, last, *others in disk_rows(lattice, metric, outer):
        hole_first, hole_last = metric.span(outer - 1, *others)
        if hole_first > hole_last:
            hole_first = (first + last + 1) // 2
            hole_last = hole_first - 1
        rows.append((others, range(first, hole_first), range(hole_last + 1, last + 1)))
    if lattice.axes > 2:
        return size, [(a, *others) for others, left, right in rows for a in (*left, *right)]
    around: list[Offset] = [(a, b) for (b,), _, right in rows for a in right[:: 1 if b < 0 else -1]]
    around += [(a, b) for (b,), left, _ in rows[::-1] for a in left[:: 1 if b < 0 else -1]]
    north = around.index((0, -outer))
    return size, around[north:] + around[:north]


def block(width: SupportsIndex, height: SupportsIndex) -> Iterator[Pair]:
    """The places in a rectangle, in reading order."""
    check_size(
        at_least(0, width, "the width") * at_least(0, height, "the height") * COORD_BYTES,
        "the shape",
    )
    return ((a, b) for b in range(height if index(width) else 0) for a in range(width))


def to_corner(cells: list[Offset]) -> list[Offset]:
    """The cells moved so that the least place on each axis is 0."""
    corner = list(map(min, zip(*cells, strict=True)))
    return [tuple(map(sub, cell, corner)) for cell in cells]


def orientations(lattice: Lattice[C], cells: Cells, reflect: bool) -> list[frozenset[C]]:
    shape = as_cells(cells, lattice)
    if not (count := len(shape)):
        return [frozenset()]
    matrices = _matrices(lattice, reflect=bool(reflect))
    check_size(len(matrices) * count * COORD_BYTES, "the list of orientations")
    (axes,) = widen(SUMS, np.array(shape.flat()))
    images = matrices @ axes
    images -= np.minimum.reduce(images, axis=2, keepdims=True)
    columns = lattice.complete(*images.transpose(1, 0, 2).reshape(lattice.axes, -1))
    turned = lattice.from_columns([column.tolist() for column in columns])
    starts = range(0, len(turned), count)
    return list(dict.fromkeys([frozenset(turned[start : start + count]) for start in starts]))


@cache
def _matrices(lattice: Lattice[C], *, reflect: bool) -> Ints:
    return np.array([each.rows for each in lattice.symmetries(rotate=True, reflect=reflect)])
