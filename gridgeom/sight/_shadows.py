"""Symmetric shadowcasting, after Albert Ford's description, for any lattice.

The cells around the viewer fall into *sectors*. In each, the cell at a depth and a column is
``depth * outward + column * sideways``, and a line of sight is a slope, column over depth, kept
as two integers. A wall blocks the slopes that pass within half a column of its center. An open
cell is seen if its center is lit, and a wall if any of it is.

    column   -3 -2 -1  0  1  2  3
    depth 3   .  .  .  .  x  x  .      The wall blocks the slopes between 1/4 and 3/4, and so
    depth 2      .  .  .  #  .         hides the cells marked x. It splits the beam from -1 to 1
    depth 1         .  .  .            into one from -1 to 1/4, which waits on a stack, and one
                       @               from 3/4 to 1, which is followed first.

Places in the array are counted in half cells and rounded down, which makes every step the same
wherever it starts.
"""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

    # The fields of a beam that waits on the stack, and how many there are: the depth of its next
    # row, the first and last columns that it lit in the row before, and its two slopes, which are
    # LOW / LOW_RUN and HIGH / HIGH_RUN. Compiled, these names are an enum.
    DEPTH, FIRST, LAST, LOW, LOW_RUN, HIGH, HIGH_RUN, RECORD = range(8)


class Shadowcaster:
    """Marks in ``seen`` what is lit. Places outside the array block the light, as walls do."""

    def __init__(self, is_clear: Buffer, seen: Buffer, width: int, cut_corners: bool) -> None:
        if len(is_clear) != len(seen):
            raise ValueError("the two maps differ in size")
        self.is_clear = is_clear
        self.seen = seen
        self.cut_corners = cut_corners
        self.width = width
        self.height = len(seen) // width

    def cast(self, i: int, j: int, beams: Buffer, limits: Buffer, deepest: int) -> None:
        """Mark what some beams light, from a viewer at ``(i, j)`` in half cells.

        A beam is 8 numbers: its outward and sideways steps as (i, j), and its two slopes.

        ``limits`` is empty, or has for each beam, and each depth from 0 to ``deepest``, the first
        and last columns to mark. They must bound a convex area that holds the viewer.
        """
        if len(limits) and len(limits) != len(beams) // 8 * 2 * (deepest + 1):
            raise ValueError("the limits do not fit the beams")
        self.limits = limits
        self.has_limits = len(limits) > 0
        # Beams that wait are at least a column apart at the greatest depth, so they are few.
        stack = np.empty(RECORD * (2 * deepest + 8), np.int64).data
        with cython.nogil:
            for beam in range(len(beams) // 8):
                self.out_i = beams[8 * beam]
                self.out_j = beams[8 * beam + 1]
                self.side_i = beams[8 * beam + 2]
                self.side_j = beams[8 * beam + 3]

                stack[DEPTH] = 1
                stack[FIRST] = 0
                stack[LAST] = 0
                stack[LOW] = beams[8 * beam + 4]
                stack[LOW_RUN] = beams[8 * beam + 5]
                stack[HIGH] = beams[8 * beam + 6]
                stack[HIGH_RUN] = beams[8 * beam + 7]

                self.limits_start = beam * 2 * (deepest + 1)
                self._follow(self.is_clear, self.seen, stack, i, j, deepest)

    def _follow(
        self,
        is_clear: Buffer,
        seen: Buffer,
        stack: Buffer,
        start_i: int,
        start_j: int,
        deepest: int,
    ) -> int:
        """Follow the beam on the stack outward, a row at a time, and mark the cells that it lights.

        Where walls split a beam, its last part is followed at once. The others wait on the stack.
        """
        out_i = self.out_i
        out_j = self.out_j
        side_i = self.side_i
        side_j = self.side_j
        width = self.width
        i_stop = 2 * self.height
        j_stop = 2 * self.width
        cut_corners = self.cut_corners

        stride = (side_i >> 1) * width + (side_j >> 1)
        has_even_stride = cut_corners and not (side_i | side_j) & 1
        # Steps of whole cells along both axes mean squares, whose sectors are cut by a rectangle.
        may_cross_open_rows = has_even_stride and not (out_i | out_j) & 1 and not self.has_limits

        # These are for _cross_open_rows.
        self.home = (start_i >> 1) * width + (start_j >> 1)
        self.row_stride = (out_i >> 1) * width + (out_j >> 1)
        self.stride = stride
        self.last_row = min(self._steps_to_edge(start_i, start_j, out_i, out_j), deepest)
        self.first_column = -self._steps_to_edge(start_i, start_j, -side_i, -side_j)
        self.last_column = self._steps_to_edge(start_i, start_j, side_i, side_j)

        top = RECORD
        is_lit = False
        depth = first = last = low = low_run = high = high_run = work = 0
        while top or (is_lit and depth <= deepest):
            if not is_lit or depth > deepest:
                # The current beam has ended, so the next one is taken from the stack.
                top -= RECORD
                depth = stack[top + DEPTH]
                first = stack[top + FIRST]
                last = stack[top + LAST]
                low = stack[top + LOW]
                low_run = stack[top + LOW_RUN]
                high = stack[top + HIGH]
                high_run = stack[top + HIGH_RUN]
                if depth > deepest:
                    continue
            if may_cross_open_rows:
                depth, first, last = self._cross_open_rows(
                    depth, first, last, low, low_run, high, high_run
                )

            # Find the columns that the slopes pass through, leaving out any only grazed. A slope
            # moves at most one column a row, so two comparisons give a step of -1, 0 or 1, with no
            # division and no branch.
            drift = 2 * (depth * low - first * low_run)
            first += (drift >= low_run) - (drift < -low_run)
            drift = 2 * (depth * high - last * high_run)
            last += (drift > high_run) - (drift <= -high_run)

            least = first
            most = last
            if self.has_limits:
                least = self.limits[self.limits_start + 2 * depth]
                most = self.limits[self.limits_start + 2 * depth + 1]
                # Light that passes over a column outside the limits never comes back within them.
                if first < least - 1:
                    first = least - 1
                    low = 2 * least - 3
                    low_run = 2 * depth
                if last > most + 1:
                    last = most + 1
                    high = 2 * most + 3
                    high_run = 2 * depth

            # The center of a cell at either end may be outside the beam, and is then left out.
            first_centered = max(first + (first * low_run < depth * low), least)
            last_centered = min(last - (last * high_run > depth * high), most)
            if cython.compiled:
                work = pace(work + 8 + max(last - first, 0))

            row_i = start_i + depth * out_i
            row_j = start_j + depth * out_j
            # Where the row ends inside the array, at even strides, an open stretch needs few tests.
            is_plain_row = (
                has_even_stride
                and 0 <= row_i + last * side_i < i_stop
                and 0 <= row_j + last * side_j < j_stop
            )
            is_lit = False
            column = first - 1
            while column < last:
                column += 1
                i = row_i + column * side_i
                j = row_j + column * side_j
                if (
                    0 <= i < i_stop
                    and 0 <= j < j_stop
                    and (cut_corners or not self._is_behind_a_corner(i, j, column))
                ):
                    cell = (i >> 1) * width + (j >> 1)
                    if is_clear[cell]:
                        if not is_lit and column > first:
                            # A new lit stretch starts at the edge of the wall before it.
                            first = column
                            low = 2 * column - 1
                            low_run = 2 * depth
                        is_lit = True
                        if first_centered <= column <= last_centered:
                            seen[cell] = 1
                        while is_plain_row and column < last_centered and is_clear[cell + stride]:
                            column += 1
                            cell += stride
                            seen[cell] = 1
                        continue
                    if least <= column <= most:
                        seen[cell] = 1
                if is_lit:
                    # A wall ends a lit stretch, which waits while the rest of the row is scanned.
                    stack[top + DEPTH] = depth + 1
                    stack[top + FIRST] = first
                    stack[top + LAST] = column - 1
                    stack[top + LOW] = low
                    stack[top + LOW_RUN] = low_run
                    stack[top + HIGH] = 2 * column - 1
                    stack[top + HIGH_RUN] = 2 * depth
                    top = top + RECORD
                    is_lit = False
            depth += 1
        return 0

    def _cross_open_rows(
        self, depth: int, first: int, last: int, low: int, low_run: int, high: int, high_run: int
    ) -> tuple[int, int, int]:
        """The fast path on squares, for rows that have no wall and lie within the array.

        Gives the depth of the first other row, and the columns that were lit in the row before.
        """
        row = self.home + depth * self.row_stride
        stride = self.stride
        # As in Bresenham's algorithm, these measure how far each slope is past its column's center.
        low_error = depth * low - first * low_run
        high_error = depth * high - last * high_run
        while depth < self.last_row:
            # Each end of the row moves by -1, 0 or 1 columns.
            left = (2 * low_error >= low_run) - (2 * low_error < -low_run)
            right = (2 * high_error > high_run) - (2 * high_error <= -high_run)
            if first + left < self.first_column or last + right > self.last_column:
                break
            low_error = low_error - left * low_run
            high_error = high_error - right * high_run

            # The center of every cell but the two at the ends is lit.
            column = first + left
            is_centered = low_error <= 0
            while column < last + right and self.is_clear[row + column * stride]:
                if is_centered:
                    self.seen[row + column * stride] = 1
                column = column + 1
                is_centered = True
            if not self.is_clear[row + column * stride]:
                break
            self.seen[row + column * stride] |= is_centered & (high_error >= 0)

            first += left
            last += right
            low_error += low
            high_error += high
            depth += 1
            row += self.row_stride
        return depth, first, last

    def _steps_to_edge(self, i: int, j: int, step_i: int, step_j: int) -> int:
        """How many times a step along one axis can be taken within the array."""
        if step_i:
            return self.height - 1 - (i >> 1) if step_i > 0 else i >> 1
        return self.width - 1 - (j >> 1) if step_j > 0 else j >> 1

    def _is_behind_a_corner(self, i: int, j: int, column: int) -> bool:
        """Whether both cells on the viewer's side of this one are walls."""
        side_sign = 1 if column > 0 else -1
        return (
            column != 0
            and self._is_wall(i - self.out_i, j - self.out_j)
            and self._is_wall(i - side_sign * self.side_i, j - side_sign * self.side_j)
        )

    def _is_wall(self, i: int, j: int) -> bool:
        is_inside = 0 <= i < 2 * self.height and 0 <= j < 2 * self.width
        return not (is_inside and self.is_clear[(i >> 1) * self.width + (j >> 1)])
