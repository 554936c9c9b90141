"""The fast paths for polygons and points give exactly what the general ones give."""

import numpy as np
import pytest

from gridgeom import hex, square
from gridgeom._layouts import binning, polygons
from tests.support import assert_both_ways_agree

HEXES = [
    hex.Layout("flat", size=(2, -3), origin=(1, 5)),
    hex.Layout("pointy", size=(3**-0.5, 2 / 3)),
]


def contents(grid):
    return grid.array, grid.mask, grid.origin


@pytest.mark.parametrize(
    "layout", [square.Layout(), square.Layout(basis=((2, 1), (-2, 1))), *HEXES]
)
def test_one_polygon(layout, monkeypatch):
    monkeypatch.setattr(polygons, "_CELLS_PER_CROSSING", 10**9)
    random = np.random.default_rng(0)
    for reach in [1, 1, 2, 3, 8, 20, 300] * 2:
        # Halves put many corners and sides right on centers.
        ring = random.integers(-reach, reach + 1, (random.integers(4, 9), 2)) / 2
        ring += random.integers(-999, 999, 2)
        assert_both_ways_agree(lambda ring=ring: contents(layout.cells_in(ring)), polygons)


@pytest.mark.parametrize("layout", HEXES)
def test_points_in_hexes(layout):
    random, cells = np.random.default_rng(0), hex.CubeCoord(0, 0, 0).disk(3)
    corners = layout.corners(cells)
    on_borders = np.concatenate([corners, (corners + np.roll(corners, 1, axis=1)) / 2])
    # The fast path's reach ends at 2**27 cells each way.
    ends = [
        np.stack(layout._embedding.at(*random.choice([-k, k], (2, 50)), True), -1)
        for k in (2**27 - 1, 2**29)
    ]
    for points in (on_borders, *ends, random.normal(size=(300, 2)) * 9, np.float32([[1.1, -7]])):
        assert_both_ways_agree(lambda points=points: layout.bin(points), binning)
    assert_both_ways_agree(lambda: contents(layout.bin_grid(on_borders)), binning)
