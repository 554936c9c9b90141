"""The kind of grid that holds each layout's cells."""

from typing import Any

from gridgeom._arrays.convert import Array
from gridgeom._layouts.embedding import Embedding
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._hex import HexGrid, scheme_for
from gridgeom.grid._square import Grid
from gridgeom.hex._coord import CubeCoord


def grid_on(
    embedding: Embedding, array: Array, mask: Array | None, line: int, column: int
) -> AnyGrid[Any]:
    """A grid from an array indexed ``[line, column]``, given its first line and column."""
    if embedding.lattice.coord is not CubeCoord:
        return Grid(array, origin=(column, line), mask=mask)
    if embedding.is_flat:
        # The lines of flat-top hexes run down the page.
        array, mask = array.T.copy(), None if mask is None else mask.T
    scheme = scheme_for("flat" if embedding.is_flat else "pointy")
    origin = CubeCoord.from_offset(*embedding.swap(column, line), scheme)
    return HexGrid(array, scheme, origin=origin, mask=mask)
