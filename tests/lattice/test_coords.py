"""The laws that coordinates obey on both lattices."""

import cmath
import copy
import json
import math
import pickle

import hexutil
import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import ParseError
from gridgeom.hex import CubeCoord, FlatDirection, PointyDirection
from gridgeom.square import DIAGONAL, ORTHOGONAL, Direction, SquareCoord
from tests.support import HEX, SQUARE, on_both_lattices


@on_both_lattices
@given(data=st.data(), n=st.integers())
def test_arithmetic_is_that_of_vectors(lattice, data, n):
    a, b = data.draw(lattice.cells()), data.draw(lattice.cells())
    for result, expected in [
        (a + b, [x + y for x, y in zip(a, b, strict=True)]),
        (a - b, [x - y for x, y in zip(a, b, strict=True)]),
        (tuple(a) + b, a + tuple(b)),
        (tuple(a) - b, a - tuple(b)),
        (-a, [-x for x in a]),
        (a * n, [x * n for x in a]),
        (n * a, [x * n for x in a]),
    ]:
        assert type(result) is type(a)
        assert list(result) == list(expected)


@on_both_lattices
@given(data=st.data())
def test_euclidean_distance_and_rotation_are_those_on_paper(lattice, data):
    a, center = data.draw(lattice.cells(radius=99)), data.draw(lattice.cells(radius=99))
    degrees = lattice.turn * data.draw(st.integers(-7, 7))
    arm = lattice.point(a) - lattice.point(center)
    assert a.distance(center, metric="euclidean") == pytest.approx(abs(arm))
    turned = lattice.point(a.rotate(degrees, center=center)) - lattice.point(center)
    assert turned == pytest.approx(arm * cmath.exp(1j * math.radians(degrees)), abs=1e-9)


def test_lengths_that_are_not_whole():
    assert SquareCoord(0, 0).distance((5, -2), metric="octile") == pytest.approx(3 + 2 * 2**0.5)
    far = SquareCoord(3 * 10**200, 4 * 10**200)
    assert far.distance((0, 0), metric="euclidean") == pytest.approx(5e200)


@on_both_lattices
@given(data=st.data())
def test_reflections_undo_themselves_and_fix_the_center(lattice, data):
    a, center = data.draw(lattice.cells()), data.draw(lattice.cells())
    for axis in lattice.axes:
        assert a.reflect(axis, center=center).reflect(axis, center=center) == a
        assert center.reflect(axis, center=center) == center


def test_every_reflection():
    assert [SquareCoord(2, 1).reflect(axis) for axis in SQUARE.axes] == [
        (2, -1), (-2, 1), (1, 2), (-1, -2),
    ]  # fmt: skip
    assert [CubeCoord(1, -3, 2).reflect(axis) for axis in HEX.axes] == [
        (1, 2, -3), (2, -3, 1), (-3, 1, 2), (-1, -2, 3), (-2, 3, -1), (3, -1, -2),
    ]  # fmt: skip


@given(a=HEX.cells(), b=HEX.cells(radius=5), n=st.integers(0, 4))
def test_cubes_sum_to_zero_after_every_operation(a, b, n):
    results = [a + b, a - b, -a, a * n, a.step("ne", n), a.rotate(60 * n, center=b), a.wrap(n)]
    results += [a.parent(n), a.center_child(n), *a.children(n), *a.ring(n), *a.disk(n)]
    results += [*a.neighbors(), *a.diagonal_neighbors(), *a.walk("n3,sw,se2")]
    results += [*a.line_to(a + b), *a.line_to(a + b, supercover=True)]
    results += [a.reflect(axis, center=b) for axis in HEX.axes]
    assert {(type(cell), sum(cell)) for cell in results} == {(CubeCoord, 0)}


@given(a=HEX.cells())
def test_hexutil_agrees_on_neighbors_and_turns(a):
    one = hexutil.Hex(*a.to_offset("doubled-width"))
    assert {cell.to_offset("doubled-width") for cell in a.neighbors()} == set(one.neighbours())
    assert a.rotate(60).to_offset("doubled-width") == one.rotate_left()  # hexutil's y grows up


@on_both_lattices
@given(data=st.data())
def test_direction_to_is_the_nearest_angle_and_ties_go_clockwise(lattice, data):
    a, offset = data.draw(lattice.cells()), data.draw(lattice.cells(radius=6).filter(any))
    allowed = data.draw(st.lists(st.sampled_from(lattice.ways), min_size=1, unique=True))

    def angle(way):
        turn = round(cmath.phase(lattice.point(way.vector) / lattice.point(offset)), 9)
        return abs(turn), turn < 0

    assert a.direction_to(a + offset, directions=allowed) == min(allowed, key=angle)
    with pytest.raises(ValueError, match="to itself"):
        a.direction_to(a)


@pytest.mark.parametrize("compass", [Direction, FlatDirection, PointyDirection])
def test_directions_run_clockwise(compass):
    members, unit = list(compass), 360 // len(compass)
    assert sorted(members[3:] + members[:3]) == members
    for way, after in zip(members, members[1:] + members[:1], strict=True):
        assert (way.turn(unit), after.turn(-unit), way.turn(720)) == (after, way, way)
        assert way.opposite.vector == -way.vector
        assert way.vector[0] * after.vector[1] > way.vector[1] * after.vector[0]
        assert compass.parse(way.name.lower()) is pickle.loads(pickle.dumps(way)) is way


def test_names_of_directions():
    assert Direction.N.vector == (0, -1)
    assert [way.name for way in ORTHOGONAL + DIAGONAL] == "N E S W NE SE SW NW".split()  # noqa: SIM905
    for name in ("NW", "ul", "↖", "North-West", "northwest", "north_west", " up left "):
        assert Direction.parse(name) is Direction.NW
    assert [Direction.parse(name) for name in "^>v<URDL"] == [*ORTHOGONAL] * 2
    assert (FlatDirection((1, 0, -1)).name, PointyDirection((1, 0, -1)).name) == ("SE", "E")
    assert (FlatDirection((0, -1, 1)).name, PointyDirection((0, -1, 1)).name) == ("N", "NW")


def test_neighbors_follow_the_enum():
    assert SQUARE.origin.neighbors() == [way.vector for way in Direction]
    assert HEX.origin.neighbors() == [way.vector for way in FlatDirection]
    assert HEX.origin.neighbors(directions=PointyDirection) == [w.vector for w in PointyDirection]
    assert SquareCoord(1, 1).neighbors(directions=[(2, 1), "n"]) == [(3, 2), (1, 0)]
    assert {cell.distance(HEX.origin) for cell in HEX.origin.diagonal_neighbors()} == {2}


def test_published_hex_values():
    assert CubeCoord(1, -3, 2).rotate(60) == (3, -2, -1)
    assert CubeCoord(1, -3, 2).rotate(-60) == (-2, -1, 3)
    assert CubeCoord.from_xyz(0, 1, -1) == (0, -1, 1)
    assert CubeCoord(1, 2, -3).to_xyz() == (1, -3, 2)


def test_numpy_integers_become_ints():
    assert SquareCoord(np.uint8(200), 0) + (100, 0) == (300, 0)  # noqa: RUF005
    assert CubeCoord(*np.int8([100, -100, 0])).step("ne", np.int8(100)) == (200, -200, 0)
    product = np.int8(100) * SquareCoord(2, 3)
    assert (type(product), type(product.x), product) == (SquareCoord, int, (200, 300))


@on_both_lattices
def test_arrays_still_broadcast(lattice):
    cell = lattice.ways[1].vector
    array = np.ones((4, len(cell)), dtype=int)
    assert (array + cell).tolist() == (cell + array).tolist() == [[1 + x for x in cell]] * 4
    assert (cell - array).tolist() == [[x - 1 for x in cell]] * 4
    assert (cell * array).tolist() == [list(cell)] * 4


@on_both_lattices
@given(data=st.data())
def test_coordinates_are_ordinary_values(lattice, data):
    cell = data.draw(lattice.cells(radius=10**9))
    for twin in (pickle.loads(pickle.dumps(cell)), copy.deepcopy(cell)):
        assert (type(twin), twin, hash(twin)) == (type(cell), cell, hash(tuple(cell)))
    assert json.loads(json.dumps(cell)) == np.array([cell])[0].tolist() == list(cell)
    with pytest.raises(AttributeError):
        cell.extra = 1


def test_match_statements():
    found = []
    for cell in (SquareCoord(1, 2), CubeCoord(3, -3, 0)):
        match cell:
            case SquareCoord(x, y=2):
                found.append(x)
            case CubeCoord(q, _, 0):
                found.append(q)
    assert found == [1, 3]


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (TypeError, "float", lambda: SquareCoord(1.0, 0)),
        (TypeError, "float", lambda: CubeCoord(0.5, -0.5, 0)),
        (TypeError, "float", lambda: SquareCoord(1, 0) * 1.5),
        (TypeError, "float", lambda: SquareCoord(1, 0)._replace(x=1.5)),
        (TypeError, "SquareCoord", lambda: SQUARE.origin + HEX.origin),
        (TypeError, "CubeCoord", lambda: HEX.origin - SQUARE.origin),
        (TypeError, "CubeCoord", lambda: HEX.origin.distance((1, 2))),
        (TypeError, "FlatDirection", lambda: HEX.origin.step(Direction.N)),
        (TypeError, "Direction", lambda: SQUARE.origin.step(FlatDirection.N)),
        (TypeError, "mixes", lambda: HEX.origin.walk("", directions=["n", PointyDirection.E])),
        (TypeError, "degrees", lambda: SQUARE.origin.rotate("90")),
        (TypeError, "string", lambda: Direction.parse(3)),
        (TypeError, "not supported", lambda: Direction.N < FlatDirection.N),
        (ValueError, "must be 0", lambda: CubeCoord(1, 1, 1)),
        (ValueError, "must be 0", lambda: HEX.origin._replace(q=1)),
        (ValueError, "must be 0", lambda: CubeCoord._make([1, 0, 0])),
        (ValueError, "must be 0", lambda: HEX.origin + (1, 1, 1)),  # noqa: RUF005
        (ValueError, "multiple of 60", lambda: HEX.origin.rotate(90)),
        (ValueError, "multiple of 90", lambda: SQUARE.origin.rotate(45)),
        (ValueError, "multiple of 45", lambda: Direction.N.turn(math.nan)),
        (ValueError, "'manhattan'", lambda: SQUARE.origin.distance((0, 0), metric="taxi")),
        (ValueError, "'-q'", lambda: HEX.origin.reflect("x")),
        (ValueError, "not be zero", lambda: SQUARE.origin.neighbors(directions=[(0, 0)])),
        (ValueError, "at least one", lambda: SQUARE.origin.neighbors(directions=[])),
        (ValueError, "not among", lambda: HEX.origin.step("n", directions=["s"])),
        (ParseError, "PointyDirection", lambda: HEX.origin.step("e")),
        (ParseError, "flat-top", lambda: HEX.origin.step("n", directions=PointyDirection)),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
