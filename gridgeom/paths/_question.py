"""The question: one call's arguments on a map, checked.

Cells here are flat indices, once a method has located its arguments.
"""

import math
from array import array
from typing import Any, NamedTuple, Self

import numpy as np

from gridgeom._arrays.convert import Bools, Ints
from gridgeom._lattice.aliases import Cells, Step
from gridgeom._lattice.description import is_one_cell
from gridgeom.grid._selection import locate_some
from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._graph import Graph
from gridgeom.paths._state_search import as_python_number
from gridgeom.paths._turn_costs import TurnTable

NO_CELLS: Any = array("q")


class Question(NamedTuple):
    map: CostMap
    graph: Graph
    # With turn costs, the graph has a layer for each heading. This is the one to start in, or None.
    layer: int | None
    # The highest total that is within the budget.
    max_cost: float
    # Buffers of the cells of stop_at, blocked and no_stop_at. Each is None if it has none.
    stops: Any
    blocked: Any
    no_stops: Any

    @classmethod
    def of(
        cls,
        cost_map: CostMap,
        *,
        heading: Step | None = None,
        stop_at: Cells | None = None,
        blocked: Cells | None = None,
        no_stop_at: Cells | None = None,
        budget: float | None = None,
        is_reversed: bool = False,
    ) -> Self:
        """A reversed question is about travel to its sources, and not from them."""
        max_cost = math.inf if budget is None else _max_cost(cost_map, as_python_number(budget))
        stops = cost_map.stops if stop_at is None else cost_map.located(stop_at, "stop_at")
        blockers = None if blocked is None else cost_map.located(blocked, "blocked")
        no_stops = None if no_stop_at is None else cost_map.located(no_stop_at, "no_stop_at")

        layer = None
        turns: TurnTable = ()
        if cost_map.turn_costs is not None:
            if is_reversed:
                raise ValueError(
                    "a flow field has one way on from each cell, so it takes no turn_cost"
                )
            facing = None if heading is None else cost_map.moves.frame.offset(heading)
            turns, layer = cost_map.turn_costs.starting_from(facing)
        elif heading is not None:
            raise ValueError("heading has no effect without turn_cost")
        graph = cost_map.graph(turns=turns, is_reversed=is_reversed)
        return cls(cost_map, graph, layer, max_cost, stops, blockers, no_stops)

    def backward(self) -> Graph | None:
        """The graph in which to look for other ways in. Turn costs leave a path no such choice."""
        return None if self.graph.layers > 1 else self.map.graph(is_reversed=True)

    def locate_goals(self, goal: Cells) -> tuple[Any, Any]:
        """A goal's cells; and a buffer of the open ones, distinct and ascending."""
        if is_one_cell(goal):
            cell = self.map.grid._flat(goal)
            is_open = self.map.costs.codes.item(cell)
            return [cell], array("q", [cell] if is_open else [])
        wanted = locate_some(self.map.grid, goal, "goal")
        return wanted, self.map.open_cells(wanted).data

    def are_free(self, start: int, cells: Ints) -> Bools:
        """Which cells a route from this start may end on: those with no wall and no other unit."""
        is_free: Bools = self.map.costs.codes[cells] != 0
        for units in (self.blocked, self.no_stops):
            if units is not None:
                has_unit = np.isin(cells, units, kind="sort")
                is_free &= ~has_unit | (cells == start)
        return is_free


def _max_cost(cost_map: CostMap, budget: float) -> float:
    """The highest total that is within a budget, allowing for rounding."""
    if not budget >= 0:
        # Spending a whole budget on fractions can leave a little less than nothing. How little
        # depends on what it was at first, which is not known, so a thousandth of a move is allowed.
        residue = 0 if cost_map.is_whole else min(cost_map.highest_move_cost(), 1) / 1000
        if not budget >= -residue:
            raise ValueError(f"the budget must be at least 0, not {budget}")
        return 0.0
    if budget >= 2.0**1023:
        return math.inf
    return float(budget) + cost_map.slack(float(budget))
