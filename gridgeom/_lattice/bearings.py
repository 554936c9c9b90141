# cython: boundscheck=True
"""Which of some directions points most nearly along an offset in a plane."""

from typing import Any

from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import Lattice
from gridgeom._lattice.directions import as_directions
from gridgeom._lattice.directions_cache import DirectionsCache

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import are_ints_below, part, size_of

# The square of a sum of a few numbers below this fits in 64 bits.
_LIMIT = 0x4000000


class Bearings:
    """Finds the direction from one cell to another, among those that ``directions=`` names."""

    def __init__(self, lattice: Lattice[Any]) -> None:
        self.lattice = lattice
        self.choices = DirectionsCache(lambda directions: bearings(lattice, directions))

    def direction_to(self, cell: Any, other: Any, directions: Any) -> Any:
        choices = self.choices.of(directions)
        if type(other) is not self.lattice.coord:
            other = self.lattice.coerce(other)
        if cell == other:
            raise ValueError("there is no direction from a cell to itself")
        size = size_of(other)
        if are_ints_below(cell, size, _LIMIT) and are_ints_below(other, size, _LIMIT):
            nearest = _nearest(
                choices, part(other, 0) - part(cell, 0), part(other, 1) - part(cell, 1)
            )
        else:
            nearest = nearest_direction(choices, other[0] - cell[0], other[1] - cell[1])
        # Each row of the choices starts with its direction.
        return choices[nearest][0]


def bearings(lattice: Lattice[Any], directions: Any) -> tuple[tuple[Any, ...], ...]:
    """For each direction: itself, its step, its dot product with each axis, and a weight.

    A step's squared length is 1 or 2, and the weight is 2 over that.
    """
    members: tuple[Compass, ...] = as_directions(lattice, directions)
    rows = []
    for member in members:
        step = member._step
        along_x = lattice.dot(step, (1, 0))
        along_y = lattice.dot(step, (0, 1))
        weight = 2 // lattice.dot(step, step)
        rows.append((member, *step, along_x, along_y, weight))
    return tuple(rows)


def nearest_direction(choices: Any, x: Integers, y: Integers) -> Integers:
    """The index among ``bearings`` of the direction at the least angle to (x, y).

    Of two, it is the clockwise one. The offset may be a pair of arrays.
    """
    return _nearest(choices, x, y)


def _nearest(choices: Any, x: Integers, y: Integers) -> Integers:
    # These are 0, or arrays of zeros if x is an array.
    best = choice = 0 * x
    for place in range(len(choices)):
        row = choices[place]
        step_x = part(row, 1)
        step_y = part(row, 2)
        along_x = part(row, 3)
        along_y = part(row, 4)
        weight = part(row, 5)

        along = along_x * x + along_y * y
        # This is -1 if the direction points away from the offset, and otherwise 1.
        sign = 1 - 2 * (along < 0)
        # The score is a multiple of the angle's squared cosine, with the cosine's sign. It is even,
        # which leaves room for 1 more to break a tie in favor of the clockwise step.
        is_clockwise = x * step_y > y * step_x
        score = 2 * sign * weight * along * along + is_clockwise
        # Arrays cannot branch, so the better of the two is chosen by multiplying by 0 or 1.
        is_better = (score > best) | (place == 0)
        best = best + is_better * (score - best)
        choice = choice + is_better * (place - choice)
    return choice
