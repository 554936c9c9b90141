"""Rays and lines of cells, as flat indices."""

from __future__ import annotations

from collections.abc import Iterator
from operator import index
from typing import Any, SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._lattice.description import negated
from gridgeom._lattice.kinds import Offset
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame, Stored, existing
from gridgeom.grid._locator import Locator
from gridgeom.grid._lookup import among
from gridgeom.grid._selection import values_at

# The locator adds steps in 64 bits.
_LONGEST_STEP = 1 << 40


def short_step(frame: Frame[Any], step: Offset) -> Offset:
    """The step, or if it is huge a short one with the same effect."""
    if not any(step):
        raise ValueError("an offset that gives a direction must not be zero")
    if max(step) < _LONGEST_STEP and min(step) > -_LONGEST_STEP:
        return step
    return frame.to_offset(*frame.short_shift(step, 0))


def trace(grid: Stored, locator: Locator, start: int, step: Offset, until: Any = None) -> Ints:
    """A ray. It is traced further each time, so that one that stops early costs little."""
    length = 256 if until is None else 32
    while True:
        flat = np.empty(length, np.int64)
        flat = flat[: locator.trace(start, step, flat.data)]
        if until is not None:
            stops = among(values_at(grid._array, flat), until)
            stops[0] = False
            if first := stops.argmax():
                return flat[:first]
        if len(flat) < length:
            return flat
        length *= 8
        check_size(min(length, grid._array.size) * 8, "the ray")


def ray_view(grid: Stored, start: int, step: Offset) -> Array | None:
    """A ray as a view of the array, where slices can give one."""
    frame, shift = grid._frame, step[::-1]
    if grid._mask is not None or len(frame.classes) > 1:
        return None
    if any(wraps and part for wraps, part in zip(frame.wraps, shift, strict=True)):
        return None
    places = zip(frame.unflat(start), shift, strict=True)
    ahead: Array = grid._array[tuple(slice(at, None, by) if by else at for at, by in places)]
    while ahead.ndim > 1:
        ahead = ahead.diagonal()
    return ahead


def line_starts(grid: Stored, locator: Locator, step: Offset) -> Iterator[int]:
    frame = grid._frame
    left = existing(grid, np.ones(frame.shape, dtype=bool))
    firsts = np.flatnonzero(left & ~frame.shifted(left, negated(step), False)).tolist()
    if not any(frame.wraps):
        yield from firsts
        return
    # After those come the lines that run in loops, which have no first cell of their own.
    unused = bytearray(left.tobytes())
    for start in firsts:
        yield start
        np.frombuffer(unused, np.uint8)[trace(grid, locator, start, step)] = 0
    start = 0
    while (start := unused.find(1, start)) >= 0:
        yield start
        np.frombuffer(unused, np.uint8)[trace(grid, locator, start, step)] = 0


def line_index(name: str, number: SupportsIndex, first: int, size: int, wraps: bool) -> int:
    place = index(number) - first
    if not wraps and not 0 <= place < size:
        raise IndexError(
            f"there is no {name} {number}: they run from {first} to {first + size - 1}"
        )
    return place % size
