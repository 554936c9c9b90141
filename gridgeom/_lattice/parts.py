"""Edges and vertices in a plane, named by the cells that meet there."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from operator import add, sub
from typing import Any, ClassVar, Generic, TypeVar

from gridgeom._lattice.aliases import C, CoordLike
from gridgeom._lattice.description import Lattice

# A lattice's own Edge and Vertex.
E = TypeVar("E", bound="BaseEdge[Any, Any, Any]")
V = TypeVar("V", bound="BaseVertex[Any, Any, Any]")


@dataclass(frozen=True, order=True, init=False)
class Part(Generic[C]):
    # Sorted, so that equal parts compare equal.
    cells: tuple[C, ...]
    _lattice: ClassVar[Lattice[Any]]
    _classes: ClassVar[tuple[Any, Any]]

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


class BaseEdge(Part[C], Generic[C, E, V]):
    def __init__(self, a: CoordLike, b: CoordLike) -> None:
        self._set_cells(a, b)

    @classmethod
    def around(cls, cell: CoordLike) -> list[E]:
        """Return a cell's edges, clockwise from north."""
        home = cls._lattice.coerce(cell)
        return [cls._classes[0](home, home + cls._lattice.make(*s)) for s in cls._lattice.sides]

    def vertices(self) -> list[V]:
        """Return the edge's two ends."""
        a, b = self.cells
        side = self._lattice.sides.index(tuple(map(sub, b, a))[:2])
        return [self._classes[1](*_meeting_at(self._lattice, a, k)) for k in (side - 1, side)]


class BaseVertex(Part[C], Generic[C, E, V]):
    @classmethod
    def around(cls, cell: CoordLike) -> list[V]:
        """Return a cell's corners, each at the clockwise end of its edge in ``Edge.around``."""
        corners = range(len(cls._lattice.sides))
        return [cls._classes[1](*_meeting_at(cls._lattice, cell, k)) for k in corners]

    def edges(self) -> list[E]:
        """Return the edges that meet here: four on squares, and three on hexes."""
        pairs, sides = combinations(self.cells, 2), self._lattice.sides
        return [self._classes[0](a, b) for a, b in pairs if tuple(map(sub, b, a))[:2] in sides]

    def neighbors(self) -> list[V]:
        """Return the vertices at the far ends of :meth:`edges`."""
        return [end for edge in self.edges() for end in edge.vertices() if end != self]


def _meeting_at(lattice: Lattice[C], cell: CoordLike, corner: int) -> list[C]:
    """The cells at the corner that is at the clockwise end of a cell's side."""
    steps, per_side = lattice.steps, len(lattice.steps) // len(lattice.sides)
    around = [steps[(corner * per_side + k) % len(steps)] for k in range(per_side + 1)]
    home = lattice.coerce(cell)
    return [home, *(lattice.make(*map(add, home, step)) for step in around)]
