"""The voxel lattice: cubes in three dimensions."""

from gridgeom.voxel import batch
from gridgeom.voxel._boxes import Box, BoxSet
from gridgeom.voxel._coord import CORNERS, EDGES, FACES, ROTATIONS, VoxelCoord
from gridgeom.voxel._shapes import orientations

__all__ = [
    "CORNERS",
    "EDGES",
    "FACES",
    "ROTATIONS",
    "Box",
    "BoxSet",
    "VoxelCoord",
    "batch",
    "orientations",
]
