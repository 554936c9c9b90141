"""The questions, asked of a router. The navigator and the free functions both call these."""

import math
from array import array
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints, as_array
from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom._lattice.cells import is_one_cell
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._lookup import check_not_flags
from gridgeom.grid._selection import locate_all, locate_some, values_at
from gridgeom.paths._cost_map import Query
from gridgeom.paths._options import Initial, Options
from gridgeom.paths._results import FlowField, Path, Reachable, WrappedReachable
from gridgeom.paths._router import Router
from gridgeom.paths._state_search import plain
from gridgeom.paths._turn_search import Movement


def shortest_path(
    router: Router, query: Query, start: CoordLike, goal: Cells, *, closest: bool
) -> Path[Any] | None:
    first, (wanted, goals) = router.map.grid._flat(start), _goals(router, goal)
    found = router.path(query, first, goals)
    if found is None and closest and len(wanted) and router.map.costs.codes.item(first):
        reached = router.reached(query, first)
        found = router.path(query, first, _nearest(router, reached, np.asarray(wanted)).data)
    return found and Path(found[0], int(found[1]) if router.map.gives_ints else found[1])


def multi_turn_path(
    router: Router,
    query: Query,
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
    own, are_whole = router.map, points % 1 == left % 1 == 0
    # Points that no route could spend would only cost the totals their precision.
    enough = own.dearest_move() * len(query.network.codes) // 1 + 1
    points, left = float(min(points, enough)), float(min(left, enough))
    slack, first_slack = (
        0.0 if are_whole and own.is_whole else max(own.slack(each), 1e-12 * each)
        for each in (points, left)
    )
    movement = Movement(points, slack, left, first_slack, overspend=bool(overspend))
    found = router.path_by_turns(query, own.grid._flat(start), _goals(router, goal)[1], movement)
    if found is None:
        return None
    cells, (turns, spent) = own.grid._cells_at(found[0]), np.divmod(found[1], movement.span)
    # These are the places in the path at which each turn ends.
    lasts = np.flatnonzero(np.diff(turns, append=math.inf)).tolist()
    costs = np.minimum(spent[lasts], points)
    costs[0] = min(costs[0], left)
    typed = costs.astype(np.int64) if are_whole and own.gives_ints else costs
    return [
        Path(cells[first : last + 1], cost)
        for first, last, cost in zip([0, *lasts], lasts, typed.tolist(), strict=False)
    ]


def _goals(router: Router, goal: Cells) -> tuple[Any, Any]:
    """The flat indices of a goal's cells; and a buffer of the open ones, distinct and ascending."""
    if is_one_cell(goal):
        wanted: Any = [router.map.grid._flat(goal)]
        return wanted, array("q", wanted if router.map.costs.codes.item(wanted[0]) else [])
    wanted = locate_some(router.map.grid, goal, "goal")
    return wanted, router.map.open_cells(wanted).data


def _nearest(router: Router, reached: Ints, goals: Ints) -> Ints:
    """The reached cells that are the fewest steps from a goal, and then the fewest diagonal ones.

    Walls and missing cells play no part, so this searches outward from the goals over open ground.
    """
    frame = router.map.grid._frame
    options = Options(directions=[frame.lattice.make(*step) for step in frame.lattice.steps])
    if frame.lattice.steps != frame.lattice.sides:
        options["diagonal_cost"] = 1 + 2.0 ** -(sum(frame.shape).bit_length() + 2)
    ground = Router(AnyGrid(np.ones(frame.shape, dtype=bool), frame, None), options)
    distances = ground.field(ground.map.query(), ground.map.open_cells(goals))[0][reached]
    return router.map.open_cells(reached[distances <= distances.min() * (1 + 1e-12)])


def reachable(router: Router, query: Query, start: CoordLike) -> Reachable[Any]:
    grid = router.map.grid
    found: Reachable[Any] = WrappedReachable() if any(grid._frame.wraps) else Reachable()
    found._frame, found._records = grid._frame, router.within(query, grid._flat(start), found)
    return found


def distance_field(router: Router, query: Query, sources: Cells, initial: Initial | None) -> Any:
    grid = router.map.grid
    given = locate_some(grid, sources, "sources") if initial is None else locate_all(grid, sources)
    totals, _ = router.field(query, *_sources(router, given, initial))
    return grid._with(totals.reshape(grid.array.shape))


def flow_field(
    router: Router, query: Query, goals: Cells, initial: Initial | None
) -> FlowField[Any]:
    grid = router.map.grid
    given = locate_some(grid, goals, "goals") if initial is None else locate_all(grid, goals)
    cells, starting = _sources(router, given, initial)
    totals, moves = router.field(query, cells, starting)
    moves[totals == math.inf] = -1
    if starting is not None and query.stops is not None:
        # What flows into a stop must not flow on, even if another goal is cheaper from there.
        is_stop = np.isin(cells, query.stops)
        own = np.where(starting <= query.max_cost, starting, math.inf)
        totals[cells[is_stop]], moves[cells[is_stop]] = own[is_stop], -1
    following = query.network.previous(np.arange(len(totals)), moves)
    costs = grid._with(totals.reshape(grid.array.shape))
    is_whole = starting is None or bool(np.all(starting == np.floor(starting)))
    return FlowField(costs, following, given, gives_ints=router.map.gives_ints and is_whole)


def cost_matrix(router: Router, cells: Cells, stop_at: Cells | None) -> Floats:
    # The same iterator may have been passed twice, and can be read only once.
    if isinstance(cells, Iterator) and stop_at is cells:
        cells = stop_at = list(cells)
    check_not_flags(cells, "cells")
    places, query = locate_all(router.map.grid, cells), router.map.query(stop_at=stop_at)
    check_size(len(places) ** 2 * 8, "the matrix of costs")
    matrix = np.empty((len(places), len(places)))
    for row, start in enumerate(places.tolist()):
        matrix[row] = router.costs_to(query, start, places)
    return matrix


def _sources(router: Router, given: Ints, initial: Initial | None) -> tuple[Ints, Floats | None]:
    """The distinct open cells among those given, and any starting costs, less the infinite ones."""
    cells = router.map.open_cells(given)
    if initial is None:
        return cells, None
    starting = _starting_costs(router.map.grid, cells, initial)
    if starting.dtype.kind not in "iuf":
        raise TypeError(f"initial must hold numbers that fit in 64 bits, not {starting.dtype}")
    if (is_nan := np.isnan(starting)).any():
        cell = router.map.grid._locator.cell(cells[is_nan].item(0))
        raise ValueError(f"initial is NaN at {tuple(cell)}; an infinite cost leaves a source out")
    is_finite = np.isfinite(starting)
    return cells[is_finite], starting[is_finite].astype(np.float64, copy=False)


def _starting_costs(grid: AnyGrid[Any], cells: Ints, initial: Initial) -> Array:
    if isinstance(initial, AnyGrid):
        if initial._frame == grid._frame and (
            initial._exists is None or initial._exists.take(cells).all()
        ):
            return values_at(initial.array, cells)
        starting: Array = initial[grid._frame.flat_coords(cells)]
        return starting
    if not isinstance(initial, Mapping):
        raise TypeError(
            f"initial must map cells to costs, or be a grid, not {type(initial).__name__}"
        )
    by_cell = dict(zip(locate_all(grid, list(initial)).tolist(), initial.values(), strict=True))
    for cell in set(cells.tolist()) - by_cell.keys():
        raise ValueError(f"initial has no cost for {tuple(grid._locator.cell(cell))}")
    return as_array([by_cell[cell] for cell in cells.tolist()])
