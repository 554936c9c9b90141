"""Following a straight line from cell to cell, on any lattice and in any layout.

This is Amanatides and Woo's voxel traversal, widened to hexes. A cell's sides come in 2 or 3
parallel pairs. Each pair has a *normal*, scaled so that its dot product with a point is 0 at the
cell's center, 1 on one side of the pair and -1 on the other. A line heads for one side of each
pair, and leaves the cell by the side that it reaches first::

    time to a side = (the side's level - the start's level) / the line's rate

A *level* is a point's dot product with the normal, and the *rate* is that of the line's vector.

Points are measured in the layout's cell units, from the center of the line's first cell. The line
is moved by a tiny *nudge*, as ``from_pixel`` moves a point. So a line that runs along a border, or
through a corner, keeps to one side of it.
"""

from math import inf
from typing import Any

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import fabs, sqrt

    from gridgeom._kernels.uncompiled import pace
    from gridgeom._kernels.uncompiled_arrays import import_numpy, item_at

import_numpy()

# A line that is parallel to a side is given this rate in place of 0, so that we can divide by it.
_SLOWEST = 1e-290
# A line *grazes* a side, running almost along it, if the nudge moves the point where the two cross
# by more than this many cells.
_GRAZING = 1e-3


class Traversal:
    """Follows one line at a time. ``x``, ``y`` and ``z`` are the cell that the line has reached.

    The tables have a row for each pair of sides:

    - ``steps``: the offset to the cell beyond the side that the normal points to;
    - ``normals``: the normal, for points in cell units;
    - ``rates_of_axes``: the normal again, for vectors in pixels;
    - ``shifts``: how much the step raises the center's level on each of the normals;
    - ``nudges``: how much the nudge raises a level. Its rows are one number, and the others' three.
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
        self.steps = steps
        self.normals = normals
        self.rates_of_axes = rates_of_axes
        self.shifts = shifts
        self.nudges = nudges
        # The rest describe the current line, with one number for each pair of sides. The way is
        # 1 if the line goes with the normal, and -1 if against. Levels and rates are multiplied by
        # the way, so that they grow along the line.
        self.ways = [0, 0, 0]
        # The level of the side that the line is heading for.
        self.levels = [0.0, 0.0, 0.0]
        # The level of the line's start, with the nudge and without it.
        self.starts = [0.0, 0.0, 0.0]
        self.plain_starts = [0.0, 0.0, 0.0]
        # The line's rate, and its reciprocal, which saves a division at each step.
        self.rates = [0.0, 0.0, 0.0]
        self.inverse_rates = [0.0, 0.0, 0.0]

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

        Ray i starts at the point numbered ``origin_of[i]``, and follows vector ``vector_of[i]``.
        A point has three numbers in ``cells``, for its cell's offset from the grid's origin, and
        three in ``places``, for its own offset from that cell's center. A vector, and a cell in
        ``ends``, have a number for each of the lattice's axes.
        """
        locator = grid._locator
        array = grid._array
        axes = locator.axes
        size = len(distances)
        if not len(origin_of) == len(vector_of) == size == len(ends) // axes:
            raise ValueError("the arrays do not fit the rays")

        # Only squares have two pairs of sides, and their fast path reads the array as bytes.
        may_skip = self.count == 2 and array.flags.c_contiguous and not locator.has_mask
        if may_skip:
            self.is_clear = array.view("u1").ravel().data
        work = 0
        for ray in range(size):
            origin = origin_of[ray]
            vector = axes * vector_of[ray]
            dx = vectors[vector]
            dy = vectors[vector + 1]
            dz = vectors[vector + 2] if axes == 3 else 0.0

            # Scaling the vector first keeps its squares from overflowing, or from vanishing.
            scale = max(fabs(dx), fabs(dy), fabs(dz))
            has_nan = dx != dx or dy != dy or dz != dz
            if has_nan or not 0 < scale < inf:
                raise ValueError(f"a vector must be finite and not zero, not {(dx, dy, dz)[:axes]}")
            dx /= scale
            dy /= scale
            dz /= scale
            length = sqrt(dx * dx + dy * dy + dz * dz)

            self._start(cells, places, origin, dx, dy, dz)
            distance = 0.0
            index = locator.at(self.x, self.y, self.z)
            if may_skip and index >= 0 and self.is_clear[index]:
                self._skip_open_squares(index, locator.width, locator.height, limit / length)
            while index >= 0:
                is_open = self.is_clear[index] != 0 if may_skip else bool(item_at(array, index))
                if not is_open:
                    break
                k = self._next_side()
                distance = max(self._time_of(k) * length, distance)
                if distance > limit:
                    distance = inf
                    break
                self._cross(k, 1)
                index = locator.at(self.x, self.y, self.z)
                work = pace(work + 4)

            distances[ray] = distance
            ends[axes * ray] = self.x
            ends[axes * ray + 1] = self.y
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
        found = 0
        work = 0
        for point in range(len(is_first)):
            goal_x = cells[3 * point]
            goal_y = cells[3 * point + 1]
            is_at_start = is_first[point]
            if not is_at_start:
                self._start(cells, places, point - 1, moves[2 * point], moves[2 * point + 1], 0.0)
            while is_at_start or self.x != goal_x or self.y != goal_y:
                if is_at_start:
                    self.x = goal_x
                    self.y = goal_y
                    is_at_start = False
                else:
                    k = self._next_side()
                    if (self.levels[k] - self.starts[k]) * self.inverse_rates[k] <= 1:
                        self._cross(k, 1)
                    else:
                        # The line ends before the next side, yet this is not the cell of its last
                        # point. Rounding caused that, so the goal is close by.
                        self._step_toward(goal_x, goal_y)
                if 2 * found < len(crossed):
                    crossed[2 * found] = self.x
                    crossed[2 * found + 1] = self.y
                found += 1
                work = pace(work + 4)
        return found

    def _start(
        self, cells: Buffer, places: Buffer, point: int, dx: float, dy: float, dz: float
    ) -> None:
        """Begin a line at the point of this number, heading along a vector in pixels."""
        self.x = cells[3 * point]
        self.y = cells[3 * point + 1]
        self.z = cells[3 * point + 2]
        for k in range(self.count):
            rate = dx * self.rates_of_axes[3 * k] + dy * self.rates_of_axes[3 * k + 1]
            rate += dz * self.rates_of_axes[3 * k + 2]
            start = 0.0
            for axis in range(3):
                start += places[3 * point + axis] * self.normals[3 * k + axis]
            self.ways[k] = -1 if rate < 0 else 1
            self.levels[k] = 1.0
            self.starts[k] = self.ways[k] * (start + self.nudges[k])
            self.plain_starts[k] = self.ways[k] * start
            self.rates[k] = max(fabs(rate), _SLOWEST)
            self.inverse_rates[k] = 1 / self.rates[k]

    def _next_side(self) -> int:
        """Return the number of the pair whose side the line reaches first."""
        best = 0
        soonest = inf
        for k in range(self.count):
            time = (self.levels[k] - self.starts[k]) * self.inverse_rates[k]
            if time < soonest:
                best = k
                soonest = time
        return best

    def _cross(self, k: int, count: int) -> None:
        """Take ``count`` steps across the side of pair k that the line is heading for."""
        count *= self.ways[k]
        self.x += count * self.steps[3 * k]
        self.y += count * self.steps[3 * k + 1]
        self.z += count * self.steps[3 * k + 2]
        for j in range(self.count):
            self.levels[j] += count * self.ways[j] * self.shifts[3 * k + j]

    def _time_of(self, k: int) -> float:
        """Return when the line reaches a side of pair k, in lengths of the line's vector.

        The nudge is left out, so that distances come out exact. A line that grazes the side keeps
        the nudge, because without it the line might never cross.
        """
        speed = max(self.rates[0], self.rates[1], self.rates[2])
        is_grazing = fabs(self.nudges[k]) * speed > _GRAZING * self.rates[k]
        start = self.starts[k] if is_grazing else self.plain_starts[k]
        return (self.levels[k] - start) / self.rates[k]

    def _skip_open_squares(self, index: int, width: int, height: int, limit: float) -> None:
        """The fast path on squares: cross many open cells, in the manner of Bresenham's line.

        It stops before a wall, the array's edge or ``limit``, and leaves those to the general loop.
        """
        column = index % width
        row = index // width
        room_x = width - 1 - column if self.ways[0] > 0 else column
        room_y = height - 1 - row if self.ways[1] > 0 else row

        # The major axis is the one along which the line moves faster. For each step *ahead* on that
        # axis, the line takes at most one step *aside* on the minor axis.
        major, minor = (0, 1) if self.rates[0] >= self.rates[1] else (1, 0)
        room_ahead, room_aside = (room_y, room_x) if major else (room_x, room_y)
        forward = self.ways[major] * (width if major else 1)
        sideways = self.ways[minor] * (width if minor else 1)

        # When the line makes its step number n ahead, counting from 0, it has made
        # floor(first + n * slope) steps aside. The 2 is a cell's width, from level -1 to level 1.
        slope = self.rates[minor] * self.inverse_rates[major]
        first = (1 + self.starts[minor] + (1 - self.starts[major]) * slope) / 2
        room_ahead = int(min(room_ahead, limit * self.rates[major] / 2))

        ahead, aside = 0, 0
        while ahead < room_ahead:
            next_aside = int(first + ahead * slope)
            next_aside = min(next_aside, aside + 1)
            if next_aside > room_aside:
                break
            cell = index + ahead * forward + next_aside * sideways
            if not (self.is_clear[cell] and self.is_clear[cell + forward]):
                break
            ahead += 1
            aside = next_aside
        self._cross(major, ahead)
        self._cross(minor, aside)

    def _step_toward(self, x: int, y: int) -> None:
        """Cross whichever side leads nearest to a cell."""
        least = inf
        nearest_x = x
        nearest_y = y
        for k in range(2 * self.count):
            way = 1 if k % 2 else -1
            next_x = self.x + way * self.steps[3 * (k // 2)]
            next_y = self.y + way * self.steps[3 * (k // 2) + 1]
            # The factors of 1.0 make the products floats, which do not overflow as C's ints would.
            squared = 1.0 * (next_x - x) * (next_x - x) + 1.0 * (next_y - y) * (next_y - y)
            if squared < least:
                least = squared
                nearest_x = next_x
                nearest_y = next_y
        self.x = nearest_x
        self.y = nearest_y
