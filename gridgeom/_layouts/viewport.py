"""The cells that a rectangle of pixels meets."""

import math
from typing import Any

import numpy as np

from gridgeom._lattice.description import cross
from gridgeom._layouts.embedding import NUDGE, Embedding, check_reach
from gridgeom._layouts.points import Point
from gridgeom._limits import COORD_BYTES, check_size


def cells_in_rectangle(embedding: Embedding, corner: Point, opposite: Point) -> list[Any]:
    """List the cells a line at a time, by the separating axis test."""
    xs = sorted((corner[0], opposite[0]))
    ys = sorted((corner[1], opposite[1]))
    points = [embedding.in_cells(x, y) for x in xs for y in ys]
    check_reach(np.max(np.abs(points)))
    slack = 3 * NUDGE + embedding.error(max(map(abs, xs + ys)))
    skew, shoulder, apex = embedding.tiling

    def limits(u: float, v: float) -> tuple[float, float]:
        """The range of ``u * along + v * across`` at the centers of the cells that may meet it."""
        reach = max(abs(u) / 2 + abs(v) * shoulder, abs(v) * apex) + (abs(u) + abs(v)) * slack
        values = [u * along + v * across for along, across in points]
        return min(values) - reach, max(values) + reach

    # Two convex shapes meet unless the normal of some side separates them. These are the normals
    # of the cell's sides, and then of the rectangle's.
    x_axis, y_axis = zip(embedding.vector_at(1, 0), embedding.vector_at(0, 1), strict=True)
    normals = (1, 0), (apex - shoulder, 0.5), (apex - shoulder, -0.5), x_axis, y_axis
    slabs = [(u, v, *limits(u, v)) for u, v in normals if u != 0]
    left, right = limits(1, 0)
    top, bottom = limits(0, 1)

    # The cells fit both in the widened rectangle and in a box of lines, so the smaller area counts.
    x_low, x_high = limits(*x_axis)
    y_low, y_high = limits(*y_axis)
    rectangle_area = (x_high - x_low) * (y_high - y_low) / abs(cross(x_axis, y_axis))
    box_area = (right - left + 1) * (bottom - top + 1)
    check_size(int(min(rectangle_area, box_area)) * COORD_BYTES, "the viewport")

    cells = []
    for line in range(math.ceil(top), math.floor(bottom) + 1):
        # Each normal narrows the part of the line in which a center may lie.
        first = left
        last = right
        for u, v, least, most in slabs:
            low = (least - v * line) / u
            high = (most - v * line) / u
            if high < low:
                low, high = high, low
            # A tiny u can make these infinite, so they are kept within a cell of the range.
            low = min(low, last + 1)
            high = max(high, first - 1)
            first = max(first, low)
            last = min(last, high)
        places = range(math.ceil(first - skew * line), math.floor(last - skew * line) + 1)
        cells += [embedding.lattice.make(*embedding.swap(place, line)) for place in places]
    return cells
