"""Following a straight line from side to side of each cell, on any lattice and in any layout.

A cell's sides come in 2 or 3 parallel pairs. For each pair there is a *normal*, scaled so that its
dot product with a point is 1 more on one side than at the cell's center, and 1 less on the other.
A line heads for one side of each pair, and leaves the cell by the one that it reaches first. This
is Amanatides and Woo's traversal, widened to hexes.

Points are measured in the layout's cell units from the center of the line's first cell. The line is
nudged as ``from_pixel`` nudges a point, so one that runs along a border, or through a corner, keeps
to one side of it.
"""

from __future__ import annotations

from math import inf
from typing import Any

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import fabs, sqrt

    from gridgeom._kernels.uncompiled import import_numpy, item_at, pace

import_numpy()

# A line that is parallel to a side nears it at this rate, which avoids dividing by zero.
_SLOWEST = 1e-290
# If the nudge moves a crossing by more cells than this, the line all but runs along the side.
_GRAZING = 1e-3


class Traversal:
    """Each table has three numbers for each pair of sides, but ``nudges``, which has one.

    ``steps`` is the offset across the side that the normal points to. ``shifts`` is what that step
    adds to the center's dot product with each normal. ``rates_of_axes`` is the normal for the
    lines' vectors, whose units may differ from the points'.
    """

    def __init__(
        self,
        *,
        steps: Buffer,
        normals: Buffer,
        rates_of_axes: Buffer,
        shifts: Buffer,
        nudges: Buffer,
    ) -> None:
        self.count = len(nudges)
        self.x = self.y = self.z = 0
        sizes = {len(table) for table in (steps, normals, rates_of_axes, shifts)}
        if self.count > 3 or sizes != {3 * self.count}:
            raise ValueError("the tables do not fit the sides")
        self.steps, self.normals, self.rates_of_axes = steps, normals, rates_of_axes
        self.shifts, self.nudges = shifts, nudges
        # For each pair of sides, ways is 1 or -1, as the line goes with its normal or against it.
        # The next four are dot products with the normal turned that way: of the side ahead, of the
        # line's start with the nudge and without, and of its vector. times is 1 over the last.
        self.ways, self.levels = [0, 0, 0], [0.0, 0.0, 0.0]
        self.starts, self.plain_starts = [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]
        self.rates, self.times = [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]

    def cast(
        self,
        grid: Any,
        cells: Buffer,
        places: Buffer,
        vectors: Buffer,
        origin_of: Buffer,
        vector_of: Buffer,
        limit: float,
        distances: Buffer,
        ends: Buffer,
    ) -> None:
        """Follow rays until they enter a false or missing cell, or have gone ``limit``.

        An origin is three numbers in ``cells``, as an offset from the grid's, and three in
        ``places``. A vector, and a cell in ``ends``, have a number for each of the lattice's axes.
        """
        locator, array = grid._locator, grid._array
        axes, size = locator.axes, len(distances)
        if not len(origin_of) == len(vector_of) == size == len(ends) // axes:
            raise ValueError("the arrays do not fit the rays")
        may_skip = self.count == 2 and array.flags.c_contiguous and not locator.has_mask
        if may_skip:
            self.is_clear = array.view("u1").ravel().data
        work = 0
        for ray in range(size):
            origin, vector = origin_of[ray], axes * vector_of[ray]
            dx, dy = vectors[vector], vectors[vector + 1]
            dz = vectors[vector + 2] if axes == 3 else 0.0
            # Scaling the vector first keeps its squares from overflowing, or from vanishing.
            scale = max(fabs(dx), fabs(dy), fabs(dz))
            if not (0 < scale < inf and dx == dx and dy == dy and dz == dz):
                raise ValueError(f"a vector must be finite and not zero, not {(dx, dy, dz)[:axes]}")
            dx, dy, dz = dx / scale, dy / scale, dz / scale
            length = sqrt(dx * dx + dy * dy + dz * dz)
            self._start(cells, places, origin, dx, dy, dz)
            distance, index = 0.0, locator.at(self.x, self.y, self.z)
            if may_skip and index >= 0 and self.is_clear[index]:
                self._skip_open_squares(index, locator.width, locator.height, limit / length)
            while index >= 0 and (
                self.is_clear[index] != 0 if may_skip else bool(item_at(array, index))
            ):
                k = self._next_side()
                distance = max(self._time_of(k) * length, distance)
                if distance > limit:
                    distance = inf
                    break
                self._cross(k, 1)
                index, work = locator.at(self.x, self.y, self.z), pace(work + 4)
            distances[ray], ends[axes * ray], ends[axes * ray + 1] = distance, self.x, self.y
            if axes == 3:
                ends[axes * ray + 2] = self.z
            work = pace(work + 64)

    def follow(
        self, cells: Buffer, places: Buffer, is_first: Buffer, moves: Buffer, crossed: Buffer
    ) -> int:
        """Count the cells that lines in a plane cross, and write as many as ``crossed`` holds.

        Each point has three numbers in ``cells`` and in ``places``. Unless it is the first of its
        line, it is reached from the point before by a vector, which is two numbers in ``moves``.
        """
        if not len(cells) == len(places) == 3 * len(is_first) == 3 * len(moves) // 2:
            raise ValueError("the arrays do not fit the points")
        found = work = 0
        for point in range(len(is_first)):
            goal_x, goal_y, is_due = cells[3 * point], cells[3 * point + 1], is_first[point]
            if not is_due:
                self._start(cells, places, point - 1, moves[2 * point], moves[2 * point + 1], 0.0)
            while is_due or self.x != goal_x or self.y != goal_y:
                if is_due:
                    self.x, self.y, is_due = goal_x, goal_y, False
                else:
                    k = self._next_side()
                    if (self.levels[k] - self.starts[k]) * self.times[k] <= 1:
                        self._cross(k, 1)
                    else:
                        # Rounding has left the line's end beside the cell that holds it.
                        self._step_toward(goal_x, goal_y)
                if 2 * found < len(crossed):
                    crossed[2 * found], crossed[2 * found + 1] = self.x, self.y
                found, work = found + 1, pace(work + 4)
        return found

    def _start(
        self, cells: Buffer, places: Buffer, point: int, dx: float, dy: float, dz: float
    ) -> None:
        self.x, self.y, self.z = cells[3 * point], cells[3 * point + 1], cells[3 * point + 2]
        for k in range(self.count):
            rate = dx * self.rates_of_axes[3 * k] + dy * self.rates_of_axes[3 * k + 1]
            rate += dz * self.rates_of_axes[3 * k + 2]
            start = 0.0
            for axis in range(3):
                start += places[3 * point + axis] * self.normals[3 * k + axis]
            self.ways[k] = -1 if rate < 0 else 1
            self.levels[k], self.starts[k] = 1.0, self.ways[k] * (start + self.nudges[k])
            self.plain_starts[k] = self.ways[k] * start
            self.rates[k] = max(fabs(rate), _SLOWEST)
            self.times[k] = 1 / self.rates[k]

    def _next_side(self) -> int:
        """The pair of sides of which the line meets one first."""
        best, soonest = 0, inf
        for k in range(self.count):
            time = (self.levels[k] - self.starts[k]) * self.times[k]
            if time < soonest:
                best, soonest = k, time
        return best

    def _cross(self, k: int, count: int) -> None:
        """Go into the cell beyond one of the sides ahead, ``count`` times over."""
        count *= self.ways[k]
        self.x, self.y = self.x + count * self.steps[3 * k], self.y + count * self.steps[3 * k + 1]
        self.z += count * self.steps[3 * k + 2]
        for j in range(self.count):
            self.levels[j] += count * self.ways[j] * self.shifts[3 * k + j]

    def _time_of(self, k: int) -> float:
        """When the line meets a side ahead. The nudge is left out, unless the line grazes it."""
        speed = max(self.rates[0], self.rates[1], self.rates[2])
        is_grazing = fabs(self.nudges[k]) * speed > _GRAZING * self.rates[k]
        start = self.starts[k] if is_grazing else self.plain_starts[k]
        return (self.levels[k] - start) / self.rates[k]

    def _skip_open_squares(self, index: int, width: int, height: int, limit: float) -> None:
        """The fast path on squares: go on while the next cell is in the array, open and near."""
        room_x = width - 1 - index % width if self.ways[0] > 0 else index % width
        room_y = height - 1 - index // width if self.ways[1] > 0 else index // width
        # For each step along its major axis, the line takes at most one along the minor axis.
        major, minor = (0, 1) if self.rates[0] >= self.rates[1] else (1, 0)
        room_ahead, room_aside = (room_y, room_x) if major else (room_x, room_y)
        forward = self.ways[major] * (width if major else 1)
        sideways = self.ways[minor] * (width if minor else 1)
        # A cell is 2 wide in a normal's units. The line meets the first side ahead this many cells
        # aside, and each later one is aside by the slope more.
        slope = self.rates[minor] * self.times[major]
        first = (1 + self.starts[minor] + (1 - self.starts[major]) * slope) / 2
        room_ahead = int(min(room_ahead, limit * self.rates[major] / 2))
        ahead = aside = 0
        while ahead < room_ahead:
            across = int(first + ahead * slope)
            across = min(across, aside + 1)
            cell = index + ahead * forward + across * sideways
            if across > room_aside or not (self.is_clear[cell] and self.is_clear[cell + forward]):
                break
            ahead, aside = ahead + 1, across
        self._cross(major, ahead)
        self._cross(minor, aside)

    def _step_toward(self, x: int, y: int) -> None:
        """Cross whichever side leads nearest to a cell."""
        least, nearest_x, nearest_y = inf, x, y
        for k in range(2 * self.count):
            way = 1 if k % 2 else -1
            next_x = self.x + way * self.steps[3 * (k // 2)]
            next_y = self.y + way * self.steps[3 * (k // 2) + 1]
            square = 1.0 * (next_x - x) * (next_x - x) + 1.0 * (next_y - y) * (next_y - y)
            if square < least:
                least, nearest_x, nearest_y = square, next_x, next_y
        self.x, self.y = nearest_x, nearest_y
