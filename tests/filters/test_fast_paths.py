"""The compiled filters give exactly what their numpy forms give."""

import numpy as np
import pytest

from gridgeom import Grid, filters, square
from gridgeom.filters import _evolve, _weighted
from tests.support import assert_both_ways_agree, on_every_grid_kind, random_grid


@on_every_grid_kind
def test_weighted_sums(kind):
    random = np.random.default_rng(0)
    for count in range(24):
        grid = random_grid(kind, random, [*random.random(50), np.inf], most=14)
        near = (grid.origin * 0).disk(1 + count % 4)
        weights = {near[k]: random.random() for k in random.integers(len(near), size=count)}
        weights |= {near[-1] * 10**20: 2.0} if count % 5 == 1 else {}
        fill = [0, 0.1, np.inf][count % 3]

        def work(grid=grid, weights=weights, fill=fill):
            return filters.weighted_sum(grid, weights, fill=fill).array

        assert_both_ways_agree(work, _weighted)


@pytest.mark.parametrize("count", [1, 2, 3, 7, 15, 16, 31, 32, 47, 48])
def test_the_adders_count_any_number_of_neighbors(count):
    random = np.random.default_rng(count)
    offsets = square.SquareCoord(0, 0).disk(3)
    offsets = [offset for offset in offsets if any(offset)][:count]
    # The live cells grow denser down the grid, so that every count turns up.
    live = Grid(random.random((130, 140)) < np.linspace(-0.1, 1.1, 130)[:, None], wrap="x")
    born, survive = set(range(0, 49, 2)), set(range(0, 49, 3))
    found = filters.evolve(live, born=born, survive=survive, directions=offsets)
    assert np.array_equal(found.array, _evolve._by_counts(live, born, survive, 1, offsets))
