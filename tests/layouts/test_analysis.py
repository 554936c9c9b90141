"""Statistics by polygon and bins on a grid, against shapely, rasterio and numpy."""

import statistics
from collections import defaultdict

import numpy as np
import pytest
import shapely

from gridgeom import Grid, HexGrid, VoxelGrid, hex, regions, square
from gridgeom._layouts import burning
from tests.filters.test_statistics import REFERENCES, reference
from tests.layouts.test_polygons import on_every_layout
from tests.layouts.test_zones import cells_of_each, grid_for, ragged_polygon
from tests.support import on_every_grid_kind, optional, peak_bytes, pick, random_grid

features, geopandas = optional("rasterio.features"), optional("geopandas")
PLAIN, ROW, ALL = square.Layout(), Grid([[1, 2, 9]]), shapely.box(-99, -99, 99, 99)
CHOICES = [[1, 2, 7], [0.5, 3.0, 3.0, np.nan]]


@on_every_layout
@pytest.mark.parametrize("contain", ["center", "overlap", "full"])
def test_each_polygon_has_the_statistic_of_its_own_cells(layout, contain, monkeypatch):
    monkeypatch.setattr(burning, "_BATCH", 150)
    random = np.random.default_rng(0)
    ragged = [ragged_polygon(random) for _ in range(4)]
    polygons = [
        ragged[0],
        None,
        shapely.Polygon(),
        *ragged,
        shapely.box(4.03, 4.03, 4.04, 4.04),
        None,
    ]
    held = cells_of_each(layout, polygons, contain)
    for name in REFERENCES:
        grid = grid_for(layout, random, pick(random, CHOICES), most=12)
        expected = [reference(name, grid[grid.intersection(own)].tolist()) for own in held]
        found = layout.zonal(grid, polygons, statistic=name, contain=contain)
        assert found.tolist() == pytest.approx(expected, nan_ok=True)


def test_overlapping_buffers_agree_with_rasterio():
    random = np.random.default_rng(0)
    band = np.ma.masked_less(random.integers(99, size=(40, 50)), 20)
    transform = features.Affine(30, 0, 1000, 0, -20, 5000)
    places = shapely.points(random.uniform((800, 4000), (2700, 5200), (60, 2)))
    table = geopandas.GeoDataFrame(geometry=shapely.buffer(places, random.uniform(5, 300, 60)))
    masks = [features.geometry_mask([each], band.shape, transform) for each in table.geometry]
    table["sum"] = square.Layout.from_transform(transform).zonal(Grid(band), table, statistic="sum")
    assert table["sum"].tolist() == [band.filled(0)[~mask].sum() for mask in masks]
    assert 0 < (table["sum"] == 0).sum() < 30


def test_parts_that_overlap_count_a_cell_once():
    twice = {"type": "MultiPolygon", "coordinates": [ALL.__geo_interface__["coordinates"]] * 2}
    assert PLAIN.zonal(ROW, [twice], statistic="sum").tolist() == [12]


def test_the_type_of_a_statistic():
    def most(values, polygons, statistic="max"):
        return repr(PLAIN.zonal(values, polygons, statistic=statistic).tolist())

    assert (most(ROW, [ALL]), most(ROW, [ALL, None]), most(ROW, [])) == ("[9]", "[9.0, nan]", "[]")
    assert most(ROW > 2, [None, ALL]) == "[nan, 1.0]"
    assert most(Grid.from_text("abb"), [ALL, None], "mode") == "['b', nan]"
    assert most(Grid(np.uint8([[200, 200]])), [ALL, None], "sum") == "[400, 0]"
    with pytest.raises(OverflowError):
        most(Grid([[2**62, 2**62]]), [ALL], "sum")


def test_memory_does_not_grow_with_the_polygons_times_the_grid():
    grid, box = Grid(np.ones((500, 500))), shapely.box(-1, -1, 500, 500)
    few, many = (peak_bytes(lambda n=n: PLAIN.zonal(grid, [box] * n)) for n in (10, 40))
    assert many < 1.2 * few


def grouped(layout, grid, points, values):
    groups = defaultdict(list)
    for point, value in zip(points.tolist(), values, strict=True):
        if (cell := layout.from_pixel(point)) in grid and value == value:
            groups[grid.normalize(cell)].append(value)
    return groups


@on_every_layout
def test_bins_on_a_grid_have_its_cells(layout):
    random = np.random.default_rng(0)
    for name in REFERENCES:
        grid, points = grid_for(layout, random, ["x"]), random.uniform(-9, 9, (200, 2))
        values = random.choice(pick(random, CHOICES), 200)
        groups = grouped(layout, grid, points, values.tolist())
        cells = grid if name in ("count", "sum") else groups
        found = layout.bin_grid(points, values, statistic=name, grid=grid)
        assert dict(found) == pytest.approx({c: reference(name, groups[c]) for c in list(cells)})
        assert (found.origin, found.wrap) == (grid.origin, grid.wrap)


def test_two_years_can_be_subtracted():
    first, second = (PLAIN.bin_grid(each, grid=ROW) for each in ([], [(1, 0), (1, 0), (50, 50)]))
    assert second - first == Grid([[0, 2, 0]])


@pytest.mark.parametrize("size", [0.3, 0.6, 4])
def test_resampling_leaves_no_holes(size):
    hexes, classes = hex.Layout("flat", size=size), Grid.full(300, 90, "a")
    inside = hexes.cells_in(shapely.box(0, 0, 299, 89))
    found = hexes.resample(classes, PLAIN, inside, statistic="mode")
    assert set(found[inside].tolist()) == {"a"}


HEXES = HexGrid([[1]], "odd-r")


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (TypeError, "values is a HexGrid", lambda: PLAIN.zonal(HEXES, [ALL])),
        (TypeError, "values must be a Grid", lambda: PLAIN.zonal(np.ones((2, 2)), [ALL])),
        (TypeError, "real numbers", lambda: PLAIN.zonal(Grid.from_text("a"), [ALL])),
        (TypeError, "not a Point", lambda: PLAIN.zonal(ROW, [shapely.Point(0, 0)])),
        (ValueError, "statistic", lambda: PLAIN.zonal(ROW, [ALL], statistic="average")),
        (ValueError, "both be flat", lambda: hex.Layout("flat").bin_grid([(0, 0)], grid=HEXES)),
        (TypeError, "grid is a VoxelGrid", lambda: PLAIN.resample(ROW, PLAIN, VoxelGrid([[[1]]]))),
        (TypeError, "values is a Grid", lambda: PLAIN.resample(ROW, hex.Layout("flat"), ROW)),
        (TypeError, "source must be", lambda: PLAIN.resample(ROW, ROW, PLAIN)),
        (ValueError, "one value for each", lambda: Grid.from_cells([(0, 0)], values=[1, 2])),
        (ValueError, "one value for each", lambda: Grid.from_cells([(0, 0)], values=1)),
        (ValueError, "twice", lambda: Grid.from_cells([(0, 0), (0, 0)], values=[1, 2])),
        (TypeError, "no order", lambda: Grid.from_cells({(0, 0), (1, 0)}, values=[1, 2])),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@on_every_grid_kind
def test_a_grid_from_arrays_of_cells_and_values(kind):
    random = np.random.default_rng(0)
    grid = random_grid(kind, random, np.float32([1, 2.5]), wraps=False)
    order, scheme = random.permutation(len(grid)), {"scheme": kind} if "-" in kind else {}
    cells, values = grid.coords_array()[order], grid[list(grid)][order]
    made = type(grid).from_cells(cells, values=values, **scheme)
    assert (dict(made), made.array.dtype) == (dict(grid), np.float32)


def test_masked_values_and_gaps_take_the_fill():
    cells, values = [(0, 0), (1, 0), (3, 0)], np.ma.masked_equal([1, -9, 3], -9)
    assert dict(Grid.from_cells(cells, values=values)) == {(0, 0): 1, (3, 0): 3}
    assert Grid.from_cells(cells, values=values, fill=0.5) == Grid([[1, 0.5, 0.5, 3]])
    assert list(Grid.from_cells(cells, values=[1, "a", None]).values()) == [1, "a", None]


def by_polygon(values, statistic):
    return PLAIN.zonal(values, [ALL, None], statistic=statistic)[0]


def by_zone(values, statistic):
    return regions.zonal(values, values.map(lambda _: 0), statistic=statistic)[0]


def by_bin(values, statistic):
    points = np.zeros((len(values), 2))
    return PLAIN.bin_grid(points, values, statistic=statistic, grid=ROW)[0, 0]


@pytest.mark.parametrize("summary", [by_polygon, by_zone, by_bin])
def test_a_statistic_may_be_a_function_that_returns_one_value(summary):
    values = Grid([[4, np.nan, -9999, 1, 10]], mask=[[True, True, False, True, True]])
    assert summary(values, np.ptp) == 9
    assert summary(values, lambda own: str(own.tolist())) == "[4.0, 1.0, 10.0]"
    assert summary(values, lambda own: own.sort() or np.array(own[0])) == 1
    assert values[0, 0] == 4
    assert np.isnan(summary(values, lambda own: np.ma.masked))
    for several in np.sort, print, lambda own: own[:1], lambda own: (1, 2), lambda own: {}:
        with pytest.raises(TypeError, match="must return one value"):
            summary(values, several)
    with pytest.raises(ZeroDivisionError):
        summary(values, lambda own: 1 // 0)


@on_every_layout
def test_a_function_gives_what_the_statistic_of_that_name_does(layout, monkeypatch):
    monkeypatch.setattr(burning, "_BATCH", 150)
    random = np.random.default_rng(0)
    polygons = [*(ragged_polygon(random) for _ in range(4)), None, shapely.box(900, 0, 901, 1)]
    grid, points = grid_for(layout, random, CHOICES[1], most=12), random.uniform(-9, 9, (200, 2))
    zones = grid.with_array(random.integers(40, size=grid.array.shape))
    for call in (
        lambda statistic: layout.zonal(grid, polygons, statistic=statistic).tolist(),
        lambda statistic: regions.zonal(grid, zones, statistic=statistic),
        lambda statistic: dict(layout.bin_grid(points, range(200), statistic=statistic)),
    ):
        # This function would raise for a group with no values.
        assert call(statistics.median) == pytest.approx(call("median"), nan_ok=True)


@pytest.mark.parametrize("dtype", [np.float32, np.uint8, bool])
@pytest.mark.parametrize("width", [200, 201])
def test_the_median_of_a_large_polygon(dtype, width):
    array = np.random.default_rng(0).integers(0, 2 if dtype is bool else 256, (3, width))
    polygons = [shapely.box(-9, -9, 999, 0.5), None, shapely.box(-9, -9, 999, 9)]
    found = PLAIN.zonal(Grid(array.astype(dtype)), polygons, statistic="median")
    np.testing.assert_equal(found, [np.median(array[0]), np.nan, np.median(array)])


def test_points_at_infinity_are_off_the_grid():
    points = [(1, 0), (np.inf, np.inf), (0, -np.inf), (1e300, 0), (1, 0)]
    assert PLAIN.bin_grid(points, range(5), statistic="sum", grid=ROW) == Grid([[0, 4, 0]])
    ring = Grid([[0, 0]], wrap="x")
    assert PLAIN.bin_grid(points[:3], grid=ring) == Grid([[0, 1]], wrap="x")
    with pytest.raises(OverflowError):
        PLAIN.bin_grid(points, grid=ring)


def test_a_row_that_is_no_polygon_is_named():
    shapes = [ALL, shapely.Point(0, 0)]
    with pytest.raises(TypeError, match="row 1: expected a Polygon"):
        PLAIN.rasterize(shapes, ROW)
    with pytest.raises(TypeError, match="row 1, labeled 'well': expected a Polygon"):
        PLAIN.zonal(ROW, geopandas.GeoDataFrame(geometry=shapes, index=["farm", "well"]))
