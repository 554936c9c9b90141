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
        # Only cells between these are listed, or can be goals.
        self.first_watched, self.last_watched = 0, self.size if lists_cells else -1
        if len(goals) and not lists_cells:
            self.first_watched, self.last_watched = self.goals[0], self.goals[len(goals) - 1]

    def best_first(
        self, graph: Graph, sources: Buffer, queue: Queue, heuristic: Heuristic | None
    ) -> int:
        """A*, or without a heuristic Dijkstra's search. Return the goal reached, or -1."""
        self.begin(graph, sources)
        table, codes, costs, weights = graph.adjacency, graph.codes, graph.costs, graph.weights
        row_classes, column_classes, width = table.row_classes, table.column_classes, table.width
        first_moves, shifts, steps = table.first_moves, table.shifts, table.steps
        has_guards, has_edges, has_stops = table.has_guards, graph.has_edges, graph.has_stops
        marks, totals, came_from = self.marks, self.totals, self.came_from
        queued, closed, max_cost, is_reversed = (
            self.stamp,
            self.stamp + 1,
            self.max_cost,
            graph.is_reversed,
        )
        first_watched, last_watched = self.first_watched, self.last_watched
        work = edges = 0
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
                marks[cell] = closed
                if first_watched <= cell <= last_watched and self.settle(cell):
                    return cell
                if has_stops and graph.stops[cell] and came_from[cell] >= 0:
                    continue
                if has_edges:
                    edges = graph.edge_rows[cell]
                if cython.compiled:
                    work = pace(work + 32)
                so_far, kind = (
                    totals[cell],
                    row_classes[cell // width] + column_classes[cell % width],
                )
                for move in range(first_moves[kind], first_moves[kind + 1]):
                    new = cell + shifts[move]
                    mark = marks[new]
                    if mark == closed or not codes[new]:
                        continue
                    if edges and graph.edge_costs[edges + steps[move]] >= 0:
                        if graph.edge_costs[edges + steps[move]] == inf:
                            continue
                        total = so_far + graph.edge_costs[edges + steps[move]]
                    else:
                        paid = cell if is_reversed else new
                        code = codes[paid]
                        total = so_far + weights[steps[move]] * (
                            costs[paid] if code == LOOK_UP else code
                        )
                    if total > (totals[new] if mark == queued else max_cost):
                        continue
                    if has_guards and graph.is_guarded(cell, move):
                        continue
                    if mark != queued or total < totals[new]:
                        marks[new], totals[new], came_from[new] = queued, total, move
                        queue.push(
                            total if heuristic is None else total + heuristic.estimate(new), new
                        )
                    # Of two equal ways in, the shorter step keeps a path from zigzagging.
                    elif came_from[new] >= 0 and steps[move] > steps[came_from[new]]:
                        came_from[new] = move

    def dial(self, graph: Graph, sources: Buffer, dearest: int) -> int:
        """Dial's search: ``best_first`` for maps on which a move costs the code of its cell.

        Cells settle in order of cost, so the first way into a cell is the best, and each is queued
        once. The queue is a ring of arrays, one for each cost up to ``dearest`` ahead. Edge costs
        must be whole and over 0. A cell beside one is queued again if a better way turns up.
        """
        self.begin(graph, sources)
        self._prepare_ring(dearest, len(sources))
        table, codes = graph.adjacency, graph.codes
        row_classes, column_classes, width = table.row_classes, table.column_classes, table.width
        first_moves, shifts, has_guards = table.first_moves, table.shifts, table.has_guards
        marks, totals, came_from, stamp = self.marks, self.totals, self.came_from, self.stamp
        fresh, fresh_moves, lengths = self.fresh, self.fresh_moves, self.lengths
        ring, room, last_bucket, max_cost = self.ring, self.room, self.last_bucket, self.max_cost
        first_watched, last_watched = self.first_watched, self.last_watched
        keeps_moves, keeps_totals = self.keeps_moves, len(self.goals) == 0
        # A processor cannot guess which cells are new, so it is quicker to list every neighbor and
        # then keep it or not. Python is quicker to skip it.
        skips = has_guards or not cython.compiled
        waiting, so_far, work, has_edges = len(sources), 0, 0, graph.has_edges
        with cython.nogil:
            for place in range(waiting):
                ring[place] = sources[place]
            lengths[0] = waiting
            while waiting and so_far <= max_cost:
                bucket, found = so_far & last_bucket, 0
                count, lengths[bucket] = lengths[bucket], 0
                if count * table.most_moves >= len(fresh):
                    with cython.gil:
                        self._widen_fresh(2 * count * table.most_moves)
                        fresh, fresh_moves = self.fresh, self.fresh_moves
                for place in range(bucket * room, bucket * room + count):
                    cell = ring[place]
                    if has_edges and graph.edge_rows[cell] and totals[cell] < so_far:
                        continue
                    if first_watched <= cell <= last_watched and self.settle(cell):
                        totals[cell] = so_far
                        return cell
                    kind = row_classes[cell // width] + column_classes[cell % width]
                    # Trying the shorter steps first keeps a path from zigzagging.
                    for move in range(first_moves[kind + 1] - 1, first_moves[kind] - 1, -1):
                        new = cell + shifts[move]
                        is_priced = has_edges and graph.edge_rows[new] != 0
                        if skips and (
                            (marks[new] == stamp and not is_priced)
                            or not codes[new]
                            or (has_guards and graph.is_guarded(cell, move))
                        ):
                            continue
                        fresh[found], fresh_moves[found] = new, move
                        if is_priced:
                            found += 1
                        else:
                            found += marks[new] != stamp
                            marks[new] = stamp
                    if cython.compiled:
                        work = pace(work + 8)
                waiting -= count
                for place in range(found):
                    new = fresh[place]
                    total = so_far + codes[new]
                    if total == so_far:
                        continue
                    if has_edges and graph.edge_rows[new]:
                        move = fresh_moves[place]
                        edges = graph.edge_rows[new - shifts[move]]
                        price = graph.edge_costs[edges + table.steps[move]]
                        if price == inf:
                            continue
                        if price > 0:
                            total = int(so_far + price)
                        if marks[new] == stamp and totals[new] <= total:
                            continue
                        marks[new], totals[new] = stamp, total
                    if keeps_moves:
                        came_from[new] = fresh_moves[place]
                    if keeps_totals:
                        totals[new] = total
                    bucket = total & last_bucket
                    count = lengths[bucket]
                    ring[bucket * room + count], lengths[bucket] = new, count + 1
                    waiting += 1
                    if count + 1 == room:
                        with cython.gil:
                            ring, room = self._widened_ring(), 2 * room
                so_far += 1
        return -1

    def _prepare_ring(self, dearest: int, sources: int) -> None:
        if not self.room:
            self._widen_fresh(1000)
        if self.last_bucket < dearest or self.room <= sources:
            self.last_bucket, self.room = (1 << dearest.bit_length()) - 1, max(200, sources + 1)
            self.ring = np.empty((self.last_bucket + 1) * self.room, np.int64).data
        self.lengths = np.zeros(self.last_bucket + 1, np.int64).data

    def _widen_fresh(self, length: int) -> None:
        """Make room for the cells that one bucket leads to."""
        self.fresh = np.empty(length, np.int64).data
        self.fresh_moves = np.empty(length, np.int32).data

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
        """List a settled cell if that was asked for, and say whether it is a goal."""
        if self.lists_cells:
            self.listed[self.settled] = cell
            self.settled += 1
        low, high = 0, len(self.goals)
        while low < high:
            middle = (low + high) >> 1
            if self.goals[middle] == cell:
                return True
            if self.goals[middle] < cell:
                low = middle + 1
            else:
                high = middle
        return False
