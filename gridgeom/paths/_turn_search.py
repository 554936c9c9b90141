"""The search for a unit with movement points, which may go only so far in each turn of a game.

A route is better if it takes fewer turns, or as many and spends fewer points in the last. One
number orders routes in that way: ``turn * span + spent``, where the span is more than a turn's
points. A unit that is ahead stays ahead after the same move, so Dijkstra's search applies.
"""

import math

from gridgeom.paths._graph import Neighbors
from gridgeom.paths._queues import Queue
from gridgeom.paths._search import Search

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

    def run(self, search: Search, queue: Queue) -> int:
        """Carry out a search that has begun. Return the goal reached, or -1."""
        neighbors, work = Neighbors(search.graph), 0
        with cython.nogil:
            queue.clear(0.0)
            for source in range(len(search.sources)):
                queue.push(0.0, search.sources[source])
            while True:
                state = queue.pop()
                if state < 0:
                    return -1
                if search.marks[state] > search.stamp:
                    continue
                search.marks[state], so_far = search.stamp + 1, search.totals[state]
                if search.first_watched <= state <= search.last_watched and search.settle(state):
                    return state
                turn = int(so_far / self.span)
                turn_start = self.span * turn
                if search.has_stops and search.stops[state] and search.came_from[state] >= 0:
                    so_far = turn_start = turn_start + self.span
                for place in range(neighbors.list_for(state)):
                    new = neighbors.states[place]
                    if search.marks[new] > search.stamp:
                        continue
                    total = self._after_move(so_far, turn_start, neighbors.prices[place])
                    if search.reach(new, total, neighbors.moves[place]):
                        queue.push(total, new)
                work = pace(work + 32)

    def route(self, search: Search, state: int) -> tuple[list[int], list[float]]:
        """The cells of the route to a settled state, and the total at each."""
        states = [state]
        while search.came_from[state] >= 0:
            state = search.graph.state_before(state, search.came_from[state])
            states.append(state)
        states.reverse()
        count = search.graph.cell_count
        return [state % count for state in states], [search.totals[state] for state in states]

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
