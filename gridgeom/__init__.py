"""Exact, fast geometry on square, hexagonal and voxel grids."""

from typing import TYPE_CHECKING

from gridgeom._public import load_lazily

if TYPE_CHECKING:
    from gridgeom import filters as filters
    from gridgeom import grid as grid
    from gridgeom import hex as hex
    from gridgeom import paths as paths
    from gridgeom import regions as regions
    from gridgeom import search as search
    from gridgeom import sight as sight
    from gridgeom import spiral as spiral
    from gridgeom import square as square
    from gridgeom import voxel as voxel
    from gridgeom._errors import ParseError, TooLargeError
    from gridgeom._kernels import is_compiled
    from gridgeom._lattice.walk import Walk
    from gridgeom._layouts.outline import Outline
    from gridgeom._limits import get_size_limit, set_size_limit
    from gridgeom._text.files import read_text
    from gridgeom._text.paragraphs import split_blocks
    from gridgeom.grid._base import AnyGrid
    from gridgeom.grid._hex import HexGrid
    from gridgeom.grid._io.loading import load
    from gridgeom.grid._io.pickling import _empty_grid as _empty_grid
    from gridgeom.grid._square import Grid
    from gridgeom.grid._voxel import VoxelGrid
else:
    __getattr__, __dir__ = load_lazily(
        __name__,
        "._errors ._limits ._kernels ._text.files ._text.paragraphs ._lattice.walk .grid._base "
        ".grid._square .grid._hex .grid._voxel .grid._io.pickling .grid._io.loading "
        "._layouts.outline",
        also="filters grid hex paths regions search sight spiral square voxel _empty_grid",
    )

__version__ = "0.3.0"

# The subpackages are left out, so that a star import cannot hide the builtin hex.
__all__ = [
    "AnyGrid",
    "Grid",
    "HexGrid",
    "Outline",
    "ParseError",
    "TooLargeError",
    "VoxelGrid",
    "Walk",
    "get_size_limit",
    "is_compiled",
    "load",
    "read_text",
    "set_size_limit",
    "split_blocks",
]
