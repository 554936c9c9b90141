"""Counting each cell's live neighbors."""

import numpy as np

from gridgeom._arrays.convert import Bools, Ints
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import Offset
from gridgeom._limits import check_size
from gridgeom.grid._stepping import count_neighbors
from gridgeom.grid._stored import Stored

_MOST_CELL_BY_CELL = 400


def count_live(grid: Stored, live: Bools, steps: list[Offset]) -> Ints:
    """For each cell, how many of the distinct steps lead to a live one. Missing cells get 0."""
    check_size(live.size * 8, "the grid of counts")
    if COMPILED and live.size <= _MOST_CELL_BY_CELL:
        return _cell_by_cell(grid, live, steps)
    return _by_slices(grid, live, steps)


def _by_slices(grid: Stored, live: Bools, steps: list[Offset]) -> Ints:
    counts = np.zeros(live.shape, dtype=np.min_scalar_type(len(steps)))
    for step in steps:
        for here, there in grid._frame.overlaps(step):
            counts[here] += live[there]
    if grid._exists is not None:
        counts *= grid._exists
    return counts.astype(np.int64)


def _cell_by_cell(grid: Stored, live: Bools, steps: list[Offset]) -> Ints:
    """The fast path for a small grid, on which working out the slices takes most of the time."""
    counts = np.zeros(live.size, np.int64)
    short_steps = map(grid._frame.short_step, steps)
    count_neighbors(grid._locator, short_steps, live.tobytes(), counts.data)
    return counts.reshape(live.shape)
