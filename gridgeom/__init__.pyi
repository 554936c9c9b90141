from gridgeom import (
    filters as filters,
    grid as grid,
    hex as hex,
    paths as paths,
    regions as regions,
    search as search,
    sight as sight,
    spiral as spiral,
    square as square,
    voxel as voxel,
)
from gridgeom._errors import ParseError as ParseError, TooLargeError as TooLargeError
from gridgeom._kernels import is_compiled as is_compiled
from gridgeom._lattice.walk import Walk as Walk
from gridgeom._layouts.outline import Outline as Outline
from gridgeom._limits import get_size_limit as get_size_limit, set_size_limit as set_size_limit
from gridgeom._text.files import read_text as read_text
from gridgeom._text.paragraphs import split_blocks as split_blocks
from gridgeom.grid._base import AnyGrid as AnyGrid
from gridgeom.grid._hex import HexGrid as HexGrid
from gridgeom.grid._io.loading import load as load
from gridgeom.grid._io.pickling import _empty_grid as _empty_grid
from gridgeom.grid._square import Grid as Grid
from gridgeom.grid._voxel import VoxelGrid as VoxelGrid

__version__: str
