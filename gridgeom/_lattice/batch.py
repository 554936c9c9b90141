"""Array forms of the operations that every lattice has."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.blocks import in_blocks
from gridgeom._arrays.convert import Array, Ints
from gridgeom._arrays.exact import (
    PRODUCTS,
    SUMS,
    Integers,
    as_int64,
    check_broadcast,
    magnitude,
    widen,
)
from gridgeom._lattice import lines, shapes
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_directions, as_offsets
from gridgeom._lattice.kinds import Directions, Offset, Offsets
from gridgeom._lattice.symmetry import Symmetry
from gridgeom._limits import check_size


def operands(lattice: Lattice[Any], bits: int, *arrays: ArrayLike) -> list[tuple[Integers, ...]]:
    """The axes of each array of coordinates, safe for arithmetic."""
    columns = [column for array in arrays for column in lattice.split(array)]
    check_broadcast(*columns, per_item=lattice.size)
    wide = widen(bits, *columns)
    return [wide[first : first + lattice.axes] for first in range(0, len(wide), lattice.axes)]


def add(lattice: Lattice[Any], cells: ArrayLike, others: ArrayLike, sign: int) -> Ints:
    def compute(*arrays: Ints) -> Ints:
        combine = operator.add if sign > 0 else operator.sub
        return lattice.join(*map(combine, *operands(lattice, SUMS, *arrays)))

    return in_blocks(compute, cells, others)


def scale(lattice: Lattice[Any], cells: ArrayLike, factor: ArrayLike) -> Ints:
    *parts, times = widen(PRODUCTS, *lattice.split(cells), as_int64(factor))
    check_broadcast(parts[0], times, per_item=lattice.size)
    return lattice.join(*(part * times for part in parts))


def step(lattice: Lattice[Any], cells: ArrayLike, offset: Offset, n: ArrayLike) -> Ints:
    bits = SUMS + 1 - max(map(abs, offset)).bit_length()
    columns = *lattice.split(cells), as_int64(n)
    check_broadcast(columns[0], columns[-1], per_item=lattice.size)
    *parts, times = widen(bits, *columns) if bits > 0 else (c.astype(object) for c in columns)
    return lattice.join(*(part + each * times for part, each in zip(parts, offset, strict=True)))


def distance(lattice: Lattice[Any], cells: ArrayLike, others: ArrayLike, metric: str) -> Array:
    measure = lattice.metric(metric)
    bits = SUMS if measure.counts_steps else PRODUCTS

    def compute(*arrays: Ints) -> Array:
        lengths = measure.length(*map(operator.sub, *operands(lattice, bits, *arrays)))
        return as_int64(lengths) if measure.counts_steps else np.asarray(lengths, dtype=np.float64)

    return in_blocks(compute, cells, others)


def around(lattice: Lattice[Any], cells: ArrayLike, *offsets: Array) -> Ints:
    """Each cell plus each offset, on a new axis before the last."""
    columns = [column[..., None] for column in lattice.split(cells)]
    check_broadcast(columns[0], offsets[0], per_item=lattice.size)
    parts = widen(SUMS, *columns, *offsets)
    return lattice.join(*map(operator.add, parts[: lattice.axes], parts[lattice.axes :]))


def neighbors(lattice: Lattice[Any], cells: ArrayLike, directions: Offsets) -> Ints:
    return around(lattice, cells, *as_int64(as_offsets(lattice, directions)).T)


def ring(lattice: Lattice[Any], cells: ArrayLike, radius: SupportsIndex, metric: str) -> Ints:
    offsets = shapes.ring_offsets(lattice, lattice.metric(metric), radius)
    return around(lattice, cells, *as_int64(offsets).T)


def disk(lattice: Lattice[Any], cells: ArrayLike, radius: float, metric: str) -> Ints:
    measure = lattice.metric(metric)
    check_size(shapes.disk_size(lattice, measure, radius) * lattice.size * 8, "the disk")
    return around(lattice, cells, *shapes.disk_offsets(lattice, measure, radius))


def transform(
    lattice: Lattice[Any], cells: ArrayLike, symmetry: Symmetry, center: ArrayLike
) -> Ints:
    def compute(*arrays: Ints) -> Ints:
        offset, middle = operands(lattice, SUMS, *arrays)
        return lattice.join(*symmetry.about(middle, *offset))

    return in_blocks(compute, cells, center)


def line_to(lattice: Lattice[Any], starts: ArrayLike, ends: ArrayLike) -> Ints:
    start, end = (
        [column[..., None] for column in each] for each in operands(lattice, PRODUCTS, starts, ends)
    )
    way = list(map(operator.sub, end, start))
    steps = lattice.metric(None).length(*way)
    longest = magnitude(steps)
    check_size(max(steps.size, 1) * (longest + 1) * lattice.size * 8, "the array of lines")
    taken, steps = np.minimum(np.arange(longest + 1), steps), np.maximum(steps, 1)
    return lattice.join(
        *(
            start[axis] + (2 * way[axis] * taken + lines.rounding(axis, steps)) // (2 * steps)
            for axis in range(lattice.axes)
        )
    )


def direction_to(
    lattice: Lattice[Any], starts: ArrayLike, ends: ArrayLike, directions: Directions
) -> Ints:
    members = as_directions(lattice, directions)

    def compute(*arrays: Ints) -> Ints:
        # Scores are squares of sums of several components, so they need more room than a product.
        (a, b), (end_a, end_b) = operands(lattice, PRODUCTS - 3, *arrays)
        da, db = end_a - a, end_b - b
        if np.any((da == 0) & (db == 0)):
            raise ValueError("there is no direction from a cell to itself")
        choice = as_int64(lines.nearest_direction(lattice, members, da, db))
        return np.take(as_int64([member.value for member in members]), choice, axis=0)

    return in_blocks(compute, starts, ends)
