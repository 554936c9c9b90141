"""Moving between flat indices, for the inner loops."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridgeom._core.lattice import Pair
from gridgeom.grid._frame import Frame

# Height, width, wrap_y, wrap_x, row_stagger, column_stagger, phase.
Shape: TypeAlias = tuple[int, int, int, int, int, int, int]
# Compiled loops run a fifth faster over tuples than over arrays, but compile for each length.
_MOST_IN_A_TUPLE = 8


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


class Moves(NamedTuple):
    # For each parity and step: what it adds to the flat index, to i and to j, and 1 if it crosses
    # a corner.
    table: Any
    # No move from further inside than this leaves the array.
    margin: int


@lru_cache(maxsize=32)
def moves_on(frame: Frame[Any], steps: tuple[Pair, ...]) -> Moves:
    lattice, rows = frame.lattice, []
    for parity in frame.parities:
        row = []
        for step in steps:
            di, dj = frame.nearest(*frame.shift(step, parity))
            # Any move that leaves an unwrapped axis is as good as another, and must fit in int64.
            di, dj = (
                min(max(di, -frame.height), frame.height),
                min(max(dj, -frame.width), frame.width),
            )
            is_diagonal = step in lattice.steps and step not in lattice.sides
            row.append((di * frame.width + dj, di, dj, int(is_diagonal)))
        rows.append(tuple(row))
    margin = max(abs(part) for each in rows for move in each for part in move[1:3])
    return Moves((rows[0], rows[-1]) if len(steps) <= _MOST_IN_A_TUPLE else np.array(rows), margin)


def flat_index(i: int, j: int, shape: Shape) -> int:
    """A place's index, once it is brought back across any wrapped edge; -1 if it is outside."""
    height, width, wrap_y, wrap_x = shape[:4]
    if wrap_y:
        i %= height
    if wrap_x:
        j %= width
    return i * width + j if 0 <= i < height and 0 <= j < width else -1
