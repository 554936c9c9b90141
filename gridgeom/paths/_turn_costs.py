"""The ``turn_cost`` option, which prices a *rotation*: a change of heading.

Where rotating costs something, a search's state is a cell and a heading. The map is stacked in
layers, one for each heading, and a move leads to the layer of its own direction. The searches need
not know: to them the stack is a larger map, whose moves have costs added.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np

from gridgeom._arrays.ranges import expand
from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import Lattice
from gridgeom.grid._adjacency import flat_table, starts_table
from gridgeom.paths._edge_costs import Bounds

# An angle such as a knight's 36.87 degrees can be written only roughly.
_ANGLE_TOLERANCE = 0.05

# For each heading, the cost of rotating to each step.
TurnTable = tuple[tuple[float, ...], ...]


class TurnCosts(Bounds):
    """The cost of each rotation. ``given`` is one cost for all of them, or maps angles to costs."""

    def __init__(self, lattice: Lattice[Any], steps: tuple[Offset, ...], given: Any) -> None:
        super().__init__()
        lattice.check_plane("turn_cost")
        self.lattice = lattice
        self.steps = steps

        is_by_angle = isinstance(given, Mapping)
        self.given: Any = dict(given) if is_by_angle else given
        costs: list[Any] = list(given.values()) if is_by_angle else [given]
        if not all(map(_is_cost, costs)):
            raise ValueError(
                f"turn_cost must be a number of at least 0, or map angles to those, not {given!r}; "
                "inf forbids a turn"
            )
        self.include(np.array(costs, dtype=np.float64))
        if is_by_angle:
            for angle in given:
                self._check_angle(angle)

        self.rows: TurnTable = tuple(map(self._costs_from, steps))

    def starting_from(self, heading: Offset | None) -> tuple[TurnTable, int | None]:
        """The table for a route that starts with a heading, and that heading's row in it."""
        if heading is None:
            return self.rows, None
        if not any(heading):
            raise ValueError("an offset that gives a heading must not be zero")

        row = self._costs_from(heading)
        if row in self.rows:
            return self.rows, self.rows.index(row)
        # No step has the same costs as this heading, so it gets a row that no move leads to.
        return (*self.rows, row), len(self.rows)

    def _costs_from(self, heading: Offset) -> tuple[float, ...]:
        """The cost of rotating from a heading to each step."""
        return tuple([self._cost(self._angle(heading, step)) for step in self.steps])

    def _cost(self, angle: float) -> float:
        if not angle:
            return 0.0
        if not isinstance(self.given, dict):
            return float(self.given)
        for listed_angle, cost in self.given.items():
            if _is_near(listed_angle, angle):
                return float(cost)
        return math.inf

    def _angle(self, one: Offset, other: Offset) -> float:
        """The angle between two offsets as drawn, from 0 to 180 degrees."""
        dot = self.lattice.dot
        # These are the cosine and the sine, each times the product of the two lengths.
        cosine = dot(one, other)
        sine = math.sqrt(dot(one, one) * dot(other, other) - cosine * cosine)
        return math.degrees(math.atan2(sine, cosine))

    def _check_angle(self, angle: Any) -> None:
        possible = (self._angle(one, other) for one, other in combinations(self.steps, 2))
        is_angle = isinstance(angle, Real) and 0 < float(angle) <= 180
        if not (is_angle and any(_is_near(angle, each) for each in possible)):
            raise ValueError(
                f"turn_cost has the angle {angle!r}, but no two moves differ by that; leave it "
                "out, or add moves with directions=. Angles are degrees, over 0 and up to 180, and "
                "the same either way"
            )


def _is_cost(cost: Any) -> bool:
    # False would be read as 0, which would make a rotation free where it was meant to be forbidden.
    return cost is not False and isinstance(cost, Real) and float(cost) >= 0


def _is_near(one: float, other: float) -> bool:
    return abs(one - other) < _ANGLE_TOLERANCE


@lru_cache(maxsize=16)
def stacked_by_heading(table: Adjacency, costs: TurnTable) -> tuple[Adjacency, Any]:
    """The table with a layer for each row of ``costs``, and each of its moves' rotation cost."""
    first_moves = np.asarray(table.first_moves)
    first_guards = np.asarray(table.first_guards)
    steps = np.asarray(table.steps, np.int64)
    layer_count = len(costs)
    class_count = len(first_moves) - 1

    # Each layer has a copy of every move that it can rotate to. For each copy, these give its layer
    # and the move that it copies. They are in the order of layer and then of class.
    rotation_costs = np.array(costs)[:, steps]
    layers, moves = np.nonzero(rotation_costs < math.inf)

    # Each layer has its own classes of cells, which are numbered after those of the layer before.
    row_classes = np.add.outer(np.arange(layer_count) * class_count, table.row_classes)
    class_of_move = np.repeat(np.arange(class_count), np.diff(first_moves))
    classes = layers * class_count + class_of_move[moves]
    moves_per_class = np.bincount(classes, minlength=layer_count * class_count)

    # A move leads to the layer that has the number of its step.
    layer_shifts = (steps[moves] - layers) * table.size
    shifts = np.asarray(table.shifts, np.int64)[moves] + layer_shifts

    guards_per_move = np.diff(first_guards)[moves]
    _, guard_numbers = expand(first_guards[moves], first_guards[moves + 1])
    guards = np.asarray(table.guards, np.int64)[guard_numbers]

    stacked_table = Adjacency(
        row_classes=flat_table(row_classes, np.int32),
        column_classes=table.column_classes,
        first_moves=starts_table(moves_per_class),
        shifts=flat_table(shifts, np.int64),
        steps=flat_table(steps[moves], np.int32),
        first_guards=starts_table(guards_per_move),
        guards=flat_table(guards, np.int64),
    )
    return stacked_table, flat_table(rotation_costs[layers, moves], np.float64)
