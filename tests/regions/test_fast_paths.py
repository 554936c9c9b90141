"""The fast paths for regions give exactly what the general ones give."""

import numpy as np
import pytest

from gridgeom import Grid, regions
from gridgeom.grid import _runs
from gridgeom.regions import _label, _measure
from tests.support import assert_both_ways_agree, on_every_grid_kind, random_grid


@on_every_grid_kind
@pytest.mark.parametrize("choices", [[True, False], [True] * 200 + [False], range(99)])
def test_labels_and_measures(kind, choices, monkeypatch):
    random = np.random.default_rng(0)
    grids = [random_grid(kind, random, choices, most=30) for _ in range(4)]
    usual_labels = [regions.label(grid) for grid in grids]
    # When compiled, grids this small are labeled cell by cell, and would never reach the runs.
    monkeypatch.setattr(_label, "_MOST_CELL_BY_CELL", 0)
    for grid, usual in zip(grids, usual_labels, strict=True):
        assert usual == regions.label(grid) == regions.label(grid + 0) == regions.label(grid + 0.0)
        assert_both_ways_agree(
            lambda grid=grid: (regions.label(grid).array, regions.measure(grid)), _runs, _measure
        )


def test_labels_of_wide_gaps():
    mask = np.repeat(np.random.default_rng(0).random((6, 20)) < 0.5, 75, axis=1)
    labels = regions.label(Grid(mask, mask=mask)).array
    assert np.array_equal(labels >= 0, mask)
    assert_both_ways_agree(lambda: regions.label(Grid(mask, mask=mask)).array, _runs)


def test_fast_sides_agree_with_general_ones(monkeypatch):
    random = np.random.default_rng(0)
    grids = [random_grid("square", random, [True, False, False]) for _ in range(20)]
    sides = [regions.measure(grid)["sides"].tolist() for grid in grids]
    monkeypatch.setattr(_measure, "_firsts_in_line", _measure._firsts_of_faces)
    assert sides == [regions.measure(grid)["sides"].tolist() for grid in grids]
