"""The four questions, asked of a router. The navigator and the free functions both call these."""

from __future__ import annotations

import math
from array import array
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._kernels.states import plain
from gridgeom._lattice.cells import is_one_cell
from gridgeom._lattice.kinds import Cells, CoordLike
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._selection import locate_all
from gridgeom.paths._results import FlowField, Path, Reachable
from gridgeom.paths._router import Router, previous


def shortest_path(router: Router, start: CoordLike, goal: Any, closest: bool) -> Path[Any] | None:
    first = router.grid._flat(start)
    if is_one_cell(goal):
        wanted: Any = [router.grid._flat(goal)]
        goals = array("q", wanted if router.costs.codes.item(wanted[0]) else [])
    else:
        wanted = locate_all(router.grid, goal)
        goals = router.open_cells(wanted)
    found = router.path(first, goals)
    if found is None and closest and len(wanted) and router.costs.codes.item(first):
        reached = router.within(array("q", [first]), math.inf)[0]
        found = router.path(first, _nearest(router, reached, np.asarray(wanted)))
    return found and Path(found[0], int(found[1]) if router.gives_ints else found[1])


def _nearest(router: Router, reached: Ints, goals: Ints) -> Any:
    """The reached cells that are the fewest steps from a goal, and then the fewest diagonal ones.

    Walls and missing cells play no part, so this searches outward from the goals over open ground.
    """
    frame = router.grid._frame
    ground = AnyGrid(np.ones(frame.shape, dtype=bool), frame, None)
    steps = [frame.lattice.make(*step) for step in frame.lattice.steps]
    diagonal_cost = 1 + 2.0 ** -(sum(frame.shape).bit_length() + 2)
    has_diagonals = frame.lattice.steps != frame.lattice.sides
    plain = Router(
        ground, None, steps, diagonal_cost if has_diagonals else 1, False, None, None, True
    )
    distances = plain.field(plain.open_cells(goals))[0][reached]
    return router.open_cells(reached[distances <= distances.min() * (1 + 1e-12)])


def distance_field(router: Router, sources: Cells) -> Any:
    totals, _, _ = router.field(router.open_cells(locate_all(router.grid, sources)))
    return router.grid._with(totals.reshape(router.grid.array.shape))


def reachable(router: Router, start: CoordLike, budget: float) -> Reachable[Any]:
    if not (budget := plain(budget)) >= 0:
        raise ValueError(f"the budget must be at least 0, not {budget}")
    max_cost = math.inf if budget >= 2**1023 else float(budget)
    max_cost += router.slack(max_cost)
    sources = router.open_cells(np.array([router.grid._flat(start)]))
    cells, totals, before = router.within(sources, max_cost)
    costs = totals.astype(np.int64 if router.gives_ints else np.float64).tolist()
    found = Reachable(zip(router.grid._cells_at(cells), costs, strict=True))
    found._frame = router.grid._frame
    found._came_from = dict(
        zip(cells.tolist(), zip(before.tolist(), costs, strict=True), strict=True)
    )
    return found


def flow_field(router: Router, goals: Cells) -> FlowField[Any]:
    totals, graph, moves = router.field(router.open_cells(locate_all(router.grid, goals)), True)
    moves[totals == math.inf] = -1
    following = previous(graph, np.arange(len(totals)), moves)
    costs = router.grid._with(totals.reshape(router.grid.array.shape))
    return FlowField(costs, following, router.gives_ints)
