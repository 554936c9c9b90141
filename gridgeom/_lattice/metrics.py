"""What a metric is, and those of the lattices whose axes are at right angles."""

import math
from bisect import bisect_left
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from gridgeom._arrays.numbers import Integers, root
from gridgeom._lattice.aliases import Offset, Pair

# An int or a Fraction. Importing that class here would slow a coordinate's import by a fifth.
Radius: TypeAlias = Any


class Metric(NamedTuple):
    length: Callable[..., Any]
    # Given a radius and the other axes, the first and last place on the first axis that lie
    # within it; last < first if there is none.
    span: Callable[..., Pair]
    # The cells in a large disk, for each square or cubic unit of radius.
    area: float
    # Whole-number metrics count steps. The others give floats and need room for squares.
    counts_steps: bool
    # Of a metric that counts steps: the length is the largest |dot product| with one of these.
    normals: tuple[Offset, ...] = ()


def _chebyshev(x: Integers, y: Integers, z: Integers = None) -> Integers:
    # max(|x|, |y|), in operators that arrays have too.
    larger = (abs(x + y) + abs(x - y)) >> 1
    return larger if z is None else _chebyshev(larger, z)


def _manhattan(x: Integers, y: Integers, z: Integers = None) -> Integers:
    return abs(x) + abs(y) if z is None else abs(x) + abs(y) + abs(z)


def _euclidean(x: Integers, y: Integers, z: Integers = None) -> Any:
    return root(x * x + y * y if z is None else x * x + y * y + z * z)


def _octile(x: Integers, y: Integers) -> Any:
    steps = _chebyshev(x, y)
    diagonal_steps = _manhattan(x, y) - steps
    return steps - diagonal_steps + math.sqrt(2) * diagonal_steps


def _chebyshev_span(radius: Radius, y: int, z: int = 0) -> Pair:
    reach = int(radius) if max(abs(y), abs(z)) <= radius else -1
    return -reach, reach


def _manhattan_span(radius: Radius, y: int, z: int = 0) -> Pair:
    reach = int(radius) - abs(y) - abs(z)
    return -reach, reach


def _euclidean_span(radius: Radius, y: int, z: int = 0) -> Pair:
    room = int(radius * radius) - y * y - z * z
    reach = math.isqrt(room) if room >= 0 else -1
    return -reach, reach


def _octile_span(radius: Radius, y: int) -> Pair:
    def is_outside(x: int) -> bool:
        spare = radius - abs(x - abs(y))
        return bool(spare < 0 or 2 * min(x, abs(y)) ** 2 > spare * spare)

    reach = bisect_left(range(int(radius) + 1), True, key=is_outside) - 1
    return -reach, reach


def cartesian_metrics(axes: int) -> dict[str, Metric]:
    units = tuple(tuple(int(k == axis) for k in range(axes)) for axis in range(axes))
    diagonals = tuple((1, *signs) for signs in product((1, -1), repeat=axes - 1))
    diamond, ball = (2, 22 / 7) if axes == 2 else (4 / 3, 21 / 5)
    metrics = {
        "chebyshev": Metric(_chebyshev, _chebyshev_span, 2**axes, True, units),
        "manhattan": Metric(_manhattan, _manhattan_span, diamond, True, diagonals),
        "euclidean": Metric(_euclidean, _euclidean_span, ball, False),
    }
    if axes == 2:
        metrics["octile"] = Metric(_octile, _octile_span, 17 / 6, False)
    return metrics
