"""Cropping, padding, shifting and sliding. These give arrays, which the grid class wraps."""

import math
from functools import cache

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_ones
from gridgeom._arrays.values import exact_floats, fitted, zeroed
from gridgeom._lattice.aliases import CoordLike, Offset
from gridgeom._lattice.description import negated
from gridgeom._limits import check_size
from gridgeom.grid._frame import Index, Window
from gridgeom.grid._lookup import (
    among,
    cells_equal_to,
    check_needs_no_fill,
    existing,
    word_or_letters,
)
from gridgeom.grid._selection import values_at
from gridgeom.grid._stepping import slide
from gridgeom.grid._stored import Stored

# An array, its mask, and where its first cell lay in the old array.
Part = tuple[Array, Bools | None, Index]


def cropped(grid: Stored, corner: CoordLike, opposite: CoordLike) -> Part:
    frame, one, other = grid._frame, grid._locator.index(corner), grid._locator.index(opposite)
    if one >= 0 and other >= 0 and not any(frame.wraps):
        return _between(grid, frame.unflat(one), frame.unflat(other))
    places = frame.place(corner), frame.place(opposite)
    if not all(frame.inside(*frame.wrapped(*place)) for place in places):
        raise IndexError(f"{tuple(corner)} to {tuple(opposite)} reaches outside the grid")
    first = tuple(map(min, *places))
    shape = tuple(abs(one - other) + 1 for one, other in zip(*places, strict=True))
    if not all(frame.inside(*place) for place in places):
        check_size(math.prod(shape) * grid._array.itemsize, "the cropped grid")
    key, _ = frame.reach(first, shape)
    return grid._array[key], None if grid._exists is None else grid._exists[key], first


def _between(grid: Stored, one: Index, other: Index) -> Part:
    """The fast path for two places that are plainly in the array."""
    pairs = zip(one, other, strict=True)
    key = tuple([slice(a, b + 1) if a < b else slice(b, a + 1) for a, b in pairs])
    mask = None if grid._exists is None else grid._exists[key]
    return grid._array[key], mask, tuple([span.start for span in key])


def padded(grid: Stored, margin: int, fill: object) -> Part:
    old, mask = grid._array, grid._exists
    corner, shape = (-margin,) * old.ndim, tuple(size + 2 * margin for size in old.shape)
    check_size(math.prod(shape) * old.itemsize, "the padded grid")
    array = np.empty(shape, dtype=old.dtype)
    array.fill(fitted(fill, old.dtype))
    inner = array[tuple(slice(margin, margin + size) for size in old.shape)]
    np.copyto(inner, old, where=True if mask is None else mask)
    if mask is None:
        return array, None, corner
    frame, mask, reach = grid._frame.boxed(corner, shape), np.pad(mask, margin), 0
    while reach < margin:
        # Copies of a disk, each moved one more than its radius, fill the larger disk.
        jump, grown = min(reach + 1, margin - reach), mask.copy()
        for step in frame.lattice.steps:
            for here, there in frame.overlaps(tuple(jump * part for part in step)):
                grown[here] |= mask[there]
        mask, reach = grown, reach + jump
    return array, mask, corner


@cache
def turning(rows: tuple[Offset, ...]) -> tuple[list[int], Window]:
    """The order of axes, and then the key, that turn or mirror an array as a matrix does.

    Each row has one entry that is not 0. Its column tells which old axis becomes the new one, and
    its sign whether that axis is reversed. The array's axes are in the opposite order.
    """
    sources = [len(row) - 1 - list(map(abs, row)).index(1) for row in rows[::-1]]
    return sources, tuple(slice(None, None, sum(row)) for row in rows[::-1])


def shifted(grid: Stored, step: Offset, fill: object) -> Array:
    frame, old, back = grid._frame, grid._array, negated(step)
    check_size(old.nbytes, "the shifted grid")
    if fill is None:
        check_needs_no_fill(grid)
    elif fill != fill and old.dtype.kind in "iu":
        old = exact_floats(zeroed(old, grid._exists))
    exists = np.ones(old.shape, dtype=bool) if grid._exists is None else grid._exists
    arrives = frame.shifted(exists, back, False)
    if fill is None and old.dtype.kind not in "biufc" and (exists & ~arrives).any():
        raise TypeError(
            f"pass fill= for the cells that nothing moves into: {old.dtype} has no zero"
        )
    array = np.zeros(old.shape, old.dtype)
    if fill is not None:
        array.fill(fitted(fill, old.dtype))
    for here, there in frame.overlaps(back):
        np.copyto(array[here], old[there], where=arrives[here])
    return array


def slid(grid: Stored, step: Offset, moving: object, empty: object) -> Array:
    array = grid._array
    check_size(array.size * max(array.itemsize, 8), "the grid")
    is_moving = existing(grid, among(array, word_or_letters(grid, moving)))
    is_empty = cells_equal_to(grid, empty)
    if (is_moving & is_empty).any():
        raise ValueError(f"{empty!r} cannot be both empty and moving")
    roles, sources = (
        as_ones(is_empty) + 2 * as_ones(is_moving),
        np.arange(array.size, dtype=np.int64),
    )
    if slide(grid._locator, step, roles.ravel().data, sources.data) < np.count_nonzero(is_moving):
        raise ValueError("a moving value is on a wrapped line that has nothing to stop against")
    return values_at(array, sources).reshape(array.shape)
