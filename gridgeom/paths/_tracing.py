"""Tracing a path back from its end, so that of all the cheapest paths it looks the straightest.

A search finds what each cell costs, and most cells have several equally cheap ways in. The trace
takes the one that is nearest to the straight line between the path's ends.

Where a wall pushes the path far from that line, it would leave the line late and come back early.
So the furthest cell becomes a *corner*, and each *leg* between corners is traced again, along its
own line::

    . . . . * * * . . . .        . . . * * * * * . . .
    . . . . * # * . . . .        . * * * . # . * * * .
    S * * * * # * * * * G        S * . . . # . . . * G

A subclass of ``Tracer`` says which ways lead into a node.
"""

from array import array
from math import inf

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._queues import doubled
from gridgeom.paths._segments import Centers, Segment

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import sqrt

    from gridgeom._kernels.uncompiled import pace

# A path that strays no more than this many cells from its line has no corner.
_MOST_STRAY = 2.0
# Legs are cut into shorter legs this many times at most, so the time is in step with the length.
_MOST_CUTS = 3
# A path that strays further than this may have passed an obstacle on the wrong side.
_FAR = 3.0


class Trail:
    """A growing list of nodes, each with its total cost."""

    def __init__(self) -> None:
        self.nodes: Buffer = array("q", [0]) * 256
        self.totals: Buffer = array("d", [0]) * 256
        self.length = 0

    def append(self, node: int, total: float) -> int:
        if self.length == len(self.nodes):
            self._grow()
        self.nodes[self.length] = node
        self.totals[self.length] = total
        self.length += 1
        return 0

    def _grow(self) -> int:
        self.nodes = doubled(self.nodes)
        self.totals = doubled(self.totals)
        return 0


class NodeSet:
    """A set with a bit for each node. Python's own is several times slower."""

    def __init__(self) -> None:
        self.bits: Buffer = array("B", bytes(512))
        self.members = Trail()

    def add(self, node: int) -> bool:
        """Say whether the node is new."""
        if node >> 3 >= len(self.bits):
            self._grow(node)
        bit = 1 << (node & 7)
        if self.bits[node >> 3] & bit:
            return False
        self.members.append(node, 0.0)
        self.bits[node >> 3] |= bit
        return True

    def clear(self) -> None:
        for place in range(self.members.length):
            self.bits[self.members.nodes[place] >> 3] = 0
        self.members.length = 0

    def _grow(self, node: int) -> int:
        bits = np.zeros(2 * (node >> 3), np.uint8)
        bits[: len(self.bits)] = self.bits
        self.bits = bits.data
        return 0


class Tracer:
    """Nodes are the states of a graph, unless a subclass has more.

    The stack and the route list paths backward. So a leg's ``end`` is a lower place than its
    ``start``, and ``first`` is the node at its start.
    """

    def __init__(self) -> None:
        # The ways that are still to be tried; the legs being worked on; and the result.
        self.ways = Trail()
        self.stack = Trail()
        self.route = Trail()
        # For each way: its squared distance from the line, and the place that it would take on the
        # stack.
        self.strays: Buffer = array("d", [0]) * 256
        self.places: Buffer = array("q", [0]) * 256
        self.line = Segment()
        self.seen = NodeSet()
        # Totals that differ by no more than this are equal.
        self.tolerance = 0.0

    def add_way(self, node: int, total: float) -> int:
        """Note a way in, unless it is from a node that comes before the leg's start."""
        if total >= self.first_total - self.tolerance:
            self.ways.append(node, total)
        return 0

    def list_ways(self, node: int, total: float) -> int:
        """Call ``add_way`` for each node that may come just before this one.

        A way may prove to be a dead end. Of two that are as near to the line, the first is taken.
        """
        raise NotImplementedError

    def cell_of(self, node: int) -> int:
        return node

    def trace(
        self, centers: Centers, first: int, first_total: float, last: int, last_total: float
    ) -> int:
        """Fill ``route`` with a cheapest path between two nodes, from the last back."""
        self.centers = centers
        self.route.length = self.stack.length = 0
        self.stack.append(last, last_total)
        self.stack.append(first, first_total)
        self._choose_leg(0, 1)
        if not self._trace_leg(0, 1, _MOST_CUTS):
            raise AssertionError("the search found a path, but its ways lead to no start")
        return self.route.append(first, first_total)

    def cells(self) -> Buffer:
        """The route's cells, from the start. They are written over its nodes."""
        for place in range(self.route.length):
            self.route.nodes[place] = self.cell_of(self.route.nodes[place])
        return self.route.nodes[self.route.length - 1 :: -1]

    def totals(self) -> list[float]:
        """The total at each of those cells."""
        return [self.route.totals[place] for place in range(self.route.length - 1, -1, -1)]

    def _trace_leg(self, end: int, start: int, cuts_left: int) -> bool:
        """Add to the route the leg between two places on the stack, all but its start.

        Say whether it was found. Rounding may hide from a short leg what a longer one saw.
        """
        stack = self.stack
        bottom = new_end = stack.length
        if not self._descend(end, inf):
            return False
        furthest = self._furthest(new_end, stack.length - 1) if self.had_choice else 0.0
        # The descent takes a side before it sees the obstacle, so the other may be much nearer.
        while furthest > _FAR:
            next_end = stack.length
            if not self._descend(end, furthest / 2):
                break
            new_end = next_end
            furthest = self._furthest(new_end, stack.length - 1)
        new_start = stack.length - 1
        if furthest > _MOST_STRAY and cuts_left:
            self._cut_at_corners(new_end, new_start, cuts_left - 1)
        else:
            self._keep(new_end, new_start)
        stack.length = bottom
        return True

    def _cut_at_corners(self, end: int, start: int, cuts_left: int) -> int:
        done = end
        for corner in self._corners(end, start):
            self._choose_leg(done, corner)
            is_straight = self._furthest(done, corner) <= _MOST_STRAY
            if is_straight or not self._trace_leg(done, corner, cuts_left):
                self._keep(done, corner)
            done = corner
        return 0

    def _choose_leg(self, end: int, start: int) -> int:
        """Make the leg between two places on the stack the one that is being worked on."""
        self.first = self.stack.nodes[start]
        self.first_total = self.stack.totals[start]
        self.line.join(self.centers, self.cell_of(self.first), self.cell_of(self.stack.nodes[end]))
        return 0

    def _furthest(self, end: int, start: int) -> float:
        """The greatest distance from the line, between two places on the stack."""
        greatest = 0.0
        for place in range(end + 1, start):
            cell = self.cell_of(self.stack.nodes[place])
            greatest = max(greatest, self.line.squared_distance(cell))
        return sqrt(greatest)

    def _keep(self, end: int, start: int) -> int:
        for place in range(end, start):
            self.route.append(self.stack.nodes[place], self.stack.totals[place])
        return 0

    def _descend(self, end: int, limit: float) -> bool:
        """Push a path from a place on the stack to the leg's start, and say whether there is one.

        This is a depth-first search, which tries the way nearest to the line first, and none that
        is further from it than the limit.
        """
        stack = self.stack
        ways = self.ways
        bottom = stack.length
        self.seen.clear()
        ways.length = 0
        ways.append(stack.nodes[end], stack.totals[end])
        self.places[0] = bottom
        self.had_choice = False
        work = 0
        while ways.length:
            ways.length -= 1
            way = ways.length
            node = ways.nodes[way]
            total = ways.totals[way]
            if not self.seen.add(node):
                continue
            if limit < inf and self.line.squared_distance(self.cell_of(node)) > limit * limit:
                continue
            # Whatever was pushed since this way was listed has proved to be a dead end.
            stack.length = self.places[way]
            stack.append(node, total)
            if node == self.first:
                return True
            self.list_ways(node, total)
            while len(self.places) < ways.length:
                self.places = doubled(self.places)
                self.strays = doubled(self.strays)
            for listed in range(way, ways.length):
                self.places[listed] = stack.length
            if ways.length > way + 1:
                self.had_choice = True
                self._put_nearest_last(way)
            work = pace(work + 32)
        stack.length = bottom
        return False

    def _put_nearest_last(self, first_way: int) -> int:
        """Measure the ways that have just been listed, and sort them by insertion."""
        ways = self.ways
        for way in range(first_way, ways.length):
            node = ways.nodes[way]
            total = ways.totals[way]
            stray = self.line.squared_distance(self.cell_of(node))
            hole = way
            while hole > first_way and self.strays[hole - 1] <= stray:
                ways.nodes[hole] = ways.nodes[hole - 1]
                ways.totals[hole] = ways.totals[hole - 1]
                self.strays[hole] = self.strays[hole - 1]
                hole -= 1
            ways.nodes[hole] = node
            ways.totals[hole] = total
            self.strays[hole] = stray
        return 0

    def _corners(self, end: int, start: int) -> list[int]:
        """The places on the stack where a leg's distance from its line peaks, and then its start.

        A peak counts only if the distance rises to it, and falls from it, by over ``_MOST_STRAY``.
        """
        corners = []
        valley = peak = 0.0
        peak_place = end
        for place in range(end + 1, start + 1):
            distance = sqrt(self.line.squared_distance(self.cell_of(self.stack.nodes[place])))
            if peak - _MOST_STRAY > max(valley, distance):
                corners.append(peak_place)
                valley = peak = distance
            elif distance < valley:
                valley = peak = distance
            elif distance > peak:
                peak = distance
                peak_place = place
        corners.append(start)
        return corners
