from gridgeom._layouts.hex import Layout as Layout
from gridgeom.hex import batch as batch
from gridgeom.hex._coord import (
    CubeCoord as CubeCoord,
    FlatDirection as FlatDirection,
    PointyDirection as PointyDirection,
)
from gridgeom.hex._parts import Edge as Edge, Vertex as Vertex
from gridgeom.hex._shapes import (
    bounding_hexagon as bounding_hexagon,
    orientations as orientations,
    parallelogram as parallelogram,
    rectangle as rectangle,
    triangle as triangle,
    wedge as wedge,
)
