"""The cells that a rectangle of pixels meets."""

import math
from typing import Any

import numpy as np

from gridgeom._lattice.description import cross
from gridgeom._layouts.embedding import NUDGE, Embedding, check_reach
from gridgeom._layouts.points import Point
from gridgeom._limits import COORD_BYTES, check_size


def cells_in_rectangle(embedding: Embedding, corner: Point, opposite: Point) -> list[Any]:
    xs, ys = map(sorted, zip(corner, opposite, strict=True))
    points = [embedding.in_cells(x, y) for x in xs for y in ys]
    check_reach(np.max(np.abs(points)))
    slack = 3 * NUDGE + embedding.error(max(map(abs, xs + ys)))
    skew, shoulder, apex = embedding.tiling
    cells = []

    def limits(u: float, v: float) -> tuple[float, float]:
        """The range of ``u * along + v * across`` at the centers of the cells that may meet it."""
        reach = max(abs(u) / 2 + abs(v) * shoulder, abs(v) * apex) + (abs(u) + abs(v)) * slack
        values = [u * along + v * across for along, across in points]
        return min(values) - reach, max(values) + reach

    # Two convex shapes meet unless the normal of some side separates them. These are the normals
    # of the cell's sides, and then of the rectangle's.
    x_axis, y_axis = zip(embedding.vector_at(1, 0), embedding.vector_at(0, 1), strict=True)
    normals = (1, 0), (apex - shoulder, 0.5), (apex - shoulder, -0.5), x_axis, y_axis
    sides = [(u, v, *limits(u, v)) for u, v in normals if u]
    left, right = limits(1, 0)
    top, bottom = limits(0, 1)
    area = math.prod(high - low for low, high in (limits(*x_axis), limits(*y_axis)))
    area = min(area / abs(cross(x_axis, y_axis)), (right - left + 1) * (bottom - top + 1))
    check_size(int(area) * COORD_BYTES, "the viewport")
    for line in range(math.ceil(top), math.floor(bottom) + 1):
        first = left
        last = right
        for u, v, *ends in sides:
            low, high = sorted((end - v * line) / u for end in ends)
            first, last = max(first, min(low, last + 1)), min(last, max(high, first - 1))
        places = range(math.ceil(first - skew * line), math.floor(last - skew * line) + 1)
        cells += [embedding.lattice.make(*embedding.swap(place, line)) for place in places]
    return cells
