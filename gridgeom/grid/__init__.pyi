from gridgeom.grid._base import AnyGrid as AnyGrid
from gridgeom.grid._hex import HexGrid as HexGrid
from gridgeom.grid._square import Grid as Grid
from gridgeom.grid._voxel import VoxelGrid as VoxelGrid
