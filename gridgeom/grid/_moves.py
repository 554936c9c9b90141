"""Moving between flat indices, for the inner loops."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from gridgeom._core.exact import Ints
from gridgeom._core.lattice import Pair
from gridgeom.grid._frame import Frame

# Height, width, wrap_y, wrap_x, row_stagger, column_stagger, phase.
Shape: TypeAlias = tuple[int, int, int, int, int, int, int]


def shape_of(frame: Frame[Any]) -> Shape:
    return (
        frame.height,
        frame.width,
        int(frame.wrap_y),
        int(frame.wrap_x),
        frame.row_stagger,
        frame.column_stagger,
        frame.phase,
    )


def move_table(frame: Frame[Any], steps: Iterable[Pair]) -> Ints:
    """For each parity and step: what it adds to i and to j, and 1 if it crosses a corner."""
    lattice = frame.lattice
    return np.array(
        [
            [
                (
                    *map(_bounded, frame.shift(step, parity), (frame.height, frame.width)),
                    step in lattice.steps and step not in lattice.sides,
                )
                for step in steps
            ]
            for parity in frame.parities
        ],
        dtype=np.int64,
    )


def _bounded(shift: int, size: int) -> int:
    """A shift that fits in int64 and has the same effect, whether or not the axis wraps."""
    return shift if abs(shift) <= size else size + shift % size


def wrap_place(i: int, j: int, shape: Shape) -> Pair:
    """Bring a place outside the array back across the wrapped edges; i is -1 if that fails."""
    height, width, wrap_y, wrap_x = shape[:4]
    if wrap_y:
        i %= height
    if wrap_x:
        j %= width
    return (i if 0 <= i < height and 0 <= j < width else -1), j
