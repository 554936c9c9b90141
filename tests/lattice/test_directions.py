"""Directions as vectors."""

import operator
from functools import partial

import numpy as np
import pytest

from gridgeom import HexGrid, hex
from gridgeom.square import Direction, SquareCoord
from gridgeom.voxel import VoxelCoord


@pytest.mark.parametrize("way", [*Direction, *hex.FlatDirection, *hex.PointyDirection], ids=repr)
def test_a_direction_is_a_vector(way):
    for tripled in (3 * way, way * 3, np.int8(3) * way):
        assert (type(tripled), tripled) == (type(way.vector), tuple(3 * k for k in way.value))
    assert (tuple(way), tuple(-way)) == (way.value, tuple(-k for k in way.value))
    assert type(-way) is type(way.reflect("x" if type(way) is Direction else "q")) is type(way)
    with pytest.raises(TypeError):
        way * 1.5


def test_directions_reflect_as_beams_do_in_mirrors():
    assert [way.reflect("diagonal").name for way in Direction] == "W SW S SE E NE N NW".split()  # noqa: SIM905
    assert [way.reflect("q").name for way in hex.FlatDirection] == "S SE NE N NW SW".split()  # noqa: SIM905
    with pytest.raises(ValueError, match="axis"):
        Direction.N.reflect("q")


@pytest.mark.parametrize("way", [*Direction, *hex.FlatDirection, *hex.PointyDirection], ids=repr)
@pytest.mark.parametrize("compare", [operator.eq, operator.ne])
def test_a_direction_equals_its_vector(way, compare):
    for other in (way, way.vector, way.value):
        assert compare(way, other) is compare(other, way) is compare(0, 0)
        assert {way: 1}[other] == {other: 1}[way] == 1
    for other in (-way, -way.vector, way.name.lower()):
        assert compare(way, other) is compare(other, way) is compare(0, 1)


def test_flat_and_pointy_directions_differ():
    flat, pointy = hex.FlatDirection.SE, hex.PointyDirection.E
    assert flat == flat.vector == pointy != flat
    assert len({flat, pointy}) == 2


FLAT_MAP, HOME = HexGrid.hexagon(1, scheme="odd-q"), hex.CubeCoord(0, 0, 0)


@pytest.mark.parametrize(
    ("call", "good", "equal_but_bad"),
    [
        (SquareCoord(0, 0).neighbors, (1, 0), (1.0, 0)),
        (partial(FLAT_MAP.neighbors, HOME), (1, 0, -1), hex.PointyDirection.E),
        (HOME.neighbors, (1, 0, -1), VoxelCoord(1, 0, -1)),
        (partial(HOME.direction_to, (1, 0, -1)), hex.FlatDirection.SE, (1, 0, -1)),
    ],
)
def test_what_was_passed_before_changes_no_answer(call, good, equal_but_bad):
    for wrap in (lambda way: way, lambda way: [way], lambda way: (way,)):
        assert call(directions=wrap(good))
        with pytest.raises(TypeError):
            call(directions=wrap(equal_but_bad))


def test_a_walk_checks_a_direction_that_equals_an_earlier_move():
    with pytest.raises(TypeError, match="FlatDirection"):
        HOME.walk([(1, 0, -1), hex.PointyDirection.E], directions=hex.FlatDirection)
