"""The voxel lattice: cubes in three dimensions."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom.voxel import batch
    from gridgeom.voxel._boxes import Box, BoxSet
    from gridgeom.voxel._coord import CORNERS, EDGES, FACES, ROTATIONS, VoxelCoord
    from gridgeom.voxel._shapes import orientations
else:
    __getattr__, __dir__ = load_lazily(__name__, "._coord ._shapes ._boxes")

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
