"""The cells that are closest to some goals: the fewest steps away, and then the fewest diagonals.

Walls and missing cells play no part, so these are distances over open ground. Cells here are flat
indices.
"""

from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom.grid._frame import Frame
from gridgeom.paths._moves import move_weight

# Pairs of cells measured at a time.
_BATCH = 1 << 16


def diagonal_cost(frame: Frame[Any]) -> float:
    """A cost so near 1 that all the diagonals of a path add less than a step to it."""
    has_diagonals = frame.lattice.steps != frame.lattice.sides
    return 1 + 2.0 ** -(sum(frame.shape).bit_length() + 2) if has_diagonals else 1


def closest_of(cells: Ints, distances: Floats) -> Ints:
    """The cells whose distance is the least, but for rounding."""
    found: Ints = cells[distances <= distances.min() * (1 + 1e-12)]
    return found


def distances_to_goals(frame: Frame[Any], cells: Ints, goals: Ints) -> Floats:
    """Each cell's distance from the nearest goal. The time is in step with the pairs of them."""
    distances, batch = np.empty(len(cells)), _BATCH // len(goals) + 1
    ends = frame.to_offset(*frame.unflat(goals[:, None]))
    for first in range(0, len(cells), batch):
        starts = frame.to_offset(*frame.unflat(cells[first : first + batch]))
        ways = frame.shorter_way(*map(np.subtract, ends, starts))
        distances[first : first + batch] = _lengths(frame, ways).min(axis=0)
    return distances


def cells_around(frame: Frame[Any], goals: Ints, steps: int) -> tuple[Ints, Floats]:
    """The cells within some steps of each goal in turn, and their distances from that goal."""
    axes = len(frame.shape)
    offsets = tuple(np.indices((2 * steps + 1,) * axes).reshape(axes, -1) - steps)
    index = frame.wrapped(*frame.moved(frame.unflat(goals[:, None]), offsets))
    lengths = _lengths(frame, offsets)
    is_kept = frame.inside(*index) & (lengths < steps + 1)
    return frame.flat(*index)[is_kept], np.broadcast_to(lengths, is_kept.shape)[is_kept]


def _lengths(frame: Frame[Any], ways: tuple[Any, ...]) -> Array:
    """What offsets cost over open ground, with the moves weighted as ``Moves`` weights them."""
    lengths: Array = frame.lattice.metric(None).length(*ways)
    if (cost := diagonal_cost(frame)) > 1:
        # The second longest part is the number of diagonal steps. A third part is the number of
        # those that go along all three axes.
        *least, middle, _ = np.sort(np.abs(ways), axis=0)
        lengths = lengths + middle * (cost - 1) + sum(least) * (move_weight(3, cost) - cost)
    return lengths
