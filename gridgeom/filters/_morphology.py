"""Growing and shrinking shapes: the greatest or least value around each cell."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise, product
from operator import add, sub
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Ints, as_buffer
from gridgeom._arrays.values import fitted, zeroed
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import negated
from gridgeom._limits import check_size
from gridgeom.filters._extremes import Extremes
from gridgeom.filters._footprints import Footprint, footprint_offsets, is_box, trimmed
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame, Index

# This many bytes are worked at a time, which is few enough to stay in the cache.
_BAND = 1 << 21
# Over a box of more cells, taking an axis at a time is half as fast again.
_LARGEST_LISTED_BOX = 2500
_COMPILED_TYPES = "?Bfd" + np.dtype(np.int64).char
_3_BY_3 = set(product((-1, 0, 1), repeat=2))


class Run(NamedTuple):
    """Cells that lie side by side along the array's last axis."""

    start: Index
    length: int


def dilate(grid: G, *, footprint: Footprint = None, fill: float | None = None) -> G:
    r"""Grow the shapes in a boolean grid, or give each cell the greatest value around it.

    Each cell gets the greatest of ``grid[cell - offset]`` over the footprint. On a boolean grid,
    that stamps the footprint on every true cell. NaN spreads.

    Parameters
    ----------
    footprint
        The offsets, as directions or any collection of cells. By default, the cell and its
        neighbors. On squares and voxels it may also be a kernel, as in scipy: an array of booleans,
        or of 0s and 1s, with odd sides, whose middle is the center. Weights are refused: for those,
        use :func:`weighted_sum`.
    fill
        The value of a cell that is outside the grid or missing. By default those are passed over.
        If that leaves none, the cell gets the least value of its type, such as ``False``.

    Examples
    --------
    >>> print(dilate(Grid.from_text("#....\n....#").isin("#"), footprint=[(0, 0), "e"]))
    11000
    00001
    >>> print(dilate(Grid([[1, 0, 0, 0, 5]])))
    11055
    >>> print(dilate(Grid([[1, 0, 0, 0, 5]]), footprint=np.ones((1, 5), bool)))
    11555
    """
    window = as_window(checked_grid(grid)._frame, footprint)
    # A dilation reads the footprint reflected through its center.
    if isinstance(window, tuple):
        window = tuple(map(negated, window))
    else:
        window = type(window)(-window.high, -window.low)
    return grid._with(extremes(grid, window, fill, is_greatest=True))


def erode(grid: G, *, footprint: Footprint = None, fill: float | None = None) -> G:
    r"""Shrink the shapes in a boolean grid, or give each cell the least value around it.

    Each cell gets the least of ``grid[cell + offset]`` over the footprint. On a boolean grid, that
    leaves the cells at which the footprint fits among the true ones. The options are those of
    :func:`dilate`. Pass ``fill=False`` if it must also fit within the map.

    Examples
    --------
    >>> floor = Grid.from_text("...#\n....").isin(".")
    >>> print(erode(floor, footprint=square.Box((0, 0), (1, 1)), fill=False))
    1100
    0000
    """
    window = as_window(checked_grid(grid)._frame, footprint)
    return grid._with(extremes(grid, window, fill, is_greatest=False))


def as_window(frame: Frame[Any], footprint: Any) -> Any:
    """The footprint's offsets, or a box that is too large to list."""
    is_large = is_box(frame, footprint) and footprint.area > _LARGEST_LISTED_BOX
    return footprint if is_large else footprint_offsets(frame, footprint)


def extremes(grid: AnyGrid[Any], offsets: Any, fill: Any, *, is_greatest: bool) -> Array:
    """For each cell, the greatest or least ``grid[cell + offset]``. See ``as_window``."""
    frame = grid._frame
    array = grid._array
    if array.dtype.kind not in "biuf":
        raise TypeError(
            f"the grid must hold booleans or real numbers, not {array.dtype}; see grid.map and "
            "grid.isin"
        )
    check_size(array.nbytes, "the grid")
    if not isinstance(offsets, tuple):
        return _axis_by_axis(grid, offsets, fill, is_greatest=is_greatest)

    dtype = array.dtype.newbyteorder("=")
    is_compiled = COMPILED and dtype.char in _COMPILED_TYPES
    has_plain_frame = not any(frame.wraps) and len(frame.classes) == 1
    is_plain = has_plain_frame and fill is None and grid._exists is None
    if is_compiled and is_plain and set(offsets) == _3_BY_3:
        return _in_3_by_3(array, dtype, is_greatest=is_greatest)
    fill = _fill_value(fill, dtype, is_greatest=is_greatest)
    return _by_runs(grid, offsets, fill, dtype, is_greatest=is_greatest, is_compiled=is_compiled)


def _fill_value(fill: Any, dtype: np.dtype[Any], *, is_greatest: bool) -> Any:
    """The value of a cell that is outside or missing. By default it is one that never wins."""
    if fill is None:
        least, greatest = limits_of(dtype)
        fill = least if is_greatest else greatest
    return fitted(fill, dtype)


def _in_3_by_3(array: Array, dtype: np.dtype[Any], *, is_greatest: bool) -> Array:
    """The fast path for the default on squares, which needs no padded copy."""
    result = np.empty(array.shape, dtype)
    values = np.require(array, dtype, ["C", "A"])
    spare = np.empty(array.shape[1] + 2, dtype)
    Extremes(is_greatest=is_greatest).in_3_by_3(_flat(result), _flat(values), _flat(spare))
    return result


def _by_runs(
    grid: AnyGrid[Any],
    offsets: tuple[Offset, ...],
    fill: Any,
    dtype: np.dtype[Any],
    *,
    is_greatest: bool,
    is_compiled: bool,
) -> Array:
    """The general way, which builds a sparse table for one band of rows at a time.

    Level k of the table has the extreme of each 3**k cells in a row. Any run of cells is covered by
    three entries, so a footprint costs as much as its rows, and not its cells.
    """
    frame = grid._frame
    array = grid._array
    mask = grid._exists
    result = np.empty(frame.shape, dtype)
    before, span, runs_by_class = _as_runs(frame, offsets)
    pick = np.maximum if is_greatest else np.minimum
    combine = _combine_compiled if is_compiled else _combine

    longest = max(run.length for runs in runs_by_class for run in runs)
    levels = 1 + _level(longest)
    rows_in_cache = _BAND // (levels * array[0].nbytes)
    # A band is at least twice as tall as its margins, which are worked again for each band.
    rows = min(max(rows_in_cache, 2 * span[0], 1), len(array))
    band_shape = (rows, *frame.shape[1:])
    shape = tuple(map(add, band_shape, span))
    check_size(math.prod(shape) * array.itemsize, "the padded grid")
    table = np.zeros((levels, *shape), dtype)
    shifts = [_entries(runs, table) for runs in runs_by_class]

    for top in range(0, len(array), rows):
        # Level 0 is the band itself, with its margins.
        padded = table[0]
        source, target = frame.box_keys((top + before[0], *before[1:]), shape)
        padded.fill(fill)
        np.copyto(padded[target], array[source], where=True if mask is None else mask[source])

        # Each level is made from three entries of the one below, taken as one long row.
        for level, (lower, upper) in enumerate(pairwise(table.reshape(levels, 1, -1))):
            width = 3**level
            combine(pick, lower[None], width * np.arange(3), upper[..., : -2 * width])

        band = result[top : top + rows]
        for kind in frame.classes:
            # Whole rows are worked for each class, since every other column would be far slower.
            found = np.empty_like(band) if kind else band
            combine(pick, table, shifts[kind], found)
            if kind:
                whole = tuple(slice(0, size) for size in band.shape)
                own = frame.of_class(whole, kind, corner=(top, 0))
                band[own] = found[own]
    if mask is not None:
        result[~mask] = 0
    return result


def _axis_by_axis(grid: AnyGrid[Any], box: Any, fill: Any, *, is_greatest: bool) -> Array:
    """The fast path for a large box. Each axis in turn is made the last, along which runs lie."""
    frame = grid._frame
    array = grid._array
    if grid._exists is not None:
        array = array.copy()
        array[~grid._exists] = _fill_value(fill, array.dtype, is_greatest=is_greatest)

    other_axes = array.ndim - 1
    for first, last, wraps in zip(box.low, box.high, frame.wraps[::-1], strict=True):
        size = array.shape[-1]
        # On an axis that wraps, one lap already holds every cell.
        span = range(first, min(last + 1, first + size)) if wraps else trimmed(first, last, size)
        offsets = tuple((x,) + (0,) * other_axes for x in span)
        line_frame = replace(frame, shape=array.shape, wraps=(False,) * other_axes + (wraps,))
        lines = AnyGrid(array, line_frame, None)
        array = extremes(lines, offsets, fill, is_greatest=is_greatest)
        array = np.ascontiguousarray(np.moveaxis(array, -1, 0))
    return zeroed(array, grid._exists)


def limits_of(dtype: np.dtype[Any]) -> tuple[Any, Any]:
    """The least and the greatest value of a type."""
    if dtype.kind in "iu":
        return np.iinfo(dtype).min, np.iinfo(dtype).max
    return (False, True) if dtype.kind == "b" else (-math.inf, math.inf)


@lru_cache(maxsize=16)
def _as_runs(frame: Frame[Any], steps: tuple[Offset, ...]) -> tuple[Index, Index, list[list[Run]]]:
    """The least shift of the index on each axis, how much more the greatest is, and the runs.

    The runs are a list for each class of cell, and start from that least shift.
    """
    by_class = [sorted({frame.short_shift(step, kind) for step in steps}) for kind in frame.classes]
    axes = list(zip(*chain.from_iterable(by_class), strict=True))
    before = tuple(map(min, axes))
    span = tuple(max(axis) - min(axis) for axis in axes)
    return before, span, [_join_into_runs(shifts, before) for shifts in by_class]


def _join_into_runs(shifts: list[Index], origin: Index) -> list[Run]:
    """Join sorted shifts that lie side by side into runs, which are measured from ``origin``."""
    firsts: list[Index] = []
    lengths: list[int] = []
    next_in_run = None
    for shift in shifts:
        if shift == next_in_run:
            lengths[-1] += 1
        else:
            firsts.append(shift)
            lengths.append(1)
        next_in_run = (*shift[:-1], shift[-1] + 1)
    starts = [tuple(map(sub, first, origin)) for first in firsts]
    return list(map(Run, starts, lengths))


def _level(length: int) -> int:
    """The highest level of the table whose entries fit in a run."""
    level = 0
    while 3 ** (level + 1) <= length:
        level += 1
    return level


def _entries(runs: list[Run], table: Array) -> Ints:
    """The flat indices of the entries of the table that cover the runs."""
    entries = []
    for start, length in runs:
        *row, first_column = start
        level = _level(length)
        width = 3**level
        # The last entry ends where the run does, and may overlap the one before it.
        for column in [*range(0, length - width, width), length - width]:
            entries.append((level, *row, first_column + column))
    entries.sort()
    index = tuple(zip(*entries, strict=True))
    return np.asarray(np.ravel_multi_index(index, table.shape), np.int64)


def _combine(pick: np.ufunc, table: Array, shifts: Ints, out: Array) -> None:
    """Give each place of ``out`` the extreme of the entries at the shifts from it."""
    # numpy is far faster on flat arrays, so the padding between the rows is worked too.
    found = np.empty(table.shape[1:], table.dtype)
    last_index = [size - 1 for size in out.shape]
    length = np.ravel_multi_index(last_index, found.shape) + 1
    first, *others = (table.ravel()[shift : shift + length] for shift in shifts)
    so_far = found.ravel()[:length]
    so_far[:] = first
    for other in others:
        pick(so_far, other, out=so_far)
    out[...] = found[tuple(map(slice, out.shape))]


def _combine_compiled(pick: np.ufunc, table: Array, shifts: Ints, out: Array) -> None:
    """The fast path for the commonest types, which takes three entries in each pass over a row."""
    # These are the flat indices in the table at which the rows of ``out`` start.
    stride = table[0, 0].size
    rows = np.arange(0, len(out) * stride, stride)
    if out.ndim == 3:
        rows = np.add.outer(rows, np.arange(out.shape[1]) * table.shape[-1])
    kernel = Extremes(is_greatest=pick is np.maximum)
    kernel.at_shifts(_flat(out), _flat(table), as_buffer(rows, np.int64), shifts.data)


def _flat(array: Array) -> Any:
    """A contiguous array as the kernels take it."""
    return array.ravel().view(np.uint8 if array.dtype == bool else array.dtype).data
