"""Between hexes and pixels. Flat-top hexes are pointy-top ones with x and y swapped."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

import numpy as np

from gridgeom._errors import unknown_option
from gridgeom._layouts.base import NUDGE, BaseLayout, Tiling
from gridgeom.hex._coord import LATTICE, CubeCoord

if TYPE_CHECKING:
    from gridgeom.grid import HexGrid  # noqa: F401

Orientation: TypeAlias = Literal["flat", "pointy"]

REGULAR = Tiling(skew=0.5, shoulder=1 / 3, apex=2 / 3)


@dataclass(frozen=True, init=False, repr=False)
class Layout(BaseLayout[CubeCoord, "HexGrid"]):
    """Where hexes lie on a screen or in a plane.

    Methods take one coordinate or point (a tuple), or an array of them, and answer in kind.

    Parameters
    ----------
    orientation
        ``"flat"`` or ``"pointy"``.
    size
        From a hex's center to a corner: a number, or ``(sx, sy)``. A negative ``sy`` gives y up.
    origin
        The pixel at the center of cell ``(0, 0, 0)``.

    Examples
    --------
    >>> layout = Layout("flat", size=10, origin=(100, 100))
    >>> layout.orientation, layout.size, layout.origin
    ('flat', (10.0, 10.0), (100.0, 100.0))
    """

    __module__ = "gridgeom.hex"
    orientation: Orientation
    size: tuple[float, float]
    origin: tuple[float, float]
    # Layouts that were stored without one are regular.
    _tiling: Tiling = REGULAR
    _lattice = LATTICE
    _units = math.sqrt(3), 1.5

    def __init__(
        self,
        orientation: Orientation,
        *,
        size: float | Sequence[float] = 1.0,
        origin: Sequence[float] = (0, 0),
    ) -> None:
        if orientation not in ("flat", "pointy"):
            raise unknown_option("orientation", orientation, ("flat", "pointy"))
        object.__setattr__(self, "orientation", orientation)
        self._place(size, origin)

    @classmethod
    def from_tile(
        cls,
        orientation: Orientation,
        width: float,
        height: float,
        side: float,
        *,
        origin: Sequence[float] = (0, 0),
    ) -> Self:
        """Fit hexes that need not be regular to a tile, as Tiled describes it.

        Parameters
        ----------
        width, height
            The tile's bounding box.
        side
            The length of the two sides that lie along that box: Tiled's ``hexsidelength``. With
            0 the hexes are staggered diamonds, and two of a cell's neighbors meet it at a point.
        origin
            The pixel at the center of cell ``(0, 0, 0)``.

        Examples
        --------
        >>> layout = Layout.from_tile("pointy", 32, 32, 8, origin=(16, 16))
        >>> layout.from_pixel((16, 30.5)).to_offset("odd-r")
        (0, 0)
        """
        regular = cls(orientation)
        wide, long = regular._swap(width, height)
        if not (0 < wide < math.inf and 0 < long < math.inf and 0 <= side <= long):
            raise ValueError(
                f"a tile needs a positive size, and a side of at least 0 and at most {long}; got "
                f"{width} by {height} with a side of {side}"
            )
        pitch = (float(long) + float(side)) / 2
        size = regular._swap(float(wide) / cls._units[0], pitch / cls._units[1])
        layout = cls(orientation, size=size, origin=origin)
        layout.__setstate__({"shoulder": float(side) / 2 / pitch})
        return layout

    def __repr__(self) -> str:
        if self._tiling == REGULAR:
            return (
                f"Layout(orientation={self.orientation!r}, size={self.size}, origin={self.origin})"
            )
        wide, pitch = map(math.prod, zip(self._swap(*self.size), self._units, strict=True))
        tile = *self._swap(wide, 2 * pitch * self._tiling.apex), 2 * pitch * self._tiling.shoulder
        sizes = ", ".join(f"{length:.12g}" for length in tile)
        return f"Layout.from_tile({self.orientation!r}, {sizes}, origin={self.origin})"

    def __getstate__(self) -> dict[str, Any]:
        state = {"orientation": self.orientation, "size": self.size, "origin": self.origin}
        return state if self._tiling == REGULAR else state | {"shoulder": self._tiling.shoulder}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        shoulder = vars(self).pop("shoulder", REGULAR.shoulder)
        if shoulder != REGULAR.shoulder:
            vars(self)["_tiling"] = Tiling(REGULAR.skew, shoulder, 1 - shoulder)

    def _swap(self, first: Any, second: Any) -> tuple[Any, Any]:
        return (first, second) if self.orientation == "pointy" else (second, first)

    def _across_of_corner(self, line: Any, part: Any) -> Any:
        # One line's apex is the next line's shoulder, so every corner is measured as a shoulder.
        nearest = (part + 1) // 3
        return (line * 1.0 + nearest) + (part - 3 * nearest) * self._tiling.shoulder

    def _containing(self, along: Any, across: Any, floor: Any) -> tuple[Any, Any]:
        """Three families of lines cut each hex into six triangles; find the point's triangle.

        Unlike rounding, flooring treats every cell alike, which keeps ties on one side.
        """
        if self._tiling is not REGULAR:
            # Stretching the bands between shoulders and apexes makes the hexes regular.
            # Half the nudge settles a tie between bands, and leaves the rest for the sides.
            moved, (_, shoulder, apex) = across + NUDGE / 2, self._tiling
            within = np.interp(moved - floor(moved), [0, shoulder, apex, 1], [0, 1 / 3, 2 / 3, 1])
            across = floor(moved) + within - NUDGE / 2
        upright = 2 * along + NUDGE
        slanted = 1.5 * across - along + NUDGE
        first, second, third = floor(upright), floor(slanted), floor(upright + slanted)
        return floor((first - second + 1.5) / 3), floor((second + third + 2.5) / 3)
