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
    """States are numbered as they are met, so each move hashes its state only once.

    They wait in a list for each key, so they are never compared, and the heap of keys stays small.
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
        self.waiting: dict[Any, list[int]] = {}
        self.keys: list[Any] = []
        for state in dict.fromkeys(starts):
            self._reach(state, 0, None)

    def run(self, is_goal: Callable[[Any], Any] | None, max_cost: Any) -> list[int]:
        """Return the numbers of the cheapest goals, or with no goal of all within ``max_cost``."""
        found = []
        keys = self.keys
        while keys and (keys[0] <= max_cost or ties(keys[0], max_cost)):
            batch = self.waiting.pop(heappop(keys))
            for number in batch:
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
            for after in self.successors(state):
                self._reach(after, total, number)
            return
        for move in self.successors(state):
            if type(move) is tuple and len(move) == 2:
                pair = move
                after, price = pair
                if (type(price) is int and price >= 0) or (
                    type(price) is float and 0 <= price < math.inf
                ):
                    self._reach(after, so_far + price, number)
                    continue
            after, price = self.read_move(state, move)
            if price != math.inf:
                self._reach(after, so_far + price, number)

    def _reach(self, state: Any, total: Any, before: Any) -> None:
        number = self.numbers.setdefault(state, self.count)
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
        key = total if self.heuristic is None else total + plain(self.heuristic(state))
        batch = self.waiting.get(key)
        if batch is None:
            self.waiting[key] = [number]
            heappush(self.keys, key)
        else:
            batch.append(number)

    def _improves(self, number: int, state: Any, total: Any, before: Any) -> bool:
        """Record another way to a known state, and return whether it is cheaper."""
        known = self.costs[number]
        is_whole = type(total) is int and type(known) is int
        if total == known if is_whole else ties(total, known):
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


def plain(number: Any) -> Any:
    """numpy's numbers wrap round or lose digits as they are summed, and Python's do not."""
    return number.item() if type(number) is not int and isinstance(number, np.generic) else number


def ties(one: Any, other: Any) -> bool:
    """Sums of the same floats in another order can differ in their last digits."""
    if one == other:
        return True
    is_rounded = isinstance(one, float) or isinstance(other, float)
    return is_rounded and other != math.inf and math.isclose(one, other, rel_tol=1e-12)
