"""Directions as vectors."""

import operator

import numpy as np
import pytest

from gridgeom import hex
from gridgeom.square import Direction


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


@pytest.mark.parametrize("way", [Direction.N, hex.FlatDirection.N, hex.PointyDirection.E], ids=repr)
@pytest.mark.parametrize("compare", [operator.eq, operator.ne])
def test_comparing_a_direction_with_a_coordinate_warns(way, compare):
    for sides in ((way, way.vector), (way.vector, way), (way, way.value)):
        with pytest.warns(UserWarning, match=r"\.vector"):
            assert compare(*sides) is (compare is operator.ne)
    assert [compare(way, other) for other in (way, -way, "n")] == [
        compare(0, other) for other in (0, 1, 1)
    ]
