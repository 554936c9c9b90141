import copy
import math

import numpy as np
import pytest
from scipy.sparse import csgraph

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.hex import CubeCoord
from gridgeom.paths import (
    Navigator,
    distance_field,
    explore_states,
    reachable,
    search_states,
    shortest_path,
)
from gridgeom.square import Direction, SquareCoord
from tests.support import HEX, VOXEL


@pytest.mark.parametrize("wrap", [None, "xy"])
@pytest.mark.parametrize("scale", [1, 0.37, 300])
@pytest.mark.parametrize("directions", [None, Direction])
def test_a_larger_map_agrees_with_scipy(wrap, scale, directions):
    grid = Grid(np.random.default_rng(1).integers(1, 10, (23, 41)) * scale, wrap=wrap)
    cells = {cell: number for number, cell in enumerate(grid)}
    matrix = np.zeros((len(cells),) * 2)
    for cell in cells:
        for other in grid.neighbors(cell, directions=directions or ["n", "e", "s", "w"]):
            matrix[cells[cell], cells[other]] = grid[other]
    least = csgraph.dijkstra(matrix, indices=cells[3, 2])
    field = distance_field(grid, [(3, 2)], directions=directions)
    assert list(field.values()) == pytest.approx(least)
    for goal in list(cells)[::37]:
        path = shortest_path(grid, (3, 2), goal, directions=directions)
        assert path.cost == pytest.approx(least[cells[goal]])
        assert path.cost == pytest.approx(sum(grid[cell] for cell in path.cells[1:]))


def test_known_faults():
    assert shortest_path(Grid(np.ones((2, 9), bool)), (0, 0), (8, 1)).cost == 9
    assert shortest_path(Grid(np.ones((2, 9), bool).T), (0, 0), (1, 8)).cost == 9
    corner = Grid.from_text(".#\n..").isin("."), (0, 0), (1, 1)
    options = {"directions": Direction, "diagonal_cost": 2**0.5}
    assert shortest_path(*corner, **options).cost == 2
    assert shortest_path(*corner, **options, cut_corners=True).cost == 2**0.5
    costs = Grid.from_text("1911\n1111", dtype=int)
    assert shortest_path(costs, (0, 0), (3, 0)).cost == 5
    assert shortest_path(Grid(costs.array / 10), (0, 0), (3, 0)).cost == pytest.approx(0.5)
    hexes = HexGrid.hexagon(4, fill=True)
    hexes[CubeCoord.from_axial(1, 0)] = False
    assert len(reachable(hexes, HEX.origin, 2)) == 17


def test_a_knight_crosses_the_board_in_six_moves():
    knight = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
    board = Grid(np.ones((8, 8), bool))
    assert shortest_path(board, (0, 0), (7, 7), directions=knight).cost == 6
    assert shortest_path(board, (0, 0), (7, 7), directions=board.origin.ring(3)).cost == 3
    assert shortest_path(board, (0, 0), (7, 7), directions=[(10**30, 0)]) is None


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "u8", "f2", "f4"])
def test_small_types_do_not_wrap(dtype):
    costs = Grid(np.full((1, 400), 100, dtype))
    assert shortest_path(costs, (0, 0), (399, 0)).cost == 39_900


def test_walls_hide_what_is_under_them():
    costs = Grid([[1, -1, 0], [1, 1, 1]])
    passable = costs.with_array(costs.array >= 0)
    assert shortest_path(costs, (0, 0), (2, 0), passable=passable).cost == 3
    assert distance_field(costs, costs.isin([0]), passable=passable)[0, 0] == 4
    assert distance_field(Grid([[math.inf]]), []).array.tolist() == [[math.inf]]
    assert costs.array.tolist() == [[1, -1, 0], [1, 1, 1]]


@pytest.mark.parametrize("diagonal_cost", [1, 2**0.5])
@pytest.mark.parametrize("goal", [(299, 150), (20, 7)])
def test_open_ground_is_crossed_without_exploring_it(diagonal_cost, goal):
    # With a cell to stop at, the search is A* and not by jump points.
    options = {"directions": Direction, "diagonal_cost": diagonal_cost, "stop_at": [(0, 299)]}
    navigator = Navigator(Grid(np.ones((300, 300), bool)), **options)
    navigator.shortest_path((0, 0), goal)
    search = navigator._map.pool.take(navigator._map.graph())
    assert goal[0] <= np.count_nonzero(search.marks) < 10 * goal[0]


def test_a_budget_past_any_float():
    assert reachable(Grid([[1, 2]]), (0, 0), 10**400) == {(0, 0): 0, (1, 0): 2}


def test_large_costs_are_exact():
    assert shortest_path(Grid([[1, 2**52, 1, 2**52]]), (0, 0), (2, 0)).cost == 2**52 + 1


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_float_budget_allows_for_rounding(dtype):
    assert len(reachable(Grid(np.full((1, 9), 0.1, dtype)), (0, 0), 0.3)) == 4
    assert len(reachable(Grid(np.full((1, 9), 0.1, dtype)), (0, 0), 0.2999)) == 3
    options = {"directions": Direction, "diagonal_cost": 2**0.5}
    assert (7, 7) in reachable(Grid.full(9, 9, True), (0, 0), 7 * 2**0.5, **options)
    assert len(explore_states([0], lambda n: [(n + 1, 0.1)], budget=0.3)) == 4


@pytest.mark.parametrize("options", [{"diagonal_cost": 1.4}, {"cut_corners": True}])
def test_an_option_for_diagonals_needs_one(options):
    with pytest.raises(ValueError, match="directions=Direction"):
        shortest_path(Grid.full(2, 2, True), (0, 0), (1, 1), **options)


ONES = Grid([[1, 1]])


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (IndexError, "not in", lambda: shortest_path(ONES, (0, 0), (2, 0))),
        (IndexError, "not in", lambda: distance_field(ONES, [(-1, 0)])),
        (ValueError, "passable", lambda: distance_field(Grid([[1, 0]]), [(0, 0)])),
        (ValueError, "negative", lambda: distance_field(Grid([[1, -1]]), [(0, 0)])),
        (ValueError, "NaN", lambda: distance_field(Grid([[math.inf, math.nan]]), [(0, 0)])),
        (ValueError, "negative", lambda: distance_field(Grid([[1, -math.inf]]), [(0, 0)])),
        (ValueError, "budget", lambda: reachable(ONES, (0, 0), math.nan)),
        (ValueError, "diagonal_cost", lambda: reachable(ONES, (0, 0), 1, diagonal_cost=-1)),
        (ValueError, "same cells", lambda: reachable(ONES, (0, 0), 1, passable=Grid([[True]]))),
        (ValueError, "below 0", lambda: search_states([0], lambda n: [(1, -1)], bool)),
        (TypeError, "not one cell", lambda: search_states(SquareCoord(0, 0), list, bool)),
        (TypeError, "not one cell", lambda: explore_states(HEX.origin, list)),
        (ValueError, "budget", lambda: explore_states([0], list, budget=-1)),
        (ValueError, "not a move", lambda: Navigator(ONES, edge_costs={((0, 0), (0, 0)): 1})),
        (ValueError, "at least 0", lambda: Navigator(ONES, edge_costs={((0, 0), (1, 0)): -1})),
        (TypeError, "pair of cells", lambda: Navigator(ONES, edge_costs={(0, 0): 1})),
        (TypeError, "must map", lambda: Navigator(ONES, edge_costs=[1])),
        (ValueError, "at least 0", lambda: Navigator(ONES).__setitem__((0, 0), math.nan)),
        (TypeError, "boolean", lambda: reachable(ONES, (0, 0), 1, passable=ONES)),
        (TypeError, "isin", lambda: reachable(Grid.from_text(".#"), (0, 0), 1)),
        (OverflowError, "exact", lambda: shortest_path(Grid([[1, 2**53 + 1]]), (0, 0), (1, 0))),
        (OverflowError, "exact", lambda: distance_field(Grid([[2**52] * 3]), [(0, 0)])),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("costs", "budget", "count"),
    [
        (np.float32([1, 1e7, 1]), 1e7, 2),
        (np.float32([0.1, 1e7, 1]), 1e7, 2),
        (np.float64([1, 1e13, 1]), 1e13, 2),
        (np.float32([0.1] * 12), 1, 11),
        (np.float64([0.1] * 12), 0.3, 4),
        (np.int64([1] * 5), np.float32(3), 4),
    ],
)
def test_a_budget_allows_for_rounding_and_no_more(costs, budget, count):
    navigator = Navigator(Grid([costs.tolist()]).with_array(costs[None]))
    for each in (navigator, copy.deepcopy(navigator)):
        assert len(each.reachable((0, 0), budget)) == count


def test_a_path_with_hundreds_of_moves():
    moves = VOXEL.origin.ring(8, metric="euclidean")
    costs = VoxelGrid(np.ones((12, 12, 12), int))
    field = distance_field(costs, (0, 0, 0), directions=moves)
    for goal in [(11, 11, 11), (1, 0, 0), (11, 0, 5)]:
        assert shortest_path(costs, (0, 0, 0), goal, directions=moves).cost == field[goal]
