"""Statistics that need all of a window's values at once.

Both functions return the statistic for each cell, and where the window had no values.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_buffer, as_ones
from gridgeom._arrays.statistics import by_group
from gridgeom._lattice.aliases import Offset
from gridgeom.filters._footprints import with_margin
from gridgeom.filters._morphology import limits_of
from gridgeom.filters._sorting_network import SortingNetwork
from gridgeom.grid._frame import Frame, Window

# How many values are listed at a time.
_LISTED = 1 << 16
# The bytes of one value from each window that is sorted at once: few enough to stay in the cache.
_CHUNK_BYTES = 1 << 11


class _Padded:
    """The values with a margin, and ``ones``, which is 1 for each value that counts.

    A value that does not count is replaced by the greatest of its type, so that it sorts last.
    """

    def __init__(
        self, frame: Frame[Any], values: Array, is_counted: Bools | None, steps: tuple[Offset, ...]
    ) -> None:
        values = as_ones(values) if values.dtype == bool else values
        values = values.astype(values.dtype.newbyteorder("="), copy=False)
        _, greatest = limits_of(values.dtype)
        ones = np.ones(frame.shape, np.uint8)
        if is_counted is not None:
            values = np.where(is_counted, values, greatest)
            ones = as_ones(is_counted)

        shifts = [[frame.short_shift(step, kind) for step in steps] for kind in frame.classes]
        reach, self.values = with_margin(frame, values, shifts, greatest)
        _, self.ones = with_margin(frame, ones, shifts, fill=0)
        self.frame = frame

        # For each class of cells, the flat index of each step from the first cell.
        index = np.moveaxis(np.add(shifts, reach), -1, 0)
        self.shifts = np.ravel_multi_index(tuple(index), self.values.shape).astype(np.int64)

    def tiles(self, most: int) -> Iterator[tuple[int, Window]]:
        """Windows of up to ``most`` cells of one class, which cover the grid; and that class."""
        frame = self.frame
        # A tile is as long as it can be on the last axis, then on the one before, and so on.
        spans: list[list[slice]] = []
        for axis in reversed(range(len(frame.shape))):
            size = frame.shape[axis]
            stride = 2 if axis == frame.stagger else 1
            cells_of_class = (size + stride - 1) // stride
            count = min(cells_of_class, max(most, 1))
            side = count * stride
            starts = range(0, size, side)
            spans.insert(0, [slice(start, min(start + side, size)) for start in starts])
            most //= count

        for window in product(*spans):
            for kind in frame.classes:
                yield kind, frame.of_class(window, kind)


def by_listing(
    frame: Frame[Any],
    values: Array,
    is_counted: Bools | None,
    statistic: str,
    steps: tuple[Offset, ...],
) -> tuple[Array, Bools]:
    """The general way: each window's values are listed as one group, a tile of cells at a time."""
    padded = _Padded(frame, values, is_counted, steps)
    shape = padded.values.shape
    is_sorted = statistic in ("median", "mode")
    result = np.empty(frame.shape, padded.values.dtype if statistic == "mode" else np.float64)
    is_empty = np.empty(frame.shape, dtype=bool)
    for kind, tile in padded.tiles(_LISTED // len(steps)):
        cells = np.ravel_multi_index(np.ogrid[tile], shape)
        places = cells.reshape(-1, 1) + padded.shifts[kind]
        windows = padded.values.take(places)
        is_kept = padded.ones.take(places).view(bool)
        counts = np.count_nonzero(is_kept, axis=1)
        if is_sorted:
            windows.sort()
            is_kept = np.arange(len(steps)) < counts[:, None]
        groups = np.repeat(np.arange(cells.size), counts)
        found, _ = by_group(groups, windows[is_kept], statistic, cells.size, is_sorted=is_sorted)
        result[tile] = found.reshape(cells.shape)
        is_empty[tile] = counts.reshape(cells.shape) == 0
    return result, is_empty


def by_sorting_network(
    frame: Frame[Any],
    values: Array,
    is_counted: Bools | None,
    statistic: str,
    steps: tuple[Offset, ...],
) -> tuple[Array, Bools]:
    """The fast path, when compiled, for the median or the mode of small windows."""
    # The kernel sorts bytes or doubles. Rounding to doubles does not change a median's order.
    is_narrow = values.dtype in (bool, np.uint8)
    dtype = values.dtype if is_narrow else np.dtype(float)
    padded = _Padded(frame, values.astype(dtype, copy=False), is_counted, steps)

    result = np.empty(frame.shape)
    is_empty = np.empty(frame.shape, dtype=bool)
    network = SortingNetwork(_comparisons(len(steps)), is_mode=statistic == "mode")
    # The network needs three rows more than a window has cells.
    table_bytes = (len(steps) + 3) * _CHUNK_BYTES
    table = np.empty(table_bytes // padded.values.itemsize, padded.values.dtype)

    whole = tuple(slice(0, size) for size in frame.shape)
    for kind in frame.classes:
        *rows, columns = frame.of_class(whole, kind)
        stride = columns.step or 1
        count = len(range(columns.start, columns.stop, stride))
        if not count:
            continue
        row_starts = np.ogrid[(*rows, slice(0, 1))]
        sources = np.ravel_multi_index(row_starts, padded.values.shape) + columns.start
        targets = np.ravel_multi_index(row_starts, frame.shape) + columns.start
        shifts = padded.shifts[kind].data
        network.select_rows(
            as_buffer(sources, np.int64), as_buffer(targets, np.int64), count, stride, shifts
        )
        network.run(
            padded.values.ravel().data,
            padded.ones.ravel().data,
            table.data,
            result.ravel().data,
            is_empty.view(np.uint8).ravel().data,
        )
    if statistic == "mode":
        result[is_empty] = 0
        return result.astype(values.dtype, copy=False), is_empty
    return result, is_empty


@cache
def _comparisons(count: int) -> Any:
    """Batcher's merge exchange, with the names of Algorithm 5.2.2M in Knuth's third volume."""
    pairs = []
    # This is the greatest power of two below the count, or 0 if the count is 1.
    top = (1 << (count - 1).bit_length()) >> 1
    p = top
    while p:
        q = top
        r = 0
        d = p
        while d:
            pairs += [(i, i + d) for i in range(count - d) if (i & p) == r]
            d = q - p
            q >>= 1
            r = p
        p >>= 1
    return as_buffer(np.array(pairs), np.int64)
