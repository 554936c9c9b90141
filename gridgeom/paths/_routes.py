"""The question about one route: from a start to the cheapest of some goals."""

from functools import partial
from typing import Any

from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom.paths import _solver
from gridgeom.paths._closest import closest_route
from gridgeom.paths._question import Question
from gridgeom.paths._results import Path
from gridgeom.paths._search import Search
from gridgeom.paths._ties import SearchTracer
from gridgeom.paths._tuning import Method, Plan, plan_from_one_cell


def shortest_path(
    question: Question, start: CoordLike, goal: Cells, *, closest: bool
) -> Path[Any] | None:
    first = question.map.grid._flat(start)
    wanted, goals = question.locate_goals(goal)
    if not closest:
        return _find_path(question, first, goals)
    return closest_route(
        question,
        first,
        wanted,
        goals,
        find=partial(_find_path, question),
        explore=partial(_solver.explore, question, lists_states=True),
        passes_stops=False,
    )


def _find_path(question: Question, start: int, goals: Any) -> Path[Any] | None:
    """A cheapest path to any of some open, ascending goals."""
    if not question.map.costs.codes.item(start):
        return None
    search = _solver.begin(question, start, goals)
    path = None
    if search.may_reach_a_goal():
        plan = plan_from_one_cell(question, goals=len(goals), gives_paths=True)
        if plan.method is Method.JUMP_POINTS:
            path = _by_jump_points(question, search)
        else:
            path = _search_and_trace(question, search, plan)
    question.map.pool.give_back(search)
    return path


def _search_and_trace(question: Question, search: Search, plan: Plan) -> Path[Any] | None:
    heuristic = _solver.set_up_heuristic(question, search, plan)
    end = _solver.run(question, search, plan, heuristic)
    if end < 0:
        return None
    cost = search.total(end)
    question.map.check_exact(cost)

    tracer = search.tracer(SearchTracer)
    tracer.attach(search, question.backward(), heuristic)
    tracer.trace_to(question.map.moves.centers, end)
    cells = tracer.cells()
    tracer.detach()
    return _as_path(question, cells, cost)


def _by_jump_points(question: Question, search: Search) -> Path[Any] | None:
    length, weight = question.map.jump_map().find(search)
    if not length:
        return None
    cost = weight * question.map.costs.uniform  # type: ignore[operator]
    question.map.check_exact(cost)
    return _as_path(question, search.path(length), cost)


def _as_path(question: Question, cells: Any, cost: float) -> Path[Any]:
    coords = question.map.grid._cells_at(cells)
    return Path(coords, int(cost) if question.map.gives_ints else cost)
