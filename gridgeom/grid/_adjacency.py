"""A grid as the kernels see it. Borders, wrapping and staggered lines are settled here."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array, Bools, Ints, as_buffer
from gridgeom._kernels import as_table
from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._lattice.aliases import Offset
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame


@lru_cache(maxsize=16)
def adjacency(
    frame: Frame[Any], steps: tuple[Offset, ...], guards: tuple[tuple[Offset, ...], ...] = ()
) -> Adjacency:
    """The table of these steps. ``guards`` has, for each, the offsets that must be open."""
    guards = guards or ((),) * len(steps)
    offsets = [*steps, *(offset for each in guards for offset in each)]
    owners = np.repeat(np.arange(len(steps)), [len(each) for each in guards])
    shifts = np.array([[frame.short_shift(each, k) for each in offsets] for k in frame.classes])
    by_axis = [_classes(frame, axis, shifts[..., axis]) for axis in range(len(frame.shape))]
    counts = [len(places) for places, _ in by_axis]
    check_size(math.prod(counts) * len(offsets) * 64, "the table of moves")

    # One cell stands for each class.
    places = [each.reshape(-1, 1) for each in np.meshgrid(*(p for p, _ in by_axis), indexing="ij")]
    own = shifts[0 if frame.stagger is None else places[frame.stagger][:, 0] & 1]
    landed = frame.wrapped(*(place + own[..., axis] for axis, place in enumerate(places)))
    is_inside = frame.inside(*landed)
    flat_shifts = frame.flat(*landed) - frame.flat(*places)
    is_move = is_inside[:, : len(steps)] & (flat_shifts[:, : len(steps)] != 0)
    blocked_class, blocked_guard = np.nonzero(~is_inside[:, len(steps) :])
    is_move[blocked_class, owners[blocked_guard]] = False
    move_steps = np.nonzero(is_move)[1]

    row_classes = np.zeros(1, np.int64)
    for places_on_axis, classes in by_axis[:-1]:
        row_classes = np.add.outer(row_classes * len(places_on_axis), classes).ravel()
    return Adjacency(
        row_classes=flat_table(row_classes * counts[-1], np.int32),
        column_classes=flat_table(by_axis[-1][1], np.int32),
        first_moves=starts_table(is_move.sum(axis=1)),
        shifts=flat_table(flat_shifts[:, : len(steps)][is_move], np.int64),
        steps=flat_table(move_steps, np.int32),
        first_guards=starts_table(np.bincount(owners, minlength=len(steps))[move_steps]),
        guards=flat_table(flat_shifts[:, len(steps) :][is_move[:, owners]], np.int64),
    )


def _classes(frame: Frame[Any], axis: int, shifts: Ints) -> tuple[Ints, Ints]:
    """One place for each class on an axis, and each place's class.

    The class changes wherever some shift starts or stops crossing an edge.
    """
    size = frame.shape[axis]
    changes = np.unique(np.where(shifts > 0, size - shifts, -shifts))
    keys = np.searchsorted(changes, np.arange(size), side="right")
    if axis == frame.stagger:
        keys = 2 * keys + np.arange(size) % 2
    _, places, classes = np.unique(keys, return_index=True, return_inverse=True)
    return places, classes


def flat_table(array: Array, dtype: DTypeLike) -> Any:
    return as_table(as_buffer(array, dtype))


def starts_table(lengths: Array) -> Any:
    return flat_table(np.concatenate([[0], np.cumsum(lengths)]), np.int32)


@lru_cache(maxsize=16)
def positions(frame: Frame[Any]) -> tuple[Any, Any, list[float]]:
    """Each row's and each column's part of a cell's (x, y, z) in half cells; each axis's period."""
    width = frame.shape[-1]
    tables = []
    for flat in (np.arange(0, frame.size, width), np.arange(width)):
        table = np.zeros((len(flat), 3))
        table.T[: len(frame.shape)] = frame.halves(*frame.to_offset(*frame.unflat(flat)))[::-1]
        tables.append(flat_table(table, np.float64))
    periods = [
        2.0 * n if wraps else math.inf for n, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    return tables[0], tables[1], [*periods[::-1], math.inf][:3]


def neighbor_pairs(
    frame: Frame[Any], exists: Bools | None, steps: tuple[Offset, ...]
) -> tuple[Ints, Ints]:
    """Each cell's number in reading order, beside that of each other cell at one of the steps."""
    distinct = frame.distinct(steps)
    count = frame.size if exists is None else int(np.count_nonzero(exists))
    check_size(count * len(distinct) * 16, "the pairs of neighbors")
    # A narrow type means less memory to go through.
    numbers = np.full(frame.size, -1, np.min_scalar_type(-count - 1))
    cells = slice(None) if exists is None else np.flatnonzero(exists)
    numbers[cells] = np.arange(count)
    table = np.empty((count, len(distinct)), numbers.dtype)
    for k, step in enumerate(distinct):
        table[:, k] = frame.shifted(numbers.reshape(frame.shape), step, -1).ravel()[cells]
    pairs = np.flatnonzero(table >= 0)
    others = table.take(pairs).astype(np.int64)
    pairs //= max(len(distinct), 1)
    return pairs, others
