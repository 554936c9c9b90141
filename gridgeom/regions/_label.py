"""Connected areas of equal cells."""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np

from gridgeom._core.exact import Array
from gridgeom._core.lattice import C, CoordLike, Offsets, Pair
from gridgeom._core.values import comparable, equal_to
from gridgeom._jit import Loop
from gridgeom._limits import check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._moves import Shape, flat_index, moves_on, shape_of

G = TypeVar("G", bound=BaseGrid[Any])


def label(grid: G, *, directions: Offsets = None) -> G:
    r"""Return an integer grid that numbers each connected area of equal cells.

    Areas are numbered from 0, in reading order of their first cells. NaN cells are equal to each
    other. Where a hex grid has no cell, the array holds -1.

    Parameters
    ----------
    directions
        The steps that connect cells, each taken both ways. By default, those that cross an edge.

    Examples
    --------
    >>> print(label(Grid.from_text("aab\nbab")))
    001
    201
    """
    frame, mask = checked_grid(grid)._frame, grid._mask
    check_size(grid.array.size * 8, "the grid of labels")
    values, steps = comparable(grid.array), _both_ways(frame, directions)

    # Cells that plainly belong together, side by side in a row, are one run. Only runs are merged.
    starts_run = np.ones(values.shape, dtype=bool)
    has_runs = all((0, 1) in [frame.shift(step, p) for step in steps] for p in frame.parities)
    if has_runs:
        starts_run[:, 1:] = values[:, 1:] != values[:, :-1]
        if mask is not None:
            starts_run[:, 1:] |= ~mask[:, :-1]
    if mask is not None:
        starts_run &= mask
    run: Array = np.cumsum(starts_run, dtype=np.int32 if values.size < 2**31 else np.int64)
    runs = int(run[-1])
    run = run.reshape(values.shape)

    # Runs count from 1. Entry 0 is for places before the first cell.
    parent = np.arange(runs + 1, dtype=run.dtype)
    for step in steps:
        for here, there in frame.overlaps(step) if step > (0, 0) else ():
            if has_runs and here[0] == there[0] and there[1].start == here[1].start + 1:
                continue
            joined = values[here] == values[there]
            if mask is not None:
                joined &= mask[here] & mask[there]
            if here[1].step == 1:
                # Unless a run starts here or there, the cells to the left made the same link.
                joined[:, 1:] &= starts_run[here][:, 1:] | starts_run[there][:, 1:]
            links: Array = np.flatnonzero(joined)
            _merge.run(len(links), parent, run[here].take(links), run[there].take(links))
    numbers = np.empty(runs + 1, dtype=np.int64)
    _number.run(runs, parent, numbers)
    labels = numbers.take(run)
    if mask is not None:
        labels[~mask] = -1
    return grid._with(labels)


def flood_fill(grid: BaseGrid[C], start: CoordLike, *, directions: Offsets = None) -> set[C]:
    """Return the cells of the area of :func:`label` that holds ``start``.

    Examples
    --------
    >>> sorted(flood_fill(Grid.from_text("..#."), (0, 0)))
    [SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)]
    """
    frame, first = checked_grid(grid)._frame, grid._flat(start)
    moves = moves_on(frame, _both_ways(frame, directions)).table
    value = grid.array[grid.ij(start)]
    alike = np.ascontiguousarray(grid._existing(equal_to(grid.array, value))).ravel()
    filled: Array = np.empty(alike.size, dtype=np.int64)
    count = _fill.run_until_done(lambda: (alike.copy(), shape_of(frame), moves, first, filled))[0]
    return set(frame.flat_coords(filled[:count]))


def _both_ways(frame: Frame[Any], directions: Offsets) -> tuple[Pair, ...]:
    steps = frame.connections(directions)
    return tuple(sorted({*steps, *((-a, -b) for a, b in steps)}))


def _merge_runs(parent: Any, ones: Any, others: Any) -> None:
    """Union-find by Rem's method, in which a parent is always lower than its child."""
    for link in range(len(ones)):
        one, other = ones[link], others[link]
        while parent[one] != parent[other]:
            if parent[one] < parent[other]:
                one, other = other, one
            above = parent[one]
            parent[one] = parent[other]
            one = above


def _number_roots(parent: Any, numbers: Any) -> None:
    count = -1
    for run in range(len(parent)):
        numbers[run] = count
        numbers[run] = numbers[parent[run]]
        count += parent[run] == run


def _fill_from(alike: Any, shape: Shape, moves: Any, first: int, filled: Any, most: int) -> int:
    """List the connected cells in ``filled``, clearing them in ``alike``; return how many."""
    _, width, _, _, row_stagger, column_stagger, _ = shape
    filled[0], alike[first] = first, False
    done, count = 0, 1
    while done < count < most:
        i, j = divmod(filled[done], width)
        done += 1
        for _, di, dj, _ in moves[(i & row_stagger) | (j & column_stagger)]:
            new = flat_index(i + di, j + dj, shape)
            if new >= 0 and alike[new]:
                filled[count], alike[new] = new, False
                count += 1
    return count


_merge = Loop(_merge_runs, 800_000)
_number = Loop(_number_roots, 1_500_000)
_fill = Loop(_fill_from, 800_000, flat_index)
