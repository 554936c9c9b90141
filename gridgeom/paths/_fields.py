"""The questions about every cell at once: distance fields and flow fields."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints, as_array
from gridgeom._lattice.aliases import Cells
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._selection import locate_all, locate_some, values_at
from gridgeom.paths import _solver
from gridgeom.paths._cost_map import CostMap, in_layers
from gridgeom.paths._options import Initial
from gridgeom.paths._question import NO_CELLS, Question
from gridgeom.paths._results import FlowField
from gridgeom.paths._search import Search
from gridgeom.paths._tuning import Method, Plan, plan_for


def distance_field(question: Question, sources: Cells, initial: Initial | None) -> Any:
    grid = question.map.grid
    _, cells, starting = _sources(question.map, sources, initial, "sources")
    totals, _ = search_from(question, cells, starting)
    return grid._with(totals.reshape(grid.array.shape))


def flow_field(question: Question, goals: Cells, initial: Initial | None) -> FlowField[Any]:
    """The question is reversed, so the search runs outward from the goals."""
    grid = question.map.grid
    given, cells, starting = _sources(question.map, goals, initial, "goals")
    own_costs = np.zeros(len(cells)) if starting is None else starting
    stops = NO_CELLS if question.stops is None else question.stops
    blocked = NO_CELLS if question.blocked is None else question.blocked
    is_stop = np.isin(cells, stops)
    is_blocked = np.isin(cells, blocked)
    if len(blocked):
        # A unit may leave the cell that it stands on. So, going backward, a blocked cell is a stop.
        question = question._replace(stops=np.concatenate([stops, blocked]).data, blocked=None)

    free_starting = None if starting is None else starting[~is_blocked]
    totals, moves = search_from(question, cells[~is_blocked], free_starting)
    moves[totals == math.inf] = -1

    # What flows into a stop must not flow on, even if another goal is cheaper from there.
    stays = is_stop | (is_blocked & (own_costs <= totals[cells]))
    within_budget = np.where(own_costs <= question.max_cost, own_costs, math.inf)
    totals[cells[stays]] = within_budget[stays]
    moves[cells[stays]] = -1

    costs = grid._with(totals.reshape(grid.array.shape))
    following = question.graph.states_before(moves)
    is_whole = starting is None or bool(np.all(starting == np.floor(starting)))
    return FlowField(costs, following, given, gives_ints=question.map.gives_ints and is_whole)


def search_from(question: Question, cells: Ints, initial: Floats | None) -> tuple[Floats, Array]:
    """Each cell's cost from some distinct open cells. If reversed, the move into each one too."""
    graph = question.graph
    sources = np.asarray(graph.states(cells, question.layer))
    highest_initial = 0.0
    if initial is not None and len(cells):
        highest_initial = abs(initial).max()
        # The search takes its sources cheapest first.
        initial = np.tile(initial, len(sources) // len(cells))
        order = np.argsort(initial)
        sources = sources[order]
        initial = initial[order]

    # The search writes into the result, so it is not one of the pool's.
    totals = np.full(graph.cell_count, math.inf)
    if graph.layers > 1:
        totals = in_layers(totals, graph.layers)
    search = Search(totals.data, keeps_moves=graph.is_reversed)
    search.begin(graph, sources.data, NO_CELLS, question.max_cost, lists_states=False)
    _solver.flag_cells(question, search)
    plan = plan_for(question, sources=len(sources), goals=0, gives_paths=graph.is_reversed)
    if initial is not None:
        search.set_initial(initial.data)
        plan = Plan(Method.BEST_FIRST, counts_free_moves=plan.counts_free_moves)
    _solver.run(question, search, plan)

    if question.max_cost < math.inf:
        # A source may start over the budget, and Dial's search looks one move past it.
        totals[totals > question.max_cost] = math.inf
    highest_possible = highest_initial + question.map.highest_move_cost() * len(totals)
    if highest_possible >= 2.0**53:
        reached = totals[search.has_reached(slice(None))]
        question.map.check_exact(abs(reached).max(initial=0))
    if graph.layers > 1:
        totals = totals.reshape(graph.layers, -1).min(axis=0)
    return totals, np.asarray(search.came_from)


def _sources(
    cost_map: CostMap, sources: Cells, initial: Initial | None, name: str
) -> tuple[Ints, Ints, Floats | None]:
    """The cells as given; the distinct open ones whose starting costs are finite; those costs."""
    grid = cost_map.grid
    given = locate_some(grid, sources, name) if initial is None else locate_all(grid, sources)
    cells = cost_map.open_cells(given)
    if initial is None:
        return given, cells, None
    starting = _starting_costs(grid, cells, initial)
    if starting.dtype.kind not in "iuf":
        raise TypeError(f"initial must hold numbers that fit in 64 bits, not {starting.dtype}")
    is_nan = np.isnan(starting)
    if is_nan.any():
        cell = grid._locator.cell(cells[is_nan].item(0))
        raise ValueError(f"initial is NaN at {tuple(cell)}; an infinite cost leaves a source out")
    is_finite = np.isfinite(starting)
    return given, cells[is_finite], starting[is_finite].astype(np.float64, copy=False)


def _starting_costs(grid: AnyGrid[Any], cells: Ints, initial: Initial) -> Array:
    if isinstance(initial, AnyGrid):
        if initial._frame == grid._frame and (
            initial._exists is None or initial._exists.take(cells).all()
        ):
            return values_at(initial.array, cells)
        starting: Array = initial[grid._frame.flat_coords(cells)]
        return starting
    if not isinstance(initial, Mapping):
        raise TypeError(
            f"initial must map cells to costs, or be a grid, not {type(initial).__name__}"
        )
    keys = locate_all(grid, list(initial)).tolist()
    by_cell = dict(zip(keys, initial.values(), strict=True))
    lacking = set(cells.tolist()) - by_cell.keys()
    if lacking:
        raise ValueError(f"initial has no cost for {tuple(grid._locator.cell(min(lacking)))}")
    return as_array([by_cell[cell] for cell in cells.tolist()])
