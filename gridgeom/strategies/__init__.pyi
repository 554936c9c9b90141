from gridgeom.strategies._grids import (
    grids as grids,
    hex_grids as hex_grids,
    voxel_grids as voxel_grids,
)
from gridgeom.strategies._values import (
    cube_coords as cube_coords,
    flat_directions as flat_directions,
    pointy_directions as pointy_directions,
    square_boxes as square_boxes,
    square_coords as square_coords,
    square_directions as square_directions,
    voxel_boxes as voxel_boxes,
    voxel_coords as voxel_coords,
)
