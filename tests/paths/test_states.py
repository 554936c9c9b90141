"""Searches over any states."""

import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, strategies as st
from matplotlib.figure import Figure
from scipy.sparse import csgraph

from gridgeom import Grid, paths, plot
from gridgeom.paths import explore_states, search_states
from gridgeom.square import Direction, SquareCoord
from tests.support import VOXEL


def test_states_with_one_cost_for_every_move():
    start = SquareCoord(0, 0)
    costs = paths.explore_states([start], SquareCoord.neighbors, budget=5, cost=2.5)
    assert costs == {cell: 2.5 * start.distance(cell) for cell in start.disk(2)}
    best = paths.search_states([start], SquareCoord.neighbors, (2, 0).__eq__, cost=np.uint8(200))
    assert (best.cost, best.on_best_paths) == (400, {(0, 0), (1, -1), (1, 0), (1, 1), (2, 0)})
    for cost in (-1, np.nan, np.inf):
        with pytest.raises(ValueError, match="cost"):
            paths.explore_states([start], SquareCoord.neighbors, cost=cost)


@given(
    weights=st.lists(st.sampled_from([0, 1, 2, math.inf, math.inf]), min_size=36, max_size=36),
    goals=st.sets(st.integers(0, 5), min_size=1),
    guided=st.booleans(),
)
def test_search_states_agrees_with_scipy(weights, goals, guided):
    matrix = np.reshape(weights, (6, 6)).astype(float)
    least = csgraph.dijkstra(csgraph.csgraph_from_dense(matrix, null_value=np.inf))
    so_far, left = least[:2].min(axis=0), least[:, sorted(goals)].min(axis=1)
    # Complex numbers cannot be ordered. The heuristic is admissible but not consistent.
    found = search_states(
        [0j, 1j],
        lambda state: [(k * 1j, cost) for k, cost in enumerate(matrix[int(state.imag)])],
        lambda state: state.imag in goals,
        heuristic=(lambda s: min(left[int(s.imag)], 9) * (s.imag % 2)) if guided else None,
    )
    best = left[:2].min()
    assert (found.cost if found else math.inf) == best
    if found:
        path = [int(state.imag) for state in found.path]
        assert (path[0] < 2, path[-1] in goals) == (True, True)
        assert sum(matrix[move] for move in pairwise(path)) == best
        assert found.on_best_paths == {k * 1j for k in range(6) if so_far[k] + left[k] == best}


def test_a_state_found_again_more_cheaply():
    moves = {"a": [("c", 5), ("b", 1)], "b": [("c", 1)], "c": [("z", 9)], "z": []}
    assert search_states("a", moves.get, "z".__eq__).path == ["a", "b", "c", "z"]
    assert search_states("a", moves.get, "b".__eq__).on_best_paths == {"a", "b"}
    assert search_states("a", moves.get, "y".__eq__) is None


def test_float_sums_tie_in_any_order():
    moves = {"a": [("b", 0.1), ("z", 0.3)], "b": [("z", 0.2)], "z": []}
    assert search_states("a", moves.get, "z".__eq__).on_best_paths == {"a", "b", "z"}


def test_explore_states_agrees_with_scipy():
    matrix = np.random.default_rng(0).choice([1, 2, 5, math.inf, math.inf], (30, 30))
    least = csgraph.dijkstra(csgraph.csgraph_from_dense(matrix, null_value=np.inf), indices=0)
    for budget in (0, 2, math.inf):
        found = explore_states([0], lambda state: enumerate(matrix[state]), budget=budget)
        assert found == {state: cost for state, cost in enumerate(least) if cost <= budget}
        assert list(found.values()) == sorted(found.values())


def test_numpy_costs_do_not_wrap():
    def moves(n):
        return [(n + 1, np.uint8(9)), (max(n - 1, 0), np.uint8(9))]

    assert search_states([0], moves, lambda n: n == 40).cost == 360
    assert search_states([0], moves, lambda n: n == 40, heuristic=lambda n: np.uint8(0)).cost == 360
    assert explore_states([0], moves, budget=np.int16(360))[40] == 360


@pytest.mark.parametrize(
    "successors",
    [
        SquareCoord.neighbors,
        lambda cell: [(cell, Direction.N)],
        lambda cell: [(*cell, 0)],
        lambda cell: [(cell[0] + 1, cell[1])],
        lambda cell: [(cell[0], cell[1] - 1)],
        lambda cell: [7],
    ],
)
def test_successors_that_yield_bare_states_are_told_so(successors):
    with pytest.raises((TypeError, ValueError), match=r"\(state, cost\).*cost="):
        explore_states([SquareCoord(0, 0)], successors)


def test_one_state_in_place_of_the_starts_is_refused():
    with pytest.raises(TypeError, match="one state or 2 starts"):
        explore_states((SquareCoord(0, 0), Direction.N), lambda state: [])


ROW = Grid([[1, 2, 3]])


def test_states_that_are_cells():
    assert paths.explore_states(ROW > 1, ROW.neighbors, cost=1) == {(1, 0): 0, (2, 0): 0, (0, 0): 1}
    best = paths.search_states([VOXEL.origin], type(VOXEL.origin).neighbors, any, cost=1)
    assert plot.draw(best, ax=Figure().add_subplot()).collections
