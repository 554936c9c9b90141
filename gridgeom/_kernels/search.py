"""Least-cost search over a graph."""

from __future__ import annotations

from math import inf

import numpy as np

from gridgeom._kernels.graph import LOOK_UP, Graph, Heuristic
from gridgeom._kernels.queues import Queue
from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class Search:
    """The working memory of one search at a time, kept so that the next need not clear it.

    Each search has its own ``stamp``. A cell is queued if its mark equals that, and settled if it
    is one more. Only such cells' totals and links mean anything.
    """

    def __init__(self, totals: Buffer, keeps_moves: bool = True) -> None:
        self.totals, self.keeps_moves = totals, keeps_moves
        self.size = len(totals)
        self.marks = np.zeros(self.size, np.uint16).data
        # The move that led to each cell, or -1 for a source.
        self.came_from = np.empty(self.size, np.int32).data
        # The settled cells, cheapest first, if they were asked for. A path is written here too.
        self.listed = np.empty(self.size, np.int64).data
        self.stamp = self.settled = 0
        self.last_bucket = self.room = 0
        self.set_goals(np.empty(0, np.int64).data, inf, False)

    def set_goals(self, goals: Buffer, max_cost: float, lists_cells: bool) -> None:
        """Say when to stop: at any of the ascending ``goals``, or past ``max_cost``."""
        self.goals, self.max_cost, self.lists_cells = goals, max_cost, lists_cells
        self.first_goal = self.goals[0] if len(self.goals) else -1
        self.last_goal = self.goals[len(self.goals) - 1] if len(self.goals) else -1

    def best_first(
        self, graph: Graph, sources: Buffer, queue: Queue, heuristic: Heuristic | None
    ) -> int:
        """A*, or without a heuristic Dijkstra's search. Return the goal reached, or -1."""
        self.begin(graph, sources)
        table, marks, totals, came_from = graph.adjacency, self.marks, self.totals, self.came_from
        codes, shifts, steps, first_moves = (
            graph.codes,
            table.shifts,
            table.steps,
            table.first_moves,
        )
        costs, weights, is_reversed = graph.costs, graph.weights, graph.is_reversed
        queued, closed, max_cost, work = self.stamp, self.stamp + 1, self.max_cost, 0
        with cython.nogil:
            key = 0.0 if heuristic is None else heuristic.estimate(sources[0])
            queue.clear(key)
            for source in range(len(sources)):
                queue.push(key, sources[source])
            while True:
                cell = queue.pop()
                if cell < 0:
                    return -1
                if marks[cell] == closed:
                    continue
                marks[cell], so_far = closed, totals[cell]
                if self.settle(cell):
                    return cell
                if graph.has_stops and graph.stops[cell] and came_from[cell] >= 0:
                    continue
                kind = table.class_of(cell)
                edges = graph.edge_rows[cell] if graph.has_edges else 0
                first, stop = first_moves[kind], first_moves[kind + 1]
                work += 4 * (stop - first)
                if work > 1 << 22:
                    work = pace(work)
                for move in range(first, stop):
                    new = cell + shifts[move]
                    mark = marks[new]
                    if mark == closed or not codes[new]:
                        continue
                    if edges and graph.edge_costs[edges + steps[move]] >= 0:
                        total = so_far + graph.edge_costs[edges + steps[move]]
                        if graph.edge_costs[edges + steps[move]] == inf:
                            continue
                    else:
                        paid = cell if is_reversed else new
                        cost = costs[paid] if codes[paid] == LOOK_UP else codes[paid]
                        total = so_far + cost * weights[steps[move]]
                    is_tie = mark == queued and total >= totals[new]
                    # Of two equal ways in, the shorter step keeps a path from zigzagging.
                    if is_tie and (
                        total > totals[new] or came_from[new] < 0
                        or steps[move] <= steps[came_from[new]]
                    ):  # fmt: skip
                        continue
                    if total > max_cost or (
                        table.has_guards and table.is_guarded(codes, cell, move)
                    ):
                        continue
                    came_from[new] = move
                    if not is_tie:
                        marks[new], totals[new] = queued, total
                        key = total if heuristic is None else total + heuristic.estimate(new)
                        queue.push(key, new)

    def dial(self, graph: Graph, sources: Buffer, dearest: int) -> int:
        """Dial's search: ``best_first`` for maps on which a move costs the code of its cell.

        Cells settle in order of cost, so the first way into a cell is the best, and each is queued
        once. The queue is a ring of arrays, one for each cost up to ``dearest`` ahead.
        """
        self.begin(graph, sources)
        last_bucket = 1
        while last_bucket < dearest:
            last_bucket = 2 * last_bucket + 1
        if last_bucket != self.last_bucket or self.room <= len(sources):
            self.last_bucket, self.room = last_bucket, max(200, len(sources) + 1)
            self.lengths = np.empty(last_bucket + 1, np.int64).data
            self.ring = np.empty((last_bucket + 1) * self.room, np.int64).data
        table, marks, totals, came_from = graph.adjacency, self.marks, self.totals, self.came_from
        codes, shifts, first_moves = graph.codes, table.shifts, table.first_moves
        ring, room, lengths, stamp = self.ring, self.room, self.lengths, self.stamp
        has_guards, keeps_moves = table.has_guards, self.keeps_moves
        watches_cells = self.lists_cells or self.last_goal >= 0
        waiting, so_far, work = len(sources), 0, 0
        with cython.nogil:
            for bucket in range(last_bucket + 1):
                lengths[bucket] = 0
            for place in range(waiting):
                ring[place] = sources[place]
            lengths[0] = waiting
            while waiting and so_far <= self.max_cost:
                current = so_far & last_bucket
                count, lengths[current] = lengths[current], 0
                waiting -= count
                for place in range(count):
                    cell = ring[current * room + place]
                    totals[cell] = so_far
                    if watches_cells and self.settle(cell):
                        return cell
                    kind = table.class_of(cell)
                    # Trying the shorter steps first keeps a path from zigzagging.
                    move, longest = first_moves[kind + 1], first_moves[kind]
                    work += move - longest
                    while move > longest:
                        move -= 1
                        new = cell + shifts[move]
                        if marks[new] == stamp or not codes[new]:
                            continue
                        if has_guards and table.is_guarded(codes, cell, move):
                            continue
                        marks[new] = stamp
                        if keeps_moves:
                            came_from[new] = move
                        bucket = (so_far + codes[new]) & last_bucket
                        ring[bucket * room + lengths[bucket]] = new
                        lengths[bucket] += 1
                        waiting += 1
                        if lengths[bucket] == room:
                            with cython.gil:
                                ring, room = self._widened_ring(), 2 * room
                    if work > 1 << 22:
                        work = pace(work)
                so_far += 1
        return -1

    def _widened_ring(self) -> Buffer:
        wider = np.empty((self.last_bucket + 1, 2 * self.room), np.int64)
        wider[:, : self.room] = np.reshape(self.ring, (-1, self.room))
        self.ring, self.room = wider.ravel().data, 2 * self.room
        return self.ring

    def trace(self, graph: Graph, cell: int) -> int:
        """List the path from a settled cell back to its source, and return its length."""
        length = 0
        while True:
            self.listed[length] = cell
            length += 1
            if self.came_from[cell] < 0:
                return length
            cell -= graph.adjacency.shifts[self.came_from[cell]]

    def begin(self, graph: Graph, sources: Buffer) -> int:
        """Take a new stamp, and mark the sources, which must be distinct."""
        if graph.adjacency.size != self.size:
            raise ValueError("the search does not fit the graph")
        if self.stamp > 65000:
            self.marks, self.stamp = np.zeros(self.size, np.uint16).data, 0
        self.stamp += 2
        self.settled = 0
        for source in range(len(sources)):
            cell = sources[source]
            if not 0 <= cell < self.size or self.marks[cell] == self.stamp:
                raise ValueError("the sources must be distinct cells of the graph")
            self.marks[cell], self.totals[cell], self.came_from[cell] = self.stamp, 0.0, -1
        return 0

    def settle(self, cell: int) -> bool:
        """Count a cell as settled, and say whether it is a goal."""
        if self.lists_cells:
            self.listed[self.settled] = cell
        self.settled += 1
        if not self.first_goal <= cell <= self.last_goal:
            return False
        low, high = 0, len(self.goals) - 1
        while low < high:
            middle = (low + high) >> 1
            if self.goals[middle] < cell:
                low = middle + 1
            else:
                high = middle
        return self.goals[low] == cell
