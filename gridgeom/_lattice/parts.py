"""Edges and vertices in a plane, named by the cells that meet there."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from operator import add, sub
from typing import Any, ClassVar, Generic

from gridgeom._lattice.aliases import C, CoordLike
from gridgeom._lattice.description import Lattice


@dataclass(frozen=True, order=True, init=False)
class Part(Generic[C]):
    # Sorted, so that equal parts compare equal.
    cells: tuple[C, ...]
    _lattice: ClassVar[Lattice[Any]]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.cells

    def _set_cells(self, *cells: CoordLike) -> None:
        ordered = tuple(sorted(map(self._lattice.coerce, cells)))
        joins = self._lattice.sides if len(cells) == 2 else self._lattice.steps
        for one, other in combinations(ordered, 2):
            if tuple(map(sub, other, one))[:2] not in joins:
                raise ValueError(
                    f"{one} and {other} are not neighbors across a side or at a vertex"
                )
        object.__setattr__(self, "cells", ordered)


class BaseEdge(Part[C]):
    def __init__(self, a: CoordLike, b: CoordLike) -> None:
        self._set_cells(a, b)

    def _ends(self) -> list[list[C]]:
        """The cells that meet at each end."""
        a, b = self.cells
        side = self._lattice.sides.index(tuple(map(sub, b, a))[:2])
        return [meeting_at(self._lattice, a, corner) for corner in (side - 1, side)]


class BaseVertex(Part[C]):
    def _pairs(self) -> list[tuple[C, C]]:
        """The pairs of its cells that share an edge."""
        pairs = combinations(self.cells, 2)
        return [(a, b) for a, b in pairs if tuple(map(sub, b, a))[:2] in self._lattice.sides]


def across_sides(lattice: Lattice[C], cell: CoordLike) -> list[C]:
    return [lattice.make(*map(add, lattice.coerce(cell), side)) for side in lattice.sides]


def meeting_at(lattice: Lattice[C], cell: CoordLike, corner: int) -> list[C]:
    """The cells at the corner that is at the clockwise end of a cell's side."""
    steps, per_side = lattice.steps, len(lattice.steps) // len(lattice.sides)
    around = [steps[(corner * per_side + k) % len(steps)] for k in range(per_side + 1)]
    home = lattice.coerce(cell)
    return [home, *(lattice.make(*map(add, home, step)) for step in around)]
