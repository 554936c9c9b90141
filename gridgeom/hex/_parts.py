"""Edges and vertices, named by the cells that meet there."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from gridgeom._core.lattice import CoordLike
from gridgeom.hex._coord import LATTICE, CubeCoord


def _meeting(*cells: CoordLike) -> tuple[CubeCoord, ...]:
    """Mutual neighbors, in the one order that makes equal parts compare equal."""
    ordered = tuple(sorted(map(LATTICE.coerce, cells)))
    for one, other in combinations(ordered, 2):
        if one.distance(other) != 1:
            raise ValueError(f"{one} and {other} are not neighbors")
    return ordered


@dataclass(frozen=True, order=True, init=False)
class Edge:
    """The edge between two neighboring cells: hashable, and equal from either side.

    Attributes
    ----------
    cells : tuple of CubeCoord
        The two cells, sorted.

    Examples
    --------
    >>> home = CubeCoord(0, 0, 0)
    >>> wall = Edge(home, home.step("n"))
    >>> wall == Edge(home.step("n"), home), home in wall.cells
    (True, True)
    >>> wall == Edge.around(home)[0], len(wall.vertices())
    (True, 2)
    """

    __module__ = "gridgeom.hex"
    cells: tuple[CubeCoord, CubeCoord]

    def __init__(self, a: CoordLike, b: CoordLike) -> None:
        object.__setattr__(self, "cells", _meeting(a, b))

    def __reduce__(self) -> tuple[Any, ...]:
        return Edge, self.cells

    @staticmethod
    def around(cell: CoordLike) -> list[Edge]:
        """Return a cell's six edges, in the order of its neighbors."""
        return [Edge(cell, other) for other in LATTICE.coerce(cell).neighbors()]

    def vertices(self) -> list[Vertex]:
        """Return the edge's two ends."""
        a, b = self.cells
        return [Vertex(a, b, b.rotate(degrees, center=a)) for degrees in (-60, 60)]


@dataclass(frozen=True, order=True, init=False)
class Vertex:
    """The corner where three cells meet: hashable, and equal from each of them.

    Attributes
    ----------
    cells : tuple of CubeCoord
        The three cells, sorted.

    Examples
    --------
    >>> home = CubeCoord(0, 0, 0)
    >>> corner = Vertex(home, home.step("n"), home.step("ne"))
    >>> all(corner in Vertex.around(cell) for cell in corner.cells)
    True
    >>> len(corner.edges()), len(corner.neighbors())
    (3, 3)
    """

    __module__ = "gridgeom.hex"
    cells: tuple[CubeCoord, CubeCoord, CubeCoord]

    def __init__(self, a: CoordLike, b: CoordLike, c: CoordLike) -> None:
        object.__setattr__(self, "cells", _meeting(a, b, c))

    def __reduce__(self) -> tuple[Any, ...]:
        return Vertex, self.cells

    @staticmethod
    def around(cell: CoordLike) -> list[Vertex]:
        """Return a cell's six corners, each at the clockwise end of its :meth:`Edge.around`."""
        ring = LATTICE.coerce(cell).neighbors()
        return [Vertex(cell, ring[k], ring[(k + 1) % 6]) for k in range(6)]

    def edges(self) -> list[Edge]:
        """Return the three edges that meet here."""
        return [Edge(a, b) for a, b in combinations(self.cells, 2)]

    def neighbors(self) -> list[Vertex]:
        """Return the vertices at the far ends of :meth:`edges`."""
        return [end for edge in self.edges() for end in edge.vertices() if end != self]
