"""Of equally cheap paths, the one that is returned looks straight."""

from itertools import pairwise

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.paths import Navigator, shortest_path
from gridgeom.square import Direction
from tests.paths.test_options import Reference, check_route, options_for
from tests.support import SCHEMES, VOXEL, on_every_grid_kind, pick, random_grid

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
