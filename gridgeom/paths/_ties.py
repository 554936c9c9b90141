"""The equally cheap ways into each state: read from a search, or kept by a range."""

from gridgeom.paths._graph import BLOCKED, STOP, Graph, Heuristic, Neighbors
from gridgeom.paths._search import Search
from gridgeom.paths._segments import Centers
from gridgeom.paths._tracing import Tracer

# Totals are equal if they differ by less than this fraction, as sums in another order may.
_ROUNDING = 1e-11


class SearchTracer(Tracer):
    """Traces the paths of a search from one cell.

    A* stops once it has one cheapest path, and leaves other cells on such paths unsettled. Each of
    those costs exactly the goal's total less the heuristic: if less, it would have been settled.
    So the trace may guess that a cell has that cost, and the guess is proved if it leads to the
    start.
    """

    def __init__(self) -> None:
        super().__init__()
        self.neighbors = Neighbors()

    def read(self, search: Search, backward: Graph | None, heuristic: Heuristic | None) -> None:
        """Turn to a search that has run, and the heuristic that it used.

        ``backward`` is its graph reversed. Without that, only the ways that it recorded are taken.
        """
        self.search = search
        self.heuristic = heuristic
        self.neighbors.use(backward)
        self.first = self.start = search.sources[0]
        self.first_total = 0.0
        self.goal = self.start

    def let_go(self) -> None:
        """The search keeps its tracer, which must keep neither it nor the map alive."""
        self.search = self.heuristic = None  # type: ignore[assignment]
        self.neighbors.use(None)

    def trace_to(self, centers: Centers, goal: int) -> int:
        self.goal = goal
        self.goal_total = self.search.total(goal)
        self._allow_for_rounding(self.goal_total)
        return self.trace(centers, self.start, 0.0, self._one_start(goal), self.goal_total)

    def list_all_ways(self) -> list[int]:
        """Each listed state and a state just before it, for every such pair, in one flat list."""
        pairs = []
        for place in range(self.search.settled):
            state = self.search.listed[place]
            total = self.search.totals[state]
            self._allow_for_rounding(total)
            self.ways.length = 0
            self.list_ways(state, total)
            for way in range(self.ways.length):
                pairs.append(state)
                pairs.append(self.ways.nodes[way])
        return pairs

    def cell_of(self, node: int) -> int:
        count = self.search.graph.cell_count
        return node if node < count else node % count

    def list_ways(self, node: int, total: float) -> int:
        recorded = -1
        if self._is_known(node) and not self.search.has_short_totals:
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
        if not self._adds_no_free_move(before, price, node):
            return 0
        if self._is_known(before):
            so_far = self.search.total(before)
            if abs(so_far + price - total) <= self.tolerance:
                self.add_way(before, so_far)
        elif self._may_cost(before, total - price):
            self.add_way(before, total - price)
        return 0

    def _adds_no_free_move(self, before: int, price: float, node: int) -> bool:
        if not self.search.counts_free_moves:
            return True
        count = self._free_moves_to(before) + (price == 0)
        return count == self._free_moves_to(node)

    def _free_moves_to(self, state: int) -> int:
        """If a state had fewer than the goal, and its cost was as guessed, it would be settled."""
        count: int = self.search.free_moves[state if self._is_known(state) else self.goal]
        return count

    def _may_cost(self, state: int, needed: float) -> bool:
        """Whether a state that the search did not settle could have some total."""
        if self.heuristic is None:
            return False
        if needed + self.heuristic.estimate(state) < self.goal_total - self.tolerance:
            return False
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

    def _allow_for_rounding(self, total: float) -> None:
        # Whole numbers that differ are never taken to be equal, however large they are.
        self.tolerance = min(_ROUNDING * total, 0.1)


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
