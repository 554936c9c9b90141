"""Between hexes and pixels. Flat-top hexes are pointy-top ones with x and y swapped."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from gridgeom._errors import unknown_option
from gridgeom._layouts.base import BaseLayout
from gridgeom._layouts.embedding import HEX_UNITS, REGULAR_HEXES, Embedding, Tiling
from gridgeom._public import published_in
from gridgeom.grid._hex import HexGrid
from gridgeom.hex._coord import LATTICE, CubeCoord

Orientation: TypeAlias = Literal["flat", "pointy"]


@published_in("gridgeom.hex")
@dataclass(frozen=True, init=False, repr=False)
class Layout(BaseLayout[CubeCoord, HexGrid]):
    """Where hexes lie on a screen or in a plane.

    Each method takes one coordinate or point, as a tuple, or else an array of them.
    To pan or zoom, pass a layout to ``dataclasses.replace`` with another ``origin`` or ``size``.

    Parameters
    ----------
    orientation
        ``"flat"`` or ``"pointy"``.
    size
        From a hex's center to a corner: a number, or ``(sx, sy)``. A negative ``sy`` gives y up.
    origin
        The pixel at the center of cell ``(0, 0, 0)``.
    rotation
        Turns the whole map about ``origin``, by any number of degrees. That is clockwise as drawn,
        with y down or, if ``sy`` is negative, up.

    Examples
    --------
    >>> layout = Layout("flat", size=10, origin=(100, 100))
    >>> layout.orientation, layout.size, layout.origin, layout.rotation
    ('flat', (10.0, 10.0), (100.0, 100.0), 0.0)
    >>> Layout("flat", size=10, rotation=45).from_pixel((12, -12))
    CubeCoord(q=0, r=-1, s=1)
    """

    orientation: Orientation
    size: tuple[float, float]
    origin: tuple[float, float]
    # Layouts that were stored without these are upright and regular.
    rotation: float = 0.0
    _tiling: Tiling = REGULAR_HEXES
    _lattice = LATTICE

    def __init__(
        self,
        orientation: Orientation,
        *,
        size: float | Sequence[float] = 1.0,
        origin: Sequence[float] = (0, 0),
        rotation: float = 0.0,
        _tiling: Tiling = REGULAR_HEXES,
    ) -> None:
        if orientation not in ("flat", "pointy"):
            raise unknown_option("orientation", orientation, ("flat", "pointy"))
        # dataclasses.replace passes every field, the private one included.
        vars(self).update(orientation=orientation, rotation=rotation, _tiling=_tiling)
        self._place(size, origin)

    def _place(self, size: float | Sequence[float], origin: Sequence[float]) -> None:
        super()._place(size, origin)
        if not math.isfinite(self.rotation):
            raise ValueError(f"rotation must be a finite number of degrees, not {self.rotation}")
        vars(self)["rotation"] = float(self.rotation)

    @classmethod
    def from_tile(
        cls,
        orientation: Orientation,
        width: float,
        height: float,
        side: float,
        *,
        origin: Sequence[float] = (0, 0),
        rotation: float = 0.0,
    ) -> Self:
        """Fit hexes that need not be regular to a tile, as Tiled describes it.

        Parameters
        ----------
        width, height
            The tile's bounding box.
        side
            The length of the two sides that lie along that box: Tiled's ``hexsidelength``. With
            0 the hexes are staggered diamonds, and two of a cell's neighbors meet it at a point.
        origin, rotation
            As for the class.

        Examples
        --------
        >>> layout = Layout.from_tile("pointy", 32, 32, 8, origin=(16, 16))
        >>> layout.from_pixel((16, 30.5)).to_offset("odd-r")
        (0, 0)
        """
        swap = cls(orientation)._embedding.swap
        # These are the tile's sizes along the lines of cells and across them.
        along, across = swap(width, height)
        if not (0 < along < math.inf and 0 < across < math.inf and 0 <= side <= across):
            raise ValueError(
                f"a tile needs a positive size, and a side of at least 0 and at most {across}; got "
                f"{width} by {height} with a side of {side}"
            )
        # The pitch is the distance from one line to the next.
        pitch = (float(across) + float(side)) / 2
        unit_along, unit_across = HEX_UNITS
        size = swap(float(along) / unit_along, pitch / unit_across)
        layout = cls(orientation, size=size, origin=origin, rotation=rotation)
        layout.__setstate__({"shoulder": float(side) / 2 / pitch})
        return layout

    def __repr__(self) -> str:
        place = f"origin={self.origin}"
        if self.rotation:
            place += f", rotation={self.rotation}"
        if self._tiling == REGULAR_HEXES:
            return f"Layout(orientation={self.orientation!r}, size={self.size}, {place})"

        # Work back to the arguments of from_tile.
        swap = self._embedding.swap
        size_along, size_across = swap(*self.size)
        unit_along, unit_across = HEX_UNITS
        pitch = size_across * unit_across
        width, height = swap(size_along * unit_along, 2 * pitch * self._tiling.apex)
        side = 2 * pitch * self._tiling.shoulder
        sizes = ", ".join(f"{length:.12g}" for length in (width, height, side))
        return f"Layout.from_tile({self.orientation!r}, {sizes}, {place})"

    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = {
            "orientation": self.orientation,
            "size": self.size,
            "origin": self.origin,
        }
        if self.rotation:
            state["rotation"] = self.rotation
        if self._tiling != REGULAR_HEXES:
            state["shoulder"] = self._tiling.shoulder
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        shoulder = vars(self).pop("shoulder", REGULAR_HEXES.shoulder)
        if shoulder != REGULAR_HEXES.shoulder:
            vars(self)["_tiling"] = Tiling(REGULAR_HEXES.skew, shoulder, 1 - shoulder)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from gridgeom._layouts import schemas

        return schemas.hex_layout(cls)

    @cached_property
    def _embedding(self) -> Embedding:
        is_flat = self.orientation == "flat"
        upright = Embedding(LATTICE, self._tiling, self.origin, self.size, is_flat=is_flat)
        degrees = self.rotation % 360
        if not degrees:
            return upright

        # With y up, clockwise is the other way. A product of complex numbers does the rotating.
        radians = math.radians(math.copysign(degrees, self.size[1]))
        rotation = cmath.rect(1, radians)
        along = rotation * complex(*upright.vector_at(1, 0))
        across = rotation * complex(*upright.vector_at(0, 1))
        basis = (along.real, along.imag), (across.real, across.imag)
        return Embedding(
            LATTICE, self._tiling, self.origin, self.size, is_flat=is_flat, basis=basis
        )
