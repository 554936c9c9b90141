"""What can be seen over uneven ground."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom._lattice.aliases import CoordLike, MetricName
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.sight._leveling import LARGEST_FLOAT, fit_plane
from gridgeom.sight._sectors import column_limits, sectors, view_range, within_map
from gridgeom.sight._surveyor import Surveyor

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped

# Floats hold every integer below this.
_LARGEST_INTEGER = 2.0**53
# Tracing lines for this many steps for each cell takes about as long as leveling the ground does.
_PATIENCE = 4.0


if TYPE_CHECKING:

    @overload
    def viewshed(
        heights: Untyped,
        origin: CoordLike,
        *,
        eye: float = 0,
        target: float = 0,
        radius: float | None = None,
        metric: MetricName | None = None,
    ) -> Untyped: ...
    @overload
    def viewshed(
        heights: HasUntypedClass[G],
        origin: CoordLike,
        *,
        eye: float = 0,
        target: float = 0,
        radius: float | None = None,
        metric: MetricName | None = None,
    ) -> G: ...


def viewshed(  # type: ignore[misc]
    heights: G,
    origin: CoordLike,
    *,
    eye: float = 0,
    target: float = 0,
    radius: float | None = None,
    metric: MetricName | None = None,
) -> G:
    """Return a boolean grid of the cells seen from ``origin`` over ground of these heights.

    A cell is seen if the straight line to it is nowhere under the ground; grazing is seeing. The
    ground is taken where the line crosses each ring of steps around the origin, linearly between
    the two cells there. This is decided exactly, for the numbers as they are stored.

    A missing or outside cell counts as the map's lowest ground. On a wrapped grid, sight goes the
    shorter way round each axis. The earth is taken to be flat.

    Time goes with the number of cells, but a cell too close to call in floats has its whole line
    traced. So an even slope of floats takes longer if the eye is at height 0.

    Parameters
    ----------
    eye
        The line starts this far above the origin's ground.
    target
        It ends this far above the other cell's.
    radius, metric
        See only the cells of ``origin.disk(radius, metric=metric)``.

    Raises
    ------
    ValueError
        If a height within the radius is NaN or infinite. Leave such cells out with a mask.

    Examples
    --------
    >>> ridge = Grid([[0, 1, 3, 1, 0, 9]])
    >>> print(viewshed(ridge, (0, 0), eye=2))
    111001
    >>> print(viewshed(ridge, (0, 0), eye=2, target=3))
    111101
    """
    frame = checked_grid(heights, "heights")._frame
    frame.lattice.check_plane("sight")
    check_size(frame.size, "the viewshed")
    for name, value in (("eye", eye), ("target", target)):
        if not 0 <= value < _LARGEST_INTEGER:
            raise ValueError(f"{name} must be a height above the ground, from 0 up, not {value}")

    home = heights._flat(origin)
    reach = view_range(frame, radius, metric)
    edges = within_map(frame, reach.deepest, frame.unflat(home))
    array = _readable(heights._array)
    seen = np.zeros(frame.shape, dtype=bool)
    seen.flat[home] = True
    surveyor = Surveyor(
        heights,
        array,
        seen.view(np.uint8).ravel().data,
        home=home,
        deepest=reach.deepest,
        eye=float(eye),
        target=float(target),
        largest=LARGEST_FLOAT if array.dtype.kind == "f" else _LARGEST_INTEGER,
        find_lowest=partial(_lowest, heights, home),
        patience=_PATIENCE,
    )

    tables = column_limits(frame.lattice, reach, edges)
    for sector, limits in zip(sectors(frame.lattice), tables, strict=True):
        is_done = surveyor.view(sector, limits.ravel().data)
        if not is_done:
            fit = fit_plane(surveyor, limits, base=float(array.item(home)))
            surveyor.view_leveled(fit.tilt_out, fit.tilt_side, fit.band, fit.deepest)
    return heights._with(seen)


def _readable(array: Array) -> Array:
    """The heights in a type that the kernel reads, copied only if they must be."""
    if array.dtype.kind not in "biuf":
        raise TypeError(
            f"heights must be a numeric grid, not one of {array.dtype}; make one with "
            "grid.map(table)"
        )
    is_half_or_long_double = array.dtype.char in "eg"
    dtype = np.dtype(float) if is_half_or_long_double else array.dtype.newbyteorder("=")
    return np.require(array, dtype, requirements="A")


def _lowest(heights: AnyGrid[Any], home: int) -> float:
    array = heights._array
    return float(array.min(where=heights.mask, initial=array.item(home)))
