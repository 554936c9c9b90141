"""Many polygons on one grid: the number of each cell's polygon, and each polygon's statistics."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints, as_buffer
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


class Runs(NamedTuple):
    """Runs of cells: each one's polygon, and its first and stop in an array of [line, column]."""

    owners: Ints
    firsts: Ints
    stops: Ints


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
    runs = _runs(embedding, rings, frame, contain)
    batches = _values_by_polygon(embedding, values, runs)

    counts = np.zeros(rings.total, np.int64)
    if callable(statistic):
        found = []
        for numbers, sizes, inside in batches:
            counts[numbers] = sizes
            found += applied_to_runs(statistic, inside, sizes)
        result = in_their_places(found, counts > 0)
    else:
        # The statistic of no values gives an array of the right type, to be filled in.
        no_values = np.empty(0, values._array.dtype)
        result, _ = by_group(np.empty(0, np.int64), no_values, statistic, rings.total)
        for numbers, sizes, inside in batches:
            counts[numbers] = sizes
            part = by_run(sizes, inside, statistic)
            result[numbers] = as_int64(part) if part.dtype == object else part

    if statistic in ("count", "sum") or counts.all():
        return result
    # Booleans and text have no NaN of their own.
    if result.dtype.kind == "b":
        result = result.astype(np.uint8)
    elif result.dtype.kind in "UST":
        result = result.astype(object)
    return filled(result, counts > 0, np.nan)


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
            cells = _untransposed(frame, cells)
        inside = values_at(values._array, cells)

        # Polygon k has the cells from cuts[k] up to cuts[k + 1].
        numbers, first_runs = np.unique(owners, return_index=True)
        run_starts = np.concatenate([[0], np.cumsum(lengths)])
        cuts = run_starts[[*first_runs, len(lengths)]]

        exists = None if values._exists is None else values._exists.take(cells)
        is_counted = counted(inside, exists)
        if is_counted is not None:
            inside = inside[is_counted]
            # Each cut moves back by the number of values that were dropped before it.
            cuts -= np.searchsorted(np.flatnonzero(~is_counted), cuts)
        yield numbers, np.diff(cuts), inside


def _untransposed(frame: Frame[Any], cells: Ints) -> Ints:
    """Flat indices in the grid's array, from those in its transpose, whose rows are its columns."""
    columns, rows = np.divmod(cells, frame.shape[0])
    indices: Ints = frame.flat(rows, columns)
    return indices


def _runs(embedding: Embedding, rings: Rings, frame: Frame[Any], contain: str) -> Iterator[Runs]:
    """The runs of each batch of whole polygons. One polygon's runs may repeat a cell."""
    bounds = _bounds(embedding, frame)
    for batch in _batches(embedding, rings, bounds):
        spans = _spans(Scanner(embedding, batch, bounds), contain)
        yield _in_array(embedding, frame, spans)


def _merged(runs: Runs, size: int) -> Runs:
    """The runs, cut so that no polygon has a cell twice."""
    # These offsets lay the arrays of all the polygons end to end.
    offsets = runs.owners * size
    order = np.argsort(offsets + runs.firsts, kind="stable")
    offsets = offsets[order]
    firsts = runs.firsts[order]
    stops = runs.stops[order]

    # No run may start before the earlier ones have all stopped.
    covered = np.maximum.accumulate(stops + offsets)
    firsts[1:] = np.maximum(firsts[1:], covered[:-1] - offsets[1:])
    return Runs(runs.owners[order], firsts, stops)


def _bounds(embedding: Embedding, frame: Frame[Any]) -> Bounds:
    """The lines and places that hold the grid. Round a wrapped axis, they have no end."""
    height, width = frame.shape
    corners = [frame.coord(i, j)[:2] for i in (0, height - 1) for j in (0, width - 1)]
    a, b = zip(*corners, strict=True)
    places, lines = embedding.swap(a, b)
    wraps_across, wraps_along = embedding.swap(*frame.wraps)
    # On hexes, a lap across the lines changes a cell's place too.
    is_endless = wraps_along or (wraps_across and frame.stagger is not None)
    return Bounds(
        lines=(-np.inf, np.inf) if wraps_across else (min(lines), max(lines) + 1),
        places=(-np.inf, np.inf) if is_endless else (min(places), max(places) + 1),
    )


def _batches(embedding: Embedding, rings: Rings, bounds: Bounds) -> Iterator[Rings]:
    """Batches of the rings that may hold or cross a cell within the bounds. No others matter."""
    rings, areas = _near_rings(embedding, rings, bounds)
    areas = np.fmin(areas, _BATCH)

    # A batch starts only where a polygon does, and then only if the last batch is full.
    first_rings = np.flatnonzero(np.diff(rings.owners[rings.parts], prepend=-1))
    area_before = np.cumsum(areas) - areas
    batch_numbers = area_before[first_rings] // _BATCH
    starts_batch = np.diff(batch_numbers, prepend=-1) > 0
    cuts = [*first_rings[starts_batch].tolist(), len(rings.sizes)]

    first_points = np.concatenate([[0], np.cumsum(rings.sizes)])
    for first, stop in pairwise(cuts):
        yield rings._replace(
            points=rings.points[first_points[first] : first_points[stop]],
            sizes=rings.sizes[first:stop],
            parts=rings.parts[first:stop],
        )


def _near_rings(embedding: Embedding, rings: Rings, bounds: Bounds) -> tuple[Rings, Floats]:
    """The rings whose boxes come near the bounds, and about how many cells each box has in them."""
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
    near = rings._replace(points=points, sizes=sizes[is_near], parts=parts[is_near])
    return near, areas[is_near]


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
    return centers.joined(border)


def _without(spans: Spans, cells: Spans) -> Spans:
    """The spans, cut at some single cells. A cell cuts only the spans of its own polygon."""
    if not len(spans.lines) or not len(cells.lines):
        return spans
    top = min(spans.lines.min(), cells.lines.min())
    left = min(spans.firsts.min(), cells.firsts.min())
    height = max(spans.lines.max(), cells.lines.max()) - top + 1
    width = max(spans.stops.max(), cells.stops.max()) - left + 1

    # A cell's key is its place plus its line's offset. The offsets put the lines of all the
    # polygons end to end.
    offsets = (spans.owners * height + spans.lines - top) * width - left
    cell_offsets = (cells.owners * height + cells.lines - top) * width - left
    cuts = np.unique(cell_offsets + cells.firsts)
    first_cuts = np.searchsorted(cuts, offsets + spans.firsts)
    stop_cuts = np.searchsorted(cuts, offsets + spans.stops)

    # A span with n cuts falls into n + 1 pieces. Each piece runs from just after one cut up to the
    # next, except that the first and the last keep the span's own ends.
    span, next_cut = expand(first_cuts, stop_cuts + 1)
    after_cut = cuts[next_cut - 1] + 1 - offsets[span]
    at_cut = cuts[next_cut % len(cuts)] - offsets[span]
    firsts = np.where(next_cut == first_cuts[span], spans.firsts[span], after_cut)
    stops = np.where(next_cut == stop_cuts[span], spans.stops[span], at_cut)
    return Spans(spans.owners[span], spans.lines[span], firsts, stops)


def _in_array(embedding: Embedding, frame: Frame[Any], spans: Spans) -> Runs:
    """The spans as runs in the grid's array, wrapped round it or clipped to it."""
    height, width = embedding.swap(*frame.shape)
    wraps_across, wraps_along = embedding.swap(*frame.wraps)
    a, b = embedding.swap(spans.firsts, spans.lines)
    index = frame.to_index(a - frame.origin[0], b - frame.origin[1])
    lines, columns = embedding.swap(*index)
    if wraps_across:
        lines = lines % height

    if wraps_along:
        # A span that crosses the seam goes on from the start of its line. So each is listed again
        # a lap earlier, and clipping leaves the two parts.
        columns = columns % width
        starts = np.stack([columns, columns - width])
    else:
        starts = columns[None]
    line_starts = lines * width
    lengths = spans.stops - spans.firsts
    firsts = line_starts + np.clip(starts, 0, width)
    stops = line_starts + np.clip(starts + lengths, 0, width)
    return Runs(np.tile(spans.owners, len(starts)), firsts.ravel(), stops.ravel())
