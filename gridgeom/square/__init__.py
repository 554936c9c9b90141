"""The square lattice: coordinates, eight directions and shapes."""

from gridgeom.square import batch
from gridgeom.square._coord import SquareCoord
from gridgeom.square._direction import DIAGONAL, ORTHOGONAL, Direction
from gridgeom.square._shapes import orientations, rectangle

__all__ = [
    "DIAGONAL",
    "ORTHOGONAL",
    "Direction",
    "SquareCoord",
    "batch",
    "orientations",
    "rectangle",
]
