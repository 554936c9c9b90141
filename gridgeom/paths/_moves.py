"""The moves that a search may make: their weights, the cells they need open, and A*'s bounds."""

import math
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations, product
from operator import mul, sub
from typing import Any

import numpy as np

from gridgeom._kernels import as_table
from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import Lattice, cross, negated
from gridgeom._lattice.lines import touched
from gridgeom.grid._adjacency import adjacency, flat_table, positions
from gridgeom.grid._frame import Frame
from gridgeom.paths._graph import Heuristic
from gridgeom.paths._segments import Centers

# Finding every corner takes time that grows with the fourth power of the number of limits.
_MOST_LIMITS = 10


class Moves:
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
        self.has_diagonals = any(lattice.diagonal_axes(step) > 1 for step in steps)
        self.weights = [move_weight(lattice.diagonal_axes(s), diagonal_cost) for s in self.steps]
        self.weights_buffer = as_table(np.array(self.weights).data)
        self.guards = tuple(_guards(lattice, step, cut_corners, jump) for step in self.steps)
        self.is_whole = all(weight.is_integer() for weight in self.weights)
        self.lightest = min(self.weights)
        self.heaviest = max(self.weights)
        self._heuristic_tables: dict[int, tuple[Any, ...]] = {}

    def table(self, has_walls: bool) -> Adjacency:
        return self._table_with_guards if has_walls else self._table_without_walls

    @cached_property
    def _table_with_guards(self) -> Adjacency:
        return adjacency(self.frame, self.steps, self.guards)

    @cached_property
    def _table_without_walls(self) -> Adjacency:
        """A diagonal's guards never leave the map, so without walls they can be left out."""
        is_plain = set(self.steps) <= set(self.frame.lattice.steps)
        return adjacency(self.frame, self.steps, ()) if is_plain else self._table_with_guards

    @cached_property
    def reversed_table(self) -> Adjacency:
        guards = tuple(
            tuple(tuple(map(sub, guard, step)) for guard in each)
            for step, each in zip(self.steps, self.guards, strict=True)
        )
        return adjacency(self.frame, tuple(map(negated, self.steps)), guards)

    @cached_property
    def centers(self) -> Centers:
        return centers_of(self.frame)

    def heuristic(self, layers: int) -> Heuristic:
        if (tables := self._heuristic_tables.get(layers)) is None:
            rows, columns, periods = positions(self.frame)
            if layers > 1:
                rows = flat_table(np.tile(rows, layers), np.float64)
            lengths = [(*map(abs, self.frame.halves(*step)[::-1]), 0)[:3] for step in self.steps]
            rates = np.array(_rates(tuple(zip(lengths, self.weights, strict=True))), float)
            tables = self._heuristic_tables[layers] = rows, columns, periods, rates.ravel().data
        return Heuristic(*tables)


moves_on = lru_cache(maxsize=16)(Moves)


@lru_cache(maxsize=16)
def centers_of(frame: Frame[Any]) -> Centers:
    rows, columns, periods = positions(frame)
    # The positions are in half cells, and the lines of hexes are closer than their cells are.
    scales = np.array([*frame.spacing[::-1], 1][:3]) / 2
    tables = [
        flat_table(np.reshape(each, (-1, 3)) * scales, np.float64) for each in (rows, columns)
    ]
    return Centers(tables[0], tables[1], (periods * scales).tolist())


def move_weight(axes: int, diagonal_cost: float) -> float:
    if axes < 3 or diagonal_cost == 0:
        return 1.0 if axes == 1 else diagonal_cost
    return float(axes ** math.log2(diagonal_cost))


def sub_steps(step: Offset) -> list[Offset]:
    """The steps along some, but not all, of a diagonal's axes."""
    parts = product(*((0, part) if part else (0,) for part in step))
    return [part for part in parts if any(part) and part != step]


def _guards(
    lattice: Lattice[Any], step: Offset, cut_corners: bool, jump: bool
) -> tuple[Offset, ...]:
    if step not in lattice.steps:
        return () if jump else tuple(touched(lattice, step)[1:-1])
    return () if cut_corners or step in lattice.sides else tuple(sub_steps(step))


@lru_cache(maxsize=64)
def _rates(moves: tuple[tuple[Offset, float], ...]) -> list[tuple[Any, ...]]:
    """The largest (u, v, w) such that ``u|x| + v|y| + w|z|`` is at most each move's weight.

    No move can lower such a measure of the way left by more than it costs, so it never
    overestimates, whatever the moves. They are the corners of the region that the moves bound.
    """
    distinct = {(way, Fraction(weight)) for way, weight in moves}
    limits = [
        (way, weight)
        for way, weight in distinct
        if not any(
            (longer, less) != (way, weight) and less <= weight and min(map(sub, longer, way)) >= 0
            for longer, less in distinct
        )
    ]
    if len(limits) > _MOST_LIMITS:
        return _scaled_rates(limits)
    limits += [(way, Fraction(0)) for way in ((-1, 0, 0), (0, -1, 0), (0, 0, -1))]
    corners = set()
    for three in combinations(limits, 3):
        ways = [way for way, _ in three]
        weights = [weight for _, weight in three]
        # Cramer's rule.
        minors = [_cross_product(ways[k - 2], ways[k - 1]) for k in range(3)]
        if determinant := sum(map(mul, ways[0], minors[0])):
            rates = tuple(
                sum(map(mul, weights, row)) / determinant for row in zip(*minors, strict=True)
            )
            if all(sum(map(mul, rates, way)) <= weight for way, weight in limits):
                corners.add(rates)
    return [
        rates
        for rates in sorted(corners)
        if not any(other != rates and min(map(sub, other, rates)) >= 0 for other in corners)
    ]


def _scaled_rates(limits: list[tuple[Offset, Fraction]]) -> list[tuple[Any, ...]]:
    """Rates that are equal on some axes and 0 on the others, each as large as the moves allow."""
    rates = []
    for axes in product((0, 1), repeat=3):
        lengths = [(sum(map(mul, axes, way)), weight) for way, weight in limits]
        scale = min((weight / length for length, weight in lengths if length), default=0)
        rates.append(tuple(scale * part for part in axes))
    return rates


def _cross_product(u: Offset, v: Offset) -> Offset:
    return tuple(cross((u[k - 2], u[k - 1]), (v[k - 2], v[k - 1])) for k in range(3))
