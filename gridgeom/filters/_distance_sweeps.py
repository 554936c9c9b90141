"""Distance transforms, in place."""

from math import inf

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class Transform:
    """``owners`` is empty, or names each cell's nearest source so far, and is kept up to date.

    An axis has ``length`` cells, which lie ``stride`` apart in the flat arrays.
    """

    def __init__(self, distances: Buffer, owners: Buffer) -> None:
        if len(owners) and len(owners) != len(distances):
            raise ValueError("the owners do not fit the distances")
        self.distances = distances
        self.owners = owners

    def sweep(
        self,
        shape: tuple[int, int, int],
        shifts: Buffer,
        weights: Buffer,
        along: float,
        way: int,
    ) -> None:
        """One pass of a chamfer transform (Rosenfeld and Pfaltz, 1966), forward if ``way`` is 1.

        Each row is lowered from the rows already done, and then along itself, by steps that weigh
        ``along``. ``shifts`` has the layer, row and column of the neighbor for each of ``weights``,
        first for even rows and then for odd ones. A pass each way gives exact distances.
        """
        depth, height, width = shape
        self._check_axis(depth * height, width)
        if len(shifts) != 6 * len(weights):
            raise ValueError("the shifts do not fit the weights")
        work = 0
        with cython.nogil:
            for done in range(depth * height):
                row = done if way > 0 else depth * height - 1 - done
                layer = row // height
                i = row % height
                for term in range(len(weights)):
                    at = 3 * (term + i % 2 * len(weights))
                    if not (0 <= layer + shifts[at] < depth and 0 <= i + shifts[at + 1] < height):
                        continue
                    shift = (shifts[at] * height + shifts[at + 1]) * width + shifts[at + 2]
                    first = row * width + max(-shifts[at + 2], 0)
                    stop = (row + 1) * width - max(shifts[at + 2], 0)
                    self._lower(first, stop, shift, weights[term])
                if along < inf:
                    self._lower_along(row * width + (width - 1) * (way < 0), width, way, along)
                work = pace(work + (1 + len(weights)) * width // 2 + 8)

    def spread_squares(self, length: int, stride: int, weight: float) -> None:
        """Lower each cell to the least of any on its line plus ``weight`` times the steps squared.

        Those sums are parabolas, and this finds their lower envelope (Felzenszwalb and
        Huttenlocher, 2012).
        """
        self._check_axis(length, stride)
        squares = self.distances
        owners = self.owners
        # For each parabola: where it is lowest, its value there and at place 0, and its owner.
        places = np.empty(length).data
        lows = np.empty(length).data
        heights = np.empty(length).data
        names = np.empty(length, np.int64).data
        has_owners = len(owners) > 0
        work = 0
        with cython.nogil:
            for line in range(len(squares) // length):
                first = line // stride * length * stride + line % stride
                top = -1
                for place in range(length):
                    low = squares[first + place * stride]
                    if low == inf:
                        continue
                    height = low + weight * place * place
                    # The envelope is the lower convex hull of the points (place, height).
                    while top > 0 and (height - heights[top]) * (places[top] - places[top - 1]) <= (
                        heights[top] - heights[top - 1]
                    ) * (place - places[top]):
                        top -= 1
                    top += 1
                    places[top] = place
                    lows[top] = low
                    heights[top] = height
                    if has_owners:
                        names[top] = owners[first + place * stride]
                for place in range(length - 1 if top >= 0 else -1, -1, -1):
                    while top > 0 and heights[top] - heights[top - 1] >= 2 * weight * place * (
                        places[top] - places[top - 1]
                    ):
                        top -= 1
                    steps = place - places[top]
                    squares[first + place * stride] = lows[top] + weight * steps * steps
                    if has_owners:
                        owners[first + place * stride] = names[top]
                work = pace(work + 2 * length)

    def _check_axis(self, length: int, stride: int) -> None:
        if length < 1 or stride < 1 or len(self.distances) % (length * stride):
            raise ValueError("the axis does not fit the array")

    def _lower(self, first: int, stop: int, shift: int, weight: float) -> None:
        """These loops have no branches, so the compiler vectorizes them."""
        distances = self.distances
        owners = self.owners
        if len(owners):
            for cell in range(first, stop):
                mine = owners[cell]
                theirs = owners[cell + shift]
                owners[cell] = (
                    theirs if distances[cell + shift] + weight < distances[cell] else mine
                )
        for cell in range(first, stop):
            reached = distances[cell + shift] + weight
            distances[cell] = min(distances[cell], reached)

    def _lower_along(self, first: int, count: int, way: int, weight: float) -> None:
        # d[i] = min(d[j] + weight * (i - j)) over j <= i, which is weight * i plus the prefix
        # minimum of d[j] - weight * j. In that form no cell waits for the sum at the cell before.
        distances = self.distances
        owners = self.owners
        least = inf
        owner = 0
        if len(owners):
            for step in range(count):
                own = distances[first + way * step] - weight * step
                mine = owners[first + way * step]
                owner = mine if own <= least else owner
                least = min(least, own)
                distances[first + way * step] = least + weight * step
                owners[first + way * step] = owner
            return
        for step in range(count):
            least = min(least, distances[first + way * step] - weight * step)
            distances[first + way * step] = least + weight * step
