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


def rounding_bias(axis: int, steps: Integers) -> Integers:
    """What to add to ``2 * delta * taken`` before dividing by ``2 * steps``, to round to nearest.

    ``delta`` is how far the line goes along the axis, and ``taken`` counts its steps so far.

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
    delta = tuple(map(sub, end, start))[: lattice.axes]
    if supercover:
        return [lattice.make(*map(add, start, offset)) for offset in touched(lattice, delta)]
    columns = _thin_line(lattice, start, delta)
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
    delta = [0, 0, 0]
    steps = 0
    for axis in range(size):
        cell[axis] = part(start, axis)
        delta[axis] = part(end, axis) - cell[axis]
        steps = max(steps, delta[axis], -delta[axis])
    if not 0 < steps < _MOST_STEPS or (steps + 1) * COORD_BYTES > get_size_limit():
        return None

    # This is Bresenham's method, with the errors starting at the values of ``rounding_bias``.
    errors = [steps, steps - 1, steps]
    cells = []
    for _ in range(steps + 1):
        z = cell[2] if axes == 3 else -cell[0] - cell[1]
        cells.append(new_cell(coord, size, cell[0], cell[1], z))
        for axis in range(axes):
            errors[axis] += 2 * delta[axis]
            # The change is 1, 0 or -1, and is found without a branch.
            change = (errors[axis] >= 2 * steps) - (errors[axis] < 0)
            cell[axis] += change
            errors[axis] -= 2 * steps * change
    return cells


def _thin_line(
    lattice: Lattice[C], start: Offset, delta: Offset, *, cells_per_step: int = 1
) -> list[list[int]]:
    """The line with one cell to a step, as a list for each axis.

    ``cells_per_step`` serves only the size check, for a caller that will thicken the line.
    """
    steps = lattice.metric(None).length(*delta)
    check_size((steps + 1) * cells_per_step * COORD_BYTES, "the line")
    # Each position is start + change * taken / steps, rounded, and is worked out as a fraction.
    denominator = 2 * steps
    columns = []
    for axis, change in enumerate(delta):
        if change == 0:
            columns.append([start[axis]] * (steps + 1))
            continue
        first = start[axis] * denominator + rounding_bias(axis, steps)
        stride = 2 * change
        numerators = range(first, first + (steps + 1) * stride, stride)
        columns.append([numerator // denominator for numerator in numerators])
    return columns


def touched(lattice: Lattice[C], way: Offset) -> list[Offset]:
    """Every cell that the segment from the origin meets, be it only at a corner, in order."""
    # The candidates are the cells of the thin line and their neighbors.
    columns = _thin_line(lattice, (0, 0, 0), way, cells_per_step=2**lattice.axes - 1)
    thin = list(zip(*columns, strict=True))
    cells = set(thin)
    for step in lattice.sides if lattice.axes == 2 else lattice.steps:
        cells.update(tuple(map(add, cell, step)) for cell in thin)

    # The line meets a cell if it does so in the plane of each two axes. There, a cross product
    # measures how far a center is from the line, and that must be within the reach of a corner.
    planes = list(combinations(range(lattice.axes), 2))
    for i, j in planes:
        reach = max(way[i] * corner[j] - way[j] * corner[i] for corner in lattice.corners)
        reach //= lattice.corner_scale
        cells = {cell for cell in cells if abs(way[i] * cell[j] - way[j] * cell[i]) <= reach}

    # The segment is the part of the line in the box between its ends.
    for axis, end in enumerate(lattice.complete(*way)):
        low = min(end, 0)
        high = max(end, 0)
        cells = {cell for cell in cells if low <= lattice.complete(*cell)[axis] <= high}

    def along_then_across(cell: Offset) -> list[int]:
        along = lattice.dot(way, cell)
        across = [way[i] * cell[j] - way[j] * cell[i] for i, j in planes]
        return [along, *across]

    return sorted(cells, key=along_then_across)
