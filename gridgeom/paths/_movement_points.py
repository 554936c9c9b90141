"""The questions about a unit that has so many movement points in each turn of a game."""

import math
from typing import Any

import numpy as np

from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom.paths._question import Question
from gridgeom.paths._results import Path
from gridgeom.paths._state_search import plain
from gridgeom.paths._tuning import buckets_for_turns
from gridgeom.paths._turn_search import TurnSearch


def multi_turn_path(
    question: Question,
    start: CoordLike,
    goal: Cells,
    *,
    points: float,
    points_left: float | None,
    overspend: bool,
) -> list[Path[Any]] | None:
    points, left = plain(points), plain(points if points_left is None else points_left)
    if not 0 < points < 2**53:
        raise ValueError(f"points must be over 0 and under 2**53, not {points}")
    if not 0 <= left <= points:
        raise ValueError(f"points_left must be from 0 to points, which is {points}, not {left}")
    cost_map, are_whole = question.map, points % 1 == left % 1 == 0
    # Points that no route could spend would only cost the totals their precision.
    enough = cost_map.dearest_move() * question.graph.adjacency.size // 1 + 1
    points, left = float(min(points, enough)), float(min(left, enough))
    slack, first_slack = (
        0.0 if are_whole and cost_map.is_whole else max(cost_map.slack(each), 1e-12 * each)
        for each in (points, left)
    )
    unit = TurnSearch(points, slack, left, first_slack, overspend=bool(overspend))
    first, goals = cost_map.grid._flat(start), question.locate_goals(goal)[1]
    if not len(goals):
        return None
    search = question.begin(first, goals)
    end = unit.run(search, search.queue(buckets_for_turns(unit.span, is_whole=not slack), 1.0))
    found = None if end < 0 else unit.route(search, end)
    question.release(search)
    if found is None:
        return None
    cost_map.check_exact(found[1][-1])
    cells, (turns, spent) = cost_map.grid._cells_at(found[0]), np.divmod(found[1], unit.span)
    # These are the places in the path at which each turn ends.
    lasts = np.flatnonzero(np.diff(turns, append=math.inf)).tolist()
    costs = np.minimum(spent[lasts], points)
    costs[0] = min(costs[0], left)
    typed = costs.astype(np.int64) if are_whole and cost_map.gives_ints else costs
    return [
        Path(cells[first : last + 1], cost)
        for first, last, cost in zip([0, *lasts], lasts, typed.tolist(), strict=False)
    ]
