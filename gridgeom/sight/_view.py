"""What can be seen from a cell."""

from __future__ import annotations

from array import array
from functools import lru_cache
from itertools import product
from operator import sub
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
    frame = _checked(transparent)
    reach = view_range(frame, radius, metric)
    parts = _convex_parts(frame, facing, spread)
    wrapped = within_map(frame, reach.deepest)
    beams = _all_round(frame) * len(parts)
    limits = _NO_LIMITS
    if reach.radius is not None or wrapped or parts[0]:
        tables = [column_limits(frame.lattice, reach, part + wrapped) for part in parts]
        limits = np.concatenate(tables, axis=None).data
    viewers = (
        [transparent._flat(origin)]
        if is_one_cell(origin)
        else locate_some(transparent, origin, "origin").tolist()
    )
    seen = np.zeros(frame.shape, dtype=bool)
    is_plain = _is_plain(transparent)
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
    start = transparent._flat(a)
    end = transparent._flat(b)
    if cut_corners and transparent._held.item(end) and True not in frame.wraps:
        return sees(transparent, start, end, sectors(frame.lattice))
    return start == end or _beam(transparent, start, end, cut_corners) is not None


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
    _checked(transparent)
    start = transparent._flat(a)
    end = transparent._flat(b)
    if start == end:
        return transparent._cells_at([start])
    if (beam := _beam(transparent, start, end, cut_corners)) is None:
        return None
    (outward, sideways, _), depth, column, (low, low_run, high, high_run) = beam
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
        rounds_down = sideways[0] < sideways[1]
    columns = ((2 * row * rise + run - rounds_down) // (2 * run) for row in range(depth))
    moved = transparent._locator.moved
    out_x, out_y = outward
    side_x, side_y = sideways
    flat = [
        moved(start, row * out_x + lit * side_x, row * out_y + lit * side_y, 0)
        for row, lit in enumerate(columns)
    ]
    return transparent._cells_at([*flat, end])


def _beam(
    grid: AnyGrid[Any], start: int, end: int, cut_corners: bool
) -> tuple[Sector, int, int, tuple[int, int, int, int]] | None:
    """The sector, depth and column at which one cell sees another, and the slopes that light it."""
    frame = grid._frame
    home = frame.to_offset(*frame.unflat(start))
    i, j = frame.unflat(end)
    laps = [
        (0, -n, n) if wraps else (0,) for n, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    for down, across in product(*laps):
        way = tuple(map(sub, frame.to_offset(i + down, j + across), home))
        depth = frame.lattice.metric(None).length(*way)
        if any(a * way[0] + b * way[1] > c for a, b, c in within_map(frame, depth)):
            continue
        for sector in sectors(frame.lattice):
            column = cross(sector.outward, way)
            is_in_sector = (
                cross(way, sector.sideways) == depth and sector.low * depth <= column <= depth
            )
            if is_in_sector and (
                slopes := lit_slopes(grid, start, sector, depth, column, cut_corners)
            ):
                return sector, depth, column, slopes
    return None


@lru_cache(maxsize=16)
def _all_round(frame: Frame[Any]) -> array[int]:
    """The beam of each sector, as the shadowcaster takes it."""
    beams = array("q")
    for outward, sideways, low in sectors(frame.lattice):
        beams.extend([*frame.halves(*outward), *frame.halves(*sideways), low, 1, 1, 1])
    return beams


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
    frame = grid._frame
    corner = []
    shape = []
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
