"""Array forms of the operations that both lattices have."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._core import lines, shapes
from gridgeom._core.bulk import in_blocks
from gridgeom._core.exact import (
    PRODUCTS,
    SUMS,
    Array,
    Ints,
    Whole,
    as_int64,
    check_broadcast,
    magnitude,
    widen,
)
from gridgeom._core.lattice import Directions, Lattice, Offsets, Symmetry
from gridgeom._limits import check_size


def operands(lattice: Lattice[Any], bits: int, *arrays: ArrayLike) -> tuple[Whole, ...]:
    """The a and b of each array of coordinates, safe for arithmetic."""
    columns = [column for array in arrays for column in lattice.split(array)]
    check_broadcast(*columns, per_item=lattice.size)
    return widen(bits, *columns)


def add(lattice: Lattice[Any], cells: ArrayLike, others: ArrayLike, sign: int) -> Ints:
    def compute(*arrays: Ints) -> Ints:
        a, b, other_a, other_b = operands(lattice, SUMS, *arrays)
        return lattice.join(a + sign * other_a, b + sign * other_b)

    return in_blocks(compute, cells, others)


def scale(lattice: Lattice[Any], cells: ArrayLike, factor: ArrayLike) -> Ints:
    a, b, times = widen(PRODUCTS, *lattice.split(cells), as_int64(factor))
    check_broadcast(a, times, per_item=lattice.size)
    return lattice.join(a * times, b * times)


def step(lattice: Lattice[Any], cells: ArrayLike, vector: tuple[int, ...], n: ArrayLike) -> Ints:
    a, b, times = widen(SUMS, *lattice.split(cells), as_int64(n))
    check_broadcast(a, times, per_item=lattice.size)
    return lattice.join(a + vector[0] * times, b + vector[1] * times)


def distance(lattice: Lattice[Any], cells: ArrayLike, others: ArrayLike, metric: str) -> Array:
    measure = lattice.metric(metric)
    bits = SUMS if measure.counts_steps else PRODUCTS

    def compute(*arrays: Ints) -> Array:
        a, b, other_a, other_b = operands(lattice, bits, *arrays)
        lengths = measure.length(a - other_a, b - other_b)
        return as_int64(lengths) if measure.counts_steps else np.asarray(lengths, dtype=np.float64)

    return in_blocks(compute, cells, others)


def around(lattice: Lattice[Any], cells: ArrayLike, da: Array, db: Array) -> Ints:
    """Each cell plus each offset, on a new axis before the last."""
    a, b = (column[..., None] for column in lattice.split(cells))
    check_broadcast(a, da, per_item=lattice.size)
    a, b, da, db = widen(SUMS, a, b, da, db)
    return lattice.join(a + da, b + db)


def neighbors(lattice: Lattice[Any], cells: ArrayLike, directions: Offsets) -> Ints:
    return around(lattice, cells, *as_int64(lattice.offsets(directions)).T)


def ring(lattice: Lattice[Any], cells: ArrayLike, radius: SupportsIndex, metric: str) -> Ints:
    return around(lattice, cells, *as_int64(shapes.ring_offsets(lattice.metric(metric), radius)).T)


def disk(lattice: Lattice[Any], cells: ArrayLike, radius: float, metric: str) -> Ints:
    measure = lattice.metric(metric)
    check_size(shapes.disk_size(measure, radius) * lattice.size * 8, "the disk")
    return around(lattice, cells, *shapes.disk_offsets(measure, radius))


def transform(
    lattice: Lattice[Any], cells: ArrayLike, symmetry: Symmetry, center: ArrayLike
) -> Ints:
    def compute(*arrays: Ints) -> Ints:
        a, b, *middle = operands(lattice, SUMS, *arrays)
        return lattice.join(*symmetry.about(middle, a, b))

    return in_blocks(compute, cells, center)


def line_to(lattice: Lattice[Any], starts: ArrayLike, ends: ArrayLike) -> Ints:
    columns = operands(lattice, PRODUCTS, starts, ends)
    a, b, end_a, end_b = (column[..., None] for column in columns)
    da, db = end_a - a, end_b - b
    steps = lattice.metric(None).length(da, db)
    longest = magnitude(steps)
    check_size(max(steps.size, 1) * (longest + 1) * lattice.size * 8, "the array of lines")
    taken = np.minimum(np.arange(longest + 1), steps)
    along_a, along_b = lines.line_offset(da, db, taken, np.maximum(steps, 1))
    return lattice.join(a + along_a, b + along_b)


def direction_to(
    lattice: Lattice[Any], starts: ArrayLike, ends: ArrayLike, directions: Directions
) -> Ints:
    members = lattice.directions(directions)

    def compute(*arrays: Ints) -> Ints:
        # Scores are squares of sums of several components, so they need more room than a product.
        a, b, end_a, end_b = operands(lattice, PRODUCTS - 3, *arrays)
        da, db = end_a - a, end_b - b
        if np.any((da == 0) & (db == 0)):
            raise ValueError("there is no direction from a cell to itself")
        choice = as_int64(lines.nearest_direction(lattice, members, da, db))
        return np.take(as_int64([member.value for member in members]), choice, axis=0)

    return in_blocks(compute, starts, ends)
