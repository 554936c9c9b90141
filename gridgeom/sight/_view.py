"""What can be seen from a cell."""

from __future__ import annotations

from itertools import product
from operator import sub
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Bools, as_buffer
from gridgeom._errors import warn
from gridgeom._kernels.shadows import Shadowcaster
from gridgeom._lattice.cells import is_one_cell
from gridgeom._lattice.kinds import Cells, CoordLike, MetricName
from gridgeom._lattice.metrics import Metric
from gridgeom._lattice.shapes import disk_reach, exact_radius
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import check_boolean, existing
from gridgeom.grid._selection import locate_all
from gridgeom.sight import _beams


def field_of_view(
    transparent: G,
    origin: CoordLike | Cells,
    *,
    radius: float | None = None,
    metric: MetricName | None = None,
    cut_corners: bool = True,
) -> G:
    r"""Return a boolean grid of the cells seen from ``origin``.

    Between open cells, A sees B exactly when B sees A. Walls that face the viewer are seen. On a
    wrapped grid, sight goes the shorter way round each axis. Test a cell with ``seen[cell]``:
    ``cell in seen`` asks only whether it exists.

    Parameters
    ----------
    transparent
        A boolean grid; ``False`` blocks sight, as does a missing cell.
    origin
        A cell, or a collection of cells, to see what any of them sees.
    radius
        See only the cells of ``origin.disk(radius, metric=metric)``.
    metric
        By default it counts steps, so on squares the view is square.
    cut_corners
        When false, nothing is seen between two walls that meet at a corner.

    Examples
    --------
    >>> room = Grid.from_text("..#..\n.....")
    >>> print(field_of_view(room.isin("."), (0, 0)))
    11100
    11111
    """
    frame = _checked(transparent)
    measure = frame.lattice.metric(metric)
    if radius is None and metric is not None:
        warn("metric has no effect without a radius")
    deepest = sum(frame.shape)
    if radius is not None and radius >= 2 * deepest:
        radius = None
    if radius is not None:
        deepest = min(disk_reach(radius), deepest)
    viewers = (
        [transparent._flat(origin)]
        if is_one_cell(origin)
        else locate_all(transparent, origin).tolist()
    )
    seen = np.zeros(frame.shape, dtype=bool)
    for viewer in viewers:
        home = divmod(viewer, frame.shape[1])
        if radius is None and not any(frame.wraps):
            _cast(
                frame,
                existing(transparent, transparent._array),
                home,
                _beams.all_round(frame),
                deepest,
                cut_corners,
                seen,
            )
            continue
        box, is_clear, corner = _surroundings(transparent, home, deepest)
        viewer_in_box = tuple(map(sub, home, corner))
        lit = _cast(box, is_clear, viewer_in_box, _beams.all_round(frame), deepest, cut_corners)
        i, j = np.nonzero(lit)
        way = tuple(map(sub, box.to_offset(i, j), box.to_offset(*viewer_in_box)))
        kept = _is_shorter_way(frame, way) & _is_within(measure, radius, way)
        seen[frame.wrapped(i[kept] + corner[0], j[kept] + corner[1])] = True
    return transparent._with(existing(transparent, seen))


def line_of_sight(
    transparent: AnyGrid[Any], a: CoordLike, b: CoordLike, *, cut_corners: bool = True
) -> bool:
    """Return whether ``b`` is in the :func:`field_of_view` from ``a``, without computing all of it.

    Examples
    --------
    >>> floor = Grid.from_text("..#..").isin(".")
    >>> line_of_sight(floor, (0, 0), (2, 0)), line_of_sight(floor, (0, 0), (3, 0))
    (True, False)
    """
    frame = _checked(transparent)
    home, (i, j) = transparent.ij(a), transparent.ij(b)
    laps = [
        (-n, 0, n) if wraps else (0,) for n, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    for down, across in product(*laps):
        target = i + down, j + across
        way = tuple(map(sub, frame.to_offset(*target), frame.to_offset(*home)))
        if not _is_shorter_way(frame, way):
            continue
        depth = frame.lattice.metric(None).length(*way)
        box, is_clear, corner = frame, transparent._array, (0, 0)
        if any(frame.wraps) or transparent._exists is not None or not is_clear.flags.c_contiguous:
            box, is_clear, corner = _surroundings(transparent, home, depth)
        beams = _beams.toward(frame, way, depth)
        lit = _cast(box, is_clear, tuple(map(sub, home, corner)), beams, depth, cut_corners)
        if lit[tuple(map(sub, target, corner))]:
            return True
    return False


def _checked(transparent: AnyGrid[Any]) -> Frame[Any]:
    frame = checked_grid(transparent, "transparent")._frame
    frame.lattice.check_plane("sight")
    check_boolean(transparent, "transparent")
    check_size(transparent._array.size, "the field of view")
    return frame


def _surroundings(grid: AnyGrid[Any], home: Index, reach: int) -> tuple[Frame[Any], Bools, Any]:
    """The cells near the viewer, unrolled round wrapped edges: their frame, flags and corner."""
    frame, corner, shape = grid._frame, [], []
    for place, size, wraps in zip(home, frame.shape, frame.wraps, strict=True):
        # A spare line or two holds the cells that a ray to the last one can graze.
        far = min(reach, size // 2 + 2)
        first, last = (
            (place - far, place + far)
            if wraps
            else (max(place - reach, 0), min(place + reach, size - 1))
        )
        corner.append(first)
        shape.append(last - first + 1)
    key, _ = frame.reach(tuple(corner), tuple(shape))
    is_clear = grid._array[key] if grid._exists is None else grid._array[key] & grid._exists[key]
    return frame.boxed(tuple(corner), tuple(shape)), is_clear, tuple(corner)


def _cast(
    frame: Frame[Any],
    is_clear: Bools,
    home: Index,
    beams: Any,
    deepest: int,
    cut_corners: bool,
    seen: Bools | None = None,
) -> Bools:
    seen = np.zeros(frame.shape, dtype=bool) if seen is None else seen
    maps = as_buffer(is_clear.view(np.uint8), np.uint8), seen.view(np.uint8).ravel().data
    i, j = frame.center(*home)
    Shadowcaster(*maps, frame.shape[1], cut_corners).cast(i, j, beams, deepest)
    seen[home] = True
    return seen


def _is_shorter_way(frame: Frame[Any], way: tuple[Any, ...]) -> Any:
    """Whether an offset goes at most half way round each wrapped axis."""
    found = way[0] == way[0]
    for halves, size, wraps in zip(frame.halves(*way), frame.shape, frame.wraps, strict=True):
        found = found & (abs(halves) <= size) if wraps else found
    return found


def _is_within(metric: Metric, radius: float | None, way: tuple[Any, ...]) -> Any:
    if radius is None:
        return True
    (a, b), exact = way, exact_radius(radius)
    if metric.counts_steps:
        return metric.length(a, b) <= int(exact)
    top = int(b.min())
    first, last = np.array([metric.span(exact, row) for row in range(top, b.max() + 1)]).T
    return (first[b - top] <= a) & (a <= last[b - top])
