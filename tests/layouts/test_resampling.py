"""Resampling by area, against shapely's intersections and GDAL's sums."""

import math
from collections import defaultdict
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
import shapely

from gridgeom import Grid, HexGrid, TooLargeError, hex, square
from gridgeom._layouts import overlay
from tests.support import peak_bytes, pick, required

PLAIN = square.Layout()
STATISTICS = ["count", "sum", "mean", "std", "min", "max", "median", "mode"]
KINDS = ["squares", "sheared", "pointy", "flat", "rotated", "tiles"]
on_every_pair = pytest.mark.parametrize(("old_kind", "new_kind"), [*product(KINDS, repeat=2)])


def any_layout(kind, random, *, scale=1.0, far=0.0):
    size = tuple(scale * random.uniform(0.6, 1.6, 2) * random.choice([1, -1], 2))
    origin = tuple(far + random.uniform(-1, 1, 2))
    if kind == "squares":
        return square.Layout(size=size, origin=origin)
    if kind == "sheared":
        b, d = scale * random.uniform(-0.5, 0.5, 2)
        return square.Layout.from_transform((size[0], b, origin[0], d, size[1], origin[1]))
    if kind == "rotated":
        return hex.Layout("flat", size=size[0], origin=origin, rotation=random.uniform(0, 360))
    if kind == "tiles":
        side = random.choice([0, 0.7, 2]) * scale
        return hex.Layout.from_tile("pointy", 2 * scale, 2 * scale, side, origin=origin)
    return hex.Layout(kind, size=size, origin=origin)


def any_grid(layout, random, choices, *, most=4, wrap=None):
    """A grid near the layout's origin that lacks some cells."""
    shape = 2 * random.integers(1, most // 2 + 1, 2) if wrap else random.integers(1, most + 1, 2)
    array, mask = random.choice(choices, shape), random.random(shape) < 0.85
    mask.flat[0] = True
    a, b = random.integers(-2, 1, 2).tolist()
    if isinstance(layout, square.Layout):
        return Grid(array, origin=(a, b), mask=mask, wrap=wrap)
    scheme = pick(random, ["odd-", "even-"]) + ("r" if layout.orientation == "pointy" else "q")
    return HexGrid(array, scheme, origin=(a, b, -a - b), mask=mask, wrap=wrap)


def shapes_of(layout, cells):
    return shapely.polygons(layout.corners(list(cells)))


def overlaps_by_shapely(source, values, layout, grid):
    """For each target cell, the value and the share of each source cell under it."""
    old = [cell for cell in covering(source, values, layout, grid) if values[cell] == values[cell]]
    new = covering(layout, grid, source, values)
    found = defaultdict(list)
    if not (old and new):
        return found
    old_shapes, new_shapes = shapes_of(source, old), shapes_of(layout, new)
    for j, i in shapely.STRtree(old_shapes).query(new_shapes, predicate="intersects").T:
        share = old_shapes[i].intersection(new_shapes[j]).area / old_shapes[i].area
        if share > 1e-9:
            found[grid.normalize(new[j])].append((values[old[i]], share))
    return found


def covering(layout, grid, other_layout, other):
    """A grid's cells; or if it wraps, all their copies that meet another grid."""
    if not grid.wrap:
        return list(grid)
    area = shapely.union_all(shapes_of(other_layout, other)).envelope
    return [cell for cell in layout.cells_in(area, contain="overlap").keys() if cell in grid]


def reference(statistic, pairs):
    values, shares = np.array(pairs).T
    mean = np.average(values, weights=shares)
    areas = {value: shares[values == value].sum() for value in sorted(set(values))}
    half = shares.sum() / 2
    low = min(value for value in areas if shares[values <= value].sum() > half - 1e-9)
    high = max(value for value in areas if shares[values >= value].sum() > half - 1e-9)
    return {
        "count": shares.sum(),
        "sum": values @ shares,
        "mean": mean,
        "std": math.sqrt(np.average((values - mean) ** 2, weights=shares)),
        "min": values.min(),
        "max": values.max(),
        "median": (low + high) / 2,
        "mode": next(value for value in areas if areas[value] > max(areas.values()) - 1e-9),
    }[statistic]


def assert_agrees_with_shapely(source, values, layout, grid, statistics):
    overlaps = overlaps_by_shapely(source, values, layout, grid)
    for statistic in statistics:
        expected = {cell: reference(statistic, pairs) for cell, pairs in overlaps.items()}
        found = layout.resample(values, source, grid, statistic=statistic)
        assert dict(found) == pytest.approx(expected, abs=1e-7), statistic
        assert (found.origin, found.wrap) == (grid.origin, grid.wrap)
    return len(overlaps)


@on_every_pair
def test_every_statistic_agrees_with_shapely(old_kind, new_kind, monkeypatch):
    monkeypatch.setattr(overlay, "_BATCH", 8)
    random, compared = np.random.default_rng(0), 0
    for scale in 0.4, 1, 1, 3:
        source, layout = any_layout(old_kind, random), any_layout(new_kind, random, scale=scale)
        values = any_grid(source, random, pick(random, [[1, 2, 7], [0.5, -3.0, 3.0, np.nan]]))
        grid = any_grid(layout, random, [0])
        compared += assert_agrees_with_shapely(source, values, layout, grid, STATISTICS)
    assert compared


@on_every_pair
def test_what_lies_past_a_wrapped_edge_comes_round(old_kind, new_kind):
    random = np.random.default_rng(1)
    source, layout = any_layout(old_kind, random), any_layout(new_kind, random)
    wrap = pick(random, ["x", "y", "xy"])
    values, grid = any_grid(source, random, [1, 2, 7], wrap=wrap), any_grid(layout, random, [0])
    assert_agrees_with_shapely(source, values, layout, grid, ["mean", "median"])
    values, grid = any_grid(source, random, [1, 2, 7]), any_grid(layout, random, [0], wrap=wrap)
    assert_agrees_with_shapely(source, values, layout, grid, ["sum", "mode"])


@on_every_pair
@pytest.mark.parametrize("far", [0, 5e6])
def test_a_total_survives_resampling(old_kind, new_kind, far):
    random = np.random.default_rng(2)
    for scale in 0.3, 1, 40:
        source = any_layout(old_kind, random, far=far)
        layout = any_layout(new_kind, random, scale=scale, far=far)
        values = any_grid(source, random, [1, 20, 300])
        cover = layout.cells_in(source.outline(values), contain="overlap")
        for statistic, total in ("sum", values.sum()), ("count", len(values)):
            found = layout.resample(values, source, cover, statistic=statistic)
            assert found.sum() == pytest.approx(total, rel=1e-7)


@pytest.mark.parametrize("size", [0.7, 2.5])
def test_sums_agree_with_gdal(size):
    warp, affine = required("rasterio.warp"), required("rasterio").Affine
    values, side = np.random.default_rng(0).random((35, 35)), round(35 / size)
    old, new = affine(1, 0, 500, 0, -1, 900), affine(size, 0, 500, 0, -size, 900)
    options = {"src_crs": "EPSG:3857", "dst_crs": "EPSG:3857", "resampling": warp.Resampling.sum}
    expected = np.zeros((side, side))
    warp.reproject(values, expected, src_transform=old, dst_transform=new, **options)
    source, layout = map(square.Layout.from_transform, (old, new))
    found = layout.resample(Grid(values), source, Grid.full(side, side, 0), statistic="sum")
    np.testing.assert_allclose(found, expected, atol=1e-9)


def test_the_fast_path_for_rectangles_agrees_with_the_general_one():
    random = np.random.default_rng(0)
    for scale in 0.3, 0.9, 1, 1.1, 4:
        layouts = any_layout("squares", random), any_layout("squares", random, scale=scale)
        frame = Grid.full(5, 5, 0, origin=(-2, -2))._frame
        laid = overlay.Overlay(*(overlay.Placed(each._embedding, frame) for each in layouts))
        assert laid.are_upright_rectangles
        fast = np.concatenate([batch.shares.copy() for batch in laid.batches(None, None)])
        laid.are_upright_rectangles = False
        general = np.concatenate([batch.shares.copy() for batch in laid.batches(None, None)])
        np.testing.assert_allclose(fast, general, atol=1e-12)


def test_people_are_shared_out_and_not_copied():
    halves = square.Layout(size=0.5, origin=(-0.25, -0.25))
    found = halves.resample(Grid([[100]]), PLAIN, Grid.full(2, 2, 0), statistic="sum")
    assert found == Grid.full(2, 2, 25.0)
    for size in 0.62, 0.3:
        hexes, people = hex.Layout("pointy", size=size), Grid.full(10, 10, 5)
        cover = hexes.cells_in(PLAIN.outline(people), contain="overlap")
        assert hexes.resample(people, PLAIN, cover, statistic="sum").sum() == pytest.approx(500)
        assert set(hexes.resample(people, PLAIN, cover).values()) == {5}
    wide = square.Layout(size=(1.5, 1), origin=(0.25, 0))
    assert wide.resample(Grid([[1, 4, 1]]), PLAIN, Grid.full(2, 1, 0)) == Grid([[2.0, 2.0]])


@pytest.mark.parametrize("corner", [0, 4_321_987.1, 1e9 + 0.3])
def test_aligned_rasters_have_no_slivers_and_their_ties_are_ties(corner):
    fine, coarse = (square.Layout.from_transform((s, 0, corner, 0, s, corner)) for s in (0.1, 0.2))
    array = np.random.default_rng(0).integers(0, 3, (20, 20))
    blocks = np.sort(array.reshape(10, 2, 10, 2).swapaxes(1, 2).reshape(10, 10, 4))
    modes = [[np.bincount(block).argmax() for block in row] for row in blocks]
    for statistic, expected in [
        ("sum", blocks.sum(axis=2)),
        ("min", blocks.min(axis=2)),
        ("median", np.median(blocks, axis=2)),
        ("mode", modes),
    ]:
        found = coarse.resample(Grid(array), fine, Grid.full(11, 11, 0), statistic=statistic)
        assert dict(found) == dict(Grid(np.array(expected)))
    back = fine.resample(Grid(array[:10, :10]), coarse, Grid.full(20, 20, 0), statistic="max")
    assert back.array.tolist() == np.kron(array[:10, :10], np.ones((2, 2))).tolist()


def test_a_mean_of_huge_values_does_not_overflow():
    both = square.Layout(size=(2, 1), origin=(0.5, 0))
    assert both.resample(Grid([[1e308, 1.5e308]]), PLAIN, Grid([[0]]))[0, 0] == 1.25e308


def test_a_boolean_grid_stands_for_its_true_cells():
    hexes, circle = hex.Layout("flat"), shapely.Point(9, 9).buffer(6)
    inside, values = hexes.cells_in(circle), Grid.full(20, 20, 1)
    points = PLAIN.to_pixel(values)
    for found in hexes.resample(values, PLAIN, inside), hexes.bin_grid(points, grid=inside):
        assert list(found) == inside.find_all(True)
    nowhere = inside & ~inside
    with pytest.raises(ValueError, match="has none; for all its cells, pass ~grid"):
        hexes.resample(values, PLAIN, nowhere)
    with pytest.raises(ValueError, match="has none"):
        hexes.bin_grid(points, grid=nowhere)


def test_no_part_of_a_wrapped_source_is_summed_twice():
    values, shifted = Grid([[1, 20]], wrap="x"), square.Layout(origin=(0.5, 0))
    once = shifted.resample(values, PLAIN, Grid.full(2, 1, 0), statistic="sum")
    assert once == Grid([[10.5, 10.5]])
    assert PLAIN.resample(values, PLAIN, Grid.full(5, 1, 0)) == Grid([[1.0, 20, 1, 20, 1]])
    apart = Grid([[True, False, False, False, True]])
    wide = square.Layout(size=(2.1, 1))
    for layout, grid in (PLAIN, Grid.full(3, 1, 0)), (PLAIN, apart), (wide, Grid([[0]])):
        for statistic in "sum", "count":
            with pytest.raises(ValueError, match=r"twice.*Grid\(values, origin=values.origin\)"):
                layout.resample(values, PLAIN, grid, statistic=statistic)
    advised = Grid(values, origin=values.origin)
    assert PLAIN.resample(advised, PLAIN, Grid.full(3, 1, 0), statistic="sum").sum() == 21


@pytest.mark.parametrize("laps", [1, 0.5])
def test_a_total_survives_from_one_wrapped_map_to_another(laps):
    values = Grid(np.random.default_rng(0).random((3, 12)), wrap="x")
    hexes = hex.Layout("pointy", size=12 * laps / 5 / math.sqrt(3), origin=(0, -2))
    world = HexGrid.full(5, 8, 0, scheme="odd-r", wrap="x")
    assert hexes.resample(values, PLAIN, world, statistic="sum").sum() == pytest.approx(
        values.sum()
    )


@pytest.mark.parametrize("basis", [((0, 1), (1, 0)), ((0, 1), (-1, 0)), ((0.8, 0.6), (-0.6, 0.8))])
def test_two_wrapped_grids_keep_a_total_or_refuse_however_they_are_turned(basis):
    turned, kept = square.Layout(basis=basis, origin=(1, 0)), 0
    for old, new, side in product(["x", "y", "xy"], ["x", "y", "xy"], [3, 4]):
        values = Grid(np.arange(16).reshape(4, 4), wrap=old)
        # Along an axis that does not wrap, the grid is long enough to cover the values.
        width, height = (side if axis in new else 20 for axis in "xy")
        grid = Grid.full(width, height, 0, origin=(-width // 2, -height // 2), wrap=new)
        with suppress(ValueError):
            total = turned.resample(values, PLAIN, grid, statistic="sum").sum()
            kept += 1
            assert total == pytest.approx(120)
    assert kept >= 10


def test_nan_among_objects_is_no_data():
    values = Grid(np.array([[1, np.nan, None, 2]], object))
    found = PLAIN.resample(values, PLAIN, Grid.full(4, 1, 0), statistic="count")
    assert list(found) == [(0, 0), (2, 0), (3, 0)]


def test_text_has_a_mode_and_a_function_is_no_statistic_here():
    wide, row = square.Layout(size=(2.2, 1), origin=(0.6, 0)), Grid([["oak", "ash", "oak"]])
    assert wide.resample(row, PLAIN, Grid([[0]]), statistic="mode") == Grid([["oak"]])
    with pytest.raises(ValueError, match="takes no function"):
        wide.resample(row, PLAIN, Grid([[0]]), statistic=max)


def test_memory_does_not_follow_the_number_of_overlaps(monkeypatch):
    monkeypatch.setattr(overlay, "_BATCH", 256)
    rows, columns = square.Layout(size=(999, 1)), square.Layout(size=(1, 999))
    values, grid = Grid.full(1, 150, 1.0), Grid.full(150, 1, 0)
    work = lambda: columns.resample(values, rows, grid, statistic="median")  # noqa: E731
    assert set(work().values()) == {1}
    # The overlaps alone would take 540,000 bytes.
    assert peak_bytes(work) < 150_000


def test_a_vast_cell_over_a_wrapped_source_is_refused(size_limit):
    size_limit(10**5)
    with pytest.raises(TooLargeError):
        square.Layout(size=1e6).resample(Grid([[1]], wrap="xy"), PLAIN, Grid([[0]]))
    with pytest.raises(TooLargeError):
        PLAIN.resample(Grid([[1]]), square.Layout(size=1e6), Grid([[0]], wrap="xy"))
