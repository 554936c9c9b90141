"""Making a path look straight, by putting its moves in another order.

On open ground a search may go along two sides of a parallelogram. The same moves, spread evenly as
in Bresenham's algorithm, follow the diagonal::

    > > > > v        > > v
            v            > > v
            *                *

A move's *kind* is its step and its price. A move is placed only where it has that same price, so
the path's cost does not change. Where the move that is due cannot be made, another goes first, and
so the path swerves round a small obstacle.
"""

from math import inf

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._graph import STOP
from gridgeom.paths._search import Search

# A path across open voxels can have this many kinds of move.
_MOST_KINDS = 9


def interleave(
    search: Search, path: Buffer, by_pairs: bool = False, keeps_prices: bool = False
) -> None:
    """Reorder a path of cells in place.

    ``by_pairs`` saves time on a path that has only two kinds of move wherever the ground is open.
    With ``keeps_prices``, only moves of one price change places, so every total stays as it was.
    """
    if search.graph.layers > 1 or len(path) < 3:
        # The order of the moves decides the turn costs.
        return
    if search.interleaver is None:
        search.interleaver = Interleaver()
    interleaver = search.interleaver
    interleaver.run(search, path, by_pairs, keeps_prices)


class Interleaver:
    def __init__(self) -> None:
        # For each kind: its step, its price, how many moves have it, and how many are placed.
        self.steps, self.counts, self.placed = (np.empty(_MOST_KINDS, np.int64).data for _ in "123")
        self.prices: Buffer = np.empty(_MOST_KINDS).data
        self.trial = np.empty(256, np.int64).data

    def run(self, search: Search, path: Buffer, by_pairs: bool, keeps_prices: bool) -> None:
        if len(self.trial) < len(path):
            self.trial = np.empty(2 * len(path), np.int64).data
        self.graph, self.flags, self.path = search.graph, search.flags, path
        self.keeps_prices, first, last = keeps_prices, 0, len(path) - 1
        # The whole path comes first, since on open ground it must follow one line.
        is_whole = not by_pairs and self._count(0, last, _MOST_KINDS) == last
        if not (is_whole and self._place(0, last)):
            # Otherwise it is cut into stretches that each have two kinds of move.
            while first < last:
                end = max(self._count(first, last, 2), first + 1)
                self._place_or_halve(first, end)
                first = end
        self.graph = None  # type: ignore[assignment]

    def _place_or_halve(self, first: int, last: int) -> None:
        if not self._place(first, last):
            middle = (first + last) >> 1
            self._count(first, middle, 2)
            self._place_or_halve(first, middle)
            self._count(middle, last, 2)
            self._place_or_halve(middle, last)

    def _count(self, first: int, last: int, most_kinds: int) -> int:
        """Count the kinds of move from one place on, and return where the stretch must end."""
        self.kinds = 0
        for place in range(first, last):
            cell = self.path[place]
            move = self.graph.move_between(cell, self.path[place + 1])
            if move < 0 or (place > first and self.flags[cell] & STOP):
                return place
            step, price = self.graph.adjacency.steps[move], self.graph.price_if_open(cell, move)
            # Free moves may lead anywhere, and in another order would come back to a cell.
            if not 0 < price < inf or (
                self.keeps_prices and self.kinds and price != self.prices[0]
            ):
                return place
            kind = 0
            while kind < self.kinds and (self.steps[kind] != step or self.prices[kind] != price):
                kind += 1
            if kind == self.kinds:
                if kind == most_kinds:
                    return place
                self.steps[kind], self.prices[kind], self.counts[kind] = step, price, 0
                self.kinds += 1
            self.counts[kind] += 1
        return last

    def _place(self, first: int, last: int) -> bool:
        """Spread the counted moves evenly. If that leads to a dead end, change nothing."""
        if self.kinds < 2:
            return True
        cell, length = self.path[first], last - first
        for kind in range(self.kinds):
            self.placed[kind] = 0
        for taken in range(1, length + 1):
            tried, new = 0, -1
            while new < 0:
                kind = self._furthest_behind(taken, length, tried)
                if kind < 0:
                    return False
                new, tried = (
                    self.graph.after_step(cell, self.steps[kind], self.prices[kind]),
                    tried | 1 << kind,
                )
                if new >= 0 and self.flags[new] and taken < length:
                    new = -1
            self.placed[kind] += 1
            self.trial[taken] = cell = new
        for taken in range(1, length):
            self.path[first + taken] = self.trial[taken]
        return True

    def _furthest_behind(self, taken: int, length: int, tried: int) -> int:
        """The kind that is furthest behind its share, of those with no bit in ``tried``; or -1."""
        best, most = -1, 0
        for kind in range(self.kinds):
            behind = self.counts[kind] * taken - self.placed[kind] * length
            is_left = self.placed[kind] < self.counts[kind] and not tried >> kind & 1
            if is_left and (best < 0 or behind > most):
                best, most = kind, behind
        return best
