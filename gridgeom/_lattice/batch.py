"""Array forms of the operations that every lattice has."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.blocks import in_blocks
from gridgeom._arrays.convert import Array, Ints, magnitude
from gridgeom._arrays.exact import PRODUCTS, SUMS, as_int64, check_broadcast, widen
from gridgeom._arrays.numbers import Integers
from gridgeom._arrays.ranges import expand
from gridgeom._lattice import lines, shapes
from gridgeom._lattice.aliases import Directions, Offset, Offsets
from gridgeom._lattice.bearings import bearings, nearest_direction
from gridgeom._lattice.cells import BatchCells, as_cells, as_rows
from gridgeom._lattice.columns import coord_array, translated
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_offsets
from gridgeom._lattice.metrics import Metric
from gridgeom._lattice.symmetry import Symmetry
from gridgeom._limits import check_size

# An array of at most this many numbers takes the fast path of ``step``.
_SMALL_ARRAY = 1000


def axes_of(lattice: Lattice[Any], cells: BatchCells) -> tuple[Ints, ...]:
    """An int64 array for each axis. Batch forms take booleans as integers, as numpy does."""
    if isinstance(cells, np.ndarray) and cells.dtype == bool:
        cells = cells.astype(np.int64)
    return as_cells(cells, lattice).int64()


def _pairwise(
    lattice: Lattice[Any],
    formula: Callable[[Sequence[Integers], Sequence[Integers]], Array],
    cells: BatchCells,
    others: BatchCells,
    *,
    bits: int,
) -> Array:
    """Apply a formula to the axes of two arrays of cells, as Python ints past ``2**bits``."""

    def compute(*columns: Ints) -> Array:
        check_broadcast(columns[0], columns[-1], per_item=lattice.size)
        wide = widen(bits, *columns)
        return formula(wide[: lattice.axes], wide[lattice.axes :])

    return in_blocks(compute, *axes_of(lattice, cells), *axes_of(lattice, others))


def add(lattice: Lattice[Any], cells: BatchCells, others: BatchCells, *, sign: int) -> Ints:
    combine = operator.add if sign > 0 else operator.sub

    def formula(a: Sequence[Integers], b: Sequence[Integers]) -> Ints:
        return coord_array(lattice, *map(combine, a, b))

    return _pairwise(lattice, formula, cells, others, bits=SUMS)


def scale(lattice: Lattice[Any], cells: BatchCells, factor: ArrayLike) -> Ints:
    *parts, times = widen(PRODUCTS, *axes_of(lattice, cells), as_int64(factor))
    check_broadcast(parts[0], times, per_item=lattice.size)
    return coord_array(lattice, *(part * times for part in parts))


def step(lattice: Lattice[Any], cells: BatchCells, offset: Offset, n: ArrayLike) -> Ints:
    moved = _step_small_array(lattice, cells, offset, n)
    if moved is not None:
        return moved

    axes = axes_of(lattice, cells)
    counts = as_int64(n)
    check_broadcast(axes[0], counts, per_item=lattice.size)
    # The larger the offset, the fewer bits are left in int64 for the numbers that multiply it.
    largest_part = max(map(abs, offset))
    bits = SUMS + 1 - largest_part.bit_length()
    if bits > 0:
        *parts, times = widen(bits, *axes, counts)
    else:
        parts = [axis.astype(object) for axis in axes]
        times = counts.astype(object)
    moved_axes = [part + each * times for part, each in zip(parts, offset, strict=True)]
    return coord_array(lattice, *moved_axes)


def _step_small_array(lattice: Lattice[Any], cells: Any, offset: Offset, n: Any) -> Ints | None:
    """The fast path for a small array, which adds whole rows; or None if it does not apply."""
    if type(n) is not int or type(cells) is not np.ndarray:
        return None
    if cells.size > _SMALL_ARRAY or cells.dtype == bool:
        return None
    _, rows = as_rows(cells, lattice)
    if rows.dtype == object:
        return None
    shift = lattice.complete(*[n * each for each in offset])
    largest = max(magnitude(rows), *map(abs, shift))
    if largest.bit_length() > SUMS:
        return None
    return rows + shift


def distance(lattice: Lattice[Any], cells: BatchCells, others: BatchCells, metric: str) -> Array:
    measure = lattice.metric(metric)
    bits = SUMS if measure.counts_steps else PRODUCTS

    def formula(a: Sequence[Integers], b: Sequence[Integers]) -> Array:
        lengths = measure.length(*map(operator.sub, a, b))
        return as_int64(lengths) if measure.counts_steps else np.asarray(lengths, dtype=np.float64)

    return _pairwise(lattice, formula, cells, others, bits=bits)


def around(lattice: Lattice[Any], cells: BatchCells, *offsets: Array) -> Ints:
    """Each cell plus each offset, on a new axis before the last."""
    columns = [column[..., None] for column in axes_of(lattice, cells)]
    check_broadcast(columns[0], offsets[0], per_item=lattice.size)
    return coord_array(lattice, *translated(lattice, columns, offsets))


def neighbors(lattice: Lattice[Any], cells: BatchCells, directions: Offsets) -> Ints:
    offsets = as_offsets(lattice, directions)
    return around(lattice, cells, *as_int64(offsets).T)


def ring(lattice: Lattice[Any], cells: BatchCells, radius: SupportsIndex, metric: str) -> Ints:
    _, offsets = shapes.ring(lattice, lattice.metric(metric), radius)
    return around(lattice, cells, *as_int64(offsets).T)


def disk(lattice: Lattice[Any], cells: BatchCells, radius: float, metric: str) -> Ints:
    measure = lattice.metric(metric)
    check_size(shapes.disk_size(lattice, measure, radius) * lattice.size * 8, "the disk")
    return around(lattice, cells, *_disk_offsets(lattice, measure, radius))


def _disk_offsets(lattice: Lattice[Any], metric: Metric, radius: float) -> list[Ints]:
    """The offsets of a disk's cells in reading order, as an array for each axis."""
    rows = list(shapes.disk_rows(lattice, metric, radius))
    first, last, *others = np.array(rows, dtype=np.int64).T
    row, along = expand(first, last + 1)
    return [along, *(each[row] for each in others)]


def transform(
    lattice: Lattice[Any], cells: BatchCells, symmetry: Symmetry, center: BatchCells
) -> Ints:
    def formula(offset: Sequence[Integers], middle: Sequence[Integers]) -> Ints:
        return coord_array(lattice, *symmetry.about(middle, *offset))

    return _pairwise(lattice, formula, cells, center, bits=SUMS)


def line_to(lattice: Lattice[Any], starts: BatchCells, ends: BatchCells) -> Ints:
    columns = *axes_of(lattice, starts), *axes_of(lattice, ends)
    check_broadcast(*columns, per_item=lattice.size)
    wide = [column[..., None] for column in widen(PRODUCTS, *columns)]
    start = wide[: lattice.axes]
    end = wide[lattice.axes :]
    delta = list(map(operator.sub, end, start))
    steps = lattice.metric(None).length(*delta)
    longest = magnitude(steps)
    check_size(max(steps.size, 1) * (longest + 1) * lattice.size * 8, "the array of lines")

    # A shorter line stops at its last cell.
    taken = np.minimum(np.arange(longest + 1), steps)
    # A line of one cell has no steps, and must not be divided by 0.
    steps = np.maximum(steps, 1)
    axes = []
    for axis in range(lattice.axes):
        # This is start + delta * taken / steps, rounded to the nearest cell.
        bias = lines.rounding_bias(axis, steps)
        axes.append(start[axis] + (2 * delta[axis] * taken + bias) // (2 * steps))
    return coord_array(lattice, *axes)


def direction_to(
    lattice: Lattice[Any], starts: BatchCells, ends: BatchCells, directions: Directions
) -> Ints:
    choices = bearings(lattice, directions)

    def formula(start: Sequence[Integers], end: Sequence[Integers]) -> Ints:
        dx, dy = map(operator.sub, end, start)
        if np.any((dx == 0) & (dy == 0)):
            raise ValueError("there is no direction from a cell to itself")
        nearest = as_int64(nearest_direction(choices, dx, dy))
        vectors = as_int64([member.value for member, *_ in choices])
        return np.take(vectors, nearest, axis=0)

    # Scores are squares of sums of several components, so they need more room than a product.
    return _pairwise(lattice, formula, starts, ends, bits=PRODUCTS - 3)
