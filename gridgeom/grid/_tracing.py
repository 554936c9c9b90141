"""Rays and lines of cells, as flat indices."""

from collections.abc import Iterator
from operator import index
from typing import SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import negated
from gridgeom._limits import check_size
from gridgeom.grid import _stepping
from gridgeom.grid._lookup import among, existing, word_or_letters
from gridgeom.grid._selection import values_at
from gridgeom.grid._stored import Stored


def ray(grid: Stored, start: int, step: Offset, until: object = None) -> list[int] | Ints:
    short = _stepping.short_ray(grid, start, step, until)
    return trace(grid, start, step, until) if short is None else short


def trace(grid: Stored, start: int, step: Offset, until: object = None) -> Ints:
    """Any ray. It is traced further each time, so that one that stops early costs little."""
    until = list(until) if isinstance(until, Iterator) else word_or_letters(grid, until)
    length = 256 if until is None else 32
    while True:
        flat = np.empty(length, np.int64)
        flat = flat[: _stepping.trace(grid._locator, start, step, flat.data)]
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
    # A long step of whole laps is shortened to zero.
    if grid._exists is not None or len(frame.classes) > 1 or not any(step):
        return None
    if any(wraps and part for wraps, part in zip(frame.wraps, shift, strict=True)):
        return None
    places = zip(frame.unflat(start), shift, strict=True)
    ahead: Array = grid._array[tuple(slice(at, None, by) if by else at for at, by in places)]
    while ahead.ndim > 1:
        ahead = ahead.diagonal()
    return ahead


def line_starts(grid: Stored, step: Offset) -> Iterator[int]:
    frame = grid._frame
    check_size(frame.size, "the list of lines")
    left = existing(grid, np.ones(frame.shape, dtype=bool))
    firsts = np.flatnonzero(left & ~frame.shifted(left, negated(step), False)).tolist()
    if not any(frame.wraps):
        yield from firsts
        return
    # After those come the lines that run in loops, which have no first cell of their own.
    unused = bytearray(left.tobytes())
    for start in firsts:
        yield start
        np.frombuffer(unused, np.uint8)[trace(grid, start, step)] = 0
    start = 0
    while (start := unused.find(1, start)) >= 0:
        yield start
        np.frombuffer(unused, np.uint8)[trace(grid, start, step)] = 0


def line_index(name: str, number: SupportsIndex, first: int, size: int, wraps: bool) -> int:
    place = index(number) - first
    if not wraps and not 0 <= place < size:
        raise IndexError(
            f"there is no {name} {number}: they run from {first} to {first + size - 1}"
        )
    return place % size
