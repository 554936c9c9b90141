"""Many polygons into one grid and out again, against shapely and rasterio."""

import numpy as np
import pytest
import shapely
from shapely.geometry import shape

from gridgeom import Grid, HexGrid, VoxelGrid, hex, square
from gridgeom._layouts import union
from tests.layouts.test_geodata import TRANSFORMS
from tests.layouts.test_polygons import around, on_every_layout
from tests.support import optional, peak_bytes, pick, random_grid

geopandas = optional("geopandas")
features = optional("rasterio.features")
ROW, PLAIN = Grid.full(4, 1, 0), square.Layout()


def grid_for(layout, random, choices, **options):
    schemes = {"flat": ["odd-q", "even-q"], "pointy": ["odd-r", "even-r"], None: ["square"]}
    kind = pick(random, schemes[getattr(layout, "orientation", None)])
    return random_grid(kind, random, choices, **options)


def ragged_polygon(random):
    tangle = shapely.make_valid(shapely.Polygon(random.uniform(-7, 7, (6, 2))))
    return tangle - shapely.Point(random.uniform(-1, 1, 2)).buffer(1, quad_segs=2)


def cells_of_each(layout, polygons, contain):
    cells, tiles = around(layout, 24)
    holds = {
        "center": lambda polygon: shapely.contains_xy(polygon, *layout.to_pixel(cells).T),
        "overlap": lambda polygon: shapely.relate_pattern(polygon, tiles, "T********"),
        "full": lambda polygon: shapely.covers(polygon, tiles),
    }[contain]
    return [np.array(cells)[holds(polygon)] for polygon in polygons]


@on_every_layout
@pytest.mark.parametrize("contain", ["center", "overlap", "full"])
def test_each_cell_gets_the_last_polygon_that_has_it(layout, contain):
    random = np.random.default_rng(0)
    polygons = [ragged_polygon(random), None, ragged_polygon(random), ragged_polygon(random)]
    held = cells_of_each(layout, polygons, contain)
    as_geojson = [polygon and polygon.__geo_interface__ for polygon in polygons]
    for _ in range(8):
        grid = grid_for(layout, random, [0], most=12)
        expected = grid - 1
        for number, own in enumerate(held):
            expected[grid.intersection(own)] = number
        assert layout.rasterize(polygons, grid, contain=contain) == expected
        assert layout.rasterize(as_geojson, grid, contain=contain) == expected


@on_every_layout
def test_polygons_that_tile_the_plane_claim_each_cell_once(layout):
    # Every corner of these triangles is a center, and so their sides pass through many more.
    centers = shapely.MultiPoint(layout.to_pixel(around(layout, 24)[0][::11]))
    triangles = list(shapely.delaunay_triangles(centers).geoms)
    grid = grid_for(layout, np.random.default_rng(1), [0], wraps=False)
    forward, backward = (layout.rasterize(triangles[::way], grid) for way in (1, -1))
    assert set((forward + backward).values()) == {len(triangles) - 1}


@on_every_layout
def test_outlines_are_valid_and_burn_back_into_the_same_grid(layout):
    random = np.random.default_rng(2)
    for choices in ([0, 0, 1], [0, 1, 2], [True, False], ["sea", "a"], [0.5, 0.5, np.nan]) * 2:
        grid = grid_for(layout, random, choices, most=12)
        outlines = layout.outlines(grid)
        for value, outline in outlines.items():
            tiles = shapely.union_all(shapely.polygons(layout.corners(grid.find_all(value))))
            assert shape(outline).is_valid
            assert shape(outline).symmetric_difference(tiles).area < 1e-9
            assert len(outline.polygons) == shapely.get_num_geometries(tiles)
        for contain in ("center", "overlap", "full"):
            numbers = layout.rasterize(outlines.values(), grid, contain=contain)
            assert numbers.map(list(outlines)) == grid


@pytest.mark.parametrize("transform", TRANSFORMS)
def test_rasterio_agrees_both_ways(transform):
    random, layout = np.random.default_rng(3), square.Layout.from_transform(transform)
    seeds = shapely.MultiPoint(layout.to_pixel(random.integers(-9, 60, (30, 2))) + random.random(2))
    districts = list(shapely.voronoi_polygons(seeds).geoms)[:-5]
    numbered = zip(districts, range(len(districts)), strict=True)
    burned = features.rasterize(numbered, (40, 50), fill=-1, transform=transform, dtype="i4")
    assert layout.rasterize(districts, Grid(burned)) == Grid(burned)
    outlines = layout.outlines(Grid(burned))
    pieces = list(features.shapes(burned, transform=transform))
    assert sum(len(outline.polygons) for outline in outlines.values()) == len(pieces)
    for piece, number in pieces:
        assert (shape(piece) - shape(outlines[number])).area < 1e-3


def test_a_row_with_no_geometry_keeps_its_number():
    boxes = [None, shapely.box(-1, -1, 0.5, 1), shapely.Polygon(), shapely.box(1.5, -1, 2.5, 1)]
    frame = geopandas.GeoDataFrame({"name": list("abcd")}, geometry=boxes, index=[9, 8, 7, 6])
    for given in (frame, frame.geometry, frame.__geo_interface__, iter(boxes)):
        assert PLAIN.rasterize(given, ROW).array.tolist() == [[1, -1, 3, -1]]
    assert PLAIN.rasterize(boxes[1], ROW).array.tolist() == [[0, -1, -1, -1]]
    assert PLAIN.rasterize([], ROW) == PLAIN.rasterize([None], ROW) == ROW - 1


def test_two_parts_may_cover_a_cell_together():
    halves = [shapely.box(-0.5, -0.5, 1, 0.5), shapely.box(1, -0.5, 2.6, 0.5)]
    together = PLAIN.rasterize([shapely.MultiPolygon(halves)], ROW, contain="full")
    assert together.array.tolist() == [[0, 0, 0, -1]]
    assert PLAIN.rasterize(halves, ROW, contain="full").array.tolist() == [[0, -1, 1, -1]]
    assert PLAIN.rasterize([shapely.box(-9, -9, 9, 9)], ROW, contain="full") == ROW


@pytest.mark.parametrize("contain", ["center", "overlap", "full"])
def test_what_lies_outside_costs_nothing(contain):
    polygons = [[(-1e9, -1e9), (1e9, -1e9), (0, 1e9)], [(1e300, 0), (2e300, 0), (2e300, 1e300)]]

    def burn():
        assert PLAIN.rasterize(polygons, ROW, contain=contain) == ROW

    burn()
    assert peak_bytes(burn) < 50_000


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (TypeError, "not a Point", lambda: PLAIN.rasterize([shapely.Point(0, 0)], ROW)),
        (ValueError, "3 points", lambda: PLAIN.rasterize([(0, 0), (1, 0), (1, 1)], ROW)),
        (ValueError, "finite", lambda: PLAIN.rasterize([shapely.box(0, 0, 1, np.inf)], ROW)),
        (ValueError, "contain", lambda: PLAIN.rasterize([], ROW, contain="all")),
        (TypeError, "must be a Grid", lambda: PLAIN.rasterize([], (4, 1))),
        (TypeError, "SquareCoord", lambda: PLAIN.rasterize([], VoxelGrid([[[0]]]))),
        (ValueError, "flat", lambda: hex.Layout("flat").rasterize([], HexGrid([[0]], "odd-r"))),
        (TypeError, "must be a Grid", lambda: PLAIN.outlines([(0, 0)])),
        (TypeError, "SquareCoord", lambda: PLAIN.outlines(HexGrid([[0]], "odd-r"))),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_many_parts_take_memory_in_step_with_their_cells():
    classes = Grid(np.random.default_rng(0).integers(3, size=(60, 60)))
    outlines, burned = PLAIN.outlines(classes), []
    shapes = [outlines[name] for name in range(3)]
    peak = peak_bytes(lambda: burned.append(PLAIN.rasterize(shapes, classes, contain="full")))
    assert burned == [classes]
    assert peak < 4000 * classes.array.size


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_a_union_is_not_cut_between_vertices_that_differ_by_rounding(orientation, monkeypatch):
    monkeypatch.setattr(union, "_PIECES_PER_EDGE", 0)
    monkeypatch.setattr(union, "_FEW_PIECES", 10)
    layout, random = hex.Layout(orientation, size=2.3), np.random.default_rng(0)
    corners = layout.corners(hex.CubeCoord(0, 0, 0).disk(3))
    parts = shapely.polygons(corners + random.normal(0, 1e-15, corners.shape))
    grid = Grid.full(41, 41, 0, origin=(-20, -20))
    whole = shapely.union_all(shapely.buffer(parts, 1e-10))
    covered = shapely.covers(whole, shapely.polygons(PLAIN.corners(list(grid))))
    burned = PLAIN.rasterize([shapely.MultiPolygon(parts)], grid, contain="full")
    assert (burned.array.ravel() == 0).tolist() == covered.tolist()
