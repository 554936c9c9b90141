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
    alongs, acrosses = zip(*(embedding.in_cells(x, y) for x in xs for y in ys), strict=True)
    left, right, top, bottom = min(alongs), max(alongs), min(acrosses), max(acrosses)
    check_reach(np.max(np.abs([alongs, acrosses])))
    slack = 3 * NUDGE + embedding.error(max(map(abs, xs + ys)))
    (skew, shoulder, apex), cells = embedding.tiling, []
    # A cell's center must be in the rectangle, once that is widened by the cell's own reach.
    forward, sideways = embedding.vector_at(1, 0), embedding.vector_at(0, 1)
    widened = [
        (low - start - reach, high - start + reach)
        for (low, high), start, a, b in zip(
            (xs, ys), embedding.origin, forward, sideways, strict=True
        )
        for reach in [abs(a) * (0.5 + 2 * slack) + abs(b) * (apex + 2 * slack)]
    ]
    area = math.prod(high - low for low, high in widened) / abs(cross(forward, sideways))
    check_size(
        int(min(area, (right - left + 2) * (bottom - top + 2))) * COORD_BYTES, "the viewport"
    )
    for line in range(math.ceil(top - apex - slack), math.floor(bottom + apex + slack) + 1):
        gap = max(top - line, line - bottom) - slack
        reach = slack + (
            0.5 if gap <= shoulder or not skew else (apex - gap) / (apex - shoulder or 1) / 2
        )
        first, last = left - reach, right + reach
        for ends, a, b in zip(widened, forward, sideways, strict=True):
            if a:
                low, high = sorted((end - b * line) / a for end in ends)
                first, last = max(first, min(low, last + 1)), min(last, max(high, first - 1))
        places = range(math.ceil(first - skew * line), math.floor(last - skew * line) + 1)
        cells += [embedding.lattice.make(*embedding.swap(place, line)) for place in places]
    return cells
