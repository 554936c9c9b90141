"""Burning many polygons into one grid, each with its number."""

from typing import Any

import numpy as np

from gridgeom._arrays.convert import Ints, as_buffer
from gridgeom._lattice.shapes import expand
from gridgeom._layouts.embedding import Embedding, check_reach
from gridgeom._layouts.geojson import Rings, as_rings
from gridgeom._layouts.raster import Bounds, Scanner, Spans, check_contain
from gridgeom._layouts.scanlines import paint_spans
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._frame import Frame


def rasterize(embedding: Embedding, polygons: Any, grid: AnyGrid[Any], contain: str) -> Any:
    check_contain(contain)
    frame = checked_grid(grid)._frame
    embedding.lattice.coerce(frame.origin)
    if frame.stagger is not None and bool(frame.stagger) != embedding.is_flat:
        raise ValueError("the grid's hexes and the layout's must both be flat or both be pointy")
    check_size(frame.size * 8, "the grid")
    given, bounds = as_rings(polygons), _bounds(embedding, frame)
    rings = _near(embedding, given, bounds)
    # Along the last axis of this array run the layout's lines.
    numbers = np.full(embedding.swap(*frame.shape), -1, np.int64)
    if len(rings.points):
        for spans in _spans(Scanner(embedding, rings, bounds), contain):
            _paint(embedding, frame, spans, numbers)
    return grid._with(np.ascontiguousarray(numbers.T) if embedding.is_flat else numbers)


def _bounds(embedding: Embedding, frame: Frame[Any]) -> Bounds:
    """The lines and places that hold the grid. Round a wrapped axis, they have no end."""
    height, width = frame.shape
    corners = [frame.coord(i, j)[:2] for i in (0, height - 1) for j in (0, width - 1)]
    places, lines = embedding.swap(*zip(*corners, strict=True))
    check_reach(max(map(abs, places + lines)))
    wraps_across, wraps_along = embedding.swap(*frame.wraps)
    # On hexes, a lap across the lines changes a cell's place too.
    is_endless = wraps_along or (wraps_across and frame.stagger is not None)
    return Bounds(
        (-np.inf, np.inf) if wraps_across else (min(lines), max(lines) + 1),
        (-np.inf, np.inf) if is_endless else (min(places), max(places) + 1),
    )


def _near(embedding: Embedding, rings: Rings, bounds: Bounds) -> Rings:
    """The rings that may hold or cross a cell within the bounds. No other changes any such cell."""
    sizes, parts = rings.sizes[rings.sizes > 0], rings.parts[rings.sizes > 0]
    with np.errstate(over="ignore", invalid="ignore"):
        along, lines = embedding.in_cells(*rings.points.T)
        places = along - embedding.tiling.skew * lines
    starts, is_near = (np.cumsum(sizes) - sizes).astype(np.intp), np.ones(len(sizes), dtype=bool)
    for values, (first, stop) in ((lines, bounds.lines), (places, bounds.places)):
        is_near &= ~(np.maximum.reduceat(values, starts) < first - 1)
        is_near &= ~(np.minimum.reduceat(values, starts) > stop)
    points = rings.points if is_near.all() else rings.points[np.repeat(is_near, sizes)]
    return Rings(points, sizes[is_near], parts[is_near], rings.owners)


def _spans(scanner: Scanner, contain: str) -> list[Spans]:
    scanner.check_length(counts_places=contain != "center")
    if np.inf in (*scanner.bounds.lines, *scanner.bounds.places):
        # A polygon must not go round a wrapped axis too often.
        lines, places = scanner.clipped_ends()
        check_size(int((np.ptp(lines) + 1) * (np.ptp(places) + 1)), "the polygons' cells")
    centers = scanner.centers()
    if contain == "center":
        return [centers]
    border = scanner.border(is_outer=contain == "full")
    return [centers, border] if contain == "overlap" else [_without(centers, border)]


def _without(spans: Spans, cells: Spans) -> Spans:
    """The spans, cut at some single cells. A cell cuts only the spans of its own polygon."""
    if not len(spans.lines) or not len(cells.lines):
        return spans
    top, left = (
        min(one.min(), other.min()) for one, other in zip(spans[1:3], cells[1:3], strict=True)
    )
    height = max(spans.lines.max(), cells.lines.max()) - top + 1
    width = max(spans.stops.max(), cells.stops.max()) - left + 1
    # These keys put the lines of all the polygons end to end.
    rows, cut_rows = (
        (each.owners * height + each.lines - top) * width - left for each in (spans, cells)
    )
    cuts = np.unique(cut_rows + cells.firsts)
    lows, highs = (np.searchsorted(cuts, rows + each) for each in (spans.firsts, spans.stops))
    whole, cut = expand(lows, highs + 1)
    return Spans(
        spans.owners[whole],
        spans.lines[whole],
        np.where(cut == lows[whole], spans.firsts[whole], cuts[cut - 1] + 1 - rows[whole]),
        np.where(cut == highs[whole], spans.stops[whole], cuts[cut % len(cuts)] - rows[whole]),
    )


def _paint(embedding: Embedding, frame: Frame[Any], spans: Spans, numbers: Ints) -> None:
    (height, width), (wraps_across, wraps_along) = numbers.shape, embedding.swap(*frame.wraps)
    a, b = embedding.swap(spans.firsts, spans.lines)
    lines, firsts = embedding.swap(*frame.to_index(a - frame.origin[0], b - frame.origin[1]))
    rows, lengths = (lines % height if wraps_across else lines) * width, spans.stops - spans.firsts
    # A span that crosses the seam goes on from the start of its line.
    for starts in (firsts % width, firsts % width - width) if wraps_along else (firsts,):
        lows, highs = (rows + np.clip(each, 0, width) for each in (starts, starts + lengths))
        paint_spans(numbers.ravel().data, lows.data, highs.data, as_buffer(spans.owners, np.int64))
