"""From polygons to cells, by scanning lines."""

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


def fill(tiling: Tiling, polygons: list[list[Floats]], contain: str, *, error: float) -> Patch:
    """``error`` is how far, in cells, rounding may have moved the polygons' points."""
    rings = [(number, ring) for number, rings in enumerate(polygons) for ring in rings]
    if not rings:
        return np.zeros((1, 1), dtype=bool), 0, 0
    owners = np.repeat([number for number, _ in rings], [len(ring) for _, ring in rings])
    starts = np.concatenate([ring for _, ring in rings])
    ends = np.concatenate([part for _, ring in rings for part in (ring[1:], ring[:1])])
    check_size(int(abs(ends - starts).sum()) * 100, "the polygon's border")
    tops, bottoms = _downward(starts, ends)

    crossings, area = (bottoms - tops)[:, 1].sum(), np.ptp(starts[:, 0]) * np.ptp(starts[:, 1])
    if COMPILED and len(polygons) == 1 and crossings * _CELLS_PER_CROSSING > area:
        patch = _centers_by_flipping(tiling, tops, bottoms)
    else:
        patch = _centers_by_spans(*_spans(tiling, tops, bottoms, owners))
    if contain == "full" and len(polygons) > 1:
        # A cell may be covered by several polygons together.
        tops, bottoms = _downward(*union_border(polygons, tolerance=_NUDGE_ALONG + 4 * error))
    if contain != "center":
        patch = _marked(patch, *_crossed(tiling, tops, bottoms, error), flag=contain == "overlap")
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


def _downward(starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """Polygons that share an edge must compute the same numbers for it, so all run one way."""
    is_upward = (starts[:, 1] > ends[:, 1])[:, None]
    return np.where(is_upward, ends, starts), np.where(is_upward, starts, ends)


def _ceiling(numbers: Floats) -> Ints:
    return np.ceil(numbers).astype(np.int64)


def _spans(tiling: Tiling, tops: Floats, bottoms: Floats, owners: Ints) -> tuple[Ints, Ints, Ints]:
    """The lines, first columns and stops of the runs of centers that are inside."""
    edges, lines = expand(*(_ceiling(each[:, 1] - _NUDGE_ACROSS) for each in (tops, bottoms)))
    (x, y), (dx, dy) = tops[edges].T, (bottoms - tops)[edges].T
    # On an edge that is level but for rounding, the crossing could come out beyond either end.
    crossings = x + dx * np.clip((lines - y + _NUDGE_ACROSS) / dy, 0, 1) - tiling.skew * lines
    columns = tiling.column(_ceiling(crossings - _NUDGE_ALONG), lines)
    # Along a line, a polygon's crossings go in and out by turns.
    if len(lines):
        top, left = lines.min(), columns.min()
        height, width = int(lines.max() - top + 1), int(columns.max() - left + 1)
        keys = np.sort((owners[edges] * height + lines - top) * width + columns - left)
        lines, columns = keys // width % height + top, keys % width + left
    lines, firsts, stops = lines[::2], columns[::2], columns[1::2]
    return lines[firsts < stops], firsts[firsts < stops], stops[firsts < stops]


def _crossed(tiling: Tiling, tops: Floats, bottoms: Floats, error: float) -> tuple[Ints, Ints]:
    """The lines and columns of the cells whose insides an edge passes through."""
    skew, shoulder, apex = tiling
    edges, lines = expand(_ceiling(tops[:, 1] - apex), _ceiling(bottoms[:, 1] + apex))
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
        _ceiling(np.minimum(enter, leave) - 0.5), _ceiling(np.maximum(enter, leave) + 0.5)
    )
    lines, dx, dy = lines[pairs], dx[pairs], dy[pairs]
    x, y = x[pairs] - places - skew * lines, y[pairs] - lines
    # Two convex shapes are apart exactly when some side's normal separates them.
    meets = np.ones(len(pairs), dtype=bool)
    for across, down in ((1, 0), (0, 1), (apex - shoulder, 0.5), (shoulder - apex, 0.5), (dy, -dx)):
        reach = np.maximum(abs(across) / 2 + abs(down) * shoulder, abs(down) * apex)
        start, way = across * x + down * y, across * dx + down * dy
        meets &= abs(start + way / 2) < abs(way) / 2 + reach * (1 - _NUDGE_ALONG - 4 * error)
    return lines[meets], tiling.column(places[meets], lines[meets])
