import math

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid, VoxelGrid
from gridgeom.filters import distance_transform
from tests.support import copies, lattice_of, on_every_grid_kind, random_grid


@pytest.mark.parametrize("shape", [(70, 90), (9, 20, 30)])
@pytest.mark.parametrize("share", [0.002, 0.3])
def test_distances_agree_with_scipy(shape, share):
    cells = np.random.default_rng(0).random(shape) < share
    grid = Grid(cells) if len(shape) == 2 else VoxelGrid(cells)
    for metric, expected in [
        ("euclidean", ndimage.distance_transform_edt(~cells)),
        ("manhattan", ndimage.distance_transform_cdt(~cells, "taxicab")),
        (None, ndimage.distance_transform_cdt(~cells, "chessboard")),
    ]:
        assert np.array_equal(distance_transform(grid, metric=metric).array, expected)


@on_every_grid_kind
def test_distances_agree_with_brute_force(kind):
    random = np.random.default_rng(0)
    for _ in range(25):
        grid = random_grid(kind, random, [True] + [False] * 12)
        targets = [copy for cell in grid.find_all(True) for copy in copies(grid, cell)]
        for metric in lattice_of(grid).metrics:
            expected = [
                min((c.distance(t, metric=metric) for t in targets), default=math.inf)
                for c in grid.keys()
            ]
            assert list(distance_transform(grid, metric=metric).values()) == pytest.approx(expected)
