"""Least-cost search over any states."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any, Generic, TypeVar

import numpy as np

from gridgeom._lattice.cells import HasCells
from gridgeom._lattice.vector import Vector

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

    Use it where a cell alone is not the whole state: headings, run lengths, keys held.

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
    costs: dict[S, float] = dict.fromkeys(_checked(starts), 0)
    # The first predecessor of each state leads back to a start without a loop.
    came_from: dict[S, list[S]] = {state: [] for state in costs}
    origins, goals, max_cost = set(costs), {}, [math.inf]
    for state, cost in _settled(costs, successors, heuristic, max_cost, came_from):
        if is_goal(state):
            goals[state], max_cost[0] = cost, min(max_cost[0], cost)
    if not goals:
        return None
    path = [min(goals, key=goals.__getitem__)]
    while path[-1] not in origins:
        path.append(came_from[path[-1]][0])
    unvisited = [goal for goal, cost in goals.items() if _ties(cost, max_cost[0])]
    on_best_paths = set(unvisited)
    while unvisited:
        earlier = set(came_from[unvisited.pop()]) - on_best_paths
        on_best_paths |= earlier
        unvisited += earlier
    return StatePath(max_cost[0], path[::-1], on_best_paths)


def explore_states(
    starts: Iterable[S],
    successors: Callable[[S], Iterable[tuple[S, float]]],
    *,
    budget: float = math.inf,
) -> dict[S, float]:
    """Return each state that costs at most ``budget`` to reach, with its cost, cheapest first.

    The arguments are those of :func:`search_states`. Without a budget, the states must be finite.

    Examples
    --------
    >>> explore_states([1], lambda n: [(n + 1, 1), (n * 3, 1)], budget=2)
    {1: 0, 2: 1, 3: 1, 6: 2, 4: 2, 9: 2}
    """
    if not budget >= 0:
        raise ValueError(f"the budget must be at least 0, not {budget}")
    costs: dict[S, float] = dict.fromkeys(_checked(starts), 0)
    return dict(_settled(costs, successors, None, [_plain(budget)], None))


def _checked(starts: Iterable[S]) -> Iterable[S]:
    if isinstance(starts, Vector):
        raise TypeError(f"starts is a collection of states, such as [{starts!r}], not one cell")
    return starts._cells().coords() if isinstance(starts, HasCells) else starts


def _settled(
    costs: dict[S, float],
    successors: Callable[[S], Iterable[tuple[S, float]]],
    heuristic: Callable[[S], float] | None,
    max_cost: list[float],
    came_from: dict[S, list[S]] | None,
) -> Iterator[tuple[S, float]]:
    """Yield states with their least costs, until those pass ``max_cost[0]``, which may fall."""
    # States wait in a list for each key, so they are never compared, and the heap stays small.
    waiting: dict[float, list[tuple[S, float]]] = {}
    for state in costs:
        waiting.setdefault(_plain(heuristic(state)) if heuristic else 0, []).append((state, 0))
    keys, inf, known_cost = sorted(waiting), math.inf, costs.get
    while keys and (keys[0] <= max_cost[0] or _ties(keys[0], max_cost[0])):
        for state, cost in waiting.pop(heappop(keys)):
            if cost > costs[state]:
                continue
            yield state, cost
            for after, price in successors(state):
                if type(price) is not int and (price := _plain(price)) == inf:
                    continue
                if not price >= 0:
                    raise ValueError(f"the move from {state!r} to {after!r} costs {price}, below 0")
                total, known = cost + price, known_cost(after)
                if known is not None:
                    if total == known or (
                        not type(total) is type(known) is int and _ties(total, known)
                    ):
                        if came_from is not None:
                            came_from[after].append(state)
                        continue
                    if total > known:
                        continue
                costs[after] = total
                if came_from is not None:
                    came_from[after] = [state]
                key = total + _plain(heuristic(after)) if heuristic else total
                if key in waiting:
                    waiting[key].append((after, total))
                else:
                    waiting[key] = [(after, total)]
                    heappush(keys, key)


def _plain(number: Any) -> Any:
    """numpy's numbers wrap round or lose digits as they are summed, and Python's do not."""
    return number.item() if isinstance(number, np.generic) else number


def _ties(one: float, other: float) -> bool:
    """Sums of the same floats in another order can differ in their last digits."""
    if one == other:
        return True
    is_rounded = isinstance(one, float) or isinstance(other, float)
    return is_rounded and other != math.inf and math.isclose(one, other, rel_tol=1e-12)
