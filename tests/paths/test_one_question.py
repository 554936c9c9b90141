"""One question, however it is asked: all the calls take the same rules, and agree by them."""

import inspect
from itertools import pairwise

import numpy as np
import pytest

from gridgeom import Grid, paths
from gridgeom.paths import Navigator
from gridgeom.square import SquareCoord
from tests.paths.test_options import INF
from tests.paths.test_units import crowded_maps, with_each_option
from tests.support import on_every_grid_kind, peak_bytes, pick

YES = "yes"
NO_END = "it gives the costs of passing through cells too, so it has no end to choose"
NO_GOAL = "it has no goal to fall short of"
POINTS = "its points are its budget"
ONE_WAY = "it has one way on from each cell, whatever the heading"
ONE_START = "it has one start, whose cost would only be added to all the others"
SHORT_CUT = "it is short for `shortest_path(...) is not None`, which takes the option"
ROWS = "it is short for a distance field from each cell, which takes the option"

# fmt: off
RULES =                 ["blocked", "stop_at", "no_stop_at", "heading", "budget", "closest", "initial"]  # noqa: E501
TABLE = {
    "shortest_path":    [YES, YES,       YES,       YES,       YES,       YES,     ONE_START],
    "multi_turn_path":  [YES, YES,       YES,       YES,       POINTS,    YES,     ONE_START],
    "reachable":        [YES, YES,       YES,       YES,       YES,       NO_GOAL, ONE_START],
    "one_turn_range":   [YES, YES,       YES,       YES,       POINTS,    NO_GOAL, ONE_START],
    "distance_field":   [YES, YES,       NO_END,    YES,       YES,       NO_GOAL, YES],
    "flow_field":       [YES, YES,       NO_END,    ONE_WAY,   YES,       NO_GOAL, YES],
    "cost_matrix":      [YES, YES,       NO_END,    ROWS,      ROWS,      NO_GOAL, ROWS],
    "connected":        [YES, SHORT_CUT, SHORT_CUT, SHORT_CUT, SHORT_CUT, NO_GOAL, ONE_START],
}
# fmt: on


def test_each_question_takes_each_option_that_has_a_meaning_for_it():
    assert set(TABLE) == {name for name in vars(Navigator) if not name.startswith("_")}
    for name, row in TABLE.items():
        expected = {rule for rule, entry in zip(RULES, row, strict=True) if entry == YES}
        for owner in (Navigator, paths):
            if hasattr(owner, name):
                taken = inspect.signature(getattr(owner, name)).parameters
                assert set(RULES) & set(taken) == expected


def games(kind, other, number):
    """Each is a generator of random numbers, a grid, its options, a start and the other units."""
    for random, grid, options, blocked in crowded_maps(kind, other, number):
        start = pick(random, list(grid)[:3])
        friends = {cell for cell in grid if random.random() < 0.2}
        units = {"blocked": blocked - {start}, "no_stop_at": friends - {start}}
        yield random, grid, options, start, units


@on_every_grid_kind
@with_each_option
def test_every_question_gives_a_cell_the_same_cost(kind, other):
    answers = set()
    for random, grid, options, start, units in games(kind, other, 6):
        navigator, blocked = Navigator(grid, **options), {"blocked": units["blocked"]}
        ranges = [navigator.reachable(start, 999, **units)]
        ranges.append(navigator.one_turn_range(start, 999, **units))
        field = navigator.distance_field(start, **blocked)
        for goal in [pick(random, list(grid)) for _ in range(4)]:
            least = field[goal]
            assert navigator.cost_matrix([start, goal], **blocked)[0, 1] == pytest.approx(least)
            assert navigator.connected(start, goal, **blocked) == (least < INF)
            if "turn_cost" not in options:
                assert navigator.flow_field(goal, **blocked).costs[start] == pytest.approx(least)
            turns = navigator.multi_turn_path(start, goal, 999, **units)
            found = [each.path_to(goal) for each in ranges]
            found.append(navigator.shortest_path(start, goal, **units))
            found.append(paths.shortest_path(grid, start, goal, **units, **options))
            found.append(turns[0] if turns and len(turns) == 1 else None)
            expected = INF if goal in units["no_stop_at"] else least
            assert [path.cost if path else INF for path in found] == pytest.approx([expected] * 5)
            answers.add(expected < INF)
    assert True in answers


@on_every_grid_kind
@pytest.mark.parametrize("other", ["passable", "diagonal_cost", "edge_costs", "links", "move_cost"])
def test_a_route_that_is_followed_a_click_at_a_time_leaves_the_same_points(kind, other):
    clicks = 0
    for random, grid, options, start, units in games(kind, other, 12):
        navigator, points = Navigator(grid, **options), pick(random, [1, 2, 2.5, 4])
        rules = units | {"overspend": random.random() < 0.4}
        goal = pick(random, list(grid)[-3:])
        for turn in navigator.multi_turn_path(start, goal, points, closest=True, **rules) or ():
            left = points
            halts = [cell for cell in turn.cells if cell not in units["no_stop_at"]]
            for here, there in pairwise(halts):
                left -= navigator.one_turn_range(here, points, points_left=left, **rules)[there]
                clicks += 1
            assert left == pytest.approx(points - turn.cost, abs=1e-9)
    assert clicks


@on_every_grid_kind
@with_each_option
def test_going_as_near_as_possible_ends_as_near_as_any_cell_in_range(kind, other):
    gaps = set()
    for random, grid, options, start, units in games(kind, other, 16):
        navigator, goal = Navigator(grid, **options), pick(random, list(grid))
        in_range = navigator.reachable(start, 999, **units)
        if not in_range:
            continue
        end = navigator.shortest_path(start, goal, closest=True, **units).cells[-1]
        assert end in in_range
        assert grid.distance(end, goal) == min(grid.distance(cell, goal) for cell in in_range)
        ends = [cell for cell in grid if navigator.multi_turn_path(start, cell, 2, **units)]
        route = navigator.multi_turn_path(start, goal, 2, closest=True, **units)
        end = route[-1].cells[-1]
        assert grid.distance(end, goal) == min(grid.distance(cell, goal) for cell in ends)
        direct = navigator.multi_turn_path(start, end, 2, **units)
        assert (len(route), route[-1].cost) == pytest.approx((len(direct), direct[-1].cost))
        gaps.add(end == goal)
    assert False in gaps


@pytest.mark.parametrize("ring", ["blocked", "walls", "courtyard"])
@pytest.mark.parametrize("over_turns", [False, True])
def test_going_up_to_a_unit_that_is_shut_in_explores_little(ring, over_turns):
    floor, goal = Grid.full(1000, 1000, True), SquareCoord(30, 20)
    radius = 6 if ring == "courtyard" else 1
    around = goal.ring(radius)
    floor[around] = ring == "blocked"
    navigator, rules = Navigator(floor), {"closest": True, "blocked": around}

    def ask():
        if over_turns:
            return navigator.multi_turn_path((10, 20), goal, 3, **rules)[-1]
        return navigator.shortest_path((10, 20), goal, **rules)

    assert ask().cells[-1] == (29 - radius, 20)
    assert peak_bytes(ask) < 200_000


def test_among_very_many_enclosures_the_closest_cell_is_still_found():
    floor = Grid(np.indices((40, 40)).sum(axis=0) % 2 == 0)
    floor[1, 0] = True
    assert paths.shortest_path(floor, (0, 0), (20, 20), closest=True).cells[-1] == (1, 1)
