"""Counting live neighbors, for cellular automata."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, overload

import numpy as np

from gridgeom._arrays.convert import Bools, Ints
from gridgeom._kernels import COMPILED
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offsets
from gridgeom._lattice.kinds import Cells, Offset, Offsets
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom.grid._base import AnyGrid, G
from gridgeom.grid._lattices import on_any_lattice
from gridgeom.grid._lookup import flags
from gridgeom.grid._stepping import count_neighbors
from gridgeom.hex import CubeCoord
from gridgeom.square import SquareCoord
from gridgeom.voxel import VoxelCoord

_MOST_CELL_BY_CELL = 2500


@overload
def neighbor_counts(cells: G, *, directions: Offsets = ...) -> G: ...
@overload
def neighbor_counts(  # type: ignore[overload-overlap]
    cells: Iterable[VoxelCoord], *, directions: Offsets = ...
) -> Counter[VoxelCoord]: ...
@overload
def neighbor_counts(
    cells: Iterable[tuple[int, int]], *, directions: Offsets = ...
) -> Counter[SquareCoord]: ...
@overload
def neighbor_counts(
    cells: Iterable[tuple[int, int, int]], *, directions: Offsets = ...
) -> Counter[CubeCoord]: ...
@overload
def neighbor_counts(cells: Cells, *, directions: Offsets = ...) -> Counter[Any]: ...
def neighbor_counts(cells: Cells, *, directions: Offsets = None) -> Any:
    r"""Count, for each cell, how many of its neighbors are live.

    Parameters
    ----------
    cells
        A boolean grid gives an integer grid. A collection of live cells, in endless space,
        gives a ``Counter`` of every cell that has a live neighbor.
    directions
        Where each cell looks. By default, at all 8, 6 or 26 neighbors.

    Examples
    --------
    >>> print(neighbor_counts(Grid.from_text("...\n###\n...").isin("#")))
    232
    121
    232
    >>> live = {(0, 1), (1, 1), (2, 1)}
    >>> counts = neighbor_counts(live)
    >>> sorted(tuple(c) for c, n in counts.items() if n == 3 or (n == 2 and c in live))
    [(1, 0), (1, 1), (1, 2)]
    """
    if isinstance(cells, AnyGrid):
        return _on_grid(cells, directions)
    given = on_any_lattice(cells)
    lattice, live = given.lattice, set(given.coords())
    return _in_endless_space(lattice, live, directions) if live else Counter()


def _in_endless_space(lattice: Lattice[Any], live: set[Any], directions: Offsets) -> Any:
    columns = list(zip(*live, strict=True))
    counts: Counter[Any] = Counter()
    for step in as_offsets(lattice, directions):
        check_size(max(len(counts), len(live)) * COORD_BYTES, "the table of counts")
        pairs = zip(columns, lattice.complete(*step), strict=True)
        counts.update(zip(*([at - part for at in column] for column, part in pairs), strict=True))
    check_size(len(counts) * COORD_BYTES, "the table of counts")
    cells = lattice.from_columns(zip(*counts, strict=True))
    return Counter(dict(zip(cells, counts.values(), strict=True)))


def _on_grid(grid: AnyGrid[Any], directions: Offsets) -> AnyGrid[Any]:
    frame, live = grid._frame, flags(grid, "cells")
    check_size(live.size * 8, "the grid of counts")
    steps = frame.distinct(frame.offsets(directions))
    count = _cell_by_cell if COMPILED and live.size <= _MOST_CELL_BY_CELL else _by_slices
    return grid._with(count(grid, live, steps))


def _by_slices(grid: AnyGrid[Any], live: Bools, steps: list[Offset]) -> Ints:
    counts = np.zeros(live.shape, dtype=np.min_scalar_type(len(steps)))
    for step in steps:
        for here, there in grid._frame.overlaps(step):
            counts[here] += live[there]
    if grid._exists is not None:
        counts *= grid._exists
    return counts.astype(np.int64)


def _cell_by_cell(grid: AnyGrid[Any], live: Bools, steps: list[Offset]) -> Ints:
    """The fast path for a small grid, on which working out the slices takes most of the time."""
    counts, short_steps = np.zeros(live.size, np.int64), map(grid._frame.short_step, steps)
    count_neighbors(grid._locator, short_steps, live.tobytes(), counts.data)
    return counts.reshape(live.shape)
