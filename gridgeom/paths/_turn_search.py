"""Movement points: what a move costs a unit that may go only so far in each turn of a game.

A route is better if it takes fewer turns, or as many and spends fewer points in the last. One
number orders routes in that way: ``turn * span + spent``, where the span is more than a turn's
points. A unit that is ahead stays ahead after the same move, so Dijkstra's search applies.
"""

import math

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import floor


class Movement:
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

    def after_move(self, so_far: float, price: float) -> float:
        turn_start = self.span * floor(so_far / self.span)
        spent, had, slack = so_far - turn_start, self.first_points, self.first_slack
        if turn_start:
            # The rounding of sums grows with the number of turns.
            had, slack = self.points, self.slack + (1e-12 * so_far if self.slack else 0.0)
        if spent + price <= had + slack:
            return so_far + price
        if (spent == 0 and had == self.points) or (self.overspend and spent < had - slack):
            return max(turn_start + had, so_far)
        return turn_start + self.span + min(price, self.points)

    def next_turn(self, so_far: float) -> float:
        return self.span * (floor(so_far / self.span) + 1)
