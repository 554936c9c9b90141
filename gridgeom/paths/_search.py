"""The search's working memory, and the steps that its loops share."""

from math import inf
from typing import Any

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.grid._locator import Locator
from gridgeom.paths._graph import BLOCKED, NO_STOP, STOP, Graph, Heuristic, Neighbors
from gridgeom.paths._list_queues import ListBuckets, ListHeap
from gridgeom.paths._queues import Buckets, Heap, Queue

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython


class Search:
    """All that one search writes to. It is kept for the next, which need not clear it.

    Each search has its own ``stamp``. A state is queued if its mark equals that, and settled if it
    is one more. Only such states' totals and moves mean anything. Dial's search needs no second
    mark, and sets none.
    """

    def __init__(self, totals: Buffer, *, keeps_moves: bool = True) -> None:
        self.totals = totals
        self.keeps_moves = keeps_moves
        self.size = len(totals)
        self.marks = np.zeros(self.size, np.uint16).data
        # The move that led to each state, or -1 for a source.
        self.came_from = np.empty(self.size, np.int32).data
        # Dial's search for a goal writes its totals here, in place of the moves.
        self.short_totals = self.came_from
        # The settled states, cheapest first, if they were asked for. A path of jumps goes here.
        self.listed = np.empty(self.size, np.int64).data
        self.flags = np.zeros(self.size, np.uint8).data
        self.neighbors = Neighbors()
        self.free_moves: Buffer = None
        self.stamp = self.listed_count = 0
        self.has_stops = self.has_initial = False
        self.stop_cells = self.blocked_cells = self.no_stop_cells = None
        self.queue_shape: tuple[int, float] | None = None
        # Dial's search, the sorting of a range and the tracing of paths keep their own memory here.
        self.ring: Any = None
        self.sorter: Any = None
        self.tracers: dict[type, Any] = {}

    def begin(
        self, graph: Graph, sources: Buffer, goals: Buffer, max_cost: float, lists_states: bool
    ) -> None:
        """Start afresh from distinct sources, to end at any of the ascending goals."""
        if graph.adjacency.size != self.size:
            raise ValueError("the search does not fit the graph")
        self.graph = graph
        self.sources = sources
        self.goals = goals
        self.max_cost = max_cost
        self.lists_states = lists_states

        # The loops call visit only for states between these, which spares most of them a call.
        self.first_watched = 0
        self.last_watched = self.size if lists_states else -1
        if len(goals) and not lists_states:
            self.first_watched = goals[0]
            self.last_watched = goals[len(goals) - 1]

        # A mark has 16 bits, so the stamps must start again before they run out.
        if self.stamp > 65000:
            self.marks = np.zeros(self.size, np.uint16).data
            self.stamp = 0
        self.stamp += 2
        self.listed_count = 0
        self.has_initial = self.has_short_totals = self.counts_free_moves = False

        for source in range(len(sources)):
            state = sources[source]
            if not 0 <= state < self.size or self.marks[state] == self.stamp:
                raise ValueError("the sources must be distinct states of the graph")
            self.marks[state] = self.stamp
            self.came_from[state] = -1
            self.totals[state] = 0.0

    def set_initial(self, initial: Buffer) -> None:
        """Give each source its starting cost. These must ascend, and the queue must be a heap."""
        if len(initial) != len(self.sources):
            raise ValueError("the starting costs do not fit the sources")
        self.initial = initial
        self.has_initial = True
        for source in range(len(initial)):
            self.totals[self.sources[source]] = initial[source]

    def count_free_moves(self, *, is_whole: bool) -> None:
        """Of equally cheap ways, keep that with the fewest free moves. The queue must be a heap."""
        if self.free_moves is None:
            self.free_moves = np.empty(self.size, np.int32).data
        for source in range(len(self.sources)):
            self.free_moves[self.sources[source]] = 0
        self.counts_free_moves = True
        self.is_whole = is_whole
        self.neighbors.use(self.graph)

    def stop_at(self, cells: Buffer | None) -> None:
        """Flag the cells that a route may start or end on, in place of the last search's."""
        if cells is not self.stop_cells:
            self._flag(self.stop_cells, STOP, 0)
            self._flag(cells, STOP, STOP)
            self.stop_cells = cells
            self.has_stops = cells is not None

    def add_units(self, blocked: Buffer | None, no_stop: Buffer | None) -> None:
        """Flag the cells that other units stand on, but for the sources', until the search ends."""
        self.blocked_cells = blocked
        self.no_stop_cells = no_stop
        self._flag(blocked, BLOCKED, BLOCKED)
        self._flag(no_stop, NO_STOP, NO_STOP)
        self._flag(self.sources, BLOCKED | NO_STOP, 0)
        if blocked is None:
            return
        # The loops never enter a settled state, so they need no test for a blocked one.
        for layer in range(self.graph.layers):
            for place in range(len(blocked)):
                state = layer * self.graph.cell_count + blocked[place]
                if self.flags[state] & BLOCKED:
                    self.marks[state] = self.stamp + 1

    def _flag(self, states: Buffer | None, bits: int, value: int) -> None:
        """Set some bits of the flags of these states' cells, in every layer."""
        if states is None:
            return
        count = self.graph.cell_count
        layers = self.graph.layers
        for place in range(len(states)):
            cell = states[place] if layers == 1 else states[place] % count
            for layer in range(layers):
                state = layer * count + cell
                self.flags[state] = (self.flags[state] & ~bits) | value

    def may_reach_a_goal(self) -> bool:
        """Whether some goal is free of other units. If none is, the map need not be explored."""
        for place in range(len(self.goals)):
            if not self.flags[self.goals[place]] & (BLOCKED | NO_STOP):
                return True
        return False

    def set_up_heuristic(self, heuristic: Heuristic, cheapest: float, inflation: float) -> None:
        heuristic.set_goals(self.sources[0], self.goals, cheapest, inflation)
        heuristic.allow_for_links(self.graph)

    def end(self) -> None:
        """Clear the units' flags, and let go of the graph so as not to keep it alive."""
        self._flag(self.blocked_cells, BLOCKED, 0)
        self._flag(self.no_stop_cells, NO_STOP, 0)
        self.blocked_cells = self.no_stop_cells = None
        self.graph = None  # type: ignore[assignment]
        self.neighbors.use(None)

    def queue(self, buckets: int, scale: float) -> Any:
        """A ring of so many buckets, or with none a heap. The last one is kept for use again."""
        if self.queue_shape != (buckets, scale):
            if buckets:
                ring = Buckets if cython.compiled else ListBuckets
                self.last_queue: Any = ring(buckets, scale)
            else:
                self.last_queue = Heap() if cython.compiled else ListHeap()
            self.queue_shape = buckets, scale
        return self.last_queue

    def tracer(self, kind: Any) -> Any:
        """A tracer of some class, which is kept for use again."""
        if kind not in self.tracers:
            self.tracers[kind] = kind()
        return self.tracers[kind]

    def relax(self, state: int, total: float, free_moves: int, move: int) -> bool:
        """Record a way into a state if it is the best so far, and say whether to queue it."""
        mark = self.marks[state]
        if mark > self.stamp or total > self.max_cost:
            return False
        if mark == self.stamp:
            # The state is queued. The new way must be cheaper, or have fewer free moves.
            gain = self.totals[state] - total
            if self.counts_free_moves:
                gain = self._rounded(self.totals[state]) - self._rounded(total)
                if gain == 0:
                    gain = self.free_moves[state] - free_moves
            if gain == 0:
                self.break_tie(state, move)
            if not gain > 0:
                return False
        self.marks[state] = self.stamp
        self.totals[state] = total
        self.came_from[state] = move
        if self.counts_free_moves:
            self.free_moves[state] = free_moves
        return True

    def enqueue(self, queue: Queue, key: float, free_moves: int, node: int) -> int:
        if self.counts_free_moves:
            queue.push_ranked(self._rounded(key), free_moves, node)
        else:
            queue.push(key, node)
        return 0

    def _rounded(self, total: float) -> float:
        """A total as it is compared. Rounding must not pay for a detour over free cells."""
        if not self.counts_free_moves or self.is_whole or abs(total) > 1e300:
            return total
        # This is Veltkamp's splitting, by 2**12 + 1, which rounds away the last 12 bits. It would
        # overflow for the totals that are passed over above.
        scaled = 4097 * total
        return scaled - (scaled - total)

    def break_tie(self, state: int, move: int) -> None:
        """Of two equally cheap ways in, the shorter step keeps a path from zigzagging."""
        other = self.came_from[state]
        if min(move, other) >= 0 and max(move, other) < self.graph.move_count:
            is_shorter = self.graph.adjacency.steps[move] > self.graph.adjacency.steps[other]
            self.came_from[state] = move if is_shorter else other

    def visit(self, state: int) -> bool:
        """List a settled state if that was asked for, and say whether it is a goal."""
        if self.lists_states:
            self.listed[self.listed_count] = state
            self.listed_count += 1
        # This is a binary search of the goals.
        low = 0
        high = len(self.goals)
        while low < high:
            middle = (low + high) >> 1
            if self.goals[middle] == state:
                return not self.flags[state] & NO_STOP
            if self.goals[middle] < state:
                low = middle + 1
            else:
                high = middle
        return False

    def total(self, state: int) -> float:
        if self.has_short_totals:
            return float(self.short_totals[state])
        total: float = self.totals[state]
        return total

    def path(self, length: int) -> Buffer:
        """The cells that the jump point search has listed, from the start of the path."""
        return self.listed[length - 1 :: -1]

    def list_settled(
        self, locator: Locator, gives_ints: bool, most: float, found: Any
    ) -> list[tuple[float, int, int]]:
        """Put each listed cell and its cost in ``found``: cheapest first, then in reading order.

        Return, in that order, each state's cost, its cell and itself. The cell is -1 if no route
        may end on it. No cost is given as more than ``most``.
        """
        if self.sorter is None:
            self.sorter = Heap() if cython.compiled else ListHeap()
        sorter = self.sorter
        cell_count = self.graph.cell_count
        sorter.clear(0.0)
        # The newest comes out first, so of a cell's equal states the first that was settled does.
        for place in range(self.listed_count - 1, -1, -1):
            state = self.listed[place]
            key = self._rounded(min(self.totals[state], most))
            sorter.push_ranked(key, state % cell_count, state)
        records = []
        for _ in range(self.listed_count):
            state = sorter.pop()
            total = min(self.totals[state], most)
            cost: float = total
            if gives_ints and total < inf:
                cost = int(total)
            cell = -1 if self.flags[state] & NO_STOP else state % cell_count
            records.append((cost, cell, state))
            if cell >= 0:
                found.setdefault(locator.cell(cell), cost)
        return records

    def has_reached(self, states: Any) -> Any:
        """Which of some states, as an array or a slice, the search came to."""
        # Walls and blocked cells may have been marked as well.
        is_open = np.asarray(self.graph.codes)[states] != 0
        is_free = np.asarray(self.flags)[states] & BLOCKED == 0
        return is_open & is_free & (np.asarray(self.marks)[states] >= self.stamp)
