"""A navigator's answers as its map is edited, against a plain search of the edited map."""

from itertools import product

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid
from gridgeom.paths import Navigator
from gridgeom.square import Box, Direction
from tests.paths.test_options import INF, MOVE_COSTS, Reference, finite, options_for
from tests.support import HEX, VOXEL, lattice_of, on_every_grid_kind, pick, random_grid


def two_way_options(name, grid, random):
    """Options under which every move has a way back."""
    options = options_for([name], grid, random)
    options["directions"] = list({*options["directions"], *(-s for s in options["directions"])})
    for pairs in {"links", "edge_costs"} & {name}:
        prices = {pair: pick(random, [1, INF]) for pair in options[pairs]}
        options[pairs] = {
            each: price for pair, price in prices.items() for each in (pair, pair[::-1])
        }
    if name == "move_cost":
        options[name] = lambda here, there, step: abs(there - here) < 2
    if name == "edge_costs":
        options["directions"] = [way.vector for way in lattice_of(grid).sides]
        options[name] = {
            (a, b): price
            for (a, b), price in options[name].items()
            if b in grid.neighbors(a, directions=options["directions"])
        }
    return options | ({name: 2} if name == "turn_cost" else {})


@on_every_grid_kind
@pytest.mark.parametrize("is_two_way", [True, False])
@pytest.mark.parametrize(
    "name", ["passable", "cut_corners", "edge_costs", "jump", "links", "move_cost", "turn_cost"]
)
def test_connected_is_whether_there_is_a_path(kind, name, is_two_way):
    random = np.random.default_rng([len(kind), ord(kind[-1]), len(name)])
    values = [0, 1, 2, 5] if name == "move_cost" else [1, 2, INF, INF]
    for _ in range(3):
        grid = random_grid(kind, random, values, most=3 if kind == "voxel" else 7)
        if (name, lattice_of(grid)) in [("cut_corners", HEX), ("turn_cost", VOXEL)]:
            name = "stop_at" if not is_two_way else "passable"
        options = (
            two_way_options(name, grid, random) if is_two_way else options_for([name], grid, random)
        )
        navigator, reference = Navigator(grid, **options), Reference(grid, options)
        cells = [cell for cell in grid if options.get("passable", {cell: True})[cell]]
        for _ in range(12 if cells else 0):
            start = pick(random, cells)
            reached = reference.costs({start: 0}, stops=options.get("stop_at", ()))
            assert {cell for cell in grid if navigator.connected(start, cell)} == set(reached)
            for _ in range(2):
                navigator[start] = reference[start] = pick(random, values)
                start = pick(random, cells)
        if is_two_way and cells:
            assert navigator._router._connectivity.components.is_two_way


@pytest.mark.parametrize("options", [{}, {"directions": Direction, "cut_corners": True}])
def test_components_follow_thousands_of_edits(options):
    random, share = np.random.default_rng(0), 0.4 if options else 0.6
    floor = random.random((12, 12)) < share
    navigator, answers = Navigator(Grid(floor), **options), []
    for x, y in random.integers(12, size=(1500, 2)).tolist():
        navigator[x, y] = floor[y, x] = random.random() < share
        areas = ndimage.label(floor, np.ones((3, 3)) if options else None)[0]
        for a, b in product([(x, 11 - y), (5, 5)], [(y, x), (abs(x - 1), y)]):
            answers.append(navigator.connected(a, b))
            assert answers[-1] == (areas[a[::-1]] == areas[b[::-1]] != 0)
    assert 0.1 < np.mean(answers) < 0.9


def test_an_edit_visits_only_the_smaller_part():
    floor = Grid.full(200, 200, True)
    floor[[(1, y) for y in range(30)]] = False
    navigator = Navigator(floor)
    assert navigator.connected((0, 0), (199, 199))
    navigator[0, 29] = False
    assert navigator._router._connectivity.components.visited < 100
    assert not navigator.connected((0, 0), (199, 199))


def test_an_edit_can_make_a_move_one_way():
    navigator = Navigator(Grid([[0, 0]]), move_cost=lambda here, there, _: there <= here)
    assert navigator.connected((0, 0), (1, 0))
    navigator[1, 0] = 5
    assert (navigator.connected((0, 0), (1, 0)), navigator.connected((1, 0), (0, 0))) == (
        False,
        True,
    )


@on_every_grid_kind
@pytest.mark.parametrize("name", ["passable", "move_cost", "turn_cost", "links", "edge_costs"])
def test_many_cells_are_edited_as_on_a_grid(kind, name):
    random = np.random.default_rng([len(kind), ord(kind[-1]), len(name)])
    grid = random_grid(kind, random, [1.0], most=12)
    if name == "passable" or (name, kind) == ("turn_cost", "voxel"):
        options = options_for([], grid, random)
    else:
        options = options_for([name], grid, random)
    if name == "edge_costs":
        options["move_cost"] = MOVE_COSTS[1]
    navigator, cells = Navigator(grid, **options), list(grid)
    for count, values in product([1, 4, 40], [[1, INF], [2, 300, 0], [0.5, 7], [1]]):
        values = [min(value, 9) for value in values] if "move_cost" in options else values
        chosen, other = [pick(random, cells) for _ in range(count)], grid.copy()
        other.array[...] = random.choice(values, other.array.shape)
        start, goal = pick(random, cells), pick(random, cells)
        navigator.connected(start, goal)
        for costs in (values[0], other, random.choice(values, count)):
            navigator[iter(chosen)] = grid[chosen] = costs
            assert navigator[cells].tolist() == grid[cells].tolist()
        expected = Reference(grid, options).costs({start: 0})
        assert finite(navigator.distance_field(start)) == pytest.approx(expected)
        path = navigator.shortest_path(start, goal)
        assert (path and path.cost) == pytest.approx(expected.get(goal))
        assert navigator.connected(start, goal) == (goal in expected)


def test_jump_points_see_a_wall_that_is_built_at_once():
    navigator = Navigator(Grid.full(30, 30, True), directions=Direction)
    assert navigator.shortest_path((0, 0), (29, 0)).cost == 29
    navigator[Box((10, 0), (10, 28))] = False
    assert navigator.shortest_path((0, 0), (29, 0)).cost == 60


def test_false_is_a_wall_in_every_form_and_a_bad_cost_changes_nothing():
    navigator, cells = Navigator(Grid.full(3, 1, 5)), [(0, 0), (1, 0)]
    for costs in ([False, 1.0], np.array([False, True]), np.array([False, 1], object)):
        navigator[cells] = 5
        navigator[cells] = costs
        assert navigator[cells].tolist() == [INF, 1]
    for costs in ([2, -1], np.array([2, np.nan]), [1, 2, 3]):
        with pytest.raises(ValueError, match=r"at least 0|one value"):
            navigator[cells] = costs
    navigator[[2, 0]] = Grid([[0, 0, 7]])
    assert navigator[Box((0, 0), (2, 0))].tolist() == [INF, 1, 7]
