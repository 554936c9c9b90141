"""Connected areas of equal cells."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Ints, as_buffer, as_ones
from gridgeom._arrays.values import comparable, equal_to
from gridgeom._kernels import COMPILED
from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._lattice.aliases import C, CoordLike, Offset, Offsets
from gridgeom._lattice.description import negated
from gridgeom._limits import check_size
from gridgeom.grid._adjacency import adjacency
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._lookup import check_boolean, existing
from gridgeom.grid._runs import label_array, merged_runs
from gridgeom.grid._stepping import label_cells
from gridgeom.regions._flood import breadth_first

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped

# A flood is given up after 1 cell in this many, so that little time is lost on it. One that starts
# from the whole edge needs more than one that starts from a single cell.
_EDGE_FLOOD_SHARE = 32
_CELL_FLOOD_SHARE = 256
# A grid of up to this many cells is labeled sooner cell by cell than by runs.
_MOST_CELL_BY_CELL = 1600


if TYPE_CHECKING:

    @overload
    def label(grid: Untyped, *, directions: Offsets = None) -> Untyped: ...
    @overload
    def label(grid: HasUntypedClass[G], *, directions: Offsets = None) -> G: ...


def label(grid: G, *, directions: Offsets = None) -> G:  # type: ignore[misc]
    r"""Label the connected components: return an int grid that numbers each area of equal cells.

    Areas are numbered from 0, in reading order of their first cells. NaN cells are equal to each
    other. Where the grid has no cell, the array holds -1.

    Parameters
    ----------
    directions
        The steps that connect cells, each taken both ways. By default, those that cross a side.
        A diagonal step may pass between two walls, as a path does only with ``cut_corners``.

    Examples
    --------
    >>> print(label(Grid.from_text("aab\nbab")))
    001
    201
    """
    frame = checked_grid(grid)._frame
    check_size(grid.array.size * 8, "the grid of labels")
    steps = _one_way_steps(frame, directions)
    values = comparable(grid._array)
    if COMPILED and values.size <= _MOST_CELL_BY_CELL and values.dtype.kind in "biu":
        return grid._with(_label_cell_by_cell(grid, values, steps))
    return grid._with(label_array(frame, values, grid._exists, steps))


def _label_cell_by_cell(grid: AnyGrid[Any], values: Array, steps: tuple[Offset, ...]) -> Ints:
    """The fast path for a small grid, on which preparing the runs takes most of the time."""
    labels = np.empty(values.shape, np.int64)
    waiting = np.empty(values.size, np.int64)
    # The kernel takes -2 for a cell that is still to be labeled, and -1 for a missing one.
    labels.fill(-2)
    if grid._exists is not None:
        labels[~grid._exists] = -1

    # It takes three numbers for each step, so a step in a plane gets a third of 0.
    table = array("q")
    for step in steps:
        padded = (*grid._frame.short_step(step), 0)
        table.extend(padded[:3])

    numbers = as_buffer(values, np.int64)
    label_cells(grid._locator, table, numbers, labels.ravel().data, waiting.data)
    return labels


def flood_fill(grid: AnyGrid[C], start: CoordLike, *, directions: Offsets = None) -> set[C]:
    """Flood fill: return the connected cells that hold the same value as ``start``.

    ``directions`` is as for :func:`label`.

    Examples
    --------
    >>> sorted(flood_fill(Grid.from_text("..#."), (0, 0)))
    [SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)]
    """
    frame = checked_grid(grid)._frame
    first = grid._flat(start)
    check_size(grid.array.size * 8, "the fill")
    steps = _one_way_steps(frame, directions)
    table = adjacency(frame, _with_opposites(steps))
    reached = _flood(table, np.array([first]), _equal_to_cell(grid, first), most=frame.size)
    return set(grid._cells_at(reached))


if TYPE_CHECKING:

    @overload
    def flood(grid: Untyped, start: CoordLike, *, directions: Offsets = None) -> Untyped: ...
    @overload
    def flood(grid: HasUntypedClass[G], start: CoordLike, *, directions: Offsets = None) -> G: ...


def flood(grid: G, start: CoordLike, *, directions: Offsets = None) -> G:  # type: ignore[misc]
    """Return the cells of :func:`flood_fill` as a boolean grid, which is quicker for a large area.

    Examples
    --------
    >>> print(flood(Grid.from_text("..#."), (0, 0)))
    1100
    """
    frame = checked_grid(grid)._frame
    first = grid._flat(start)
    check_size(frame.size, "the grid")
    steps = _one_way_steps(frame, directions)
    is_equal = _equal_to_cell(grid, first)
    area = _areas_of(frame, is_equal, steps, np.array([first]), share=_CELL_FLOOD_SHARE)
    return grid._with(area)


def _equal_to_cell(grid: AnyGrid[Any], cell: int) -> Bools:
    """Where the grid holds the same value as at a flat index."""
    value = grid.array[grid._frame.unflat(cell)]
    return existing(grid, equal_to(grid.array, value))


def fill_holes(cells: G, *, directions: Offsets = None) -> G:
    r"""Return a boolean grid in which the false areas that are shut in have become true.

    An area is open if a step leads from it off the map, or to a missing cell. A wrapped edge is no
    way out.

    Parameters
    ----------
    directions
        The steps that connect false cells, as for :func:`label`.

    Examples
    --------
    >>> print(fill_holes(Grid.from_text(".##.#\n#..#.\n.####").isin("#")))
    01101
    11110
    01111
    """
    frame = checked_grid(cells, "cells")._frame
    check_boolean(cells, "cells")
    check_size(frame.size, "the grid")
    steps = _one_way_steps(frame, directions)
    is_false = existing(cells, ~cells._array)
    exits = np.flatnonzero(_is_at_the_edge(cells, _with_opposites(steps)) & is_false)
    outside = _areas_of(frame, is_false, steps, exits, share=_EDGE_FLOOD_SHARE)
    filled = np.logical_not(outside, out=outside)
    return cells._with(existing(cells, filled))


def _is_at_the_edge(grid: AnyGrid[Any], steps: tuple[Offset, ...]) -> Bools:
    """Where some step leads to no cell."""
    frame = grid._frame
    found = np.zeros(frame.shape, dtype=bool)
    for step in steps:
        for window in frame.leaving(step):
            found[window] = True
        if grid._exists is not None:
            found |= ~frame.shifted(grid._exists, step, outside=True)
    return found


def _areas_of(
    frame: Frame[Any], is_open: Bools, steps: tuple[Offset, ...], cells: Ints, *, share: int
) -> Bools:
    """The connected areas of open cells that hold any of some distinct open cells.

    A breadth-first search is quickest if it soon ends. It is given up after 1 in ``share`` of the
    grid's cells, and the runs of cells are labeled instead.
    """
    table = adjacency(frame, _with_opposites(steps))
    reached = _flood(table, cells, is_open, most=frame.size // share)
    if reached is not None:
        found = np.zeros(frame.shape, dtype=bool)
        found.ravel()[reached] = True
        return found

    runs = merged_runs(frame, None, is_open, steps)
    areas = runs.areas()
    is_chosen = np.zeros(len(areas), np.uint8)
    is_chosen[areas[runs.at(cells)]] = 1
    # A closed cell's area is -1. There are fewer areas than entries, so the last entry is still 0.
    return runs.paint(is_chosen.take(areas)).view(bool).reshape(frame.shape)


def _one_way_steps(frame: Frame[Any], directions: Offsets) -> tuple[Offset, ...]:
    return _without_opposites(frame.connections(directions))


@lru_cache(maxsize=16)
def _without_opposites(steps: tuple[Offset, ...]) -> tuple[Offset, ...]:
    """One of each step and its opposite."""
    return tuple(sorted({max(step, negated(step)) for step in steps}))


def _with_opposites(steps: tuple[Offset, ...]) -> tuple[Offset, ...]:
    return (*steps, *map(negated, steps))


def _flood(table: Adjacency, sources: Ints, may_enter: Bools, *, most: int) -> Ints | None:
    """List the sources, which must be distinct, and then the cells that they lead to.

    Return None if they lead to more than ``most`` cells.
    """
    unvisited = as_ones(may_enter).ravel()
    cells = np.empty(len(sources) + most + 1, np.int64)
    unvisited[sources] = 0
    cells[: len(sources)] = sources
    count = breadth_first(table, unvisited.data, cells.data, len(sources))
    return cells[:count] if count >= 0 else None
