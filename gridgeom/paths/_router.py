"""A prepared map, and the choice of search for each question. Cells here are flat indices."""

from __future__ import annotations

import math
import threading
from array import array
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints, as_buffer
from gridgeom._errors import warn
from gridgeom._kernels import new_queue
from gridgeom._kernels.graph import Graph
from gridgeom._kernels.queues import Queue
from gridgeom._kernels.search import Search
from gridgeom._lattice.kinds import Cells, Offsets
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._selection import locate_all
from gridgeom.paths._costs import Costs
from gridgeom.paths._edges import EdgeCosts
from gridgeom.paths._jumps import JumpMap, can_jump
from gridgeom.paths._moves import moves_on

# With more buckets than this, stepping over empty ones can cost more than a heap does.
_MOST_BUCKETS = 1024


class Workspace:
    """All that one search writes to. Each thread that is searching holds its own."""

    def __init__(self, totals: Floats, keeps_moves: bool = True) -> None:
        self.search = Search(totals.data, keeps_moves)
        self.totals, self.came_from = totals, np.asarray(self.search.came_from)
        self.listed = np.asarray(self.search.listed).data
        self.queues: dict[tuple[int, float], Queue] = {}
        self.heuristic: Any = None
        self.jumps: Any = None

    def queue(self, buckets: int = 0, scale: float = 1.0) -> Queue:
        if (buckets, scale) not in self.queues:
            self.queues = {(buckets, scale): new_queue(buckets, scale)}
        return self.queues[buckets, scale]


class Router:
    def __init__(
        self,
        grid: AnyGrid[Any],
        passable: AnyGrid[Any] | None,
        directions: Offsets,
        diagonal_cost: float,
        cut_corners: bool,
        edge_costs: Mapping[Any, float] | None,
        stop_at: Cells | None,
        jump: bool,
        may_change: bool = False,
    ) -> None:
        frame = checked_grid(grid, "costs")._frame
        if not 0 <= diagonal_cost < math.inf:
            raise ValueError(f"diagonal_cost must be finite and at least 0, not {diagonal_cost}")
        self.costs = costs = Costs(grid, passable)
        self.grid = grid._with(costs.codes.reshape(frame.shape))
        steps = frame.connections(directions)
        self.moves = moves = moves_on(
            frame, steps, float(diagonal_cost), bool(cut_corners), bool(jump)
        )
        if not moves.has_diagonals and (diagonal_cost != 1 or cut_corners):
            warn(
                "diagonal_cost and cut_corners have no effect, because no move is diagonal; on "
                "squares, pass directions=Direction for all 8"
            )
        self.edges = None if edge_costs is None else EdgeCosts(grid, moves, edge_costs)
        self.stops = None
        if stop_at is not None and len(stops := locate_all(grid, stop_at)):
            self.stops = np.zeros(frame.size, np.uint8)
            self.stops[stops] = 1
        self.graph = self._graph(moves.table(costs.has_walls or may_change), False)
        self._can_jump = self.edges is None and self.stops is None and can_jump(moves)
        self._suits_dial = self.stops is None and set(moves.weights) == {1}
        if self.edges is not None:
            self._suits_dial &= self.edges.are_small
        self._jump_map: JumpMap | None = None
        self._spare: list[Workspace] = []
        self._lock = threading.Lock()

    @property
    def is_whole(self) -> bool:
        """Whether every move costs a whole number."""
        edges = self.edges
        return self.costs.is_whole and self.moves.is_whole and (edges is None or edges.is_whole)

    @property
    def gives_ints(self) -> bool:
        return self.costs.gives_ints and self.is_whole

    def slack(self, budget: float) -> float:
        """How far past a budget rounding alone could take the cost of a path."""
        costs, edges = self.costs, self.edges
        fraction = 0.0 if costs.is_whole else costs.dearest_fraction
        if not fraction and self.moves.is_whole and (edges is None or edges.is_whole):
            return 0.0
        # Each sum is rounded, and each cost that is not whole was rounded to its array's type.
        in_fractions = min(budget, fraction * max(self.moves.weights) * len(costs.codes))
        return 1e-12 * budget + (costs.precision and costs.precision * in_fractions)

    def change(self, cell: int, cost: float) -> None:
        with self._lock:
            self.costs.change(cell, cost)
            if self._jump_map:
                self._jump_map.set_open(cell, cost < math.inf)

    def open_cells(self, cells: Ints) -> Any:
        """The distinct ones that are not walls, ascending."""
        return as_buffer(np.unique(cells[self.costs.codes[cells] != 0]), np.int64)

    def path(self, start: int, goals: Sequence[int]) -> tuple[list[Any], float] | None:
        """The cells of a cheapest path to any of some open, ascending goals, and its cost."""
        if not len(goals) or not self.costs.codes.item(start):
            return None
        space, sources = self._workspace(), array("q", [start])
        if self._can_jump and len(goals) == 1 and (each := self.costs.uniform):
            length, steps = self._jump(space, sources, goals[0])
            cost = steps * each
        else:
            space.search.set_goals(goals, math.inf, False)
            end = self._search(space, self.graph, sources, goals)
            length = 0 if end < 0 else space.search.trace(self.graph, end)
            cost = space.totals.item(end)
        found = (self.grid._cells_at(space.listed[length - 1 :: -1]), cost) if length else None
        self._spare.append(space)
        if found:
            self._check_exact(cost)
        return found

    def within(self, sources: Any, max_cost: float) -> tuple[Ints, Floats, Ints]:
        """The cells within a cost, cheapest first; their costs; and the cell before each."""
        space = self._workspace()
        space.search.set_goals(array("q"), max_cost, True)
        self._search(space, self.graph, sources, ())
        cells = np.array(space.listed[: space.search.settled], dtype=np.int64)
        cells = cells[np.lexsort((cells, space.totals[cells]))]
        totals, before = space.totals[cells], previous(self.graph, cells, space.came_from[cells])
        self._spare.append(space)
        self._check_exact(totals.max(initial=0))
        return cells, totals, before

    def field(self, sources: Any, is_reversed: bool = False) -> tuple[Floats, Graph, Array]:
        """Each cell's cost from the sources, or to them; the graph; and each cell's last move."""
        graph = self._reversed_graph if is_reversed else self.graph
        space = Workspace(np.full(len(self.costs.codes), math.inf), keeps_moves=is_reversed)
        self._search(space, graph, sources, ())
        if self._dearest_move() * len(space.totals) >= 2.0**53:
            is_reached = (np.asarray(space.search.marks) != 0) & (self.costs.codes != 0)
            self._check_exact(space.totals[is_reached].max(initial=0))
        return space.totals, graph, space.came_from

    def _workspace(self) -> Workspace:
        try:
            return self._spare.pop()
        except IndexError:
            return Workspace(np.empty(len(self.costs.codes)))

    def _graph(self, table: Any, is_reversed: bool) -> Graph:
        graph = Graph(
            table, self.moves.weights_buffer, self.costs.codes.data, self.costs.exact.data
        )
        if self.stops is not None:
            graph.set_stops(self.stops.data)
        if self.edges is not None:
            self.edges.install(graph, is_reversed)
        if is_reversed:
            graph.set_reversed()
        return graph

    @cached_property
    def _reversed_graph(self) -> Graph:
        return self._graph(self.moves.reversed_table(), True)

    def _jump(self, space: Workspace, sources: Any, goal: int) -> tuple[int, float]:
        if space.jumps is None:
            with self._lock:
                self._jump_map = self._jump_map or JumpMap(self.moves, self.costs.codes)
            space.jumps = self._jump_map.new_search()
        length = space.jumps.find(self.graph, space.search, space.queue(), sources, goal)
        diagonals = space.jumps.diagonal_steps
        steps = length - 1 - diagonals + diagonals * self.moves.diagonal_cost
        return length, steps

    def _search(self, space: Workspace, graph: Graph, sources: Any, goals: Sequence[int]) -> int:
        costs = self.costs
        # A heuristic assumes the cheapest cost everywhere. Where most cells cost over twice that,
        # it saves less than it costs.
        is_aimed = len(goals) > 0 and costs.typical <= 2 * costs.cheapest
        is_forward = graph is self.graph or costs.uniform is not None
        dearest = self._dearest_move()
        # Each of Dial's buckets has room for all the sources.
        fits = costs.all_small and len(sources) * dearest <= len(costs.codes) + 1000
        if not is_aimed and is_forward and self._suits_dial and fits:
            return space.search.dial(graph, sources, int(dearest))
        buckets, scale = self._buckets(is_aimed, len(goals))
        if len(goals) == 0 or (buckets and not is_aimed):
            return space.search.best_first(graph, sources, space.queue(buckets, scale), None)
        if not is_aimed:
            buckets, scale = 0, 1.0
        space.heuristic = space.heuristic or self.moves.heuristic()
        cheapest = costs.cheapest
        if self.edges is not None:
            cheapest = min(cheapest, self.edges.cheapest / (max(self.moves.weights) or 1))
        # Rounding would break the ties between equal paths at random, and all would be explored.
        # Leaning toward the goal by no more than that rounding keeps the search on one of them.
        space.heuristic.aim(sources[0], goals, cheapest, 0.0 if self.is_whole else 2.0**-51)
        return space.search.best_first(graph, sources, space.queue(buckets, scale), space.heuristic)

    def _buckets(self, is_aimed: bool, goals: int) -> tuple[int, float]:
        """How many buckets a search can use in place of a heap, if any, and their scale."""
        least = self.costs.cheapest * min(self.moves.weights)
        most = self._dearest_move()
        if self.edges is not None:
            least = min(least, self.edges.cheapest)
        if self.is_whole:
            # A move can raise the heuristic by no more than it could lower it.
            scale, reach = 1.0, 2 * most if is_aimed else most
        elif not is_aimed and goals <= 1 and least > 1e-300:
            # Buckets a little narrower than the cheapest move, so that every move leaves its own.
            # Two goals in one bucket could come out in the wrong order.
            scale = 1.001 / least
            reach = most * scale
        else:
            return 0, 1.0
        return (int(reach) + 2, scale) if reach + 2 < _MOST_BUCKETS else (0, 1.0)

    def _dearest_move(self) -> float:
        dearest = self.costs.dearest * max(self.moves.weights)
        return dearest if self.edges is None else max(dearest, self.edges.dearest)

    def _check_exact(self, cost: float) -> None:
        """Totals are floats, which hold whole numbers exactly up to 2**53."""
        if cost >= 2.0**53 and (cost == math.inf or self.gives_ints):
            raise OverflowError("a path's cost is too large to be exact; scale the costs down")


def previous(graph: Graph, cells: Ints, moves: Array) -> Ints:
    """The cell before each on its path, given the move that led to it. A source is its own."""
    before = cells.copy()
    before[moves >= 0] -= np.asarray(graph.adjacency.shifts, np.int64)[moves[moves >= 0]]
    return before
