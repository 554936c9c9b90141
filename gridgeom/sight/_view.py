"""What can be seen from a cell."""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np

from gridgeom._core.exact import Bools, Ints
from gridgeom._core.lattice import CoordLike, Metric, Pair, cross
from gridgeom._core.shapes import disk_reach, exact_radius
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._moves import shape_of
from gridgeom.sight._cast import cast, sectors

G = TypeVar("G", bound=BaseGrid[Any])


def field_of_view(
    transparent: G, origin: CoordLike, *, radius: float | None = None, metric: str | None = None
) -> G:
    r"""Return a boolean grid of the cells seen from ``origin``.

    Between open cells, A sees B exactly when B sees A. Walls that face the viewer are seen.

    Parameters
    ----------
    transparent
        A boolean grid, not wrapped; ``False`` blocks sight, as does a missing cell.
    radius, metric
        See only the cells of ``origin.disk(radius, metric=metric)``.

    Examples
    --------
    >>> room = Grid.from_text("..#..\n.....")
    >>> print(field_of_view(room.isin("."), (0, 0)))
    11100
    11111
    """
    is_clear, frame = _clear_cells(transparent), transparent._frame
    measure, home = frame.lattice.metric(metric), transparent.ij(origin)
    beams, furthest = sectors(frame.lattice), frame.height + frame.width
    if radius is None or radius >= 2 * furthest:
        seen = _lit(frame, is_clear, home, beams, furthest)
    else:
        seen = _lit(frame, is_clear, home, beams, disk_reach(radius))
        _keep_within(frame, seen, home, measure, radius)
    return transparent._with(transparent._existing(seen))


def line_of_sight(transparent: BaseGrid[Any], a: CoordLike, b: CoordLike) -> bool:
    """Return whether ``b`` is in the :func:`field_of_view` from ``a``, without computing all of it.

    Examples
    --------
    >>> floor = Grid.from_text("..#..").isin(".")
    >>> line_of_sight(floor, (0, 0), (2, 0)), line_of_sight(floor, (0, 0), (3, 0))
    (True, False)
    """
    is_clear, frame = _clear_cells(transparent), transparent._frame
    home, target = transparent.ij(a), transparent.ij(b)
    (home_a, home_b), (target_a, target_b) = frame.to_offset(*home), frame.to_offset(*target)
    way = target_a - home_a, target_b - home_b
    depth = frame.lattice.metric(None).length(*way)
    beams = []
    for out_a, out_b, side_a, side_b, low, _, high, _ in sectors(frame.lattice).tolist():
        column = cross((out_a, out_b), way)
        if cross(way, (side_a, side_b)) == depth and low * depth <= column <= high * depth:
            # Only the slopes that fall on the target matter.
            first, last = (
                max(2 * column - 1, 2 * depth * low),
                min(2 * column + 1, 2 * depth * high),
            )
            beams.append((out_a, out_b, side_a, side_b, first, 2 * depth, last, 2 * depth))
    return bool(_lit(frame, is_clear, home, np.array(beams, dtype=np.int64), depth)[target])


def _clear_cells(transparent: BaseGrid[Any]) -> Bools:
    if checked_grid(transparent, "transparent").wrap:
        raise ValueError(
            "sight is not defined on a wrapped grid, where a cell lies in many directions; "
            "crop a window around the viewer, smaller than the grid, and look in that"
        )
    return transparent._flags("transparent").ravel()


def _lit(frame: Frame[Any], is_clear: Bools, home: Pair, beams: Ints, deepest: int) -> Bools:
    viewer = is_clear, shape_of(frame), *frame.to_offset(*home), beams, deepest
    _, arguments = cast.run_until_done(lambda: (*viewer, np.zeros(len(is_clear), dtype=bool)))
    seen: Bools = arguments[-1].reshape(frame.height, frame.width)
    seen[home] = True
    return seen


def _keep_within(frame: Frame[Any], seen: Bools, home: Pair, metric: Metric, radius: float) -> None:
    deepest = disk_reach(radius)
    top, left = max(home[0] - deepest, 0), max(home[1] - deepest, 0)
    window = seen[top : home[0] + deepest + 1, left : home[1] + deepest + 1]
    i, j = np.nonzero(window)
    (a, b), (home_a, home_b) = frame.to_offset(i + top, j + left), frame.to_offset(*home)
    a, b, exact = a - home_a, b - home_b, exact_radius(radius)
    first_row = int(b.min())
    first, last = np.array([metric.span(row, exact) for row in range(first_row, b.max() + 1)]).T
    window[i, j] = (first[b - first_row] <= a) & (a <= last[b - first_row])
