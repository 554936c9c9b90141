"""Running searches over a prepared map. Cells here are flat indices."""

import math
import threading
from array import array
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom.grid._base import AnyGrid
from gridgeom.paths._connectivity import Connectivity, may_be_two_way
from gridgeom.paths._cost_map import CostMap, Query
from gridgeom.paths._dial import dial
from gridgeom.paths._jump_map import JumpMap
from gridgeom.paths._network import Network, Workspace
from gridgeom.paths._options import Options
from gridgeom.paths._tuning import (
    Method,
    buckets_for,
    buckets_for_turns,
    cheapest_step,
    is_worth_aiming,
    method_for,
)
from gridgeom.paths._turn_search import Movement

# Editing one cell takes about as long as preparing this many afresh.
_FEW = 1000
_NO_GOALS: Any = array("q")


class Router:
    def __init__(self, grid: AnyGrid[Any], given: Options, *, may_change: bool = False) -> None:
        self.map = CostMap(grid, given, may_change=may_change)
        self._jump_map: JumpMap | None = None
        # A short question would otherwise spend a tenth of its time on choosing the search.
        self._methods: dict[tuple[int, ...], Method] = {}
        self._connectivity: Connectivity | None = None
        self._lock = threading.RLock()
        # While an edit is being written, this writes all of it again. If Ctrl-C leaves it here, the
        # next question calls it, so that no question sees half an edit.
        self.unfinished_edit: Callable[[], None] | None = None

    def change(self, cells: list[int], costs: list[float]) -> None:
        """Change a few cells' costs, and mend what the searches have kept about the map."""
        with self._lock:
            self.unfinished_edit = lambda: self.map.change_all(np.array(cells), np.array(costs))
            self._methods = {}
            for cell, cost in zip(cells, costs, strict=True):
                self.map.change(cell, cost)
                if self._jump_map:
                    self._jump_map.set_open(cell, cost < math.inf)
                self._mend_connectivity(cell)
            self.unfinished_edit = None

    def change_all(self, cells: Ints, values: Array) -> None:
        """Change many cells. One that is listed twice gets its last value."""
        cells, lasts = np.unique(cells[::-1], return_index=True)
        values, move_costs = values[::-1][lasts], self.map.move_costs
        if not len(cells):
            return
        # For a few cells, mending what the searches have kept is quicker than making it again.
        if move_costs is None and len(cells) <= len(self.map.costs.codes) // _FEW + 8:
            return self.change(cells.tolist(), values.tolist())
        write: Callable[[], None] = partial(self.map.change_all, cells, values)
        if move_costs is not None:
            # The caller's function may raise, so nothing is written until it has priced every move.
            write = partial(move_costs.change, cells, values, move_costs.priced(cells, values))
        with self._lock:
            self.unfinished_edit = write
            write()
            if move_costs is not None and len(cells) == 1:
                self._methods = {}
                self._mend_connectivity(cells.item())
            else:
                self._forget()
            self.unfinished_edit = None

    def finish_edit(self) -> None:
        with self._lock:
            if self.unfinished_edit is not None:
                self.unfinished_edit()
                self.map.costs.recount()
                self._forget()
                self.unfinished_edit = None

    def _mend_connectivity(self, cell: int) -> None:
        if self._connectivity and not self._connectivity.follow_edit(cell):
            self._connectivity = None

    def _forget(self) -> None:
        """Drop what the searches have kept about the map, to be made again when it is needed."""
        self._methods, self._connectivity = {}, None
        if self._jump_map:
            self.map.network().spare.clear()
            self._jump_map = None

    def connected(self, start: int, goal: int) -> bool:
        if self._connectivity is None and self._may_be_two_way:
            with self._lock:
                self._connectivity = self._connectivity or Connectivity(self.map)
        if self._connectivity and (components := self._connectivity.components).is_two_way:
            components.visited = 0
            return components.joins(start, goal)
        goals = self.map.open_cells(np.array([goal])).data
        return self.path(self.map.query(), start, goals) is not None

    @cached_property
    def _may_be_two_way(self) -> bool:
        return may_be_two_way(self.map)

    def path(self, query: Query, start: int, goals: Any) -> tuple[list[Any], float] | None:
        """The cells of a cheapest path to any of some open, ascending goals, and its cost."""
        if not len(goals) or not self.map.costs.codes.item(start):
            return None
        network, space = query.network, query.network.workspace()
        sources, goals = _end_states(query, start, goals)
        method = self._method(query, sources=len(sources), goals=len(goals))
        if method is Method.JUMP_POINTS:
            length, cost = self._jump(network, space, sources, goals[0])
        else:
            space.search.set_goals(goals, query.max_cost, False)
            end = self._search(method, query, space, sources, goals)
            length = 0 if end < 0 else space.search.trace(network.graph, end)
            cost = space.totals.item(end)
        found = None
        if length:
            states = space.listed[length - 1 :: -1]
            cells = states if network.layers == 1 else np.asarray(states) % network.size
            found = self.map.grid._cells_at(cells), cost
            self.map.check_exact(cost)
        network.spare.append(space)
        return found

    def path_by_turns(
        self, query: Query, start: int, goals: Any, movement: Movement
    ) -> tuple[Ints, Floats] | None:
        """The cells of the best path by movement points, and ``movement``'s total at each."""
        if not len(goals) or not self.map.costs.codes.item(start):
            return None
        network, space = query.network, query.network.workspace()
        search, (sources, goals) = space.search, _end_states(query, start, goals)
        search.set_goals(goals, math.inf, False)
        space.stop_at(query.stops, network)
        queue = space.queue(buckets_for_turns(movement))
        search.movement = movement
        end = search.best_first(network.graph, sources, queue, None)
        search.movement, found = None, None
        if end >= 0:
            states = np.array(space.listed[search.trace(network.graph, end) - 1 :: -1])
            found = states % network.size, space.totals[states]
            self.map.check_exact(found[1][-1])
        network.spare.append(space)
        return found

    def within(self, query: Query, start: int, found: dict[Any, float]) -> list[Any]:
        """Fill ``found`` with the cells within the budget. Return ``list_settled``'s records."""
        network, space = query.network, self._explore(query, start, lists_states=True)
        records = space.search.list_settled(
            network.graph, self.map.grid._locator, network.size, self.map.gives_ints, found
        )
        network.spare.append(space)
        if records:
            self.map.check_exact(records[-1][0])
        return records

    def reached(self, query: Query, start: int) -> Ints:
        """The cells within the budget, in any order. With turn costs, some are repeated."""
        network, space = query.network, self._explore(query, start, lists_states=True)
        cells: Ints = np.asarray(space.listed[: space.search.settled]) % network.size
        network.spare.append(space)
        return cells

    def costs_to(self, query: Query, start: int, cells: Ints) -> Floats:
        """The least cost from one cell to each of some others."""
        network, space = query.network, self._explore(query, start, lists_states=False)
        states = network.states(cells)
        is_reached = space.reached(states) & (network.codes[states] != 0)
        totals = np.where(is_reached, space.totals[states], math.inf)
        network.spare.append(space)
        self.map.check_exact(totals.max(initial=0, where=is_reached))
        least: Floats = totals.reshape(network.layers, -1).min(axis=0)
        return least

    def field(
        self, query: Query, cells: Ints, initial: Floats | None = None
    ) -> tuple[Floats, Array]:
        """Each cell's cost from some distinct open cells, or to them; each state's last move."""
        network, sources = query.network, query.network.states(cells, query.layer)
        # The result is the workspace's own array, unless the map is small enough to copy.
        is_copied = network.is_small and initial is None and not network.is_reversed
        if is_copied:
            space = network.workspace()
            space.totals.fill(math.inf)
        else:
            space = Workspace(network.in_every_layer(math.inf), keeps_moves=network.is_reversed)
        space.search.set_goals(_NO_GOALS, query.max_cost, False)
        highest = 0.0
        if initial is not None and len(cells):
            initial, highest = (
                np.tile(initial, len(sources) // len(cells)),
                float(abs(initial).max()),
            )
            order = np.argsort(initial)
            sources = sources[order]
            space.search.set_initial(initial[order].data)
        uses = self.map.uses if initial is None else self.map.uses | {"initial"}
        method = method_for(self.map, query, uses, sources=len(sources), goals=0)
        self._search(method, query, space, sources.data, (), needs_heap=initial is not None)
        if query.max_cost < math.inf:
            # A source may start over the budget, and Dial's search looks one move past it.
            space.totals[space.totals > query.max_cost] = math.inf
        if highest + self.map.dearest_move() * len(space.totals) >= 2.0**53:
            is_reached = space.reached() & (network.codes != 0)
            self.map.check_exact(abs(space.totals[is_reached]).max(initial=0))
        totals = space.totals
        if network.layers > 1:
            totals = totals.reshape(network.layers, -1).min(axis=0)
        elif is_copied:
            totals = totals.copy()
            network.spare.append(space)
        return totals, space.came_from

    def _explore(self, query: Query, start: int, *, lists_states: bool) -> Workspace:
        space = query.network.workspace()
        sources = _end_states(query, start, _NO_GOALS)[0]
        if not self.map.costs.codes.item(start):
            sources = _NO_GOALS
        space.search.set_goals(_NO_GOALS, query.max_cost, lists_states)
        self._search(self._method(query, sources=len(sources), goals=0), query, space, sources, ())
        return space

    def _method(self, query: Query, *, sources: int, goals: int) -> Method:
        key = query.stops is None, query.max_cost == math.inf, min(goals, 2)
        if (method := self._methods.get(key)) is None:
            method = self._methods[key] = method_for(
                self.map, query, self.map.uses, sources=sources, goals=goals
            )
        return method

    def _jump(
        self, network: Network, space: Workspace, sources: Any, goal: int
    ) -> tuple[int, float]:
        if space.jumps is None:
            with self._lock:
                self._jump_map = self._jump_map or JumpMap(self.map.moves, self.map.costs.codes)
            space.jumps = self._jump_map.new_search()
        length = space.jumps.find(network.graph, space.search, space.queue(), sources, goal)
        diagonals = space.jumps.diagonal_steps
        steps = length - 1 - diagonals + diagonals * self.map.moves.diagonal_cost
        return length, steps * self.map.costs.uniform

    def _search(
        self,
        method: Method,
        query: Query,
        space: Workspace,
        sources: Any,
        goals: Any,
        *,
        needs_heap: bool = False,
    ) -> int:
        graph, search = query.network.graph, space.search
        space.stop_at(query.stops, query.network)
        if method is Method.DIAL:
            return dial(search, graph, sources, space.ring, int(self.map.dearest_move()))
        is_aimed = len(goals) > 0 and is_worth_aiming(self.map)
        buckets, scale = 0, 1.0
        if not needs_heap:
            buckets, scale = buckets_for(self.map, is_aimed=is_aimed, goals=len(goals))
        if len(goals) == 0 or (buckets and not is_aimed):
            return search.best_first(graph, sources, space.queue(buckets, scale), None)
        space.heuristic = space.heuristic or self.map.moves.heuristic(query.network.layers)
        # Rounding would break the ties between equal paths at random, and all would be explored.
        # Leaning toward the goal by no more than that rounding keeps the search on one of them.
        lean = 0.0 if self.map.is_whole else 2.0**-51
        space.heuristic.aim(sources[0], goals, cheapest_step(self.map), lean)
        space.heuristic.allow_for_links(graph)
        return search.best_first(graph, sources, space.queue(buckets, scale), space.heuristic)


def _end_states(query: Query, start: int, goals: Any) -> tuple[Any, Any]:
    """The states from which a path may start, and those on which it may end."""
    network = query.network
    if network.layers == 1:
        return array("q", [start]), goals
    sources = network.states(np.array([start]), query.layer)
    return sources.data, network.states(np.asarray(goals, np.int64)).data
