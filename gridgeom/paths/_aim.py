"""A* estimates that never overestimate by more than rounding, whatever the moves."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from gridgeom._core.lattice import Pair
from gridgeom.grid._frame import Frame


class Aim(NamedTuple):
    # The goal's x and y on paper, then the cost for each unit of x and of y in two lower bounds.
    terms: tuple[int, int, float, float, float, float]
    at_start: float
    spans_the_map: bool


NO_AIM = Aim((0, 0, 0.0, 0.0, 0.0, 0.0), 0.0, True)


def aim_at(
    frame: Frame[Any],
    steps: tuple[Pair, ...],
    weights: tuple[float, ...],
    cheapest: float,
    start: int,
    goal: int,
    is_whole: bool,
) -> Aim:
    """The two linear bounds on cost that say most about this trip."""
    (start_x, start_y), (goal_x, goal_y) = (_on_paper(frame, cell) for cell in (start, goal))
    x, y = abs(goal_x - start_x), abs(goal_y - start_y)
    x = min(x, 2 * frame.width - x) if frame.wrap_x else x
    y = min(y, 2 * frame.height - y) if frame.wrap_y else y
    bounds = _linear_bounds(tuple([frame.on_paper(*step) for step in steps]), weights)
    ranked = sorted(bounds, key=lambda bound: bound[0] * x + bound[1] * y, reverse=True)
    if not is_whole:
        # Rounding would break the ties between equal paths at random, and all would be explored.
        # Leaning toward the goal by no more than that rounding keeps the search on one of them.
        cheapest *= 1 + (x + y) * 2.0**-51
    best, other = ((cheapest * u, cheapest * v) for u, v in (ranked * 2)[:2])
    # On paper a cell is 2 wide, so this is half way across.
    spans_the_map = x + y > frame.width + frame.height
    return Aim((goal_x, goal_y, *best, *other), best[0] * x + best[1] * y, spans_the_map)


def _on_paper(frame: Frame[Any], cell: int) -> Pair:
    x, y = frame.on_paper(*frame.to_offset(*divmod(cell, frame.width)))
    return x + (frame.phase & frame.row_stagger), y + (frame.phase & frame.column_stagger)


@lru_cache(maxsize=64)
def _linear_bounds(
    steps: tuple[Pair, ...], weights: tuple[float, ...]
) -> list[tuple[float, float]]:
    """The largest (u, v) such that ``u|x| + v|y|`` is at most the weight of every step (x, y).

    No move can lower such a measure of the way left by more than it costs, so it never
    overestimates, whatever the moves.
    """
    limits = {(abs(x), abs(y), Fraction(w)) for (x, y), w in zip(steps, weights, strict=True)}
    edges = [*limits, (-1, 0, Fraction(0)), (0, -1, Fraction(0))]
    corners = set()
    for (x1, y1, w1), (x2, y2, w2) in combinations(edges, 2):
        if determinant := x1 * y2 - x2 * y1:
            u, v = (w1 * y2 - w2 * y1) / determinant, (x1 * w2 - x2 * w1) / determinant
            if all(u * x + v * y <= w for x, y, w in edges):
                corners.add((u, v))
    return [
        (float(u), float(v))
        for u, v in sorted(corners)
        if not any(other != (u, v) and other[0] >= u and other[1] >= v for other in corners)
    ]
