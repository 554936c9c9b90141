"""The description of a lattice that every algorithm is written against.

A lattice's cells are tuples of 2 or 3 free integers, its *axes*: x and y on squares, q and r on
hexes, x, y and z on voxels. Shared code works on such *offsets*, and the lattice turns them back
into coordinates.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import repeat
from numbers import Real
from operator import mul, neg
from typing import Any, Generic

from gridgeom._arrays.numbers import Integers, is_array, is_numpy
from gridgeom._errors import unknown_option
from gridgeom._lattice.aliases import C, Offset
from gridgeom._lattice.compass import Compass, by_angle, count_turns
from gridgeom._lattice.metrics import Metric
from gridgeom._lattice.symmetry import Symmetry, generated_by

NOT_POINTS = "cells are integers, and a layout's from_pixel gives the cell that holds a point"


def cross(u: Sequence[Integers], v: Sequence[Integers]) -> Integers:
    """Positive when v lies clockwise of u."""
    return u[0] * v[1] - u[1] * v[0]


def negated(offset: Offset) -> Offset:
    return tuple(map(neg, offset))


def is_one_cell(value: Any) -> bool:
    """Whether it is a flat sequence of numbers, and so not a collection of cells or points."""
    if isinstance(value, (tuple, list)):
        return len(value) > 0 and _is_number(value[0])
    if not is_array(value):
        return False
    import numpy as np

    return value.ndim == 1 and len(value) > 0 and np.isscalar(value[0])


def _is_number(value: object) -> bool:
    if isinstance(value, (int, float)):
        return True
    if isinstance(value, (tuple, list)):
        return False
    return isinstance(value, Real) or is_numpy(value, "number") or is_numpy(value, "bool_")


class Lattice(Generic[C]):
    # This is no dataclass, because importing that module would double a coordinate's import time.
    def __init__(
        self,
        *,
        coord: type[C],
        complete: Callable[..., tuple[Integers, ...]],
        compasses: tuple[type[Compass], ...],
        steps: tuple[Offset, ...],
        sides: tuple[Offset, ...],
        corners: tuple[Offset, ...],
        corner_scale: int,
        turns: Mapping[str, Symmetry],
        mirrors: Mapping[str, Symmetry],
        metrics: Mapping[str, Metric],
    ) -> None:
        self.coord = coord
        # All of a coordinate's components, from its axes.
        self.complete = complete
        # The first compass reads names unless the caller picks another. Voxels have none.
        self.compasses = compasses
        # The steps to every neighbor, and those of them that cross a side. In a plane, clockwise.
        self.steps = steps
        self.sides = sides
        # A cell's corners in units of 1 / corner_scale. In a plane, clockwise.
        self.corners = corners
        self.corner_scale = corner_scale
        # The smallest clockwise rotation about each axis; in a plane, about "z" alone.
        self.turns = turns
        self.mirrors = mirrors
        # The first is the default, and counts steps.
        self.metrics = metrics
        # How many numbers an offset has, and how many a coordinate has.
        self.axes: int = len(steps[0])
        self.size: int = len(complete(*steps[0]))
        self.zero: C = self.make(*[0] * self.axes)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.coord, "_lattice")

    @cached_property
    def rotations(self) -> tuple[Symmetry, ...]:
        return generated_by(list(self.turns.values()))

    @cached_property
    def rotations_by_angle(self) -> dict[str, dict[float, Symmetry]]:
        return {axis: by_angle(generated_by([turn])) for axis, turn in self.turns.items()}

    def rotation(self, degrees: float, axis: str = "z") -> Symmetry:
        try:
            return self.rotations_by_angle[axis][degrees]
        except (KeyError, TypeError):
            if axis not in tuple(self.turns):
                raise unknown_option("axis", axis, self.turns) from None
        # The table has each rotation twice, under a positive angle and a negative one.
        rotation_count = len(self.rotations_by_angle[axis]) // 2
        unit = 360 // rotation_count
        return self.rotations_by_angle[axis][unit * count_turns(degrees, unit)]

    def mirror(self, axis: str) -> Symmetry:
        if axis not in self.mirrors:
            raise unknown_option("axis", axis, self.mirrors)
        return self.mirrors[axis]

    @cache  # noqa: B019
    def symmetries(self, *, rotate: bool, reflect: bool) -> tuple[Symmetry, ...]:
        # The first rotation is the identity.
        rotations = self.rotations if rotate else self.rotations[:1]
        if not reflect:
            return rotations
        # Any one mirror, followed by each rotation, gives all the reflections.
        mirror = next(iter(self.mirrors.values()))
        return rotations + tuple(mirror.then(rotation) for rotation in rotations)

    def metric(self, name: str | None) -> Metric:
        if name is None:
            return next(iter(self.metrics.values()))
        if name not in self.metrics:
            raise unknown_option("metric", name, self.metrics)
        return self.metrics[name]

    def dot(self, u: Sequence[Integers], v: Sequence[Integers]) -> Integers:
        """A fixed multiple of the dot product that the two offsets have as drawn."""
        return sum(map(mul, self.complete(*u), self.complete(*v)))

    def diagonal_axes(self, step: Offset) -> int:
        """Along how many axes a step to a neighbor goes at once: 1 unless it is diagonal."""
        is_diagonal = step in self.steps and step not in self.sides
        return sum(map(abs, step)) if is_diagonal else 1

    def check_plane(self, what: str) -> None:
        if self.axes != 2:
            raise TypeError(f"{what} is 2-D only: it takes squares or hexes, not voxels")

    def make(self, *offset: int) -> C:
        """A coordinate from its axes, which are not checked."""
        return tuple.__new__(self.coord, self.complete(*offset))

    def from_columns(self, columns: Iterable[Iterable[int]]) -> list[C]:
        """Coordinates from a column for each of their components, which are not checked."""
        return list(map(tuple.__new__, repeat(self.coord), zip(*columns, strict=True)))

    def coerce(self, value: Any) -> C:
        """A checked coordinate from a coordinate, or from a tuple, list or array of integers."""
        if type(value) is self.coord:
            return value
        is_sequence = type(value) is tuple or type(value) is list
        if not is_sequence:
            if is_array(value) and value.ndim == 1:
                from gridgeom._arrays.convert import as_array

                value = as_array(value).tolist()
            is_ours = getattr(value, "_lattice", self) is self
            is_sequence = is_ours and isinstance(value, (tuple, list))
        if is_sequence and len(value) == self.size:
            try:
                return self.coord(*value)
            except TypeError as error:
                raise TypeError(f"{value!r} is not a cell: {error}; {NOT_POINTS}") from None
        wanted = f"a {self.axes}-D {self.coord.__name__} or {self.size} integers"
        if self.size > self.axes:
            wanted = (
                "a hex's CubeCoord, or three integers that sum to 0 (CubeCoord.from_axial takes "
                "the 2-D form, q and r)"
            )
        raise TypeError(f"expected {wanted}, not {value!r}")
