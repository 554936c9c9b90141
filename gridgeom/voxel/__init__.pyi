from gridgeom.voxel import batch as batch
from gridgeom.voxel._boxes import Box as Box, BoxSet as BoxSet
from gridgeom.voxel._coord import (
    CORNERS as CORNERS,
    EDGES as EDGES,
    FACES as FACES,
    ROTATIONS as ROTATIONS,
    VoxelCoord as VoxelCoord,
)
from gridgeom.voxel._shapes import orientations as orientations
