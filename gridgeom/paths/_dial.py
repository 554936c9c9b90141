"""Dial's search: Dijkstra's, for moves that cost small whole numbers over 0.

The queue is a ring of buckets, one for each cost that a move can add. A bucket is worked in two
passes. The first lists the cells that its moves lead to, and the second queues them. That keeps the
test for a new cell, which a processor cannot predict, from being a branch.
"""

from math import inf

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._graph import STOP
from gridgeom.paths._search import Search

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class Ring:
    """The buckets, as the rows of one table of ``cells``, and the list of the first pass."""

    def __init__(self) -> None:
        self.last_bucket = self.room = 0
        self.found: Buffer = np.empty(1000, np.int64).data
        self.found_moves: Buffer = np.empty(1000, np.int32).data

    def start(self, sources: Buffer, highest_cost: int) -> int:
        """Empty the buckets, and put the sources in the first."""
        if self.last_bucket < highest_cost or self.room <= len(sources):
            # With a power of two of them, a cost's bucket is its low bits.
            self.last_bucket = (1 << highest_cost.bit_length()) - 1
            self.room = max(200, len(sources) + 1)
            self.cells: Buffer = np.empty((self.last_bucket + 1) * self.room, np.int64).data
            self.lengths: Buffer = np.empty(self.last_bucket + 1, np.int64).data
        for bucket in range(self.last_bucket + 1):
            self.lengths[bucket] = 0
        for place in range(len(sources)):
            self.cells[place] = sources[place]
        self.lengths[0] = len(sources)
        return 0

    def make_room_to_find(self, count: int) -> int:
        with cython.gil:
            self.found = np.empty(2 * count, np.int64).data
            self.found_moves = np.empty(2 * count, np.int32).data
        return 0

    def widen(self) -> int:
        """Double the room in every bucket."""
        with cython.gil:
            self.cells = _widened(self.cells, self.room)
        self.room *= 2
        return 0


def _widened(cells: Buffer, room: int) -> Buffer:
    wider = np.empty((len(cells) // room, 2 * room), np.int64)
    wider[:, :room] = np.reshape(cells, (-1, room))
    return wider.ravel().data


def dial(search: Search, highest_cost: int) -> int:
    """Search where a move costs the code of the cell entered. Return the goal reached, or -1.

    Cells are expanded in order of cost, and every way into a cell costs the same. So the first
    way in is the best, and each cell is queued once.

    The exception is a *priced* cell, which is at either end of a link or of a move that has a
    price of its own. It is queued again whenever a cheaper way in turns up, as in Dijkstra's
    search.
    """
    if search.ring is None:
        search.ring = Ring()
    graph = search.graph
    ring = search.ring
    ring.start(search.sources, highest_cost)

    # The loop reads these as local variables, which is quicker whether it is compiled or not.
    table = graph.adjacency
    codes = graph.codes
    has_edges = graph.has_edges
    if has_edges:
        edge_rows = graph.edge_rows
    row_classes = table.row_classes
    column_classes = table.column_classes
    width = table.width
    first_moves = table.first_moves
    shifts = table.shifts
    has_guards = table.has_guards
    marks = search.marks
    totals = search.totals
    came_from = search.came_from
    stamp = search.stamp
    first_watched = search.first_watched
    last_watched = search.last_watched
    max_cost = search.max_cost
    has_stops = search.has_stops
    keeps_moves = search.keeps_moves

    # A path can be traced from the totals alone. Writing them in 32 bits, and nothing else, saves a
    # quarter of the time.
    has_goals = len(search.goals) > 0
    search.has_short_totals = has_goals
    short_totals = search.short_totals
    if has_goals:
        short_totals[search.sources[0]] = 0
    cells = ring.cells
    room = ring.room
    lengths = ring.lengths
    last_bucket = ring.last_bucket
    found = ring.found
    found_moves = ring.found_moves

    # Usually every neighbor is listed with no test. Each is tested first if its move may have a
    # guard, or in Python, which is quicker to skip a cell than to list it and then drop it.
    skips = has_guards or not cython.compiled
    # One flag for that and for priced cells keeps the commonest case quick.
    has_special_cases = skips or has_edges
    waiting = len(search.sources)
    so_far = 0
    work = 0
    with cython.nogil:
        while waiting and so_far <= max_cost:
            # Take the bucket of the cells that cost so_far.
            bucket = so_far & last_bucket
            listed = 0
            count = lengths[bucket]
            lengths[bucket] = 0
            waiting -= count
            if count * table.most_moves + graph.link_count >= len(found):
                ring.make_room_to_find(count * table.most_moves + graph.link_count)
                with cython.gil:
                    found = ring.found
                    found_moves = ring.found_moves

            # First pass: settle each cell, and list the neighbors that are new or priced.
            for place in range(bucket * room, bucket * room + count):
                cell = cells[place]
                # A priced cell may have been settled already, from a cheaper bucket.
                if has_edges and edge_rows[cell] and totals[cell] < so_far:
                    continue
                if first_watched <= cell <= last_watched and search.visit(cell):
                    return cell
                if has_stops and so_far and search.flags[cell] & STOP:
                    continue
                if has_edges and edge_rows[cell] and graph.has_links:
                    link = graph.first_links[cell]
                    while graph.link_starts[link] == cell:
                        found[listed] = graph.link_ends[link]
                        found_moves[listed] = graph.move_count + link
                        listed += 1
                        link += 1
                kind = row_classes[cell // width] + column_classes[cell % width]
                # Trying the shorter steps first keeps a path from zigzagging.
                for move in range(first_moves[kind + 1] - 1, first_moves[kind] - 1, -1):
                    new = cell + shifts[move]
                    found[listed] = new
                    found_moves[listed] = move
                    if has_special_cases:
                        is_priced = has_edges and edge_rows[new] != 0
                        if skips and (
                            (marks[new] >= stamp and not is_priced)
                            or not codes[new]
                            or (has_guards and graph.is_guarded(cell, move))
                        ):
                            continue
                        if is_priced:
                            listed += 1
                            continue
                    # Every neighbor is written down, and the next one overwrites it unless new.
                    listed += marks[new] < stamp
                    marks[new] = stamp
                if cython.compiled:
                    work = pace(work + 8)

            # Second pass: queue those that are not walls; a priced one, only if this way is better.
            for place in range(listed):
                new = found[place]
                move = found_moves[place]
                if not codes[new]:
                    continue
                total = so_far + codes[new]
                if has_edges and edge_rows[new]:
                    if move < graph.move_count:
                        owner = new if graph.is_reversed else new - shifts[move]
                        price = graph.edge_costs[edge_rows[owner] + table.steps[move]]
                    else:
                        price = graph.link_costs[move - graph.move_count]
                    if price == inf:
                        continue
                    if price > 0:
                        total = int(so_far + price)
                    if marks[new] > stamp or (marks[new] == stamp and totals[new] <= total):
                        continue
                    marks[new] = stamp
                    totals[new] = total
                if has_goals:
                    short_totals[new] = total
                else:
                    totals[new] = total
                    if keeps_moves:
                        came_from[new] = move
                bucket = total & last_bucket
                count = lengths[bucket]
                cells[bucket * room + count] = new
                lengths[bucket] = count + 1
                waiting += 1
                if count + 1 == room:
                    ring.widen()
                    with cython.gil:
                        cells = ring.cells
                        room = ring.room
            so_far += 1
    return -1
