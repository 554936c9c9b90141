"""What a metric is, and those of the lattices whose axes are at right angles."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from gridgeom._arrays.numbers import Integers, root
from gridgeom._lattice.aliases import Offset, Pair

# An int or a Fraction. Importing that class here would slow a coordinate's import by a fifth.
Radius: TypeAlias = Any

# A span whose last place comes before its first holds no cells.
EMPTY_SPAN = 1, 0


class Metric(NamedTuple):
    # The length of an offset, given its axes as ints or arrays.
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
        # Test straight + √2 * diagonal > radius exactly, by squaring.
        straight = abs(x - abs(y))
        diagonal = min(x, abs(y))
        spare = radius - straight
        return bool(spare < 0 or 2 * diagonal * diagonal > spare * spare)

    # Find the first x that is outside, by binary search.
    reach = bisect_left(range(int(radius) + 1), True, key=is_outside) - 1
    return -reach, reach


def cartesian_metrics(axes: int) -> dict[str, Metric]:
    """The metrics of squares, which have 2 axes, or of voxels, which have 3."""
    if axes == 2:
        unit_vectors: tuple[Offset, ...] = ((1, 0), (0, 1))
        diagonals: tuple[Offset, ...] = ((1, 1), (1, -1))
        diamond_area: float = 2
        ball_area = 22 / 7
    else:
        unit_vectors = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
        diagonals = ((1, 1, 1), (1, 1, -1), (1, -1, 1), (1, -1, -1))
        diamond_area = 4 / 3
        ball_area = 21 / 5
    metrics = {
        "chebyshev": Metric(
            _chebyshev, _chebyshev_span, area=2**axes, counts_steps=True, normals=unit_vectors
        ),
        "manhattan": Metric(
            _manhattan, _manhattan_span, area=diamond_area, counts_steps=True, normals=diagonals
        ),
        "euclidean": Metric(_euclidean, _euclidean_span, area=ball_area, counts_steps=False),
    }
    if axes == 2:
        metrics["octile"] = Metric(_octile, _octile_span, area=17 / 6, counts_steps=False)
    return metrics
