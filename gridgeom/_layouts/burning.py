"""Many polygons on one grid: the number of each cell's polygon, and each polygon's statistics."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Ints, as_buffer
from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.ranges import expand, joined_ranges
from gridgeom._arrays.statistics import (
    applied_to_runs,
    by_group,
    by_run,
    check_statistic,
    counted,
    in_their_places,
)
from gridgeom._arrays.values import filled
from gridgeom._layouts.embedding import Embedding
from gridgeom._layouts.geojson import Rings, as_rings
from gridgeom._layouts.grids import frame_in
from gridgeom._layouts.raster import Bounds, Scanner, Spans, check_contain
from gridgeom._layouts.scanlines import paint_spans
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame
from gridgeom.grid._selection import values_at

# Polygons are scanned in batches whose boxes hold about this many cells, to bound the memory.
_BATCH = 1 << 19

# For each run of cells: its polygon, and its first and stop in an array indexed [line, column].
Runs = tuple[Ints, Ints, Ints]


def rasterize(embedding: Embedding, polygons: Any, grid: AnyGrid[Any], contain: str) -> Any:
    check_contain(contain)
    frame = frame_in(embedding, grid, "grid")
    numbers = np.full(embedding.swap(*frame.shape), -1, np.int64)
    for owners, firsts, stops in _runs(embedding, as_rings(polygons), frame, contain):
        paint_spans(numbers.ravel().data, firsts.data, stops.data, as_buffer(owners, np.int64))
    return grid._with(np.ascontiguousarray(numbers.T) if embedding.is_flat else numbers)


def zonal(
    embedding: Embedding, values: AnyGrid[Any], polygons: Any, statistic: Any, contain: str
) -> Array:
    check_contain(contain)
    frame = frame_in(embedding, values, "values")
    rings = as_rings(polygons)
    check_statistic(statistic, values._array, allows_function=True)
    batches = _values_by_polygon(embedding, values, _runs(embedding, rings, frame, contain))
    counts = np.zeros(rings.total, np.int64)
    if callable(statistic):
        found = []
        for numbers, sizes, own in batches:
            counts[numbers] = sizes
            found += applied_to_runs(statistic, own, sizes)
        result = in_their_places(found, counts > 0)
    else:
        no_values = np.empty(0, values._array.dtype)
        result, _ = by_group(np.empty(0, np.int64), no_values, statistic, rings.total)
        for numbers, sizes, own in batches:
            counts[numbers] = sizes
            part = by_run(sizes, own, statistic)
            result[numbers] = as_int64(part) if part.dtype == object else part
    if statistic in ("count", "sum") or counts.all():
        return result
    # Booleans and text have no NaN of their own.
    kind = {"b": np.uint8, "U": object, "S": object, "T": object}.get(result.dtype.kind)
    return filled(result.astype(kind or result.dtype), counts > 0, np.nan)


def _values_by_polygon(
    embedding: Embedding, values: AnyGrid[Any], batches: Iterator[Runs]
) -> Iterator[tuple[Ints, Ints, Array]]:
    """For each batch: its polygons' numbers, how many values each has, and all those values."""
    frame = values._frame
    for runs in batches:
        owners, firsts, stops = _merged(runs, frame.size)
        lengths = np.maximum(stops - firsts, 0)
        cells = joined_ranges(firsts, lengths)
        if embedding.is_flat:
            cells = frame.flat(*np.divmod(cells, frame.shape[0])[::-1])
        own = values_at(values._array, cells)
        # These are the polygons, and the places among the cells at which each starts and ends.
        numbers, starts = np.unique(owners, return_index=True)
        run_starts = np.concatenate([[0], np.cumsum(lengths)])
        ends = run_starts[[*starts, len(lengths)]]
        is_counted = counted(own, None if values._exists is None else values._exists.take(cells))
        if is_counted is not None:
            own = own[is_counted]
            ends -= np.searchsorted(np.flatnonzero(~is_counted), ends)
        yield numbers, np.diff(ends), own


def _runs(embedding: Embedding, rings: Rings, frame: Frame[Any], contain: str) -> Iterator[Runs]:
    """The runs of each batch of whole polygons. One polygon's runs may repeat a cell."""
    bounds = _bounds(embedding, frame)
    for batch in _batches(embedding, rings, bounds):
        yield _in_array(embedding, frame, _spans(Scanner(embedding, batch, bounds), contain))


def _merged(runs: Runs, size: int) -> Runs:
    """The runs, cut so that no polygon has a cell twice."""
    owners, firsts, stops = runs
    # These offsets lay the arrays of all the polygons end to end.
    order = np.argsort((offsets := owners * size) + firsts, kind="stable")
    owners, firsts, stops, offsets = (each[order] for each in (owners, firsts, stops, offsets))
    covered = np.maximum.accumulate(stops + offsets)
    firsts[1:] = np.maximum(firsts[1:], covered[:-1] - offsets[1:])
    return owners, firsts, stops


def _bounds(embedding: Embedding, frame: Frame[Any]) -> Bounds:
    """The lines and places that hold the grid. Round a wrapped axis, they have no end."""
    height, width = frame.shape
    corners = [frame.coord(i, j)[:2] for i in (0, height - 1) for j in (0, width - 1)]
    places, lines = embedding.swap(*zip(*corners, strict=True))
    wraps_across, wraps_along = embedding.swap(*frame.wraps)
    # On hexes, a lap across the lines changes a cell's place too.
    is_endless = wraps_along or (wraps_across and frame.stagger is not None)
    return Bounds(
        (-np.inf, np.inf) if wraps_across else (min(lines), max(lines) + 1),
        (-np.inf, np.inf) if is_endless else (min(places), max(places) + 1),
    )


def _batches(embedding: Embedding, rings: Rings, bounds: Bounds) -> Iterator[Rings]:
    """The rings that may hold or cross a cell within the bounds. No other changes any such cell."""
    sizes = rings.sizes[rings.sizes > 0]
    parts = rings.parts[rings.sizes > 0]
    starts = (np.cumsum(sizes) - sizes).astype(np.intp)
    is_near = np.ones(len(sizes), dtype=bool)
    areas = np.ones(len(sizes))
    with np.errstate(over="ignore", invalid="ignore"):
        along, lines = embedding.in_cells(*rings.points.T)
        places = along - embedding.tiling.skew * lines
        for values, (first, stop) in ((lines, bounds.lines), (places, bounds.places)):
            low = np.minimum.reduceat(values, starts)
            high = np.maximum.reduceat(values, starts)
            is_near &= ~((high < first - 1) | (low > stop))
            areas *= np.minimum(high, stop) - np.maximum(low, first) + 2
    points = rings.points if is_near.all() else rings.points[np.repeat(is_near, sizes)]
    sizes = sizes[is_near]
    parts = parts[is_near]
    areas = np.fmin(areas[is_near], _BATCH)
    # A batch starts only where a polygon does.
    firsts = np.flatnonzero(np.diff(rings.owners[parts], prepend=-1))
    numbers = (np.cumsum(areas) - areas)[firsts] // _BATCH
    cuts = [*firsts[np.diff(numbers, prepend=-1) > 0].tolist(), len(sizes)]
    ends = np.concatenate([[0], np.cumsum(sizes)])
    for first, stop in pairwise(cuts):
        own = points[ends[first] : ends[stop]]
        yield rings._replace(points=own, sizes=sizes[first:stop], parts=parts[first:stop])


def _spans(scanner: Scanner, contain: str) -> Spans:
    scanner.check_length(counts_places=contain != "center")
    if np.inf in (*scanner.bounds.lines, *scanner.bounds.places):
        # A polygon must not go round a wrapped axis too often.
        lines, places = scanner.clipped_ends()
        check_size(int((np.ptp(lines) + 1) * (np.ptp(places) + 1)), "the polygons' cells")
    centers = scanner.centers()
    if contain == "center":
        return centers
    border = scanner.border(is_outer=contain == "full")
    if contain == "full":
        return _without(centers, border)
    return Spans(*map(np.concatenate, zip(centers, border, strict=True)))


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


def _in_array(embedding: Embedding, frame: Frame[Any], spans: Spans) -> Runs:
    (height, width), (wraps_across, wraps_along) = (
        embedding.swap(*each) for each in (frame.shape, frame.wraps)
    )
    a, b = embedding.swap(spans.firsts, spans.lines)
    lines, firsts = embedding.swap(*frame.to_index(a - frame.origin[0], b - frame.origin[1]))
    rows = (lines % height if wraps_across else lines) * width
    lengths = spans.stops - spans.firsts
    # A span that crosses the seam goes on from the start of its line.
    starts = np.stack([firsts % width, firsts % width - width]) if wraps_along else firsts[None]
    lows, highs = (rows + np.clip(each, 0, width) for each in (starts, starts + lengths))
    return np.tile(spans.owners, len(starts)), lows.ravel(), highs.ravel()
