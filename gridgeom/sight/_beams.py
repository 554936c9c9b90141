"""The sectors around a viewer, as the shadowcaster takes them."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import Any

from gridgeom._lattice.description import cross
from gridgeom._lattice.kinds import Offset
from gridgeom.grid._frame import Frame


def _sectors(frame: Frame[Any]) -> list[tuple[Offset, Offset, int]]:
    """One for each side of a ring: outward, sideways, and the first slope. The last is 1."""
    steps = frame.lattice.steps
    per_side = len(steps) // len(frame.lattice.sides)
    pairs = zip(steps[::per_side], (*steps[1:], steps[0])[::per_side], strict=True)
    return [(out, (after[0] - out[0], after[1] - out[1]), 1 - per_side) for out, after in pairs]


@lru_cache(maxsize=16)
def all_round(frame: Frame[Any]) -> array[int]:
    beams = array("q")
    for outward, sideways, low in _sectors(frame):
        beams.extend([*frame.halves(*outward), *frame.halves(*sideways), low, 1, 1, 1])
    return beams


def toward(frame: Frame[Any], way: Offset, depth: int) -> array[int]:
    """Only the slopes that fall on one cell."""
    beams = array("q")
    for outward, sideways, low in _sectors(frame):
        column = cross(outward, way)
        if cross(way, sideways) == depth and low * depth <= column <= depth:
            first, last = max(2 * column - 1, 2 * depth * low), min(2 * column + 1, 2 * depth)
            beams.extend([*frame.halves(*outward), *frame.halves(*sideways)])
            beams.extend([first, 2 * depth, last, 2 * depth])
    return beams
