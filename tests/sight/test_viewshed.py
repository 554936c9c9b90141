from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from gridgeom import Grid, HexGrid, VoxelGrid
from gridgeom.sight import _viewshed, viewshed
from tests.support import copies, lattice_of, on_every_plane_kind, peak_bytes, random_grid


@cache
def ring_of(coord, radius):
    return coord(*[0] * len(coord._fields)).ring(radius)


def is_seen(heights, origin, cell, eye, target):
    """Trace one line by the definition, in fractions."""
    lowest, steps = heights.array[heights.mask].min().item(), origin.distance(cell)
    start = Fraction(heights[origin]) + Fraction(eye)
    rise = Fraction(heights[cell]) + Fraction(target) - start
    if steps < 2:
        return True
    # Rings start at the same angle and are alike, so a line is equally far round each of them.
    last = ring_of(type(origin), steps)
    share = Fraction(last.index(cell - origin), len(last))
    for taken in range(1, steps):
        ring = ring_of(type(origin), taken)
        place, past = divmod(share * len(ring), 1)
        one, other = (heights.get(origin + ring[k % len(ring)], lowest) for k in (place, place + 1))
        if (1 - past) * Fraction(one) + past * Fraction(other) > start + rise * taken / steps:
            return False
    return True


def plane(grid, across, down):
    x, y = grid.with_array(grid.mask).coords_array().T[:2]
    array = np.zeros(grid.array.shape)
    array[grid.mask] = across * x + down * y
    return array


def sea_and_hills(grid, random):
    return np.where(
        random.random(grid.array.shape) < 0.9, 0.3, random.normal(size=grid.array.shape)
    )


def with_outliers(array, random):
    outliers = random.choice([-3.4e38, 3.4e38, -0.05, 0.05], array.shape)
    return array + outliers * (random.random(array.shape) < 0.1)


TERRAINS = {
    "flat": lambda grid, random: np.full(grid.array.shape, 7),
    "stepped": lambda grid, random: random.choice([0, 0, 0, 0, 1, 2], grid.array.shape),
    "tenths": lambda grid, random: random.choice([0, 0.1, 0.1, 0.2, 0.3], grid.array.shape),
    "noisy": lambda grid, random: random.normal(size=grid.array.shape),
    "whole slope": lambda grid, random: plane(grid, 3, -2),
    "rounded slope": lambda grid, random: plane(grid, 0.1, 0.7),
    "sea and hills": sea_and_hills,
    "all sizes": lambda grid, random: random.choice([0, 5e-324, 1e-30, 1, 1e30], grid.array.shape),
    "ramp of rows": lambda grid, random: 0.1 * np.indices(grid.array.shape)[0],
    "pits and walls": lambda grid, random: with_outliers(plane(grid, 0.1, 0.7), random),
    "high up": lambda grid, random: 2**52 + random.choice([0, 0, 1], grid.array.shape),
}


@on_every_plane_kind
@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("patience", [4, 0], ids=["as usual", "leveled at once"])
def test_a_viewshed_is_that_of_tracing_every_line(kind, terrain, patience, monkeypatch):
    monkeypatch.setattr(_viewshed, "_PATIENCE", patience)
    random = np.random.default_rng(0)
    for eye, target in [(0, 0), (0, 0), (0, 0.1), (1, 0), (0.1, 0.1), (1.5, 2)]:
        grid = random_grid(kind, random, [0], most=13, wraps=False)
        heights, cells = grid.with_array(TERRAINS[terrain](grid, random)), list(grid)
        for origin in (cells[0], cells[random.integers(len(cells))]):
            seen = viewshed(heights, origin, eye=eye, target=target)
            assert seen.find_all(True) == [
                cell for cell in cells if is_seen(heights, origin, cell, eye, target)
            ]
            radius, metric = random.uniform(0, 7), random.choice(lattice_of(grid).metrics)
            near = viewshed(heights, origin, eye=eye, target=target, radius=radius, metric=metric)
            disk = set(origin.disk(radius, metric=metric))
            assert set(near.find_all(True)) == set(seen.find_all(True)) & disk


@pytest.mark.parametrize(
    "terrain", ["stepped", "tenths", "noisy", "rounded slope", "pits and walls"]
)
def test_far_cells_of_a_large_map(terrain):
    random, grid = np.random.default_rng(1), Grid.full(150, 120, 0)
    heights = grid.with_array(TERRAINS[terrain](grid, random))
    eye = 0 if terrain == "rounded slope" else 30
    seen = viewshed(heights, (3, 119), eye=eye)
    for x in range(0, 150, 7):
        far = grid.normalize((x, x // 3))
        assert seen[far] == is_seen(heights, grid.normalize((3, 119)), far, eye, 0)


@on_every_plane_kind
def test_on_a_wrapped_map_sight_goes_the_shorter_way(kind):
    array = np.random.default_rng(2).integers(0, 4, (8, 10))
    torus = Grid(array, wrap="xy") if kind == "square" else HexGrid(array, kind, wrap="xy")
    drawn = {"r": (1, 0.5, 0, 1), "q": (1, 0, 0.5, 1), "e": (1, 0, 0, 1)}[kind[-1]]
    for origin in list(torus)[::17]:
        seen = viewshed(torus, origin, eye=2)
        for cell in torus:
            ways = [
                each
                for each in copies(torus, cell)
                if (abs(np.reshape(drawn, (2, 2)) @ (each - origin)[:2]) <= (5, 4)).all()
            ]
            assert seen[cell] == any(is_seen(torus, origin, each, 2, 0) for each in ways)


@pytest.mark.parametrize("dtype", [*"?bBhHiIqQefdg", ">i2", ">f4"])
def test_every_type_of_height_is_read(dtype):
    heights = Grid(np.array([[0, 9, 0, 9, 1, 9, 0, 9, 0]], dtype)[:, ::2])
    assert str(viewshed(heights, (0, 0))) == "11100"


def test_a_missing_cell_is_the_lowest_ground_whatever_its_array_holds():
    heights = Grid([[5, np.nan, 5, 2, 5]], mask=[[True, False, True, True, True]])
    assert viewshed(heights, (0, 0)).array.tolist() == [[True, False, True, False, True]]


def test_memory_is_the_result_and_the_horizon():
    heights = Grid(np.zeros((400, 400), np.int16))
    assert peak_bytes(lambda: viewshed(heights, (200, 200), eye=1)) < 3 * heights.array.size


@pytest.mark.parametrize(
    ("error", "message", "heights", "options"),
    [
        (ValueError, "mask=", Grid([[0, np.nan]]), {}),
        (ValueError, "finite", Grid([[np.inf, 0]]), {}),
        (OverflowError, "exact", Grid([[0, 2**53 + 1]]), {}),
        (ValueError, "eye", Grid([[0]]), {"eye": -1}),
        (ValueError, "target", Grid([[0]]), {"target": np.nan}),
        (ValueError, "radius", Grid([[0]]), {"radius": -1}),
        (TypeError, "numeric", Grid([["a"]]), {}),
        (TypeError, "2-D", VoxelGrid([[[0]]]), {}),
        (TypeError, "Grid", np.zeros((2, 2)), {}),
        (IndexError, "not in", Grid([[0]], origin=(1, 1)), {}),
    ],
)
def test_bad_input(error, message, heights, options):
    with pytest.raises(error, match=message):
        viewshed(heights, (0, 0), **options)


@pytest.mark.parametrize(
    "array", [np.arange(8000)[None], 500 + np.add.outer(1.5 * np.arange(3), 3 * np.arange(8000))]
)
def test_all_of_a_long_even_slope_is_seen(array):
    assert viewshed(Grid(array), (0, 0), eye=1.7).all()


@pytest.mark.parametrize("eye", [0, 1e-13, 1e-11, 1e-9])
def test_lines_that_graze_a_slope_by_about_the_rounding_error(eye):
    random, grid = np.random.default_rng(3), Grid.full(90, 25, 0)
    heights = grid.with_array(plane(grid, 0.3, 1.1) + random.normal(0, eye / 300, (25, 90)))
    seen, origin = viewshed(heights, (0, 0), eye=eye), heights.origin
    for cell in grid.column_coords(89) + grid.column_coords(60):
        assert seen[cell] == is_seen(heights, origin, cell, eye, 0)


@pytest.mark.parametrize("kind", ["square", "odd-r", "odd-q"])
@pytest.mark.parametrize("rise", [1, 0.1])
def test_a_long_strip_whose_horizon_has_many_more_pieces_than_a_ring_has_cells(kind, rise):
    random = np.random.default_rng(0)
    # Each ring adds a piece over the trench. The dents are hidden, or only just seen.
    ramp = rise * np.tile(np.arange(400.0), (4, 1)) - random.choice(
        [0, 0, 0, 0.001, 0.02], (4, 400)
    )
    ramp[2, :350] = 0
    heights = Grid(ramp) if kind == "square" else HexGrid(ramp, kind)
    origin = next(iter(heights))
    seen, cells = viewshed(heights, origin, eye=2), list(heights)[1::53]
    assert list(seen[cells]) == [is_seen(heights, origin, cell, 2, 0) for cell in cells]
    assert 0.1 < seen[cells].mean() < 0.9
