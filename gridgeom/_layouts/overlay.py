"""How one grid lies over another: the tables from which ``Overlaps`` works.

Points are in the source's cell units, from the center of the first place in its array.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Bools, Floats, Ints, as_buffer
from gridgeom._lattice.description import cross
from gridgeom._layouts.embedding import Embedding, Tiling, check_reach
from gridgeom._layouts.overlaps import Overlaps
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame

# An overlap below this share of the smaller cell counts for nothing.
_LEAST_SHARE = 1e-9
# Overlaps are listed this many at a time, so that the work on them stays in the cache.
_BATCH = 1 << 15
# An overlap takes this much memory by the time that a median has been found.
_OVERLAP_BYTES = 80


class Placed(NamedTuple):
    """A grid's cells in the plane."""

    embedding: Embedding
    frame: Frame[Any]

    def in_units(self, i: Any, j: Any) -> tuple[Any, Any]:
        """The center of a place in the array, in cell units from the center of the first place."""
        place, line = self.embedding.swap(*self.frame.to_offset(i, j))
        return place + self.embedding.tiling.skew * line, line * 1.0

    def center(self, i: int, j: int) -> tuple[float, float]:
        return self.embedding.center(*self.frame.coord(i, j)[:2])

    def lap(self, axis: int) -> tuple[float, float]:
        """The vector, in pixels, that spans one axis of the array."""
        index = [size if k == axis else 0 for k, size in enumerate(self.frame.shape)]
        return self.embedding.vector_at(*self.in_units(*index))

    def box(self) -> Floats:
        """The pixels at the corners of a parallelogram that holds every cell."""
        height, width = self.frame.shape
        # Two places past each edge are sure to be beyond the corners of staggered cells.
        return np.array([self.center(i, j) for i, j in product((-2, height + 1), (-2, width + 1))])


class Lines(NamedTuple):
    """How the source's lines lie in its array."""

    line_count: int
    line_length: int
    line_stride: int
    place_stride: int
    wraps_across: bool
    wraps_along: bool
    odd_line_shift: float


class Batch(NamedTuple):
    """The overlaps of a run of target cells, in order of target. The arrays are soon reused."""

    cells: slice
    # For each overlap: its target, counted from the run's first; and its source's flat index.
    targets: Ints
    sources: Ints
    # The share of that source's area.
    shares: Floats


class Overlay:
    """A target grid laid over a source. ``Overlaps`` reads the attributes that are set here.

    A *lap* is one way round a wrapped axis. The target is laid down once for each of the moves in
    ``laps``. By default those are its own laps, so that what lies past its edges comes round.
    """

    def __init__(self, source: Placed, target: Placed, *, laps: Floats | None = None) -> None:
        self.source = source
        self.target = target
        self.source_wraps, target_wraps = _wraps_in_use(source, target)
        if laps is None:
            laps = laps_between(target, source, wrapped=target, wraps=target_wraps)

        source_outline = _outline(source.embedding.tiling)
        target_outline = self._from_target_units(*_outline(target.embedding.tiling).T)
        along, across = self._from_target_units(np.array([1.0, 0.0]), np.array([0.0, 1.0]))
        target_area = abs(cross(along, across))
        self._measure_rounding(source_outline, target_outline, target_area)
        self._find_neighborhood(source_outline, target_outline)

        # An offset runs from the target to the source. This sign turns it toward the larger cell.
        if target_area < 1:
            self._set_cuts(smaller=target_outline, larger=source_outline)
            self.outline_area = target_area
            self.toward_larger = 1.0
        else:
            self._set_cuts(smaller=source_outline, larger=target_outline)
            self.outline_area = 1.0
            self.toward_larger = -1.0

        is_square = not (source.embedding.tiling.skew or target.embedding.tiling.skew)
        self.are_upright_rectangles = is_square and along[1] == across[0] == 0
        self._place_target(laps)

    def batches(self, has_data: Bools | None, is_wanted: Bools | None) -> Iterator[Batch]:
        """The overlaps of the source cells that have data with the target cells that are wanted."""
        overlaps = Overlaps(self, self._lines(), _flags(has_data), _flags(is_wanted))
        # A small target needs only a little room, unless its cells turn out to be large.
        room = min(_BATCH, 16 * self.target.frame.size)
        targets, sources, shares = _room_for(room)
        first = 0
        while first < self.target.frame.size:
            stop, count = overlaps.fill(first, targets.data, sources.data, shares.data)
            if count:
                yield Batch(slice(first, stop), targets[:count], sources[:count], shares[:count])
            if stop == first:
                # The overlaps of this one cell do not fit.
                check_size(room * _OVERLAP_BYTES, "the list of the cells under one cell")
                room *= 2
                targets, sources, shares = _room_for(room)
            first = stop

    def _from_target_units(self, along: Floats, across: Floats) -> Floats:
        """Vectors in the target's cell units, as rows in the source's."""
        pixels = self.target.embedding.vector_at(along, across)
        return np.stack(self.source.embedding.vector_in_cells(*pixels), axis=-1)

    def _measure_rounding(self, source: Floats, target: Floats, target_area: float) -> None:
        """Set the tolerances, from the outlines of a source cell and of a target cell."""
        origins = *self.source.embedding.origin, *self.target.embedding.origin
        source_extent = abs(self.source.box()).max()
        target_extent = abs(self.target.box()).max()
        largest = max(*map(abs, origins), source_extent, target_extent)
        # Both grids' coordinates are rounded. A cell must still be much wider than a sliver.
        narrowest = min(_reach(each, _normals(each)).min() for each in (source, target))
        error = self.source.embedding.error(float(largest))
        self.thinnest = min(2 * error, narrowest / 50)
        self.least_area = _LEAST_SHARE * min(1.0, target_area)
        # Two totals of shares that differ by no more than this are equal.
        perimeter = np.hypot(*_sides(target).T).sum()
        self.tie = self.least_area + self.thinnest * perimeter

    def _find_neighborhood(self, source: Floats, target: Floats) -> None:
        """Find the offsets at which two cells meet: those at which no side of either parts them."""
        normals = np.concatenate([_normals(source), _normals(target)])
        half_widths = _reach(source, normals) + _reach(target, normals) - self.thinnest
        self.reach_across = source[:, 1].max() + target[:, 1].max() - self.thinnest
        # A slab that crosses the lines is kept as its slope, and its half width along a line.
        normal_x, normal_y = normals.T
        crosses = abs(normal_x) > 1e-12
        slopes = -normal_y[crosses] / normal_x[crosses]
        slabs = np.column_stack([slopes, half_widths[crosses] / abs(normal_x[crosses])])
        self.near_slabs = as_buffer(np.unique(slabs, axis=0), np.float64)

    def _set_cuts(self, smaller: Floats, larger: Floats) -> None:
        """For each slab of the larger cell: its normal, its half width and the smaller's reach."""
        normals = _normals(larger)
        slabs = np.column_stack([normals, _reach(larger, normals), _reach(smaller, normals)])
        self.cutting_slabs = as_buffer(slabs, np.float64)
        self.outline = as_buffer(smaller, np.float64)

    def _place_target(self, laps: Floats) -> None:
        """Find a point for each row, each column and each lap, whose sum is a cell's center."""
        height, width = self.target.frame.shape
        down = np.arange(height)
        across = np.arange(width)
        shift = np.subtract(self.target.center(0, 0), self.source.center(0, 0))
        corner = self.source.embedding.vector_in_cells(*shift)
        rows = corner + self._from_target_units(*self.target.in_units(down, 0 * down))
        columns = self._from_target_units(*self.target.in_units(0 * across, across))
        check_reach(abs(rows).max() + abs(columns).max() + self.reach_across)

        moves = np.stack(self.source.embedding.vector_in_cells(*laps.T), axis=-1)
        self.rows = as_buffer(rows, np.float64)
        self.columns = as_buffer(columns, np.float64)
        self.laps = as_buffer(moves, np.float64)

    def _lines(self) -> Lines:
        embedding, frame = self.source
        odd_line_shift = 0.0 if frame.stagger is None else 0.5 - frame.phase
        height, width = frame.shape
        line_count, line_length = embedding.swap(height, width)
        line_stride, place_stride = embedding.swap(width, 1)
        wraps_across, wraps_along = embedding.swap(*self.source_wraps)
        return Lines(
            line_count,
            line_length,
            line_stride,
            place_stride,
            wraps_across,
            wraps_along,
            odd_line_shift,
        )


def laps_between(moving: Placed, still: Placed, wrapped: Placed, wraps: tuple[bool, ...]) -> Floats:
    """Each move by whole laps of a wrapped grid, in pixels, that may put one grid on another."""
    if not any(wraps):
        return np.zeros((1, 2))
    basis = np.array([wrapped.lap(0), wrapped.lap(1)])
    # Each of these has a row for each axis, with the box's corners measured in laps along it.
    starts = np.linalg.solve(basis.T, moving.box().T)
    ends = np.linalg.solve(basis.T, still.box().T)
    counts = []
    for start, end, is_wrapped in zip(starts, ends, wraps, strict=True):
        least = math.ceil(end.min() - start.max())
        most = math.floor(end.max() - start.min())
        counts.append(range(least, most + 1) if is_wrapped else range(1))
    # len() would overflow on a range that is far too long.
    total = math.prod(each.stop - each.start for each in counts)
    check_size(total * 100, "the list of laps")
    laps: Floats = np.array(list(product(*counts))).reshape(-1, 2) @ basis
    return laps


def _wraps_in_use(source: Placed, target: Placed) -> tuple[tuple[bool, ...], tuple[bool, ...]]:
    """The axes on which each grid is repeated. Repeating both one way would count parts twice."""
    source_wraps = list(source.frame.wraps)
    target_wraps = list(target.frame.wraps)
    if not (any(source_wraps) and any(target_wraps)):
        return source.frame.wraps, target.frame.wraps
    parallel_axes = [
        (source_axis, target_axis)
        for source_axis, target_axis in product(range(2), repeat=2)
        if _are_parallel(source.lap(source_axis), target.lap(target_axis))
    ]
    if len(parallel_axes) < 2:
        # The grids are askew, so the source is taken once.
        return (False, False), target.frame.wraps
    for source_axis, target_axis in parallel_axes:
        if source_wraps[source_axis] and target_wraps[target_axis]:
            ratio = math.hypot(*target.lap(target_axis)) / math.hypot(*source.lap(source_axis))
            is_source_shorter = ratio > 1 and not math.isclose(ratio, 1)
            source_wraps[source_axis] = is_source_shorter
            target_wraps[target_axis] = not is_source_shorter
    return tuple(source_wraps), tuple(target_wraps)


def _are_parallel(u: tuple[float, float], v: tuple[float, float]) -> bool:
    sine = cross(u, v) / (math.hypot(*u) * math.hypot(*v))
    return bool(abs(sine) < 1e-9)


def _outline(tiling: Tiling) -> Floats:
    """A cell's corners in order, in cell units from its center."""
    if not tiling.skew:
        half = [(0.5, -0.5), (0.5, 0.5)]
    else:
        half = [(0.5, -tiling.shoulder), (0.5, tiling.shoulder), (0.0, tiling.apex)]
    return np.concatenate([half, np.negative(half)])


def _sides(outline: Floats) -> Floats:
    return np.roll(outline, -1, axis=0) - outline


def _normals(outline: Floats) -> Floats:
    """A unit vector across each pair of opposite sides. A side of no length has none."""
    x, y = _sides(outline)[: len(outline) // 2].T
    lengths = np.hypot(x, y)
    has_length = lengths > 0
    normals: Floats = np.column_stack([y, -x])[has_length] / lengths[has_length, None]
    return normals


def _reach(outline: Floats, normals: Floats) -> Floats:
    """How far a cell extends from its center along each normal."""
    reach: Floats = (outline @ normals.T).max(axis=0)
    return reach


def _room_for(count: int) -> tuple[Ints, Ints, Floats]:
    return np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count)


def _flags(flags: Bools | None) -> Any:
    """The flags as a buffer. ``Overlaps`` takes an empty one to mean that all are true."""
    array = np.zeros(0, np.uint8) if flags is None else flags.view(np.uint8)
    return as_buffer(array, np.uint8)
