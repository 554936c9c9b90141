"""The horizon in one sector around a viewer, after Haverkort and Toma's model of layers.

A way of looking is ``t = column / depth``. Along the ring at one depth, the ground's height over
the eye, divided by the depth, is piecewise linear in ``t``. The horizon is the upper envelope of
those functions for the rings so far.

Each piece of the horizon is the line ``base + slope * t``, from the end of the piece before to its
own end. The first and the last go on without end.

Merging a ring visits every piece. On a narrow strip the pieces can far outnumber a ring's cells, so
they are then handed on to an *older* horizon, which is merged into only now and then and is read by
bisection. That may have an older one in turn. This is Bentley and Saxe's logarithmic method.
"""

from math import inf

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython

# The horizon before the first ring. It is finite, so that differences from it are never NaN.
_ABYSS = -1e300
# How many times more pieces a horizon may have than the ring, or than the next newer horizon.
_GROWTH = 8
_BLOCK = 8


class Horizon:
    """``table`` has three numbers for each piece: its end, its base and its slope.

    It has two halves. The pieces are in the one that starts at ``first``, and a merge writes the
    new ones to the other.
    """

    def __init__(self) -> None:
        self.table: Buffer = np.empty(6 * 128).data
        self.older: Horizon
        self.clear()

    def clear(self) -> None:
        self._empty()
        # How many horizons hold the rings so far: this one, and the older ones in use.
        self.levels = 1

    def add_ring(
        self,
        depth: int,
        first: int,
        ground: Buffer,
        size: int,
        lift: float,
        slack: float,
        heights: Buffer,
    ) -> int:
        """Merge in a ring, and give in ``heights`` what the horizon was at each of its cells.

        The ring is ``size`` cells, at least 2, from column ``first`` on. The horizon to either
        side of it is dropped. Where a cell would be plainly hidden even if it were raised by
        ``lift``, its height may be a lower one that still hides it.

        A new line is taken only where it is over ``slack`` above the old horizon, which must be
        more than rounding can explain. Then the horizon never sinks, so the errors of many merges
        do not add up: it stays within twice the slack of the true one, for each of its ``levels``.
        """
        start = 1.0 * first / depth
        per_depth = 1.0 / depth
        self._begin(start, size, slack)
        piece = self.first
        right = start
        for block in range((size + _BLOCK - 2) // _BLOCK):
            least = block * _BLOCK
            most = min((block + 1) * _BLOCK, size - 1)
            while self.table[piece] <= right:
                piece += 3
            # Much of a ring is hidden, and a whole block of it can be found so at once.
            highest = ground[most]
            for column in range(least, most):
                highest = max(highest, ground[column])
            end = 1.0 * (first + most) / depth
            needed = (highest + lift) * per_depth + 64 * slack
            if self._is_over(needed, piece, right, end):
                for column in range(least, most):
                    heights[column] = needed
                right = end
                continue
            for column in range(least, most):
                left = right
                right = (first + column + 1.0) / depth
                while self.table[piece] <= left:
                    piece += 3
                heights[column] = self.table[piece + 1] + self.table[piece + 2] * left
                slope = ground[column + 1] - ground[column]
                base = (ground[column] - (first + column) * slope) / depth
                piece = self._merge_line(piece, left, right, base, slope)
        while self.table[piece] < right:
            piece += 3
        heights[size - 1] = self.table[piece + 1] + self.table[piece + 2] * right
        self._finish(right)
        for column in range(size if self.levels > 1 else 0):
            older = self.older.height_at(1.0 * (first + column) / depth)
            heights[column] = max(heights[column], older)
        self._hand_on(start, right, _GROWTH * size)
        return 0

    def height_at(self, t: float) -> float:
        low = 0
        high = (self.stop - self.first) // 3 - 1
        while low < high:
            middle = (low + high) >> 1
            if self.table[self.first + 3 * middle] <= t:
                low = middle + 1
            else:
                high = middle
        piece = self.first + 3 * low
        height = self.table[piece + 1] + self.table[piece + 2] * t
        return max(height, self.older.height_at(t)) if self.levels > 1 else height

    def _is_over(self, height: float, piece: int, left: float, right: float) -> bool:
        """Whether the horizon is higher than this all the way, from a piece on."""
        while True:
            stop = min(self.table[piece], right)
            base = self.table[piece + 1]
            slope = self.table[piece + 2]
            if base + min(slope * left, slope * stop) <= height:
                return False
            if stop == right:
                return True
            left = stop
            piece = piece + 3

    def _hand_on(self, left: float, right: float, most: int) -> int:
        """If there are more pieces than this, move them to the older horizon, between two ways."""
        count = (self.stop - self.first) // 3
        if count <= most:
            return 0
        if self.levels == 1:
            with cython.gil:
                self.older = Horizon()
        self.older._begin(left, count, self.slack)
        piece = self.older.first
        end = left
        for own in range(self.first, self.stop, 3):
            start = end
            end = min(self.table[own], right)
            while self.older.table[piece] <= start:
                piece += 3
            piece = self.older._merge_line(
                piece, start, end, self.table[own + 1], self.table[own + 2]
            )
        self.older._finish(right)
        self.older._hand_on(left, right, _GROWTH * most)
        self._empty()
        self.levels = self.older.levels + 1
        return 0

    def _empty(self) -> None:
        self.first = 0
        self.stop = 3
        self.table[0] = inf
        self.table[1] = _ABYSS
        self.table[2] = 0.0

    def _begin(self, left: float, lines: int, slack: float) -> int:
        """Start a merge of so many lines, from left to right."""
        # Every overlap of an old piece and a new one can split in two.
        half = 2 * (self.stop - self.first + 3 * lines)
        if 2 * half > len(self.table):
            with cython.gil:
                self._widen(4 * half)
        self.new_first = self.new_stop = 0 if self.first else len(self.table) // 2
        # The new horizon is written as far as ``done``. No old piece before ``kept`` reaches past.
        self.done = left
        self.kept = self.first
        self.slack = slack
        return 0

    def _merge_line(self, piece: int, left: float, right: float, base: float, slope: float) -> int:
        """Compare a line with each old piece from this one, and return the last that it meets."""
        while True:
            stop = min(self.table[piece], right)
            lead = base - self.table[piece + 1] - self.slack
            gain = slope - self.table[piece + 2]
            before = lead + gain * left
            after = lead + gain * stop
            if before > 0 and after > 0:
                self._take(left, stop, base, slope)
            elif before > 0 or after > 0:
                crossing = min(left + (stop - left) * (before / (before - after)), stop)
                if before > 0:
                    self._take(left, crossing, base, slope)
                else:
                    self._take(crossing, stop, base, slope)
            if stop == right:
                return piece
            left = stop
            piece = piece + 3

    def _take(self, left: float, right: float, base: float, slope: float) -> None:
        """Put a line in the new horizon. If its last piece is the same line, that is lengthened."""
        if right <= left:
            return
        self._keep_until(left)
        last = self.new_stop - 3
        self.done = right
        if (
            last >= self.new_first
            and self.table[last + 1] == base
            and self.table[last + 2] == slope
        ):
            self.table[last] = right
        else:
            self._append(right, base, slope)

    def _keep_until(self, t: float) -> None:
        """Carry the new horizon on along the old one."""
        done = self.done
        piece = self.kept
        while done < t:
            if self.table[piece] > done:
                done = min(self.table[piece], t)
                self._append(done, self.table[piece + 1], self.table[piece + 2])
            piece += 3 * (done < t)
        self.done = done
        self.kept = piece

    def _append(self, end: float, base: float, slope: float) -> None:
        piece = self.new_stop
        self.new_stop = self.new_stop + 3
        self.table[piece] = end
        self.table[piece + 1] = base
        self.table[piece + 2] = slope

    def _finish(self, right: float) -> None:
        self._keep_until(right)
        self.first = self.new_first
        self.stop = self.new_stop
        self.table[self.stop - 3] = inf

    def _widen(self, size: int) -> None:
        table = np.empty(size)
        table[: self.stop - self.first] = self.table[self.first : self.stop]
        self.table, self.first, self.stop = table.data, 0, self.stop - self.first
