"""The questions about many cells at once: distance fields, flow fields and matrices of costs."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints, as_array
from gridgeom._lattice.aliases import Cells
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._lookup import check_not_flags
from gridgeom.grid._selection import locate_all, locate_some, values_at
from gridgeom.paths._cost_map import MOST_SHARED, CostMap
from gridgeom.paths._options import Initial
from gridgeom.paths._question import NO_CELLS, Question
from gridgeom.paths._results import FlowField


def distance_field(question: Question, sources: Cells, initial: Initial | None) -> Any:
    grid = question.map.grid
    _, cells, starting = _sources(question.map, sources, initial, "sources")
    return grid._with(question.field(cells, starting)[0].reshape(grid.array.shape))


def flow_field(question: Question, goals: Cells, initial: Initial | None) -> FlowField[Any]:
    grid = question.map.grid
    given, cells, starting = _sources(question.map, goals, initial, "goals")
    own = np.zeros(len(cells)) if starting is None else starting
    stops, blocked = (
        NO_CELLS if each is None else each for each in (question.stops, question.blocked)
    )
    is_stop = np.isin(cells, stops)
    is_blocked = np.isin(cells, blocked)
    if len(blocked):
        # A unit may leave the cell that it stands on. So, going backward, a blocked cell is a stop.
        question.stops = np.concatenate([stops, blocked]).data
        question.blocked = None
    found = question.field(cells[~is_blocked], None if starting is None else own[~is_blocked])
    totals, moves = map(np.asarray, found)
    moves[totals == math.inf] = -1
    # What flows into a stop must not flow on, even if another goal is cheaper from there.
    stays = is_stop | (is_blocked & (own <= totals[cells]))
    totals[cells[stays]] = np.where(own <= question.max_cost, own, math.inf)[stays]
    moves[cells[stays]] = -1
    costs = grid._with(totals.reshape(grid.array.shape))
    following = question.graph.states_before(moves)
    is_whole = starting is None or bool(np.all(starting == np.floor(starting)))
    return FlowField(costs, following, given, gives_ints=question.map.gives_ints and is_whole)


def cost_matrix(question: Question, cells: Cells) -> Floats:
    check_not_flags(cells, "cells")
    places = locate_all(question.map.grid, cells)
    check_size(len(places) ** 2 * 8, "the matrix of costs")
    matrix = np.empty((len(places), len(places)))
    # The cells may be close together on a large map. So the searches have a budget, which grows
    # until it takes in them all, and is dropped once it could take in much of the map.
    cost_map = question.map
    if len(cost_map.costs.codes) > MOST_SHARED:
        question.max_cost = 8.0 * (cost_map.costs.typical or 1)
    most = cost_map.dearest_move() * max(cost_map.moves.frame.shape) / 4
    for row, start in enumerate(places.tolist()):
        matrix[row] = question.costs_to(start, places)
        while question.max_cost < np.inf and (
            (matrix[row, question.are_free(start, places)] > question.max_cost).any()
        ):
            question.max_cost = 4 * question.max_cost if question.max_cost < most else np.inf
            matrix[row] = question.costs_to(start, places)
    return matrix


def _sources(
    cost_map: CostMap, sources: Cells, initial: Initial | None, name: str
) -> tuple[Ints, Ints, Floats | None]:
    """The cells as given; the distinct open ones whose starting costs are finite; those costs."""
    grid = cost_map.grid
    given = locate_some(grid, sources, name) if initial is None else locate_all(grid, sources)
    cells = cost_map.open_cells(given)
    if initial is None:
        return given, cells, None
    starting = _starting_costs(grid, cells, initial)
    if starting.dtype.kind not in "iuf":
        raise TypeError(f"initial must hold numbers that fit in 64 bits, not {starting.dtype}")
    if (is_nan := np.isnan(starting)).any():
        cell = grid._locator.cell(cells[is_nan].item(0))
        raise ValueError(f"initial is NaN at {tuple(cell)}; an infinite cost leaves a source out")
    is_finite = np.isfinite(starting)
    return given, cells[is_finite], starting[is_finite].astype(np.float64, copy=False)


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
