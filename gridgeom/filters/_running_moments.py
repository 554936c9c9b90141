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
        running = 0.0, 0.0, 0.0, 0.0
        for k in range(width - 1, -1, -1):
            if 0 <= top + k + first < length:
                running = _merged(running, self._read(source, start + (top + k + first) * size))
            _write(self.backward, k, running)
        running = 0.0, 0.0, 0.0, 0.0
        for place in range(top, min(top + width, length)):
            whole = _merged(_at(self.backward, place - top), running)
            if self.gives_deviations:
                target[start + place * size] = _deviation(whole)
            else:
                _write(target, start + place * size, whole)
            if 0 <= place + first + width < length:
                running = _merged(
                    running, self._read(source, start + (place + first + width) * size)
                )

    def _read(self, source: Buffer, cell: int) -> Moments:
        if not self.reads_values:
            return _at(source, cell)
        # For an infinite value the difference is NaN, and so is the deviation.
        value = source[cell]
        return 1.0 if value == value else 0.0, value, value - value, 0.0


def _at(table: Buffer, row: int) -> Moments:
    return table[4 * row], table[4 * row + 1], table[4 * row + 2], table[4 * row + 3]


def _write(table: Buffer, row: int, moments: Moments) -> None:
    table[4 * row], table[4 * row + 1], table[4 * row + 2], table[4 * row + 3] = moments


def _merged(one: Moments, other: Moments) -> Moments:
    if not (one[0] and other[0]):
        return one if one[0] else other
    # The other's differences are taken again, from the first one's shift.
    gap = other[1] - one[1]
    total = other[2] + other[0] * gap
    return one[0] + other[0], one[1], one[2] + total, one[3] + (other[3] + gap * (other[2] + total))


def _deviation(moments: Moments) -> float:
    count, _, total, squares = moments
    if not count or total != total:
        return nan
    return sqrt(max(squares - total * (total / count), 0.0) / count) if squares < inf else inf
