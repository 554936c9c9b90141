"""Least-cost search over a graph."""

from math import inf
from typing import Any

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.grid._locator import Locator
from gridgeom.paths._graph import LOOK_UP, Graph, Heuristic
from gridgeom.paths._queues import Queue
from gridgeom.paths._turn_search import Movement

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace, will_read


class Search:
    """The working memory of one search at a time, kept so that the next need not clear it.

    Each search has its own ``stamp``. A cell is queued if its mark equals that, and settled if it
    is one more. Only such cells' totals and moves mean anything.
    """

    def __init__(self, totals: Buffer, *, keeps_moves: bool = True) -> None:
        self.totals, self.keeps_moves = totals, keeps_moves
        self.size = len(totals)
        self.marks = np.zeros(self.size, np.uint16).data
        # The move that led to each cell, or -1 for a source.
        self.came_from = np.empty(self.size, np.int32).data
        # The settled cells, cheapest first, if they were asked for. A path is written here too.
        self.listed = np.empty(self.size, np.int64).data
        self.stamp = self.settled = 0
        self.has_stops = self.has_initial = False
        # If this is set, totals count the turns of a game, and a stop ends only the turn.
        self.movement: Movement | None = None
        self.set_goals(np.empty(0, np.int64).data, inf, False)

    def set_goals(self, goals: Buffer, max_cost: float, lists_cells: bool) -> None:
        """Say when to stop: at any of the ascending ``goals``, or past ``max_cost``."""
        self.goals, self.max_cost, self.lists_cells = goals, max_cost, lists_cells
        # Only cells between these are listed, or can be goals.
        self.first_watched, self.last_watched = 0, self.size if lists_cells else -1
        if len(goals) and not lists_cells:
            self.first_watched, self.last_watched = self.goals[0], self.goals[len(goals) - 1]

    def set_stops(self, stops: Buffer | None) -> None:
        """Flag the cells that a route may start or end on, but not pass through."""
        self.has_stops = stops is not None
        if stops is not None:
            if len(stops) != self.size:
                raise ValueError("the stops do not fit the search")
            self.stops = stops

    def set_initial(self, initial: Buffer) -> None:
        """Give each source its starting cost. These must ascend, and the queue must be a heap."""
        self.initial, self.has_initial = initial, True

    def best_first(
        self, graph: Graph, sources: Buffer, queue: Queue, heuristic: Heuristic | None
    ) -> int:
        """A*, or without a heuristic Dijkstra's search. Return the goal reached, or -1."""
        self.begin(graph, sources)
        table, codes, costs, weights = graph.adjacency, graph.codes, graph.costs, graph.weights
        row_classes, column_classes, width = table.row_classes, table.column_classes, table.width
        first_moves, shifts, steps = table.first_moves, table.shifts, table.steps
        has_guards, has_edges, has_turns = table.has_guards, graph.has_edges, graph.has_turns
        marks, totals, came_from = self.marks, self.totals, self.came_from
        queued, closed, max_cost = self.stamp, self.stamp + 1, self.max_cost
        first_watched, last_watched = self.first_watched, self.last_watched
        has_stops, is_reversed, count = self.has_stops, graph.is_reversed, len(sources)
        # Sources with starting costs are queued one at a time, which keeps the heap small.
        fed = min(count, 1) if self.has_initial else count
        # A source that is a stop may be reached more cheaply from another. A route can leave it
        # only at its own starting cost, so such sources are expanded before the search proper.
        early = 0 if self.has_initial and has_stops else count
        # One test for both keeps the commonest case quick.
        adjusts_totals = has_turns or self.movement is not None
        has_links, work = graph.has_links, 0
        with cython.nogil:
            key = 0.0 if heuristic is None else heuristic.estimate(sources[0])
            queue.clear(key)
            for source in range(fed):
                queue.push(key + totals[sources[source]], sources[source])
            while True:
                # Choose the cell to expand.
                if early < count:
                    cell, so_far = sources[early], self.initial[early]
                    early += 1
                    if not self.stops[cell]:
                        continue
                else:
                    cell = queue.pop()
                    if cell < 0:
                        return -1
                    if fed < count and cell == sources[fed - 1]:
                        fed = self._feed(sources, fed, queue)
                    if marks[cell] == closed:
                        continue
                    marks[cell], so_far = closed, totals[cell]
                    if first_watched <= cell <= last_watched and self.settle(cell):
                        return cell
                    if has_stops and self.stops[cell] and came_from[cell] >= 0:
                        if self.movement is None:
                            continue
                        so_far = self.movement.next_turn(so_far)
                if cython.compiled:
                    work = pace(work + 32)
                if has_links:
                    self._follow_links(graph, cell, so_far, queue, heuristic)
                kind = row_classes[cell // width] + column_classes[cell % width]
                for move in range(first_moves[kind], first_moves[kind + 1]):
                    new = cell + shifts[move]
                    mark = marks[new]
                    if mark == closed or not codes[new]:
                        continue
                    # Price the move: by its own entry if it has one, and else by the cell entered.
                    price = -1.0
                    if has_edges:
                        edges = graph.edge_rows[new if is_reversed else cell]
                        price = graph.edge_costs[edges + steps[move]]
                        if price == inf:
                            continue
                    if price < 0:
                        paid = cell if is_reversed else new
                        code = codes[paid]
                        price = weights[steps[move]] * (costs[paid] if code == LOOK_UP else code)
                    total = so_far + price
                    if adjusts_totals:
                        price += graph.turn_costs[move] if has_turns else 0.0
                        total = self._after_move(so_far, price)
                    # Keep it if it is the best way in so far.
                    if total > (totals[new] if mark == queued else max_cost):
                        continue
                    if has_guards and graph.is_guarded(cell, move):
                        continue
                    if cython.compiled and has_edges and mark != queued:
                        edges = graph.edge_rows[new]
                        will_read(graph.edge_costs, edges, edges + len(weights) - 1)
                    if mark != queued or total < totals[new]:
                        marks[new], totals[new], came_from[new] = queued, total, move
                        queue.push(
                            total if heuristic is None else total + heuristic.estimate(new), new
                        )
                    # Of two equal ways in, the shorter step keeps a path from zigzagging.
                    elif (
                        0 <= came_from[new] < graph.move_count
                        and steps[move] > steps[came_from[new]]
                    ):
                        came_from[new] = move

    def _after_move(self, so_far: float, price: float) -> float:
        return so_far + price if self.movement is None else self.movement.after_move(so_far, price)

    def _follow_links(
        self, graph: Graph, cell: int, so_far: float, queue: Queue, heuristic: Heuristic | None
    ) -> int:
        link = graph.first_links[cell]
        while graph.link_starts[link] == cell:
            new, total = graph.link_ends[link], self._after_move(so_far, graph.link_costs[link])
            mark = self.marks[new]
            is_better = total < self.totals[new] if mark == self.stamp else total <= self.max_cost
            if is_better and mark != self.stamp + 1 and graph.codes[new]:
                self.marks[new], self.totals[new] = self.stamp, total
                self.came_from[new] = graph.move_count + link
                queue.push(total if heuristic is None else total + heuristic.estimate(new), new)
            link += 1
        return 0

    def _feed(self, sources: Buffer, fed: int, queue: Queue) -> int:
        """Queue the next source that is not settled, and return how many have been dealt with."""
        while fed < len(sources):
            cell = sources[fed]
            fed += 1
            if self.marks[cell] == self.stamp:
                queue.push(self.totals[cell], cell)
                break
        return fed

    def trace(self, graph: Graph, cell: int) -> int:
        """List the path from a settled cell back to its source, and return its length."""
        length = 0
        while True:
            self.listed[length] = cell
            length += 1
            if self.came_from[cell] < 0:
                return length
            cell = graph.cell_before(cell, self.came_from[cell])

    def list_settled(
        self, graph: Graph, locator: Locator, layer_size: int, gives_ints: bool, found: Any
    ) -> list[tuple[float, int, int, int]]:
        """Put each listed cell and its cost in ``found``: cheapest first, then in reading order.

        Return, in that order, each state's cost, its cell, itself and the state before it.
        """
        records = []
        for place in range(self.settled):
            state = self.listed[place]
            move, total = self.came_from[state], self.totals[state]
            before = state if move < 0 else graph.cell_before(state, move)
            cost = int(total) if gives_ints and total < inf else total
            records.append((cost, state % layer_size, state, before))
        records.sort()
        for record in records:
            found.setdefault(locator.cell(record[1]), record[0])
        return records

    def begin(self, graph: Graph, sources: Buffer) -> int:
        """Take a new stamp, and mark the sources, which must be distinct."""
        if graph.adjacency.size != self.size or (
            self.has_initial and len(self.initial) != len(sources)
        ):
            raise ValueError("the search does not fit the graph")
        if self.stamp > 65000:
            self.marks, self.stamp = np.zeros(self.size, np.uint16).data, 0
        self.stamp += 2
        self.settled = 0
        for source in range(len(sources)):
            cell = sources[source]
            if not 0 <= cell < self.size or self.marks[cell] == self.stamp:
                raise ValueError("the sources must be distinct cells of the graph")
            self.marks[cell], self.came_from[cell] = self.stamp, -1
            self.totals[cell] = self.initial[source] if self.has_initial else 0.0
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
