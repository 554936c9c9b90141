"""The description of a lattice that every algorithm is written against.

Both lattices are pairs of integers ``(a, b)``: x and y on squares, q and r on hexes. Shared code
works on those pairs, and the lattice turns them back into coordinates.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import mul
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._core.bulk import making_objects
from gridgeom._core.compass import Compass, count_turns
from gridgeom._core.exact import SUMS, Ints, Whole, as_int64, stack, widen
from gridgeom._errors import unknown_option
from gridgeom._limits import COORD_BYTES, check_size

C = TypeVar("C", bound=tuple[int, ...])
Pair: TypeAlias = tuple[int, int]
CoordLike: TypeAlias = Sequence[int]
Directions: TypeAlias = Compass | str | Iterable[Compass | str] | None
Offsets: TypeAlias = Compass | str | Iterable[Compass | str | CoordLike] | None


class Symmetry(NamedTuple):
    """A rotation or reflection about the origin, as the matrix that acts on ``(a, b)``."""

    aa: int
    ab: int
    ba: int
    bb: int

    def apply(self, a: Whole, b: Whole) -> tuple[Whole, Whole]:
        return self.aa * a + self.ab * b, self.ba * a + self.bb * b

    def about(self, center: Sequence[Whole], a: Whole, b: Whole) -> tuple[Whole, Whole]:
        a, b = self.apply(a - center[0], b - center[1])
        return a + center[0], b + center[1]

    def then(self, other: Symmetry) -> Symmetry:
        (aa, ba), (ab, bb) = other.apply(self.aa, self.ba), other.apply(self.ab, self.bb)
        return Symmetry(aa, ab, ba, bb)


class Metric(NamedTuple):
    length: Callable[[Whole, Whole], Any]
    # The first and last a within a radius of the origin on row b; last < first if there is none.
    span: Callable[[int, int | Fraction], Pair]
    # Cells in a large disk, for each square unit of radius.
    area: Fraction
    # Whole-number metrics count steps. The others give floats and need room for squares.
    counts_steps: bool


def cross(u: Sequence[Whole], v: Sequence[Whole]) -> Whole:
    """Positive when v lies clockwise of u."""
    return u[0] * v[1] - u[1] * v[0]


@dataclass(frozen=True, eq=False)
class Lattice(Generic[C]):
    coord: type[C]
    # All of a coordinate's components, from its first two.
    complete: Callable[[Whole, Whole], tuple[Whole, ...]]
    # The first compass reads names unless the caller picks another.
    compasses: tuple[type[Compass], ...]
    # Steps across a cell's edges, clockwise. Other steps of the compass cross a corner.
    sides: tuple[Pair, ...]
    # A cell's corners, clockwise, in units of 1 / corner_scale.
    corners: tuple[Pair, ...]
    corner_scale: int
    # The smallest clockwise rotation.
    turn: Symmetry
    mirrors: Mapping[str, Symmetry]
    # The first is the default, and counts steps of the compass.
    metrics: Mapping[str, Metric]

    def __post_init__(self) -> None:
        # The enums are defined before their coordinate class, so the links are made here.
        self.coord._lattice = self  # type: ignore[attr-defined]
        for compass in self.compasses:
            for member in compass:
                member.vector = self.make(*member._step)  # type: ignore[attr-defined]

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.coord, "_lattice")

    @cached_property
    def size(self) -> int:
        return len(self.complete(0, 0))

    @cached_property
    def steps(self) -> tuple[Pair, ...]:
        return self._steps_of[self.compasses[0]]

    @cached_property
    def _steps_of(self) -> dict[Any, tuple[Pair, ...]]:
        return {each: tuple(member._step for member in each) for each in self.compasses}

    @cached_property
    def rotations(self) -> tuple[Symmetry, ...]:
        found = [Symmetry(1, 0, 0, 1)]
        while len(found) < len(self.sides):
            found.append(found[-1].then(self.turn))
        return tuple(found)

    def rotation(self, degrees: float) -> Symmetry:
        return self.rotations[count_turns(degrees, 360 // len(self.sides))]

    def mirror(self, axis: str) -> Symmetry:
        if axis not in self.mirrors:
            raise unknown_option("axis", axis, self.mirrors)
        return self.mirrors[axis]

    def symmetries(self, rotate: bool, reflect: bool) -> list[Symmetry]:
        turns = self.rotations if rotate else self.rotations[:1]
        mirror = next(iter(self.mirrors.values()))
        return [*turns, *(mirror.then(turn) for turn in turns if reflect)]

    def metric(self, name: str | None) -> Metric:
        if name is None:
            return next(iter(self.metrics.values()))
        if name not in self.metrics:
            raise unknown_option("metric", name, self.metrics)
        return self.metrics[name]

    def dot(self, u: Sequence[Whole], v: Sequence[Whole]) -> Whole:
        """A fixed multiple of the dot product that the two offsets have on paper."""
        return sum(map(mul, self.complete(u[0], u[1]), self.complete(v[0], v[1])))

    def make(self, a: int, b: int) -> C:
        return tuple.__new__(self.coord, self.complete(a, b))

    def make_all(self, a: Whole, b: Whole, origin: CoordLike = (0, 0)) -> list[C]:
        """Coordinates from two 1-D arrays of offsets."""
        check_size(len(a) * COORD_BYTES, "the list of cells")
        a, b, origin_a, origin_b = widen(SUMS, a, b, origin[0], origin[1])
        columns = [column.tolist() for column in self.complete(a + origin_a, b + origin_b)]
        with making_objects(len(a)):
            return list(map(tuple.__new__, repeat(self.coord), zip(*columns, strict=True)))

    def coerce(self, value: object) -> C:
        """A checked coordinate from a coordinate, or from a tuple, list or array of integers."""
        if type(value) is self.coord:
            return value
        if isinstance(value, (tuple, list, np.ndarray)) and len(value) == self.size:
            return self.coord(*value)
        raise TypeError(f"expected a {self.coord.__name__} or {self.size} integers, not {value!r}")

    def coerce_all(self, cells: Iterable[object]) -> list[C]:
        if isinstance(cells, tuple) and cells and isinstance(cells[0], (int, np.integer)):
            raise TypeError(f"expected a collection of cells, such as [{cells!r}], not one cell")
        return list(map(self.coerce, cells))

    def split(self, cells: ArrayLike) -> tuple[Ints, Ints]:
        """The a and b of a checked array of coordinates."""
        array = as_int64(cells)
        if array.shape == (0,):
            array = array.reshape(0, self.size)
        if array.shape[-1:] != (self.size,):
            raise ValueError(f"expected an array of shape (..., {self.size}), not {array.shape}")
        if self.size > 2:
            a, b, *rest = widen(SUMS, *(array[..., k] for k in range(self.size)))
            if np.any(self.complete(a, b)[2] != rest[0]):
                raise ValueError("q + r + s must be 0 in every coordinate")
        return array[..., 0], array[..., 1]

    def join(self, a: Whole, b: Whole) -> Ints:
        return stack(*self.complete(a, b))

    def direction(self, value: object, compass: type[Compass] | None = None) -> Any:
        """A member, from itself or its name. Given a compass, it must belong to that one."""
        if isinstance(value, str):
            return (compass or self.compasses[0]).parse(value)
        accepted = (compass,) if compass else self.compasses
        if isinstance(value, accepted):
            return value
        names = " or ".join(each.__name__ for each in accepted)
        raise TypeError(f"expected a {names} or its name, not {value!r}")

    def directions(self, given: Directions, compass: type[Compass] | None = None) -> Any:
        """The distinct members that a ``directions=`` argument names; by default, all."""
        if given is None:
            return tuple(compass or self.compasses[0])
        members = tuple(dict.fromkeys(self.direction(item, compass) for item in _listed(given)))
        if len({type(member) for member in members}) > 1:
            raise TypeError(f"directions mixes two kinds of direction: {members}")
        return members

    def one_of(self, value: object, given: Directions) -> Any:
        """A member, from itself or its name, kept to ``given`` unless that is None."""
        if given is None:
            return self.direction(value)
        members = self.directions(given)
        member = self.direction(value, type(members[0]))
        if member not in members:
            raise ValueError(f"{member!r} is not among the directions given")
        return member

    def offsets(self, given: Offsets, compass: type[Compass] | None = None) -> tuple[Pair, ...]:
        """Like ``directions``, as steps, and open to any offset, such as a knight's."""
        if given is None:
            return self._steps_of[compass or self.compasses[0]]
        steps = (
            self.direction(item, compass).vector
            if isinstance(item, (str, Enum))
            else self.coerce(item)
            for item in _listed(given)
        )
        offsets = tuple(dict.fromkeys((step[0], step[1]) for step in steps))
        if (0, 0) in offsets:
            raise ValueError("an offset in directions must not be zero")
        return offsets


def _listed(given: Any) -> list[object]:
    items = [given] if isinstance(given, (str, Enum)) else list(given)
    if not items:
        raise ValueError("directions must hold at least one direction")
    return items
