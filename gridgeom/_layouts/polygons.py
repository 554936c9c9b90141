"""Filling one polygon, in a grid that is just large enough for it."""

from typing import Any

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Bools
from gridgeom._kernels import COMPILED
from gridgeom._layouts.embedding import Embedding, Tiling
from gridgeom._layouts.geojson import as_polygons, rings_of
from gridgeom._layouts.grids import grid_on
from gridgeom._layouts.raster import (
    ANYWHERE,
    NUDGE_ACROSS,
    NUDGE_ALONG,
    Scanner,
    Spans,
    check_contain,
)
from gridgeom._layouts.scanlines import fill_between, flip_crossings
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid

# Sorting one crossing of a line takes about as long as filling this many cells by flipping bits.
_CELLS_PER_CROSSING = 300

# Flags indexed [line, column], and the first line and column.
Patch = tuple[Bools, int, int]


def cells_in(embedding: Embedding, polygon: object, contain: str) -> AnyGrid[Any]:
    check_contain(contain)
    scanner = Scanner(embedding, rings_of([as_polygons(polygon)]), ANYWHERE)
    points = scanner.rings.points
    patch = None
    if len(points):
        area = np.prod([np.ptp(np.clip(each, -1e100, 1e100)) + 1 for each in points.T])
        check_size(int(area), "the grid of the polygon's cells")
        scanner.check_length(counts_places=True)
        is_long = (scanner.bottoms - scanner.tops)[:, 1].sum() * _CELLS_PER_CROSSING > area
        if COMPILED and contain == "center" and is_long and len(scanner.rings.owners) == 1:
            patch = _centers_by_flipping(scanner)
        else:
            patch = _patch(scanner, contain)
    along, across = points[0] if len(points) else (0, 0)
    flags, top, left = patch or (np.zeros((1, 1), dtype=bool), round(across), round(along))
    return grid_on(embedding, flags, None, top, left)


def _patch(scanner: Scanner, contain: str) -> Patch | None:
    """The polygon's cells, in a box that holds its centers and any border that is asked about."""
    centers = border = _in_columns(scanner.tiling, scanner.centers())
    if contain != "center":
        border = _in_columns(scanner.tiling, scanner.border(is_outer=contain == "full"))
    _, lines, firsts, stops = map(np.concatenate, zip(centers, border, strict=True))
    if not len(lines):
        return None
    top = int(lines.min())
    left = int(firsts.min())
    shape = int(lines.max()) - top + 1, int(stops.max()) - left
    # Runs of false and of true take turns, once the spans of parts that overlap are merged.
    row_starts = (centers.lines - top) * shape[1] - left
    firsts = row_starts + centers.firsts
    stops = row_starts + centers.stops
    order = np.argsort(firsts, kind="stable")
    stops = np.maximum.accumulate(np.concatenate([[0], stops[order]]))
    firsts = np.concatenate([np.maximum(firsts[order], stops[:-1]), [shape[0] * shape[1]]])
    lengths = np.diff(np.stack([stops, firsts], axis=1).ravel())
    flags = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(shape)
    if contain != "center":
        flags[border.lines - top, border.firsts - left] = contain == "overlap"
    return flags, top, left


def _in_columns(tiling: Tiling, spans: Spans) -> Spans:
    firsts, stops = (tiling.column(each, spans.lines) for each in (spans.firsts, spans.stops))
    return spans._replace(firsts=firsts, stops=stops)


def _centers_by_flipping(scanner: Scanner) -> Patch | None:
    """The fast path, when compiled, for one polygon with a long border. It sorts nothing."""
    corners = np.hstack([scanner.tops, scanner.bottoms]).ravel()
    xs = corners[::2]
    ys = corners[1::2]
    top = int(ys.min()) - 2
    left = int(xs.min()) - 3
    height = int(ys.max()) + 2 - top
    width = int(xs.max()) + 3 - left
    plane = np.zeros((height, -(-width // 64)), np.uint64)
    box = (top, left, 64 * plane.shape[1])
    nudges = (NUDGE_ALONG, NUDGE_ACROSS)
    flip_crossings(plane.ravel().data, box, corners.data, scanner.tiling.skew, nudges)
    fill_between(plane.ravel().data)
    # The result is cut down to the lines and columns that hold a cell.
    lines = np.flatnonzero(plane.any(axis=1))
    columns = bits.places(np.bitwise_or.reduce(plane))
    if not len(lines):
        return None
    kept = plane[lines[0] : lines[-1] + 1]
    kept = bits.shifted(kept.ravel(), columns.item(0)).reshape(kept.shape)
    flags = bits.unpack(kept, columns.item(-1) + 1 - columns.item(0))
    return flags, top + lines.item(0), left + columns.item(0)
