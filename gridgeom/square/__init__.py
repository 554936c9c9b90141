"""The square lattice: coordinates, eight directions, shapes, boxes, edges, vertices and pixels."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom._layouts.square import Layout
    from gridgeom.square import batch
    from gridgeom.square._boxes import Box, BoxSet
    from gridgeom.square._coord import DIAGONAL, ORTHOGONAL, Direction, SquareCoord
    from gridgeom.square._parts import Edge, Vertex
    from gridgeom.square._shapes import orientations, rectangle
else:
    __getattr__, __dir__ = load_lazily(
        __name__, "._coord ._parts ._shapes ._boxes .._layouts.square"
    )

__all__ = [
    "DIAGONAL",
    "ORTHOGONAL",
    "Box",
    "BoxSet",
    "Direction",
    "Edge",
    "Layout",
    "SquareCoord",
    "Vertex",
    "batch",
    "orientations",
    "rectangle",
]
