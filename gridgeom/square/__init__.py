"""The square lattice: coordinates, eight directions, shapes, boxes, edges, vertices and pixels."""

from gridgeom._layouts.square import Layout
from gridgeom.square import batch
from gridgeom.square._boxes import Box, BoxSet
from gridgeom.square._coord import DIAGONAL, ORTHOGONAL, Direction, SquareCoord
from gridgeom.square._parts import Edge, Vertex
from gridgeom.square._shapes import orientations, rectangle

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
