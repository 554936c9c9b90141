"""The question: one call's arguments on a map, and the search that answers it.

Cells here are flat indices, once a method has located its arguments.
"""

import math
from array import array
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Bools, Floats, Ints
from gridgeom._lattice.aliases import Cells, Step
from gridgeom._lattice.description import is_one_cell
from gridgeom.grid._selection import locate_some
from gridgeom.paths._best_first import best_first
from gridgeom.paths._cost_map import MOST_SHARED, CostMap, in_layers
from gridgeom.paths._dial import dial
from gridgeom.paths._graph import Graph, Heuristic
from gridgeom.paths._search import Search
from gridgeom.paths._state_search import plain
from gridgeom.paths._tuning import Method, Plan, plan_for
from gridgeom.paths._turn_costs import TurnTable

NO_CELLS: Any = array("q")


class Question:
    def __init__(
        self,
        cost_map: CostMap,
        *,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        no_stop_at: Cells | None = None,
        budget: float | None = None,
        is_reversed: bool = False,
    ) -> None:
        """A reversed question is about travel to its sources, and not from them."""
        self.map = cost_map
        self.max_cost = math.inf if budget is None else _max_cost(cost_map, plain(budget))
        self.stops = cost_map.stops if stop_at is None else cost_map.located(stop_at, "stop_at")
        self.blocked = None if blocked is None else cost_map.located(blocked, "blocked")
        self.no_stops = None if no_stop_at is None else cost_map.located(no_stop_at, "no_stop_at")
        # The graph has a layer for each heading. This is the one to start in, or None for any.
        self.layer: int | None = None
        turns: TurnTable = ()
        if cost_map.turn_costs is not None:
            if is_reversed:
                raise ValueError(
                    "a flow field has one way on from each cell, so it takes no turn_cost"
                )
            facing = None if heading is None else cost_map.moves.frame.offset(heading)
            turns, self.layer = cost_map.turn_costs.starting_from(facing)
        elif heading is not None:
            raise ValueError("heading has no effect without turn_cost")
        self.graph = cost_map.graph(turns=turns, is_reversed=is_reversed)
        self._idle_searches = cost_map.idle_searches(self.graph)

    def backward(self) -> Graph | None:
        """The graph in which to look for other ways in. Turn costs leave a path no such choice."""
        return None if self.graph.layers > 1 else self.map.graph(is_reversed=True)

    def costs_to(self, start: int, cells: Ints) -> Floats:
        """The least cost from one cell to each of some others. Past the budget, it may be more."""
        search = self.explore(start, lists_states=False)
        states = np.asarray(self.graph.states(cells))
        is_reached = search.has_reached(states)
        totals = np.where(is_reached, np.asarray(search.totals)[states], math.inf)
        self.release(search)
        self.map.check_exact(totals.max(initial=0, where=is_reached))
        least: Floats = totals.reshape(self.graph.layers, -1).min(axis=0)
        return least

    def field(self, cells: Ints, initial: Floats | None = None) -> tuple[Floats, Any]:
        """Each cell's cost from some distinct open cells. If reversed, each one's move too."""
        graph = self.graph
        highest = 0.0
        sources = np.asarray(graph.states(cells, self.layer))
        if initial is not None and len(cells):
            highest = abs(initial).max()
            initial = np.tile(initial, len(sources) // len(cells))
            order = np.argsort(initial)
            sources = sources[order]
            initial = initial[order]
        # The result is the search's own array, unless the map is small enough to copy.
        is_copied = graph.layers * graph.cell_count <= MOST_SHARED and not graph.is_reversed
        if is_copied:
            totals = np.asarray((search := self._idle_search()).totals)
            totals.fill(math.inf)
        else:
            totals = in_layers(np.broadcast_to(math.inf, graph.cell_count), graph.layers)
            search = Search(totals.data, keeps_moves=graph.is_reversed)
        search.begin(graph, sources.data, NO_CELLS, self.max_cost, False)
        self._add_flags(search)
        plan = self._new_plan(sources=len(sources), goals=0, gives_paths=graph.is_reversed)
        if initial is not None:
            search.set_initial(initial.data)
            plan = Plan(Method.BEST_FIRST, counts_free_moves=plan.counts_free_moves)
        self.run(search, plan)
        if self.max_cost < math.inf:
            # A source may start over the budget, and Dial's search looks one move past it.
            totals[totals > self.max_cost] = math.inf
        if highest + self.map.dearest_move() * len(totals) >= 2.0**53:
            self.map.check_exact(abs(totals[search.has_reached(slice(None))]).max(initial=0))
        if is_copied or graph.layers > 1:
            totals = totals.copy() if graph.layers == 1 else totals.reshape(graph.layers, -1).min(0)
        if is_copied:
            self.release(search)
        return totals, search.came_from

    def locate_goals(self, goal: Cells) -> tuple[Any, Any]:
        """A goal's cells; and a buffer of the open ones, distinct and ascending."""
        if is_one_cell(goal):
            wanted: Any = [self.map.grid._flat(goal)]
            return wanted, array("q", wanted if self.map.costs.codes.item(wanted[0]) else [])
        wanted = locate_some(self.map.grid, goal, "goal")
        return wanted, self.map.open_cells(wanted).data

    def begin(self, start: int, goals: Any, *, lists_states: bool = False) -> Search:
        """A search that is ready to run. ``release`` it once its results have been read."""
        graph = self.graph
        search = self._idle_search()
        sources = array("q", [start]) if self.map.costs.codes.item(start) else NO_CELLS
        if graph.layers > 1:
            sources = graph.states(sources, self.layer)
            goals = graph.states(goals)
        search.begin(graph, sources, goals, self.max_cost, lists_states)
        self._add_flags(search)
        return search

    def release(self, search: Search) -> None:
        """Keep a search's memory for later questions. One that was interrupted is not kept."""
        search.end()
        self._idle_searches.append(search)

    def _add_flags(self, search: Search) -> None:
        search.stop_at(self.stops)
        if self.blocked is not None or self.no_stops is not None:
            search.add_units(self.blocked, self.no_stops)

    def _idle_search(self) -> Search:
        try:
            return self._idle_searches.pop()
        except IndexError:
            return Search(np.empty(self.graph.layers * self.graph.cell_count).data)

    def explore(self, start: int, *, lists_states: bool) -> Search:
        search = self.begin(start, NO_CELLS, lists_states=lists_states)
        self.run(search, self.plan(0, gives_paths=lists_states))
        return search

    def plan(self, goals: int, *, gives_paths: bool) -> Plan:
        """The plan for a search from one cell. Making it would be a third of a short search."""
        has_budget = self.max_cost < math.inf
        key = self.stops is None, self.blocked is None, has_budget, min(goals, 2), gives_paths
        if (plan := self.map.plans.get(key)) is None:
            plan = self.map.plans[key] = self._new_plan(
                sources=1, goals=goals, gives_paths=gives_paths
            )
        return plan

    def _new_plan(self, *, sources: int, goals: int, gives_paths: bool) -> Plan:
        uses = self.map.uses
        if self.stops is not None:
            uses = uses | {"stop_at"}
        if self.blocked is not None:
            uses = uses | {"blocked"}
        if self.max_cost < math.inf:
            uses = uses | {"budget"}
        is_reversed = self.graph.is_reversed
        return plan_for(
            self.map,
            uses,
            sources=sources,
            goals=goals,
            is_reversed=is_reversed,
            gives_paths=gives_paths,
        )

    def heuristic(self, search: Search, plan: Plan) -> Heuristic | None:
        if not plan.heuristic:
            return None
        heuristic = self.map.moves.heuristic(self.graph.layers)
        search.aim(heuristic, *plan.heuristic)
        return heuristic

    def run(self, search: Search, plan: Plan, heuristic: Heuristic | None = None) -> int:
        """Return the state of the goal that is reached, or -1."""
        if plan.method is Method.DIAL:
            return dial(search, plan.buckets)
        if plan.counts_free_moves:
            search.count_free_moves(is_whole=self.map.is_whole)
        return best_first(search, search.queue(plan.buckets, plan.scale), heuristic)

    def are_free(self, start: int, cells: Ints) -> Bools:
        """Which cells a route from this start may end on: those with no wall and no other unit."""
        is_free: Bools = self.map.costs.codes[cells] != 0
        for units in (self.blocked, self.no_stops):
            if units is not None:
                is_free &= ~np.isin(cells, units, kind="sort") | (cells == start)
        return is_free


def _max_cost(cost_map: CostMap, budget: float) -> float:
    """The highest total that is within a budget, allowing for rounding."""
    if not budget >= 0:
        # Spending a whole budget on fractions can leave a little less than nothing. How little
        # depends on what it was at first, which is not known, so a thousandth of a move is allowed.
        residue = 0 if cost_map.is_whole else min(cost_map.dearest_move(), 1) / 1000
        if not budget >= -residue:
            raise ValueError(f"the budget must be at least 0, not {budget}")
        return 0.0
    if budget >= 2.0**1023:
        return math.inf
    return float(budget) + cost_map.slack(float(budget))
