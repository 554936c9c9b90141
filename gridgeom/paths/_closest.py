"""Going as near as possible to goals that cannot be reached.

The closest cells are the fewest steps away, and then the fewest diagonals. Walls and missing cells
play no part in that, so these are distances over open ground. Cells here are flat indices.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame
from gridgeom.paths import _solver
from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._enclosure import enclosure
from gridgeom.paths._fields import search_from
from gridgeom.paths._moves import move_weight
from gridgeom.paths._options import Options
from gridgeom.paths._question import NO_CELLS, Question
from gridgeom.paths._search import Search

R = TypeVar("R")

# Pairs of cells measured at a time.
_BATCH = 1 << 16
# A map may be full of small enclosures. After this many tries near the goals, it is explored.
_MOST_TRIES = 16


def closest_route(
    question: Question,
    start: int,
    wanted: Any,
    goals: Any,
    *,
    find: Callable[[int, Any], R | None],
    explore: Callable[[int], Search],
    passes_stops: bool,
) -> R | None:
    """The route to a goal, or else to the closest cell that a route may end on.

    ``goals`` are the open ones of the ``wanted`` cells. ``find`` gives the route from the start to
    any of some cells. ``explore`` lists every state that the start leads to, which may be most of
    the map, so it comes last.
    """
    if not len(wanted) or not question.map.costs.codes.item(start):
        return None

    def enclosure_of(cells: Any) -> list[int] | None:
        search = _solver.begin(question, start, NO_CELLS)
        backward = question.map.graph(is_reversed=True)
        found = enclosure(search, backward, start, cells, passes_stops=passes_stops)
        question.map.pool.give_back(search)
        return found

    enclosed = enclosure_of(goals)
    if enclosed is not None:
        goals = _closest_free(question, start, np.asarray(wanted), enclosed, enclosure_of).data
    route = find(start, goals)
    if route is not None:
        return route
    search = explore(start)
    reached = np.asarray(search.listed)[: search.listed_count] % question.graph.cell_count
    question.map.pool.give_back(search)
    ends = reached[question.are_free(start, reached)]
    closest = _closest_among(question.map, ends, np.asarray(wanted))
    return find(start, closest.data)


def _closest_free(
    question: Question,
    start: int,
    goals: Ints,
    enclosed: list[int],
    enclosure_of: Callable[[Any], list[int] | None],
) -> Ints:
    """The closest cells that a route may end on, and that are not known to be enclosed.

    These can usually be reached, and then the map need not be explored. There are none if looking
    for them might take longer than exploring would.
    """
    frame = question.map.grid._frame
    steps = 1
    for _ in range(_MOST_TRIES):
        window = (2 * steps + 1) ** len(frame.shape)
        # Exploring looks at about as many cells as a window that is as wide as the budget.
        if steps > question.max_cost or len(goals) * window > frame.size:
            break
        cells, distances = _cells_around(frame, goals, steps)
        is_free = question.are_free(start, cells) & ~np.isin(cells, enclosed, kind="sort")
        if not is_free.any():
            steps *= 3
            continue
        nearest = question.map.open_cells(_closest_of(cells[is_free], distances[is_free]))
        more = enclosure_of(nearest.data)
        if more is None:
            return nearest
        enclosed = enclosed + more
    return goals[:0]


def _closest_among(cost_map: CostMap, cells: Ints, goals: Ints) -> Ints:
    frame = cost_map.grid._frame
    if len(cells) * len(goals) <= frame.size:
        distances = _distances_to_goals(frame, cells, goals)
    else:
        # There are more pairs than cells, so one search from all the goals is quicker.
        steps = [frame.lattice.make(*step) for step in frame.lattice.steps]
        options = Options(directions=steps, diagonal_cost=_diagonal_cost(frame))
        ground = CostMap(AnyGrid(np.ones(frame.shape, dtype=bool), frame, None), options)
        field, _ = search_from(Question.of(ground), ground.open_cells(goals), initial=None)
        distances = field[cells]
    return cost_map.open_cells(_closest_of(cells, distances))


def _diagonal_cost(frame: Frame[Any]) -> float:
    """A cost so near 1 that all the diagonals of a path add less than a step to it."""
    has_diagonals = frame.lattice.steps != frame.lattice.sides
    return 1 + 2.0 ** -(sum(frame.shape).bit_length() + 2) if has_diagonals else 1


def _closest_of(cells: Ints, distances: Floats) -> Ints:
    """The cells whose distance is the least, but for rounding."""
    found: Ints = cells[distances <= distances.min() * (1 + 1e-12)]
    return found


def _distances_to_goals(frame: Frame[Any], cells: Ints, goals: Ints) -> Floats:
    """Each cell's distance from the nearest goal. The time is in step with the pairs of them."""
    distances = np.empty(len(cells))
    batch = _BATCH // len(goals) + 1
    ends = frame.to_offset(*frame.unflat(goals[:, None]))
    for first in range(0, len(cells), batch):
        starts = frame.to_offset(*frame.unflat(cells[first : first + batch]))
        offsets = [end - start for end, start in zip(ends, starts, strict=True)]
        ways = frame.shorter_way(*offsets)
        distances[first : first + batch] = _lengths(frame, ways).min(axis=0)
    return distances


def _cells_around(frame: Frame[Any], goals: Ints, steps: int) -> tuple[Ints, Floats]:
    """The cells within some steps of each goal in turn, and their distances from that goal."""
    axes = len(frame.shape)
    offsets = tuple(np.indices((2 * steps + 1,) * axes).reshape(axes, -1) - steps)
    centers = frame.unflat(goals[:, None])
    index = frame.wrapped(*frame.moved(centers, offsets))
    lengths = _lengths(frame, offsets)
    is_kept = frame.inside(*index) & (lengths < steps + 1)
    cells = frame.flat(*index)
    distances = np.broadcast_to(lengths, is_kept.shape)
    return cells[is_kept], distances[is_kept]


def _lengths(frame: Frame[Any], ways: tuple[Any, ...]) -> Array:
    """What offsets cost over open ground, with the moves weighted as ``Moves`` weights them."""
    lengths: Array = frame.lattice.metric(None).length(*ways)
    cost = _diagonal_cost(frame)
    if cost > 1:
        # The second longest part is the number of diagonal steps. A third part is the number of
        # those that go along all three axes.
        *least, middle, _ = np.sort(np.abs(ways), axis=0)
        lengths = lengths + middle * (cost - 1) + sum(least) * (move_weight(3, cost) - cost)
    return lengths
