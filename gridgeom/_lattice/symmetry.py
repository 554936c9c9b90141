"""Rotations and reflections, as integer matrices."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add, mul, sub
from typing import NamedTuple

from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.aliases import Offset


class Symmetry(NamedTuple):
    """A rotation or reflection about the origin, as the matrix that acts on an offset."""

    rows: tuple[Offset, ...]

    def apply(self, *offset: Integers) -> tuple[Integers, ...]:
        return tuple([sum(map(mul, row, offset)) for row in self.rows])

    def about(self, center: Sequence[Integers], *offset: Integers) -> tuple[Integers, ...]:
        return tuple(map(add, self.apply(*map(sub, offset, center)), center))

    def then(self, other: Symmetry) -> Symmetry:
        columns = [other.apply(*column) for column in zip(*self.rows, strict=True)]
        return Symmetry(tuple(zip(*columns, strict=True)))


def symmetry(*rows: Offset) -> Symmetry:
    return Symmetry(rows)


def generated_by(turns: Sequence[Symmetry]) -> tuple[Symmetry, ...]:
    """Every product of the turns, the identity first. One turn gives its powers, in order."""
    axes = range(len(turns[0].rows))
    found = [Symmetry(tuple(tuple(int(i == j) for j in axes) for i in axes))]
    for each in found:
        found += [new for turn in turns if (new := each.then(turn)) not in found]
    return tuple(found)
