"""Pulling a path straight, on any lattice. Cells here are flat indices.

A cell is the set of points nearer to its center than to any other center. So the side between the
cells at ``c`` and ``c + s`` is their perpendicular bisector. A line from the origin to ``w`` meets
that side when it has covered this fraction of its length::

    reach / rate,  where  reach = s·s + 2 c·s  and  rate = 2 w·s

The line leaves the cell by the side whose fraction is least. Both numbers are integers, so the
fractions are compared exactly, by cross-multiplying.
"""

from math import inf
from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import sqrt

    from gridgeom._kernels.uncompiled import pace
    from gridgeom._kernels.uncompiled_arrays import import_numpy, item_at

import_numpy()

# A line along a straight stretch costs the same as it, but the two sums are rounded differently.
_TOLERANCE = 1 + 1e-9


class Straightener:
    """Finds the cells of a path between which straight lines can replace it.

    ``sides`` has (x, y, z) of each step across a side, and ``dots`` the dot product of each pair
    of those steps. Hex axes are not at right angles, so a dot product there is not the plain sum of
    products. ``normals`` has, for each step, the vector that gives it as such a sum.

    On a wrapped grid, ``shorter_way`` turns an offset into the shortest one to the same cell.
    """

    def __init__(
        self,
        grid: Any,
        *,
        sides: Any,
        normals: Any,
        dots: Any,
        shorter_way: Any,
        cut_corners: bool,
    ) -> None:
        self.array = grid._array
        self.locator = grid._locator
        self.sides = sides
        self.normals = normals
        self.dots = dots
        self.side_count = len(sides) // 3
        self.shorter_way = shorter_way
        self.cut_corners = cut_corners
        # A line can leave a cell only by the sides that it goes toward. ``ahead`` lists those
        # sides, and ``reach`` and ``rate`` have the numerator and denominator of each fraction.
        self.ahead, self.reach, self.rate = [row.data for row in np.zeros((3, 6), np.int64)]

    def corners(self, path: list[int]) -> list[int]:
        """Return the indices into the path of the cells to keep.

        If no clear line leads on from some cell, the list ends there, short of the path's end.
        """
        self.path = path
        last = len(path) - 1
        if last < 0 or self._cost(path[0]) == inf:
            return []
        # Prefix sums of the costs of the path's own moves, and of how many of them cross a wall.
        self.along = [0.0]
        self.blocked = [0]
        # On a boolean grid a clear line never costs more than the path, so the sums are not needed.
        self.has_costs = self.array.dtype.kind != "b"
        for place in range(last if self.has_costs else 0):
            cost = self._line(place, place + 1)
            self.along.append(self.along[place] + (0.0 if cost == inf else cost))
            self.blocked.append(self.blocked[place] + (cost == inf))
        kept = [0]
        totals = [0.0]
        start = 0
        while start < last:
            far = self._furthest(start, last)
            if far < 0:
                break
            total = totals[len(kept) - 1] + self._line(start, far)
            # Drop earlier corners for as long as a line straight to the new one costs no more.
            while len(kept) > 1:
                direct = totals[len(kept) - 2] + self._line(kept[len(kept) - 2], far)
                if direct > total * _TOLERANCE:
                    break
                kept.pop()
                totals.pop()
                total = direct
            kept.append(far)
            totals.append(total)
            start = far
        return kept

    def _furthest(self, start: int, last: int) -> int:
        """Return a far index that a shortcut leads to, or -1. This is an exponential search."""
        good = start + 1
        while not self._is_shortcut(start, good):
            good += 1
            if good > last:
                return -1
        stride = 1
        is_growing = True
        while stride and good < last:
            trial = min(good + stride, last)
            if self._is_shortcut(start, trial):
                good = trial
            else:
                is_growing = False
            stride = stride * 2 if is_growing else stride // 2
        pace(1 << 22)
        return good

    def _is_shortcut(self, one: int, other: int) -> bool:
        cost = self._line(one, other)
        if cost == inf or not self.has_costs or self.blocked[one] != self.blocked[other]:
            return cost < inf
        # The rounding error of a difference of prefix sums grows with the larger sum, so the
        # tolerance is applied to that sum.
        stretch = self.along[other] * _TOLERANCE - self.along[one]
        return cost <= stretch

    def _line(self, one: int, other: int) -> float:
        """The cost of the line between two places of the path, in a unit common to all lines."""
        x, y, z = self.locator.offset(self.path[one])
        end_x, end_y, end_z = self.locator.offset(self.path[other])
        dx, dy, dz = end_x - x, end_y - y, end_z - z
        if self.shorter_way is not None:
            dx, dy, dz = self.shorter_way(dx, dy, dz)
        self.count = 0
        squares = 0.0
        for side in range(self.side_count):
            rate = dx * self.normals[3 * side] + dy * self.normals[3 * side + 1]
            rate += dz * self.normals[3 * side + 2]
            if rate > 0:
                self.ahead[self.count] = side
                self.rate[self.count] = 2 * rate
                self.count += 1
                squares += 1.0 * rate * rate
        if self.count == 0:
            return 0.0
        # A line through a corner, or along a border, meets several sides at once. It is then
        # followed again with each side winning the ties, so that every cell it touches is checked,
        # and the costs are averaged.
        self.has_tie = False
        cost = self._traverse(x, y, z, 0)
        if self.has_tie and cost < inf:
            for first in range(1, self.count):
                cost += self._traverse(x, y, z, first)
            cost /= self.count
        # The sum of the squared rates is a fixed multiple of the line's squared length.
        return cost * sqrt(squares)

    def _traverse(self, x: int, y: int, z: int, first: int) -> float:
        """The mean cost along the line. A tie goes to the first side from ``first`` on."""
        for k in range(self.count):
            self.reach[k] = self.dots[self.ahead[k] * (self.side_count + 1)]
        entered = total = 0.0
        while True:
            # Find the side that the line leaves by.
            best = k = first
            for j in range(self.count - 1):  # noqa: B007 (Cython types only a named counter.)
                k = k + 1 if k + 1 < self.count else 0
                gap = self.reach[k] * self.rate[best] - self.reach[best] * self.rate[k]
                if gap < 0:
                    best = k
                elif gap == 0:
                    self.has_tie = True
            # Pay for the part of the line that is in this cell, which may be only a point.
            left = min(1.0 * self.reach[best] / self.rate[best], 1.0)
            if left > entered or not self.cut_corners:
                cost = self._cost(self.locator.at(x, y, z))
                if cost == inf:
                    return inf
                total += cost * (left - entered)
            if left == 1.0:
                return total
            # Cross that side.
            entered = left
            side = self.ahead[best]
            x = x + self.sides[3 * side]
            y = y + self.sides[3 * side + 1]
            z += self.sides[3 * side + 2]
            for k in range(self.count):
                self.reach[k] += 2 * self.dots[side * self.side_count + self.ahead[k]]

    def _cost(self, index: int) -> float:
        value = False if index < 0 else item_at(self.array, index)
        if value is True or value is False:
            return 1.0 if value is True else inf
        cost = float(value)
        if not cost >= 0:
            raise ValueError("costs must not be negative or NaN; inf makes a wall")
        if cost == 0 and type(value) is int:
            raise ValueError(
                "these integer costs hold a 0, which could be a wall or a free cell; pass floats, "
                "with inf for walls"
            )
        return cost
