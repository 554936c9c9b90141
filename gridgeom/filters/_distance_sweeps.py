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
    """The passes of a distance transform, each of which lowers ``distances`` where it can.

    ``owners`` is empty, or names each cell's nearest source so far, and is kept up to date.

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
        direction: int,
    ) -> None:
        """Make one pass of a chamfer transform (Rosenfeld and Pfaltz, 1966).

        ``direction`` is 1 for the forward pass and -1 for the backward one. The two together give
        exact distances.

        Each row is lowered from the rows already done, and then along itself, by steps that weigh
        ``along``. ``shifts`` has the layer, row and column of the neighbor for each of ``weights``,
        first for even rows and then for odd ones.
        """
        depth, height, width = shape
        self._check_axis(depth * height, width)
        if len(shifts) != 6 * len(weights):
            raise ValueError("the shifts do not fit the weights")
        work = 0
        with cython.nogil:
            for done in range(depth * height):
                row = done if direction > 0 else depth * height - 1 - done
                layer = row // height
                line = row % height
                for term in range(len(weights)):
                    entry = 3 * (term + line % 2 * len(weights))
                    dz = shifts[entry]
                    dy = shifts[entry + 1]
                    dx = shifts[entry + 2]
                    if not (0 <= layer + dz < depth and 0 <= line + dy < height):
                        continue
                    shift = (dz * height + dy) * width + dx
                    first = row * width + max(-dx, 0)
                    stop = (row + 1) * width - max(dx, 0)
                    self._relax_from_row(first, stop, shift, weights[term])
                if along < inf:
                    first_column = width - 1 if direction < 0 else 0
                    self._relax_along_row(row * width + first_column, width, direction, along)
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
        parabola_owners = np.empty(length, np.int64).data
        has_owners = len(owners) > 0
        work = 0
        with cython.nogil:
            for line in range(len(squares) // length):
                first = line // stride * length * stride + line % stride

                # Build the envelope as a stack of parabolas.
                top = -1
                for place in range(length):
                    low = squares[first + place * stride]
                    if low == inf:
                        continue
                    height = low + weight * place * place
                    # The envelope is the lower convex hull of the points (place, height). The two
                    # slopes are cross-multiplied, so that nothing is divided.
                    while top > 0:
                        new_slope = (height - heights[top]) * (places[top] - places[top - 1])
                        old_slope = (heights[top] - heights[top - 1]) * (place - places[top])
                        if not new_slope <= old_slope:
                            break
                        top -= 1
                    top += 1
                    places[top] = place
                    lows[top] = low
                    heights[top] = height
                    if has_owners:
                        parabola_owners[top] = owners[first + place * stride]

                # Read the envelope from its far end. A line with no source is left as it is.
                last_place = length - 1 if top >= 0 else -1
                for place in range(last_place, -1, -1):
                    while top > 0:
                        rise = heights[top] - heights[top - 1]
                        run = places[top] - places[top - 1]
                        if not rise >= 2 * weight * place * run:
                            break
                        top -= 1
                    steps = place - places[top]
                    squares[first + place * stride] = lows[top] + weight * steps * steps
                    if has_owners:
                        owners[first + place * stride] = parabola_owners[top]
                work = pace(work + 2 * length)

    def _check_axis(self, length: int, stride: int) -> None:
        if length < 1 or stride < 1 or len(self.distances) % (length * stride):
            raise ValueError("the axis does not fit the array")

    def _relax_from_row(self, first: int, stop: int, shift: int, weight: float) -> None:
        """Lower each of some cells to the distance of the one at ``shift`` plus ``weight``."""
        # These loops have no branches, so the compiler vectorizes them.
        distances = self.distances
        owners = self.owners
        if len(owners):
            for cell in range(first, stop):
                own_owner = owners[cell]
                other_owner = owners[cell + shift]
                reached = distances[cell + shift] + weight
                owners[cell] = other_owner if reached < distances[cell] else own_owner
        for cell in range(first, stop):
            reached = distances[cell + shift] + weight
            distances[cell] = min(distances[cell], reached)

    def _relax_along_row(self, first: int, count: int, direction: int, weight: float) -> None:
        """Lower each cell of a row from those before it, where each step costs ``weight``."""
        # d[i] = min(d[j] + weight * (i - j)) over j <= i, which is weight * i plus the prefix
        # minimum of d[j] - weight * j. In that form no cell waits for the sum at the cell before.
        distances = self.distances
        owners = self.owners
        least = inf
        owner = 0
        if len(owners):
            for step in range(count):
                own = distances[first + direction * step] - weight * step
                own_owner = owners[first + direction * step]
                owner = own_owner if own <= least else owner
                least = min(least, own)
                distances[first + direction * step] = least + weight * step
                owners[first + direction * step] = owner
            return
        for step in range(count):
            least = min(least, distances[first + direction * step] - weight * step)
            distances[first + direction * step] = least + weight * step
