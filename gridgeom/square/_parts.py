"""The edges and vertices of squares."""

from __future__ import annotations

from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.parts import BaseEdge, BaseVertex, across_sides, meeting_at
from gridgeom._public import published_in
from gridgeom.square._coord import LATTICE, SquareCoord


@published_in("gridgeom.square")
class Edge(BaseEdge[SquareCoord]):
    """The edge between two squares that share a side: hashable, and equal from either side.

    Attributes
    ----------
    cells : tuple of SquareCoord
        The two cells, sorted.

    Examples
    --------
    >>> home = SquareCoord(0, 0)
    >>> wall = Edge(home, home.step("n"))
    >>> wall == Edge(home.step("n"), home), home in wall.cells
    (True, True)
    >>> wall == Edge.around(home)[0], len(wall.vertices())
    (True, 2)
    """

    cells: tuple[SquareCoord, SquareCoord]
    _lattice = LATTICE

    @staticmethod
    def around(cell: CoordLike) -> list[Edge]:
        """Return a cell's four edges, clockwise from north."""
        return [Edge(cell, other) for other in across_sides(LATTICE, cell)]

    def vertices(self) -> list[Vertex]:
        """Return the edge's two ends."""
        return [Vertex(*cells) for cells in self._ends()]


@published_in("gridgeom.square")
class Vertex(BaseVertex[SquareCoord]):
    """The corner where four cells meet: hashable, and equal from each of them.

    Attributes
    ----------
    cells : tuple of SquareCoord
        The four cells, sorted.

    Examples
    --------
    >>> home = SquareCoord(0, 0)
    >>> corner = Vertex(home, home.step("n"), home.step("ne"), home.step("e"))
    >>> all(corner in Vertex.around(cell) for cell in corner.cells)
    True
    >>> len(corner.edges()), len(corner.neighbors())
    (4, 4)
    """

    cells: tuple[SquareCoord, SquareCoord, SquareCoord, SquareCoord]
    _lattice = LATTICE

    def __init__(self, a: CoordLike, b: CoordLike, c: CoordLike, d: CoordLike) -> None:
        self._set_cells(a, b, c, d)

    @staticmethod
    def around(cell: CoordLike) -> list[Vertex]:
        """Return a cell's four corners, each at the clockwise end of its :meth:`Edge.around`."""
        return [Vertex(*meeting_at(LATTICE, cell, corner)) for corner in range(4)]

    def edges(self) -> list[Edge]:
        """Return the four edges that meet here."""
        return [Edge(*pair) for pair in self._pairs()]

    def neighbors(self) -> list[Vertex]:
        """Return the vertices at the far ends of :meth:`edges`."""
        return [end for edge in self.edges() for end in edge.vertices() if end != self]
