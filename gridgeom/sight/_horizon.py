"""The horizon in one sector around a viewer, after Haverkort and Toma's model of layers.

A line of sight has the direction ``t = column / depth``. Along the ring at one depth, the ground's
height over the eye, divided by the depth, is piecewise linear in ``t``. The horizon is the upper
envelope of those functions for the rings so far.

Each piece of the horizon is the line ``base + slope * t``, from the end of the piece before to its
own end. The first and the last go on without end.

Merging a ring visits every piece. On a narrow strip the pieces can far outnumber a ring's cells, so
they are then moved to an *older* horizon, which is merged into only now and then and is read by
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
_INITIAL_HEIGHT = -1e300
# How many times more pieces a horizon may have than the ring, or than the next newer horizon.
_GROWTH = 8
# This many cells of a ring are tested together for being hidden.
_BLOCK = 8


class Horizon:
    """The upper envelope of the rings so far, as a list of linear pieces.

    ``table`` has three numbers for each piece: its end, its base and its slope. A piece is known by
    the index of the first of them. The table has two halves. The pieces are in one, from ``first``
    up to ``stop``, and a merge writes the new ones to the other.
    """

    def __init__(self) -> None:
        self.table: Buffer = np.empty(6 * 128).data
        self.older: Horizon
        self.clear()

    def clear(self) -> None:
        self._clear_pieces()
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
        self._begin_merge(start, size, slack)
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
            if self._is_above(needed, piece, right, end):
                for column in range(least, most):
                    heights[column] = needed
                right = end
                continue

            # Otherwise the ground between each cell and the next is merged in as a line.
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
        self._finish_merge(right)

        if self.levels > 1:
            for column in range(size):
                older = self.older.height_at(1.0 * (first + column) / depth)
                heights[column] = max(heights[column], older)
        self._move_to_older(start, right, _GROWTH * size)
        return 0

    def height_at(self, t: float) -> float:
        """Find the height in one direction by bisection, here and in the older horizons."""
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

    def _is_above(self, height: float, piece: int, left: float, right: float) -> bool:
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

    def _move_to_older(self, left: float, right: float, most: int) -> int:
        """If there are over ``most`` pieces, merge them into the older horizon and start afresh.

        Only the directions from ``left`` to ``right`` are kept.
        """
        count = (self.stop - self.first) // 3
        if count <= most:
            return 0
        if self.levels == 1:
            with cython.gil:
                self.older = Horizon()

        self.older._begin_merge(left, count, self.slack)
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
        self.older._finish_merge(right)

        self.older._move_to_older(left, right, _GROWTH * most)
        self._clear_pieces()
        self.levels = self.older.levels + 1
        return 0

    def _clear_pieces(self) -> None:
        self.first = 0
        self.stop = 3
        self.table[0] = inf
        self.table[1] = _INITIAL_HEIGHT
        self.table[2] = 0.0

    def _begin_merge(self, left: float, lines: int, slack: float) -> int:
        """Start a merge of so many lines, from left to right."""
        # Every overlap of an old piece and a new one can split in two.
        half = 2 * (self.stop - self.first + 3 * lines)
        if 2 * half > len(self.table):
            with cython.gil:
                self._grow_table(4 * half)

        # The new pieces go in the half that the old ones are not in.
        self.new_first = 0 if self.first else len(self.table) // 2
        self.new_stop = self.new_first
        # The new horizon is written as far as ``done``. No old piece before ``kept`` reaches past.
        self.done = left
        self.kept = self.first
        self.slack = slack
        return 0

    def _merge_line(self, piece: int, left: float, right: float, base: float, slope: float) -> int:
        """Compare a line with each old piece from this one, and return the last that it meets."""
        while True:
            stop = min(self.table[piece], right)
            base_gap = base - self.table[piece + 1] - self.slack
            slope_gap = slope - self.table[piece + 2]
            # These are how far the line is above the old piece, at each end of their overlap.
            before = base_gap + slope_gap * left
            after = base_gap + slope_gap * stop
            if before > 0 and after > 0:
                self._write_line(left, stop, base, slope)
            elif before > 0 or after > 0:
                crossing = min(left + (stop - left) * (before / (before - after)), stop)
                if before > 0:
                    self._write_line(left, crossing, base, slope)
                else:
                    self._write_line(crossing, stop, base, slope)
            if stop == right:
                return piece
            left = stop
            piece = piece + 3

    def _write_line(self, left: float, right: float, base: float, slope: float) -> None:
        """Put a line in the new horizon. If its last piece is the same line, that is lengthened."""
        if right <= left:
            return
        self._copy_old_until(left)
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

    def _copy_old_until(self, t: float) -> None:
        """Extend the new horizon as far as ``t`` with the pieces of the old one."""
        done = self.done
        piece = self.kept
        while done < t:
            if self.table[piece] > done:
                done = min(self.table[piece], t)
                self._append(done, self.table[piece + 1], self.table[piece + 2])
            if done < t:
                piece += 3
        self.done = done
        self.kept = piece

    def _append(self, end: float, base: float, slope: float) -> None:
        piece = self.new_stop
        self.new_stop = self.new_stop + 3
        self.table[piece] = end
        self.table[piece + 1] = base
        self.table[piece + 2] = slope

    def _finish_merge(self, right: float) -> None:
        self._copy_old_until(right)
        self.first = self.new_first
        self.stop = self.new_stop
        self.table[self.stop - 3] = inf

    def _grow_table(self, size: int) -> None:
        table = np.empty(size)
        used = self.stop - self.first
        table[:used] = self.table[self.first : self.stop]
        self.table = table.data
        self.first = 0
        self.stop = used
