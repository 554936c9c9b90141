"""A navigator's answers as its map is edited, against a plain search of the edited map."""

import pickle
import sys
from functools import partial
from itertools import count, product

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
    assert navigator._map._connectivity.components.visited < 100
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
    for length, values in product([1, 4, 40], [[1, INF], [2, 300, 0], [0.5, 7], [1]]):
        values = [min(value, 9) for value in values] if "move_cost" in options else values
        chosen, other = [pick(random, cells) for _ in range(length)], grid.copy()
        other.array[...] = random.choice(values, other.array.shape)
        start, goal = pick(random, cells), pick(random, cells)
        navigator.connected(start, goal)
        for costs in (values[0], other, random.choice(values, length)):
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


@pytest.mark.parametrize(
    "zero", [0, np.uint8(0), np.array(0), [1, 0], np.array([1, 0]), Grid([[1, 0]])]
)
def test_an_integer_zero_is_read_as_the_constructor_reads_it(zero):
    cells, ones = [(0, 0), (1, 0)] if np.ndim(zero) else (1, 0), Grid([[1, 1]])
    for navigator in (Navigator(ones), Navigator(ones > 0), Navigator(ones > 0, passable=ones > 0)):
        for each in (navigator, pickle.loads(pickle.dumps(navigator))):
            with pytest.raises(ValueError, match=r"False.*0\.0"):
                each[cells] = zero
            assert each[1, 0] == 1
    for navigator in (Navigator(ones / 1), Navigator(ones, passable=ones > 0)):
        navigator[cells] = zero
        assert navigator[1, 0] == 0


def test_false_is_never_a_price_of_zero():
    row, there, back = Grid([[1, 1]]), ((0, 0), (1, 0)), ((1, 0), (0, 0))
    navigator = Navigator(row)
    navigator[1, 0] = np.array(False)
    assert navigator[1, 0] == INF
    for options in (
        {"edge_costs": {there: False, back: 2}},
        {"links": {there: False, back: 2}},
        {"turn_cost": {90: False}},
    ):
        with pytest.raises(ValueError, match="inf"):
            Navigator(row, **options)


def test_a_pair_of_cells_is_not_taken_for_a_move():
    navigator = Navigator(Grid([[1, 1]]))
    with pytest.raises(TypeError, match=r"edge_costs=.*\[\[a, b\]\]"):
        navigator[(0, 0), (1, 0)] = 0.5
    assert navigator[[(0, 0), (1, 0)]].tolist() == [1, 1]


def is_interrupted(work, line):
    """Run the work, with a KeyboardInterrupt before the line of this number that it runs."""
    lines, before = count(), sys.gettrace()

    def trace(frame, event, _):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        is_ours = frame.f_globals["__name__"].startswith("gridgeom.paths.")
        return trace if is_ours and not frame.f_globals["__name__"].endswith("components") else None

    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ({"directions": Direction}, INF),
        ({"directions": Direction}, 2.5),
        ({"turn_cost": 1}, INF),
        ({"move_cost": lambda here, there, _: np.where(there > 1, INF, 1)}, 2),
    ],
)
@pytest.mark.parametrize("cells", [(1, 0), [(1, 0), (1, 1)], Box((1, 0), (5, 1))])
def test_an_interrupted_edit_is_made_whole_or_not_at_all(options, cost, cells):
    def answers(navigator):
        path, field = navigator.shortest_path((0, 0), (6, 0)), navigator.distance_field((0, 0))
        return path and path.cost, field, navigator.connected((0, 0), (6, 0))

    before, after = Grid.full(7, 2, 1.0), Grid.full(7, 2, 1.0)
    after[cells] = cost
    expected, found = [answers(Navigator(each, **options)) for each in (before, after)], set()
    for line in count():
        navigator = Navigator(before, **options)
        answers(navigator)
        if not is_interrupted(partial(navigator.__setitem__, cells, cost), line):
            break
        found.add(expected.index(answers(navigator)))
    assert found == {0, 1}
