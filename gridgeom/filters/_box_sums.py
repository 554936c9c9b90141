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
    """The values are int64, float64 or Python ints, and the box's corners are offsets."""
    for axis, (first, last) in enumerate(zip(low[::-1], high[::-1], strict=True)):
        # The middle axis of this view is the one that is summed along.
        lines = values.reshape(math.prod(frame.shape[:axis]), frame.shape[axis], -1)
        add_up = _round_a_loop if frame.wraps[axis] else _along_a_line
        values = add_up(lines, first, last + 1).reshape(frame.shape)
    return values


def _along_a_line(lines: Array, first: int, stop: int) -> Array:
    """Give each place the sum of those from ``first`` up to ``stop`` further on."""
    length = lines.shape[1]
    first = max(first, -length)
    stop = min(stop, length)
    if first >= stop:
        return np.zeros_like(lines)
    add_up = _sums_compiled if COMPILED and lines.dtype != object else _sums
    return add_up(lines, first, stop - first)


def _round_a_loop(lines: Array, first: int, stop: int) -> Array:
    length = lines.shape[1]
    laps, rest = divmod(stop - first, length)
    unrolled = lines.take(first % length + np.arange(length + rest), axis=1, mode="wrap")
    sums = _along_a_line(unrolled, 0, rest)[:, :length]
    return sums + laps * lines.sum(axis=1, keepdims=True) if laps else sums


def _sums(lines: Array, first: int, width: int) -> Array:
    outer, length, inner = lines.shape
    blocks = np.zeros((outer, -(-length // width) + 1, width, inner), lines.dtype)
    moved = blocks.reshape(outer, -1, inner)[:, max(-first, 0) :]
    kept = lines[:, max(first, 0) :][:, : moved.shape[1]]
    moved[:, : kept.shape[1]] = kept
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
