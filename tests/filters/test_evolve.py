import math
from collections import Counter

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.filters import distance_transform, evolve, weighted_sum
from gridgeom.square import SquareCoord
from tests.support import (
    copies,
    lattice_of,
    on_every_grid_kind,
    on_every_lattice,
    peak_bytes,
    random_grid,
)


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
        expected = {c: sum(w * grid.get(c + at, -2) for at, w in weights.items()) for c in grid}
        found = weighted_sum(grid, weights, fill=-2)
        assert dict(found) == expected
        assert found.array.dtype == (float if grid.array.dtype == float else np.int64)


def test_sums_are_exact_or_raise():
    large = Grid([[2**62, 2**62 + 1]])
    assert weighted_sum(large, {"e": 1, (0, 0): -1})[0, 0] == 1
    assert weighted_sum(Grid([[math.inf, 1]]), {"w": 0, (0, 0): 2})[1, 0] == 2
    with pytest.raises(OverflowError):
        weighted_sum(large, {"e": 1, (0, 0): 1})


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
                min((c.distance(t, metric=metric) for t in targets), default=math.inf) for c in grid
            ]
            assert list(distance_transform(grid, metric=metric).values()) == pytest.approx(expected)


def test_life_agrees_with_scipy():
    live = start = np.random.default_rng(0).random((50, 130)) < 0.4
    for _ in range(20):
        sums = ndimage.convolve(live.astype(int), np.ones((3, 3), int), mode="wrap") - live
        live = (sums == 3) | (live & (sums == 2))
    assert np.array_equal(
        evolve(Grid(start, wrap="xy"), born={3}, survive={2, 3}, steps=20).array, live
    )


@on_every_grid_kind
def test_any_rule_agrees_with_brute_force(kind):
    random = np.random.default_rng(0)
    for turn in range(25):
        start = grid = random_grid(kind, random, [True, False])
        directions = lattice_of(grid).origin.ring(2)[::3] if turn % 2 else None
        born, survive = (
            set(random.integers(0, 12 if kind == "voxel" else 6, 3).tolist()) for _ in "bs"
        )
        for _ in range(2):
            counts = {c: sum(map(grid.get, grid.neighbors(c, directions=directions))) for c in grid}
            grid = grid.copy()
            grid[list(counts)] = [n in (survive if grid[c] else born) for c, n in counts.items()]
        assert evolve(start, born=born, survive=survive, steps=2, directions=directions) == grid


@on_every_lattice
@pytest.mark.parametrize("gap", [20, 10**40])
def test_a_set_evolves_however_far_apart_its_cells_are(lattice, gap):
    near = lattice.origin.disk(2)[::3]
    start = live = {cell + lattice.ways[1].vector * gap * k for cell in near for k in (0, 1)}
    for steps in range(3):
        assert evolve(start, born={2}, survive={0, 1, 2}, steps=steps) == live
        counts = Counter(other for cell in live for other in cell.neighbors())
        live = {c for c in {*counts, *live} if counts[c] in ({0, 1, 2} if c in live else {2})}
    assert peak_bytes(lambda: evolve(start, born={2}, survive={2})) < 10**6


def test_published_life():
    r_pentomino = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
    settled = evolve(r_pentomino, born={3}, survive={2, 3}, steps=1103)
    assert (len(settled), type(min(settled))) == (116, SquareCoord)
    assert (
        evolve([], born={3}, survive=()) == evolve([(0, 0)], born={3}, survive=(), steps=5) == set()
    )


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "born on 0", lambda: evolve({(0, 0)}, born={0}, survive=())),
        (ValueError, "at least 0", lambda: evolve({(0, 0)}, born={3}, survive=(), steps=-1)),
        (TypeError, "integer", lambda: evolve({(0, 0)}, born="3", survive="23")),
        (TypeError, "boolean", lambda: evolve(Grid([[1]]), born={3}, survive=())),
        (TypeError, "boolean", lambda: distance_transform(Grid([[1]]))),
        (
            ValueError,
            "'steps'",
            lambda: distance_transform(HexGrid([[True]], "odd-r"), metric="manhattan"),
        ),
        (TypeError, "offsets", lambda: weighted_sum(Grid([[1]]), np.ones((3, 3)))),
        (TypeError, "numbers", lambda: weighted_sum(Grid([["a"]]), {"n": 1})),
        (TypeError, "numbers", lambda: weighted_sum(Grid([[1]]), {"n": "1"})),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
