# cython: boundscheck=True
"""The operations on one cell that the coordinates' methods are written on, for every lattice.

Most methods are one of three operations: add offsets to a cell, apply a small integer matrix to it,
or measure the offset to another. Each operation has two branches. When compiled, cells whose parts
are below ``2**31`` are worked in C integers. All else is checked and worked in Python's own.
"""

from collections.abc import Callable, Iterable
from operator import add, index
from typing import Any

from gridgeom._arrays.numbers import Integers
from gridgeom._lattice import lines
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.compass import Compass, spellings
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_directions, as_offset, offset_cache
from gridgeom._lattice.directions_cache import DirectionsCache
from gridgeom._lattice.symmetry import Symmetry
from gridgeom._limits import COORD_BYTES, get_size_limit

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import sqrt

    from gridgeom._kernels.uncompiled import (
        are_ints_below,
        are_small,
        is_int_below,
        new_cell,
        part,
        place_of,
        value_of,
    )

_new = tuple.__new__
# The sum of two products of numbers below this fits in 64 bits.
_LIMIT = 0x80000000
# So does the square of a sum of a few numbers below this.
_LIMIT_FOR_SQUARES = 0x8000000
# A longer line is left to Python, which sees Ctrl-C.
_LONGEST_LINE = 0x100000
# The rings and disks that a lattice remembers hold at most this many offsets in all: about 4 MB.
_MOST_KEPT_OFFSETS = 50_000


class Operations:
    """One lattice's tables. In C, a cell or an offset has three parts, and a missing one is 0.

    ``origin`` is the very tuple that the class's methods have as their default ``center``.
    """

    def __init__(self, lattice: Lattice[Any], *, origin: Offset) -> None:
        self.lattice, self.coord, self.origin = lattice, lattice.coord, origin
        self.size, self.axes = lattice.size, lattice.axes
        self.is_cube = self.size > self.axes
        self.members = tuple([member for compass in lattice.compasses for member in compass])
        self.member_steps = tuple([member._step for member in self.members])
        names = spellings(lattice.compasses[0]) if lattice.compasses else {}
        self.steps: dict[Any, Offset] = {name: member._step for name, member in names.items()}
        self.steps.update(zip(self.members, self.member_steps, strict=True))
        self.name_types = frozenset([str, *lattice.compasses])
        self.offsets = offset_cache(lattice, None)
        self.bearings = DirectionsCache(lambda given: bearings(lattice, given))
        self.rotations = {
            axis: {angle: rotation.rows for angle, rotation in rotations.items()}
            for axis, rotations in lattice.rotations_by_angle.items()
        }
        self.mirrors = {axis: mirror.rows for axis, mirror in lattice.mirrors.items()}
        # The metric that counts steps is the Chebyshev distance, on cube coordinates too.
        self.chebyshev = next(iter(lattice.metrics))
        self.shapes: dict[Any, tuple[Offset, ...]] = {}
        self.kept_offsets = 0

    def holds(self, cell: Any) -> bool:
        """Whether it is a coordinate or a plain tuple of this lattice, with small parts."""
        if type(cell) is self.coord:
            return are_ints_below(cell, self.size, _LIMIT)
        return (
            type(cell) is tuple
            and are_ints_below(cell, self.size, _LIMIT)
            and not (self.is_cube and part(cell, 0) + part(cell, 1) + part(cell, 2))
        )

    def small_offset(self, other: Any) -> Any:
        """A direction's step, a cell that this holds, or else None."""
        if isinstance(other, tuple):
            return other if self.holds(other) else None
        # Comparing a few addresses is quicker than a look-up in a dict.
        place = place_of(other, self.members)
        return None if place < 0 else self.member_steps[place]

    def make(self, x: int, y: int, z: int) -> Any:
        return new_cell(self.coord, self.size, x, y, -x - y if self.is_cube else z)

    def moved(self, cell: Any, offset: Any, times: int) -> Any:
        return self.make(
            part(cell, 0) + times * part(offset, 0),
            part(cell, 1) + times * part(offset, 1),
            part(cell, 2) + times * part(offset, 2),
        )

    # Adding offsets.

    def around(self, cell: Any, offsets: Iterable[Offset]) -> list[Any]:
        """The cell plus each of some offsets, which have a number for each axis."""
        if cython.compiled and are_ints_below(cell, self.size, _LIMIT):
            return self._around_small(cell, offsets)
        # Before Python 3.12 a comprehension is a call, which costs more than these short loops do.
        coord, cells, x, y = self.coord, [], cell[0], cell[1]
        if self.size == 2:
            for dx, dy in offsets:
                cells.append(_new(coord, (x + dx, y + dy)))
        elif self.is_cube:
            z = -x - y
            for dx, dy in offsets:
                cells.append(_new(coord, (x + dx, y + dy, z - dx - dy)))
        else:
            z = cell[2]
            for dx, dy, dz in offsets:
                cells.append(_new(coord, (x + dx, y + dy, z + dz)))
        return cells

    def _around_small(self, cell: Any, offsets: Iterable[Offset]) -> list[Any]:
        x, y, z, cells = part(cell, 0), part(cell, 1), part(cell, 2), []
        for offset in offsets:
            dx, dy, dz = part(offset, 0), part(offset, 1), part(offset, 2)
            if are_small(dx, dy, dz):
                cells.append(self.make(x + dx, y + dy, z + dz))
            else:
                cells.append(self.lattice.make(*map(add, cell, offset)))
        return cells

    def step(self, cell: Any, direction: Any, n: Any) -> Any:
        """The cell plus n times one offset, which may be given as a direction or its name."""
        # Half the limit leaves room for the third part of a cube coordinate, the sum of the others.
        if cython.compiled and is_int_below(n, _LIMIT >> 1) and self.holds(cell):
            is_name = type(direction) is str
            offset = self.steps.get(direction) if is_name else self.small_offset(direction)
            if offset is not None:
                return self.moved(cell, offset, value_of(n))
        offset = direction
        if type(direction) is not self.coord:
            offset = type(direction) in self.name_types and self.steps.get(direction)
            offset = offset or as_offset(self.lattice, direction)
        if type(n) is not int:
            n = index(n)
        x, y = cell[0] + n * offset[0], cell[1] + n * offset[1]
        if self.size == 2:
            return _new(self.coord, (x, y))
        return _new(self.coord, (x, y, -x - y if self.is_cube else cell[2] + n * offset[2]))

    def shape(self, cell: Any, offsets_of: Callable[..., Any], radius: Any, metric: Any) -> Any:
        """The ring or the disk around a cell. The offsets of small ones are remembered."""
        # The type is in the key, since a ring takes the radius 2 and not the equal 2.0.
        is_plain = type(radius) is int or type(radius) is float
        key = (offsets_of, radius, type(radius), metric) if is_plain else None
        offsets = self.shapes.get(key)
        if offsets is not None and len(offsets) * COORD_BYTES <= get_size_limit():
            return self.around(cell, offsets)
        count, offsets = offsets_of(self.lattice, self.lattice.metric(metric), radius)
        if is_plain and count <= _MOST_KEPT_OFFSETS:
            offsets = tuple(offsets)
            if self.kept_offsets + len(offsets) > _MOST_KEPT_OFFSETS:
                self.shapes.clear()
                self.kept_offsets = 0
            self.shapes[key] = offsets
            self.kept_offsets += len(offsets)
        return self.around(cell, offsets)

    def line(self, start: Any, end: Any, supercover: Any) -> list[Any]:
        """The cells of a straight line: the start plus rounded fractions of one offset."""
        if cython.compiled and not supercover and self.holds(start) and self.holds(end):
            steps = self.distance(start, end, self.chebyshev)
            if 0 < steps < _LONGEST_LINE and (steps + 1) * COORD_BYTES <= get_size_limit():
                return [
                    self.make(
                        _on_line(start, end, 0, taken, steps),
                        _on_line(start, end, 1, taken, steps),
                        _on_line(start, end, 2, taken, steps) if self.axes == 3 else 0,
                    )
                    for taken in range(steps + 1)
                ]
        return lines.line(self.lattice, start, self.lattice.coerce(end), supercover)

    # Applying a matrix.

    def rotation(self, degrees: Any, axis: Any) -> Any:
        """The rows of a rotation's matrix."""
        try:
            return self.rotations[axis][degrees]
        except (KeyError, TypeError):
            pass
        return self.lattice.rotation(degrees, axis).rows

    def mirror(self, axis: Any) -> Any:
        """The rows of a reflection's matrix."""
        return self.mirrors.get(axis) or self.lattice.mirror(axis).rows

    def transformed(self, cell: Any, rows: Any, center: Any) -> Any:
        """``center + rows @ (cell - center)``, for a matrix whose entries are -1, 0 or 1."""
        if cython.compiled and self.holds(cell) and (center is self.origin or self.holds(center)):
            return self.make(
                _row_times(rows, 0, cell, center),
                _row_times(rows, 1, cell, center),
                _row_times(rows, 2, cell, center) if self.axes == 3 else 0,
            )
        if center is not self.origin:
            center = self.lattice.coerce(center)
            return self.lattice.make(*Symmetry(rows).about(center, *cell[: self.axes]))
        if self.axes == 3:
            x, y, z = cell
            return _new(self.coord, [a * x + b * y + c * z for a, b, c in rows])
        ((a, b), (c, d)), x, y = rows, cell[0], cell[1]
        x, y = a * x + b * y, c * x + d * y
        return _new(self.coord, (x, y, -x - y) if self.is_cube else (x, y))

    # Measuring an offset.

    def distance(self, cell: Any, other: Any, metric: Any) -> Any:
        if cython.compiled and type(metric) is str and self.holds(cell) and self.holds(other):
            x, y = part(cell, 0) - part(other, 0), part(cell, 1) - part(other, 1)
            z = part(cell, 2) - part(other, 2)
            # Cython would make a Python int of each to call abs.
            x, y, z = max(x, -x), max(y, -y), max(z, -z)
            if metric is self.chebyshev or metric == self.chebyshev:
                return max(x, y, z)
            if metric == "manhattan" and not self.is_cube:
                return x + y + z
            if metric == "euclidean" and max(x, y, z) < _LIMIT_FOR_SQUARES:
                # Neighboring hexes differ by 1 in two parts, so their squares are halved.
                return sqrt((x * x + y * y + z * z) >> self.is_cube)
            if metric == "octile" and self.size == 2:
                return max(x, y) - min(x, y) + sqrt(2) * min(x, y)
        if type(other) is not self.coord:
            other = self.lattice.coerce(other)
        length = self.lattice.metric(metric).length
        if self.axes == 2:
            return length(cell[0] - other[0], cell[1] - other[1])
        return length(cell[0] - other[0], cell[1] - other[1], cell[2] - other[2])

    def direction_to(self, cell: Any, other: Any, directions: Any) -> Any:
        """The direction at the least angle to the offset between two cells of a plane."""
        choices = self.bearings.of(directions)
        if cython.compiled and self.holds(cell) and self.holds(other):
            x, y = part(other, 0) - part(cell, 0), part(other, 1) - part(cell, 1)
            if 0 < max(x, -x, y, -y) < _LIMIT_FOR_SQUARES:
                return choices[_nearest(choices, x, y)][0]
        other = self.lattice.coerce(other)
        if cell == other:
            raise ValueError("there is no direction from a cell to itself")
        return choices[nearest_direction(choices, other[0] - cell[0], other[1] - cell[1])][0]


def _on_line(start: Any, end: Any, axis: int, taken: int, steps: int) -> int:
    """One part of the cell ``taken`` steps along a line, rounded as in ``lines.rounding``."""
    way = part(end, axis) - part(start, axis)
    # C's division rounds toward zero, so the quotient is raised by ``steps`` to keep it positive.
    total = 2 * (way * taken + steps * steps) + steps - (axis == 1)
    return part(start, axis) + total // (2 * steps) - steps


def _row_times(rows: Any, axis: int, cell: Any, center: Any) -> int:
    """One part of ``center + rows @ (cell - center)``."""
    row, total = rows[axis], part(center, axis)
    for k in range(len(row)):
        total += part(row, k) * (part(cell, k) - part(center, k))
    return total


def bearings(lattice: Lattice[Any], directions: Any) -> tuple[tuple[Any, ...], ...]:
    """For each direction: itself, its step, its dot product with each axis, and a weight.

    A step's squared length is 1 or 2, and the weight is 2 over that.
    """
    members: tuple[Compass, ...] = as_directions(lattice, directions)
    dot, rows = lattice.dot, []
    for member in members:
        step = member._step
        rows.append((member, *step, dot(step, (1, 0)), dot(step, (0, 1)), 2 // dot(step, step)))
    return tuple(rows)


def nearest_direction(choices: Any, x: Integers, y: Integers) -> Integers:
    """The index among ``bearings`` of the direction at the least angle to (x, y).

    Of two, it is the clockwise one. The offset may be a pair of arrays.
    """
    return _nearest(choices, x, y)


def _nearest(choices: Any, x: Integers, y: Integers) -> Integers:
    best = choice = 0 * x
    for place in range(len(choices)):
        row = choices[place]
        step_x, step_y, weight = part(row, 1), part(row, 2), part(row, 5)
        along = part(row, 3) * x + part(row, 4) * y
        # This is a multiple of the angle's squared cosine, with the cosine's sign. Ties are broken
        # by the cross product, which is positive if the step lies clockwise of the offset.
        score = weight * along * along * (2 - 4 * (along < 0)) + (x * step_y > y * step_x)
        # Arrays cannot branch, so the better of the two is chosen by multiplying by 0 or 1.
        is_better = (score > best) | (place == 0)
        best, choice = best + is_better * (score - best), choice + is_better * (place - choice)
    return choice
