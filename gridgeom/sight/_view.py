"""What can be seen from a cell."""

from __future__ import annotations

from array import array
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Bools, as_buffer
from gridgeom._lattice.aliases import C, Cells, CoordLike, MetricName, Step
from gridgeom._lattice.description import cross, is_one_cell
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import check_boolean
from gridgeom.grid._selection import locate_some
from gridgeom.sight._clear_line import lit_slopes, sees
from gridgeom.sight._sectors import (
    HalfPlane,
    Range,
    Sector,
    column_limits,
    cone,
    sectors,
    view_range,
    within_map,
)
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
    wrapped grid, sight goes the shorter way round each axis. Test a cell with ``seen[cell]``.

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
    frame = _checked_frame(transparent)
    reach = view_range(frame, radius, metric)
    parts = _convex_parts(frame, facing, spread)
    beams = _sector_beams(frame) * len(parts)
    limits = _limits(frame, reach, parts)
    if is_one_cell(origin):
        viewers = [transparent._flat(origin)]
    else:
        viewers = locate_some(transparent, origin, "origin").tolist()

    seen = np.zeros(frame.shape, dtype=bool)
    deepest = reach.deepest
    is_plain = _is_plain(transparent)
    for viewer in viewers:
        home = divmod(viewer, frame.shape[1])
        if is_plain:
            _cast(frame, transparent._array, home, beams, limits, deepest, cut_corners, seen)
        else:
            _cast_in_copy(transparent, home, beams, limits, deepest, cut_corners, seen)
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
    frame = _checked_frame(transparent)
    start = transparent._flat(a)
    end = transparent._flat(b)
    if cut_corners and transparent._held.item(end) and True not in frame.wraps:
        return sees(transparent, start, end, sectors(frame.lattice))
    return start == end or _find_beam(transparent, start, end, cut_corners) is not None


def clear_line(
    transparent: AnyGrid[C], a: CoordLike, b: CoordLike, *, cut_corners: bool = True
) -> list[C] | None:
    r"""Return the line of cells by which :func:`line_of_sight` sees, or ``None`` if it does not.

    Use it for the flight of a missile. It has both ends, and every cell between them is open. It is
    ``transparent.line(a, b)`` if that is clear. But sight may also pass on the other side of a
    corner, or fall on just a part of a wall.

    Examples
    --------
    >>> floor = Grid.from_text(".#.\n...").isin(".")
    >>> [tuple(cell) for cell in clear_line(floor, (0, 0), (2, 1))]
    [(0, 0), (1, 1), (2, 1)]
    >>> print(clear_line(floor, (0, 0), (2, 0)))
    None
    """
    _checked_frame(transparent)
    start = transparent._flat(a)
    end = transparent._flat(b)
    if start == end:
        return transparent._cells_at([start])
    beam = _find_beam(transparent, start, end, cut_corners)
    if beam is None:
        return None
    sector, depth, column, slopes = beam
    out_x, out_y = sector.outward
    side_x, side_y = sector.sideways
    low, low_run, high, high_run = slopes

    # The line has the slope of the cell's center, or the nearest one in the beam. On the beam's
    # edge it keeps to the beam's side, and otherwise it breaks ties as line_to does.
    if column * low_run <= low * depth:
        rise = low
        run = low_run
        rounds_down = False
    elif column * high_run >= high * depth:
        rise = high
        run = high_run
        rounds_down = True
    else:
        rise = column
        run = depth
        rounds_down = side_x < side_y

    # Adding half of the divisor rounds to the nearest column, and one less breaks ties downward.
    half = run - 1 if rounds_down else run
    moved = transparent._locator.moved
    flat = []
    for row in range(depth):
        nearest = (2 * row * rise + half) // (2 * run)
        flat.append(moved(start, row * out_x + nearest * side_x, row * out_y + nearest * side_y, 0))
    flat.append(end)
    return transparent._cells_at(flat)


def _find_beam(
    grid: AnyGrid[Any], start: int, end: int, cut_corners: bool
) -> tuple[Sector, int, int, tuple[int, int, int, int]] | None:
    """The sector, depth and column at which one cell sees another, and the slopes that light it."""
    frame = grid._frame
    home_x, home_y = frame.to_offset(*frame.unflat(start))
    i, j = frame.unflat(end)
    # On a wrapped axis, the cell may be seen directly or across either edge.
    laps = [
        (0, -n, n) if wraps else (0,) for n, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    for down, across in product(*laps):
        x, y = frame.to_offset(i + down, j + across)
        dx = x - home_x
        dy = y - home_y
        depth = frame.lattice.metric(None).length(dx, dy)
        if any(a * dx + b * dy > c for a, b, c in within_map(frame, depth)):
            continue
        offset = (dx, dy)
        for sector in sectors(frame.lattice):
            column = cross(sector.outward, offset)
            if cross(offset, sector.sideways) == depth and sector.low * depth <= column <= depth:
                slopes = lit_slopes(grid, start, sector, depth, column, cut_corners)
                if slopes is not None:
                    return sector, depth, column, slopes
    return None


@lru_cache(maxsize=16)
def _sector_beams(frame: Frame[Any]) -> array[int]:
    """The beam of each sector, as the shadowcaster takes it."""
    beams = array("q")
    for outward, sideways, low in sectors(frame.lattice):
        beams.extend(frame.halves(*outward))
        beams.extend(frame.halves(*sideways))
        # The slopes are low / 1 and 1 / 1.
        beams.extend([low, 1, 1, 1])
    return beams


def _checked_frame(transparent: AnyGrid[Any]) -> Frame[Any]:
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


def _limits(frame: Frame[Any], reach: Range, parts: list[tuple[HalfPlane, ...]]) -> Any:
    """The columns that each beam may mark, as the shadowcaster takes them; empty for all."""
    wrapped_edges = within_map(frame, reach.deepest)
    is_cone = bool(parts[0])
    if reach.radius is None and not wrapped_edges and not is_cone:
        return _NO_LIMITS
    tables = [column_limits(frame.lattice, reach, part + wrapped_edges) for part in parts]
    return np.concatenate(tables, axis=None).data


def _is_plain(grid: AnyGrid[Any]) -> bool:
    """Whether the shadowcaster can read the grid's own array."""
    return grid._exists is None and not any(grid._frame.wraps) and grid._array.flags.c_contiguous


def _box_around(frame: Frame[Any], home: Index, reach: int) -> tuple[Index, Index]:
    """The corner and shape of the box that a view can reach, unrolled round wrapped edges."""
    corner = []
    shape = []
    for place, size, wraps in zip(home, frame.shape, frame.wraps, strict=True):
        if wraps:
            # A spare line or two holds the cells that a ray to the last one can graze.
            far = min(reach, size // 2 + 2)
            first = place - far
            last = place + far
        else:
            first = max(place - reach, 0)
            last = min(place + reach, size - 1)
        corner.append(first)
        shape.append(last - first + 1)
    return tuple(corner), tuple(shape)


def _cast_in_copy(
    grid: AnyGrid[Any],
    home: Index,
    beams: Any,
    limits: Any,
    deepest: int,
    cut_corners: bool,
    seen: Bools,
) -> None:
    """Mark a view on a grid that is not plain, by casting in a copy of the cells near ``home``."""
    frame = grid._frame
    corner, shape = _box_around(frame, home, deepest)
    key, _ = frame.box_keys(corner, shape)
    is_clear = grid._array[key]
    if grid._exists is not None:
        is_clear = is_clear & grid._exists[key]

    top, left = corner
    home_in_box = (home[0] - top, home[1] - left)
    lit = np.zeros(shape, dtype=bool)
    box = frame.boxed(corner, shape)
    _cast(box, is_clear, home_in_box, beams, limits, deepest, cut_corners, lit)
    if grid._exists is not None:
        lit &= grid._exists[key]

    if any(frame.wraps):
        # The box may hold a cell twice, and writing a dark copy would undo a lit one.
        i, j = np.nonzero(lit)
        seen[frame.wrapped(i + top, j + left)] = True
    else:
        seen[key] |= lit


def _cast(
    frame: Frame[Any],
    is_clear: Bools,
    home: Index,
    beams: Any,
    limits: Any,
    deepest: int,
    cut_corners: bool,
    seen: Bools,
) -> None:
    """Mark in ``seen`` the viewer's own cell, and the cells that the beams light."""
    clear_bytes = as_buffer(is_clear.view(np.uint8), np.uint8)
    seen_bytes = seen.view(np.uint8).ravel().data
    caster = Shadowcaster(clear_bytes, seen_bytes, frame.shape[1], cut_corners)
    i, j = frame.center(*home)
    caster.cast(i, j, beams, limits, deepest)
    seen[home] = True
