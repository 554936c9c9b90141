"""Weighted sums of the cells at fixed shifts from each cell."""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace, reals_from


class Stencil:
    """``shifts`` has the layer, row and column for each weight: on even rows, and then on odd ones.

    ``periods`` has the size of each axis that wraps, and 0 for one that does not. Past the ends of
    such an axis every value is ``fill``. Terms are added in order, so that the sums are rounded
    just as numpy's would be.
    """

    def __init__(
        self,
        shape: tuple[int, ...],
        periods: tuple[int, ...],
        shifts: Buffer,
        weights: Buffer,
        fill: float,
    ) -> None:
        if len(shifts) != 6 * len(weights):
            raise ValueError("the shifts do not fit the weights")
        self.depth, self.height, self.width = shape
        self.layer_period, self.row_period, self.column_period = periods
        self.shifts = shifts
        self.weights = weights
        self.fill = float(fill)
        self.fills, self.zeros = np.full(self.width, self.fill).data, np.zeros(self.width).data
        # For each of five terms: where its row starts, or -1 if that is outside; and its shift.
        self.starts, self.across = np.empty((2, 5), np.int64)

    def apply(self, values: Buffer, sums: Buffer) -> None:
        if not len(values) == len(sums) == self.depth * self.height * self.width:
            raise ValueError("the values do not fit the shape")
        self.values = values
        self.sums = sums
        width = self.width
        work = 0
        with cython.nogil:
            for row in range(self.depth * self.height):
                for cell in range(row * width, (row + 1) * width):
                    sums[cell] = 0
                for term in range(0, len(self.weights), 5):
                    self._add_terms(row, term, min(5, len(self.weights) - term))
                    work = pace(work + 16 + width)

    def _add_terms(self, row: int, first: int, count: int) -> None:
        """Add up to five terms to a row: singly near its ends, and together in between."""
        height = self.height
        width = self.width
        layer = row // height
        line = row % height
        left = 0
        right = width
        for k in range(count):
            at = 3 * (first + k + line % 2 * len(self.weights))
            z = _place(layer + self.shifts[at], self.depth, self.layer_period)
            y = _place(line + self.shifts[at + 1], height, self.row_period)
            self.starts[k] = (z * height + y) * width if z >= 0 and y >= 0 else -1
            self.across[k] = shift = self.shifts[at + 2]
            left = max(left, -shift)
            right = min(right, width - shift)
        if left < right:
            self._add_together(row * width, first, count, left, right)
        else:
            left = right = width
        for k in range(count):
            self._add_singly(row * width, k, self.weights[first + k], 0, left)
            self._add_singly(row * width, k, self.weights[first + k], right, width)

    def _add_singly(self, start: int, k: int, weight: float, left: int, right: int) -> None:
        source = self.starts[k]
        shift = self.across[k]
        for column in range(left, right):
            x = _place(column + shift, self.width, self.column_period)
            value = self.values[source + x] if source >= 0 and x >= 0 else self.fill
            self.sums[start + column] += weight * value

    def _add_together(self, start: int, first: int, count: int, left: int, right: int) -> None:
        """With five terms to a pass, each sum is read and written a fifth as often."""
        a = self._source(0, count, left)
        wa = self._weight(first)
        b = self._source(1, count, left)
        wb = self._weight(first + 1)
        c = self._source(2, count, left)
        wc = self._weight(first + 2)
        d = self._source(3, count, left)
        wd = self._weight(first + 3)
        e = self._source(4, count, left)
        we = self._weight(first + 4)
        start += left
        for x in range(right - left):
            total = self.sums[start + x] + wa * a[x] + wb * b[x]
            self.sums[start + x] = total + wc * c[x] + wd * d[x] + we * e[x]

    def _source(self, k: int, count: int, column: int) -> Buffer:
        if k >= count:
            return reals_from(self.zeros, 0)
        if self.starts[k] < 0:
            return reals_from(self.fills, 0)
        return reals_from(self.values, self.starts[k] + self.across[k] + column)

    def _weight(self, term: int) -> float:
        return self.weights[term] if term < len(self.weights) else 0.0


def _place(place: int, size: int, period: int) -> int:
    """A place that is less than a period off an axis, brought back onto it; or else -1."""
    place += period if place < 0 else -period if place >= size else 0
    return place if 0 <= place < size else -1
