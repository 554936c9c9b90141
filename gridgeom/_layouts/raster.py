"""From polygons to cells, by scanning lines."""

from typing import NamedTuple

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Bools, Floats, Ints
from gridgeom._kernels import COMPILED
from gridgeom._lattice.shapes import expand
from gridgeom._layouts.embedding import Tiling
from gridgeom._layouts.scanlines import fill_between, flip_crossings
from gridgeom._layouts.union import union_border
from gridgeom._limits import check_size

# Centers are moved this far, in cells, so that rounding cannot pick the side of one on a border.
# The two differ, so that no likely border runs the way that a center moves.
_NUDGE_ALONG, _NUDGE_ACROSS = 2.718e-9, 1e-9
# Sorting one crossing of a line takes about as long as filling this many cells by flipping bits.
_CELLS_PER_CROSSING = 300

# Flags indexed [line, column], and the first line and column.
Patch = tuple[Bools, int, int]


class Bounds(NamedTuple):
    """The first of the lines that matter and the stop, and the same for places within a line."""

    lines: tuple[float, float]
    places: tuple[float, float]


_ANYWHERE = Bounds((-np.inf, np.inf), (-np.inf, np.inf))


def fill(tiling: Tiling, polygons: list[list[Floats]], contain: str, *, error: float) -> Patch:
    """``error`` is how far, in cells, rounding may have moved the polygons' points."""
    rings = [(number, ring) for number, rings in enumerate(polygons) for ring in rings]
    if not rings:
        return np.zeros((1, 1), dtype=bool), 0, 0
    owners = np.repeat([number for number, _ in rings], [len(ring) for _, ring in rings])
    starts = np.concatenate([ring for _, ring in rings])
    ends = np.concatenate([part for _, ring in rings for part in (ring[1:], ring[:1])])
    check_size(int(abs(ends - starts).sum()) * 100, "the polygon's border")
    tops, bottoms = downward(starts, ends)

    crossings, area = (bottoms - tops)[:, 1].sum(), np.ptp(starts[:, 0]) * np.ptp(starts[:, 1])
    if COMPILED and len(polygons) == 1 and crossings * _CELLS_PER_CROSSING > area:
        patch = _centers_by_flipping(tiling, tops, bottoms)
    else:
        _, lines, *ends_of_runs = spans(tiling, tops, bottoms, owners)
        patch = _centers_by_spans(lines, *(tiling.column(each, lines) for each in ends_of_runs))
    if contain == "full" and len(polygons) > 1:
        # A cell may be covered by several polygons together.
        tops, bottoms = border_of_union(polygons, error=error)
    if contain != "center":
        _, lines, places = crossed(tiling, tops, bottoms, error)
        patch = _marked(patch, lines, tiling.column(places, lines), flag=contain == "overlap")
    return patch or (np.zeros((1, 1), dtype=bool), round(starts[0, 1]), round(starts[0, 0]))


def _marked(patch: Patch | None, lines: Ints, columns: Ints, *, flag: bool) -> Patch | None:
    """The patch with some cells set to a flag, and grown to hold them."""
    if not len(lines):
        return patch
    flags, top, left = patch or (np.zeros((1, 1), dtype=bool), lines.item(0), columns.item(0))
    (up, down), (back, on) = (
        (max(first - int(places.min()), 0), max(int(places.max()) + 1 - first - size, 0))
        for places, first, size in zip((lines, columns), (top, left), flags.shape, strict=True)
    )
    flags, top, left = np.pad(flags, ((up, down), (back, on))), top - up, left - back
    flags[lines - top, columns - left] = flag
    return flags, top, left


def _centers_by_flipping(tiling: Tiling, tops: Floats, bottoms: Floats) -> Patch | None:
    """The fast path, when compiled, for one polygon with a long border. It sorts nothing."""
    corners = np.hstack([tops, bottoms]).ravel()
    xs, ys = corners[::2], corners[1::2]
    top, left = int(ys.min()) - 2, int(xs.min()) - 3
    height, width = int(ys.max()) + 2 - top, int(xs.max()) + 3 - left
    plane = np.zeros((height, -(-width // 64)), np.uint64)
    box, nudges = (top, left, 64 * plane.shape[1]), (_NUDGE_ALONG, _NUDGE_ACROSS)
    flip_crossings(plane.ravel().data, box, corners.data, tiling.skew, nudges)
    fill_between(plane.ravel().data)
    # The result is cut down to the lines and columns that hold a cell.
    lines, columns = np.flatnonzero(plane.any(axis=1)), bits.places(np.bitwise_or.reduce(plane))
    if not len(lines):
        return None
    kept = plane[lines[0] : lines[-1] + 1]
    kept = bits.shifted(kept.ravel(), columns.item(0)).reshape(kept.shape)
    flags = bits.unpack(kept, columns.item(-1) + 1 - columns.item(0))
    return flags, top + lines.item(0), left + columns.item(0)


def _centers_by_spans(lines: Ints, firsts: Ints, stops: Ints) -> Patch | None:
    if not len(lines):
        return None
    top, left = int(lines.min()), int(firsts.min())
    shape = int(lines.max()) - top + 1, int(stops.max()) - left
    # Runs of false and of true take turns, once the spans of polygons that overlap are merged.
    row_starts = (lines - top) * shape[1] - left
    order = np.argsort(row_starts + firsts, kind="stable")
    stops = np.maximum.accumulate(np.concatenate([[0], (row_starts + stops)[order]]))
    firsts = np.concatenate(
        [np.maximum((row_starts + firsts)[order], stops[:-1]), [shape[0] * shape[1]]]
    )
    lengths = np.diff(np.stack([stops, firsts], axis=1).ravel())
    return np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(shape), top, left


def downward(starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """Polygons that share an edge must compute the same numbers for it, so all run one way."""
    is_upward = (starts[:, 1] > ends[:, 1])[:, None]
    return np.where(is_upward, ends, starts), np.where(is_upward, starts, ends)


def border_of_union(parts: list[list[Floats]], *, error: float) -> tuple[Floats, Floats]:
    return downward(*union_border(parts, tolerance=_NUDGE_ALONG + 4 * error))


def _ceiling(numbers: Floats, limits: tuple[float, float]) -> Ints:
    return np.ceil(np.clip(numbers, *limits)).astype(np.int64)


def spans(
    tiling: Tiling, tops: Floats, bottoms: Floats, parts: Ints, bounds: Bounds = _ANYWHERE
) -> tuple[Ints, Ints, Ints, Ints]:
    """The runs of centers that are inside a part: its number, the line, the first place and a stop.

    ``parts`` has the part of each edge. The runs are in that order too.
    """
    edges, lines = expand(
        *(_ceiling(each[:, 1] - _NUDGE_ACROSS, bounds.lines) for each in (tops, bottoms))
    )
    (x, y), (x_end, y_end) = tops.take(edges, axis=0).T, bottoms.take(edges, axis=0).T
    # On an edge that is level but for rounding, the crossing could come out beyond either end.
    shares = np.clip((lines - y + _NUDGE_ACROSS) / (y_end - y), 0, 1)
    crossings = x + (x_end - x) * shares - tiling.skew * lines
    places, parts = _ceiling(crossings - _NUDGE_ALONG, bounds.places), parts[edges]
    # Along a line, a part's crossings go in and out by turns.
    if len(lines):
        top, left = lines.min(), places.min()
        height, width = int(lines.max() - top + 1), int(places.max() - left + 1)
        keys = np.sort((parts * height + lines - top) * width + places - left)
        rows, places = np.divmod(keys, width)
        (parts, lines), places = np.divmod(rows, height), places + left
        lines += top
    is_kept = places[::2] < places[1::2]
    return parts[::2][is_kept], lines[::2][is_kept], places[::2][is_kept], places[1::2][is_kept]


def crossed(
    tiling: Tiling, tops: Floats, bottoms: Floats, error: float, bounds: Bounds = _ANYWHERE
) -> tuple[Ints, Ints, Ints]:
    """Each edge's number, beside the line and place of each cell whose inside it passes through."""
    skew, shoulder, apex = tiling
    edges, lines = expand(
        _ceiling(tops[:, 1] - apex, bounds.lines), _ceiling(bottoms[:, 1] + apex, bounds.lines)
    )
    (x, y), (dx, dy) = tops[edges].T, (bottoms - tops)[edges].T
    # The part of each edge that is level with each line of cells.
    rise = np.where(dy > 0, dy, 1)
    enter, leave = (
        x
        + dx * np.where(dy > 0, np.clip(lines + way * apex - y, 0, dy) / rise, way > 0)
        - skew * lines
        for way in (-1, 1)
    )
    pairs, places = expand(
        _ceiling(np.minimum(enter, leave) - 0.5, bounds.places),
        _ceiling(np.maximum(enter, leave) + 0.5, bounds.places),
    )
    lines, dx, dy = lines[pairs], dx[pairs], dy[pairs]
    x, y = x[pairs] - places - skew * lines, y[pairs] - lines
    # Two convex shapes are apart exactly when some side's normal separates them.
    meets = np.ones(len(pairs), dtype=bool)
    for across, down in ((1, 0), (0, 1), (apex - shoulder, 0.5), (shoulder - apex, 0.5), (dy, -dx)):
        reach = np.maximum(abs(across) / 2 + abs(down) * shoulder, abs(down) * apex)
        start, way = across * x + down * y, across * dx + down * dy
        meets &= abs(start + way / 2) < abs(way) / 2 + reach * (1 - _NUDGE_ALONG - 4 * error)
    return edges[pairs[meets]], lines[meets], places[meets]
