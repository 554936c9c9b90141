"""The standard deviation over a box around each cell, in a time that does not depend on the box.

As with sums, the axes are taken in turn. Between them, each cell holds the four moments that
``_running_moments`` describes, along one more axis.
"""

import math
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, as_buffer
from gridgeom._lattice.aliases import Offset
from gridgeom._limits import check_size
from gridgeom.filters._running_moments import RunningMoments
from gridgeom.grid._frame import Frame


def box_deviations(frame: Frame[Any], values: Array, low: Offset, high: Offset) -> Array:
    """The values are float64, with NaN where there is none. The box's corners are offsets."""
    check_size(values.size * 32, "the moments of the windows")
    for axis, (first, last) in enumerate(zip(low[::-1], high[::-1], strict=True)):
        outer = math.prod(frame.shape[:axis])
        inner = math.prod(frame.shape[axis + 1 :])
        lines = values.reshape(outer, frame.shape[axis], inner, -1)
        merge = _round_a_loop if frame.wraps[axis] else _along_a_line
        values = merge(lines, first, last + 1, is_last=axis == len(low) - 1)
    return values.reshape(frame.shape)


def _along_a_line(lines: Array, first: int, stop: int, *, is_last: bool) -> Array:
    """Merge for each place those from ``first`` up to ``stop`` further on."""
    outer, length, inner, _ = lines.shape
    first = max(first, -length)
    stop = min(stop, length)
    if first >= stop:
        first = length
        stop = length + 1
    merged = np.empty((outer, length, inner, 1 if is_last else 4))
    kernel = RunningMoments(outer, length, inner, first, stop - first)
    kernel.merge(as_buffer(lines, np.float64), merged.ravel().data)
    return merged


def _round_a_loop(lines: Array, first: int, stop: int, *, is_last: bool) -> Array:
    _, length, inner, _ = lines.shape
    laps, rest = divmod(stop - first, length)
    unrolled = lines.take(first % length + np.arange(length + rest), axis=1, mode="wrap")
    merged = _along_a_line(unrolled, 0, rest, is_last=is_last and not laps)[:, :length]
    if not laps:
        return merged
    # Each lap adds every value again, which multiplies all the moments but the shift.
    whole = _along_a_line(lines, 0, length, is_last=False)[:, :1] * np.array(
        [laps, 1, laps, laps], float
    )
    pairs = np.stack(np.broadcast_arrays(merged, whole), axis=2).reshape(-1, 2, inner, 4)
    return _along_a_line(pairs, 0, 2, is_last=is_last)[:, 0]
