"""Choosing the search for a question, and the queue and the heuristic that it uses."""

from collections.abc import Set
from enum import Enum, auto
from typing import NamedTuple

from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._moves import Moves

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


class Plan(NamedTuple):
    method: Method
    # The queue's buckets, of which a heap has none, and their scale. Dial's search has a bucket for
    # each cost up to that of the dearest move.
    buckets: int = 0
    scale: float = 1.0
    # If there is a heuristic: what it takes a step to cost, and how much it is inflated.
    heuristic: tuple[float, float] | None = None
    # Whether ties between ways go to the one with the fewest free moves, which takes a heap.
    counts_free_moves: bool = False


def plan_for(
    cost_map: CostMap,
    uses: Set[str],
    *,
    sources: int,
    goals: int,
    is_reversed: bool,
    gives_paths: bool,
) -> Plan:
    """The search for a question that uses these options and arguments.

    Jump points suit one goal on open ground of one cost, with the eight usual moves. Dial's search
    suits moves of small whole costs, where a heuristic would be of no use.
    """
    costs = cost_map.costs
    if uses <= _JUMPS_SUPPORT and goals == 1 and costs.uniform and _can_jump(cost_map.moves):
        return Plan(Method.JUMP_POINTS)
    is_aimed = goals > 0 and _is_worth_aiming(cost_map)
    suits_dial = (
        uses <= _DIAL_SUPPORTS
        and cost_map.moves.lightest == cost_map.moves.heaviest == 1
        and costs.all_small
        and all(prices.are_small for prices in cost_map.own_prices)
        and not is_aimed
        # Dial's search charges for the cell entered, but a reversed move costs the one it leaves.
        and (not is_reversed or costs.uniform is not None)
        # With a goal, it keeps its totals in 32 bits.
        and (not goals or cost_map.dearest_move() * len(costs.codes) < 2**31)
        # Each bucket has room for all the sources, which must not take more memory than the map.
        and sources * cost_map.dearest_move() <= len(costs.codes) + 1000
    )
    if suits_dial:
        return Plan(Method.DIAL, buckets=int(cost_map.dearest_move()))
    # With turn costs, a goal is a state in each layer.
    goals *= 1 if cost_map.turn_costs is None else 2
    buckets, scale = _buckets_for(cost_map, is_aimed=is_aimed, goals=goals)
    counts_free_moves = gives_paths and cost_map.cheapest_move() == 0
    if counts_free_moves:
        buckets = 0
    heuristic = None
    if is_aimed or (goals and not buckets):
        # Rounding would break the ties between equal paths at random, and all would be explored.
        # Inflating the heuristic by no more than that rounding keeps the search on one of them.
        inflation = 0.0 if cost_map.is_whole else 2.0**-51
        heuristic = _cheapest_step(cost_map), inflation
    return Plan(Method.BEST_FIRST, buckets, scale, heuristic, counts_free_moves)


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


def _is_worth_aiming(cost_map: CostMap) -> bool:
    """A heuristic assumes the cheapest cost everywhere, and saves little if that is rare."""
    if cost_map.move_costs is not None:
        return cost_map.move_costs.dearest <= 2 * cost_map.move_costs.cheapest
    # On a small map, finding the typical cost would take longer than the search.
    costs = cost_map.costs
    return (costs.typical if len(costs.codes) > 1000 else costs.dearest) <= 2 * costs.cheapest


def _cheapest_step(cost_map: CostMap) -> float:
    """The least that a move of weight 1 can cost, by which the heuristic is scaled."""
    cheapest = cost_map.costs.cheapest
    prices = cost_map.prices
    if prices is None:
        return cheapest
    return min(cheapest, prices.cheapest / (cost_map.moves.heaviest or 1))


def _buckets_for(cost_map: CostMap, *, is_aimed: bool, goals: int) -> tuple[int, float]:
    """How many buckets a search can use in place of a heap, if any, and their scale."""
    least = cost_map.cheapest_move()
    most = cost_map.dearest_move()
    if is_aimed and cost_map.links is not None:
        # A link that leads away from the goal can raise the heuristic by any amount.
        return 0, 1.0
    if cost_map.is_whole:
        # A move can raise the heuristic by no more than it could lower it.
        scale = 1.0
        reach = 2 * most if is_aimed else most
    elif not is_aimed and goals <= 1 and least > 1e-300:
        # Buckets a little narrower than the cheapest move, so that every move leaves its own.
        # Two goals in one bucket could come out in the wrong order.
        scale = 1.001 / least
        reach = most * scale
    else:
        return 0, 1.0
    return (int(reach) + 2, scale) if reach + 2 < _MOST_BUCKETS else (0, 1.0)


def buckets_for_turns(span: float, *, is_whole: bool) -> int:
    """The buckets for a search by movement points, whose totals rise by under two spans a move."""
    return 2 * int(span) if is_whole and 2 * span < _MOST_BUCKETS else 0
