"""Questions that touch little of a map: their answers, and the memory that they take."""

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, TooLargeError, paths
from gridgeom.paths import Navigator
from tests.support import copies, on_every_grid_kind, peak_bytes, pick, random_grid


@on_every_grid_kind
def test_closest_ends_on_the_cheapest_of_the_nearest_cells(kind):
    random, ends = np.random.default_rng(3), set()
    for _ in range(60):
        is_open = [True] * random.integers(1, 5) + [False, False]
        floor = random_grid(kind, random, is_open, most=7 if kind == "voxel" else 14)
        cells, navigator = list(floor.keys()), Navigator(floor)
        if not cells or not floor[start := pick(random, cells)]:
            continue
        goals = [pick(random, cells) for _ in range(pick(random, [1, 1, 2, 9]))]
        rules = {"blocked": goals[:2], "budget": pick(random, [None, 1, 3, 50])}
        costs = navigator.distance_field(start, **rules)
        reached = {cell: cost for cell, cost in costs.items() if cost < np.inf}

        def gaps(cell, floor=floor, goals=goals):
            """For each goal: the steps to it, the diagonals among them, and those along 3 axes."""
            ways = [copy - cell for goal in goals for copy in copies(floor, goal)]
            if isinstance(floor, HexGrid):
                return {(max(map(abs, way)), 0, 0) for way in ways}
            return {(*sorted(map(abs, way), reverse=True), 0)[:3] for way in ways}

        # Of the gaps with the fewest steps, these have no rival that is better in every way.
        every_gap = {gap for cell in reached for gap in gaps(cell)}
        steps = min(every_gap)[0]
        nearest = {gap for gap in every_gap if gap[0] == steps}
        best = {
            gap
            for gap in nearest
            if not any(rival[1] <= gap[1] and rival[2] <= gap[2] for rival in nearest - {gap})
        }
        path = navigator.shortest_path(start, goals, closest=True, **rules)
        least_costs = [
            min(cost for cell, cost in reached.items() if gap in gaps(cell))
            for gap in best & gaps(path.cells[-1])
        ]
        assert path.cost == reached[path.cells[-1]]
        assert path.cost in least_costs
        ends.add(min(steps, 2))
    assert ends == {0, 1, 2}


@pytest.mark.parametrize(
    "ask",
    [
        lambda navigator: navigator.shortest_path((20, 20), (23, 20), closest=True),
        lambda navigator: navigator.shortest_path((20, 20), (900, 950), closest=True, budget=6),
        lambda navigator: navigator.shortest_path((9, 9), (9, 14), closest=True, blocked=(9, 14)),
    ],
)
def test_closest_takes_no_memory_for_the_whole_map(ask):
    floor = Grid.full(1000, 1000, True)
    floor[23, 20] = False
    ask(navigator := Navigator(floor))
    assert peak_bytes(lambda: ask(navigator)) < 100_000


@pytest.mark.parametrize("spread", [5, 30, 90])
@pytest.mark.parametrize("options", [{}, {"turn_cost": 2}, {"directions": [(1, 0), (0, 1)]}])
def test_a_cost_matrix_on_a_large_map_is_that_of_whole_fields(spread, options):
    random = np.random.default_rng(spread)
    costs = Grid(random.choice([1, 1, 2, 40, np.inf], (90, 90)))
    cells, navigator = random.integers(spread, size=(8, 2)), Navigator(costs, **options)
    fields = [navigator.distance_field(cell, blocked=cells[:1])[cells] for cell in cells]
    assert np.array_equal(navigator.cost_matrix(cells, blocked=cells[:1]), fields)


def test_a_near_goal_is_reached_by_a_link_among_very_many():
    random = np.random.default_rng(0)
    ends = random.integers(30, size=(300, 2, 2)).tolist()
    links = {(tuple(a), tuple(b)): int(random.integers(1, 4)) for a, b in ends}
    navigator = Navigator(Grid.full(30, 30, 5), links=links)
    field = navigator.distance_field((15, 15))
    goals = [(x, y) for x in range(10, 21) for y in range(10, 21)]
    assert [navigator.shortest_path((15, 15), goal).cost for goal in goals] == list(field[goals])
    assert any(field[goal] < 5 * (abs(goal[0] - 15) + abs(goal[1] - 15)) for goal in goals)


def test_connected_follows_edits_of_several_heights():
    def level(here, there, step):
        return here == there

    random, answers = np.random.default_rng(0), []
    heights = Grid(random.choice([0, 0, 1], (8, 8)))
    navigator = Navigator(heights, move_cost=level)
    for _ in range(100):
        cells = random.integers(8, size=(4, 2))
        navigator[cells] = heights[cells] = int(random.choice([0, 0, 1]))
        start = tuple(random.integers(8, size=2).tolist())
        field = paths.distance_field(heights, start, move_cost=level)
        answers += [navigator.connected(start, cell) for cell in heights]
        assert answers[-64:] == list(field.array.ravel() < np.inf)
    assert 0.2 < np.mean(answers) < 0.8


@pytest.mark.parametrize("question", ["reachable", "one_turn_range"])
def test_a_range_honors_the_size_limit(question, size_limit):
    ask = getattr(Navigator(Grid.full(100, 100, 1)), question)
    ask((0, 0), 1)
    taken = peak_bytes(lambda: ask((0, 0), 999))
    size_limit(int(0.9 * taken))
    with pytest.raises(TooLargeError, match="the range"):
        ask((0, 0), 999)
    assert len(ask((0, 0), 9)) == 55
