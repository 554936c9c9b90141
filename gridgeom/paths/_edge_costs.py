"""Costs of single moves, as a table with a row for each cell at either end of one."""

import math
from collections.abc import Mapping, Sequence
from itertools import permutations
from operator import add
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Floats, Ints, as_array
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import negated
from gridgeom._lattice.parts import BaseEdge
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame
from gridgeom.paths._graph import LOOK_UP, WALL
from gridgeom.paths._moves import Moves, sub_steps


class Bounds:
    """The lowest and the highest of some prices, and whether they are all whole.

    An infinite price forbids its move, so it does not count as the highest.
    """

    def __init__(self) -> None:
        self.lowest = math.inf
        self.highest = 0.0
        self.is_whole = True

    def include(self, prices: Floats) -> None:
        """Widen the bounds to cover these prices too."""
        lowest = float(prices.min(initial=math.inf))
        highest = float(prices.max(initial=0))
        if highest == math.inf:
            highest = float(prices.max(initial=0, where=prices < math.inf))
        self.lowest = min(self.lowest, lowest)
        self.highest = max(self.highest, highest)
        self.is_whole = self.is_whole and bool(np.all(prices == np.floor(prices)))

    @property
    def are_small(self) -> bool:
        """Whether every price would fit in a cell's code."""
        return self.is_whole and self.lowest > WALL and self.highest < LOOK_UP


class StepPrices(NamedTuple):
    """The prices of one step from some cells."""

    step_number: int
    starts: Ints
    prices: Floats


class EdgeCosts(Bounds):
    """The ``edge_costs`` option, checked and sorted by step.

    An infinite price across a side is a *thin wall*, which can also block the diagonals past it.
    """

    def __init__(self, grid: AnyGrid[Any], moves: Moves, given: Mapping[Any, float]) -> None:
        super().__init__()
        if not hasattr(given, "items"):
            raise TypeError("edge_costs must map pairs of cells, or Edges, to costs")
        self.frame = frame = grid._frame
        self.steps = moves.steps
        # If two entries price the same move, the later one wins.
        self.entries: list[StepPrices] = []

        key_numbers, starts, ends, prices = _listed_moves(grid, given)
        is_used = np.zeros(len(starts), dtype=bool)
        if moves.has_diagonals:
            is_infinite = prices == math.inf
            thin_walls = {}
            for side in frame.lattice.sides:
                is_thin_wall = is_infinite & (moved(frame, starts, side) == ends)
                thin_walls[side] = starts[is_thin_wall]
                is_used |= is_thin_wall
            self._block_diagonals(thin_walls, cut_corners=moves.cut_corners)

        for number, step in enumerate(moves.steps):
            matches = moved(frame, starts, step) == ends
            self.entries.append(StepPrices(number, starts[matches], prices[matches]))
            is_used |= matches

        unused = set(key_numbers.tolist()) - set(key_numbers[is_used].tolist())
        if unused:
            key = list(given.keys())[min(unused)]
            raise ValueError(f"edge_costs has {key!r}, which is not a move in these directions")
        self.include(prices)

    def price_table(self) -> tuple[Array, Floats]:
        """The rows and the table of ``Graph.set_edges``, where these are the only prices."""
        starts = [entry.starts for entry in self.entries]
        ends = [
            moved(self.frame, entry.starts, self.steps[entry.step_number]) for entry in self.entries
        ]
        cells = np.unique(np.concatenate(starts + ends))

        # Each of those cells has a row of its own, and all the others share row 0.
        row_length = len(self.steps)
        rows = np.zeros(self.frame.size, np.int32)
        rows[cells] = np.arange(1, len(cells) + 1) * row_length

        # A negative price leaves the move its usual cost.
        table = np.full((len(cells) + 1) * row_length, -1.0)
        for entry in self.entries:
            table[rows[entry.starts] + entry.step_number] = entry.prices
        return rows, table

    def _block_diagonals(self, thin_walls: dict[Offset, Ints], *, cut_corners: bool) -> None:
        """Forbid the diagonal moves that thin walls are in the way of.

        ``thin_walls`` has, for each side, the cells that have a wall on that side.
        """
        for number, step in enumerate(self.steps):
            if self.frame.lattice.diagonal_axes(step) == 1:
                continue
            sides = [part for part in sub_steps(step) if part in thin_walls]
            walled_cells = np.concatenate([thin_walls[side] for side in sides])
            if not len(walled_cells):
                continue

            # A diagonal can be walked as its sides, in any order. It needs all of those ways to be
            # open, or only one of them if it may cut corners.
            starts = _starts_passing(self.frame, walled_cells, step)
            ways = [self._meets_wall(starts, order, thin_walls) for order in permutations(sides)]
            is_blocked = np.all(ways, axis=0) if cut_corners else np.any(ways, axis=0)
            blocked = starts[is_blocked]
            self.entries.append(StepPrices(number, blocked, np.full(len(blocked), math.inf)))

    def _meets_wall(
        self, starts: Ints, sides: Sequence[Offset], thin_walls: dict[Offset, Ints]
    ) -> Bools:
        """For each start, whether a walk across these sides, in order, meets a thin wall."""
        meets_wall = np.isin(starts, thin_walls[sides[0]])
        offset = sides[0]
        for side in sides[1:]:
            meets_wall |= np.isin(moved(self.frame, starts, offset), thin_walls[side])
            offset = tuple(map(add, offset, side))
        return meets_wall


def _starts_passing(frame: Frame[Any], cells: Ints, diagonal: Offset) -> Ints:
    """The starts of the moves along a diagonal that leave or pass one of these cells."""
    beside = [moved(frame, cells, negated(part)) for part in sub_steps(diagonal)]
    starts = np.unique([cells, *beside])
    is_on_map = (starts >= 0) & (moved(frame, starts, diagonal) >= 0)
    return starts[is_on_map]


def _listed_moves(
    grid: AnyGrid[Any], given: Mapping[Any, float]
) -> tuple[Ints, Ints, Ints, Floats]:
    """For each move: the number of its key, its start, its end and its price.

    An Edge gives a move each way. The pairs of cells come last, so that they override the Edges.
    """
    # These are flat lists, with three items for each move.
    both_ways: list[int] = []
    one_way: list[int] = []
    for number, key in enumerate(given.keys()):
        if isinstance(key, BaseEdge):
            one, other = key.cells
            start = grid._locator.index(one)
            end = grid._locator.index(other)
            if start < 0 or end < 0:
                # An edge on the grid's border is no move, but is part of the board.
                if grid._has(one) != grid._has(other):
                    continue
                start = grid._flat(one)
                end = grid._flat(other)
            both_ways += number, start, end
            both_ways += number, end, start
        elif is_pair(key):
            one, other = key
            one_way += number, grid._flat(one), grid._flat(other)
        else:
            raise TypeError(f"a key of edge_costs is a pair of cells or an Edge, not {key!r}")

    prices = checked_prices(
        given, "edge costs must be numbers of at least 0; inf makes a thin wall"
    )
    moves = np.array(both_ways + one_way, dtype=np.int64).reshape(-1, 3)
    key_numbers, starts, ends = moves.T
    return key_numbers, starts, ends, prices[key_numbers]


def is_pair(key: object) -> bool:
    """Whether a key is a pair of cells, as opposed to one cell's pair of numbers."""
    return isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], tuple)


def checked_prices(given: Mapping[Any, float], message: str) -> Floats:
    """A mapping's values as floats. It raises ``message`` unless all are numbers of at least 0."""
    listed = [price for _, price in given.items()]
    # Among numbers, numpy would read False as 0, which would make the move free.
    types = set(map(type, listed))
    has_booleans = bool in types or np.bool_ in types
    prices = as_array(listed)
    if has_booleans or prices.dtype.kind not in "iuf" or not np.all(prices >= 0):
        raise ValueError(message)
    return prices.astype(np.float64)


def moved(frame: Frame[Any], flat: Ints, step: Offset) -> Ints:
    """The flat index one step from each; -1 where that is outside."""
    # A step that is too long for 64 bits is replaced by a short one with the same effect.
    short_step = frame.to_offset(*frame.short_shift(step, 0))
    index = frame.moved(frame.unflat(flat), short_step)
    index = frame.wrapped(*index)
    return np.where(frame.inside(*index), frame.flat(*index), -1)
