"""Least-cost search over a graph."""

from __future__ import annotations

from math import inf

import numpy as np

from gridgeom._kernels.graph import LOOK_UP, Adjacency, Graph, Heuristic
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
        self.last_bucket, self.room, self.has_fresh = 0, 0, False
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
        width, has_guards, has_edges = table.width, table.has_guards, graph.has_edges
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
                kind = table.row_classes[cell // width] + table.column_classes[cell % width]
                edges = graph.edge_rows[cell] if has_edges else 0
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
                    if total > max_cost or (has_guards and graph.is_guarded(cell, move)):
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
        if not self.has_fresh:
            # Memory that is never written is never taken.
            self.fresh, self.has_fresh = np.empty(self.size + 1, np.int64).data, True
            self.fresh_moves = np.empty(self.size + 1, np.int32).data
        waiting, so_far, work = len(sources), 0, 0
        with cython.nogil:
            for bucket in range(last_bucket + 1):
                self.lengths[bucket] = 0
            for place in range(waiting):
                self.ring[place] = sources[place]
            self.lengths[0] = waiting
            while waiting and so_far <= self.max_cost:
                bucket = so_far & last_bucket
                first, count = bucket * self.room, self.lengths[bucket]
                if self.lists_cells or self.last_goal >= 0:
                    for place in range(first, first + count):
                        if self.settle(self.ring[place]):
                            self.totals[self.ring[place]] = so_far
                            return self.ring[place]
                if count:
                    self.lengths[bucket] = 0
                    found = self._gather(graph, graph.adjacency, first, first + count)
                    waiting += self._enqueue(graph, found, so_far) - count
                    work = pace(work + 8 * count)
                so_far += 1
        return -1

    def _gather(self, graph: Graph, table: Adjacency, first: int, stop: int) -> int:
        """List in ``fresh`` the cells first seen from part of the ring, and count them."""
        found, stamp, width, has_guards = 0, self.stamp, table.width, table.has_guards
        for place in range(first, stop):
            cell = self.ring[place]
            kind = table.row_classes[cell // width] + table.column_classes[cell % width]
            # Trying the shorter steps first keeps a path from zigzagging.
            move, longest = table.first_moves[kind + 1], table.first_moves[kind]
            while move > longest:
                move -= 1
                new = cell + table.shifts[move]
                is_new = self.marks[new] != stamp
                # A processor cannot guess which cells are new, so it is quicker to list each and
                # then keep it or not. Python is quicker to skip it.
                if (has_guards or not cython.compiled) and (
                    not is_new or (has_guards and graph.is_guarded(cell, move))
                ):
                    continue
                self.marks[new], self.fresh[found], self.fresh_moves[found] = stamp, new, move
                found += is_new
            if place & 0xFFFFF == 0xFFFFF:
                pace(1 << 22)
        return found

    def _enqueue(self, graph: Graph, found: int, so_far: int) -> int:
        """Queue the fresh cells that are open, and count them."""
        count, keeps_moves, keeps_totals = 0, self.keeps_moves, self.last_goal < 0
        for place in range(found):
            new = self.fresh[place]
            total = so_far + graph.codes[new]
            if total == so_far:
                continue
            if keeps_moves:
                self.came_from[new] = self.fresh_moves[place]
            if keeps_totals:
                self.totals[new] = total
            bucket = total & self.last_bucket
            length = self.lengths[bucket]
            self.ring[bucket * self.room + length], self.lengths[bucket] = new, length + 1
            count += 1
            if length + 1 == self.room:
                with cython.gil:
                    self._widen_ring()
        return count

    def _widen_ring(self) -> None:
        wider = np.empty((self.last_bucket + 1, 2 * self.room), np.int64)
        wider[:, : self.room] = np.reshape(self.ring, (-1, self.room))
        self.ring, self.room = wider.ravel().data, 2 * self.room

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
