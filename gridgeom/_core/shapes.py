"""Disks, rings and orientations, for any lattice and metric."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from operator import index
from typing import SupportsIndex

import numpy as np

from gridgeom._core.exact import Ints
from gridgeom._core.lattice import C, CoordLike, Lattice, Metric, Pair
from gridgeom._limits import COORD_BYTES, at_least, check_size


def exact_radius(radius: float) -> int | Fraction:
    """A disk's radius as a number that compares exactly."""
    if not isinstance(radius, (float, np.floating, Fraction)):
        return at_least(0, radius, "the radius")
    if not 0 <= radius < math.inf:
        raise ValueError(f"the radius must be finite and at least 0, not {radius}")
    return Fraction(*radius.as_integer_ratio())


def disk_size(metric: Metric, radius: float) -> int:
    """About how many cells the disk has."""
    return int(metric.area * (2 * exact_radius(radius) + 1) ** 2) // 4 + 1


def disk_reach(radius: float) -> int:
    """The most steps out that any disk goes: a Euclidean one of hexes goes 2 / sqrt(3) radii."""
    return int(exact_radius(radius) * 7 // 6)


def disk_rows(metric: Metric, radius: float) -> Iterator[tuple[int, int, int]]:
    """Each row of a disk about the origin, from the top: b, the first a and the last a."""
    exact, reach = exact_radius(radius), disk_reach(radius)
    for b in range(-reach, reach + 1):
        first, last = metric.span(b, exact)
        if first <= last:
            yield b, first, last


def disk(lattice: Lattice[C], metric: Metric, center: C, radius: float) -> list[C]:
    check_size(disk_size(metric, radius) * COORD_BYTES, "the disk")
    return [
        lattice.make(a, center[1] + b)
        for b, first, last in disk_rows(metric, radius)
        for a in range(center[0] + first, center[0] + last + 1)
    ]


def disk_offsets(metric: Metric, radius: float) -> tuple[Ints, Ints]:
    b, first, last = np.array(list(disk_rows(metric, radius)), dtype=np.int64).T
    widths = last - first + 1
    row_starts = np.cumsum(widths) - widths
    return np.arange(widths.sum()) + np.repeat(first - row_starts, widths), np.repeat(b, widths)


def ring_offsets(metric: Metric, radius: SupportsIndex) -> list[Pair]:
    """The cells in a disk and not in the disk one smaller, clockwise from north."""
    outer = at_least(0, radius, "the radius")
    check_size(int(2 * metric.area * outer) * COORD_BYTES, "the ring")
    if outer == 0:
        return [(0, 0)]
    down_the_right: list[Pair] = []
    down_the_left: list[Pair] = []
    for b, first, last in disk_rows(metric, outer):
        hole_first, hole_last = metric.span(b, outer - 1)
        if hole_first > hole_last:
            hole_first = (first + last + 1) // 2
            hole_last = hole_first - 1
        outward = 1 if b < 0 else -1
        down_the_right += [(a, b) for a in range(hole_last + 1, last + 1)[::outward]]
        down_the_left += [(a, b) for a in range(first, hole_first)[::-outward]]
    around = down_the_right + down_the_left[::-1]
    north = around.index((0, -outer))
    return around[north:] + around[:north]


def ring(lattice: Lattice[C], metric: Metric, center: C, radius: SupportsIndex) -> list[C]:
    return [lattice.make(center[0] + a, center[1] + b) for a, b in ring_offsets(metric, radius)]


def block(width: SupportsIndex, height: SupportsIndex) -> Iterator[Pair]:
    """The places in a rectangle, in reading order."""
    check_size(
        at_least(0, width, "the width") * at_least(0, height, "the height") * COORD_BYTES,
        "the shape",
    )
    return ((a, b) for b in range(height if index(width) else 0) for a in range(width))


def to_corner(cells: list[Pair]) -> list[Pair]:
    """The cells moved so that the least a and the least b are 0."""
    least_a, least_b = min(a for a, _ in cells), min(b for _, b in cells)
    return [(a - least_a, b - least_b) for a, b in cells]


def orientations(
    lattice: Lattice[C], cells: Iterable[CoordLike], reflect: bool
) -> list[frozenset[C]]:
    shape = lattice.coerce_all(cells)
    if not shape:
        return [frozenset()]
    images = (
        to_corner([symmetry.apply(cell[0], cell[1]) for cell in shape])
        for symmetry in lattice.symmetries(True, reflect)
    )
    return list(dict.fromkeys(frozenset(lattice.make(*cell) for cell in each) for each in images))
