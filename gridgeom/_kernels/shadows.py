"""Symmetric shadowcasting, after Albert Ford's description, for any lattice.

The cells around the viewer fall into *sectors*. In each, the cell at a depth and a column is
``depth * outward + column * sideways``, and a line of sight is a slope, column over depth, kept
as two integers. A wall blocks the slopes that pass within half a column of its center. An open
cell is seen if its center is lit, and a wall if any of it is.

Places in the array are counted in half cells and rounded down, which makes every step the same
wherever it starts.
"""

from __future__ import annotations

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class Shadowcaster:
    """Marks in ``seen`` what is lit. Places outside the array block the light, as walls do."""

    def __init__(self, is_clear: Buffer, seen: Buffer, width: int, cut_corners: bool) -> None:
        if len(is_clear) != len(seen):
            raise ValueError("the two maps differ in size")
        self.is_clear, self.seen, self.cut_corners = is_clear, seen, cut_corners
        self.width, self.height = width, len(seen) // width

    def cast(self, i: int, j: int, beams: Buffer, deepest: int) -> None:
        """A beam is 8 numbers: its outward and sideways steps as (i, j), and its two slopes."""
        self.viewer_i, self.viewer_j, self.deepest, self.work = i, j, deepest, 0
        # Waiting beams are at least a column apart at the greatest depth, which bounds them.
        self.stack = np.empty(7 * (2 * deepest + 8), np.int64).data
        with cython.nogil:
            for beam in range(len(beams) // 8):
                self.out_i, self.out_j = beams[8 * beam], beams[8 * beam + 1]
                self.side_i, self.side_j = beams[8 * beam + 2], beams[8 * beam + 3]
                self.top = 0
                self._wait(1, 0, 0)
                for slope in range(4):
                    self.stack[3 + slope] = beams[8 * beam + 4 + slope]
                while self.top:
                    self._follow(self.is_clear, self.seen)

    def _wait(self, depth: int, first: int, last: int) -> None:
        """Push a row to scan, with the lit columns of the row before. The caller adds slopes."""
        self.stack[self.top], self.stack[self.top + 1] = depth, first
        self.stack[self.top + 2] = last
        self.top += 7

    def _follow(self, is_clear: Buffer, seen: Buffer) -> int:
        """Pop a beam, and follow its last part outward until it is dark. The others wait."""
        self.top -= 7
        top = self.top
        depth, first, last = self.stack[top], self.stack[top + 1], self.stack[top + 2]
        low, low_run = self.stack[top + 3], self.stack[top + 4]
        high, high_run = self.stack[top + 5], self.stack[top + 6]
        height, width, side_i, side_j = self.height, self.width, self.side_i, self.side_j
        is_lit = True
        while is_lit and depth <= self.deepest:
            # The columns that the slopes pass through, leaving out any only grazed. A slope moves
            # at most one column a row, so no division is needed.
            drift = 2 * (depth * low - first * low_run)
            first += (drift >= low_run) - (drift < -low_run)
            drift = 2 * (depth * high - last * high_run)
            last += (drift > high_run) - (drift <= -high_run)
            first_centered = first + (first * low_run < depth * low)
            last_centered = last - (last * high_run > depth * high)
            i = self.viewer_i + depth * self.out_i + (first - 1) * side_i
            j = self.viewer_j + depth * self.out_j + (first - 1) * side_j
            # Where the row lies inside the array at even strides, open stretches need few tests.
            is_plain = self.cut_corners and not (side_i | side_j) & 1
            end_i, end_j = i + (last - first + 1) * side_i, j + (last - first + 1) * side_j
            is_plain = is_plain and 0 <= end_i < 2 * height and 0 <= end_j < 2 * width
            stride = (side_i >> 1) * width + (side_j >> 1)
            is_lit, column = False, first - 1
            while column < last:
                column, i, j = column + 1, i + side_i, j + side_j
                if 0 <= i < 2 * height and 0 <= j < 2 * width and (
                    self.cut_corners or not self._is_behind_a_corner(i, j, column)
                ):  # fmt: skip
                    cell = (i >> 1) * width + (j >> 1)
                    if is_clear[cell]:
                        if not is_lit and column > first:
                            first, low, low_run = column, 2 * column - 1, 2 * depth
                        is_lit = True
                        if first_centered <= column <= last_centered:
                            seen[cell] = 1
                        if is_plain:
                            start = column
                            while column < last_centered and is_clear[cell + stride]:
                                column, cell = column + 1, cell + stride
                                seen[cell] = 1
                            i, j = i + (column - start) * side_i, j + (column - start) * side_j
                        continue
                    seen[cell] = 1
                if is_lit:
                    top = self.top
                    self._wait(depth + 1, first, column - 1)
                    self.stack[top + 3], self.stack[top + 4] = low, low_run
                    self.stack[top + 5], self.stack[top + 6] = 2 * column - 1, 2 * depth
                is_lit = False
            self.work += 8 + last - first
            if self.work > 1 << 22:
                self.work = pace(self.work)
            depth += 1
        return 0

    def _is_behind_a_corner(self, i: int, j: int, column: int) -> bool:
        """Whether both cells on the viewer's side of this one are walls."""
        way = 1 if column > 0 else -1
        return (
            column != 0
            and self._is_wall(i - self.out_i, j - self.out_j)
            and self._is_wall(i - way * self.side_i, j - way * self.side_j)
        )

    def _is_wall(self, i: int, j: int) -> bool:
        is_inside = 0 <= i < 2 * self.height and 0 <= j < 2 * self.width
        return not (is_inside and self.is_clear[(i >> 1) * self.width + (j >> 1)])
