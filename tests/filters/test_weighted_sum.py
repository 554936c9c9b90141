import math

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid
from gridgeom.filters import weighted_sum
from tests.support import lattice_of, on_every_grid_kind, random_grid


@pytest.mark.parametrize(("wrap", "mode"), [(None, "constant"), ("xy", "wrap")])
def test_weighted_sums_agree_with_scipy(wrap, mode):
    random = np.random.default_rng(0)
    values, kernel = random.random((150, 170)), random.normal(size=(3, 5))
    found = weighted_sum(Grid(values, wrap=wrap), Grid(kernel, origin=(-2, -1)), fill=0.5)
    assert found.array == pytest.approx(ndimage.correlate(values, kernel, mode=mode, cval=0.5))


@on_every_grid_kind
def test_weighted_sums_agree_with_brute_force(kind):
    random = np.random.default_rng(0)
    for choices in [np.uint8([0, 7, 255]), [True, False], [0.5, -3.0]] * 8:
        grid = random_grid(kind, random, choices)
        near = [*lattice_of(grid).origin.disk(3), lattice_of(grid).sides[0].vector * 10**30]
        weights = {
            near[k]: int(random.integers(-300, 300))
            for k in [-1, *random.integers(len(near), size=5)]
        }
        expected = {
            c: sum(w * grid.get(c + at, -2) for at, w in weights.items()) for c in grid.keys()
        }
        found = weighted_sum(grid, weights, fill=-2)
        assert dict(found) == expected
        assert found.array.dtype == (float if grid.array.dtype == float else np.int64)


def test_sums_are_exact_or_raise():
    large = Grid([[2**62, 2**62 + 1]])
    assert weighted_sum(large, {"e": 1, (0, 0): -1})[0, 0] == 1
    assert weighted_sum(Grid([[math.inf, 1]]), {"w": 0, (0, 0): 2})[1, 0] == 2
    with pytest.raises(OverflowError):
        weighted_sum(large, {"e": 1, (0, 0): 1})
