"""The laws that pin hex distance down, one to a test.

Each law takes the ``distance`` that it checks, which is ``CubeCoord.distance`` with its C and
without. The last test hands the same laws some wrong distances, and sees each one rejected.
"""

import inspect
import math

import hexutil
import pytest
from hypothesis import strategies as st

from gridgeom.hex import CubeCoord
from gridgeom.strategies import cube_coords, flat_directions
from tests.support import assert_rejects, breadth_first, for_all

cells = cube_coords()
near_pairs = st.builds(lambda a, offset: (a, a + offset), cells, cube_coords(radius=10))
# Two cells that are close together anywhere in the plane, or any two at all.
pairs = near_pairs | st.tuples(cells, cells)
counts = st.builds(lambda bits, extra: 2**bits + extra, st.integers(0, 100), st.integers(-1, 9))


@pytest.fixture(scope="module", params=["as installed", "in Python"])
def distance(request):
    method = CubeCoord.distance
    return method if request.param == "as installed" else inspect.unwrap(method)


# Every metric obeys these.


@for_all(pair=pairs)
def test_distance_is_zero_only_from_a_cell_to_itself(distance, pair):
    a, b = pair
    assert distance(a, a) == 0
    assert distance(a, b) > 0 or a == b


@for_all(pair=pairs)
def test_distance_is_symmetric(distance, pair):
    a, b = pair
    assert distance(a, b) == distance(b, a)


@for_all(pair=pairs, offset=cells)
def test_no_detour_is_shorter(distance, pair, offset):
    (a, b), detour = pair, pair[0] + offset
    assert distance(a, b) <= distance(a, detour) + distance(detour, b)


# The lattice looks the same from every cell and in every direction.


@for_all(pair=pairs, offset=cells)
def test_moving_both_cells_keeps_the_distance(distance, pair, offset):
    a, b = pair
    assert distance(a + offset, b + offset) == distance(a, b)


@for_all(pair=pairs, center=cells, turns=st.integers(1, 5))
def test_turning_both_cells_keeps_the_distance(distance, pair, center, turns):
    a, b = (cell.rotate(60 * turns, center=center) for cell in pair)
    assert distance(a, b) == distance(*pair)


@for_all(pair=pairs, center=cells, axis=st.sampled_from(["q", "r", "s", "-q", "-r", "-s"]))
def test_mirroring_both_cells_keeps_the_distance(distance, pair, center, axis):
    a, b = (cell.reflect(axis, center=center) for cell in pair)
    assert distance(a, b) == distance(*pair)


# Only the fewest steps obey these. The first two, with the law of zero, prove it by induction.


@for_all(pair=pairs, way=flat_directions())
def test_one_step_changes_the_distance_by_at_most_one(distance, pair, way):
    a, b = pair
    assert abs(distance(a + way, b) - distance(a, b)) <= 1


@for_all(pair=pairs.filter(lambda pair: pair[0] != pair[1]))
def test_some_neighbor_is_exactly_one_closer(distance, pair):
    a, b = pair
    assert distance(a, b) - 1 in [distance(neighbor, b) for neighbor in a.neighbors()]


@for_all(a=cells)
def test_every_neighbor_is_one_away(distance, a):
    assert [distance(a, neighbor) for neighbor in a.neighbors()] == [1] * 6


@for_all(a=cells, way=flat_directions(), n=counts)
def test_n_steps_in_one_direction_go_n_away(distance, a, way, n):
    assert distance(a, a + n * way) == n


# References that share no code with gridgeom.

STEPS = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
FEWEST_STEPS = breadth_first(
    (0, 0), lambda at: [(at[0] + q, at[1] + r) for q, r in STEPS if max(map(abs, at)) <= 10]
)


@for_all(pair=near_pairs)
def test_a_breadth_first_search_agrees(distance, pair):
    a, b = pair
    assert distance(a, b) == FEWEST_STEPS[b.q - a.q, b.r - a.r]


@for_all(pair=pairs)
def test_hexutil_agrees(distance, pair):
    a, b = (hexutil.Hex(2 * cell.q + cell.r, cell.r) for cell in pair)
    assert distance(*pair) == a.distance(b)


# The laws bite.

true = CubeCoord.distance


def discrete(a, b):
    return int(a != b)


def forgets_s(a, b):
    return max(abs(a.q - b.q), abs(a.r - b.r))


def manhattan_on_axial(a, b):
    return abs(a.q - b.q) + abs(a.r - b.r)


def forgets_signs(a, b):
    return max(a - b)


def forgets_to_halve(a, b):
    return sum(map(abs, a - b))


def squared(a, b):
    return true(a, b) ** 2


def straight_line(a, b):
    return math.isqrt(sum(part * part for part in a - b) // 2)


def in_floats(a, b):
    return int(sum(abs(float(one) - float(other)) for one, other in zip(a, b, strict=True)) / 2)


def off_by_one_far_out(a, b):
    return true(a, b) + (0 < true(a, b) <= 10 and true(a, (0, 0, 0)) > 1000)


def in_rows_and_columns(a, b):
    return true(*(CubeCoord.from_axial(*cell.to_offset("odd-r")) for cell in (a, b)))


def counts_both_ends(a, b):
    return true(a, b) + 1


@pytest.mark.parametrize(
    ("wrong", "law"),
    [
        (counts_both_ends, test_distance_is_zero_only_from_a_cell_to_itself),
        (forgets_signs, test_distance_is_symmetric),
        (squared, test_no_detour_is_shorter),
        (in_rows_and_columns, test_moving_both_cells_keeps_the_distance),
        (forgets_s, test_turning_both_cells_keeps_the_distance),
        (forgets_s, test_mirroring_both_cells_keeps_the_distance),
        (forgets_to_halve, test_one_step_changes_the_distance_by_at_most_one),
        (discrete, test_some_neighbor_is_exactly_one_closer),
        (discrete, test_n_steps_in_one_direction_go_n_away),
        (manhattan_on_axial, test_every_neighbor_is_one_away),
        (in_floats, test_n_steps_in_one_direction_go_n_away),
        (off_by_one_far_out, test_a_breadth_first_search_agrees),
        (straight_line, test_hexutil_agrees),
    ],
)
def test_a_wrong_distance_breaks_a_law(wrong, law):
    assert_rejects(law, distance=wrong)
