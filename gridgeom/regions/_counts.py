"""Counting live neighbors, for cellular automata."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from gridgeom._lattice.aliases import Cells, Offsets
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offsets
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom.grid._base import AnyGrid, G
from gridgeom.grid._counting import count_live
from gridgeom.grid._lattices import on_any_lattice
from gridgeom.grid._lookup import flags
from gridgeom.hex._coord import CubeCoord
from gridgeom.square._coord import SquareCoord
from gridgeom.voxel._coord import VoxelCoord

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped


@overload
def neighbor_counts(cells: Untyped, *, directions: Offsets = ...) -> Untyped: ...
@overload
def neighbor_counts(cells: HasUntypedClass[G], *, directions: Offsets = ...) -> G: ...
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
def neighbor_counts(cells: Any, *, directions: Offsets = None) -> Any:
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
        frame = cells._frame
        steps = frame.distinct(frame.offsets(directions))
        is_live = flags(cells, "cells")
        return cells._with(count_live(cells, is_live, steps))
    given = on_any_lattice(cells)
    lattice = given.lattice
    live = set(given.coords())
    return _in_endless_space(lattice, live, directions) if live else Counter()


def _in_endless_space(lattice: Lattice[Any], live: set[Any], directions: Offsets) -> Any:
    """Count with plain tuples, an axis at a time, and make coordinates only at the end."""
    columns = list(zip(*live, strict=True))
    counts: Counter[Any] = Counter()
    for step in as_offsets(lattice, directions):
        check_size(max(len(counts), len(live)) * COORD_BYTES, "the table of counts")
        # A live cell is counted by the cell from which this step leads to it.
        shifted_columns = []
        for column, part in zip(columns, lattice.complete(*step), strict=True):
            shifted_columns.append([value - part for value in column])
        counts.update(zip(*shifted_columns, strict=True))

    check_size(len(counts) * COORD_BYTES, "the table of counts")
    cells = lattice.from_columns(zip(*counts, strict=True))
    return Counter(dict(zip(cells, counts.values(), strict=True)))
