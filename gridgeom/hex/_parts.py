"""The edges and vertices of hexes."""

from __future__ import annotations

from gridgeom._lattice.aliases import CoordLike
from gridgeom._lattice.parts import BaseEdge, BaseVertex
from gridgeom._public import published_in
from gridgeom.hex._coord import LATTICE, CubeCoord


@published_in("gridgeom.hex")
class Edge(BaseEdge[CubeCoord, "Edge", "Vertex"]):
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


@published_in("gridgeom.hex")
class Vertex(BaseVertex[CubeCoord, Edge, "Vertex"]):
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
    _count = 3

    def __init__(self, a: CoordLike, b: CoordLike, c: CoordLike) -> None:
        self._set_cells(a, b, c)


Edge._classes = Vertex._classes = Edge, Vertex
