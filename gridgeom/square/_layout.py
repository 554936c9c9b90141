"""Between squares and pixels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gridgeom._lattice.layout import NUDGE, BaseLayout, Tiling
from gridgeom.square._coord import LATTICE, SquareCoord

if TYPE_CHECKING:
    from gridgeom.grid import Grid  # noqa: F401


@dataclass(frozen=True, init=False)
class Layout(BaseLayout[SquareCoord, "Grid"]):
    """Where squares lie on a screen or in a plane.

    Methods take one coordinate or point (a tuple), or an array of them, and answer in kind.

    Parameters
    ----------
    size
        A cell's side: a number, or ``(sx, sy)``. A negative ``sy`` gives y up.
    origin
        The pixel at the center of cell ``(0, 0)``.

    Examples
    --------
    >>> layout = Layout(size=32, origin=(16, 16))
    >>> layout.size, layout.origin, layout.from_pixel((40, 31))
    ((32.0, 32.0), (16.0, 16.0), SquareCoord(x=1, y=0))
    """

    __module__ = "gridgeom.square"
    size: tuple[float, float]
    origin: tuple[float, float]
    _lattice = LATTICE
    _tiling = Tiling(skew=0, shoulder=0.5, apex=0.5)
    _units = 1.0, 1.0

    def __init__(
        self, *, size: float | Sequence[float] = 1.0, origin: Sequence[float] = (0, 0)
    ) -> None:
        self._place(size, origin)

    def _containing(self, along: Any, across: Any, floor: Any) -> tuple[Any, Any]:
        return floor(along + (0.5 + NUDGE)), floor(across + (0.5 + NUDGE))
