"""The search for a unit with movement points, which may go only so far in each turn of a game.

A route is better if it takes fewer turns, or as many and spends fewer points in the last. One
number orders routes in that way: ``turn * span + spent``, where the span is more than a turn's
points. A unit that is ahead stays ahead after the same move, so Dijkstra's search applies.

The exception is a cell on which no turn may end. A unit that comes there a turn later, but with
more points left, may get across where the earlier one cannot. So each way onto such a cell is a
*crossing* with a record of its own.
"""

import math
from array import array

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._graph import NO_STOP, STOP
from gridgeom.paths._queues import Queue, doubled
from gridgeom.paths._search import Search
from gridgeom.paths._ties import SearchTracer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

# The columns of a crossing's record. The last holds the node before it.
_STATE, _TOTAL, _FREE_MOVES, _BEFORE = range(4)
_COLUMNS = 4


class TurnSearch:
    """A unit has ``first_points`` in the first turn, and ``points`` in each later one.

    The slack is how far rounding may take a turn's costs. It is 0 if all numbers are whole.
    """

    def __init__(
        self, points: float, first_points: float, slack: float, *, overspend: bool
    ) -> None:
        self.points = points
        self.first_points = first_points
        self.slack = slack
        self.overspend = overspend
        # Dividing by a power of two is exact.
        self.span = math.ldexp(1, math.frexp(1.25 * points)[1])
        self.crossings: Buffer = array("d", [0]) * (_COLUMNS * 16)

    def run(self, search: Search, queue: Queue) -> int:
        """Carry out a search that has begun. Return the goal reached, or -1.

        The queue holds *nodes*. A state is its own node, and crossing k is ``first_crossing + k``.
        """
        neighbors = search.neighbors
        neighbors.use(search.graph)
        # Within a single turn, the best way onto a cell is also the best way over it.
        self.crossing_flag = NO_STOP if search.max_cost >= self.span else 0
        self.first_crossing = search.size
        self.crossing_count = 0
        work = 0
        with cython.nogil:
            queue.clear(0.0)
            for source in range(len(search.sources)):
                queue.push(0.0, search.sources[source])
            while True:
                node = queue.pop()
                if node < 0:
                    return -1
                if node < self.first_crossing:
                    if search.marks[node] > search.stamp:
                        continue
                    search.marks[node] = search.stamp + 1
                    if search.first_watched <= node <= search.last_watched and search.visit(node):
                        return node
                elif not self._has_most_left(search, self.state_of(node), self.read(node, _TOTAL)):
                    continue
                self._expand(search, queue, node)
                work = pace(work + 32)

    def _expand(self, search: Search, queue: Queue, node: int) -> int:
        """Relax the moves from a node, or record them as crossings."""
        state = self.state_of(node)
        is_crossing = node != state
        if is_crossing:
            so_far = self.read(node, _TOTAL)
            free_moves = int(self.read(node, _FREE_MOVES))
        else:
            so_far = search.totals[state]
            free_moves = search.free_moves[state] if search.counts_free_moves else 0
        turn_start = self._turn_start(so_far)
        next_turn = turn_start + self.span
        if search.flags[state] & STOP and search.came_from[state] != -1:
            so_far = turn_start = next_turn
        for place in range(search.neighbors.list_for(state)):
            new = search.neighbors.states[place]
            price = search.neighbors.prices[place]
            if search.marks[new] > search.stamp:
                continue
            total = self._after_move(so_far, turn_start, price)
            if is_crossing and total >= next_turn:
                continue
            count = free_moves + (price == 0)
            if not search.flags[new] & self.crossing_flag:
                move = search.neighbors.moves[place]
                if is_crossing:
                    # A state that is entered from crossing k has the move -2 - k.
                    move = self.first_crossing - node - 2
                if search.relax(new, total, count, move):
                    search.enqueue(queue, total, count, new)
            elif not search.flags[new] & STOP:
                search.enqueue(queue, total, count, self._cross(new, total, count, node))
                if not is_crossing and total < next_turn:
                    # The unit may also end its turn here, to cross with all its points.
                    total = self._after_move(next_turn, next_turn, price)
                    search.enqueue(queue, total, count, self._cross(new, total, count, node))
        return 0

    def state_of(self, node: int) -> int:
        if node >= self.first_crossing:
            node = int(self.read(node, _STATE))
        return node

    def read(self, node: int, column: int) -> float:
        """One of the numbers in a crossing's record."""
        number: float = self.crossings[_COLUMNS * (node - self.first_crossing) + column]
        return number

    def _cross(self, state: int, total: float, free_moves: int, before: int) -> int:
        """Record a crossing, and return its node."""
        row = _COLUMNS * self.crossing_count
        if row == len(self.crossings):
            with cython.gil:
                self.crossings = doubled(self.crossings)
        self.crossings[row + _STATE] = state
        self.crossings[row + _TOTAL] = total
        self.crossings[row + _FREE_MOVES] = free_moves
        self.crossings[row + _BEFORE] = before
        self.crossing_count += 1
        return self.first_crossing + self.crossing_count - 1

    def _has_most_left(self, search: Search, state: int, so_far: float) -> bool:
        """Whether a crossing has more points left than every earlier one of the same state.

        Such a state is never settled, and the search's total for it holds the most that was left.
        """
        turn_start = self._turn_start(so_far)
        left = (self.points if turn_start else self.first_points) - (so_far - turn_start)
        if search.marks[state] == search.stamp and left <= search.totals[state]:
            return False
        search.marks[state] = search.stamp
        search.totals[state] = left
        return True

    def _turn_start(self, total: float) -> float:
        turn = int(total / self.span)
        return self.span * turn

    def _after_move(self, so_far: float, turn_start: float, price: float) -> float:
        spent = so_far - turn_start
        had = self.first_points
        slack = self.slack
        if turn_start:
            # The rounding of sums grows with the number of turns.
            had = self.points
            slack = self.slack + (1e-12 * so_far if self.slack else 0.0)
        if spent + price <= had + slack:
            return so_far + price
        if (spent == 0 and had == self.points) or (self.overspend and spent < had - slack):
            return max(turn_start + had, so_far)
        return turn_start + self.span + min(price, self.points)


class TurnTracer(SearchTracer):
    """Traces the routes of a search by movement points. A crossing has only its recorded way in."""

    turns: TurnSearch

    def cell_of(self, node: int) -> int:
        return SearchTracer.cell_of(self, self.turns.state_of(node))

    def total_of(self, node: int) -> float:
        if node >= self.turns.first_crossing:
            return self.turns.read(node, _TOTAL)
        return self.search.total(node)

    def recorded_before(self, node: int) -> int:
        first_crossing = self.turns.first_crossing
        if node >= first_crossing:
            before = int(self.turns.read(node, _BEFORE))
            return before if before >= first_crossing else self._one_start(before)
        # A state that was entered from crossing k has the move -2 - k.
        move: int = self.search.came_from[node]
        if move < -1:
            return first_crossing - move - 2
        return SearchTracer.recorded_before(self, node)

    def consider(self, before: int, price: float, node: int, total: float) -> int:
        if self.search.marks[before] <= self.search.stamp:
            return 0
        so_far = self.search.totals[before]
        tolerance = self._rounding_of(total)
        # A unit that must wait at the foot of a hill could spend its last point on a step sideways.
        # That arrives as soon, but looks like a detour.
        is_later = so_far > self.total_of(self.recorded_before(node)) + tolerance
        if is_later and so_far + price > total + tolerance:
            return 0
        turn_start = self.turns._turn_start(so_far)
        setting_out = so_far
        if self.search.flags[before] & STOP and before != self.start:
            setting_out = turn_start = turn_start + self.turns.span
        arrival = self.turns._after_move(setting_out, turn_start, price)
        if abs(arrival - total) <= tolerance and self._keeps_fewest_free_moves(before, price, node):
            self.add_way(before, so_far)
        return 0
