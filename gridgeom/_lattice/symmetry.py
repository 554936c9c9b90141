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
        """Apply the symmetry about a center other than the origin."""
        image = self.apply(*map(sub, offset, center))
        return tuple(map(add, image, center))

    def then(self, other: Symmetry) -> Symmetry:
        """This symmetry followed by another."""
        columns = [other.apply(*column) for column in zip(*self.rows, strict=True)]
        return Symmetry(tuple(zip(*columns, strict=True)))


def symmetry(*rows: Offset) -> Symmetry:
    return Symmetry(rows)


def generated_by(turns: Sequence[Symmetry]) -> tuple[Symmetry, ...]:
    """Every product of the turns, the identity first. One turn gives its powers, in order."""
    axes = range(len(turns[0].rows))
    identity = tuple(tuple(1 if i == j else 0 for j in axes) for i in axes)
    # This is a breadth-first search, whose queue is the list that it is adding to.
    found = [Symmetry(identity)]
    for each in found:
        for turn in turns:
            product = each.then(turn)
            if product not in found:
                found.append(product)
    return tuple(found)
