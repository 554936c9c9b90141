"""The layout that a grid gets when the caller gives none."""

from functools import cache
from typing import Any

from gridgeom._layouts import hex, square
from gridgeom.grid._frame import Frame
from gridgeom.hex._coord import FlatDirection, PointyDirection


def layout_for(frame: Frame[Any], layout: Any, *, hex_size: float) -> Any:
    """The layout, if it suits the frame's cells; for None, the plain one that does."""
    plain = _plain_layout(frame.compass, hex_size)
    if layout is None:
        return plain
    frame.lattice.check_plane("a layout")
    orientation = getattr(plain, "orientation", None)
    if not isinstance(layout, type(plain)) or getattr(layout, "orientation", None) != orientation:
        wanted = f"hex.Layout({orientation!r})" if orientation else "square.Layout"
        raise ValueError(f"these cells need a {wanted}, not {layout!r}")
    return layout


@cache
def _plain_layout(compass: type | None, hex_size: float) -> Any:
    if compass in (FlatDirection, PointyDirection):
        return hex.Layout("flat" if compass is FlatDirection else "pointy", size=hex_size)
    return square.Layout()
