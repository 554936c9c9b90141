"""Turn costs, as a wider adjacency table.

Where turning costs something, a search's state is a cell and a heading. The map is stacked in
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

# For each heading, the cost of turning to each step.
TurnTable = tuple[tuple[float, ...], ...]


class TurnCosts(Bounds):
    def __init__(self, lattice: Lattice[Any], steps: tuple[Offset, ...], given: Any) -> None:
        super().__init__()
        lattice.check_plane("turn_cost")
        self.lattice = lattice
        self.steps = steps
        self.given: Any = dict(given) if isinstance(given, Mapping) else given
        costs: list[Any] = list(given.values()) if isinstance(given, Mapping) else [given]
        if not all(c is not False and isinstance(c, Real) and float(c) >= 0 for c in costs):
            raise ValueError(
                f"turn_cost must be a number of at least 0, or map angles to those, not {given!r}; "
                "inf forbids a turn"
            )
        self.include(np.array(costs, dtype=np.float64))
        for angle in given if isinstance(given, Mapping) else ():
            self._check_angle(angle)
        self.rows: TurnTable = tuple(map(self._costs_from, steps))

    def starting_from(self, heading: Offset | None) -> tuple[TurnTable, int | None]:
        """The table for a route that starts with a heading, and that heading's row in it."""
        if heading is None:
            return self.rows, None
        if not any(heading):
            raise ValueError("an offset that gives a heading must not be zero")
        # A heading that turns as none of the moves does gets a row that no move leads to.
        row = self._costs_from(heading)
        rows = self.rows + (row,) * (row not in self.rows)
        return rows, rows.index(row)

    def _costs_from(self, heading: Offset) -> tuple[float, ...]:
        """The cost of turning from a heading to each step."""
        return tuple([self._cost(self._angle(heading, step)) for step in self.steps])

    def _cost(self, angle: float) -> float:
        if not angle:
            return 0.0
        if not isinstance(self.given, dict):
            return float(self.given)
        return next(
            (float(cost) for key, cost in self.given.items() if _is_near(key, angle)), math.inf
        )

    def _angle(self, u: Offset, v: Offset) -> float:
        """The angle between two offsets as drawn, from 0 to 180 degrees."""
        dot = self.lattice.dot
        along = dot(u, v)
        squares = dot(u, u) * dot(v, v)
        return math.degrees(math.atan2(math.sqrt(squares - along * along), along))

    def _check_angle(self, angle: Any) -> None:
        angles = (self._angle(u, v) for u, v in combinations(self.steps, 2))
        is_angle = isinstance(angle, Real) and 0 < float(angle) <= 180
        if not (is_angle and any(_is_near(angle, each) for each in angles)):
            raise ValueError(
                f"turn_cost has the angle {angle!r}, but no two moves differ by that; leave it "
                "out, or add moves with directions=. Angles are degrees, over 0 and up to 180, and "
                "the same either way"
            )


def _is_near(one: float, other: float) -> bool:
    return abs(one - other) < _ANGLE_TOLERANCE


@lru_cache(maxsize=16)
def stacked(table: Adjacency, costs: TurnTable) -> tuple[Adjacency, Any]:
    """The table with a layer for each row of turn costs, and the turn cost of each of its moves."""
    first_moves = np.asarray(table.first_moves)
    first_guards = np.asarray(table.first_guards)
    steps = np.asarray(table.steps, np.int64)
    classes = len(first_moves) - 1
    by_move = np.array(costs)[:, steps]
    # The moves that are allowed in each layer, in the order of layer and then of class.
    layers, moves = np.nonzero(by_move < math.inf)
    owners = layers * classes + np.repeat(np.arange(classes), np.diff(first_moves))[moves]
    shifts = np.asarray(table.shifts, np.int64)[moves] + (steps[moves] - layers) * table.size
    _, guards = expand(first_guards[moves], first_guards[moves + 1])
    wide = Adjacency(
        row_classes=flat_table(
            np.add.outer(np.arange(len(costs)) * classes, table.row_classes), np.int32
        ),
        column_classes=table.column_classes,
        first_moves=starts_table(np.bincount(owners, minlength=len(costs) * classes)),
        shifts=flat_table(shifts, np.int64),
        steps=flat_table(steps[moves], np.int32),
        first_guards=starts_table(np.diff(first_guards)[moves]),
        guards=flat_table(np.asarray(table.guards, np.int64)[guards], np.int64),
    )
    return wide, flat_table(by_move[layers, moves], np.float64)
