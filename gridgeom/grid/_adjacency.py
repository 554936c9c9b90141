"""A grid as the kernels see it. Borders, wrapping and staggered lines are settled here."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array, Bools, Ints, as_buffer
from gridgeom._kernels import as_table
from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._lattice.aliases import Offset
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame


class _AxisClasses(NamedTuple):
    """The classes of the places along one axis of the array."""

    # One place from each class.
    samples: Ints
    # The class of each place.
    classes: Ints


@lru_cache(maxsize=16)
def adjacency(
    frame: Frame[Any], steps: tuple[Offset, ...], guards: tuple[tuple[Offset, ...], ...] = ()
) -> Adjacency:
    """The table of these steps. ``guards`` has, for each, the offsets that must be open.

    The table's classes are finer than the frame's: cells near an edge have their own, since some
    of their steps leave the array or wrap. Moves are worked out for one sample cell of each class.
    """
    guards = guards or ((),) * len(steps)
    guard_offsets = [offset for step_guards in guards for offset in step_guards]
    step_of_guard = np.repeat(np.arange(len(steps)), [len(each) for each in guards])
    offsets = [*steps, *guard_offsets]
    # This is indexed by the frame's class, the offset, and the array's axis.
    shifts = np.array(
        [[frame.short_shift(offset, kind) for offset in offsets] for kind in frame.classes]
    )
    axes = [_classes(frame, axis, shifts[..., axis]) for axis in range(len(frame.shape))]
    class_count = math.prod(len(axis.samples) for axis in axes)
    check_size(class_count * len(offsets) * 64, "the table of moves")

    # These have a row for each class, and a column for each step and then for each guard.
    flat_shifts, is_inside = _from_samples(frame, axes, shifts)
    step_shifts = flat_shifts[:, : len(steps)]
    guard_shifts = flat_shifts[:, len(steps) :]

    # A step is a move if it reaches another cell of the array, and no guard of it is outside.
    is_move = is_inside[:, : len(steps)] & (step_shifts != 0)
    blocked_class, blocked_guard = np.nonzero(~is_inside[:, len(steps) :])
    is_move[blocked_class, step_of_guard[blocked_guard]] = False
    _, step_of_move = np.nonzero(is_move)
    guard_counts = np.bincount(step_of_guard, minlength=len(steps))

    # A class's number has a digit for each axis. The last is the column's, and the rest the row's.
    *row_axes, columns = axes
    row_classes = np.zeros(1, np.int64)
    for axis in row_axes:
        row_classes = np.add.outer(row_classes * len(axis.samples), axis.classes).ravel()
    return Adjacency(
        row_classes=flat_table(row_classes * len(columns.samples), np.int32),
        column_classes=flat_table(columns.classes, np.int32),
        first_moves=starts_table(is_move.sum(axis=1)),
        shifts=flat_table(step_shifts[is_move], np.int64),
        steps=flat_table(step_of_move, np.int32),
        first_guards=starts_table(guard_counts[step_of_move]),
        guards=flat_table(guard_shifts[is_move[:, step_of_guard]], np.int64),
    )


def _from_samples(frame: Frame[Any], axes: list[_AxisClasses], shifts: Ints) -> tuple[Ints, Bools]:
    """From each class's sample cell: each shift as a flat one, and whether it lands inside."""
    mesh = np.meshgrid(*[axis.samples for axis in axes], indexing="ij")
    starts = [part.reshape(-1, 1) for part in mesh]
    parities = 0 if frame.stagger is None else starts[frame.stagger][:, 0] & 1
    own_shifts = shifts[parities]
    unwrapped = [start + own_shifts[..., axis] for axis, start in enumerate(starts)]
    ends = frame.wrapped(*unwrapped)
    return frame.flat(*ends) - frame.flat(*starts), frame.inside(*ends)


def _classes(frame: Frame[Any], axis: int, shifts: Ints) -> _AxisClasses:
    """Divide an axis into classes, wherever some shift starts or stops crossing an edge."""
    size = frame.shape[axis]
    changes = np.unique(np.where(shifts > 0, size - shifts, -shifts))
    keys = np.searchsorted(changes, np.arange(size), side="right")
    if axis == frame.stagger:
        keys = 2 * keys + np.arange(size) % 2
    _, samples, classes = np.unique(keys, return_index=True, return_inverse=True)
    return _AxisClasses(samples, classes)


def flat_table(array: Array, dtype: DTypeLike) -> Any:
    return as_table(as_buffer(array, dtype))


def starts_table(lengths: Array) -> Any:
    """Where each of some consecutive stretches starts, and then where the last one ends."""
    starts = np.concatenate([[0], np.cumsum(lengths)])
    return flat_table(starts, np.int32)


@lru_cache(maxsize=16)
def positions(frame: Frame[Any]) -> tuple[Any, Any, list[float]]:
    """Where cells are drawn, in half cells: a table for rows, one for columns, and the periods.

    A cell's (x, y, z) is the sum of its row's entry and its column's. The period of x, y or z is
    the length of a lap, which is infinite if that axis does not wrap.
    """
    width = frame.shape[-1]
    rows = _positions_at(frame, np.arange(0, frame.size, width))
    columns = _positions_at(frame, np.arange(width))
    periods = [math.inf] * 3
    for axis, size in enumerate(reversed(frame.shape)):
        if frame.wraps[-1 - axis]:
            periods[axis] = 2.0 * size
    return rows, columns, periods


def _positions_at(frame: Frame[Any], flat: Ints) -> Any:
    """A table of the (x, y, z), in half cells, of some flat indices."""
    offsets = frame.to_offset(*frame.unflat(flat))
    table = np.zeros((len(flat), 3))
    for axis, halves in enumerate(reversed(frame.halves(*offsets))):
        table[:, axis] = halves
    return flat_table(table, np.float64)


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
    numbers = numbers.reshape(frame.shape)

    # The table has a row for each cell, with its neighbor's number at each step, or -1.
    table = np.empty((count, len(distinct)), numbers.dtype)
    for column, step in enumerate(distinct):
        table[:, column] = frame.shifted(numbers, step, outside=-1).ravel()[cells]
    pairs = np.flatnonzero(table >= 0)
    others = table.take(pairs).astype(np.int64)
    # Dividing in place turns each flat index into its row, which is the cell's own number.
    pairs //= max(len(distinct), 1)
    return pairs, others
