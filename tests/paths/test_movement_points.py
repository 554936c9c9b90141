"""Routes over several turns, against turns that are played out move by move, in fractions."""

from fractions import Fraction
from functools import cache
from itertools import count, pairwise

import numpy as np
import pytest

from gridgeom import Grid
from gridgeom.paths import Navigator, Path
from tests.paths.test_options import INF, Reference, options_for
from tests.support import VOXEL, lattice_of, on_every_grid_kind, pick, random_grid


@cache
def exact(number):
    return Fraction(number).limit_denominator(1000)


class Unit:
    """A state is the cell, the heading, the points left, and whether the unit has had to stop."""

    def __init__(self, reference, points, overspend, no_stops=()):
        self.no_stops = no_stops
        self.reference, self.points, self.overspend = reference, exact(points), overspend

    def moves(self, state):
        cell, facing, left, has_stopped = state
        for end, after, price in () if has_stopped else self.reference.moves(cell, facing):
            if exact(price) <= left or left == self.points or (self.overspend and left > 0):
                is_stop = end in self.reference.options.get("stop_at", ())
                yield end, after, max(left - exact(price), 0), is_stop

    def rested(self, states):
        return {
            (cell, facing, self.points, False)
            for cell, facing, _, _ in states
            if cell not in self.no_stops
        }

    def one_turn(self, first):
        """The least that is spent in getting to each cell on which the turn may end."""
        reached = [first]
        for state in reached:
            reached += set(self.moves(state)) - set(reached)
        by_left = sorted(reached, key=lambda state: state[2])
        return {cell: first[2] - left for cell, _, left, _ in by_left if cell not in self.no_stops}

    def best(self, first, goal):
        """The fewest turns and then the most points left, from every way to play each turn."""
        starts, seen = {first}, set()
        for turn in count(1):
            reached = list(starts)
            seen |= starts
            for state in reached:
                reached += (new := set(self.moves(state)) - seen)
                seen |= new
            if lefts := [left for cell, _, left, _ in reached if cell == goal not in self.no_stops]:
                return turn, max(lefts)
            if not (starts := self.rested(reached) - seen):
                return None

    def play(self, first, route):
        """Follow a route, checking each turn's moves and cost. Return the points that it leaves."""
        states = {first}
        for path in route:
            (had,) = {left for _, _, left, _ in states}
            for cell in path.cells[1:]:
                states = {new for state in states for new in self.moves(state) if new[0] == cell}
            states = {state for state in states if had - state[2] == exact(path.cost)}
            assert states
            states = self.rested(states)
            assert states
        return had - exact(path.cost)


@on_every_grid_kind
@pytest.mark.parametrize("other", ["passable", "edge_costs", "links", "move_cost", "turn_cost"])
def test_a_route_is_the_best_that_can_be_played(kind, other):
    random, lengths = np.random.default_rng([ord(kind[-1]), len(kind), len(other)]), set()
    for _ in range(25):
        values = pick(random, [[1, 2, 5], [1 / 3, 1, 2, 0, INF]])
        grid = random_grid(kind, random, [0, 1, 2] if other == "move_cost" else values, most=8)
        names = [other, *["stop_at"][: random.integers(2)]]
        is_plane = lattice_of(grid) is not VOXEL
        options = options_for(
            [name for name in names if is_plane or name != "turn_cost"], grid, random
        )
        start, goal = pick(random, list(grid)[:3]), pick(random, list(grid)[-3:])
        points, overspend = pick(random, [1, 2, 3, 2.5, 4]), random.random() < 0.5
        left = pick(random, [points, points, 0, 1, 2 / 3])
        heading = pick(random, [None, *options["directions"]]) if "turn_cost" in options else None
        route = Navigator(grid, **options).multi_turn_path(
            start, goal, points, points_left=left, overspend=overspend, heading=heading
        )
        unit = Unit(Reference(grid, options), points, overspend)
        first = start, heading, exact(left), False
        best = unit.best(first, goal) if unit.reference.is_open(start) else None
        assert (route and (len(route), unit.play(first, route))) == best
        if route:
            assert (route[0].cells[0], route[-1].cells[-1]) == (start, goal)
            assert all(one.cells[-1] == after.cells[0] for one, after in pairwise(route))
        lengths.add(min(len(route or ()), 3))
    assert {1, 2, 3} <= lengths


def test_the_cheapest_path_may_arrive_a_turn_late():
    navigator = Navigator(Grid([[1, 2, 2, 2, 2], [1, 2, 1, 2, 1]]))
    assert navigator.multi_turn_path((0, 0), (0, 0), 3) == [Path([(0, 0)], 0)]
    assert navigator.shortest_path((0, 0), (4, 0)).cost == 8
    assert [turn.cost for turn in navigator.multi_turn_path((0, 0), (4, 0), 3)] == [3, 3, 3]


def test_thirds_of_a_point_add_up_however_long_the_road():
    for dtype in (np.float32, np.float64):
        road = Navigator(Grid(np.full((1, 30_001), 1 / 3, dtype)))
        assert {len(turn.cells) for turn in road.multi_turn_path((0, 0), (30_000, 0), 1)} == {4}


def test_the_first_turn_spends_no_more_than_was_left():
    first = Navigator(Grid.full(9, 1, 0.1)).multi_turn_path((0, 0), (8, 0), 2, points_left=0.1)[0]
    assert first == Path([(0, 0), (1, 0)], 0.1)


@pytest.mark.parametrize("cost", [0.5, 0.1])
def test_very_many_points_do_not_blur_a_few(cost):
    road = Navigator(Grid.full(9, 1, cost))
    turns = road.multi_turn_path((0, 0), (8, 0), 1e13, points_left=2 * cost)
    assert [len(turn.cells) - 1 for turn in turns] == [2, 6]
    assert [turn.cost for turn in turns] == pytest.approx([2 * cost, 6 * cost], rel=1e-12)


def test_whole_costs_give_ints_and_leave_other_questions_as_they_were():
    navigator = Navigator(Grid([[1, 300, 1]]))
    assert [repr(turn.cost) for turn in navigator.multi_turn_path((0, 0), (2, 0), 2)] == ["2", "1"]
    assert [turn.cost for turn in navigator.multi_turn_path((0, 0), (2, 0), 10**12)] == [301]
    assert navigator.shortest_path((0, 0), (2, 0)).cost == 301


@pytest.mark.parametrize(
    ("points", "left"), [(0, None), (-1, None), (INF, None), (np.nan, None), (3, 4), (3, -1)]
)
def test_bad_points(points, left):
    with pytest.raises(ValueError, match="points"):
        Navigator(Grid([[1, 1]])).multi_turn_path((0, 0), (1, 0), points, points_left=left)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("overspend", [False, True])
@pytest.mark.parametrize(("points", "moves"), [(1, 3), (0.3, 3), (2, 6), (10, 100), (7, 49)])
def test_points_that_are_spent_a_click_at_a_time_buy_the_same_moves(
    points, moves, overspend, dtype
):
    road = Navigator(Grid(np.full((1, 200), points / moves, dtype)))
    left = points
    for x in range(moves + 1):
        in_range = road.one_turn_range((x, 0), points, points_left=left, overspend=overspend)
        assert max(in_range) == (moves, 0)
        left -= road[x + 1, 0] * (x < moves)
    assert list(road.reachable((moves, 0), left)) == [(moves, 0)]


def test_points_that_add_up_to_a_whole_turn_allow_any_one_move():
    swamp = Navigator(Grid([[5, 5]]))
    for left in (0.1 + 0.2, 0.7 - 0.4):
        assert len(swamp.one_turn_range((0, 0), 0.3, points_left=left)) == 2
