"""The laws that pin down the two distances that count steps on squares, one to a test.

Chebyshev distance counts steps in 8 directions, and Manhattan distance in 4. Each law takes one
``distance`` with its ``ways``. The last test hands the same laws some wrong distances.
"""

from functools import cache, partial

import pytest
from hypothesis import strategies as st
from scipy.spatial.distance import chebyshev, cityblock

from gridgeom.square import ORTHOGONAL, Direction, SquareCoord
from gridgeom.strategies import square_coords
from tests.support import assert_rejects, breadth_first, for_all

cells = square_coords()
near_pairs = st.builds(lambda a, offset: (a, a + offset), cells, square_coords(radius=10))
# Two cells that are close together anywhere in the plane, or any two at all.
pairs = near_pairs | st.tuples(cells, cells)
counts = st.builds(lambda bits, extra: 2**bits + extra, st.integers(0, 100), st.integers(-1, 9))


@pytest.fixture(scope="module", params=[tuple(Direction), ORTHOGONAL], ids=["8 ways", "4 ways"])
def ways(request):
    return request.param


@pytest.fixture(scope="module")
def distance(ways):
    return partial(SquareCoord.distance, metric="chebyshev" if len(ways) == 8 else "manhattan")


# Every metric obeys these.


@for_all(pair=pairs)
def test_distance_is_zero_only_from_a_cell_to_itself(distance, pair):
    a, b = pair
    assert distance(a, a) == 0
    assert distance(a, b) > 0 or a == b


@for_all(pair=pairs)
def test_distance_is_symmetric(distance, pair):
    assert distance(*pair) == distance(*pair[::-1])


@for_all(pair=pairs, offset=cells)
def test_no_detour_is_shorter(distance, pair, offset):
    (a, b), detour = pair, pair[0] + offset
    assert distance(a, b) <= distance(a, detour) + distance(detour, b)


# The lattice looks the same from every cell and along every axis.


@for_all(pair=pairs, offset=cells)
def test_moving_both_cells_keeps_the_distance(distance, pair, offset):
    assert distance(*(cell + offset for cell in pair)) == distance(*pair)


@for_all(pair=pairs, center=cells, turns=st.integers(1, 3))
def test_turning_both_cells_keeps_the_distance(distance, pair, center, turns):
    assert distance(*(cell.rotate(90 * turns, center=center) for cell in pair)) == distance(*pair)


@for_all(pair=pairs, center=cells, axis=st.sampled_from(["x", "y", "diagonal", "antidiagonal"]))
def test_mirroring_both_cells_keeps_the_distance(distance, pair, center, axis):
    assert distance(*(cell.reflect(axis, center=center) for cell in pair)) == distance(*pair)


# Only the fewest steps obey these.


@for_all(pair=pairs)
def test_one_step_changes_the_distance_by_at_most_one(distance, ways, pair):
    a, b = pair
    assert all(abs(distance(a + way, b) - distance(a, b)) <= 1 for way in ways)


@for_all(pair=pairs.filter(lambda pair: pair[0] != pair[1]))
def test_some_neighbor_is_exactly_one_closer(distance, ways, pair):
    a, b = pair
    assert distance(a, b) - 1 in [distance(a + way, b) for way in ways]


@for_all(a=cells, n=counts)
def test_n_steps_in_one_direction_go_n_away(distance, ways, a, n):
    assert {distance(a, a + n * way) for way in ways} == {n}


# References that share no code with gridgeom.


@cache
def fewest_steps(ways):
    def neighbors(cell):
        return [(cell[0] + x, cell[1] + y) for x, y in ways if max(map(abs, cell)) <= 10]

    return breadth_first((0, 0), neighbors)


@for_all(pair=near_pairs)
def test_a_breadth_first_search_agrees(distance, ways, pair):
    a, b = pair
    assert distance(a, b) == fewest_steps(ways)[b.x - a.x, b.y - a.y]


@for_all(pair=st.tuples(*[square_coords(radius=2**50)] * 2))
def test_scipy_agrees(distance, ways, pair):
    assert distance(*pair) == (chebyshev if len(ways) == 8 else cityblock)(*pair)


# The laws bite. These are all meant for 8 directions.

true = SquareCoord.distance


def off_by_one_far_out(a, b):
    return true(a, b) + (0 < true(a, b) <= 10 and true(a, (0, 0)) > 1000)


@pytest.mark.parametrize(
    ("wrong", "law"),
    [
        (lambda a, b: true(a, b) + 1, test_distance_is_zero_only_from_a_cell_to_itself),
        (lambda a, b: max(a - b), test_distance_is_symmetric),
        (lambda a, b: true(a, b) ** 2, test_no_detour_is_shorter),
        (lambda a, b: true(a // 2, b // 2), test_moving_both_cells_keeps_the_distance),
        (lambda a, b: abs(a.x - b.x), test_turning_both_cells_keeps_the_distance),
        (lambda a, b: abs(sum(a - b)), test_mirroring_both_cells_keeps_the_distance),
        (lambda a, b: sum(map(abs, a - b)), test_one_step_changes_the_distance_by_at_most_one),
        (lambda a, b: int(a != b), test_some_neighbor_is_exactly_one_closer),
        (lambda a, b: int(float(true(a, b))), test_n_steps_in_one_direction_go_n_away),
        (off_by_one_far_out, test_a_breadth_first_search_agrees),
        (lambda a, b: min(map(abs, a - b)), test_scipy_agrees),
    ],
)
def test_a_wrong_distance_breaks_a_law(wrong, law):
    assert_rejects(law, distance=wrong, ways=tuple(Direction))
