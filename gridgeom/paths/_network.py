"""A graph, and the working memory of the searches over it.

Its nodes are *states*. Without turn costs a state is a cell's flat index. With them the map is
stacked in a layer for each heading, and a state is ``layer * size + cell``.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Floats, Ints
from gridgeom._kernels import COMPILED
from gridgeom._kernels.adjacency_table import Adjacency
from gridgeom._limits import check_size
from gridgeom.paths._cell_costs import CellCosts
from gridgeom.paths._dial import Ring
from gridgeom.paths._graph import Graph
from gridgeom.paths._links import Links
from gridgeom.paths._list_queues import ListBuckets, ListHeap
from gridgeom.paths._moves import Moves
from gridgeom.paths._queues import Buckets, Heap, Queue
from gridgeom.paths._search import Search
from gridgeom.paths._turn_costs import TurnTable, stacked

_MOST_SHARED = 4096


@lru_cache(maxsize=16)
def _shared_workspaces(size: int) -> list[Workspace]:
    return []


def new_queue(buckets: int, scale: float) -> Any:
    """A ring of buckets, or with none a heap."""
    if COMPILED:
        return Buckets(buckets, scale) if buckets else Heap()
    return ListBuckets(buckets, scale) if buckets else ListHeap()


class Workspace:
    """All that one search writes to. Each thread that is searching holds its own."""

    def __init__(self, totals: Floats, *, keeps_moves: bool = True) -> None:
        self.search = Search(totals.data, keeps_moves=keeps_moves)
        self.totals, self.came_from = totals, np.asarray(self.search.came_from)
        self.listed = np.asarray(self.search.listed).data
        self.ring = Ring()
        # The heuristic and the jump point search serve only the graph that they were made for.
        self.graph: Graph | None = None
        self.heuristic: Any = None
        self.jumps: Any = None
        self._queues: dict[tuple[int, float], Queue] = {}
        self._stops: Ints | None = None

    @cached_property
    def _is_stop(self) -> Array:
        return np.zeros(len(self.totals), np.uint8)

    def queue(self, buckets: int = 0, scale: float = 1.0) -> Queue:
        if (buckets, scale) not in self._queues:
            self._queues = {(buckets, scale): new_queue(buckets, scale)}
        return self._queues[buckets, scale]

    def stop_at(self, stops: Ints | None, network: Network) -> None:
        """Flag these cells in place of the last search's, unless they are the very same."""
        if stops is self._stops:
            return
        if self._stops is not None:
            self._is_stop[network.states(self._stops)] = 0
        if stops is not None:
            self._is_stop[network.states(stops)] = 1
        self._stops = stops
        self.search.set_stops(None if stops is None else self._is_stop.data)

    def reached(self, states: Any = slice(None)) -> Bools:
        """Which states the last search came to. It may have marked walls as well."""
        found: Bools = np.asarray(self.search.marks)[states] >= self.search.stamp
        return found


class Network:
    def __init__(
        self,
        table: Adjacency,
        moves: Moves,
        costs: CellCosts,
        prices: tuple[Array, Floats] | None,
        links: Links | None,
        *,
        turns: TurnTable = (),
        is_reversed: bool = False,
    ) -> None:
        self.size, self.layers, self.is_reversed = table.size, len(turns) or 1, is_reversed
        self.codes, self._exact, self._costs = costs.codes, costs.exact, costs
        self.turns = turns
        if turns:
            check_size(self.layers * self.size * 8, "the search")
            table, turn_costs = stacked(table, turns)
            self.codes = self.in_every_layer(costs.codes)
            self._exact = (
                np.empty(table.size) if costs.all_small else self.in_every_layer(costs.exact)
            )
        self.graph = Graph(table, moves.weights_buffer, self.codes.data, self._exact.data)
        if turns:
            self.graph.set_turns(turn_costs)
        if prices is not None:
            rows = self.in_every_layer(prices[0]) if turns else prices[0]
            self.graph.set_edges(rows.data, prices[1].data)
        self._link_shifts: Any = ()
        if links is not None:
            starts, ends, link_costs = links.between_states(
                self.layers, self.size, is_reversed=is_reversed
            )
            self.graph.set_links(starts.data, ends.data, link_costs.data)
            self._link_shifts = ends - starts
        if is_reversed:
            self.graph.set_reversed()
        # Making a workspace takes longer than searching a small map, so small maps share them.
        self.is_small = self.size <= _MOST_SHARED and not turns
        self.spare: list[Workspace] = _shared_workspaces(self.size) if self.is_small else []

    @cached_property
    def _shifts(self) -> Ints:
        """What each move and each link adds to a state, and then a 0 for a source's -1."""
        shifts = np.asarray(self.graph.adjacency.shifts, np.int64)
        return np.concatenate([shifts, np.array([*self._link_shifts, 0], np.int64)])

    def states(self, cells: Ints, layer: int | None = None) -> Ints:
        """The cells' states in one layer, or else in each layer in turn."""
        if self.layers == 1:
            return cells
        layers = np.arange(self.layers) if layer is None else np.array([layer])
        return np.add.outer(layers * self.size, cells).ravel()

    def in_every_layer(self, values: Any) -> Array:
        """An array for the states, from one for the cells or from a single value."""
        stack = np.empty((self.layers, self.size), np.result_type(values))
        # Fresh memory is slow to fill, and Python sees Ctrl-C only between calls of numpy.
        for layer in stack:
            layer[:] = values
        return stack.ravel()

    def workspace(self) -> Workspace:
        """One that no search is using. Put it in ``spare`` when its results have been read."""
        try:
            space = self.spare.pop()
        except IndexError:
            space = Workspace(np.empty(len(self.codes)))
        if space.graph is not self.graph:
            space.graph, space.heuristic, space.jumps = self.graph, None, None
        return space

    def follow_change(self, cells: int | Ints) -> None:
        """Copy some cells' new costs into every layer."""
        self.codes.reshape(self.layers, -1)[:, cells] = self._costs.codes[cells]
        self._exact.reshape(self.layers, -1)[:, cells] = self._costs.exact[cells]

    def previous(self, states: Ints, moves: Array) -> Ints:
        """The state before each on its path, given the move that led to it. A source is its own."""
        before: Ints = states - self._shifts[moves]
        return before
