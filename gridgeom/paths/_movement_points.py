"""The questions about a unit that has so many movement points in each turn of a game."""

import math
from typing import Any

import numpy as np

from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom.paths._closest import closest_route
from gridgeom.paths._question import NO_CELLS, Question
from gridgeom.paths._ranges import range_of
from gridgeom.paths._results import Path, Reachable
from gridgeom.paths._search import Search
from gridgeom.paths._state_search import plain
from gridgeom.paths._tuning import buckets_for_turns
from gridgeom.paths._turn_search import TurnSearch, TurnTracer


class Unit:
    """A unit's movement points, checked, and the questions that it puts to one map."""

    def __init__(
        self, question: Question, points: float, points_left: float | None, *, overspend: bool
    ) -> None:
        self.question = question
        cost_map = question.map
        points = plain(points)
        left = points if points_left is None else plain(points_left)
        if not 0 < points < 2**53:
            raise ValueError(f"points must be over 0 and under 2**53, not {points}")
        # Points that no route could spend would only cost the totals their precision.
        longest_route = cost_map.dearest_move() * question.graph.adjacency.size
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

    def one_turn_range(self, start: CoordLike) -> Reachable[Any]:
        question = self.question
        question.max_cost = math.nextafter(self.turns.span, 0)
        search = self._explore(question.map.grid._flat(start))
        return range_of(
            question,
            search,
            self._tracer(search),
            gives_ints=self.gives_ints,
            most=self.turns.first_points,
        )

    def multi_turn_path(
        self, start: CoordLike, goal: Cells, *, closest: bool
    ) -> list[Path[Any]] | None:
        question = self.question
        first = question.map.grid._flat(start)
        wanted, goals = question.locate_goals(goal)
        if not closest:
            return self._find_route(first, goals)
        return closest_route(
            question,
            first,
            wanted,
            goals,
            find=self._find_route,
            explore=self._explore,
            passes_stops=True,
        )

    def _find_route(self, start: int, goals: Any) -> list[Path[Any]] | None:
        search = self.question.begin(start, goals)
        end = self._run(search) if search.may_reach_a_goal() else -1
        route = None if end < 0 else self._route(search, end)
        self.question.release(search)
        return route

    def _explore(self, start: int) -> Search:
        search = self.question.begin(start, NO_CELLS, lists_states=True)
        self._run(search)
        return search

    def _run(self, search: Search) -> int:
        is_whole = not self.turns.slack
        buckets = buckets_for_turns(self.turns.span, is_whole=is_whole)
        if self.question.map.cheapest_move() == 0:
            search.count_free_moves(is_whole=is_whole)
            buckets = 0
        return self.turns.run(search, search.queue(buckets, 1.0))

    def _tracer(self, search: Search) -> TurnTracer:
        tracer: TurnTracer = search.tracer(TurnTracer)
        tracer.turns = self.turns
        return tracer

    def _route(self, search: Search, end: int) -> list[Path[Any]]:
        cost_map = self.question.map
        cost_map.check_exact(search.total(end))
        tracer = self._tracer(search)
        tracer.read(search, self.question.backward(), None)
        tracer.trace_to(cost_map.moves.centers, end)
        cells = cost_map.grid._cells_at(tracer.cells())
        totals = tracer.totals()
        tracer.let_go()
        turns, spent = np.divmod(totals, self.turns.span)
        # These are the places in the path at which each turn ends.
        lasts = np.flatnonzero(np.diff(turns, append=math.inf)).tolist()
        costs = np.minimum(spent[lasts], self.turns.points)
        costs[0] = min(costs[0], self.turns.first_points)
        typed = costs.astype(np.int64) if self.gives_ints else costs
        return [
            Path(cells[first : last + 1], cost)
            for first, last, cost in zip([0, *lasts], lasts, typed.tolist(), strict=False)
        ]
