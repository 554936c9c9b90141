"""Van Herk's method, which ``_box_sums`` describes, for a standard deviation.

The *moments* of some values are their count, a shift, and the sums of their differences from that
shift and of those differences' squares. The shift is one of the values themselves. So the variance
loses few digits, however far the values are from 0, and it depends on no other value.
"""

from typing import TypeAlias

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import inf, nan, sqrt

    from gridgeom._kernels.uncompiled import pace

Moments: TypeAlias = tuple[float, float, float, float]


class RunningMoments:
    """Merges, for each of ``length`` places, the ``width`` places from ``first`` further on.

    The cells are lines of places, and each place is a row of ``size`` cells.
    """

    def __init__(self, lines: int, length: int, size: int, first: int, width: int) -> None:
        self.lines = lines
        self.length = length
        self.size = size
        self.first = first
        self.width = width
        # For each place in a block, the moments from there to the block's end.
        self.backward = np.empty(4 * width).data

    def merge(self, source: Buffer, target: Buffer) -> None:
        """Either buffer has the 4 moments for each cell, or else one number.

        In the source, that is a value, or NaN for none. In the target, it is the deviation.
        """
        cells = self.lines * self.length * self.size
        work = 0
        if not {len(source), len(target)} <= {cells, 4 * cells} or self.width < 1:
            raise ValueError("the lines do not fit the values")
        self.reads_values = len(source) == cells
        self.gives_deviations = len(target) == cells
        with cython.nogil:
            for line in range(self.lines):
                for block in range((self.length + self.width - 1) // self.width):
                    for item in range(self.size):
                        start = line * self.length * self.size + item
                        self._merge_block(source, target, start, block * self.width)
                        work = pace(work + 8 * self.width)

    def _merge_block(self, source: Buffer, target: Buffer, start: int, top: int) -> None:
        """Give the windows of the places from ``top`` on, along the line from cell ``start``."""
        length = self.length
        size = self.size
        first = self.first
        width = self.width

        # Going backward gives the part of each window that lies in this block.
        running = 0.0, 0.0, 0.0, 0.0
        for k in range(width - 1, -1, -1):
            entering = top + k + first
            if 0 <= entering < length:
                running = _merged(running, self._read(source, start + entering * size))
            _write_moments(self.backward, k, running)

        # Going forward gives the rest of each window, which lies in the next block.
        running = 0.0, 0.0, 0.0, 0.0
        for place in range(top, min(top + width, length)):
            whole = _merged(_read_moments(self.backward, place - top), running)
            if self.gives_deviations:
                target[start + place * size] = _deviation(whole)
            else:
                _write_moments(target, start + place * size, whole)
            entering = place + first + width
            if 0 <= entering < length:
                running = _merged(running, self._read(source, start + entering * size))

    def _read(self, source: Buffer, cell: int) -> Moments:
        if not self.reads_values:
            return _read_moments(source, cell)
        value = source[cell]
        count = 1.0 if value == value else 0.0
        # For an infinite value the difference is NaN, and so is the deviation.
        return count, value, value - value, 0.0


def _read_moments(table: Buffer, row: int) -> Moments:
    return table[4 * row], table[4 * row + 1], table[4 * row + 2], table[4 * row + 3]


def _write_moments(table: Buffer, row: int, moments: Moments) -> None:
    table[4 * row], table[4 * row + 1], table[4 * row + 2], table[4 * row + 3] = moments


def _merged(one: Moments, other: Moments) -> Moments:
    count, shift, total, squares = one
    other_count, other_shift, other_total, other_squares = other
    if not count:
        return other
    if not other_count:
        return one

    # The other's differences are taken again, from the first one's shift.
    gap = other_shift - shift
    moved_total = other_total + other_count * gap
    moved_squares = other_squares + gap * (other_total + moved_total)
    return count + other_count, shift, total + moved_total, squares + moved_squares


def _deviation(moments: Moments) -> float:
    count, _, total, squares = moments
    if not count or total != total:
        return nan
    if not squares < inf:
        return inf
    variance = max(squares - total * (total / count), 0.0) / count
    return sqrt(variance)
