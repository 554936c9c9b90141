"""The hexagonal lattice: cube coordinates, directions, shapes, edges, vertices and pixels."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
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
else:
    __getattr__, __dir__ = load_lazily(__name__, "._coord ._parts ._shapes .._layouts.hex")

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
