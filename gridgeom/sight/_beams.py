"""Beams of light, as the shadowcaster takes them."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import Any

from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import cross
from gridgeom.grid._frame import Frame
from gridgeom.sight._sectors import sectors


@lru_cache(maxsize=16)
def all_round(frame: Frame[Any]) -> array[int]:
    beams = array("q")
    for outward, sideways, low in sectors(frame.lattice):
        beams.extend([*frame.halves(*outward), *frame.halves(*sideways), low, 1, 1, 1])
    return beams


def toward(frame: Frame[Any], way: Offset, depth: int) -> array[int]:
    """Only the slopes that fall on one cell."""
    beams = array("q")
    for outward, sideways, low in sectors(frame.lattice):
        column = cross(outward, way)
        if cross(way, sideways) == depth and low * depth <= column <= depth:
            first, last = max(2 * column - 1, 2 * depth * low), min(2 * column + 1, 2 * depth)
            beams.extend([*frame.halves(*outward), *frame.halves(*sideways)])
            beams.extend([first, 2 * depth, last, 2 * depth])
    return beams
