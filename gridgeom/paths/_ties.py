"""The equally cheap ways into each state: read from a search, or kept by a range."""

from gridgeom.paths._graph import BLOCKED, STOP, Graph, Heuristic, Neighbors
from gridgeom.paths._search import Search
from gridgeom.paths._segments import Centers
from gridgeom.paths._tracing import Tracer

# Two totals are equal if they differ by less than this fraction, as sums in another order may.
_ROUNDING = 1e-13
# A guessed total has been through a subtraction for each move since the goal, so it is rougher.
_DRIFT = 1e-11
# Whole numbers that differ are never taken to be equal, however large they are.
_MOST_TOLERANCE = 0.1


class SearchTracer(Tracer):
    """Traces the paths of a search from one cell.

    A state is *known* if the search found its least total. A way from one is on a cheapest path if
    that total and the move's price add up to the total where it arrives.

    A* stops once it has one cheapest path, and leaves the states of others unknown. So the trace
    *guesses* that an unknown state has just the total that is needed. A guess that leads on to the
    start has proved itself, and any other is a dead end.

    A subclass may have nodes that are not states, which are numbered after them. Each is known, and
    has only the way in that was recorded.
    """

    def __init__(self) -> None:
        super().__init__()
        self.neighbors = Neighbors()

    def attach(self, search: Search, backward: Graph | None, heuristic: Heuristic | None) -> None:
        """Turn to a search that has run, and the heuristic that it used.

        ``backward`` is its graph reversed. Without that, only the ways that it recorded are taken.
        """
        self.search = search
        self.heuristic = heuristic
        self.neighbors.use(backward)
        self.first = self.start = search.sources[0]
        self.first_total = 0.0
        self.goal = self.start

    def detach(self) -> None:
        """The search keeps its tracer, which must keep neither it nor the map alive."""
        self.search = self.heuristic = None  # type: ignore[assignment]
        self.neighbors.use(None)

    def trace_to(self, centers: Centers, goal: int) -> int:
        self.goal = goal
        self.goal_total = self.search.total(goal)
        self.tolerance = min(_DRIFT * self.goal_total, _MOST_TOLERANCE)
        return self.trace(centers, self.start, 0.0, self._one_start(goal), self.goal_total)

    def list_all_ways(self) -> list[int]:
        """Each listed state and a state just before it, for every such pair, in one flat list."""
        pairs = []
        for place in range(self.search.listed_count):
            state = self.search.listed[place]
            self.ways.length = 0
            self.list_ways(state, self.search.totals[state])
            for way in range(self.ways.length):
                pairs.append(state)
                pairs.append(self.ways.nodes[way])
        return pairs

    def cell_of(self, node: int) -> int:
        count = self.search.graph.cell_count
        return node if node < count else node % count

    def list_ways(self, node: int, total: float) -> int:
        recorded = -1
        has_moves = not self.search.has_short_totals
        if has_moves and self._is_known(node):
            recorded = self.recorded_before(node)
            if recorded < 0:
                return 0
            self.add_way(recorded, self.total_of(recorded))
        if self.neighbors.graph is None or node >= self.search.size:
            return 0
        # The shorter steps come last in the table, and preferring them prevents zigzags.
        for place in range(self.neighbors.list_for(node) - 1, -1, -1):
            before = self.neighbors.states[place]
            if before != recorded and not self.search.flags[before] & BLOCKED:
                self.consider(before, self.neighbors.prices[place], node, total)
        return 0

    def recorded_before(self, node: int) -> int:
        """The node from which the search came to this one, or -1 for the start."""
        move = self.search.came_from[node]
        if move < 0:
            return -1
        return self._one_start(self.search.graph.state_before(node, move))

    def total_of(self, node: int) -> float:
        return self.search.total(node)

    def consider(self, before: int, price: float, node: int, total: float) -> int:
        """Add the way from one state into another, if it may be on a cheapest path."""
        if self.search.flags[before] & STOP and before != self.start:
            return 0
        if not self._keeps_fewest_free_moves(before, price, node):
            return 0
        if self._is_known(before):
            so_far = self.search.total(before)
            tolerance = self._rounding_of(total) if self._is_known(node) else self.tolerance
            if abs(so_far + price - total) <= tolerance:
                self.add_way(before, so_far)
        # A move that is cheap enough to hide in the tolerance could lead anywhere.
        elif price > 100 * self.tolerance and self._may_cost(before, total - price):
            self.add_way(before, total - price)
        return 0

    def _rounding_of(self, total: float) -> float:
        return min(_ROUNDING * total, _MOST_TOLERANCE)

    def _keeps_fewest_free_moves(self, before: int, price: float, node: int) -> bool:
        if not self.search.counts_free_moves:
            return True
        count = self._free_moves_to(before) + (price == 0)
        return count == self._free_moves_to(node)

    def _free_moves_to(self, state: int) -> int:
        """The free moves on the way to a state. For a guess to hold, they are the goal's."""
        count: int = self.search.free_moves[state if self._is_known(state) else self.goal]
        return count

    def _may_cost(self, state: int, needed: float) -> bool:
        """Whether an unknown state could have some total."""
        if self.heuristic is None:
            return False
        # A* has settled every state whose total and estimate add up to less than the goal's total.
        if needed + self.heuristic.estimate(state) < self.goal_total - self.tolerance:
            return False
        # No way from the start of the leg costs less than the heuristic says.
        least: float = self.first_total + self.heuristic.between(self.first, state)
        return needed >= least - self.tolerance

    def _is_known(self, node: int) -> bool:
        """Whether the search's total is to be trusted. Dial's search marks no state as settled."""
        if node >= self.search.size:
            return True
        least_mark = self.search.stamp if self.heuristic is None else self.search.stamp + 1
        return self.search.marks[node] >= least_mark

    def _one_start(self, state: int) -> int:
        """With turn costs the start may be a state in every layer, and one stands for them all."""
        is_layered = self.search.graph.layers > 1
        return self.start if is_layered and self.search.came_from[state] == -1 else state


class RangeTracer(Tracer):
    """Traces the paths of a range, whose search has been used again and whose map may be edited."""

    def __init__(self, befores: dict[int, list[int]], costs: dict[int, float], size: int) -> None:
        """``befores`` has the ways into each state, and ``size`` counts the map's cells."""
        super().__init__()
        self.befores = befores
        self.costs = costs
        self.size = size

    def cell_of(self, node: int) -> int:
        return node % self.size

    def list_ways(self, node: int, total: float) -> int:
        for before in self.befores.get(node, ()):
            self.add_way(before, self.costs[before])
        return 0
