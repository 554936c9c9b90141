"""The search for a unit with movement points, which may go only so far in each turn of a game.

A route is better if it takes fewer turns, or as many and spends fewer points in the last. One
number orders routes in that way: ``turn * span + spent``, where the span is more than a turn's
points. A unit that is ahead stays ahead after the same move, so Dijkstra's search applies.

The exception is a cell on which no turn may end. A unit that comes there a turn later, but with
more points left, may get across where the earlier one cannot. So each way onto such a cell is a
*crossing* with a record of its own.
"""

import math

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._graph import NO_STOP, STOP, Neighbors
from gridgeom.paths._queues import Queue, doubled
from gridgeom.paths._search import Search
from gridgeom.paths._ties import SearchTracer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class TurnSearch:
    """A unit has ``first_points`` in the first turn, and ``points`` in each later one.

    Each slack is how far rounding may take that turn's costs. Both are 0 if all numbers are whole.
    """

    def __init__(
        self,
        points: float,
        slack: float,
        first_points: float,
        first_slack: float,
        *,
        overspend: bool,
    ) -> None:
        self.points, self.slack, self.overspend = points, slack, overspend
        self.first_points, self.first_slack = first_points, first_slack
        # Dividing by a power of two is exact.
        self.span = math.ldexp(1, math.frexp(1.25 * points)[1])
        # For each crossing: its state, its total and the node before it.
        self.crossings: Buffer = np.empty(3 * 64).data
        self.crossing_count = 0

    def run(self, search: Search, queue: Queue) -> int:
        """Carry out a search that has begun. Return the goal reached, or -1.

        The queue holds *nodes*. A state is its own node, and crossing k is ``search.size + k``.
        """
        neighbors, work = Neighbors(search.graph), 0
        # Within a single turn, the best way onto a cell is also the best way over it.
        crossed = NO_STOP if search.max_cost >= self.span else 0
        with cython.nogil:
            queue.clear(0.0)
            for source in range(len(search.sources)):
                queue.push(0.0, search.sources[source])
            while True:
                state = node = queue.pop()
                if node < 0:
                    return -1
                if node < search.size:
                    if search.marks[state] > search.stamp:
                        continue
                    search.marks[state], so_far = search.stamp + 1, search.totals[state]
                    if search.first_watched <= state <= search.last_watched and search.settle(
                        state
                    ):
                        return state
                else:
                    state = int(self.crossings[3 * (node - search.size)])
                    so_far = self.crossings[3 * (node - search.size) + 1]
                    if not self._has_most_left(search, state, so_far):
                        continue
                turn_start = self._turn_start(so_far)
                next_turn = turn_start + self.span
                if search.flags[state] & STOP and search.came_from[state] != -1:
                    so_far = turn_start = next_turn
                for place in range(neighbors.list_for(state)):
                    new, price = neighbors.states[place], neighbors.prices[place]
                    if search.marks[new] > search.stamp:
                        continue
                    total = self._after_move(so_far, turn_start, price)
                    if node != state and total >= next_turn:
                        continue
                    if not search.flags[new] & crossed:
                        move = neighbors.moves[place] if node == state else search.size - node - 2
                        if search.reach(new, total, move):
                            queue.push(total, new)
                    elif not search.flags[new] & STOP:
                        queue.push(total, search.size + self._cross(new, total, node))
                        if node == state and total < next_turn:
                            # The unit may also end its turn here, to cross with all its points.
                            total = self._after_move(next_turn, next_turn, price)
                            queue.push(total, search.size + self._cross(new, total, node))
                work = pace(work + 32)

    def _cross(self, state: int, total: float, before: int) -> int:
        """Record a crossing, and return its number."""
        row = 3 * self.crossing_count
        if row == len(self.crossings):
            with cython.gil:
                self.crossings = doubled(self.crossings)
        self.crossings[row], self.crossings[row + 1], self.crossings[row + 2] = state, total, before
        self.crossing_count += 1
        return self.crossing_count - 1

    def _has_most_left(self, search: Search, state: int, so_far: float) -> bool:
        """Whether a crossing has more points left than every earlier one of the same state.

        Such a state is never settled, and the search's total for it holds the most that was left.
        """
        turn_start = self._turn_start(so_far)
        left = (self.points if turn_start else self.first_points) - (so_far - turn_start)
        if search.marks[state] == search.stamp and left <= search.totals[state]:
            return False
        search.marks[state], search.totals[state] = search.stamp, left
        return True

    def _turn_start(self, total: float) -> float:
        turn = int(total / self.span)
        return self.span * turn

    def _after_move(self, so_far: float, turn_start: float, price: float) -> float:
        spent, had, slack = so_far - turn_start, self.first_points, self.first_slack
        if turn_start:
            # The rounding of sums grows with the number of turns.
            had, slack = self.points, self.slack + (1e-12 * so_far if self.slack else 0.0)
        if spent + price <= had + slack:
            return so_far + price
        if (spent == 0 and had == self.points) or (self.overspend and spent < had - slack):
            return max(turn_start + had, so_far)
        return turn_start + self.span + min(price, self.points)


class TurnTracer(SearchTracer):
    """Traces the routes of a search by movement points. A crossing has only its recorded way in."""

    turns: TurnSearch

    def cell_of(self, node: int) -> int:
        if node >= self.search.size:
            node = int(self.turns.crossings[3 * (node - self.search.size)])
        return node % self.search.graph.cell_count

    def total_of(self, node: int) -> float:
        if node >= self.search.size:
            return self.turns.crossings[3 * (node - self.search.size) + 1]  # type: ignore[no-any-return]
        return self.search.totals[node]  # type: ignore[no-any-return]

    def recorded_before(self, node: int) -> int:
        if node >= self.search.size:
            before = int(self.turns.crossings[3 * (node - self.search.size) + 2])
            return before if before >= self.search.size else self._one_start(before)
        # A state that was entered from crossing k has the move -2 - k.
        move = self.search.came_from[node]
        if move < -1:
            return self.search.size - move - 2  # type: ignore[no-any-return]
        return SearchTracer.recorded_before(self, node)

    def consider(self, before: int, price: float, node: int, total: float) -> int:
        if self.search.marks[before] <= self.search.stamp:
            return 0
        so_far = self.search.totals[before]
        # A way that only spends points which would be lost is as quick, but looks like a detour.
        is_later = so_far > self.total_of(self.recorded_before(node)) + self.tolerance
        if is_later and so_far + price > total + self.tolerance:
            return 0
        turn_start = self.turns._turn_start(so_far)
        setting_out = so_far
        if self.search.flags[before] & STOP and before != self.start:
            setting_out = turn_start = turn_start + self.turns.span
        arrival = self.turns._after_move(setting_out, turn_start, price)
        if abs(arrival - total) <= self.tolerance:
            self.add_way(before, so_far)
        return 0
