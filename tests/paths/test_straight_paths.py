"""Of equally cheap paths, the one that is returned looks straight."""

from itertools import pairwise

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.paths import Navigator, shortest_path
from gridgeom.square import Direction, SquareCoord
from tests.paths.test_options import Reference, check_route, options_for
from tests.support import SCHEMES, SQUARE, VOXEL, lattice_of, on_every_grid_kind, pick, random_grid

ALL_26 = {"directions": VOXEL.origin.neighbors()}
GROUNDS = [
    *(("square", {"directions": Direction, "diagonal_cost": d}) for d in (1, 2**0.5, 2, 3)),
    *(("voxel", ALL_26 | {"diagonal_cost": d}) for d in (1, 2**0.5, 2)),
    *((kind, {}) for kind in ("square", "voxel", *SCHEMES)),
]


def open_ground(kind, cost, wrap):
    if kind == "voxel":
        return VoxelGrid.full(9, 9, 9, cost, wrap=wrap)
    if kind == "square":
        return Grid.full(24, 24, cost, wrap=wrap)
    return HexGrid.full(24, 24, cost, scheme=kind, wrap=wrap)


def furthest_from(line, cells):
    """In steps, which on all three lattices is the largest difference in any part."""
    return abs(np.array(cells)[:, None] - line).max(axis=2).min(axis=1).max()


@pytest.mark.parametrize(("kind", "options"), GROUNDS)
@pytest.mark.parametrize("cost", [True, 3, 0.7])
@pytest.mark.parametrize("wrap", [None, "xy"])
def test_on_open_ground_a_path_keeps_within_a_step_of_the_line(kind, options, cost, wrap):
    grid, random = open_ground(kind, cost, wrap), np.random.default_rng(0)
    navigator, cells = Navigator(grid, **options), list(grid)
    for _ in range(8):
        start, goal = pick(random, cells), pick(random, cells)
        found = [
            navigator.shortest_path(start, goal).cells,
            navigator.shortest_path(start, goal, budget=999).cells,
            navigator.reachable(start, 999).path_to(goal).cells,
            navigator.one_turn_range(start, 999).path_to(goal).cells,
        ]
        if options.get("diagonal_cost", 1) == 1:
            turns = navigator.multi_turn_path(start, goal, 7)
            found.append([cell for turn in turns for cell in turn.cells])
        for path in map(grid.unwrap, found):
            assert furthest_from(start.line_to(path[-1]), path) <= 1


def test_each_turn_is_straight_where_moves_differ_in_cost():
    navigator = Navigator(Grid.full(40, 40, 1), directions=Direction, diagonal_cost=1.5)
    for turn in navigator.multi_turn_path((0, 0), (39, 20), 20):
        assert furthest_from(turn.cells[0].line_to(turn.cells[-1]), turn.cells) <= 1


@pytest.mark.parametrize("name", ["blocked", "stop_at", "passable"])
def test_a_path_swerves_round_one_obstacle_and_comes_back(name):
    floor = HexGrid.hexagon(20, fill=True)
    line = floor.normalize((-9, -9, 18)).line_to((9, 9, -18))
    passable = floor.copy()
    passable[line[18]] = False
    path = shortest_path(
        floor, line[0], line[-1], **{name: passable if name == "passable" else line[18]}
    )
    assert (path.cost, line[18] in path.cells) == (36, False)
    assert furthest_from(line, path.cells) == 1


@on_every_grid_kind
@pytest.mark.parametrize("name", ["passable", "diagonal_cost", "stop_at", "links", "jump"])
def test_a_path_over_mostly_open_ground_is_legal_and_cheapest(kind, name):
    random = np.random.default_rng(len(name))
    for _ in range(4):
        grid = random_grid(kind, random, [1] * 12 + [2, np.inf], most=14)
        options = options_for(
            [name] * (name != "diagonal_cost" or kind not in SCHEMES), grid, random
        )
        navigator, reference = Navigator(grid, **options), Reference(grid, options)
        start, stops = pick(random, list(grid)), options.get("stop_at", ())
        in_range = navigator.reachable(start, 99)
        for goal, cost in list(reference.costs({start: 0}, stops=stops).items())[-4:]:
            for path in (navigator.shortest_path(start, goal), in_range.path_to(goal)):
                assert check_route(reference, path, None, stops) == pytest.approx(cost)
                assert (path.cells[0], path.cells[-1]) == (start, goal)


def test_a_path_over_free_ground_comes_to_no_cell_twice():
    cells = shortest_path(Grid.full(9, 9, 0.0), (4, 4), (0, 8)).cells
    assert len(set(cells)) == len(cells)
    assert all(a.distance(b, metric="manhattan") == 1 for a, b in pairwise(cells))


def distances_from_line(cells, lattice):
    """How far each cell's center is from the line between the first and the last."""
    points = np.array([lattice.point(cell) for cell in cells])
    points -= points[0]
    return abs((points / points[-1]).imag * abs(points[-1]))


def paths_by_each_question(navigator, start, goal):
    found = navigator.shortest_path(start, goal)
    turns = navigator.multi_turn_path(start, goal, 4)
    return [
        found.cells,
        navigator.shortest_path(start, goal, budget=found.cost).cells,
        navigator.reachable(start, found.cost).path_to(goal).cells,
        navigator.one_turn_range(start, found.cost).path_to(goal).cells,
        [start, *(cell for turn in turns for cell in turn.cells[1:])],
    ]


def test_two_walls_do_not_send_a_path_along_the_sides_of_the_map():
    floor = Grid.full(12, 12, True)
    floor[[(3, 3), (2, 4)]] = False
    for cells in paths_by_each_question(Navigator(floor), (0, 0), (11, 11)):
        assert max(abs(x - y) for x, y in cells) <= 2


def least_stray(reference, start, goal):
    """The least that the greatest distance from the line can be, over all the cheapest paths."""
    costs, strays = reference.costs({start: 0}), {start: 0}
    for cell in sorted(costs, key=costs.get):
        for end, _, price in reference.moves(cell, None):
            if costs[cell] + price == costs[end]:
                own = distances_from_line([start, end, goal], reference.lattice)[1]
                strays[end] = min(strays.get(end, np.inf), max(strays[cell], own))
    return strays[goal]


@pytest.mark.parametrize("kind", ["square", "odd-r", "even-q"])
def test_among_walls_a_path_strays_little_more_than_it_must(kind):
    random = np.random.default_rng(0)
    floor = open_ground(kind, 1.0, None)
    floor.array[random.random(floor.array.shape) < 0.12] = np.inf
    navigator, cells = Navigator(floor), floor.find_all(1.0)
    reference = Reference(floor, {"directions": [way.vector for way in lattice_of(floor).sides]})
    strays, least = [], []
    for _ in range(12):
        start, goal = pick(random, cells[:100]), pick(random, cells[-100:])
        least.append(least_stray(reference, start, goal))
        found = paths_by_each_question(navigator, start, goal)
        strays.append([distances_from_line(path, reference.lattice).max() for path in found])
    assert np.mean(strays, axis=0).max() <= 1.2 * np.mean(least)


@pytest.mark.parametrize("cost", [1, 0.7])
@pytest.mark.parametrize("options", [{}, {"directions": Direction, "diagonal_cost": 2**0.5}])
def test_a_path_through_far_doors_is_straight_from_each_to_the_next(cost, options):
    rooms, doors = Grid.full(61, 30, float(cost)), [(20, 2), (40, 27)]
    rooms.array[:, [20, 40]] = np.inf
    rooms[doors] = cost
    ends = [SquareCoord(*cell) for cell in [(0, 15), *doors, (60, 15)]]
    lines = [cell for a, b in pairwise(ends) for cell in a.line_to(b)]
    for cells in paths_by_each_question(Navigator(rooms, **options), ends[0], ends[-1])[:4]:
        assert furthest_from(lines, cells) <= 1


@pytest.mark.parametrize("options", [{}, {"directions": Direction, "diagonal_cost": 2**0.5}])
def test_a_long_path_is_as_straight_as_a_short_one(options):
    cells = shortest_path(Grid.full(3000, 400, 0.1), (0, 0), (2999, 399), **options).cells
    assert distances_from_line(cells, SQUARE).max() < 1


def test_moves_that_are_lost_in_the_rounding_lead_round_no_circle():
    costs = Grid.full(9, 9, 1e-30)
    costs.array[:, 1] = 1
    navigator = Navigator(costs)
    for cells in paths_by_each_question(navigator, (0, 0), (8, 8)):
        assert len(set(cells)) == len(cells)
        assert (cells[0], cells[-1]) == ((0, 0), (8, 8))


@pytest.mark.parametrize(("cost", "penalty"), [(0.001, 1e9), (0.05, 1e12)])
def test_a_huge_cost_at_the_goal_pays_for_no_detour(cost, penalty):
    is_wall = np.random.default_rng(9).random((30, 30)) < 0.25
    costs = Grid(np.where(is_wall, np.inf, cost))
    costs[0, 0], costs[29, 29] = cost, penalty
    for cells in paths_by_each_question(Navigator(costs), (0, 0), (29, 29))[:3]:
        assert len(cells) == 59


@pytest.mark.parametrize("options", [{}, {"directions": Direction, "diagonal_cost": 2**0.5}])
@pytest.mark.parametrize("rows", [range(5, 21), range(20, 36)])
@pytest.mark.parametrize("x", [48, 49, 50, 51, 52])
def test_a_wall_that_ends_by_the_line_is_passed_at_that_end(x, rows, options):
    floor = Grid.full(101, 41, True)
    floor[[(x, y) for y in rows]] = False
    for cells in paths_by_each_question(Navigator(floor, **options), (0, 0), (100, 40))[:4]:
        assert distances_from_line(cells, SQUARE).max() <= 3
