"""Setting up a search for a question, and running the loop that its plan chooses."""

from array import array
from typing import Any

from gridgeom.paths._best_first import best_first
from gridgeom.paths._dial import dial
from gridgeom.paths._graph import Heuristic
from gridgeom.paths._question import NO_CELLS, Question
from gridgeom.paths._search import Search
from gridgeom.paths._tuning import Method, Plan, plan_from_one_cell


def begin(question: Question, start: int, goals: Any, *, lists_states: bool = False) -> Search:
    """A search from the map's pool that is ready to run. Give it back once it has been read."""
    graph = question.graph
    is_open = question.map.costs.codes.item(start)
    sources = array("q", [start]) if is_open else NO_CELLS
    if graph.layers > 1:
        sources = graph.states(sources, question.layer)
        goals = graph.states(goals)
    search = question.map.pool.take(graph)
    search.begin(graph, sources, goals, question.max_cost, lists_states=lists_states)
    flag_cells(question, search)
    return search


def flag_cells(question: Question, search: Search) -> None:
    """Tell a search where routes must stop, and where other units stand."""
    search.stop_at(question.stops)
    if question.blocked is not None or question.no_stops is not None:
        search.add_units(question.blocked, question.no_stops)


def set_up_heuristic(question: Question, search: Search, plan: Plan) -> Heuristic | None:
    if plan.heuristic is None:
        return None
    heuristic = question.map.moves.heuristic(question.graph.layers)
    search.set_up_heuristic(heuristic, plan.heuristic.step_cost, plan.heuristic.inflation)
    return heuristic


def run(question: Question, search: Search, plan: Plan, heuristic: Heuristic | None = None) -> int:
    """Return the state of the goal that is reached, or -1."""
    if plan.method is Method.DIAL:
        return dial(search, plan.buckets)
    if plan.counts_free_moves:
        search.count_free_moves(is_whole=question.map.is_whole)
    queue = search.queue(plan.buckets, plan.scale)
    return best_first(search, queue, heuristic)


def explore(question: Question, start: int, *, lists_states: bool) -> Search:
    """A search that has settled every state within the budget."""
    search = begin(question, start, NO_CELLS, lists_states=lists_states)
    plan = plan_from_one_cell(question, goals=0, gives_paths=lists_states)
    run(question, search, plan)
    return search
