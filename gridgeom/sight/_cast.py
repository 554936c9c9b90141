"""Symmetric shadowcasting, after Albert Ford's description, for any lattice.

The cells around the viewer fall into *sectors*. In each, the cell at a depth and a column is
``depth * outward + column * sideways``, and a line of sight is a slope, column over depth, kept
as two integers. A wall blocks the slopes that pass within half a column of its center. An open
cell is seen if its center is lit, and a wall if any of it is.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from gridgeom._core.exact import Ints
from gridgeom._core.lattice import Lattice
from gridgeom._jit import Loop
from gridgeom.grid._moves import Shape


@cache
def sectors(lattice: Lattice[Any]) -> Ints:
    """One row for each side of a ring: outward, sideways, and the first and last slope."""
    steps, per_side = lattice.steps, len(lattice.steps) // len(lattice.sides)
    rows = []
    for place in range(0, len(steps), per_side):
        (a, b), (next_a, next_b) = steps[place], steps[(place + 1) % len(steps)]
        rows.append((a, b, next_a - a, next_b - b, 1 - per_side, 1, 1, 1))
    return np.array(rows, dtype=np.int64)


def _cast(
    is_clear: Any, shape: Shape, a: int, b: int, beams: Any, deepest: int, seen: Any, most: int
) -> int:
    """Mark in ``seen`` what the beams light from offset (a, b); return how many cells were met.

    Places outside the array block the light, as walls do.
    """
    height, width, _, _, row_stagger, column_stagger, phase = shape
    work = 0
    for out_a, out_b, side_a, side_b, beam_low, beam_low_run, beam_high, beam_high_run in beams:
        # Each row to scan: its depth, the lit columns of the row before, and the lit slopes.
        rows = [(1, 0, 0, beam_low, beam_low_run, beam_high, beam_high_run)]
        while rows and work < most:
            depth, first, last, low, low_run, high, high_run = rows.pop()
            while depth <= deepest:
                # The columns that the slopes pass through, leaving out any only grazed. A slope
                # moves at most one column a row, so no division is needed.
                drift = 2 * (depth * low - first * low_run)
                first += (drift >= low_run) - (drift < -low_run)
                drift = 2 * (depth * high - last * high_run)
                last += (drift > high_run) - (drift <= -high_run)
                work += last - first + 1
                first_centered = first + (first * low_run < depth * low)
                last_centered = last - (last * high_run > depth * high)
                cell_a = a + depth * out_a + first * side_a
                cell_b = b + depth * out_b + first * side_b
                is_lit = False
                for column in range(first, last + 1):
                    i = cell_b + ((cell_a + phase) >> 1 if column_stagger else 0)
                    j = cell_a + ((cell_b + phase) >> 1 if row_stagger else 0)
                    cell_a += side_a
                    cell_b += side_b
                    # With & for `and`, the compiled loop has fewer branches to guess wrong.
                    inside = (i >= 0) & (i < height) & (j >= 0) & (j < width)
                    cell = i * width + j if inside else -1
                    if cell >= 0 and is_clear[cell]:
                        if not is_lit and column > first:
                            first, low, low_run = column, 2 * column - 1, 2 * depth
                        is_lit = True
                        if first_centered <= column <= last_centered:
                            seen[cell] = True
                        continue
                    if cell >= 0:
                        seen[cell] = True
                    if is_lit:
                        edge = 2 * column - 1
                        rows.append((depth + 1, first, column - 1, low, low_run, edge, 2 * depth))
                    is_lit = False
                if not is_lit:
                    break
                depth += 1
    return work


cast = Loop(_cast, 2_000_000)
