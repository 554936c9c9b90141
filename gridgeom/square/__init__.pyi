from gridgeom._layouts.square import Layout as Layout
from gridgeom.square import batch as batch
from gridgeom.square._boxes import Box as Box, BoxSet as BoxSet
from gridgeom.square._coord import (
    DIAGONAL as DIAGONAL,
    ORTHOGONAL as ORTHOGONAL,
    Direction as Direction,
    SquareCoord as SquareCoord,
)
from gridgeom.square._parts import Edge as Edge, Vertex as Vertex
from gridgeom.square._shapes import orientations as orientations, rectangle as rectangle
