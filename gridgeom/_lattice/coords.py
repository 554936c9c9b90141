"""Fast paths for the coordinate classes, written once for every lattice.

Each class defines its methods in Python, for numbers of any size, and those hold the docstrings,
the types and every check. The functions here do the same work in C integers, for the library's own
classes and for ints below ``2**31``. They decline anything else by returning None, and the general
method is then called. Uncompiled they would only be slower, so they are not put in place.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from gridgeom._lattice.offset_cache import OffsetCache
from gridgeom._limits import COORD_BYTES, get_size_limit

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import (
        are_ints_below,
        is_int_below,
        new_cell,
        part,
        set_slots,
        value_of,
    )

F = TypeVar("F", bound=Callable[..., Any])

# The sum of two products of numbers below this fits in 64 bits.
_LIMIT = 0x80000000
# A longer line is left to the general method, during which Ctrl-C is seen.
_LONGEST_LINE = 0x100000
_TABLES: list[Tables] = []
# The same three by name. Looping over a list changes reference counts, and from Python 3.12 on a
# count that is raised and at once lowered again stalls the processor.
_FIRST: Tables
_SECOND: Tables
_THIRD: Tables


class Tables:
    """What the fast paths read of one lattice. A cell is taken to have three parts, the last 0."""

    def __init__(self, lattice: Any, offsets: OffsetCache) -> None:
        self.coord, self.size, self.axes = lattice.coord, lattice.size, lattice.axes
        self.members = tuple([member for compass in lattice.compasses for member in compass])
        self.vectors = tuple([member.vector for member in self.members])
        self.turns = tuple([member._turned for member in self.members])
        self.named = {
            spelling: member.vector
            for compass in lattice.compasses[:1]
            for name, member in compass._names().items()
            for spelling in (name, name.upper())
            if name.isascii()
        }
        self.rotations = {
            axis: {angle: rotation.rows for angle, rotation in rotations.items()}
            for axis, rotations in lattice.rotations_by_angle.items()
        }
        # The names of two metrics. On cube coordinates, steps are the Chebyshev distance too.
        self.chebyshev = next(iter(lattice.metrics))
        self.manhattan = "manhattan" if "manhattan" in lattice.metrics else None
        self.offsets = offsets

    def holds(self, cell: Any) -> bool:
        """Whether it is a coordinate or a plain tuple of this lattice, with small parts."""
        if type(cell) is self.coord:
            return are_ints_below(cell, self.size, _LIMIT)
        return (
            type(cell) is tuple
            and are_ints_below(cell, self.size, _LIMIT)
            and (self.size == self.axes or part(cell, 0) + part(cell, 1) + part(cell, 2) == 0)
        )

    def vector_of(self, other: Any) -> Any:
        """A direction's vector, a cell that this holds, or else None."""
        if isinstance(other, tuple):
            return other if self.holds(other) else None
        for place in range(len(self.members)):
            if self.members[place] is other:
                return self.vectors[place]
        return None

    def make(self, x: int, y: int, z: int) -> Any:
        return new_cell(self.coord, self.size, x, y, z if self.size == self.axes else -x - y)

    def moved(self, cell: Any, vector: Any, times: int) -> Any:
        return self.make(
            part(cell, 0) + times * part(vector, 0),
            part(cell, 1) + times * part(vector, 1),
            part(cell, 2) + times * part(vector, 2),
        )

    def steps_between(self, cell: Any, other: Any) -> int:
        x = part(cell, 0) - part(other, 0)
        y = part(cell, 1) - part(other, 1)
        z = part(cell, 2) - part(other, 2)
        return max(x, -x, y, -y, z, -z)


def register(lattice: Any, offsets: OffsetCache) -> None:
    """Give a lattice's coordinate class the fast constructor and operators.

    They go straight into the class's C slots. A compiled base class would fill the slots too, but
    pickle's protocols 0 and 1 cannot rebuild a tuple that has one. A subclass gets slots of its own
    from Python, which lead to the general methods or to its overrides.
    """
    global _FIRST, _SECOND, _THIRD
    _TABLES.append(Tables(lattice, offsets))
    _FIRST, _SECOND, _THIRD = (_TABLES * 3)[:3]
    set_slots(lattice.coord, _construct, _add, _subtract, _multiply)


def _tables_of(cell: Any) -> Tables | None:
    """The tables of a coordinate's lattice, if the fast paths can take it."""
    if type(cell) is _FIRST.coord:
        return _FIRST if _FIRST.holds(cell) else None
    if type(cell) is _SECOND.coord:
        return _SECOND if _SECOND.holds(cell) else None
    return _THIRD if type(cell) is _THIRD.coord and _THIRD.holds(cell) else None


def _construct(coord: Any, first: Any, second: Any, last: Any, count: int) -> Any:
    if is_int_below(first, _LIMIT) and is_int_below(second, _LIMIT) and is_int_below(last, _LIMIT):
        x, y, z = value_of(first), value_of(second), value_of(last)
        tables = _FIRST if coord is _FIRST.coord else _SECOND if coord is _SECOND.coord else _THIRD
        if coord is tables.coord and count == tables.size:
            return tables.make(x, y, z) if count == tables.axes or x + y + z == 0 else None
    return None


def _general(left: Any, right: Any, name: str, reflected_name: str) -> Any:
    """Call the Python method behind a slot, which serves a coordinate on either side."""
    for tables in _TABLES:
        if type(left) is tables.coord:
            return getattr(left, name)(right)
    return getattr(right, reflected_name)(left)


def _add(left: Any, right: Any) -> Any:
    cell, other = left, right
    if type(left) is tuple:
        cell, other = right, left
    tables = _tables_of(cell)
    vector = None if tables is None else tables.vector_of(other)
    if tables is None or vector is None:
        return _general(left, right, "__add__", "__radd__")
    return tables.moved(cell, vector, 1)


def _subtract(left: Any, right: Any) -> Any:
    tables = _tables_of(left)
    vector = None if tables is None else tables.vector_of(right)
    if tables is None or vector is None:
        return _general(left, right, "__sub__", "__rsub__")
    return tables.moved(left, vector, -1)


def _multiply(left: Any, right: Any) -> Any:
    cell, factor = left, right
    if type(left) is int:
        cell, factor = right, left
    tables = _tables_of(cell)
    if tables is None or not is_int_below(factor, _LIMIT):
        return _general(left, right, "__mul__", "__rmul__")
    times = value_of(factor)
    return tables.make(times * part(cell, 0), times * part(cell, 1), times * part(cell, 2))


def _step(cell: Any, direction: Any, n: Any) -> Any:
    tables = _tables_of(cell)
    # Half the limit leaves room for the third part of a cube coordinate, the sum of the others.
    if tables is None or not is_int_below(n, _LIMIT >> 1):
        return None
    vector = tables.named.get(direction) if type(direction) is str else tables.vector_of(direction)
    return None if vector is None else tables.moved(cell, vector, value_of(n))


def _distance(cell: Any, other: Any, metric: Any) -> Any:
    tables = _tables_of(cell)
    if tables is None or type(metric) is not str or not tables.holds(other):
        return None
    if metric is tables.chebyshev or metric == tables.chebyshev:
        return tables.steps_between(cell, other)
    if metric == tables.manhattan:
        return (
            abs(part(cell, 0) - part(other, 0))
            + abs(part(cell, 1) - part(other, 1))
            + abs(part(cell, 2) - part(other, 2))
        )
    return None


def _neighbors(cell: Any, directions: Any) -> Any:
    tables = _tables_of(cell)
    if tables is None:
        return None
    # An iterator can be read only once, so from here on the general method cannot take over.
    offsets, cells = tables.offsets.of(directions), []
    for offset in offsets:
        if are_ints_below(offset, tables.axes, _LIMIT):
            cells.append(tables.moved(cell, offset, 1))
        else:
            cells.append(cell + cell._lattice.make(*offset))
    return cells


def _dot(row: Any, x: int, y: int, z: int) -> int:
    return part(row, 0) * x + part(row, 1) * y + part(row, 2) * z


def _rotated(cell: Any, degrees: Any, axis: Any, center: Any) -> Any:
    tables = _tables_of(cell)
    if tables is None or type(degrees) is not int or type(axis) is not str:
        return None
    by_angle = tables.rotations.get(axis)
    rows = None if by_angle is None else by_angle.get(degrees)
    if rows is None or not tables.holds(center):
        return None
    x = part(cell, 0) - part(center, 0)
    y = part(cell, 1) - part(center, 1)
    z = part(cell, 2) - part(center, 2)
    return tables.make(
        part(center, 0) + _dot(rows[0], x, y, z),
        part(center, 1) + _dot(rows[1], x, y, z),
        part(center, 2) + _dot(rows[tables.axes - 1], x, y, z),
    )


def _on_line(start: Any, end: Any, axis: int, taken: int, steps: int) -> int:
    """One part of the cell ``taken`` steps along a line, rounded as in ``lines.rounding``."""
    way = part(end, axis) - part(start, axis)
    # C's division rounds toward zero, so the quotient is raised by ``steps`` to keep it positive.
    total = 2 * (way * taken + steps * steps) + steps - (axis == 1)
    return part(start, axis) + total // (2 * steps) - steps


def _line(start: Any, end: Any) -> Any:
    tables = _tables_of(start)
    if tables is None or not tables.holds(end):
        return None
    steps = tables.steps_between(start, end)
    if not 0 < steps < _LONGEST_LINE:
        return None
    if (steps + 1) * COORD_BYTES > get_size_limit():
        return None
    cells = []
    for taken in range(steps + 1):
        cells.append(
            tables.make(
                _on_line(start, end, 0, taken, steps),
                _on_line(start, end, 1, taken, steps),
                _on_line(start, end, 2, taken, steps) if tables.axes == 3 else 0,
            )
        )
    return cells


def _turned(direction: Any, degrees: Any) -> Any:
    for tables in _TABLES:
        for place in range(len(tables.members)):
            if tables.members[place] is direction and type(degrees) is int:
                by_angle = tables.turns[place]
                return by_angle.get(degrees)
    return None


def _in_place_of(general: F, fast: Any) -> F:
    """The fast method with the general one's name, docstring and signature, if it is compiled."""
    return wraps(general)(fast) if cython.compiled else general  # type: ignore[return-value]


def fast_step(general: F) -> F:
    def step(self: Any, direction: Any, n: Any = 1) -> Any:
        found = _step(self, direction, n)
        return general(self, direction, n) if found is None else found

    def hex_step(self: Any, direction: Any, n: Any = 1, *, directions: Any = None) -> Any:
        found = _step(self, direction, n) if directions is None else None
        return general(self, direction, n, directions=directions) if found is None else found

    return _in_place_of(general, hex_step if general.__kwdefaults__ else step)


def fast_distance(general: F) -> F:
    default = general.__kwdefaults__["metric"]  # type: ignore[index]

    def distance(self: Any, other: Any, *, metric: Any = default) -> Any:
        found = _distance(self, other, metric)
        return general(self, other, metric=metric) if found is None else found

    return _in_place_of(general, distance)


def fast_neighbors(general: F) -> F:
    def neighbors(self: Any, *, directions: Any = None) -> Any:
        found = _neighbors(self, directions)
        return general(self, directions=directions) if found is None else found

    return _in_place_of(general, neighbors)


def fast_rotate(general: F) -> F:
    zero = general.__kwdefaults__["center"]  # type: ignore[index]

    def rotate(self: Any, degrees: Any, *, center: Any = zero) -> Any:
        found = _rotated(self, degrees, "z", center)
        return general(self, degrees, center=center) if found is None else found

    def voxel_rotate(self: Any, degrees: Any, axis: Any, *, center: Any = zero) -> Any:
        found = _rotated(self, degrees, axis, center)
        return general(self, degrees, axis, center=center) if found is None else found

    return _in_place_of(general, voxel_rotate if "axis" in general.__annotations__ else rotate)


def fast_line_to(general: F) -> F:
    def line_to(self: Any, other: Any, *, supercover: Any = False) -> Any:
        found = None if supercover else _line(self, other)
        return general(self, other, supercover=supercover) if found is None else found

    return _in_place_of(general, line_to)


def fast_turn(general: F) -> F:
    def turn(self: Any, degrees: Any) -> Any:
        found = _turned(self, degrees)
        return general(self, degrees) if found is None else found

    return _in_place_of(general, turn)
