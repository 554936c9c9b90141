"""The cells inside a loop of level and upright lines."""

from itertools import product

import numpy as np
import pytest
import shapely

from gridgeom.square import Box, BoxSet
from tests.support import SQUARE


def test_the_inside_of_a_loop_is_that_of_its_polygon():
    random, simple = np.random.default_rng(2), 0
    for _ in range(1500):
        xs, ys = random.integers(0, 9, (2, random.integers(2, 7))).tolist()
        corners = [(x, y) for k, y in enumerate(ys) for x in (xs[k - 1], xs[k])]
        if len(set(corners)) < 3:
            continue
        if not shapely.LinearRing(corners).is_simple:
            with pytest.raises(ValueError, match="crosses or touches itself at"):
                BoxSet.inside(corners)
            continue
        cells = list(product(range(9), repeat=2))
        covered = shapely.covers(shapely.Polygon(corners), shapely.points(cells))
        assert set(BoxSet.inside(corners)) == {
            c for c, yes in zip(cells, covered, strict=True) if yes
        }
        simple += 1
    assert simple > 300


def test_the_inside_of_a_walk_and_of_next_to_nothing():
    assert BoxSet.inside(SQUARE.origin.walk("R3,D2,L3,U2")) == Box((0, 0), (3, 2))
    far = 10**30
    assert BoxSet.inside([(0, 0), (far, 0), (far, far), (0, far)]).area == (far + 1) ** 2
    assert (BoxSet.inside([]).area, BoxSet.inside([(1, 1), (1, 1)]).area) == (0, 1)
