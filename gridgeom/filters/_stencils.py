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
    """Gives each cell a weighted sum of the cells around it.

    ``shifts`` has the layer, row and column for each weight: on even rows, and then on odd ones.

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

        # These stand in for a row that is outside the array, and for a term that is not there.
        self.fills = np.full(self.width, self.fill).data
        self.zeros = np.zeros(self.width).data
        # For each of five terms: where its row starts, or -1 if that is outside; and its shift.
        self.row_starts, self.column_shifts = np.empty((2, 5), np.int64)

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

        # From left up to right, no term reaches past either end of its row.
        left = 0
        right = width
        for k in range(count):
            entry = 3 * (first + k + line % 2 * len(self.weights))
            z = _wrapped(layer + self.shifts[entry], self.depth, self.layer_period)
            y = _wrapped(line + self.shifts[entry + 1], height, self.row_period)
            self.row_starts[k] = (z * height + y) * width if z >= 0 and y >= 0 else -1
            shift = self.shifts[entry + 2]
            self.column_shifts[k] = shift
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
        source = self.row_starts[k]
        shift = self.column_shifts[k]
        for column in range(left, right):
            x = _wrapped(column + shift, self.width, self.column_period)
            value = self.values[source + x] if source >= 0 and x >= 0 else self.fill
            self.sums[start + column] += weight * value

    def _add_together(self, start: int, first: int, count: int, left: int, right: int) -> None:
        """With five terms to a pass, each sum is read and written a fifth as often."""
        row_0 = self._source(0, count, left)
        row_1 = self._source(1, count, left)
        row_2 = self._source(2, count, left)
        row_3 = self._source(3, count, left)
        row_4 = self._source(4, count, left)

        weight_0 = self._weight(first)
        weight_1 = self._weight(first + 1)
        weight_2 = self._weight(first + 2)
        weight_3 = self._weight(first + 3)
        weight_4 = self._weight(first + 4)

        start += left
        for x in range(right - left):
            total = self.sums[start + x]
            total += weight_0 * row_0[x]
            total += weight_1 * row_1[x]
            total += weight_2 * row_2[x]
            total += weight_3 * row_3[x]
            total += weight_4 * row_4[x]
            self.sums[start + x] = total

    def _source(self, k: int, count: int, column: int) -> Buffer:
        """The values that term ``k`` of this pass reads, for the cells from a column on."""
        if k >= count:
            return reals_from(self.zeros, 0)
        if self.row_starts[k] < 0:
            return reals_from(self.fills, 0)
        return reals_from(self.values, self.row_starts[k] + self.column_shifts[k] + column)

    def _weight(self, term: int) -> float:
        return self.weights[term] if term < len(self.weights) else 0.0


def _wrapped(place: int, size: int, period: int) -> int:
    """A place that is less than a period off an axis, brought back onto it; or else -1."""
    if place < 0:
        place += period
    elif place >= size:
        place -= period
    return place if 0 <= place < size else -1
