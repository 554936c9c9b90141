"""Of equally cheap paths, every question returns one with the fewest free moves."""

from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, pairwise

import numpy as np
import pytest

from gridgeom import Grid
from gridgeom.paths import Navigator
from tests.paths.test_movement_points import exact
from tests.paths.test_options import INF, Reference, options_for
from tests.paths.test_straight_paths import furthest_from, open_ground
from tests.support import VOXEL, lattice_of, on_every_grid_kind, pick, random_grid


def best_scores(reference, start, stops):
    """For each cell, its least cost in fractions and then its fewest free moves."""
    order, best, seen = count(), {}, set()
    queue = [((Fraction(0), 0), next(order), start, None)]
    while queue:
        score, _, cell, facing = heappop(queue)
        best.setdefault(cell, score)
        if (cell, facing) in seen or (cell in stops and cell != start):
            continue
        seen.add((cell, facing))
        for end, after, price in reference.moves(cell, facing):
            heappush(queue, (with_move(score, price), next(order), end, after))
    return best


def with_move(score, price):
    return score[0] + exact(price), score[1] + (price == 0)


def score_of(reference, cells):
    ways = {((Fraction(0), 0), None)}
    for cell, end in pairwise(cells):
        ways = {
            (with_move(score, price), after)
            for score, facing in ways
            for there, after, price in reference.moves(cell, facing)
            if there == end
        }
    return min(score for score, _ in ways)


@on_every_grid_kind
@pytest.mark.parametrize("other", ["passable", "stop_at", "edge_costs", "links", "turn_cost"])
def test_each_path_has_the_least_cost_and_then_the_fewest_free_moves(kind, other):
    random, free_moves = np.random.default_rng([ord(kind[-1]), len(kind), len(other)]), set()
    for _ in range(8):
        values = pick(random, [[0.0, 0, 1], [0, 0, 0, 1 / 3, 1, INF], [0, 0, 0.1, 0.2, 0.3]])
        grid = random_grid(kind, random, values, most=4 if kind == "voxel" else 9)
        is_refused = other == "turn_cost" and lattice_of(grid) is VOXEL
        options = options_for([] if is_refused else [other], grid, random)
        navigator, reference = Navigator(grid, **options), Reference(grid, options)
        start = pick(random, list(grid))
        if not reference.is_open(start):
            continue
        ranges = navigator.reachable(start, 99), navigator.one_turn_range(start, 99)
        best = best_scores(reference, start, options.get("stop_at", ()))
        for goal in list(best)[::3]:
            found = [navigator.shortest_path(start, goal), *(each.path_to(goal) for each in ranges)]
            found += navigator.multi_turn_path(start, goal, 99)
            if "turn_cost" not in options:
                found.append(navigator.flow_field(goal).path_from(start))
                found.append(navigator.flow_field(goal, initial={goal: 1}).path_from(start))
            assert {score_of(reference, path.cells) for path in found} == {best[goal]}
            free_moves.add(min(best[goal][1], 2))
    assert free_moves >= {0, 2}


def test_the_next_free_cell_is_one_move_away():
    path = Navigator(Grid.full(5, 5, 0.0)).shortest_path((2, 2), (2, 1))
    assert path.cells == [(2, 2), (2, 1)]


@pytest.mark.parametrize("kind", ["square", "odd-r", "voxel"])
def test_a_path_goes_straight_over_free_ground(kind):
    rails = open_ground(kind, 0.0, None)
    navigator, cells = Navigator(rails), list(rails)
    start, goal = cells[3], cells[-2]
    for path in (
        navigator.shortest_path(start, goal),
        navigator.reachable(start, 0).path_to(goal),
        navigator.one_turn_range(start, 1).path_to(goal),
        *navigator.multi_turn_path(start, goal, 1),
    ):
        assert furthest_from(start.line_to(goal), path.cells) <= 1


def test_one_free_link_leaves_other_paths_straight():
    links = {((0, 39), (1, 39)): 0}
    path = Navigator(Grid.full(40, 40, 1), links=links).shortest_path((0, 0), (39, 20))
    assert furthest_from(path.cells[0].line_to((39, 20)), path.cells) <= 1


def test_a_unit_goes_over_its_friends_if_that_takes_fewer_free_moves():
    friends = [(x, 1) for x in range(1, 5)]
    (turn,) = Navigator(Grid.full(6, 3, 0.0)).multi_turn_path((0, 1), (5, 1), 1, no_stop_at=friends)
    assert turn.cells == [(x, 1) for x in range(6)]
