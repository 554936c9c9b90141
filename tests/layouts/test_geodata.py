"""Rasters and collections of polygons, against rasterio, geopandas and pandas."""

import numpy as np
import pytest
import shapely

from gridgeom import Grid, hex, square
from gridgeom._layouts import union
from tests.support import required

pd = required("pandas")
geopandas = required("geopandas")
features = required("rasterio.features")
transforms = required("rasterio.transform")
Affine, rowcol, xy = transforms.Affine, transforms.rowcol, transforms.xy

NORTH_UP = Affine(30, 0, 500_000, 0, -30, 6_000_000)
TRANSFORMS = [NORTH_UP, NORTH_UP @ Affine.rotation(25), NORTH_UP @ Affine.shear(20, 5)]


@pytest.mark.parametrize("transform", TRANSFORMS)
def test_a_layout_from_a_transform_agrees_with_rasterio(transform):
    random, layout = np.random.default_rng(2), square.Layout.from_transform(transform)
    assert layout == square.Layout.from_transform(list(transform)[:6])
    points = np.transpose(xy(transform, *random.uniform(0, 39, (2, 60))))
    assert np.array_equal(layout.from_pixel(points).T[::-1], rowcol(transform, *points.T))
    assert layout.to_pixel((3, 7)) == pytest.approx(xy(transform, 7, 3), abs=1e-6)
    shape = shapely.concave_hull(shapely.multipoints(points), 0.4)
    for contain in ("center", "overlap"):
        burned = features.rasterize(
            [shape], (40, 40), transform=transform, all_touched=contain == "overlap", dtype="u1"
        )
        assert layout.cells_in(shape, contain=contain).find_all(True) == Grid(burned).find_all(1)
    theirs = [
        shapely.geometry.shape(s) for s, _ in features.shapes(burned, burned, transform=transform)
    ]
    ours = shapely.geometry.shape(layout.outline(Grid(burned) > 0))
    assert shapely.union_all(theirs).symmetric_difference(ours).area < 1e-3


@pytest.mark.parametrize("layout", [square.Layout(size=0.713), hex.Layout("flat", size=0.5)])
@pytest.mark.parametrize("contain", ["center", "overlap", "full"])
def test_a_collection_is_the_union_of_its_polygons(layout, contain, monkeypatch):
    # These cut even a small union into several strips.
    monkeypatch.setattr(union, "_PIECES_PER_EDGE", 0)
    monkeypatch.setattr(union, "_FEW_PIECES", 60)
    random = np.random.default_rng(3)
    for _ in range(6):
        sites = shapely.multipoints(random.uniform(0, 12, (12, 2)))
        counties = shapely.get_parts(shapely.voronoi_polygons(sites)) & shapely.box(
            0.1, 0.2, 12.3, 12.1
        )
        lakes = shapely.buffer(shapely.points(random.uniform(0, 14, (4, 2))), 2.5, quad_segs=2)
        ring = shapely.box(9.1, 9.2, 19.3, 19.1) - shapely.box(11.1, 11.3, 17.2, 17.3)
        # These two share only part of a side with each other, and with the ring.
        plots = shapely.box(19.3, 10.1, 22.4, 15.2), shapely.box(19.3, 15.2, 24.1, 18.3)
        parts = [*counties[2:], *lakes, ring, *plots]
        # Rounding leaves slivers between the counties, which the buffer closes.
        whole, cells = (
            shapely.union_all(shapely.buffer(parts, 1e-10)),
            layout.viewport((-3, -3), (25, 20)),
        )
        tiles = shapely.polygons(layout.corners(cells))
        tests = {"center": shapely.covers, "overlap": shapely.intersects, "full": shapely.covers}
        flags = tests[contain](whole, shapely.centroid(tiles) if contain == "center" else tiles)
        expected = {cell for cell, flag in zip(cells, flags, strict=True) if flag}
        table = geopandas.GeoDataFrame(geometry=[*parts, None, shapely.Polygon()])
        nested = shapely.GeometryCollection([shapely.GeometryCollection(parts), sites])
        for form in (table, table.geometry, nested):
            assert set(layout.cells_in(form, contain=contain).find_all(True)) == expected


def test_a_collection_of_no_polygons():
    assert not square.Layout().cells_in(geopandas.GeoSeries([])).any()
    with pytest.raises(TypeError, match="not a Point"):
        square.Layout().cells_in(geopandas.GeoSeries([shapely.Point(0, 0)]))


@pytest.mark.parametrize(
    "choices", [[1, 2, 5], [0.5, -2.0, np.nan, np.inf], [True, False], ["a", "bc"]]
)
def test_medians_and_modes_of_a_raster_agree_with_pandas(choices):
    random, hexes = np.random.default_rng(4), hex.Layout("pointy", size=2)
    raster = Grid(random.choice(choices, (20, 30)), mask=random.random((20, 30)) < 0.8)
    points = square.Layout().to_pixel(raster.coords_array())
    every_point = np.stack(np.indices((20, 30))[::-1], axis=-1)
    table = pd.DataFrame(
        {"cell": map(tuple, hexes.from_pixel(points).tolist()), "value": raster.values()}
    )
    groups = table.dropna().groupby("cell").value
    for given in (points, every_point):
        found = hexes.bin_grid(given, raster, statistic="mode")
        assert dict(found) == {cell: values.mode().min() for cell, values in groups}
        assert found.array.dtype == raster.array.dtype
        if choices[0] != "a":
            found = hexes.bin_grid(given, raster, statistic="median")
            assert dict(found) == {cell: np.median(values) for cell, values in groups}


def test_a_collection_of_lines_is_each_line_in_turn():
    lines, layout = [[(0, 0), (5, 2)], [(9, 9), (7, 1), (0, 3)]], hex.Layout("flat")
    shapes = list(map(shapely.LineString, lines))
    expected = np.concatenate([layout.cells_along(line) for line in lines])
    for given in (
        geopandas.GeoDataFrame(geometry=[shapes[0], None, shapes[1]]),
        geopandas.GeoSeries(shapes),
        shapely.GeometryCollection(shapes),
    ):
        assert np.array_equal(layout.cells_along(given), expected)


def test_only_some_positions_may_have_a_height():
    flat = [(0, 0), (4, 0), (4, 3), (0, 0)]
    ring, layout = [(0, 0, 7), *flat[1:]], square.Layout()
    assert layout.cells_in({"type": "Polygon", "coordinates": [ring]}) == layout.cells_in(flat)


def test_a_series_of_points_is_binned_and_a_row_with_none_is_skipped():
    points = [
        shapely.Point(0, 0),
        None,
        shapely.Point(2, 1, 9),
        shapely.Point(),
        shapely.Point(0, 0),
    ]
    series, layout = geopandas.GeoSeries(points), square.Layout()
    sums = layout.bin_grid(series, [1, 2, 4, 8, 16], statistic="sum")
    assert sums.to_numpy().tolist() == [[17, 0, 0], [0, 0, 4]]
    assert layout.bin(series) == {(0, 0): 2, (2, 1): 1}
    assert layout.from_pixel(series[::2]).tolist() == [[0, 0], [2, 1], [0, 0]]
    assert layout.bin(shapely.MultiPoint([(0, 0), (3, 0)])) == {(0, 0): 1, (3, 0): 1}
    with pytest.raises(TypeError, match="missing"):
        layout.from_pixel(series)
    with pytest.raises(TypeError, match="Point"):
        layout.bin_grid(series.buffer(1))
