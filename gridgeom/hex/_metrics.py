"""Two ways to measure distance on hexes. In both, neighbors are 1 apart."""

import math
from typing import Any

from gridgeom._arrays.numbers import Integers, root
from gridgeom._lattice.aliases import Pair
from gridgeom._lattice.metrics import EMPTY_SPAN, Metric, Radius


def _steps(q: Integers, r: Integers) -> Integers:
    return (abs(q) + abs(r) + abs(q + r)) >> 1


def _euclidean(q: Integers, r: Integers) -> Any:
    return root(q * q + q * r + r * r)


def _steps_span(radius: Radius, r: int) -> Pair:
    reach = int(radius)
    if abs(r) > reach:
        return EMPTY_SPAN
    # Both q and s, which is -q - r, must lie between -reach and reach.
    return max(-reach, -reach - r), min(reach, reach - r)


def _euclidean_span(radius: Radius, r: int) -> Pair:
    # q² + qr + r² <= radius², with the square completed: (2q + r)² <= 4 radius² - 3r².
    room = int(4 * radius * radius) - 3 * r * r
    if room < 0:
        return EMPTY_SPAN
    reach = math.isqrt(room)
    return -((reach + r) // 2), (reach - r) // 2


METRICS = {
    "steps": Metric(
        _steps, _steps_span, area=3, counts_steps=True, normals=((1, 0), (0, 1), (1, 1))
    ),
    # The area is about 2π / √3.
    "euclidean": Metric(_euclidean, _euclidean_span, area=29 / 8, counts_steps=False),
}
