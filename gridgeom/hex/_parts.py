"""The edges and vertices of hexes."""

from __future__ import annotations

from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.parts import BaseEdge, BaseVertex, across_sides, meeting_at
from gridgeom._public import published_in
from gridgeom.hex._coord import LATTICE, CubeCoord


@published_in("gridgeom.hex")
class Edge(BaseEdge[CubeCoord]):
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

    cells: tuple[CubeCoord, CubeCoord]
    _lattice = LATTICE

    @staticmethod
    def around(cell: CoordLike) -> list[Edge]:
        """Return a cell's six edges, clockwise from north."""
        return [Edge(cell, other) for other in across_sides(LATTICE, cell)]

    def vertices(self) -> list[Vertex]:
        """Return the edge's two ends."""
        return [Vertex(*cells) for cells in self._ends()]


@published_in("gridgeom.hex")
class Vertex(BaseVertex[CubeCoord]):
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

    cells: tuple[CubeCoord, CubeCoord, CubeCoord]
    _lattice = LATTICE

    def __init__(self, a: CoordLike, b: CoordLike, c: CoordLike) -> None:
        self._set_cells(a, b, c)

    @staticmethod
    def around(cell: CoordLike) -> list[Vertex]:
        """Return a cell's six corners, each at the clockwise end of its :meth:`Edge.around`."""
        return [Vertex(*meeting_at(LATTICE, cell, corner)) for corner in range(6)]

    def edges(self) -> list[Edge]:
        """Return the three edges that meet here."""
        return [Edge(*pair) for pair in self._pairs()]

    def neighbors(self) -> list[Vertex]:
        """Return the vertices at the far ends of :meth:`edges`."""
        return [end for edge in self.edges() for end in edge.vertices() if end != self]
