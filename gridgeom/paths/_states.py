"""Least-cost search over any states."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

S = TypeVar("S", bound=Hashable)


@dataclass(frozen=True)
class StatePath(Generic[S]):
    """What :func:`search_states` found.

    Attributes
    ----------
    cost : int or float
        The least cost of reaching a goal.
    path : list
        The states of one cheapest path, from a start to a goal.
    on_best_paths : set
        The states on any cheapest path to any goal.

    Examples
    --------
    >>> best = search_states([1], lambda n: [(n + 1, 1), (n * 2, 1)], lambda n: n == 6)
    >>> best.cost, best.path, sorted(best.on_best_paths)
    (3, [1, 2, 3, 6], [1, 2, 3, 6])
    """

    __module__ = "gridgeom.paths"
    cost: float
    path: list[S]
    on_best_paths: set[S]


def search_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[tuple[S, float]]],
    is_goal: Callable[[S], bool],
    *,
    heuristic: Callable[[S], float] | None = None,
) -> StatePath[S] | None:
    """Return the cheapest way from any start to any goal, or ``None`` if there is none.

    Use it where a cell alone is not the whole state: headings, run lengths, costs on edges.

    Parameters
    ----------
    starts
        A collection of states. States must be hashable, and need not be orderable.
    successors
        Yields ``(state, cost)`` for each move from a state; an infinite cost is no move. It is
        called on goals too, since another goal may lie beyond at no cost. Float costs that agree
        to 12 digits tie.
    heuristic
        Speeds the search, and must never overestimate the cost left.

    Examples
    --------
    >>> def moves(state):
    ...     cell, heading = state
    ...     yield (cell.step(heading), heading), 1
    ...     yield (cell, heading.turn(90)), 10
    >>> start = SquareCoord(0, 0), Direction.E
    >>> search_states([start], moves, lambda state: state[0] == (2, 3)).cost
    15
    """
    ahead = heuristic or (lambda _: 0)
    costs: dict[S, float] = dict.fromkeys(starts, 0)
    # The first predecessor of each state leads back to a start without a loop.
    came_from: dict[S, list[S]] = {state: [] for state in costs}
    origins, order = set(costs), count()
    # The counter settles ties, so that states are never compared.
    queue: list[tuple[float, int, float, S]] = sorted((ahead(s), next(order), 0, s) for s in costs)
    goals: dict[S, float] = {}
    best = math.inf
    while queue:
        bound, _, cost, state = heappop(queue)
        if bound > best and not _ties(bound, best):
            break
        if cost > costs[state]:
            continue
        if is_goal(state):
            goals[state], best = cost, min(best, cost)
        for after, price in successors(state):
            if not price >= 0:
                raise ValueError(f"the move from {state!r} to {after!r} costs {price}, below 0")
            total, known = cost + price, costs.get(after, math.inf)
            if price == math.inf:
                continue
            if _ties(total, known):
                came_from[after].append(state)
            elif total < known:
                costs[after], came_from[after] = total, [state]
                heappush(queue, (total + ahead(after), next(order), total, after))
    if not goals:
        return None
    path = [min(goals, key=goals.__getitem__)]
    while path[-1] not in origins:
        path.append(came_from[path[-1]][0])
    unvisited = [goal for goal, cost in goals.items() if _ties(cost, best)]
    on_best_paths = set(unvisited)
    while unvisited:
        earlier = set(came_from[unvisited.pop()]) - on_best_paths
        on_best_paths |= earlier
        unvisited += earlier
    return StatePath(best, path[::-1], on_best_paths)


def _ties(one: float, other: float) -> bool:
    """Sums of the same floats in another order can differ in their last digits."""
    if one == other:
        return True
    is_rounded = isinstance(one, float) or isinstance(other, float)
    return is_rounded and other != math.inf and math.isclose(one, other, rel_tol=1e-12)
