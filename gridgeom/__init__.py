"""Exact, fast geometry on square, hexagonal and voxel grids."""

import sys
from typing import TYPE_CHECKING

from gridgeom import _loading
from gridgeom._errors import ParseError, TooLargeError
from gridgeom._kernels import is_compiled
from gridgeom._limits import get_size_limit, set_size_limit

__version__ = "0.4.0"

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
_SUBPACKAGES = "filters", "hex", "paths", "regions", "search", "sight", "spiral", "square", "voxel"

# A program that uses only coordinates should not wait for numpy, so each of these names is imported
# when it is first asked for. The imports are written out so that freezers can follow them.
if TYPE_CHECKING:
    from gridgeom import (
        filters as filters,
        hex as hex,
        paths as paths,
        regions as regions,
        search as search,
        sight as sight,
        spiral as spiral,
        square as square,
        voxel as voxel,
    )
    from gridgeom._lattice.walk import Walk
    from gridgeom._layouts.outline import Outline
    from gridgeom._text.files import read_text
    from gridgeom._text.paragraphs import split_blocks
    from gridgeom.grid._base import AnyGrid
    from gridgeom.grid._hex import HexGrid
    from gridgeom.grid._io.loading import load
    from gridgeom.grid._square import Grid
    from gridgeom.grid._voxel import VoxelGrid
else:

    def __getattr__(name: str) -> object:
        if name in _SUBPACKAGES:
            return _import_subpackage(name)
        # Pickles of grids name _empty_grid.
        if name in __all__ or name == "_empty_grid":
            return _loading.publish(globals(), name, _import_home(name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, *_SUBPACKAGES})

    def _import_subpackage(name: str) -> object:
        # import_module would be shorter, but a freezer could not see what it imports.
        match name:
            case "filters":
                import gridgeom.filters
            case "hex":
                import gridgeom.hex
            case "paths":
                import gridgeom.paths
            case "regions":
                import gridgeom.regions
            case "search":
                import gridgeom.search
            case "sight":
                import gridgeom.sight
            case "spiral":
                import gridgeom.spiral
            case "square":
                import gridgeom.square
            case "voxel":
                import gridgeom.voxel  # noqa: F401
        return sys.modules[f"gridgeom.{name}"]

    def _import_home(name: str) -> object:
        """Import the module that defines a public name, and return it."""
        import numpy  # noqa: F401

        # A program that only follows a list of moves should not wait for all three lattices.
        if name not in ("Walk", "read_text", "split_blocks"):
            import gridgeom._prerequisites  # noqa: F401

        match name:
            case "AnyGrid":
                import gridgeom.grid._base as home
            case "Grid":
                import gridgeom.grid._square as home
            case "HexGrid":
                import gridgeom.grid._hex as home
            case "VoxelGrid":
                import gridgeom.grid._voxel as home
            case "Outline":
                import gridgeom._layouts.outline as home
            case "Walk":
                import gridgeom._lattice.walk as home
            case "load":
                import gridgeom.grid._io.loading as home
            case "read_text":
                import gridgeom._text.files as home
            case "split_blocks":
                import gridgeom._text.paragraphs as home
            case "_empty_grid":
                import gridgeom.grid._io.pickling as home
        return home
