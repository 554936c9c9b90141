"""Following the borders of *pieces*: sets of equal cells that are joined by their sides.

A border is followed clockwise round its piece, an edge at a time. An edge is a cell and the number
of one of its sides, and it ends at that cell's corner of the same number. Side 0 faces north.
"""

from typing import Any

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom._limits import check_size

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import count_ones, pace


class Borders:
    """Follows borders by contour tracing, and collects the corners at which they bend.

    ``ahead`` has four numbers for each side, which are the offsets to two neighbors.

    The first neighbor is the next one clockwise, and the second is across the next side. On hexes
    they are the same. ``bends`` has a byte for each pair of sides: 1 unless they lie in one line.
    """

    def __init__(self, ahead: Buffer, bends: Buffer) -> None:
        self.ahead = ahead
        self.bends = bends
        self.sides = len(ahead) // 4
        if len(bends) != self.sides**2:
            raise ValueError("the bends do not fit the sides")
        self.corners: Buffer = np.empty(3000, np.int64).data
        self.used = 0

    def use_runs(self, locator: Any, runs: Any, pieces: Buffer) -> None:
        """Take the cells from a grid's runs, given the piece of each run."""
        self.locator = locator
        self.pieces = pieces
        self.is_sparse = False
        self.starts = runs.starts.data
        self.ranks = runs.ranks.data
        self.exists = runs.exists.data
        self.is_done = np.zeros(runs.size, np.uint8).data

    def use_keys(self, keys: Buffer, pitch: int, pieces: Buffer) -> None:
        """Take the cells from their ascending keys, ``b * pitch + a``, given the piece of each."""
        self.keys = keys
        self.pitch = pitch
        self.pieces = pieces
        self.is_sparse = True
        self.is_done = np.zeros(len(keys), np.uint8).data

    def follow(self, firsts: Buffer, seconds: Buffer, rings: Buffer) -> int:
        """Follow every border from some cells' north sides, and return how many rings there are.

        ``firsts`` and ``seconds`` are those cells' axes. Each corner at which a ring bends goes in
        ``corners`` as a cell's two axes and a number, and the ring's first is repeated at its end.
        ``rings`` gets three numbers for each: its piece, the place of the cell that it started
        from, and the count of corners so far.
        """
        if not 3 * len(firsts) == 3 * len(seconds) == len(rings):
            raise ValueError("the rings do not fit the cells")
        count = 0
        with cython.nogil:
            for start in range(len(firsts)):
                cell = self._index_of(firsts[start], seconds[start])
                if not self.is_done[cell]:
                    piece = self._piece_of(cell)
                    self._follow_ring(firsts[start], seconds[start], piece)
                    rings[3 * count] = piece
                    rings[3 * count + 1] = start
                    rings[3 * count + 2] = self.used // 3
                    count += 1
        return count

    def _follow_ring(self, first_a: int, first_b: int, piece: int) -> int:
        """Add the corners of the ring that starts on a cell's north side."""
        a = first_a
        b = first_b
        side = 0
        first_corner = self.used
        while True:
            if side == 0:
                self.is_done[self._index_of(a, b)] = 1

            # The next edge belongs to the first of the two neighbors that is in the piece. If
            # neither is, it is this cell's next side.
            # Where a piece meets itself at a corner alone, the border crosses over to the other
            # square. That makes two rings, where turning would make one that touches itself.
            next_a = a + self.ahead[4 * side]
            next_b = b + self.ahead[4 * side + 1]
            next_side = side - 1 if side else self.sides - 1
            if self._piece_of(self._index_of(next_a, next_b)) != piece:
                next_a = a + self.ahead[4 * side + 2]
                next_b = b + self.ahead[4 * side + 3]
                next_side = side
                if self._piece_of(self._index_of(next_a, next_b)) != piece:
                    next_a = a
                    next_b = b
                    next_side = side + 1 if side + 1 < self.sides else 0

            if self.bends[side * self.sides + next_side]:
                self._add_corner(a, b, side)
            a = next_a
            b = next_b
            side = next_side
            if side == 0 and a == first_a and b == first_b:
                break

        # Repeating the first corner closes the ring.
        a = self.corners[first_corner]
        b = self.corners[first_corner + 1]
        return self._add_corner(a, b, self.corners[first_corner + 2])

    def _add_corner(self, a: int, b: int, corner: int) -> int:
        if self.used == len(self.corners):
            with cython.gil:
                self.corners = _doubled(self.corners)
        self.corners[self.used] = a
        self.corners[self.used + 1] = b
        self.corners[self.used + 2] = corner
        self.used += 3
        # Once in every 2**18 corners, report enough work for Ctrl-C to be seen.
        if self.used & 0x3FFFF == 0:
            pace(0xFFFFFF)
        return 0

    def _index_of(self, a: int, b: int) -> int:
        """A cell's flat index or the place of its key; or -1 if there is no such cell."""
        if not self.is_sparse:
            return self.locator.at(a, b, 0)
        # The keys ascend, so a binary search finds the cell.
        key = b * self.pitch + a
        low = 0
        high = len(self.keys) - 1
        while low < high:
            middle = (low + high) >> 1
            if self.keys[middle] < key:
                low = middle + 1
            else:
                high = middle
        return low if self.keys[low] == key else -1

    def _piece_of(self, cell: int) -> int:
        """The piece that a cell is in, or -1 if it is in none."""
        if cell < 0:
            return -1
        if self.is_sparse:
            return self.pieces[cell]
        # The runs are kept as bits, 64 cells to a word.
        word = cell >> 6
        bit = cell & 63
        if not (self.exists[word] >> bit) & 1:
            return -1
        # A word's rank is the number of its last run, so count back over those after the cell.
        later_runs = count_ones(self.starts[word] >> bit >> 1)
        return self.pieces[self.ranks[word] - later_runs]


def _doubled(corners: Buffer) -> Buffer:
    check_size(len(corners) // 3 * 16, "the outline")
    longer = np.empty(2 * len(corners), np.int64)
    longer[: len(corners)] = corners
    return longer.data
