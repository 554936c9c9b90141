"""dilate, erode, nearest and fill_holes, against scipy and against brute force."""

import math

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid, HexGrid, VoxelGrid, square
from gridgeom.filters import _morphology, dilate, distance_transform, erode, nearest
from gridgeom.regions import _label, fill_holes
from tests.support import breadth_first, copies, lattice_of, on_every_grid_kind, random_grid


def grid_of(array, **options):
    return (Grid if array.ndim == 2 else VoxelGrid)(array, **options)


@pytest.mark.parametrize("shape", [(40, 70), (6, 9, 40)])
@pytest.mark.parametrize("dtype", [bool, "u1", "i2", ">i4", "i8", "f4", "f8"])
@pytest.mark.parametrize("is_compiled", [True, False])
def test_dilate_and_erode_agree_with_scipy(shape, dtype, is_compiled, monkeypatch):
    monkeypatch.setattr(_morphology, "COMPILED", is_compiled)
    monkeypatch.setattr(_morphology, "_BAND", 500)
    random, axes = np.random.default_rng(0), len(shape)
    array = (random.integers(1, 200, shape) * (random.random(shape) < 0.03)).astype(dtype)[::-1]
    kernel = random.random((3, 31) if axes == 2 else (3, 1, 11)) < 0.9
    footprint = grid_of(kernel, origin=[-(side // 2) for side in kernel.shape[::-1]])
    for ours, theirs, values in [
        (dilate, ndimage.grey_dilation, array),
        (erode, ndimage.grey_erosion, (array == 0).astype(dtype)),
    ]:
        found = ours(grid_of(values), footprint=footprint, fill=0).array
        assert np.array_equal(found, theirs(values, footprint=kernel, mode="constant"))
        found = ours(grid_of(values, wrap="xyz"[:axes]), footprint=footprint).array
        assert np.array_equal(found, theirs(values, footprint=kernel, mode="wrap"))
        found = ours(grid_of(values)).array
        assert np.array_equal(found, theirs(values, size=3, mode="nearest"))
        assert found.dtype == np.dtype(dtype).newbyteorder("=")


@on_every_grid_kind
def test_dilate_and_erode_agree_with_brute_force(kind, monkeypatch):
    monkeypatch.setattr(_morphology, "_BAND", 10)
    random = np.random.default_rng(1)
    for choices, least, most in [
        ([False, True], False, True),
        ([0, 1.5, -2], -math.inf, math.inf),
    ] * 12:
        grid = random_grid(kind, random, choices)
        zero, fill = lattice_of(grid).origin, random.choice([None, *choices])
        near = [*zero.disk(3), lattice_of(grid).sides[0].vector * 10**30]
        some = [near[k] for k in [-1, *random.integers(len(near), size=random.integers(12))]]
        for footprint, offsets in [(None, zero.disk(1)), (some, some)]:
            for function, pick, sign, empty in [(dilate, max, -1, least), (erode, min, 1, most)]:
                outside = empty if fill is None else fill
                expected = {
                    c: pick(grid.get(c + sign * at, outside) for at in offsets) for c in grid.keys()
                }
                assert dict(function(grid, footprint=footprint, fill=fill)) == expected


@pytest.mark.parametrize("options", [{}, {"fill": 0}, {"footprint": square.Box((-1, 0), (1, 0))}])
def test_nan_spreads_from_cells_but_not_from_missing_ones(options):
    row = np.array([[0, 0, 0, np.nan, 0, 0, 0]])
    for function in (dilate, erode):
        assert np.isnan(function(Grid(row), **options).array).tolist() == [[0, 0, 1, 1, 1, 0, 0]]
        assert not function(Grid(row, mask=~np.isnan(row)), **options).any()


def test_every_form_of_footprint():
    dot = HexGrid.hexagon(1, fill=False, scheme="odd-r")
    dot[0, 0, 0] = True
    for footprint in ("e", ["e"], (1, 0, -1), np.array([[1, 0, -1]]), {(1, 0, -1): 1}):
        assert dilate(dot, footprint=footprint).find_all(True) == [(1, 0, -1)]
    with pytest.raises(ValueError, match="no weights"):
        dilate(dot, footprint={(1, 0, -1): 5})
    assert str(dilate(Grid([[0, 7, 0]]), footprint=square.Direction)) == "707"
    assert erode(Grid([[2**63 - 1, 2**63 - 2]]))[0, 0] == 2**63 - 2
    assert dilate(Grid([[1]]), footprint="e")[0, 0] == -(2**63)


@on_every_grid_kind
def test_nearest_agrees_with_brute_force(kind):
    random = np.random.default_rng(2)
    for _ in range(15):
        grid = random_grid(kind, random, ["a", "b"])
        sources = [list(grid)[k] for k in random.integers(len(grid), size=4)]
        images = [copies(grid, source) for source in sources]
        for metric in lattice_of(grid).metrics:
            for cell, place in nearest(grid, sources, metric=metric).items():
                lengths = [min(cell.distance(c, metric=metric) for c in each) for each in images]
                assert lengths[place] == pytest.approx(min(lengths))
        assert set(nearest(grid, []).values()) == {-1}


@pytest.mark.parametrize("spacing", [(1, 1), (0.3, 7), (1e-6, 1e6), 2.5, (2, 0.1, 3)])
def test_spacing_agrees_with_scipy(spacing):
    axes = max(np.size(spacing), 2)
    cells = np.random.default_rng(3).random((60, 50) if axes == 2 else (9, 20, 30)) < 0.01
    grid, sizes = grid_of(cells), np.broadcast_to(spacing, axes)
    expected = ndimage.distance_transform_edt(~cells, sampling=sizes[::-1])
    found = distance_transform(grid, metric="euclidean", spacing=spacing)
    assert np.allclose(found.array, expected, rtol=1e-9, atol=0)
    sources = np.array(grid.find_all(True))
    ways = sources[nearest(grid, grid, spacing=spacing).array.ravel()] - grid.coords_array()
    assert np.allclose(np.linalg.norm(ways * sizes, axis=1), expected.ravel(), rtol=1e-9, atol=0)


@pytest.fixture(params=[1, 10**9], ids=["flood", "labels"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(_label, "_EDGE_FLOOD_SHARE", request.param)
    monkeypatch.setattr(_label, "_CELL_FLOOD_SHARE", request.param)


@pytest.mark.usefixtures("either_way")
def test_a_flood_agrees_with_scipy():
    floor = np.random.default_rng(4).random((70, 90)) < 0.6
    for x in range(0, 90, 9):
        areas = ndimage.label(floor == floor[35, x])[0]
        assert _label.flood(Grid(floor), (x, 35)) == Grid(areas == areas[35, x])


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(
    ("shape", "share"), [((70, 90), 0.4), ((70, 90), 0.6), ((12, 13, 14), 0.75)]
)
def test_fill_holes_agrees_with_scipy(shape, share):
    cells = np.random.default_rng(4).random(shape) < share
    grid = grid_of(cells)
    assert np.array_equal(fill_holes(grid).array, ndimage.binary_fill_holes(cells))
    found = fill_holes(grid, directions=grid.origin.neighbors()).array
    assert np.array_equal(found, ndimage.binary_fill_holes(cells, np.ones((3,) * len(shape))))


@pytest.mark.usefixtures("either_way")
@on_every_grid_kind
def test_fill_holes_agrees_with_brute_force(kind):
    random = np.random.default_rng(5)
    for _ in range(40):
        grid = random_grid(kind, random, [True, True, False], most=12)
        sides = [side.vector for side in lattice_of(grid).sides]
        directions = None if random.random() < 0.7 else [sides[0] + 2 * sides[1], sides[2]]
        steps = [sign * step for step in directions or sides for sign in (1, -1)]

        def onward(cell, grid=grid, steps=steps):
            if cell == "outside":
                return [
                    c for c in grid.find_all(False) if any(c + s not in grid.keys() for s in steps)
                ]
            return [c for c in grid.neighbors(cell, directions=steps) if not grid[c]]

        outside = set(breadth_first("outside", onward)) - {"outside"}
        assert set(fill_holes(grid, directions=directions).find_all(False)) == outside


ONE, HEXES = Grid([[True]]), HexGrid([[True]], "odd-r")


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (TypeError, "isin", lambda: dilate(Grid([["a"]]))),
        (TypeError, "Grid", lambda: erode(ONE.array)),
        (ValueError, "at least one", lambda: dilate(ONE, footprint=[])),
        (ValueError, "does not fit", lambda: erode(Grid([[1]]), fill=0.5)),
        (IndexError, "not in", lambda: nearest(ONE, [(1, 0)])),
        (ValueError, "metric", lambda: nearest(ONE, ONE, metric="steps")),
        (ValueError, "Euclidean", lambda: nearest(ONE, ONE, metric="manhattan", spacing=2)),
        (ValueError, "squares and voxels", lambda: distance_transform(HEXES, spacing=2)),
        (ValueError, "positive", lambda: distance_transform(ONE, spacing=(1, 0))),
        (ValueError, "or 2", lambda: distance_transform(ONE, spacing=(1, 1, 1))),
        (TypeError, "isin", lambda: fill_holes(Grid([[1]]))),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("kind", ["square", "voxel"])
@pytest.mark.parametrize("fill", [None, 4])
def test_a_box_taken_axis_by_axis_gives_what_its_offsets_do(kind, fill, monkeypatch):
    monkeypatch.setattr(_morphology, "_LARGEST_LISTED_BOX", 0)
    random = np.random.default_rng(0)
    for _ in range(30):
        grid = random_grid(kind, random, range(9), most=5)
        box = lattice_of(grid).module.Box(*random.integers(-7, 8, (2, grid.array.ndim)).tolist())
        for change in (dilate, erode):
            listed = change(grid, footprint=list(box), fill=fill)
            assert dict(change(grid, footprint=box, fill=fill)) == dict(listed)
