"""Connected areas of equal cells."""

from __future__ import annotations

from typing import Any

import numpy as np

from gridgeom._arrays.values import comparable, equal_to
from gridgeom._lattice.description import negated
from gridgeom._lattice.kinds import C, CoordLike, Offset, Offsets
from gridgeom._limits import check_size
from gridgeom.grid._adjacency import adjacency, flood
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._lookup import existing
from gridgeom.regions._runs import label_array


def label(grid: G, *, directions: Offsets = None) -> G:
    r"""Return an integer grid that numbers each connected area of equal cells.

    Areas are numbered from 0, in reading order of their first cells. NaN cells are equal to each
    other. Where the grid has no cell, the array holds -1.

    Parameters
    ----------
    directions
        The steps that connect cells, each taken both ways. By default, those that cross a side.

    Examples
    --------
    >>> print(label(Grid.from_text("aab\nbab")))
    001
    201
    """
    frame = checked_grid(grid)._frame
    check_size(grid.array.size * 8, "the grid of labels")
    steps = _one_way(frame, directions)
    return grid._with(label_array(frame, comparable(grid.array), grid._exists, steps))


def flood_fill(grid: AnyGrid[C], start: CoordLike, *, directions: Offsets = None) -> set[C]:
    """Return the cells of the area of :func:`label` that holds ``start``.

    Examples
    --------
    >>> sorted(flood_fill(Grid.from_text("..#."), (0, 0)))
    [SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)]
    """
    frame, first = checked_grid(grid)._frame, grid._flat(start)
    check_size(grid.array.size * 8, "the fill")
    steps = _one_way(frame, directions)
    table = adjacency(frame, (*steps, *map(negated, steps)))
    alike = existing(grid, equal_to(grid.array, grid.array[frame.unflat(first)]))
    return set(grid._cells_at(flood(table, np.array([first]), alike)[0]))


def _one_way(frame: Frame[Any], directions: Offsets) -> list[Offset]:
    """One of each step and its opposite."""
    return sorted({max(step, negated(step)) for step in frame.connections(directions)})
