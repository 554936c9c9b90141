"""Four ways to measure distance on squares."""

from __future__ import annotations

import math
from bisect import bisect_left
from fractions import Fraction
from typing import Any

from gridgeom._core.exact import Whole, root
from gridgeom._core.lattice import Metric, Pair


def _chebyshev(x: Whole, y: Whole) -> Whole:
    # max(|x|, |y|), in operators that arrays have too.
    return (abs(x + y) + abs(x - y)) >> 1


def _manhattan(x: Whole, y: Whole) -> Whole:
    return abs(x) + abs(y)


def _euclidean(x: Whole, y: Whole) -> Any:
    return root(x * x + y * y)


def _octile(x: Whole, y: Whole) -> Any:
    steps = _chebyshev(x, y)
    diagonal_steps = _manhattan(x, y) - steps
    return steps - diagonal_steps + math.sqrt(2) * diagonal_steps


def _chebyshev_span(y: int, radius: int | Fraction) -> Pair:
    reach = int(radius) if abs(y) <= radius else -1
    return -reach, reach


def _manhattan_span(y: int, radius: int | Fraction) -> Pair:
    reach = int(radius) - abs(y)
    return -reach, reach


def _euclidean_span(y: int, radius: int | Fraction) -> Pair:
    reach = math.isqrt(int(radius * radius) - y * y) if abs(y) <= radius else -1
    return -reach, reach


def _octile_span(y: int, radius: int | Fraction) -> Pair:
    def is_outside(x: int) -> bool:
        spare = radius - abs(x - abs(y))
        return spare < 0 or 2 * min(x, abs(y)) ** 2 > spare * spare

    reach = bisect_left(range(int(radius) + 1), True, key=is_outside) - 1
    return -reach, reach


METRICS = {
    "chebyshev": Metric(_chebyshev, _chebyshev_span, Fraction(4), counts_steps=True),
    "manhattan": Metric(_manhattan, _manhattan_span, Fraction(2), counts_steps=True),
    "euclidean": Metric(_euclidean, _euclidean_span, Fraction(22, 7), counts_steps=False),
    "octile": Metric(_octile, _octile_span, Fraction(17, 6), counts_steps=False),
}
