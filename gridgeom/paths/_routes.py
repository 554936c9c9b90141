"""The question about one route: from a start to the cheapest of some goals."""

from typing import Any

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom.grid._base import AnyGrid
from gridgeom.paths._closest import cells_around, closest_of, diagonal_cost, distances_to_goals
from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._options import Options
from gridgeom.paths._question import Question
from gridgeom.paths._results import Path
from gridgeom.paths._search import Search
from gridgeom.paths._ties import SearchTracer
from gridgeom.paths._tuning import Method


def shortest_path(
    question: Question, start: CoordLike, goal: Cells, *, closest: bool
) -> Path[Any] | None:
    first, (wanted, goals) = question.map.grid._flat(start), question.locate_goals(goal)
    found = path(question, first, goals)
    if found is None and closest and len(wanted) and question.map.costs.codes.item(first):
        wanted = np.asarray(wanted)
        found = path(question, first, _closest_free(question, first, wanted).data)
        if found is None:
            found = path(question, first, _closest_reached(question, first, wanted).data)
    return found


def path(question: Question, start: int, goals: Any) -> Path[Any] | None:
    """A cheapest path to any of some open, ascending goals."""
    if not len(goals) or not question.map.costs.codes.item(start):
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
        return _path_of(question, search.path(length), weight * question.map.costs.uniform)  # type: ignore[operator]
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
    question.map.check_exact(cost)
    return Path(question.map.grid._cells_at(cells), int(cost) if question.map.gives_ints else cost)


def _closest_free(question: Question, start: int, goals: Ints) -> Ints:
    """If the goals are all walls or blocked, the closest cells that are neither.

    These can usually be reached, and then the map need not be explored. There are none if
    looking for them might take longer than exploring would.
    """
    frame, steps = question.map.grid._frame, 1
    if question.are_free(start, goals).any():
        return goals[:0]
    while (
        steps <= question.max_cost
        and len(goals) * (2 * steps + 1) ** len(frame.shape) <= frame.size
    ):
        cells, distances = cells_around(frame, goals, steps)
        if (is_free := question.are_free(start, cells)).any():
            return question.map.open_cells(closest_of(cells[is_free], distances[is_free]))
        steps *= 3
    return goals[:0]


def _closest_reached(question: Question, start: int, goals: Ints) -> Ints:
    """The closest of all the cells that can be reached."""
    frame, search = question.map.grid._frame, question.explore(start, lists_states=True)
    reached = np.asarray(search.listed)[: search.settled] % question.graph.cell_count
    question.release(search)
    if len(reached) * len(goals) <= frame.size:
        distances = distances_to_goals(frame, reached, goals)
    else:
        # There are more pairs than cells, so one search from all the goals is quicker.
        steps = [frame.lattice.make(*step) for step in frame.lattice.steps]
        options = Options(directions=steps, diagonal_cost=diagonal_cost(frame))
        ground = CostMap(AnyGrid(np.ones(frame.shape, dtype=bool), frame, None), options)
        distances = Question(ground).field(ground.open_cells(goals))[0][reached]
    return question.map.open_cells(closest_of(reached, distances))
