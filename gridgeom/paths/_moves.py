"""The moves that a search may make: their weights, the cells they need open, and A*'s bounds."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations, product
from operator import ge, mul, sub
from typing import Any, NamedTuple

import numpy as np

from gridgeom._kernels import as_table
from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import Lattice, negated
from gridgeom._lattice.lines import touched
from gridgeom.grid._adjacency import adjacency, flat_table, positions
from gridgeom.grid._frame import Frame
from gridgeom.paths._graph import Heuristic
from gridgeom.paths._segments import Centers

# Finding every corner takes time that grows with the fourth power of the number of constraints.
_MOST_CONSTRAINTS = 10


class Moves:
    """Some steps on a frame, whatever its cells cost.

    A step's *weight* multiplies the cost of the cell that it enters. Its *guards* are the offsets
    of the other cells that it needs open, such as the two beside a diagonal.
    """

    def __init__(
        self,
        frame: Frame[Any],
        steps: tuple[Offset, ...],
        diagonal_cost: float,
        cut_corners: bool,
        jump: bool,
    ) -> None:
        lattice = frame.lattice
        self.frame = frame
        self.diagonal_cost = diagonal_cost
        self.cut_corners = cut_corners

        # The kernels take the longest steps first.
        self.steps = tuple(sorted(steps, key=lambda step: -lattice.dot(step, step)))
        self.guards = tuple(
            _guards(lattice, step, cut_corners=cut_corners, jump=jump) for step in self.steps
        )

        axis_counts = [lattice.diagonal_axes(step) for step in self.steps]
        self.has_diagonals = any(axes > 1 for axes in axis_counts)
        self.weights = [move_weight(axes, diagonal_cost) for axes in axis_counts]
        self.weights_buffer = as_table(np.array(self.weights).data)
        self.is_whole = all(weight.is_integer() for weight in self.weights)
        self.lightest = min(self.weights)
        self.heaviest = max(self.weights)

        self._heuristic_tables: dict[int, tuple[Any, ...]] = {}

    def table(self, *, has_walls: bool) -> Adjacency:
        return self._table_with_guards if has_walls else self._table_without_walls

    @cached_property
    def _table_with_guards(self) -> Adjacency:
        return adjacency(self.frame, self.steps, self.guards)

    @cached_property
    def _table_without_walls(self) -> Adjacency:
        """A diagonal's guards never leave the map, so without walls they can be left out."""
        are_to_neighbors = set(self.steps) <= set(self.frame.lattice.steps)
        if are_to_neighbors:
            return adjacency(self.frame, self.steps, ())
        return self._table_with_guards

    @cached_property
    def reversed_table(self) -> Adjacency:
        """The same moves taken backward, with each one's guards measured from its far end."""
        reversed_steps = tuple(map(negated, self.steps))
        reversed_guards = []
        for step, guards in zip(self.steps, self.guards, strict=True):
            from_far_end = [tuple(map(sub, guard, step)) for guard in guards]
            reversed_guards.append(tuple(from_far_end))
        return adjacency(self.frame, reversed_steps, tuple(reversed_guards))

    @cached_property
    def centers(self) -> Centers:
        return centers_of(self.frame)

    def heuristic(self, layers: int) -> Heuristic:
        """A new heuristic, for a graph with this many layers."""
        tables = self._heuristic_tables.get(layers)
        if tables is None:
            tables = self._heuristic_tables[layers] = self._new_heuristic_tables(layers)
        return Heuristic(*tables)

    def _new_heuristic_tables(self, layers: int) -> tuple[Any, ...]:
        rows, columns, periods = positions(self.frame)
        if layers > 1:
            rows = flat_table(np.tile(rows, layers), np.float64)

        lengths = tuple(map(self._lengths, self.steps))
        rates = np.array(_rates(lengths, tuple(self.weights)), float)
        return rows, columns, periods, rates.ravel().data

    def _lengths(self, step: Offset) -> Offset:
        """How far a step goes in x, y and z as it is drawn, in half cells."""
        # The array's axes are in the opposite order, and a plane has no z.
        lengths = [abs(half) for half in reversed(self.frame.halves(*step))]
        return (*lengths, 0)[:3]


moves_on = lru_cache(maxsize=16)(Moves)


@lru_cache(maxsize=16)
def centers_of(frame: Frame[Any]) -> Centers:
    """Where a frame's cells are drawn."""
    rows, columns, periods = positions(frame)
    # The positions are in half cells, and the lines of hexes are closer than their cells are.
    spacing_xyz = [*reversed(frame.spacing), 1][:3]
    scales = np.array(spacing_xyz) / 2
    rows = flat_table(np.reshape(rows, (-1, 3)) * scales, np.float64)
    columns = flat_table(np.reshape(columns, (-1, 3)) * scales, np.float64)
    return Centers(rows, columns, (periods * scales).tolist())


def move_weight(axes: int, diagonal_cost: float) -> float:
    """The weight of a step that goes along this many axes at once."""
    if axes == 1:
        return 1.0
    if axes < 3 or diagonal_cost == 0:
        return diagonal_cost
    # This is the same power of 3 as diagonal_cost is of 2, so 1, √2 and 2 give 1, √3 and 3.
    return float(axes ** math.log2(diagonal_cost))


def sub_steps(step: Offset) -> list[Offset]:
    """The steps along some, but not all, of a diagonal's axes."""
    choices = [(0, part) if part else (0,) for part in step]
    return [offset for offset in product(*choices) if any(offset) and offset != step]


def _guards(
    lattice: Lattice[Any], step: Offset, *, cut_corners: bool, jump: bool
) -> tuple[Offset, ...]:
    """The offsets of the cells that a step needs open, besides its two ends."""
    if step in lattice.sides:
        return ()
    if step in lattice.steps:
        # It is a diagonal, which passes the corners of these cells.
        return () if cut_corners else tuple(sub_steps(step))
    # It is a longer step, such as a knight's, which passes over the cells that its line touches.
    return () if jump else tuple(touched(lattice, step)[1:-1])


class _Constraint(NamedTuple):
    """A move's demand on the rates: their dot product with its lengths is at most its weight."""

    lengths: Offset
    weight: Fraction


@lru_cache(maxsize=64)
def _rates(lengths: tuple[Offset, ...], weights: tuple[float, ...]) -> list[tuple[Any, ...]]:
    """The largest (u, v, w) such that ``u|x| + v|y| + w|z|`` is at most each move's weight.

    No move can lower such a measure of the way left by more than it costs, so it never
    overestimates, whatever the moves. As in a linear program, the moves' constraints bound a convex
    region of rates, and the best rates are among its corners.
    """
    moves = zip(lengths, weights, strict=True)
    distinct = {_Constraint(move_lengths, Fraction(weight)) for move_lengths, weight in moves}
    constraints = [each for each in distinct if not _is_redundant(each, distinct)]
    if len(constraints) > _MOST_CONSTRAINTS:
        return _scaled_rates(constraints)

    # No rate may be negative.
    for axis in (-1, 0, 0), (0, -1, 0), (0, 0, -1):
        constraints.append(_Constraint(axis, Fraction(0)))

    corners = _corners(constraints)
    return [
        rates
        for rates in sorted(corners)
        if not any(other != rates and _dominates(other, rates) for other in corners)
    ]


def _is_redundant(constraint: _Constraint, constraints: set[_Constraint]) -> bool:
    """Whether another move goes at least as far on every axis, and weighs no more."""
    return any(
        other.weight <= constraint.weight and _dominates(other.lengths, constraint.lengths)
        for other in constraints
        if other != constraint
    )


def _corners(constraints: list[_Constraint]) -> set[tuple[Any, ...]]:
    """The points where the planes of three constraints meet, and no other constraint is broken."""
    corners = set()
    for first, second, third in combinations(constraints, 3):
        rates = _intersection(first, second, third)
        if rates is None:
            continue
        if all(_dot_product(rates, each.lengths) <= each.weight for each in constraints):
            corners.add(rates)
    return corners


def _intersection(
    first: _Constraint, second: _Constraint, third: _Constraint
) -> tuple[Any, ...] | None:
    """The one point that is on three constraints' planes, if there is one, by Cramer's rule."""
    cofactors = (
        _cross_product(second.lengths, third.lengths),
        _cross_product(third.lengths, first.lengths),
        _cross_product(first.lengths, second.lengths),
    )
    determinant = _dot_product(first.lengths, cofactors[0])
    if determinant == 0:
        return None
    weights = first.weight, second.weight, third.weight
    columns = zip(*cofactors, strict=True)
    return tuple(_dot_product(weights, column) / determinant for column in columns)


def _scaled_rates(constraints: list[_Constraint]) -> list[tuple[Any, ...]]:
    """Rates that are equal on some axes and 0 on the others, each as large as the moves allow."""
    rates = []
    for axes in product((0, 1), repeat=3):
        allowed_scales = []
        for lengths, weight in constraints:
            length = _dot_product(axes, lengths)
            if length:
                allowed_scales.append(weight / length)
        scale = min(allowed_scales, default=0)
        rates.append(tuple(scale * part for part in axes))
    return rates


def _dominates(one: Sequence[Any], other: Sequence[Any]) -> bool:
    """Whether one vector is at least as large as another on every axis."""
    return all(map(ge, one, other))


def _dot_product(one: Sequence[Any], other: Sequence[Any]) -> Any:
    return sum(map(mul, one, other))


def _cross_product(one: Offset, other: Offset) -> Offset:
    x1, y1, z1 = one
    x2, y2, z2 = other
    return y1 * z2 - z1 * y2, z1 * x2 - x1 * z2, x1 * y2 - y1 * x2
