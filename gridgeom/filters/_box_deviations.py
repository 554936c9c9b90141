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
    """Give each cell the deviation over the box whose corners are at these offsets from it.

    The values are float64, with NaN where there is none.
    """
    check_size(values.size * 32, "the moments of the windows")
    for axis, (first, last) in enumerate(zip(low[::-1], high[::-1], strict=True)):
        outer = math.prod(frame.shape[:axis])
        inner = math.prod(frame.shape[axis + 1 :])
        lines = values.reshape(outer, frame.shape[axis], inner, -1)
        merge = _merge_wrapped if frame.wraps[axis] else _merge_unwrapped
        is_last = axis == len(low) - 1
        values = merge(lines, first, last + 1, is_last=is_last)
    return values.reshape(frame.shape)


def _merge_unwrapped(lines: Array, first: int, stop: int, *, is_last: bool) -> Array:
    """Merge for each place those from ``first`` up to ``stop`` further on.

    The result is the deviations if ``is_last``, and otherwise the moments.
    """
    outer, length, inner, _ = lines.shape
    first = max(first, -length)
    stop = min(stop, length)
    if first >= stop:
        # Every window is empty. The kernel needs a width, so it gets one place past the end.
        first = length
        stop = length + 1
    merged = np.empty((outer, length, inner, 1 if is_last else 4))
    kernel = RunningMoments(outer, length, inner, first, stop - first)
    kernel.merge(as_buffer(lines, np.float64), merged.ravel().data)
    return merged


def _merge_wrapped(lines: Array, first: int, stop: int, *, is_last: bool) -> Array:
    """Do the same along an axis that wraps, where a window is some whole laps and a rest."""
    _, length, inner, _ = lines.shape
    laps, rest = divmod(stop - first, length)
    unrolled = lines.take(first % length + np.arange(length + rest), axis=1, mode="wrap")
    merged = _merge_unwrapped(unrolled, 0, rest, is_last=is_last and not laps)[:, :length]
    if not laps:
        return merged

    # Each lap adds every value again, which multiplies all the moments but the shift.
    factors = np.array([laps, 1, laps, laps], float)
    whole = _merge_unwrapped(lines, 0, length, is_last=False)[:, :1] * factors
    # The rest and the laps are merged as a line of two places.
    pairs = np.stack(np.broadcast_arrays(merged, whole), axis=2).reshape(-1, 2, inner, 4)
    return _merge_unwrapped(pairs, 0, 2, is_last=is_last)[:, 0]
