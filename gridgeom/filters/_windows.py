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
    """The values with a margin, and 1 for each that counts. One that does not is the greatest."""

    def __init__(
        self, frame: Frame[Any], values: Array, is_counted: Bools | None, steps: tuple[Offset, ...]
    ) -> None:
        values = as_ones(values) if values.dtype == bool else values
        values = values.astype(values.dtype.newbyteorder("="), copy=False)
        greatest = limits_of(values.dtype)[1]
        ones = np.ones(frame.shape, np.uint8)
        if is_counted is not None:
            values = np.where(is_counted, values, greatest)
            ones = as_ones(is_counted)
        shifts = [[frame.short_shift(step, kind) for step in steps] for kind in frame.classes]
        reach, self.values = with_margin(frame, values, shifts, greatest)
        self.frame = frame
        self.ones = with_margin(frame, ones, shifts, 0)[1]
        # For each class of cells, the flat index of each step from the first cell.
        index = np.moveaxis(np.add(shifts, reach), -1, 0)
        self.shifts = np.ravel_multi_index(tuple(index), self.values.shape).astype(np.int64)

    def tiles(self, most: int) -> Iterator[tuple[int, Window]]:
        """Windows of up to ``most`` cells of one class, which cover the grid; and that class."""
        frame = self.frame
        sides = []
        for axis, size in reversed(list(enumerate(frame.shape))):
            stride = 2 if axis == frame.stagger else 1
            count = min(-(-size // stride), max(most, 1))
            sides.append(count * stride)
            most //= count
        spans = [
            [slice(start, min(start + side, size)) for start in range(0, size, side)]
            for size, side in zip(frame.shape, sides[::-1], strict=True)
        ]
        for window, kind in product(product(*spans), frame.classes):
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
        result[tile], is_empty[tile] = found.reshape(cells.shape), counts.reshape(cells.shape) == 0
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
    padded = _Padded(
        frame, values if is_narrow else values.astype(float, copy=False), is_counted, steps
    )
    result = np.empty(frame.shape)
    is_empty = np.empty(frame.shape, dtype=bool)
    network = SortingNetwork(_comparisons(len(steps)), is_mode=statistic == "mode")
    table = np.empty((len(steps) + 3) * _CHUNK_BYTES // padded.values.itemsize, padded.values.dtype)
    for kind in frame.classes:
        *rows, columns = frame.of_class(tuple(slice(0, size) for size in frame.shape), kind)
        if not (count := len(range(frame.shape[-1])[columns])):
            continue
        firsts = np.ogrid[(*rows, slice(0, 1))]
        sources, targets = (
            as_buffer(np.ravel_multi_index(firsts, shape) + columns.start, np.int64)
            for shape in (padded.values.shape, frame.shape)
        )
        network.aim(sources, targets, count, columns.step or 1, padded.shifts[kind].data)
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
    p = top = 1 << (count - 1).bit_length() >> 1
    while p:
        q = top
        r = 0
        d = p
        while d:
            pairs += [(i, i + d) for i in range(count - d) if i & p == r]
            q, r, d = q >> 1, p, q - p
        p >>= 1
    return as_buffer(np.array(pairs), np.int64)
