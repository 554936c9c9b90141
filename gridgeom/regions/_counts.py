"""Counting live neighbors, for cellular automata."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar, overload

import numpy as np

from gridgeom._core.lattice import CoordLike, Lattice, Offsets, Pair
from gridgeom._limits import check_size
from gridgeom.grid import Grid, HexGrid
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._frame import Frame
from gridgeom.grid._lattices import lattice_of
from gridgeom.hex import CubeCoord
from gridgeom.square import SquareCoord

G = TypeVar("G", Grid, HexGrid)


@overload
def neighbor_counts(cells: G, *, directions: Offsets = ...) -> G: ...  # type: ignore[overload-overlap]
@overload
def neighbor_counts(
    cells: Iterable[tuple[int, int]], *, directions: Offsets = ...
) -> Counter[SquareCoord]: ...
@overload
def neighbor_counts(
    cells: Iterable[tuple[int, int, int]], *, directions: Offsets = ...
) -> Counter[CubeCoord]: ...
def neighbor_counts(cells: Iterable[CoordLike], *, directions: Offsets = None) -> Any:
    r"""Count, for each cell, how many of its neighbors are live.

    Parameters
    ----------
    cells
        A boolean grid gives an integer grid. A collection of live cells, on the endless plane,
        gives a ``Counter`` of every cell that has a live neighbor.
    directions
        Where each cell looks. By default, at all 8 or 6 neighbors.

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
    if isinstance(cells, BaseGrid):
        return _on_grid(cells, directions)
    if isinstance(cells, np.ndarray) and cells.dtype == bool:
        raise TypeError("a boolean array must be wrapped in a Grid or a HexGrid")
    listed = cells if isinstance(cells, tuple) else list(cells)
    return _on_plane(lattice_of(listed[0]), listed, directions) if listed else Counter()


def _on_plane(lattice: Lattice[Any], cells: Iterable[CoordLike], directions: Offsets) -> Any:
    live = {(cell[0], cell[1]) for cell in lattice.coerce_all(cells)}
    counts = Counter([(a - da, b - db) for da, db in lattice.offsets(directions) for a, b in live])
    return Counter({lattice.make(*cell): count for cell, count in counts.items()})


def _on_grid(grid: BaseGrid[Any], directions: Offsets) -> BaseGrid[Any]:
    frame, live = grid._frame, grid._flags("cells")
    check_size(live.size * 8, "the grid of counts")
    steps = _distinct(frame, frame.lattice.offsets(directions, frame.compass))
    counts = np.zeros(live.shape, dtype=np.min_scalar_type(len(steps)))
    for step in steps:
        for here, there in frame.overlaps(step):
            counts[here] += live[there]
    if grid._mask is not None:
        counts *= grid._mask
    return grid._with(counts.astype(np.int64))


def _distinct(frame: Frame[Any], steps: Iterable[Pair]) -> list[Pair]:
    """On a small torus, two steps can reach the same cell, or come back to their own."""
    reaching = {frame.wrapped(*frame.shift(step, 0)): step for step in steps}
    return [step for place, step in reaching.items() if place != (0, 0)]
