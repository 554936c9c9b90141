"""The kind of grid that holds each layout's cells."""

from __future__ import annotations

from typing import Any, cast

from gridgeom import hex, square
from gridgeom._arrays.convert import Array
from gridgeom._layouts.base import BaseLayout
from gridgeom.grid import Grid, HexGrid
from gridgeom.grid._base import G
from gridgeom.grid._frame import Frame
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


def layout_for(frame: Frame[Any], layout: Any, *, hex_size: float) -> Any:
    """The layout, if it suits the frame's cells; for None, the plain one that does."""
    plain: Any = square.Layout()
    if frame.compass in (hex.FlatDirection, hex.PointyDirection):
        plain = hex.Layout(
            "flat" if frame.compass is hex.FlatDirection else "pointy", size=hex_size
        )
    if layout is None:
        return plain
    frame.lattice.check_plane("a layout")
    orientation = getattr(plain, "orientation", None)
    if not isinstance(layout, type(plain)) or getattr(layout, "orientation", None) != orientation:
        wanted = f"hex.Layout({orientation!r})" if orientation else "square.Layout"
        raise ValueError(f"these cells need a {wanted}, not {layout!r}")
    return layout
