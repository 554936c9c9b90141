"""Straightening a path."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

import numpy as np

from gridgeom._lattice.aliases import C, Cells, Offset
from gridgeom._lattice.description import Lattice
from gridgeom.grid._adjacency import flat_table
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._selection import locate_all
from gridgeom.paths._results import Path
from gridgeom.paths._straighten import Straightener


def smooth(passable: AnyGrid[C], cells: Path[C] | Cells, *, cut_corners: bool = False) -> list[C]:
    r"""Return the corners of a path when it is pulled straight.

    They are some of its cells, both ends included, such that the straight line from each to the
    next touches only open cells, and none can be dropped. On a wrapped grid a line takes the
    shorter way round.

    Parameters
    ----------
    passable
        A boolean grid, or a numeric one of costs, in which ``inf`` is a wall. A line costs each
        cell's cost times its length in that cell, and replaces a stretch of the path only if it
        costs no more.
    cut_corners
        Allow a line to touch a wall at a point.

    Raises
    ------
    ValueError
        If no such line leads on from one of the cells, as where the path cuts a wall's corner.
        Also if integer costs hold a 0, which could be a wall or a free cell: pass floats.

    Examples
    --------
    >>> floor = Grid.from_text("....\n###.\n###.").isin(".")
    >>> [tuple(cell) for cell in smooth(floor, shortest_path(floor, (0, 0), (3, 2)))]
    [(0, 0), (3, 0), (3, 2)]
    >>> mud = Grid([[1, 9, 1], [1, 1, 1]])
    >>> [tuple(cell) for cell in smooth(mud, shortest_path(mud, (0, 0), (2, 0)))]
    [(0, 0), (1, 1), (2, 0)]
    """
    frame = checked_grid(passable, "passable")._frame
    if passable.array.dtype.kind not in "biuf":
        raise TypeError(
            f"passable must be a boolean or numeric grid, not one of {passable.array.dtype}; "
            "make one with grid.isin(values) or grid.map(table)"
        )
    if isinstance(cells, Path):
        cells = cells.cells
    path = locate_all(passable, cells).tolist()

    straightener = Straightener(
        passable,
        **_side_tables(frame.lattice),
        shorter_way=partial(_shorter_way, frame) if any(frame.wraps) else None,
        cut_corners=bool(cut_corners),
    )
    kept = straightener.corners(path)

    reaches_the_end = bool(kept) and kept[-1] == len(path) - 1
    if path and not reaches_the_end:
        stuck_at = kept[-1] if kept else 0
        cell = passable._locator.cell(path[stuck_at])
        advice = "" if cut_corners or not kept else "; if it cuts a corner, pass cut_corners=True"
        raise ValueError(f"no straight line over open cells leads on from {tuple(cell)}{advice}")
    return passable._cells_at([path[place] for place in kept])


@cache
def _side_tables(lattice: Lattice[Any]) -> dict[str, Any]:
    """The arguments of ``Straightener`` that describe a lattice's sides."""
    units = np.eye(lattice.axes, dtype=int).tolist()
    sides = []
    normals = []
    dots = []
    for side in lattice.sides:
        normal = [lattice.dot(side, unit) for unit in units]
        # The kernel always reads three axes, so on a plane z is 0.
        sides.append((*side, 0)[:3])
        normals.append((*normal, 0)[:3])
        dots.append([lattice.dot(side, other) for other in lattice.sides])

    tables = {"sides": sides, "normals": normals, "dots": dots}
    return {name: flat_table(np.array(table), np.int64) for name, table in tables.items()}


def _shorter_way(frame: Frame[Any], *way: int) -> Offset:
    """The shortest offset to the same cell of a wrapped grid, as (x, y, z)."""
    return (*frame.shorter_way(*way), 0)[:3]
