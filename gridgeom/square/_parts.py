"""The edges and vertices of squares."""

from __future__ import annotations

from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.parts import BaseEdge, BaseVertex
from gridgeom._public import published_in
from gridgeom.square._coord import LATTICE, SquareCoord


@published_in("gridgeom.square")
class Edge(BaseEdge[SquareCoord, "Edge", "Vertex"]):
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


@published_in("gridgeom.square")
class Vertex(BaseVertex[SquareCoord, Edge, "Vertex"]):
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
    _count = 4

    def __init__(self, a: CoordLike, b: CoordLike, c: CoordLike, d: CoordLike) -> None:
        self._set_cells(a, b, c, d)


Edge._classes = Vertex._classes = Edge, Vertex
