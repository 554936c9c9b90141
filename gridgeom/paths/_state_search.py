"""Dijkstra's search, or A*, over any hashable states."""

import math
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import check_signals, untrack_if_plain


class StateSearch:
    """One search, and all the states that it has met.

    States are numbered as they are met, so each move hashes its state only once. They wait in a
    bucket for each priority, so they are never compared, and the heap of priorities stays small.
    ``read_move`` checks whatever a successor yields that is not plainly a state and a cost.
    """

    def __init__(
        self,
        starts: Iterable[Any],
        successors: Callable[[Any], Iterable[Any]],
        *,
        heuristic: Callable[[Any], Any] | None,
        cost: Any,
        read_move: Callable[[Any, Any], tuple[Any, Any]],
        direction_class: type,
    ) -> None:
        self.successors = successors
        self.heuristic = heuristic
        self.cost = cost
        self.read_move = read_move
        self.direction_class = direction_class

        self.numbers: dict[Any, int] = {}
        self.count = 0

        # By number: each state, its least cost so far, and the state before it on the first path
        # found at that cost, which is None for a start.
        self.states: list[Any] = []
        self.costs: list[Any] = []
        self.came_from: list[Any] = []
        self.is_waiting: list[bool] = []

        # Later paths of the same cost form a linked list for each state, so that ties allocate
        # nothing. A link is two items: the state before, and the place of the next link or -1.
        self.first_link: list[int] = []
        self.links: list[Any] = []

        # The queue: the numbers of the states that wait at each priority, and a heap of its keys.
        self.buckets: dict[Any, list[int]] = {}
        self.priorities: list[Any] = []
        for state in dict.fromkeys(starts):
            self._relax(state, 0, None)

    def run(self, is_goal: Callable[[Any], Any] | None, max_cost: Any) -> list[int]:
        """Return the numbers of the cheapest goals, or with no goal of all within ``max_cost``."""
        found = []
        priorities = self.priorities
        while priorities and (priorities[0] <= max_cost or are_tied(priorities[0], max_cost)):
            bucket = self.buckets.pop(heappop(priorities))
            for number in bucket:
                # Compiled, ``place`` is a C integer, and ``number`` is the object that lists share.
                place = number
                # A state that was reached again more cheaply is listed twice.
                if not self.is_waiting[place]:
                    continue
                self.is_waiting[place] = False

                state = self.states[place]
                so_far = self.costs[place]
                if is_goal is None:
                    found.append(number)
                elif is_goal(state):
                    found.append(number)
                    max_cost = min(max_cost, so_far)

                self._expand(state, so_far, number)
                if cython.compiled:
                    check_signals()
        return found

    def leading_to(self, ends: list[int]) -> set[int]:
        """The numbers of the states on any cheapest path to one of these."""
        found: set[int] = set()
        unvisited: list[Any] = list(ends)
        while unvisited:
            number = unvisited.pop()
            if number is not None and number not in found:
                found.add(number)
                unvisited.append(self.came_from[number])
                link = self.first_link[number]
                while link >= 0:
                    unvisited.append(self.links[link])
                    link = self.links[link + 1]
        return found

    def _expand(self, state: Any, so_far: Any, number: int) -> None:
        if self.cost is not None:
            total = so_far + self.cost
            for successor in self.successors(state):
                self._relax(successor, total, number)
            return

        for move in self.successors(state):
            # The usual move is a pair with a valid int or float, which needs no more checking.
            if type(move) is tuple and len(move) == 2:
                # Compiled, ``pair`` is known to be a tuple, and is unpacked faster.
                pair = move
                successor, price = pair
                if type(price) is int:
                    is_valid = price >= 0
                else:
                    is_valid = type(price) is float and 0 <= price < math.inf
                if is_valid:
                    self._relax(successor, so_far + price, number)
                    continue

            successor, price = self.read_move(state, move)
            if price != math.inf:
                self._relax(successor, so_far + price, number)

    def _relax(self, state: Any, total: Any, before: Any) -> None:
        """Record a way to a state, and queue the state if it is new or the way is cheaper."""
        number = self.numbers.setdefault(state, self.count)
        # Only a new state is given the very object that ``count`` is.
        if number is self.count:
            self.states.append(state)
            self.costs.append(total)
            self.came_from.append(before)
            self.is_waiting.append(True)
            self.first_link.append(-1)
            self.count += 1
            if cython.compiled:
                untrack_if_plain(state, self.direction_class)
        elif not self._improves(number, state, total, before):
            return

        priority = (
            total if self.heuristic is None else total + as_python_number(self.heuristic(state))
        )
        bucket = self.buckets.get(priority)
        if bucket is None:
            self.buckets[priority] = [number]
            heappush(self.priorities, priority)
        else:
            bucket.append(number)

    def _improves(self, number: int, state: Any, total: Any, before: Any) -> bool:
        """Record another way to a known state, and return whether it is cheaper."""
        known = self.costs[number]
        is_whole = type(total) is int and type(known) is int
        is_tie = total == known if is_whole else are_tied(total, known)
        if is_tie:
            self.links.append(before)
            self.links.append(self.first_link[number])
            self.first_link[number] = len(self.links) - 2
            return False
        if total > known:
            return False

        self.states[number] = state
        self.costs[number] = total
        self.came_from[number] = before
        self.is_waiting[number] = True
        self.first_link[number] = -1
        return True


def as_python_number(number: Any) -> Any:
    """Convert a numpy number to Python's, which does not wrap round or lose digits in a sum."""
    if type(number) is not int and isinstance(number, np.generic):
        return number.item()
    return number


def are_tied(one: Any, other: Any) -> bool:
    """Whether two costs are equal, given that floats summed in another order differ a little."""
    if one == other:
        return True
    is_rounded = isinstance(one, float) or isinstance(other, float)
    return is_rounded and other != math.inf and math.isclose(one, other, rel_tol=1e-12)
