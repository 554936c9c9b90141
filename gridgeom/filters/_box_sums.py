"""Sums over a box around each cell, in a time that does not depend on the box.

A box is summed along each axis in turn, by van Herk's method. The axis is cut into blocks as long
as the window, so that each window is the end of one block and the start of the next. Running sums
within the blocks give both parts. Nothing is ever subtracted, so a huge or infinite value spoils no
window that does not hold it.
"""

import math
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, as_buffer
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import Offset
from gridgeom.filters._running_sums import RunningSums
from gridgeom.grid._frame import Frame


def box_sums(frame: Frame[Any], values: Array, low: Offset, high: Offset) -> Array:
    """Give each cell the sum over the box whose corners are at these offsets from it.

    The values are int64, float64 or Python ints.
    """
    for axis, (first, last) in enumerate(zip(low[::-1], high[::-1], strict=True)):
        # The middle axis of this view is the one that is summed along.
        lines = values.reshape(math.prod(frame.shape[:axis]), frame.shape[axis], -1)
        add_up = _sum_wrapped if frame.wraps[axis] else _sum_unwrapped
        values = add_up(lines, first, last + 1).reshape(frame.shape)
    return values


def _sum_unwrapped(lines: Array, first: int, stop: int) -> Array:
    """Give each place the sum of those from ``first`` up to ``stop`` further on."""
    length = lines.shape[1]
    first = max(first, -length)
    stop = min(stop, length)
    if first >= stop:
        return np.zeros_like(lines)
    add_up = _sums_compiled if COMPILED and lines.dtype != object else _sums_with_numpy
    return add_up(lines, first, stop - first)


def _sum_wrapped(lines: Array, first: int, stop: int) -> Array:
    """Do the same along an axis that wraps, where a window is some whole laps and a rest."""
    length = lines.shape[1]
    laps, rest = divmod(stop - first, length)
    unrolled = lines.take(first % length + np.arange(length + rest), axis=1, mode="wrap")
    sums = _sum_unwrapped(unrolled, 0, rest)[:, :length]
    if laps:
        sums = sums + laps * lines.sum(axis=1, keepdims=True)
    return sums


def _sums_with_numpy(lines: Array, first: int, width: int) -> Array:
    outer, length, inner = lines.shape
    block_count = (length + width - 1) // width + 1
    blocks = np.zeros((outer, block_count, width, inner), lines.dtype)

    # Copy the lines into the blocks, moved so that each window starts at its own place.
    target = blocks.reshape(outer, -1, inner)[:, max(-first, 0) :]
    source = lines[:, max(first, 0) :]
    copied = min(source.shape[1], target.shape[1])
    target[:, :copied] = source[:, :copied]

    # Sum backward from the end of each block, and then add the start of the next.
    sums = np.cumsum(blocks[:, :-1, ::-1], axis=2)[:, :, ::-1]
    sums[:, :, 1:] += np.cumsum(blocks[:, 1:, :-1], axis=2)
    return sums.reshape(outer, -1, inner)[:, :length]


def _sums_compiled(lines: Array, first: int, width: int) -> Array:
    """The fast path, which adds in the same order and needs no padded copy."""
    sums = np.empty(lines.shape, lines.dtype)
    spare = np.empty(lines.shape[2], lines.dtype)
    adder = RunningSums(lines.shape[1], first, width)
    adder.add_up(as_buffer(lines, lines.dtype), sums.ravel().data, spare.data)
    return sums
