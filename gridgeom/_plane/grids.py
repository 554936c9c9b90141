"""The kind of grid that holds each layout's cells."""

from __future__ import annotations

from typing import Any, cast

from gridgeom import hex
from gridgeom._arrays.convert import Array
from gridgeom._lattice.layout import BaseLayout
from gridgeom.grid import Grid, HexGrid
from gridgeom.grid._base import G
from gridgeom.grid._hex import scheme_for


def grid_on(
    layout: BaseLayout[Any, G], array: Array, mask: Array | None, line: int, column: int
) -> G:
    """A grid from an array indexed ``[line, column]``, given its first line and column."""
    if not isinstance(layout, hex.Layout):
        return cast(G, Grid(array, origin=(column, line), mask=mask))
    if layout.orientation == "flat":
        # The lines of flat-top hexes run down the page.
        array, mask = array.T.copy(), None if mask is None else mask.T
    scheme = scheme_for(layout.orientation)
    origin = hex.CubeCoord.from_offset(*layout._swap(column, line), scheme)
    return cast(G, HexGrid(array, scheme, origin=origin, mask=mask))
