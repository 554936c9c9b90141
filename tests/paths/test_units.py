"""Other units on small, crowded maps, against plain searches over cells and points left."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, pairwise

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, paths
from gridgeom.paths import Navigator
from gridgeom.square import Direction, SquareCoord
from tests.paths.test_edits import is_interrupted
from tests.paths.test_movement_points import Unit, exact
from tests.paths.test_options import INF, Reference, check_route, finite, options_for
from tests.support import HEX, VOXEL, lattice_of, on_every_grid_kind, pick, random_grid

with_each_option = pytest.mark.parametrize(
    "other", ["passable", "diagonal_cost", "edge_costs", "links", "move_cost", "turn_cost"]
)


class Crowded(Reference):
    """No move enters a blocked cell, though one may pass its corner."""

    def __init__(self, grid, options, blocked):
        super().__init__(grid, options)
        self.blocked = blocked

    def moves(self, cell, facing):
        return [move for move in super().moves(cell, facing) if move[0] not in self.blocked]


def crowded_maps(kind, other, number):
    """Each is a generator of random numbers, a grid, its options and the cells of blockers."""
    random = np.random.default_rng([ord(kind[-1]), len(kind), len(other)])
    for _ in range(number):
        values = pick(random, [[1], [1, 1, 2, 3], [1 / 3, 1, 2, 0, INF]])
        grid = random_grid(kind, random, [0, 1, 2] if other == "move_cost" else values, most=7)
        names = {other, *["stop_at"][: random.integers(2)]}
        names -= {"turn_cost"} if lattice_of(grid) is VOXEL else set()
        names -= {"diagonal_cost"} if isinstance(grid, HexGrid) else set()
        blocked = {cell for cell in grid if random.random() < 0.15}
        options = options_for(names, grid, random)
        if "diagonal_cost" in options:
            # The reference plays in fractions, so no move may cost an irrational number.
            options["diagonal_cost"] = 2 if kind == "voxel" else pick(random, [1.5, 2])
        yield random, grid, options, blocked


@on_every_grid_kind
@with_each_option
def test_no_question_enters_a_blocked_cell(kind, other):
    detours = 0
    for random, grid, options, blocked in crowded_maps(kind, other, 8):
        navigator, stops = Navigator(grid, **options), options.get("stop_at", ())
        start, goal = pick(random, list(grid)), pick(random, list(grid))
        reference = Crowded(grid, options, blocked - {start})
        expected = reference.costs({start: 0}, stops=stops)
        for ask in (navigator.shortest_path, partial(paths.shortest_path, grid, **options)):
            path = ask(start, goal, blocked=blocked)
            assert (path and path.cost) == pytest.approx(expected.get(goal))
            assert not path or check_route(reference, path, None, stops) == pytest.approx(path.cost)
        assert navigator.connected(start, goal, blocked=blocked) == (goal in expected)
        assert finite(navigator.distance_field(start, blocked=blocked)) == pytest.approx(expected)
        field = paths.distance_field(grid, start, blocked=blocked, initial={start: 0}, **options)
        assert finite(field) == pytest.approx(expected)
        near = navigator.shortest_path(start, goal, blocked=blocked, closest=True)
        assert not expected or near.cost == pytest.approx(expected[near.cells[-1]])
        row = navigator.cost_matrix([start, *grid], blocked=blocked)[0, 1:]
        assert row.tolist() == pytest.approx([expected.get(cell, INF) for cell in grid])
        detours += finite(navigator.distance_field(start)) != pytest.approx(expected)
    assert detours


@on_every_grid_kind
@pytest.mark.parametrize("other", ["passable", "diagonal_cost", "edge_costs", "links", "move_cost"])
def test_a_flow_gives_each_cell_the_path_that_it_would_find(kind, other):
    for random, grid, options, blocked in crowded_maps(kind, other, 5):
        goals = {pick(random, list(grid)) for _ in range(3)} | set(sorted(blocked)[:1])
        initial = pick(random, [None, {goal: int(random.integers(4)) for goal in goals}])
        flow = paths.flow_field(
            grid, goals, blocked=blocked, initial=initial, budget=7.1, **options
        )
        stops = options.get("stop_at", ())
        for cell in grid:
            reference = Crowded(grid, options, blocked - {cell})
            costs = reference.costs({cell: 0}, stops=stops)
            # A goal that is a stop keeps its own cost.
            ends = {cell} if cell in goals and cell in stops else goals
            least = min(costs.get(end, INF) + (initial or {}).get(end, 0) for end in ends)
            assert flow.costs[cell] == pytest.approx(least if least <= 7.1 else INF)
            if path := flow.path_from(cell):
                own = (initial or {}).get(path.cells[-1], 0)
                assert check_route(reference, path, None, stops) + own == pytest.approx(least)


@on_every_grid_kind
@with_each_option
def test_a_range_leaves_out_friends_and_goes_through_them(kind, other):
    for random, grid, options, blocked in crowded_maps(kind, other, 6):
        start, friends = pick(random, list(grid)), set(list(grid)[1::3])
        reference, stops = Crowded(grid, options, blocked - {start}), options.get("stop_at", ())
        costs = reference.costs({start: 0}, stops=stops)
        found = paths.reachable(grid, start, 4.1, blocked=blocked, no_stop_at=friends, **options)
        expected = {c: n for c, n in costs.items() if n <= 4.1 and c not in friends - {start}}
        assert found == pytest.approx(expected)
        for cell in grid:
            path = found.path_to(cell)
            assert (path and check_route(reference, path, None, stops)) == pytest.approx(
                expected.get(cell)
            )


@on_every_grid_kind
@with_each_option
def test_routes_and_ranges_are_the_best_that_can_be_played(kind, other):
    lengths = set()
    for random, grid, options, blocked in crowded_maps(kind, other, 14):
        start, navigator = pick(random, list(grid)[:3]), Navigator(grid, **options)
        friends = {cell for cell in grid if random.random() < 0.35}
        points, overspend = pick(random, [1, 2, 3, 3, 2.5, 4]), random.random() < 0.3
        left = pick(random, [points, points, 0, 1, 2 / 3])
        heading = pick(random, [None, *options["directions"]]) if "turn_cost" in options else None
        rules = {"points_left": left, "overspend": overspend, "heading": heading}
        rules |= {"blocked": blocked, "no_stop_at": friends}
        unit = Unit(Crowded(grid, options, blocked - {start}), points, overspend, friends - {start})
        first, is_open = (start, heading, exact(left), False), unit.reference.is_open(start)
        routes = {cell: navigator.multi_turn_path(start, cell, points, **rules) for cell in grid}
        for goal in list(grid)[-3:]:
            best, route = unit.best(first, goal) if is_open else None, routes[goal]
            assert (route and (len(route), unit.play(first, route))) == best
            assert all(one.cells[-1] == after.cells[0] for one, after in pairwise(route or ()))
            lengths.add(min(len(route or ()), 2))
        in_range = navigator.one_turn_range(start, points, **rules)
        spent = {cell: exact(cost) for cell, cost in in_range.items()}
        assert spent == (unit.one_turn(first) if is_open else {})
        assert set(in_range) == {cell for cell, route in routes.items() if len(route or ()) == 1}
        for cell in in_range:
            assert unit.play(first, [in_range.path_to(cell)]) == exact(left) - spent[cell]
    assert lengths == {0, 1, 2}


def test_a_unit_ends_a_turn_early_to_get_past_its_friends():
    corridor, friends = Navigator(Grid.full(6, 1, 1)), [(3, 0), (4, 0)]
    for start in [(1, 0), (0, 0)]:
        route = corridor.multi_turn_path(start, (5, 0), 3, no_stop_at=friends)
        assert [turn.cells[-1].x for turn in route] == [2, 5]
    assert corridor.multi_turn_path((0, 0), (5, 0), 2, no_stop_at=friends) is None


def test_a_long_way_over_friends():
    corridor, friends = Navigator(Grid.full(900, 1, 1)), [(x, 0) for x in range(900) if x % 3]
    assert len(corridor.multi_turn_path((0, 0), (897, 0), 4, no_stop_at=friends)) == 299


def test_a_diagonal_passes_between_two_blockers():
    floor, blockers = Grid.full(2, 2, True), [(1, 0), (0, 1)]
    assert (
        paths.shortest_path(floor, (0, 0), (1, 1), directions=Direction, blocked=blockers).cost == 1
    )


def test_units_may_be_given_in_any_form():
    floor = Grid.full(3, 1, True, wrap="x")
    units = {(-2, 0): "orc"}
    for given in (
        units,
        units.keys(),
        {"orc": (1, 0)}.values(),
        iter(units),
        (1, 0),
        Grid([[0, 1, 0]]) > 0,
    ):
        assert list(paths.reachable(floor, (0, 0), 1, blocked=given)) == [(0, 0), (2, 0)]
    cells = iter([(0, 0), (1, 0)])
    assert Navigator(floor).cost_matrix(cells, blocked=cells).tolist() == [[0, INF], [INF, 0]]


@pytest.mark.parametrize("name", ["blocked", "stop_at", "no_stop_at"])
@pytest.mark.parametrize("form", [list, set, iter, np.array])
@pytest.mark.parametrize("absent", [(9, 0), (-1, 0), (1, 1), (10**18, 0)])
def test_cells_that_the_map_lacks_change_nothing(name, form, absent):
    navigator = Navigator(Grid([[1] * 4] * 2, mask=[[True] * 4, [False] * 4]))
    on_map = navigator.reachable((0, 0), 9, **{name: (2, 0)})
    assert len(on_map) == (2 if name == "blocked" else 3)
    assert navigator.reachable((0, 0), 9, **{name: form([absent, (2, 0)])}) == on_map
    assert len(navigator.reachable((0, 0), 9, **{name: absent})) == 4


def test_an_enemy_on_the_rim_has_a_zone_of_control():
    board, enemy = HexGrid.full(3, 3, 1, scheme="odd-r"), HEX.origin
    zone = paths.reachable(board, (1, 2, -3), 9, stop_at=enemy.neighbors())
    assert set(board) - set(zone) == {enemy}


@pytest.mark.parametrize("name", ["blocked", "stop_at", "no_stop_at"])
@pytest.mark.parametrize("cell", [(1, -1, 0), VOXEL.origin, (0.5, 0)])
def test_a_unit_on_what_is_no_square_is_refused(name, cell):
    with pytest.raises(TypeError):
        Navigator(Grid([[1, 1, 1]])).reachable((0, 0), 1, **{name: [(2, 0), cell]})


def test_an_interrupted_question_leaves_the_navigator_as_it_was():
    navigator, units = Navigator(Grid.full(4, 1, 1)), {"blocked": (2, 0), "no_stop_at": (1, 0)}
    for ask in (navigator.reachable, navigator.one_turn_range):
        for line in count():
            if not is_interrupted(partial(ask, (0, 0), 3, **units), line):
                break
            assert len(ask((0, 0), 3)) == 4
        assert line > 10


def test_threads_share_a_navigator_with_their_own_blockers():
    navigator, barrier = Navigator(Grid.full(90, 1, True)), threading.Barrier(4)

    def ask(x):
        barrier.wait()
        return {len(navigator.reachable((0, 0), 99, blocked=SquareCoord(x, 0))) for _ in range(200)}

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, [5, 20, 50, 80])) == [{5}, {20}, {50}, {80}]
