"""The laws that pin a spiral's numbering down, one to a test.

Each law takes ``make``, which builds the spiral that it checks. The last test hands the same laws
some wrong spirals, and sees each one rejected.
"""

import math

import pytest
from hypothesis import example, strategies as st

from gridgeom.hex import FlatDirection
from gridgeom.spiral import HexSpiral, SquareSpiral
from gridgeom.square import ORTHOGONAL
from gridgeom.strategies import cube_coords, square_coords
from tests.support import assert_rejects, for_all

SHARED = {"first_index": st.integers(-5, 5), "clockwise": st.booleans()}
SQUARES = {"first": st.sampled_from(ORTHOGONAL), "center": square_coords()}
HEXES = {"first": st.sampled_from(FlatDirection), "center": cube_coords()}
options = st.fixed_dictionaries(SHARED | SQUARES) | st.fixed_dictionaries(
    SHARED | HEXES | {"continuous": st.booleans()}
)
# How far a number is past the center's. Mistakes are likeliest where one ring ends and the next
# begins, which is after 4k(k + 1) cells on squares and 3k(k + 1) on hexes.
ranks = st.integers(0, 200) | st.builds(
    lambda k, growth, extra: growth * k * (k + 1) + extra,
    st.integers(1, 2**26) | st.integers(2**26, 2**100),
    st.sampled_from([3, 4]),
    st.integers(-2, 2),
)


def real(options):
    return (HexSpiral if "continuous" in options else SquareSpiral)(**options)


@pytest.fixture(scope="module")
def make():
    return real


@for_all(options=options)
def test_the_first_number_is_at_the_center(make, options):
    assert make(options).coord(options["first_index"]) == options["center"]


@for_all(options=options)
def test_the_first_step_goes_the_first_way(make, options):
    assert make(options).coord(options["first_index"] + 1) == options["center"] + options["first"]


@for_all(options=options, rank=ranks)
def test_index_undoes_coord(make, options, rank):
    spiral, n = make(options), options["first_index"] + rank
    assert spiral.index(spiral.coord(n)) == n


@for_all(options=options, square=square_coords(), hexagon=cube_coords())
def test_every_cell_has_a_number(make, options, square, hexagon):
    spiral, cell = make(options), hexagon if "continuous" in options else square
    assert spiral.coord(spiral.index(cell)) == cell


# A float's square root puts this number, the last of its ring, in the next one.
@example(
    options={"first_index": 1, "clockwise": True, "first": ORTHOGONAL[0], "center": (0, 0)},
    rank=100_000_001**2 - 1,
)
@for_all(options=options, rank=ranks)
def test_a_numbers_ring_is_its_distance_from_the_center(make, options, rank):
    spiral, n = make(options), options["first_index"] + rank
    assert spiral.ring(n) == spiral.coord(n).distance(options["center"])


@for_all(options=options, rank=ranks)
def test_each_ring_is_filled_before_the_next(make, options, rank):
    ring = make(options).ring(options["first_index"] + rank)
    growth = 3 if "continuous" in options else 4
    assert growth * (ring - 1) * ring < rank <= growth * ring * (ring + 1) or ring == rank == 0


@for_all(options=options, rank=ranks)
def test_the_next_number_is_across_a_side(make, options, rank):
    spiral, n = make(options), options["first_index"] + rank
    # Only a hex spiral that is not continuous may jump, and only from one ring to the next.
    if options.get("continuous", True) or spiral.ring(n) == spiral.ring(n + 1):
        ways = FlatDirection if "continuous" in options else ORTHOGONAL
        assert spiral.coord(n + 1) in spiral.coord(n).neighbors(directions=ways)


@for_all(options=options, rank=ranks.filter(bool))
def test_a_ring_winds_the_way_that_was_asked(make, options, rank):
    spiral, n = make(options), options["first_index"] + rank
    if spiral.ring(n) == spiral.ring(n + 1):
        here, there = (spiral.coord(k) - options["center"] for k in (n, n + 1))
        # With y down, a positive cross product is a clockwise turn.
        assert (here[0] * there[1] > here[1] * there[0]) == options["clockwise"]


# The laws bite.


def ignoring(**defaults):
    return lambda options: real(options | defaults)


def with_wrong(name, wrong):
    """A maker of spirals whose method of this name is ``wrong(a true spiral, its argument)``."""

    def make(options):
        spiral, true = real(options), real(options)
        setattr(spiral, name, lambda given: wrong(true, given))
        return spiral

    return make


def ring_by_floats(true, n):
    rank = n - true.index(next(iter(true)))
    return int((math.sqrt(rank) + 1) / 2) if isinstance(true, SquareSpiral) else true.ring(n)


def swapping_pairs(true, n):
    return true.coord(n ^ 1 if n > 9 else n)


def turned_first(options):
    return real(options | {"first": options["first"].opposite})


@pytest.mark.parametrize(
    ("wrong", "law"),
    [
        (ignoring(first_index=-5), test_the_first_number_is_at_the_center),
        (turned_first, test_the_first_step_goes_the_first_way),
        (with_wrong("coord", swapping_pairs), test_index_undoes_coord),
        (
            with_wrong("index", lambda true, c: min(true.index(c), 2**64)),
            test_every_cell_has_a_number,
        ),
        (with_wrong("ring", ring_by_floats), test_a_numbers_ring_is_its_distance_from_the_center),
        (
            with_wrong("ring", lambda true, n: true.ring(n + 1)),
            test_each_ring_is_filled_before_the_next,
        ),
        (with_wrong("coord", swapping_pairs), test_the_next_number_is_across_a_side),
        (ignoring(clockwise=True), test_a_ring_winds_the_way_that_was_asked),
    ],
)
def test_a_wrong_spiral_breaks_a_law(wrong, law):
    assert_rejects(law, make=wrong)
