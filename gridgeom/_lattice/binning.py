"""Statistics of values by cell."""

from __future__ import annotations

import math

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Ints
from gridgeom._arrays.exact import as_int64, magnitude
from gridgeom._limits import check_size

STATISTICS = "count", "sum", "mean", "min", "max"


def tally(a: Ints, b: Ints, weights: Array | None) -> tuple[Ints, Ints, Array]:
    """The distinct cells, ordered by b and then a, and each one's count or weight."""
    if len(a):
        left, top = int(a.min()), int(b.min())
        width = int(a.max()) - left + 1
        # Counting into a table beats sorting, while the table is not much larger than the input.
        if width * (int(b.max()) - top + 1) <= 4 * len(a):
            slots = _slots(a, b, left, top, width)
            counts = np.bincount(slots)
            used = np.flatnonzero(counts)
            totals = counts if weights is None else np.bincount(slots, weights)
            return used % width + left, used // width + top, totals[used]
    order = np.lexsort((a, b))
    a, b = a[order], b[order]
    is_new = np.ones(len(a), dtype=bool)
    is_new[1:] = (a[1:] != a[:-1]) | (b[1:] != b[:-1])
    totals = np.bincount(np.cumsum(is_new) - 1, None if weights is None else weights[order])
    return a[is_new], b[is_new], totals


def table(
    columns: Ints, lines: Ints, values: Array | None, statistic: str
) -> tuple[Array, Bools, int, int]:
    """The statistic by ``[line, column]``, where there are points, and the first of each."""
    if not len(lines):
        raise ValueError("there are no points to bin, and a grid needs at least one cell")
    left, top = int(columns.min()), int(lines.min())
    shape = int(lines.max()) - top + 1, int(columns.max()) - left + 1
    check_size(math.prod(shape) * 8, "the grid of bins")
    slots = _slots(columns, lines, left, top, shape[1])
    result: Array
    result = counts = np.bincount(slots, minlength=math.prod(shape))
    if values is not None and statistic in ("min", "max"):
        result = np.zeros(len(counts), values.dtype.newbyteorder("="))
        result[slots] = values
        (np.minimum if statistic == "min" else np.maximum).at(result, slots, values)
    elif values is not None and statistic == "sum" and values.dtype.kind != "f":
        dtype = np.int64 if magnitude(values) * int(counts.max()) < 2**63 else object
        result = np.zeros(len(counts), dtype)
        np.add.at(result, slots, values.astype(dtype))
        result = as_int64(result)
    elif values is not None and statistic != "count":
        result = np.bincount(slots, values.astype(np.float64, copy=False), len(counts))
        if statistic == "mean":
            result = result / np.maximum(counts, 1)
    return result.reshape(shape), (counts > 0).reshape(shape), top, left


def _slots(a: Ints, b: Ints, left: int, top: int, width: int) -> Ints:
    slots = b - top
    slots *= width
    slots += a
    slots -= left
    return slots
