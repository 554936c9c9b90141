"""What can be seen from a cell."""

from __future__ import annotations

from array import array
from itertools import product
from operator import sub
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Bools, as_buffer
from gridgeom._lattice.aliases import Cells, CoordLike, MetricName, Step
from gridgeom._lattice.cells import is_one_cell
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import check_boolean
from gridgeom.grid._selection import locate_some
from gridgeom.sight import _beams
from gridgeom.sight._clear_line import sees
from gridgeom.sight._sectors import HalfPlane, column_limits, cone, sectors, view_range, within_map
from gridgeom.sight._shadows import Shadowcaster

_NO_LIMITS: Any = array("q")


def field_of_view(
    transparent: G,
    origin: CoordLike | Cells,
    *,
    radius: float | None = None,
    metric: MetricName | None = None,
    cut_corners: bool = True,
    facing: Step | None = None,
    spread: float | None = None,
) -> G:
    r"""Return a boolean grid of the cells seen from ``origin``, by symmetric shadowcasting.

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
    facing, spread
        See only the origin, and the cells whose centers are at most ``spread / 2`` degrees from
        ``facing``, which is a direction or any offset. This is exactly the full view, cut to that
        angle, so cells on the cone's edges are in it.

    Examples
    --------
    >>> room = Grid.from_text("..#..\n.....")
    >>> print(field_of_view(room.isin("."), (0, 0)))
    11100
    11111
    >>> print(field_of_view(Grid.full(5, 3, True), (2, 2), facing="n", spread=90))
    11111
    01110
    00100
    """
    frame = _checked(transparent)
    reach = view_range(frame, radius, metric)
    parts, wrapped = _convex_parts(frame, facing, spread), within_map(frame, reach.deepest)
    beams, limits = _beams.all_round(frame) * len(parts), _NO_LIMITS
    if reach.radius is not None or wrapped or parts[0]:
        tables = [column_limits(frame.lattice, reach, part + wrapped) for part in parts]
        limits = np.concatenate(tables, axis=None).data
    viewers = (
        [transparent._flat(origin)]
        if is_one_cell(origin)
        else locate_some(transparent, origin, "origin").tolist()
    )
    seen, is_plain = np.zeros(frame.shape, dtype=bool), _is_plain(transparent)
    for viewer in viewers:
        home = divmod(viewer, frame.shape[1])
        if is_plain:
            _cast(frame, transparent._array, home, beams, limits, reach.deepest, cut_corners, seen)
            continue
        box, is_clear, corner, key = _surroundings(transparent, home, reach.deepest)
        home_in_box = tuple(map(sub, home, corner))
        lit = _cast(box, is_clear, home_in_box, beams, limits, reach.deepest, cut_corners)
        if transparent._exists is not None:
            lit &= transparent._exists[key]
        if any(frame.wraps):
            # The box may hold a cell twice, and writing a dark copy would undo a lit one.
            i, j = np.nonzero(lit)
            seen[frame.wrapped(i + corner[0], j + corner[1])] = True
        else:
            seen[key] |= lit
    return transparent._with(seen)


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
    start, end = transparent._flat(a), transparent._flat(b)
    if cut_corners and transparent._held.item(end) and True not in frame.wraps:
        return sees(transparent, start, end, sectors(frame.lattice))
    home, (i, j) = frame.unflat(start), frame.unflat(end)
    laps = [
        (-n, 0, n) if wraps else (0,) for n, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    for down, across in product(*laps):
        target = i + down, j + across
        way = tuple(map(sub, frame.to_offset(*target), frame.to_offset(*home)))
        depth = frame.lattice.metric(None).length(*way)
        if any(a * way[0] + b * way[1] > c for a, b, c in within_map(frame, depth)):
            continue
        box, is_clear, corner = frame, transparent._array, (0, 0)
        if not _is_plain(transparent):
            box, is_clear, corner, _ = _surroundings(transparent, home, depth)
        beams, home_in_box = _beams.toward(frame, way, depth), tuple(map(sub, home, corner))
        lit = _cast(box, is_clear, home_in_box, beams, _NO_LIMITS, depth, cut_corners)
        if lit[tuple(map(sub, target, corner))]:
            return True
    return False


def _checked(transparent: AnyGrid[Any]) -> Frame[Any]:
    frame = checked_grid(transparent, "transparent")._frame
    frame.lattice.check_plane("sight")
    check_boolean(transparent, "transparent")
    check_size(transparent._array.size, "the field of view")
    return frame


def _convex_parts(
    frame: Frame[Any], facing: Step | None, spread: float | None
) -> list[tuple[HalfPlane, ...]]:
    """The sides of each convex part of the view. The full circle is one part with no sides."""
    if spread is None:
        if facing is not None:
            raise ValueError("facing needs spread=, the cone's angle in degrees; 360 is all round")
        return [()]
    if not 0 <= spread <= 360:
        raise ValueError(f"spread must be from 0 to 360 degrees, not {spread}")
    if facing is None:
        if spread < 360:
            raise ValueError("spread needs facing=, the direction in which the cone points")
        return [()]
    offset = frame.offset(facing)
    if not any(offset):
        raise ValueError("facing must not be a zero offset")
    return [()] if spread == 360 else cone(frame.lattice, offset, float(spread))


def _is_plain(grid: AnyGrid[Any]) -> bool:
    """Whether the shadowcaster can read the grid's own array."""
    return grid._exists is None and not any(grid._frame.wraps) and grid._array.flags.c_contiguous


def _surroundings(
    grid: AnyGrid[Any], home: Index, reach: int
) -> tuple[Frame[Any], Bools, Any, Any]:
    """The cells near the viewer, unrolled round wrapped edges.

    Gives their frame, their flags, their corner in the grid's array, and the key that takes them.
    """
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
    return frame.boxed(tuple(corner), tuple(shape)), is_clear, tuple(corner), key


def _cast(
    frame: Frame[Any],
    is_clear: Bools,
    home: Index,
    beams: Any,
    limits: Any,
    deepest: int,
    cut_corners: bool,
    seen: Bools | None = None,
) -> Bools:
    seen = np.zeros(frame.shape, dtype=bool) if seen is None else seen
    maps = as_buffer(is_clear.view(np.uint8), np.uint8), seen.view(np.uint8).ravel().data
    i, j = frame.center(*home)
    Shadowcaster(*maps, frame.shape[1], cut_corners).cast(i, j, beams, limits, deepest)
    seen[home] = True
    return seen
