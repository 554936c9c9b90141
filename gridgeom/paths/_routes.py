"""The question about one route: from a start to the cheapest of some goals."""

from functools import partial
from typing import Any

from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom.paths._closest import closest_route
from gridgeom.paths._question import Question
from gridgeom.paths._results import Path
from gridgeom.paths._search import Search
from gridgeom.paths._ties import SearchTracer
from gridgeom.paths._tuning import Method


def shortest_path(
    question: Question, start: CoordLike, goal: Cells, *, closest: bool
) -> Path[Any] | None:
    first = question.map.grid._flat(start)
    wanted, goals = question.locate_goals(goal)
    if not closest:
        return _path(question, first, goals)
    return closest_route(
        question,
        first,
        wanted,
        goals,
        find=partial(_path, question),
        explore=partial(question.explore, lists_states=True),
        passes_stops=False,
    )


def _path(question: Question, start: int, goals: Any) -> Path[Any] | None:
    """A cheapest path to any of some open, ascending goals."""
    if not question.map.costs.codes.item(start):
        return None
    search = question.begin(start, goals)
    found = _find_path(question, search, len(goals)) if search.may_reach_a_goal() else None
    question.release(search)
    return found


def _find_path(question: Question, search: Search, goal_count: int) -> Path[Any] | None:
    plan = question.plan(goal_count, gives_paths=True)
    if plan.method is Method.JUMP_POINTS:
        length, weight = question.map.jump_map().find(search)
        if not length:
            return None
        cost = weight * question.map.costs.uniform  # type: ignore[operator]
        question.map.check_exact(cost)
        return _path_of(question, search.path(length), cost)
    heuristic = question.heuristic(search, plan)
    end = question.run(search, plan, heuristic)
    if end < 0:
        return None
    cost = search.total(end)
    question.map.check_exact(cost)
    tracer = search.tracer(SearchTracer)
    tracer.read(search, question.backward(), heuristic)
    tracer.trace_to(question.map.moves.centers, end)
    cells = tracer.cells()
    tracer.let_go()
    return _path_of(question, cells, cost)


def _path_of(question: Question, cells: Any, cost: float) -> Path[Any]:
    return Path(question.map.grid._cells_at(cells), int(cost) if question.map.gives_ints else cost)
