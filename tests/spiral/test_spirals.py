import math
import pickle
from itertools import count, islice, pairwise

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import square
from gridgeom.hex import FlatDirection, PointyDirection
from gridgeom.spiral import HexSpiral, SquareSpiral, rectangle_order
from tests.support import HEX, SQUARE

SHARED = {"first_index": st.integers(-5, 5), "clockwise": st.booleans()}
square_options = st.fixed_dictionaries(
    SHARED | {"first": st.sampled_from(square.ORTHOGONAL), "center": SQUARE.cells(radius=9)}
)
hex_options = st.fixed_dictionaries(
    SHARED
    | {
        "first": st.sampled_from([*FlatDirection, *PointyDirection]),
        "center": HEX.cells(radius=9),
        "continuous": st.booleans(),
    }
)
square_spirals = square_options.map(lambda options: SquareSpiral(**options))
hex_spirals = hex_options.map(lambda options: HexSpiral(**options))


@given(options=square_options)
def test_a_square_spiral_turns_as_soon_as_it_can(options):
    way, turn = options["first"], 90 if options["clockwise"] else -90
    cells = [options["center"], options["center"].step(way)]
    while len(cells) < 130:
        way = way if cells[-1].step(way.turn(turn)) in cells else way.turn(turn)
        cells.append(cells[-1].step(way))
    assert list(islice(SquareSpiral(**options), 130)) == cells


@given(options=hex_options)
def test_a_hex_spiral_goes_ring_after_ring(options):
    center, way = options["center"], options["first"]
    expected = [center]
    for radius in range(1, 5):
        ring = center.ring(radius)[:: 1 if options["clockwise"] else -1]
        start = expected[-1].step(way) if options["continuous"] else center.step(way, radius)
        expected += ring[ring.index(start) :] + ring[: ring.index(start)]
    assert list(islice(HexSpiral(**options), 61)) == expected


@given(spiral=square_spirals | hex_spirals, n=st.integers(5, 10**60) | st.integers(5, 99))
def test_a_spiral_is_a_collection_of_cells_and_of_rings(spiral, n):
    cell = spiral.coord(n)
    assert spiral.from_ring_position(*spiral.ring_position(n)) == n
    assert cell in spiral
    assert pickle.loads(pickle.dumps(spiral)).coord(n) == cell


@given(
    spiral=square_spirals | hex_spirals,
    numbers=st.lists(st.integers(5, 99) | st.integers(5, 2**57) | st.integers(5, 2**63 - 1)),
)
def test_arrays_answer_as_scalars_do(spiral, numbers):
    cells = spiral.coords(numbers)
    assert cells.tolist() == [list(spiral.coord(n)) for n in numbers]
    assert spiral.indices(cells).tolist() == numbers
    assert spiral.rings(numbers).tolist() == [spiral.ring(n) for n in numbers]
    for n in numbers[:1]:
        assert spiral.indices(spiral.coords(n)) == n


@pytest.mark.parametrize("side", [100_000_001, 300_000_001, 3_000_000_001])
def test_no_float_square_root(side):
    spiral, expected = SquareSpiral(), [side // 2, side // 2 + 1]
    assert [spiral.ring(side**2), spiral.ring(side**2 + 1)] == expected
    assert spiral.rings([side**2, side**2 + 1]).tolist() == expected


@given(spiral=square_spirals, size=st.integers(1, 9))
def test_the_square_grid_and_its_diagonals(spiral, size):
    grid = spiral.grid(size)
    assert dict(grid.items()) == {cell: spiral.index(cell) for cell in islice(spiral, size**2)}
    numbers = sorted({*np.diag(grid.array).tolist(), *np.diag(grid.array[::-1]).tolist()})
    assert list(spiral.diagonals(size)) == numbers
    assert spiral.diagonal_sum(size) == sum(numbers)


@given(spiral=hex_spirals, radius=st.integers(0, 4))
def test_the_hex_grid(spiral, radius):
    cells = next(iter(spiral)).disk(radius)
    assert dict(spiral.grid(radius).items()) == {cell: spiral.index(cell) for cell in cells}


def test_project_euler_28():
    assert [SquareSpiral().diagonal_sum(size) for size in (5, 1001)] == [101, 669171001]


def test_project_euler_58():
    divisors = np.arange(2, 27_000)
    corners, primes = islice(SquareSpiral().diagonals(10**100 + 1), 1, None), 0
    divisors = np.array([d for d in divisors if (d % divisors[: math.isqrt(d) - 1]).all()])
    for side in count(3, 2):
        primes += sum(
            (n % divisors[divisors < side + 1][: n - 2]).all() for n in islice(corners, 4)
        )
        if 10 * primes < 2 * side - 1:
            break
    assert side == 26241


def test_project_euler_128():
    spiral = HexSpiral(clockwise=False)
    assert sorted(map(spiral.index, spiral.coord(8).neighbors())) == [2, 9, 19, 20, 21, 37]


def test_advent_of_code_2017_day_3():
    cells = map(SquareSpiral(clockwise=False).coord, (12, 23, 1024))
    assert [cell.distance((0, 0), metric="manhattan") for cell in cells] == [3, 2, 31]


@given(width=st.integers(0, 7), height=st.integers(0, 7), clockwise=st.booleans())
def test_rectangle_order_peels_the_rectangle(width, height, clockwise):
    rows = [square.rectangle(width, 1, origin=(3, y - 2)) for y in range(height)]
    rows, peeled = rows if clockwise else list(zip(*rows, strict=True)), []
    while rows:
        peeled += rows[0]
        rows = list(zip(*rows[1:], strict=True))[::-1]
    assert (
        rectangle_order(width, height, inward=True, clockwise=clockwise, origin=(3, -2)) == peeled
    )
    assert rectangle_order(width, height, clockwise=not clockwise, origin=(3, -2)) == peeled[::-1]
    assert all(a.distance(b, metric="manhattan") == 1 for a, b in pairwise(peeled))


def test_repr_names_the_options():
    assert repr(SquareSpiral(first="n")) == (
        "SquareSpiral(first_index=1, first=Direction.N, clockwise=True, center=(0, 0))"
    )


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "start at 1", lambda: SquareSpiral().coord(0)),
        (ValueError, "start at 1", lambda: HexSpiral().coords([1, 0])),
        (ValueError, "N, E, S or W", lambda: SquareSpiral(first="ne")),
        (ValueError, "at least 1", lambda: SquareSpiral().diagonal_sum(0)),
        (ValueError, "0 to 5", lambda: HexSpiral().from_ring_position(1, 6)),
        (TypeError, "float", lambda: SquareSpiral().coord(2.0)),
        (OverflowError, "int64", lambda: SquareSpiral().indices([(2**40, 0)])),
        (OverflowError, "int64", lambda: SquareSpiral(first_index=2**63 - 3).grid(2)),
        (OverflowError, "int64", lambda: HexSpiral(first_index=2**63 - 3).grid(1)),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
