"""Offsets, edges and vertices on a grid whose opposite sides may be joined."""

from typing import Any

from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.parts import Part
from gridgeom.grid._stored import Stored


def displacement(grid: Stored, a: CoordLike, b: CoordLike) -> Any:
    frame = grid._frame
    offset = _normalized(grid, b) - _normalized(grid, a)
    return frame.lattice.make(*frame.shorter_way(*offset)) if any(frame.wraps) else offset


def normalized_part(grid: Stored, part: Part[Any]) -> Any:
    """An edge or a vertex, moved by whole laps until its first cell in the grid is normalized."""
    first = next((cell for cell in part.cells if cell in grid), part.cells[0])
    laps = _normalized(grid, first) - first
    return type(part)(*(cell + laps for cell in part.cells)) if any(laps) else part


def edge_between(grid: Stored, kind: Any, a: CoordLike, b: CoordLike) -> Any:
    lattice = grid._frame.lattice
    one, other = map(lattice.coerce, (a, b))
    # Where a grid is two cells round, two edges join a pair, and the cells as given tell which.
    if (other - one)[:2] not in lattice.sides:
        step = displacement(grid, one, other)
        other = one + step if step[:2] in lattice.sides else other
    return normalized_part(grid, kind(one, other))


def _normalized(grid: Stored, cell: CoordLike) -> Any:
    return grid._locator.cell(grid._flat(cell))
