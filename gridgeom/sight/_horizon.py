"""The horizon in one sector around a viewer, after Haverkort and Toma's model of layers.

A way of looking is ``t = column / depth``. Along the ring at one depth, the ground's height over
the eye, divided by the depth, is piecewise linear in ``t``. The horizon is the upper envelope of
those functions for the rings so far.

Each piece of the horizon is the line ``base + slope * t``, from the end of the piece before to its
own end. The first and the last go on without end.
"""

from math import inf
from typing import Any

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython

# The horizon before the first ring. It is finite, so that differences from it are never NaN.
_ABYSS = -1e300


class Horizon:
    def __init__(self) -> None:
        self.ends: Buffer
        self.bases: Buffer
        self.slopes: Buffer
        self.count = 0
        self._make_room(128)

    def clear(self) -> None:
        self.count, self.ends[0], self.bases[0], self.slopes[0] = 1, inf, _ABYSS, 0.0

    def add_ring(
        self, depth: int, first: int, ground: Buffer, size: int, slack: float, heights: Buffer
    ) -> int:
        """Merge in a ring, and give in ``heights`` what the horizon was at each of its cells.

        The ring is ``size`` cells, at least 2, from column ``first`` on. The horizon to either
        side of it is dropped.

        A new line is taken only where it is over ``slack`` above the old horizon, which must be
        more than rounding can explain. Then the horizon never sinks, so the errors of many merges
        do not add up: it stays within twice the slack of the true one.
        """
        # Every overlap of an old piece and a new one can split in two.
        if 2 * (self.count + size) > len(self.ends):
            with cython.gil:
                self._make_room(4 * (self.count + size))
        piece = self.new_count = 0
        right, per_depth, is_skipping = 1.0 * first / depth, 1.0 / depth, False
        for column in range(size - 1):
            left, right = right, (first + column + 1.0) / depth
            while self.ends[piece] <= left:
                piece += 1
            old_base, old_slope = self.bases[piece], self.slopes[piece]
            heights[column] = old_base + old_slope * left
            # Most of a ring is hidden. While it is under one piece there is nothing to merge.
            if (
                right < self.ends[piece]
                and ground[column] * per_depth <= heights[column]
                and ground[column + 1] * per_depth <= old_base + old_slope * right
            ):
                is_skipping = True
                continue
            if is_skipping:
                self._extend(left, old_base, old_slope)
                is_skipping = False
            slope = ground[column + 1] - ground[column]
            base = (ground[column] - (first + column) * slope) / depth
            # Compare the new line with each old piece, at both ends of their overlap.
            while True:
                old_base, old_slope = self.bases[piece], self.slopes[piece]
                stop = min(self.ends[piece], right)
                before = (base - old_base - slack) + (slope - old_slope) * left
                after = (base - old_base - slack) + (slope - old_slope) * stop
                if (before > 0) != (after > 0):
                    crossing = min(left + (stop - left) * (before / (before - after)), stop)
                    if before > 0:
                        self._extend(crossing, base, slope)
                    else:
                        self._extend(crossing, old_base, old_slope)
                if after > 0:
                    self._extend(stop, base, slope)
                else:
                    self._extend(stop, old_base, old_slope)
                if stop == right:
                    break
                left, piece = stop, piece + 1
        if is_skipping:
            self._extend(right, self.bases[piece], self.slopes[piece])
        heights[size - 1] = self.bases[piece] + self.slopes[piece] * right
        self._keep_new()
        return 0

    def _extend(self, end: float, base: float, slope: float) -> None:
        """Carry the new horizon on to ``end``, along its last piece if that is the same line."""
        last = self.new_count - 1
        if last >= 0 and (
            (self.new_bases[last] == base and self.new_slopes[last] == slope)
            or self.new_ends[last] == end
        ):
            self.new_ends[last] = end
            return
        self.new_count, last = last + 2, last + 1
        self.new_ends[last], self.new_bases[last], self.new_slopes[last] = end, base, slope

    def _keep_new(self) -> None:
        self.count = self.new_count
        for piece in range(self.count):
            self.ends[piece] = self.new_ends[piece]
            self.bases[piece], self.slopes[piece] = self.new_bases[piece], self.new_slopes[piece]
        self.ends[self.count - 1] = inf

    def _make_room(self, pieces: int) -> None:
        table: Any = np.empty((6, pieces))
        if self.count:
            table[:3, : len(self.ends)] = self.ends, self.bases, self.slopes
        self.ends, self.bases, self.slopes = [row.data for row in table[:3]]
        self.new_ends, self.new_bases, self.new_slopes = [row.data for row in table[3:]]
