"""From polygons to cells, by scanning lines. Time goes with the polygon's length, not its area."""

from __future__ import annotations

import numpy as np

from gridgeom._arrays.convert import Bools, Floats, Ints
from gridgeom._lattice.layout import Tiling
from gridgeom._lattice.shapes import expand
from gridgeom._limits import check_size
from gridgeom._plane.union import union_border

# Centers are moved this far, in cells, so that rounding cannot pick the side of one on a border.
# The two differ, so that no likely border runs the way that a center moves.
_NUDGE_ALONG, _NUDGE_ACROSS = 2.718e-9, 1e-9


def fill(
    tiling: Tiling, polygons: list[list[Floats]], contain: str, *, error: float
) -> tuple[Bools, int, int]:
    """The cells' flags, indexed ``[line, column]``, and the first line and column.

    ``error`` is how far, in cells, rounding may have moved the polygons' points.
    """
    rings = [(number, ring) for number, rings in enumerate(polygons) for ring in rings]
    if not rings:
        return np.zeros((1, 1), dtype=bool), 0, 0
    owners = np.repeat([number for number, _ in rings], [len(ring) for _, ring in rings])
    starts = np.concatenate([ring for _, ring in rings])
    ends = np.concatenate([part for _, ring in rings for part in (ring[1:], ring[:1])])
    check_size(int(abs(ends - starts).sum()) * 100, "the polygon's border")
    tops, bottoms = _downward(starts, ends)

    lines, firsts, stops = _spans(tiling, tops, bottoms, owners)
    crossed_lines = crossed = lines[:0]
    if contain == "full" and len(polygons) > 1:
        # A cell may be covered by several polygons together.
        tops, bottoms = _downward(*union_border(polygons, tolerance=_NUDGE_ALONG + 4 * error))
    if contain != "center":
        crossed_lines, crossed = _crossed(tiling, tops, bottoms, error)
    every_line = np.concatenate([lines, lines, crossed_lines])
    every_column = np.concatenate([firsts, stops - 1, crossed])
    if not len(every_line):
        return np.zeros((1, 1), dtype=bool), round(starts[0, 1]), round(starts[0, 0])
    top, left = int(every_line.min()), int(every_column.min())
    shape = int(every_line.max()) - top + 1, int(every_column.max()) - left + 1
    # Runs of false and of true take turns, once the spans of polygons that overlap are merged.
    row_starts = (lines - top) * shape[1] - left
    order = np.argsort(row_starts + firsts, kind="stable")
    stops = np.maximum.accumulate(np.concatenate([[0], (row_starts + stops)[order]]))
    firsts = np.concatenate(
        [np.maximum((row_starts + firsts)[order], stops[:-1]), [shape[0] * shape[1]]]
    )
    lengths = np.diff(np.stack([stops, firsts], axis=1).ravel())
    flags = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(shape)
    flags[crossed_lines - top, crossed - left] = contain == "overlap"
    return flags, top, left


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
    crossings = x + dx * ((lines - y + _NUDGE_ACROSS) / dy) - tiling.skew * lines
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
