"""Costs of single moves, as a table with a row for each cell at either end of one."""

import math
from collections.abc import Iterator, Mapping
from itertools import accumulate, permutations
from operator import add
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints, as_array
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import negated
from gridgeom._lattice.parts import BaseEdge
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame
from gridgeom.paths._graph import LOOK_UP, WALL
from gridgeom.paths._moves import Moves, sub_steps


class Bounds:
    """What a search needs to know of some prices. Those that are infinite are no moves."""

    def __init__(self) -> None:
        self.cheapest = math.inf
        self.dearest = 0.0
        self.is_whole = True

    def include(self, prices: Floats) -> None:
        dearest = float(prices.max(initial=0))
        if dearest == math.inf:
            dearest = float(prices.max(initial=0, where=prices < math.inf))
        self.cheapest = min(self.cheapest, float(prices.min(initial=math.inf)))
        self.dearest = max(self.dearest, dearest)
        self.is_whole = self.is_whole and bool(np.all(prices == np.floor(prices)))

    @property
    def are_small(self) -> bool:
        return self.is_whole and self.cheapest > WALL and self.dearest < LOOK_UP


class EdgeCosts(Bounds):
    def __init__(self, grid: AnyGrid[Any], moves: Moves, given: Mapping[Any, float]) -> None:
        super().__init__()
        if not hasattr(given, "items"):
            raise TypeError("edge_costs must map pairs of cells, or Edges, to costs")
        self.frame, self.steps = frame, _ = grid._frame, moves.steps
        keys, starts, ends, prices = _listed(grid, given)
        # For each step: the cells that it leaves, and its prices from them. Later entries win.
        self.entries: list[tuple[int, Ints, Floats]] = []
        is_used = np.zeros(len(starts), dtype=bool)
        if moves.has_diagonals:
            is_wall = prices == math.inf
            walls = {side: moved(frame, starts, side) == ends for side in frame.lattice.sides}
            is_used |= is_wall & np.any(list(walls.values()), axis=0)
            self._block_diagonals(moves, {s: starts[is_wall & each] for s, each in walls.items()})
        for number, step in enumerate(moves.steps):
            matches = moved(frame, starts, step) == ends
            self.entries.append((number, starts[matches], prices[matches]))
            is_used |= matches
        if unused := set(keys.tolist()) - set(keys[is_used].tolist()):
            key = list(given.keys())[min(unused)]
            raise ValueError(f"edge_costs has {key!r}, which is not a move in these directions")
        self.include(prices)

    def own_table(self) -> tuple[Array, Floats]:
        """The rows and the table of ``Graph.set_edges``, where these are the only prices."""
        starts = [cells for _, cells, _ in self.entries]
        ends = [moved(self.frame, cells, self.steps[number]) for number, cells, _ in self.entries]
        priced = np.unique(np.concatenate(starts + ends))
        rows = np.zeros(self.frame.size, np.int32)
        rows[priced] = np.arange(1, len(priced) + 1) * len(self.steps)
        table = np.full((len(priced) + 1) * len(self.steps), -1.0)
        for number, cells, prices in self.entries:
            table[rows[cells] + number] = prices
        return rows, table

    def _block_diagonals(self, moves: Moves, walls: dict[Offset, Ints]) -> None:
        """A diagonal needs all its ways round by sides open; to cut corners, one of them."""
        frame = self.frame
        zero = (0,) * self.frame.lattice.axes
        for number, step in enumerate(moves.steps):
            if frame.lattice.diagonal_axes(step) == 1:
                continue
            parts = sub_steps(step)
            sides = [part for part in parts if part in walls]
            near = np.concatenate([walls[side] for side in sides])
            if not len(near):
                continue
            starts = np.unique([moved(frame, near, negated(part)) for part in (zero, *parts)])
            starts = starts[(starts >= 0) & (moved(frame, starts, step) >= 0)]
            places = {at: moved(frame, starts, at) for at in (zero, *parts)}
            ways = [
                np.any([np.isin(places[at], walls[side]) for at, side in way], axis=0)
                for way in _ways_round(zero, sides)
            ]
            blocked = starts[np.all(ways, axis=0) if moves.cut_corners else np.any(ways, axis=0)]
            self.entries.append((number, blocked, np.full(len(blocked), math.inf)))


def _ways_round(zero: Offset, sides: list[Offset]) -> Iterator[Iterator[tuple[Offset, Offset]]]:
    """Each order of the sides, as the offset at which each is taken and the side."""
    for order in permutations(sides):
        places = accumulate(order, lambda at, side: tuple(map(add, at, side)), initial=zero)
        yield zip(places, order, strict=False)


def _listed(grid: AnyGrid[Any], given: Mapping[Any, float]) -> tuple[Ints, Ints, Ints, Floats]:
    """Each move's place among the keys, its two ends and its price. Pairs come after Edges."""
    both_ways: list[int] = []
    one_way: list[int] = []
    for place, key in enumerate(given.keys()):
        if isinstance(key, BaseEdge):
            start, end = map(grid._locator.index, key.cells)
            if start < 0 or end < 0:
                # An edge on the grid's border is no move, but is part of the board.
                if grid._has(key.cells[0]) != grid._has(key.cells[1]):
                    continue
                start, end = map(grid._flat, key.cells)
            both_ways += place, start, end, place, end, start
        elif is_pair(key):
            one_way += place, grid._flat(key[0]), grid._flat(key[1])
        else:
            raise TypeError(f"a key of edge_costs is a pair of cells or an Edge, not {key!r}")
    prices = checked_prices(
        given, "edge costs must be numbers of at least 0; inf makes a thin wall"
    )
    keys, starts, ends = np.array(both_ways + one_way, dtype=np.int64).reshape(-1, 3).T
    return keys, starts, ends, prices[keys]


def is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], tuple)


def checked_prices(given: Mapping[Any, float], complaint: str) -> Floats:
    listed = [price for _, price in given.items()]
    # Among numbers, numpy would read False as 0, which would make the move free.
    has_booleans = {bool, np.bool_} & set(map(type, listed))
    prices = as_array(listed)
    if has_booleans or prices.dtype.kind not in "iuf" or not np.all(prices >= 0):
        raise ValueError(complaint)
    return prices.astype(np.float64)


def moved(frame: Frame[Any], flat: Ints, step: Offset) -> Ints:
    """The flat index one step from each; -1 where that is outside."""
    index = frame.wrapped(
        *frame.moved(frame.unflat(flat), frame.to_offset(*frame.short_shift(step, 0)))
    )
    return np.where(frame.inside(*index), frame.flat(*index), -1)
