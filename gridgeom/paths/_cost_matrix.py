"""The question about the cost between every two of some cells."""

import math

import numpy as np

from gridgeom._arrays.convert import Floats, Ints
from gridgeom._lattice.aliases import Cells
from gridgeom._limits import check_size
from gridgeom.grid._lookup import check_not_flags
from gridgeom.grid._selection import locate_all
from gridgeom.paths import _solver
from gridgeom.paths._question import Question

# A map of no more cells than this is searched whole, with no budget.
_SMALL_MAP = 4096


def cost_matrix(question: Question, cells: Cells) -> Floats:
    cost_map = question.map
    check_not_flags(cells, "cells")
    places = locate_all(cost_map.grid, cells)
    check_size(len(places) ** 2 * 8, "the matrix of costs")
    matrix = np.empty((len(places), len(places)))
    # The cells may be close together on a large map. So the searches have a budget, which grows
    # until it takes in them all, and is dropped once it could take in much of the map.
    if len(cost_map.costs.codes) > _SMALL_MAP:
        question = question._replace(max_cost=8.0 * (cost_map.costs.typical or 1))
    largest_budget = cost_map.highest_move_cost() * max(cost_map.moves.frame.shape) / 4
    for row, start in enumerate(places.tolist()):
        costs = _costs_to(question, start, places)
        while _some_are_over_budget(question, start, places, costs):
            max_cost = 4 * question.max_cost if question.max_cost < largest_budget else math.inf
            question = question._replace(max_cost=max_cost)
            costs = _costs_to(question, start, places)
        matrix[row] = costs
    return matrix


def _some_are_over_budget(question: Question, start: int, cells: Ints, costs: Floats) -> bool:
    if question.max_cost == math.inf:
        return False
    is_free = question.are_free(start, cells)
    return bool((costs[is_free] > question.max_cost).any())


def _costs_to(question: Question, start: int, cells: Ints) -> Floats:
    """The least cost from one cell to each of some others. Past the budget, it may be more."""
    search = _solver.explore(question, start, lists_states=False)
    states = np.asarray(question.graph.states(cells))
    is_reached = search.has_reached(states)
    totals = np.where(is_reached, np.asarray(search.totals)[states], math.inf)
    question.map.pool.give_back(search)
    question.map.check_exact(totals.max(initial=0, where=is_reached))
    least: Floats = totals.reshape(question.graph.layers, -1).min(axis=0)
    return least
