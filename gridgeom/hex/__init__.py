"""The hexagonal lattice: cube coordinates, directions, shapes, edges, vertices and pixels."""

from gridgeom._layouts.hex import Layout
from gridgeom.hex import batch
from gridgeom.hex._coord import CubeCoord, FlatDirection, PointyDirection
from gridgeom.hex._parts import Edge, Vertex
from gridgeom.hex._shapes import (
    bounding_hexagon,
    orientations,
    parallelogram,
    rectangle,
    triangle,
    wedge,
)

__all__ = [
    "CubeCoord",
    "Edge",
    "FlatDirection",
    "Layout",
    "PointyDirection",
    "Vertex",
    "batch",
    "bounding_hexagon",
    "orientations",
    "parallelogram",
    "rectangle",
    "triangle",
    "wedge",
]
