# cython: boundscheck=True
"""Straight lines between cells, in integers."""

from itertools import combinations
from operator import add, sub
from typing import Any

from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.aliases import C, CoordLike, Offset
from gridgeom._lattice.description import Lattice
from gridgeom._limits import COORD_BYTES, check_size, get_size_limit

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import are_ints_below, new_cell, part, size_of

# Sums of a few numbers below this fit in 64 bits.
_LIMIT = 0x1000000000000
# A longer line is left to Python, which sees Ctrl-C.
_MOST_STEPS = 0x100000


def rounding(axis: int, steps: Integers) -> Integers:
    """What to add to ``2 * way * step`` so that dividing by ``2 * steps`` gives the nearest cell.

    Halves round down on the second axis and up on the others. That depends on the point alone, so
    a line is the same from either end, and on hexes the two roundings cancel in s.
    """
    return steps - 1 if axis == 1 else steps


def line(lattice: Lattice[C], start: C, other: CoordLike, *, supercover: bool) -> list[C]:
    if cython.compiled and not supercover:
        cells = short_line(lattice, start, other)
        if cells is not None:
            return cells
    end = lattice.coerce(other)
    way = tuple(map(sub, end, start))[: lattice.axes]
    if supercover:
        return [lattice.make(*map(add, start, offset)) for offset in touched(lattice, way)]
    columns = _columns(lattice, start, way)
    if lattice.size > lattice.axes:
        columns.append([-q - r for q, r in zip(*columns, strict=True)])
    return lattice.from_columns(columns)


def short_line(lattice: Lattice[C], start: Any, end: Any) -> list[C] | None:
    """The fast path for a thin line between small cells; or None if it does not apply."""
    coord = lattice.coord
    size = size_of(start)
    axes = lattice.axes
    if type(end) is not coord and type(end) is not tuple:
        return None
    if not (are_ints_below(start, size, _LIMIT) and are_ints_below(end, size, _LIMIT)):
        return None
    if size > axes and part(end, 0) + part(end, 1) + part(end, 2):
        return None

    cell = [0, 0, 0]
    way = [0, 0, 0]
    steps = 0
    for axis in range(size):
        cell[axis] = part(start, axis)
        way[axis] = part(end, axis) - cell[axis]
        steps = max(steps, way[axis], -way[axis])
    if not 0 < steps < _MOST_STEPS or (steps + 1) * COORD_BYTES > get_size_limit():
        return None

    # This is Bresenham's method, with the errors starting at the values of ``rounding``.
    errors = [steps, steps - 1, steps]
    cells = []
    for _ in range(steps + 1):
        z = cell[2] if axes == 3 else -cell[0] - cell[1]
        cells.append(new_cell(coord, size, cell[0], cell[1], z))
        for axis in range(axes):
            errors[axis] += 2 * way[axis]
            change = (errors[axis] >= 2 * steps) - (errors[axis] < 0)
            cell[axis] += change
            errors[axis] -= 2 * steps * change
    return cells


def _columns(lattice: Lattice[C], start: Offset, way: Offset, spare: int = 1) -> list[list[int]]:
    steps = lattice.metric(None).length(*way)
    check_size((steps + 1) * spare * COORD_BYTES, "the line")
    columns = []
    twice = 2 * steps
    for axis, length in enumerate(way):
        first = start[axis] * twice + rounding(axis, steps)
        columns.append(
            [total // twice for total in range(first, first + (twice + 2) * length, 2 * length)]
            if length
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
