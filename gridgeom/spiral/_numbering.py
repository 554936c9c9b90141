"""Between a cell's offset from a spiral's center and its *rank*: its number counted from 0.

Ring k is a polygon with corners at k times those of ring 1. The formulas use operators alone, so
each serves C integers, Python ints and arrays.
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
    """``first`` is the step from the center to rank 1."""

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
        turn = 1 if clockwise else -1
        start = steps.index(first) - turn * self.lead
        around = [steps[(start + turn * k) % len(steps)] for k in range(len(steps))]
        # For each side of ring 1: the corner that it starts at, and the step along it.
        self.sides = tuple(
            (*around[k], around[after][0] - around[k][0], around[after][1] - around[k][1])
            for k in range(0, len(steps), self.side_length)
            for after in [(k + 1) % len(steps)]
        )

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

    def rank(self, a: Integers, b: Integers, ring: Integers) -> Integers:
        """The rank of the offset (a, b), which is ``ring`` steps long."""
        if cython.compiled and is_int_below(ring, _RING_LIMIT):
            return _rank(self, value_of(a), value_of(b), value_of(ring))
        return _rank(self, a, b, ring)


def _ring_start(spiral: Numbering, ring: Integers) -> Integers:
    return spiral.growth // 2 * ring * (ring - 1) + (ring > 0)


def _ring(spiral: Numbering, rank: Integers) -> Integers:
    # Ring k starts after 1 + growth * k(k - 1) / 2 cells; solve that for k.
    is_outside = rank > 0
    return (isqrt((rank - is_outside) // spiral.growth * 8 + 1) + 1) // 2 * is_outside


def _offset(spiral: Numbering, rank: Integers) -> tuple[Integers, Integers]:
    ring = _ring(spiral, rank)
    length = spiral.side_length * ring + (ring == 0)
    traveled = (rank - _ring_start(spiral, ring) + spiral.lead) * (ring > 0)
    side = traveled // length % spiral.side_count
    along = traveled % length
    row = (
        spiral.sides[side] if isinstance(side, int) else np.array(spiral.sides).T[:, as_int64(side)]
    )
    corner_a, corner_b, step_a, step_b = row
    return ring * corner_a + along * step_a, ring * corner_b + along * step_b


def _rank(spiral: Numbering, a: Integers, b: Integers, ring: Integers) -> Integers:
    length = spiral.side_length * ring
    rank = _ring_start(spiral, ring)
    # Arrays cannot branch, so each side adds a position that is 0 unless the cell is on that side.
    for side in range(spiral.side_count):
        corner_a, corner_b, step_a, step_b = spiral.sides[side]
        from_a = a - ring * corner_a
        from_b = b - ring * corner_b
        along = (from_a * step_a if step_a else from_b * step_b) - spiral.lead
        is_on_side = (step_a * from_b == step_b * from_a) & (along >= 0) & (along < length)
        rank = rank + is_on_side * (side * length + along)
    return rank
