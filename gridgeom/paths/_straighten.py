"""Pulling a path straight, on any lattice. Cells here are flat indices.

A cell is the set of points nearer to its center than to any other center. So the side between the
cells at ``c`` and ``c + s`` is their perpendicular bisector. A line from the origin to ``w`` meets
that side when it has covered this fraction of its length::

    (s·s + 2 c·s) / (2 w·s)

The line leaves the cell by the side whose fraction is least. Its two parts are integers, so the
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
        self.shorter_way = shorter_way
        self.cut_corners = cut_corners

        self.sides = sides
        self.normals = normals
        self.dots = dots
        self.side_count = len(sides) // 3

        # A line can leave a cell only by the sides that it goes toward, which are its *exits*.
        # These list the current line's exits, and the two parts of each one's fraction.
        self.exits = np.zeros(6, np.int64).data
        self.numerators = np.zeros(6, np.int64).data
        self.denominators = np.zeros(6, np.int64).data

    def corners(self, path: list[int]) -> list[int]:
        """Return the indices into the path of the cells to keep.

        If no clear line leads on from some cell, the list ends there, short of the path's end.
        """
        self.path = path
        last = len(path) - 1
        if last < 0 or self._cost(path[0]) == inf:
            return []

        # On a boolean grid a clear line never costs more than the path, so the sums are not needed.
        self.has_costs = self.array.dtype.kind != "b"
        if self.has_costs:
            self._sum_moves()

        # The corners so far, and the cost of the straightened path up to each.
        kept = [0]
        totals = [0.0]
        start = 0
        while start < last:
            end = self._furthest(start, last)
            if end < 0:
                break
            total = totals[len(kept) - 1] + self._line_cost(start, end)

            # Drop earlier corners for as long as a line straight to the new one costs no more.
            while len(kept) > 1:
                earlier = len(kept) - 2
                direct = totals[earlier] + self._line_cost(kept[earlier], end)
                if direct > total * _TOLERANCE:
                    break
                kept.pop()
                totals.pop()
                total = direct

            kept.append(end)
            totals.append(total)
            start = end
        return kept

    def _sum_moves(self) -> int:
        """Make prefix sums of the costs of the path's own moves, and of how many cross a wall."""
        total = 0.0
        blocked = 0
        self.cost_sums = [total]
        self.blocked_sums = [blocked]
        for place in range(len(self.path) - 1):
            cost = self._line_cost(place, place + 1)
            if cost == inf:
                blocked += 1
            else:
                total += cost
            self.cost_sums.append(total)
            self.blocked_sums.append(blocked)
        return 0

    def _furthest(self, start: int, last: int) -> int:
        """Return a far index that a shortcut leads to, or -1. This is an exponential search."""
        found = start + 1
        while not self._is_shortcut(start, found):
            found += 1
            if found > last:
                return -1

        # The stride doubles until a trial fails, and is halved from then on.
        stride = 1
        is_growing = True
        while stride and found < last:
            trial = min(found + stride, last)
            if self._is_shortcut(start, trial):
                found = trial
            else:
                is_growing = False
            stride = stride * 2 if is_growing else stride // 2
        pace(1 << 22)
        return found

    def _is_shortcut(self, one: int, other: int) -> bool:
        """Whether the line between two places is clear, and costs no more than the path there."""
        cost = self._line_cost(one, other)
        if cost == inf or not self.has_costs:
            return cost < inf
        # Any clear line is better than a stretch of the path that crosses a wall.
        if self.blocked_sums[one] != self.blocked_sums[other]:
            return cost < inf
        # The rounding error of a difference of prefix sums grows with the larger sum, so the
        # tolerance is applied to that sum.
        stretch_cost = self.cost_sums[other] * _TOLERANCE - self.cost_sums[one]
        return cost <= stretch_cost

    def _line_cost(self, one: int, other: int) -> float:
        """The cost of the line between two places of the path, in a unit common to all lines."""
        x, y, z = self.locator.offset(self.path[one])
        end_x, end_y, end_z = self.locator.offset(self.path[other])
        dx, dy, dz = end_x - x, end_y - y, end_z - z
        if self.shorter_way is not None:
            dx, dy, dz = self.shorter_way(dx, dy, dz)

        # List the exits: the sides whose steps have a positive dot product with the line.
        self.exit_count = 0
        sum_of_squares = 0.0
        for side in range(self.side_count):
            dot = dx * self.normals[3 * side]
            dot += dy * self.normals[3 * side + 1]
            dot += dz * self.normals[3 * side + 2]
            if dot > 0:
                self.exits[self.exit_count] = side
                self.denominators[self.exit_count] = 2 * dot
                self.exit_count += 1
                sum_of_squares += 1.0 * dot * dot
        if self.exit_count == 0:
            return 0.0

        # A line through a corner, or along a border, meets several sides at once. It is then
        # followed again with each side winning the ties, so that every cell it touches is checked,
        # and the costs are averaged.
        self.has_tie = False
        cost = self._mean_cost(x, y, z, 0)
        if self.has_tie and cost < inf:
            for first_exit in range(1, self.exit_count):
                cost += self._mean_cost(x, y, z, first_exit)
            cost /= self.exit_count

        # The sum of the squared dot products is a fixed multiple of the line's squared length.
        return cost * sqrt(sum_of_squares)

    def _mean_cost(self, x: int, y: int, z: int, first_exit: int) -> float:
        """Follow the line from its first cell, and return the mean cost along it.

        Of exits that tie, it takes the first, counting round from ``first_exit``.
        """
        for k in range(self.exit_count):
            side = self.exits[k]
            self.numerators[k] = self.dots[side * self.side_count + side]

        total = 0.0
        entered_at = 0.0
        while True:
            # Find the exit that the line meets first.
            best = k = first_exit
            for j in range(self.exit_count - 1):  # noqa: B007 (Cython types only a named counter.)
                k = k + 1 if k + 1 < self.exit_count else 0
                difference = self.numerators[k] * self.denominators[best]
                difference -= self.numerators[best] * self.denominators[k]
                if difference < 0:
                    best = k
                elif difference == 0:
                    self.has_tie = True

            # Pay for the part of the line that is in this cell, which may be only a point.
            left_at = min(1.0 * self.numerators[best] / self.denominators[best], 1.0)
            if left_at > entered_at or not self.cut_corners:
                cost = self._cost(self.locator.at(x, y, z))
                if cost == inf:
                    return inf
                total += cost * (left_at - entered_at)
            if left_at == 1.0:
                return total

            # Cross that side.
            entered_at = left_at
            side = self.exits[best]
            x += self.sides[3 * side]
            y += self.sides[3 * side + 1]
            z += self.sides[3 * side + 2]
            for k in range(self.exit_count):
                self.numerators[k] += 2 * self.dots[side * self.side_count + self.exits[k]]

    def _cost(self, index: int) -> float:
        """A cell's cost. A negative index is no cell of the grid, and counts as a wall."""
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
