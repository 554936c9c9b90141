"""The sectors around a viewer, and the part of each that a view covers.

There is a sector for each side of a ring of steps. Its cell at a depth and a column is
``depth * outward + column * sideways``. A radius, a cone and the edges of the map each leave a
convex area around the viewer, and so one range of columns at each depth.
"""

import math
from fractions import Fraction
from functools import cache, lru_cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._arrays.exact import PRODUCTS, widen
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.shapes import disk_reach, exact_radius
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame, Index


class Sector(NamedTuple):
    outward: Offset
    sideways: Offset
    # The least slope, which is column over depth. The greatest is 1.
    low: int


class HalfPlane(NamedTuple):
    """The offsets ``(x, y)`` from the viewer for which ``a * x + b * y <= c``."""

    a: int
    b: int
    c: int = 0


class Range(NamedTuple):
    """How far a view goes: in steps, and within a disk if it has a radius."""

    deepest: int
    radius: int | Fraction | None = None
    metric: str | None = None


@cache
def sectors(lattice: Lattice[Any]) -> list[Sector]:
    """Clockwise from north, so that the first one's cells are ``(column, -depth)``."""
    steps = lattice.steps
    steps_per_side = len(steps) // len(lattice.sides)
    found = []
    for index in range(0, len(steps), steps_per_side):
        outward = steps[index]
        following = steps[(index + 1) % len(steps)]
        sideways = (following[0] - outward[0], following[1] - outward[1])
        found.append(Sector(outward, sideways, low=1 - steps_per_side))
    return found


def view_range(frame: Frame[Any], radius: float | None, metric: str | None) -> Range:
    # Looking the metric up refuses a name that the lattice does not have.
    frame.lattice.metric(metric)
    if radius is None and metric is not None:
        raise ValueError("metric has no effect without a radius; pass radius=, or leave metric out")
    deepest = sum(frame.shape)
    if radius is None or (isinstance(radius, Real) and radius >= 2 * deepest):
        return Range(deepest)
    return Range(min(disk_reach(radius), deepest), exact_radius(radius), metric)


def within_map(frame: Frame[Any], deepest: int, home: Index | None = None) -> tuple[HalfPlane, ...]:
    """Keep a view to half way round each wrapped axis; given its home, to the other edges too."""
    if home is None and not any(frame.wraps):
        return ()
    sides = []
    # Along each axis of the array, an offset (x, y) goes a * x + b * y half cells.
    coefficients = zip(frame.halves(1, 0), frame.halves(0, 1), strict=True)
    for axis, (a, b) in enumerate(coefficients):
        size = frame.shape[axis]
        if frame.wraps[axis]:
            sides += [HalfPlane(a, b, size), HalfPlane(-a, -b, size)]
        elif home is not None:
            middle = frame.center(*home)[axis]
            sides += [HalfPlane(a, b, 2 * size - 1 - middle), HalfPlane(-a, -b, middle)]
    # Leaving out the sides that are out of reach lets most short views share one table of limits.
    return tuple([side for side in sides if side.c < 2 * deepest])


@lru_cache(maxsize=64)
def cone(lattice: Lattice[Any], facing: Offset, spread: float) -> list[tuple[HalfPlane, ...]]:
    """A cone as convex parts: itself, or if it is wider than a half plane, its two halves."""
    left = _rotated(lattice, facing, spread / 2, sign=-1)
    right = _rotated(lattice, facing, spread / 2, sign=1)
    ahead = HalfPlane(-lattice.dot(facing, (1, 0)), -lattice.dot(facing, (0, 1)))
    if spread <= 180:
        return [(*_between(left, right), ahead)]
    return [_between(left, facing), _between(facing, right)]


def _between(first: Offset, last: Offset) -> tuple[HalfPlane, ...]:
    """The offsets that are clockwise of ``first`` and anticlockwise of ``last``."""
    first_x, first_y = first
    last_x, last_y = last
    return HalfPlane(first_y, -first_x), HalfPlane(-last_y, last_x)


def _rotated(lattice: Lattice[Any], offset: Offset, degrees: float, *, sign: int) -> Offset:
    """A vector at an angle from an offset: clockwise if ``sign`` is 1, and the other way if -1.

    It is a weighted sum of two of the offset's rotations, by the law of sines. Two cells can be at
    a rational number of degrees only if it is a multiple of half of the lattice's smallest
    rotation. There one weight is 0, or the two are equal, so the result is exact.
    """
    unit = 360 // len(lattice.rotations)
    rotations, rest = divmod(degrees, unit)
    angle_before = sign * unit * int(rotations)
    before_x, before_y = lattice.rotation(angle_before).apply(*offset)
    after_x, after_y = lattice.rotation(angle_before + sign * unit).apply(*offset)

    before_weight = round(2**44 * math.sin(math.radians(unit - rest)))
    after_weight = round(2**44 * math.sin(math.radians(rest)))
    x = before_weight * before_x + after_weight * after_x
    y = before_weight * before_y + after_weight * after_y
    common = math.gcd(x, y)
    return x // common, y // common


@lru_cache(maxsize=16)
def column_limits(lattice: Lattice[Any], reach: Range, sides: tuple[HalfPlane, ...]) -> Ints:
    """The first and last columns that are in range and in every half plane, by sector and depth.

    Where there is none, the first is the greater.
    """
    check_size(len(lattice.sides) * (reach.deepest + 1) * 16, "the table of the view's rows")
    depths = np.arange(reach.deepest + 1)
    # This column is outside every row. Limits are clipped to it, so that they fit in int64.
    far = reach.deepest + 2
    limits = np.empty((len(lattice.sides), len(depths), 2), np.int64)
    first = limits[..., 0]
    last = limits[..., 1]
    first[:] = sectors(lattice)[0].low * depths
    last[:] = depths

    if reach.radius is not None:
        # A disk is the same in every sector.
        span = lattice.metric(reach.metric).span
        spans = np.array([span(reach.radius, -depth) for depth in range(len(depths))])
        first[:] = np.maximum(first, spans[:, 0])
        last[:] = np.minimum(last, spans[:, 1])

    for a, b, c in sides:
        *_, wide_depths = widen(PRODUCTS, a, b, depths)
        for k, (outward, sideways, _) in enumerate(sectors(lattice)):
            # A column is inside if column * rate <= room.
            rate = a * sideways[0] + b * sideways[1]
            room = c - wide_depths * (a * outward[0] + b * outward[1])
            if rate > 0:
                last_inside = np.maximum(room // rate, -far)
                last[k] = np.minimum(last[k], last_inside)
            elif rate < 0:
                first_inside = np.minimum(-(room // -rate), far)
                first[k] = np.maximum(first[k], first_inside)
            else:
                first[k, room < 0] = far
    return limits
