"""Between a cell's offset from a spiral's center and its *rank*: its number counted from 0.

Ring k is a polygon with corners at k times those of ring 1. The formulas use operators alone, so
each serves C integers, Python ints and arrays. Arrays cannot branch, so where the center or one
side needs a case of its own, a comparison stands in the formula as 0 or 1.

On hexes, x and y here mean q and r.
"""

from typing import Any

import numpy as np

from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import Lattice

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._arrays.exact import isqrt
    from gridgeom._kernels.uncompiled import is_int_below, value_of

# Below this, a rank's square root is exact as a float, and a ring's square fits in 64 bits.
_LIMIT = 0x1000000000000
_RING_LIMIT = 0x1000000


class Numbering:
    """The ranks of one spiral. ``first`` is the step from the center to rank 1.

    Each formula is compiled twice. A method calls the form for C integers if its numbers are small,
    and otherwise the form for Python's objects.
    """

    def __init__(
        self, lattice: Lattice[Any], first: Offset, *, clockwise: bool, continuous: bool
    ) -> None:
        steps = lattice.steps
        # A continuous ring starts one cell past a corner, and ends on that corner.
        self.lead = int(continuous)
        # Ring k has growth * k cells, and each of its sides has side_length * k.
        self.growth = len(steps)
        self.side_count = len(lattice.sides)
        self.side_length = self.growth // self.side_count

        # List the cells of ring 1 in the order of winding, from its first corner.
        winding = 1 if clockwise else -1
        start = steps.index(first) - winding * self.lead
        ring = [steps[(start + winding * k) % len(steps)] for k in range(len(steps))]

        # For each side of ring 1, keep the corner that it starts at and the step along it.
        sides = []
        for k in range(0, len(ring), self.side_length):
            corner_x, corner_y = ring[k]
            next_x, next_y = ring[(k + 1) % len(ring)]
            sides.append((corner_x, corner_y, next_x - corner_x, next_y - corner_y))
        self.sides = tuple(sides)

    def ring(self, rank: Integers) -> Integers:
        if cython.compiled and is_int_below(rank, _LIMIT):
            return _ring(self, value_of(rank))
        return _ring(self, rank)

    def ring_start(self, ring: Integers) -> Integers:
        """The rank of a ring's first cell."""
        return _ring_start(self, ring)

    def offset(self, rank: Integers) -> tuple[Integers, Integers]:
        if cython.compiled and is_int_below(rank, _LIMIT):
            return _offset(self, value_of(rank))
        return _offset(self, rank)

    def rank(self, x: Integers, y: Integers, ring: Integers) -> Integers:
        """The rank of the offset (x, y), which is ``ring`` steps long."""
        if cython.compiled and is_int_below(ring, _RING_LIMIT):
            return _rank(self, value_of(x), value_of(y), value_of(ring))
        return _rank(self, x, y, ring)


def _ring_start(spiral: Numbering, ring: Integers) -> Integers:
    # Before ring k come rings 1 to k - 1, and the center unless k is 0.
    return spiral.growth // 2 * ring * (ring - 1) + (ring > 0)


def _ring(spiral: Numbering, rank: Integers) -> Integers:
    # Ring k starts at rank 1 + growth * k(k - 1) / 2. The quadratic formula solves that for k.
    is_off_center = rank > 0
    discriminant = (rank - is_off_center) // spiral.growth * 8 + 1
    return (isqrt(discriminant) + 1) // 2 * is_off_center


def _offset(spiral: Numbering, rank: Integers) -> tuple[Integers, Integers]:
    ring = _ring(spiral, rank)
    # The center's sides are given a length of 1, so that nothing is divided by 0.
    length = spiral.side_length * ring + (ring == 0)
    # Count the steps around the ring from its first corner, and split them into whole sides and the
    # steps along the last.
    traveled = (rank - _ring_start(spiral, ring) + spiral.lead) * (ring > 0)
    side = traveled // length % spiral.side_count
    along = traveled % length

    if isinstance(side, int):
        corner_x, corner_y, step_x, step_y = spiral.sides[side]
    else:
        corner_x, corner_y, step_x, step_y = np.array(spiral.sides).T[:, as_int64(side)]
    return ring * corner_x + along * step_x, ring * corner_y + along * step_y


def _rank(spiral: Numbering, x: Integers, y: Integers, ring: Integers) -> Integers:
    length = spiral.side_length * ring
    rank = _ring_start(spiral, ring)
    # Each side adds the cell's position in the ring if the cell is on that side, and 0 if not.
    for side in range(spiral.side_count):
        corner_x, corner_y, step_x, step_y = spiral.sides[side]
        # This is the cell's offset from the corner at which the side starts.
        dx = x - ring * corner_x
        dy = y - ring * corner_y
        along = (dx * step_x if step_x else dy * step_y) - spiral.lead
        is_in_line = step_x * dy == step_y * dx
        is_on_side = is_in_line & (along >= 0) & (along < length)
        rank = rank + is_on_side * (side * length + along)
    return rank
