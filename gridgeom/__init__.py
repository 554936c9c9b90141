"""Exact, fast geometry on square and hexagonal grids."""

from gridgeom import hex as hex
from gridgeom import paths as paths
from gridgeom import regions as regions
from gridgeom import search as search
from gridgeom import sight as sight
from gridgeom import spiral as spiral
from gridgeom import square as square
from gridgeom._core.walk import Walk
from gridgeom._errors import ParseError, TooLargeError
from gridgeom._limits import get_size_limit, set_size_limit
from gridgeom._text.files import read_text
from gridgeom._text.lines import split_blocks
from gridgeom.grid import Grid, HexGrid

__version__ = "0.1.0"

# The subpackages are left out, so that a star import cannot hide the builtin hex.
__all__ = [
    "Grid",
    "HexGrid",
    "ParseError",
    "TooLargeError",
    "Walk",
    "get_size_limit",
    "read_text",
    "set_size_limit",
    "split_blocks",
]
