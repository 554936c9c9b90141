"""Straight lines between cells, in integers."""

from itertools import combinations
from operator import add, sub

from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.aliases import C, Offset
from gridgeom._lattice.description import Lattice
from gridgeom._limits import COORD_BYTES, check_size


def rounding(axis: int, steps: Integers) -> Integers:
    """What to add to ``2 * way * step`` so that dividing by ``2 * steps`` gives the nearest cell.

    Halves round down on the second axis and up on the others. That depends on the point alone, so
    a line is the same from either end, and on hexes the two roundings cancel in s.
    """
    return steps - 1 if axis == 1 else steps


def line(lattice: Lattice[C], start: C, end: C, supercover: bool) -> list[C]:
    way = tuple(map(sub, end, start))[: lattice.axes]
    if supercover:
        return [lattice.make(*map(add, start, offset)) for offset in touched(lattice, way)]
    columns = _columns(lattice, start, way)
    if lattice.size > lattice.axes:
        columns.append([-q - r for q, r in zip(*columns, strict=True)])
    return lattice.from_columns(columns)


def _columns(lattice: Lattice[C], start: Offset, way: Offset, spare: int = 1) -> list[list[int]]:
    steps = lattice.metric(None).length(*way)
    check_size((steps + 1) * spare * COORD_BYTES, "the line")
    columns, twice = [], 2 * steps
    for axis, part in enumerate(way):
        first = start[axis] * twice + rounding(axis, steps)
        columns.append(
            [total // twice for total in range(first, first + (twice + 2) * part, 2 * part)]
            if part
            else [start[axis]] * (steps + 1)
        )
    return columns


def touched(lattice: Lattice[C], way: Offset) -> list[Offset]:
    """Every cell that the segment from the origin meets, be it only at a corner, in order."""
    thin = list(zip(*_columns(lattice, (0, 0, 0), way, 2**lattice.axes - 1), strict=True))
    beside = lattice.sides if lattice.axes == 2 else lattice.steps
    near = {*thin, *(tuple(map(add, cell, step)) for cell in thin for step in beside)}
    # The line meets a cell if it does so as seen along each axis.
    for i, j in combinations(range(lattice.axes), 2):
        reach = max(way[i] * corner[j] - way[j] * corner[i] for corner in lattice.corners)
        reach //= lattice.corner_scale
        near = {cell for cell in near if abs(way[i] * cell[j] - way[j] * cell[i]) <= reach}
    # The segment is the part of the line in the box between its ends.
    for axis, end in enumerate(lattice.complete(*way)):
        near = {c for c in near if min(end, 0) <= lattice.complete(*c)[axis] <= max(end, 0)}
    planes = list(combinations(range(lattice.axes), 2))

    def place(cell: Offset) -> list[int]:
        return [lattice.dot(way, cell), *(way[i] * cell[j] - way[j] * cell[i] for i, j in planes)]

    return sorted(near, key=place)
