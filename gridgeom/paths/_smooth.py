"""Straightening a path."""

from __future__ import annotations

from functools import cache
from operator import add, sub
from typing import Any

from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.kinds import C, Cells
from gridgeom._lattice.lines import touched
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._lookup import check_boolean
from gridgeom.paths._results import Path


def smooth(passable: AnyGrid[C], cells: Path[C] | Cells) -> list[C]:
    r"""Return the corners of a path when it is pulled straight.

    They are some of its cells, both ends included, such that the straight line from each to the
    next touches only open cells, and none can be dropped. On a wrapped grid a line takes the
    shorter way round.

    Raises
    ------
    ValueError
        If no such line leads on from one of the cells, as where the path cuts a wall's corner.

    Examples
    --------
    >>> floor = Grid.from_text("....\n###.\n###.").isin(".")
    >>> [tuple(cell) for cell in smooth(floor, shortest_path(floor, (0, 0), (3, 2)))]
    [(0, 0), (3, 0), (3, 2)]
    """
    frame = checked_grid(passable, "passable")._frame
    check_boolean(passable, "passable")
    lattice = frame.lattice
    given = as_cells(cells.cells if isinstance(cells, Path) else cells, lattice).coords()
    path = list(map(passable.normalize, given))

    @cache
    def is_clear(one: int, other: int) -> bool:
        shift = map(sub, *(frame.center(*frame.place(path[k])) for k in (other, one)))
        laps = [
            (d + n) // (2 * n) * n * w
            for d, n, w in zip(shift, frame.shape, frame.wraps, strict=True)
        ]
        end = frame.coord(*map(sub, frame.place(path[other]), laps))
        way = tuple(map(sub, end, path[one]))[: lattice.axes]
        line = (lattice.make(*map(add, path[one], step)) for step in touched(lattice, way))
        return all(passable.get(cell, False) for cell in line)

    kept = [0] if path and passable[path[0]] else []
    while path and (not kept or kept[-1] < len(path) - 1):
        far = _furthest(is_clear, kept[-1], len(path) - 1) if kept else None
        if far is None:
            cell = path[kept[-1] if kept else 0]
            raise ValueError(f"no straight line over open cells leads on from {tuple(cell)}")
        # Reaching further may make the last corners needless.
        while len(kept) > 1 and is_clear(kept[-2], far):
            kept.pop()
        kept.append(far)
    return [path[k] for k in kept]


def _furthest(is_clear: Any, start: int, last: int) -> int | None:
    """A far cell that is in a clear line, found in few tries by doubling and then halving."""
    good = next((k for k in range(start + 1, last + 1) if is_clear(start, k)), None)
    if good is None:
        return None
    stride, is_growing = 1, True
    while stride and good < last:
        if is_clear(start, min(good + stride, last)):
            good = min(good + stride, last)
        else:
            is_growing = False
        stride = stride * 2 if is_growing else stride // 2
    return good
