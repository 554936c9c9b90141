"""Choosing the search for a question, and the queue and the heuristic that it uses."""

import math
from enum import Enum, auto
from typing import NamedTuple

from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._moves import Moves
from gridgeom.paths._question import Question

# With more buckets than this, stepping over empty ones can cost more than a heap does.
_MOST_BUCKETS = 1024


class Method(Enum):
    JUMP_POINTS = auto()
    DIAL = auto()
    # A*, or Dijkstra's search. It is the general one, and supports everything.
    BEST_FIRST = auto()


# What each fast path supports. A question that uses anything else takes the general search.
_JUMPS_SUPPORT = frozenset({"passable", "directions", "diagonal_cost", "cut_corners", "jump"})
_DIAL_SUPPORTS = _JUMPS_SUPPORT | {
    "budget",
    "stop_at",
    "blocked",
    "edge_costs",
    "move_cost",
    "links",
}


class HeuristicScale(NamedTuple):
    # The least that a step can cost.
    step_cost: float
    # The share by which the estimate is raised, for each step of the distance.
    inflation: float


class Plan(NamedTuple):
    method: Method
    # The queue's buckets, of which a heap has none, and their scale. Dial's search has a bucket for
    # each cost up to that of the costliest move.
    buckets: int = 0
    scale: float = 1.0
    heuristic: HeuristicScale | None = None
    # Whether ties between ways go to the one with the fewest free moves, which takes a heap.
    counts_free_moves: bool = False


def plan_from_one_cell(question: Question, *, goals: int, gives_paths: bool) -> Plan:
    """The map keeps such plans, since making one would be a third of a short search."""
    key = _arguments_in_use(question), min(goals, 2), gives_paths
    plan: Plan | None = question.map.plans.get(key)
    if plan is None:
        plan = plan_for(question, sources=1, goals=goals, gives_paths=gives_paths)
        question.map.plans[key] = plan
    return plan


def plan_for(question: Question, *, sources: int, goals: int, gives_paths: bool) -> Plan:
    """The search for a question that has so many sources and goals.

    Jump points suit one goal on open ground of one cost, with the eight usual moves. Dial's search
    suits moves of small whole costs, where a heuristic would be of no use.
    """
    cost_map = question.map
    uses = cost_map.uses.union(_arguments_in_use(question))
    may_jump = uses <= _JUMPS_SUPPORT and goals == 1 and cost_map.costs.uniform
    if may_jump and _can_jump(cost_map.moves):
        return Plan(Method.JUMP_POINTS)
    is_guided = goals > 0 and _heuristic_helps(cost_map)
    may_dial = uses <= _DIAL_SUPPORTS and not is_guided
    if may_dial and _suits_dial(question, sources=sources, goals=goals):
        return Plan(Method.DIAL, buckets=int(cost_map.highest_move_cost()))
    return _best_first_plan(cost_map, is_guided=is_guided, goals=goals, gives_paths=gives_paths)


def _arguments_in_use(question: Question) -> tuple[str, ...]:
    """The names of the call's own arguments that a plan must allow for."""
    names = []
    if question.stops is not None:
        names.append("stop_at")
    if question.blocked is not None:
        names.append("blocked")
    if question.max_cost < math.inf:
        names.append("budget")
    return tuple(names)


def _suits_dial(question: Question, *, sources: int, goals: int) -> bool:
    cost_map = question.map
    costs = cost_map.costs
    return (
        cost_map.moves.lightest == cost_map.moves.heaviest == 1
        and costs.all_small
        and all(prices.are_small for prices in cost_map.own_prices)
        # Dial's search charges for the cell entered, but a reversed move costs the one it leaves.
        and (not question.graph.is_reversed or costs.uniform is not None)
        # With a goal, it keeps its totals in 32 bits.
        and (not goals or cost_map.highest_move_cost() * len(costs.codes) < 2**31)
        # Each bucket has room for all the sources, which must not take more memory than the map.
        and sources * cost_map.highest_move_cost() <= len(costs.codes) + 1000
    )


def _best_first_plan(cost_map: CostMap, *, is_guided: bool, goals: int, gives_paths: bool) -> Plan:
    if cost_map.turn_costs is not None:
        # Each goal is then a state in every layer, of which there are at least two.
        goals *= 2
    buckets, scale = _buckets_for(cost_map, is_guided=is_guided, goals=goals)
    is_counting = gives_paths and counts_free_moves(cost_map)
    if is_counting:
        buckets = 0
    heuristic = None
    if is_guided or (goals and not buckets):
        # Rounding would break the ties between equal paths at random, and all would be explored.
        # Inflating the heuristic by no more than that rounding keeps the search on one of them.
        inflation = 0.0 if cost_map.is_whole else 2.0**-51
        heuristic = HeuristicScale(_cheapest_step(cost_map), inflation)
    return Plan(Method.BEST_FIRST, buckets, scale, heuristic, counts_free_moves=is_counting)


def _can_jump(moves: Moves) -> bool:
    """Whether these are the 8 steps on squares, with a diagonal cheaper than two sides."""
    frame = moves.frame
    return (
        frame.lattice.axes == 2
        and moves.has_diagonals
        and set(moves.steps) == set(frame.lattice.steps)
        and 1 <= moves.diagonal_cost < 2
        and not any(frame.wraps)
        and frame.size < 2**31
    )


def _heuristic_helps(cost_map: CostMap) -> bool:
    """A heuristic assumes the cheapest cost everywhere, and saves little if that is rare."""
    if cost_map.move_costs is not None:
        return cost_map.move_costs.highest <= 2 * cost_map.move_costs.lowest
    # On a small map, finding the typical cost would take longer than the search.
    costs = cost_map.costs
    usual = costs.typical if len(costs.codes) > 1000 else costs.highest
    return usual <= 2 * costs.lowest


def _cheapest_step(cost_map: CostMap) -> float:
    """The least that a move of weight 1 can cost, by which the heuristic is scaled."""
    cheapest = cost_map.costs.lowest
    prices = cost_map.prices
    if prices is None:
        return cheapest
    return min(cheapest, prices.lowest / (cost_map.moves.heaviest or 1))


def _buckets_for(cost_map: CostMap, *, is_guided: bool, goals: int) -> tuple[int, float]:
    """How many buckets a search can use in place of a heap, if any, and their scale."""
    least = cost_map.lowest_move_cost()
    most = cost_map.highest_move_cost()
    if is_guided and cost_map.links is not None:
        # A link that leads away from the goal can raise the heuristic by any amount.
        return 0, 1.0
    if cost_map.is_whole:
        # A move can raise the heuristic by no more than it could lower it.
        scale = 1.0
        reach = 2 * most if is_guided else most
    elif not is_guided and goals <= 1 and least > 1e-300:
        # Buckets a little narrower than the cheapest move, so that every move leaves its own.
        # Two goals in one bucket could come out in the wrong order.
        scale = 1.001 / least
        reach = most * scale
    else:
        return 0, 1.0
    return (int(reach) + 2, scale) if reach + 2 < _MOST_BUCKETS else (0, 1.0)


def turn_buckets(cost_map: CostMap, span: float, *, is_whole: bool) -> int:
    """The buckets for a search by movement points, whose totals rise by under two spans a move."""
    if not is_whole or 2 * span >= _MOST_BUCKETS or counts_free_moves(cost_map):
        return 0
    return 2 * int(span)


def counts_free_moves(cost_map: CostMap) -> bool:
    """Whether some move is free, so that a search for paths must count such moves, in a heap."""
    return cost_map.lowest_move_cost() == 0
