"""Statistics of values by cell."""

import math
from typing import Any

import numpy as np

from gridgeom._arrays.convert import (
    Array,
    Bools,
    Ints,
    as_buffer,
    real,
    with_missing,
)
from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.statistics import by_group, check_statistic, values_to_summarize
from gridgeom._kernels import COMPILED
from gridgeom._lattice.columns import coord_list
from gridgeom._layouts.embedding import NUDGE, REGULAR_HEXES, Embedding
from gridgeom._layouts.geojson import point_array
from gridgeom._layouts.grids import cells_to_fill, frame_in, grid_on
from gridgeom._layouts.hex_finder import HexFinder
from gridgeom._layouts.points import as_points
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._building import values_and_gaps
from gridgeom.grid._frame import Frame, Index


def totals_by_cell(embedding: Embedding, points: object, weights: object) -> dict[Any, Any]:
    array, numbers = _without_missing(points, weights, "weights", skip_nan=False)
    if numbers is not None:
        numbers = real(numbers)
        if not np.isfinite(numbers).all():
            raise ValueError("weights must be finite; bin_grid skips NaN")
    a, b = _axes_of(embedding, array)
    a, b, totals = _tally(a, b, numbers)
    cells = coord_list(embedding.lattice, (a, b))
    return dict(zip(cells, totals.tolist(), strict=True))


def statistic_grid(
    embedding: Embedding, points: object, values: object, statistic: Any, grid: Any
) -> AnyGrid[Any]:
    if statistic is None:
        if values is not None:
            raise ValueError('values need a statistic, such as statistic="mean", "sum" or "count"')
        statistic = "count"
    array, numbers = _without_missing(points, values, "values", skip_nan=True)
    check_statistic(statistic, numbers, allows_function=True)
    if numbers is None and statistic != "count":
        raise ValueError("a statistic other than the count needs values, one for each point")
    if grid is not None:
        return _on_grid(embedding, array, numbers, statistic, grid)
    return _on_new_grid(embedding, array, numbers, statistic)


def _on_new_grid(
    embedding: Embedding, points: Array, values: Array | None, statistic: Any
) -> AnyGrid[Any]:
    """The statistic in a grid that is just large enough for the points."""
    columns, lines = _located(embedding, points, as_columns=True)
    if not len(lines):
        raise ValueError("there are no points to bin, and a grid needs at least one cell")
    left = int(columns.min())
    top = int(lines.min())
    width = int(columns.max()) - left + 1
    height = int(lines.max()) - top + 1
    check_size(height * width * 8, "the grid of bins")

    cells = _flat_indices(columns, lines, left, top, width)
    result, counts = _by_cell(cells, values, statistic, (height, width))
    exists = None if statistic in ("count", "sum") else counts > 0
    # These are large, and making the grid may copy the result.
    del cells, counts
    return grid_on(embedding, result, exists, top, left)


def _on_grid(
    embedding: Embedding, points: Array, values: Array | None, statistic: Any, grid: AnyGrid[Any]
) -> AnyGrid[Any]:
    """The statistic in the cells of a given grid. Points elsewhere are left out."""
    frame = frame_in(embedding, grid, "grid")
    exists = cells_to_fill(grid)
    is_near = _within_reach(embedding, frame, points)
    if is_near is not None:
        points = points[is_near]
        values = None if values is None else values[is_near]

    cells = _cells_holding(embedding, points, frame)
    is_inside = cells >= 0
    if exists is not None:
        is_inside &= exists.take(cells)
    values = None if values is None else values[is_inside]

    result, counts = _by_cell(cells[is_inside], values, statistic, frame.shape)
    if statistic not in ("count", "sum"):
        exists = counts > 0
    return grid.with_array(result if exists is None else np.ma.array(result, mask=~exists))


def _within_reach(embedding: Embedding, frame: Frame[Any], points: Array) -> Bools | None:
    """Which points are near enough for some grid to hold them; or None if all are."""
    if not len(points):
        return None
    low = float(points.min())
    high = float(points.max())
    corners = np.array([(low, low), (low, high), (high, low), (high, high)])
    if embedding.can_reach(corners).all():
        return None
    if any(frame.wraps):
        # Every finite point lies somewhere on such a grid, so one that is too far is an error.
        return np.isfinite(points[:, 0]) & np.isfinite(points[:, 1])
    return embedding.can_reach(points)


def _cells_holding(embedding: Embedding, points: Array, frame: Frame[Any]) -> Ints:
    """The flat index of each point's place in a grid's array, or -1 if it is outside."""
    a, b = _axes_of(embedding, points)
    # The int32 of the fast path for hexes is twice as quick, and is enough for all but vast grids.
    if max(frame.size, *map(abs, frame.origin)) >= 2**29:
        a = a.astype(np.int64)
        b = b.astype(np.int64)
    index = frame.to_index(a - frame.origin[0], b - frame.origin[1])
    index = frame.wrapped(*index)
    return np.where(frame.inside(*index), frame.flat(*index), -1).astype(np.int64, copy=False)


def _without_missing(
    points: object, values: object, name: str, *, skip_nan: bool
) -> tuple[Array, Array | None]:
    """Flat arrays of the points and of their values, less those of which either is missing."""
    array, missing = with_missing(point_array(points))
    array = as_points(array)
    # Each of these arrays flags some points to leave out.
    gaps: list[Any] = []
    if missing is not None:
        gaps.append(missing.any(axis=-1))
    if skip_nan and array.dtype.kind == "f":
        is_nan = np.isnan(array)
        if is_nan.any():
            gaps.append(is_nan.any(axis=-1))

    numbers = None
    if values is not None:
        numbers, is_missing = _read_values(values, array.shape[:-1], name, skip_nan=skip_nan)
        if is_missing is not None and is_missing.any():
            gaps.append(is_missing)
        if skip_nan and numbers.dtype.kind == "f":
            is_nan = np.isnan(numbers)
            if is_nan.any():
                gaps.append(is_nan)

    kept = ~np.any(gaps, axis=0).ravel() if gaps else slice(None)
    if numbers is not None:
        numbers = numbers.ravel()[kept]
    return array.reshape(-1, 2)[kept], numbers


def _read_values(
    values: object, shape: tuple[int, ...], name: str, *, skip_nan: bool
) -> tuple[Array, Bools | None]:
    """An array of this shape, with a value for each point; and where the values are missing."""
    missing: Bools | None
    if skip_nan and not isinstance(values, AnyGrid):
        numbers, missing = values_to_summarize(values)
    else:
        numbers, missing = _with_missing_cells(values, shape)
    if numbers.shape != shape:
        shapes = f"shape {shape}, not {numbers.shape}"
        raise ValueError(f"{name} must hold one number for each point: {shapes}")
    return numbers, missing


def _with_missing_cells(values: object, shape: tuple[int, ...]) -> tuple[Array, Bools | None]:
    """Values, and where they are missing. A grid gives its array if that has the points' shape."""
    if isinstance(values, AnyGrid) and values.array.shape != shape:
        return values.array[values.mask], None
    return values_and_gaps(values)


def _axes_of(embedding: Embedding, points: Array) -> tuple[Array, Array]:
    """The axes a and b of each point's cell."""
    places, lines = _located(embedding, points, as_columns=False)
    return embedding.swap(places, lines)


def _located(embedding: Embedding, points: Array, *, as_columns: bool) -> tuple[Array, Array]:
    """The place, or the column, and the line of each point's cell."""
    check_size(points.size * 8, "the array of cells")
    if COMPILED and embedding.tiling == REGULAR_HEXES and embedding.basis is None:
        found = _located_in_hexes(embedding, points, as_columns=as_columns)
        if found is not None:
            return found
    places, lines = np.empty((2, points.size // 2), dtype=np.int64)
    for block, block_places, block_lines in embedding.containing_in_blocks(points):
        places[block] = block_places
        lines[block] = block_lines
        if as_columns:
            places[block] = embedding.tiling.column(places[block], lines[block])
    return places, lines


def _located_in_hexes(
    embedding: Embedding, points: Array, *, as_columns: bool
) -> tuple[Array, Array] | None:
    """The fast path when compiled, in int32. It leaves far or bad points to the general one."""
    origin = embedding.swap(*embedding.origin)
    scales = embedding.vector_in_cells(1.0, 1.0)
    axes = tuple(zip(embedding.swap(0, 1), origin, scales, strict=True))
    finder = HexFinder(axes, NUDGE, as_columns=as_columns)
    places, lines = np.empty((2, points.size // 2), dtype=np.int32)
    is_done = finder.find(as_buffer(points, np.float64), places.data, lines.data)
    return (places, lines) if is_done else None


def _tally(a: Ints, b: Ints, weights: Array | None) -> tuple[Ints, Ints, Array]:
    """The distinct cells, ordered by b and then a, and each one's count or weight."""
    if len(a):
        left = int(a.min())
        top = int(b.min())
        width = int(a.max()) - left + 1
        height = int(b.max()) - top + 1
        # Counting into a table beats sorting, while the table is not much larger than the input.
        if width * height <= 4 * len(a):
            cells = _flat_indices(a, b, left, top, width)
            counts = np.bincount(cells)
            used = np.flatnonzero(counts)
            totals = counts if weights is None else np.bincount(cells, weights)
            return used % width + left, used // width + top, totals[used]
    return _tally_by_sorting(a, b, weights)


def _tally_by_sorting(a: Ints, b: Ints, weights: Array | None) -> tuple[Ints, Ints, Array]:
    order = np.lexsort((a, b))
    a = a[order]
    b = b[order]
    if weights is not None:
        weights = weights[order]
    is_new = np.ones(len(a), dtype=bool)
    is_new[1:] = (a[1:] != a[:-1]) | (b[1:] != b[:-1])
    totals = np.bincount(np.cumsum(is_new) - 1, weights)
    return a[is_new], b[is_new], totals


def _by_cell(cells: Ints, values: Any, statistic: Any, shape: Index) -> tuple[Array, Ints]:
    """Arrays of the statistic and of the count, from the flat index of each value's cell."""
    result, counts = by_group(cells, values, statistic, math.prod(shape))
    if result.dtype == object and statistic == "sum":
        result = as_int64(result)
    return result.reshape(shape), counts.reshape(shape)


def _flat_indices(a: Ints, b: Ints, left: int, top: int, width: int) -> Ints:
    """Each cell's flat index in a table. The steps are done in place, to make only one array."""
    indices: Ints = np.subtract(b, top, dtype=np.int64)
    indices *= width
    indices += a
    indices -= left
    return indices
