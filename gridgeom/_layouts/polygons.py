"""Filling one polygon, in a grid that is just large enough for it."""

from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Bools, Ints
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


class Patch(NamedTuple):
    """Flags that are indexed ``[line, column]``, with their first line and column."""

    flags: Bools
    top: int
    left: int


def cells_in(embedding: Embedding, polygon: object, contain: str) -> AnyGrid[Any]:
    check_contain(contain)
    scanner = Scanner(embedding, rings_of([as_polygons(polygon)]), ANYWHERE)
    points = scanner.rings.points
    patch = _patch(scanner, contain) if len(points) else None
    if patch is None:
        # A grid needs a cell, so it gets a false one near the polygon.
        along, across = points[0] if len(points) else (0, 0)
        patch = Patch(np.zeros((1, 1), dtype=bool), top=round(across), left=round(along))
    return grid_on(embedding, patch.flags, mask=None, line=patch.top, column=patch.left)


def _patch(scanner: Scanner, contain: str) -> Patch | None:
    """The polygon's cells by the quicker method, or None if it has no cells."""
    # Clipping keeps the area finite.
    extents = [np.ptp(np.clip(axis, -1e100, 1e100)) + 1 for axis in scanner.rings.points.T]
    area = np.prod(extents)
    check_size(int(area), "the grid of the polygon's cells")
    scanner.check_length(counts_places=True)

    crossings = (scanner.bottoms - scanner.tops)[:, 1].sum()
    has_long_border = crossings * _CELLS_PER_CROSSING > area
    has_one_part = len(scanner.rings.owners) == 1
    if COMPILED and contain == "center" and has_long_border and has_one_part:
        return _centers_by_flipping(scanner)
    return _patch_from_spans(scanner, contain)


def _patch_from_spans(scanner: Scanner, contain: str) -> Patch | None:
    """The polygon's cells, in a box that holds its centers and any border that is asked about."""
    centers = _in_columns(scanner.tiling, scanner.centers())
    spans = centers
    border = None
    if contain != "center":
        border = _in_columns(scanner.tiling, scanner.border(is_outer=contain == "full"))
        spans = centers.joined(border)
    if not len(spans.lines):
        return None
    top = int(spans.lines.min())
    left = int(spans.firsts.min())
    height = int(spans.lines.max()) - top + 1
    width = int(spans.stops.max()) - left

    line_starts = (centers.lines - top) * width - left
    flags = _flags_of_runs(
        line_starts + centers.firsts, line_starts + centers.stops, height * width
    )
    flags = flags.reshape(height, width)
    if border is not None:
        # A cell that the border passes through overlaps the polygon, but is not wholly in it.
        flags[border.lines - top, border.firsts - left] = contain == "overlap"
    return Patch(flags, top, left)


def _flags_of_runs(firsts: Ints, stops: Ints, size: int) -> Bools:
    """A flat array that is true in some runs, which may overlap and be in any order."""
    order = np.argsort(firsts, kind="stable")
    # A gap comes before each run, and one after the last. It is empty where runs overlap.
    gap_firsts = np.maximum.accumulate(np.concatenate([[0], stops[order]]))
    gap_stops = np.append(np.maximum(firsts[order], gap_firsts[:-1]), size)
    # Gaps and runs now take turns.
    cuts = np.stack([gap_firsts, gap_stops], axis=1).ravel()
    lengths = np.diff(cuts)
    is_run = np.arange(len(lengths)) % 2 == 1
    return np.repeat(is_run, lengths)


def _in_columns(tiling: Tiling, spans: Spans) -> Spans:
    firsts = tiling.column(spans.firsts, spans.lines)
    stops = tiling.column(spans.stops, spans.lines)
    return spans._replace(firsts=firsts, stops=stops)


def _centers_by_flipping(scanner: Scanner) -> Patch | None:
    """The fast path, when compiled, for one polygon with a long border. It sorts nothing.

    This is an edge-flag fill. A bit is flipped where each edge crosses each line, and a running
    exclusive or then sets the bits between the crossings.
    """
    corners = np.hstack([scanner.tops, scanner.bottoms]).ravel()
    xs = corners[::2]
    ys = corners[1::2]
    top = int(ys.min()) - 2
    left = int(xs.min()) - 3
    height = int(ys.max()) + 2 - top
    width = int(xs.max()) + 3 - left

    words_per_line = (width + 63) // 64
    plane = np.zeros((height, words_per_line), np.uint64)
    box = (top, left, 64 * words_per_line)
    nudges = (NUDGE_ALONG, NUDGE_ACROSS)
    flip_crossings(plane.ravel().data, box, corners.data, scanner.tiling.skew, nudges)
    fill_between(plane.ravel().data)

    # The result is cut down to the lines and columns that hold a cell.
    lines = np.flatnonzero(plane.any(axis=1))
    columns = bits.places(np.bitwise_or.reduce(plane))
    if not len(lines):
        return None
    kept = plane[lines[0] : lines[-1] + 1]
    first_column = columns.item(0)
    last_column = columns.item(-1)
    kept = bits.shifted(kept.ravel(), first_column).reshape(kept.shape)
    flags = bits.unpack(kept, last_column + 1 - first_column)
    return Patch(flags, top + lines.item(0), left + first_column)
