"""The questions about a unit that has so many movement points in each turn of a game."""

import math
from functools import partial
from typing import Any

import numpy as np

from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom.paths import _solver
from gridgeom.paths._closest import closest_route
from gridgeom.paths._question import NO_CELLS, Question
from gridgeom.paths._ranges import range_of
from gridgeom.paths._results import Path, Reachable
from gridgeom.paths._search import Search
from gridgeom.paths._state_search import as_python_number
from gridgeom.paths._tuning import counts_free_moves, turn_buckets
from gridgeom.paths._turn_search import TurnSearch, TurnTracer


class Unit:
    """A unit's movement points, checked against a map, and the search that spends them."""

    def __init__(
        self, question: Question, points: float, points_left: float | None, *, overspend: bool
    ) -> None:
        cost_map = question.map
        points = as_python_number(points)
        left = points if points_left is None else as_python_number(points_left)
        if not 0 < points < 2**53:
            raise ValueError(f"points must be over 0 and under 2**53, not {points}")

        # Points that no route could spend would only cost the totals their precision.
        longest_route = cost_map.highest_move_cost() * question.graph.adjacency.size
        enough = longest_route // 1 + 1
        usable = float(min(points, enough))

        # What is left was found by subtracting moves from the points, so it has their rounding.
        slack = max(cost_map.slack(usable), 1e-12 * usable)
        if points % 1 == left % 1 == 0 and cost_map.is_whole:
            slack = 0.0
        if not -slack <= left <= points + slack:
            raise ValueError(f"points_left must be from 0 to points, which is {points}, not {left}")
        if left <= slack:
            left = 0
        elif left >= points - slack:
            left = points

        self.gives_ints = points % 1 == left % 1 == 0 and cost_map.gives_ints
        self.turns = TurnSearch(usable, float(min(left, enough)), slack, overspend=bool(overspend))


def one_turn_range(question: Question, unit: Unit, start: CoordLike) -> Reachable[Any]:
    # The totals of the first turn are those below the span.
    first_turn = question._replace(max_cost=math.nextafter(unit.turns.span, 0))
    search = _explore(first_turn, unit, question.map.grid._flat(start))
    tracer = _tracer(unit, search)
    return range_of(
        first_turn, search, tracer, gives_ints=unit.gives_ints, most=unit.turns.first_points
    )


def multi_turn_path(
    question: Question, unit: Unit, start: CoordLike, goal: Cells, *, closest: bool
) -> list[Path[Any]] | None:
    first = question.map.grid._flat(start)
    wanted, goals = question.locate_goals(goal)
    if not closest:
        return _find_route(question, unit, first, goals)
    return closest_route(
        question,
        first,
        wanted,
        goals,
        find=partial(_find_route, question, unit),
        explore=partial(_explore, question, unit),
        passes_stops=True,
    )


def _find_route(question: Question, unit: Unit, start: int, goals: Any) -> list[Path[Any]] | None:
    search = _solver.begin(question, start, goals)
    end = _run(question, unit, search) if search.may_reach_a_goal() else -1
    route = None if end < 0 else _trace(question, unit, search, end)
    question.map.pool.give_back(search)
    return route


def _explore(question: Question, unit: Unit, start: int) -> Search:
    search = _solver.begin(question, start, NO_CELLS, lists_states=True)
    _run(question, unit, search)
    return search


def _run(question: Question, unit: Unit, search: Search) -> int:
    is_whole = not unit.turns.slack
    buckets = turn_buckets(question.map, unit.turns.span, is_whole=is_whole)
    if counts_free_moves(question.map):
        search.count_free_moves(is_whole=is_whole)
    return unit.turns.run(search, search.queue(buckets, 1.0))


def _tracer(unit: Unit, search: Search) -> TurnTracer:
    tracer: TurnTracer = search.tracer(TurnTracer)
    tracer.turns = unit.turns
    return tracer


def _trace(question: Question, unit: Unit, search: Search, end: int) -> list[Path[Any]]:
    question.map.check_exact(search.total(end))
    tracer = _tracer(unit, search)
    tracer.attach(search, question.backward(), None)
    tracer.trace_to(question.map.moves.centers, end)
    cells = question.map.grid._cells_at(tracer.cells())
    totals = tracer.totals()
    tracer.detach()
    return _cut_into_turns(unit, cells, totals)


def _cut_into_turns(unit: Unit, cells: list[Any], totals: list[float]) -> list[Path[Any]]:
    turn_numbers, spent = np.divmod(totals, unit.turns.span)
    # These are the places in the path at which each turn ends, and at which each starts.
    lasts = np.flatnonzero(np.diff(turn_numbers, append=math.inf)).tolist()
    firsts = [0, *lasts[:-1]]
    costs = np.minimum(spent[lasts], unit.turns.points)
    costs[0] = min(costs[0], unit.turns.first_points)
    if unit.gives_ints:
        costs = costs.astype(np.int64)
    return [
        Path(cells[first : last + 1], cost)
        for first, last, cost in zip(firsts, lasts, costs.tolist(), strict=True)
    ]
