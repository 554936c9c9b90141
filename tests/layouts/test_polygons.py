"""Layouts of every kind between cells and the plane, with shapely as the oracle."""

import math
import pickle

import numpy as np
import pytest
import shapely
from shapely.geometry import shape

from gridgeom import Grid, HexGrid, hex, paths, square
from tests.support import optional

pd = optional("pandas")
LAYOUTS = [
    hex.Layout("flat", size=(0.9, -0.7), origin=(0.2, 0.1), rotation=20),
    hex.Layout.from_tile("pointy", 1.5, 1.4, 0.3, rotation=-90),
    square.Layout(),
    square.Layout(size=(1.3, -0.7), origin=(0.2, 3)),
    hex.Layout("pointy", size=0.7),
    hex.Layout("flat", size=(0.9, -0.6), origin=(-1, 2)),
    hex.Layout.from_tile("pointy", 1.6, 1.6, 0.4, origin=(0.8, 0.8)),
    hex.Layout.from_tile("flat", 1.4, 1.2, 1.1),
    hex.Layout.from_tile("pointy", 1.5, 1, 1),
    hex.Layout.from_tile("pointy", 2, 1.5, 0),
    hex.Layout.from_tile("flat", 1.5, 1.25, 0, origin=(0.5, 0.25)),
    square.Layout(basis=((1, 0.5), (-1, 0.5))),
    square.Layout(basis=((0.3, 1.1), (0.9, -0.4)), origin=(0.2, 1)),
]
on_every_layout = pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))


def around(layout, radius):
    """Cells near the plane's origin, and their shapes."""
    cells = layout.from_pixel((0, 0)).disk(radius)
    return cells, shapely.polygons(layout.corners(cells))


def chosen(cells, flags):
    return {cell for cell, flag in zip(cells, flags, strict=True) if flag}


@on_every_layout
def test_cells_tile_the_plane_and_hold_their_points(layout):
    cells, tiles = around(layout, 12)
    whole = shapely.union_all(tiles)
    assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 0)
    assert whole.area == pytest.approx(shapely.area(tiles).sum())
    assert shapely.get_coordinates(shapely.centroid(tiles)) == pytest.approx(layout.to_pixel(cells))
    points = np.random.default_rng(0).uniform(-4, 4, (500, 2))
    holders = shapely.polygons(layout.corners(layout.from_pixel(points)))
    assert shapely.contains_xy(holders, *points.T).all()
    assert [layout.from_pixel(tuple(point)) for point in points] == list(
        map(tuple, layout.from_pixel(points))
    )
    for ends in points[:40].reshape(-1, 2, 2):
        box = shapely.box(*ends.min(axis=0), *ends.max(axis=0))
        assert set(layout.viewport(*ends)) == chosen(cells, shapely.intersects(tiles, box))
    assert pickle.loads(pickle.dumps(layout)) == layout


@on_every_layout
def test_edges_and_vertices_lie_on_the_corners(layout):
    module, cell = square if isinstance(layout, square.Layout) else hex, layout.from_pixel((5, -7))
    corners, vertices = layout.corners(cell), module.Vertex.around(cell)
    assert list(map(tuple, layout.to_pixel(vertices))) == corners
    middles = (np.roll(corners, 1, axis=0) + corners) / 2
    assert layout.to_pixel(module.Edge.around(cell)) == pytest.approx(middles)
    assert {vertices[0], vertices[-1]} == set(module.Edge.around(cell)[0].vertices())
    assert {vertices[1], vertices[-1]} < set(vertices[0].neighbors())


def test_neighbors_share_their_corners_exactly():
    corners = hex.Layout("pointy").corners(hex.CubeCoord(0, 0, 0).disk(1))
    assert len(np.unique(corners.reshape(-1, 2), axis=0)) == 24


@on_every_layout
def test_a_viewport_agrees_with_shapely(layout):
    random, (cells, tiles) = np.random.default_rng(0), around(layout, 24)
    for corner, opposite in random.uniform(-4, 4, (10, 2, 2)).tolist():
        meets = shapely.intersects(tiles, shapely.box(*corner, *opposite))
        assert set(layout.viewport(corner, opposite)) == set(
            map(tuple, np.array(cells)[meets].tolist())
        )


@on_every_layout
def test_cells_in_agrees_with_shapely(layout):
    random, (cells, tiles) = np.random.default_rng(0), around(layout, 14)
    centers = layout.to_pixel(cells)
    for _ in range(12):
        tangle = shapely.Polygon(random.uniform(-5, 5, (7, 2)))
        polygon = shapely.make_valid(tangle) - shapely.Point(random.uniform(-1, 1, 2)).buffer(1)
        shares = shapely.area(shapely.intersection(tiles, polygon)) / tiles[0].area
        for contain, flags in [
            ("center", shapely.contains_xy(polygon, *centers.T)),
            ("overlap", shares > 0),
            ("full", shapely.covers(polygon, tiles)),
        ]:
            assert set(layout.cells_in(polygon, contain=contain).find_all(True)) == chosen(
                cells, flags
            )


@on_every_layout
def test_polygons_that_tile_the_plane_claim_each_cell_once(layout):
    cells, _ = around(layout, 6)
    # Every corner of these triangles is a center, and so their sides pass through many more.
    triangles = shapely.delaunay_triangles(shapely.MultiPoint(layout.to_pixel(cells[::7]))).geoms
    rings = [
        np.array(each.exterior.coords)[:: (-1) ** k][k % 3 == 0 :]
        for k, each in enumerate(triangles)
    ]
    claimed = [cell for ring in rings for cell in layout.cells_in(ring).find_all(True)]
    inner = shapely.union_all(list(triangles)).buffer(-1e-6)
    assert len(claimed) == len(set(claimed))
    assert set(claimed) >= chosen(cells, shapely.contains_xy(inner, *layout.to_pixel(cells).T))


@on_every_layout
@pytest.mark.parametrize("share", [0.3, 0.6, 0.8])
def test_an_outline_is_valid_and_fills_back(layout, share):
    random, (cells, tiles) = np.random.default_rng(1), around(layout, 8)
    for _ in range(6):
        flags = random.random(len(cells)) < share
        picked, expected = chosen(cells, flags), shapely.union_all(tiles[flags])
        outline = layout.outline(picked)
        assert shape(outline).is_valid
        assert shape(outline).symmetric_difference(expected).area < 1e-9
        assert len(outline.polygons) == shapely.get_num_geometries(expected)
        for contain in ("center", "overlap", "full"):
            grid = layout.cells_in(outline, contain=contain)
            assert set(grid.find_all(True)) == picked
        assert shape(layout.outline(grid)).equals_exact(shape(outline), 0)
        for outer, *holes in outline.polygons:
            assert [shapely.LinearRing(r).is_ccw for r in (outer, *holes)] == [True] + [
                False
            ] * len(holes)
            for ring in (outer, *holes):
                (dx, dy), is_closed = np.diff(ring, axis=0).T, np.array_equal(ring[0], ring[-1])
                assert is_closed
                assert abs(dx * np.roll(dy, 1) - dy * np.roll(dx, 1)).min() > 1e-6


def test_islands_in_holes_and_far_cells():
    layout, origin = square.Layout(), square.SquareCoord(0, 0)
    nested = [*origin.ring(4), *origin.ring(2), origin, (10**9, 10**9)]
    assert sorted(map(len, layout.outline(nested).polygons)) == [1, 1, 2, 2]
    assert len(layout.outline([(0, 0), (1, 1)]).polygons) == 2
    assert layout.outline([]).polygons == layout.outline(Grid([[False]])).polygons == []
    assert layout.cells_in(layout.outline([])).count(True) == 0
    assert layout.cells_in([(0.1, 0.1), (0.2, 0.1), (0.1, 0.2)]).count(True) == 0


def test_a_tile_as_tiled_draws_it():
    layout = hex.Layout.from_tile("pointy", 32, 32, 8, origin=(16, 16))
    assert layout.from_pixel((16, 30.5)).to_offset("odd-r") == (0, 0)
    expected = [(0, 12), (0, 20), (16, 0), (16, 32), (32, 12), (32, 20)]
    assert sorted(map(tuple, np.round(layout.corners((0, 0, 0)), 9).tolist())) == expected
    assert layout.to_pixel(hex.CubeCoord.from_offset(2, 3, "odd-r")) == pytest.approx((96, 76))
    assert repr(layout) == "Layout.from_tile('pointy', 32, 32, 8, origin=(16.0, 16.0))"


@on_every_layout
@pytest.mark.parametrize("statistic", ["count", "sum", "mean", "min", "max"])
def test_statistics_agree_with_pandas(layout, statistic):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(0, 3, (900, 2)), columns=["x", "y"])
    table["value"] = pd.array(random.integers(-9, 99, 900), dtype="Int8")
    table.loc[::7, "x"], table.loc[::11, "value"] = np.nan, pd.NA
    grid = layout.bin_grid(table[["x", "y"]], table["value"], statistic=statistic)
    known = table.dropna()
    keys = list(map(tuple, layout.from_pixel(known[["x", "y"]]).tolist()))
    expected = known["value"].astype(int).groupby(pd.Series(keys, known.index)).agg(statistic)
    is_total = statistic in ("count", "sum")
    assert is_total == grid.mask.all()
    assert dict(grid) == pytest.approx(
        dict.fromkeys(grid if is_total else (), 0) | expected.to_dict()
    )
    suffix = {"pointy": "-r", "flat": "-q", "": ""}[getattr(layout, "orientation", "")]
    assert getattr(grid, "scheme", "")[-2:] == suffix


def test_masked_values_and_points_are_skipped():
    layout, values = hex.Layout("flat"), np.ma.masked_equal([2.0, -9999], -9999)
    points = np.ma.masked_equal([(0, 0), (-9999, 0)], -9999)
    assert layout.bin([(0, 0), (0, 0)], weights=values) == {(0, 0, 0): 2.0}
    assert dict(layout.bin_grid([(0, 0), (0, 0)], values, statistic="mean")) == {(0, 0, 0): 2.0}
    assert layout.bin(points) == dict(layout.bin_grid(points)) == {(0, 0, 0): 1}
    assert layout.bin_grid([(0, 0)] * 2, [2**53, 1], statistic="sum")[0, 0, 0] == 2**53 + 1


def test_to_pixel_takes_any_collection():
    layout, board = hex.Layout("flat"), HexGrid.hexagon(1, fill=True)
    in_range = paths.reachable(board, (0, 0, 0), 1)
    for cells in (in_range, set(in_range), board, iter(in_range)):
        assert sorted(map(tuple, layout.to_pixel(cells))) == sorted(map(layout.to_pixel, board))


PLAIN, TRIANGLE = square.Layout(), [(0, 0), (3, 0), (0, 3)]


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "3 points", lambda: PLAIN.cells_in(TRIANGLE[:2])),
        (ValueError, "3 points", lambda: PLAIN.cells_in([*TRIANGLE[:2], (0, 0)])),
        (ValueError, "finite", lambda: PLAIN.cells_in([*TRIANGLE, (math.nan, 0)])),
        (ValueError, "'overlap'", lambda: PLAIN.cells_in(TRIANGLE, contain="touch")),
        (TypeError, "LineString", lambda: PLAIN.cells_in(shapely.LineString(TRIANGLE))),
        (ValueError, "'mean'", lambda: PLAIN.bin_grid(TRIANGLE, statistic="middle")),
        (ValueError, "needs values", lambda: PLAIN.bin_grid(TRIANGLE, statistic="mean")),
        (ValueError, "no points", lambda: PLAIN.bin_grid([(math.nan, 0)])),
        (ValueError, "each point", lambda: PLAIN.bin_grid(TRIANGLE, [1], statistic="sum")),
        (TypeError, "SquareCoord", lambda: PLAIN.outline(HexGrid([[True]], "odd-r"))),
        (OverflowError, "far apart", lambda: PLAIN.outline([(0, 0), (2**40, 2**40)])),
        (ValueError, "at most 32", lambda: hex.Layout.from_tile("pointy", 32, 32, 40)),
        (ValueError, "not neighbors", lambda: square.Edge((0, 0), (1, 1))),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("origin", [(500000.05, 6000000.05), (0, 0)])
@pytest.mark.parametrize("orientation", [None, "flat", "pointy"])
def test_small_cells_far_from_zero(origin, orientation):
    options = {"size": 0.1, "origin": origin}
    layout = hex.Layout(orientation, **options) if orientation else square.Layout(**options)
    for cell in layout.from_pixel((500000.0, 6000000.0)).disk(2):
        for contain in ("center", "overlap", "full"):
            assert layout.cells_in(layout.outline(cell), contain=contain).find_all(True) == [cell]
        if not orientation:
            assert set(layout.viewport(*layout.corners(cell)[::2])) == set(cell.disk(1))


def test_a_basis_is_the_steps_for_x_and_y():
    isometric = square.Layout(basis=((32, 16), (-32, 16)), origin=(400, 16))
    assert isometric.to_pixel([(1, 0), (0, 1), (2, 3)]).tolist() == [
        [432, 32],
        [368, 32],
        [368, 96],
    ]
    assert isometric.corners((0, 0)) == [(432, 16), (400, 32), (368, 16), (400, 0)]
    assert eval(repr(isometric), vars(square)) == isometric != square.Layout(origin=(400, 16))
    assert square.Layout(basis=np.diag([2, -3])) == square.Layout(size=(2, -3))


@on_every_layout
def test_points_on_borders_fill_all_cells_evenly(layout):
    cells, _ = around(layout, 5)
    corners = layout.corners(cells)
    for points in (corners, (corners + np.roll(corners, 1, axis=1)) / 2):
        ways = layout.from_pixel(points) - np.array(cells)[:, None]
        assert (ways == ways[0]).all()


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("no area", lambda: square.Layout(basis=((1, 2), (2, 4)))),
        ("no area", lambda: square.Layout(basis=((0.1, 0.3), (0.1 * 7, 0.3 * 7)))),
        ("no area", lambda: square.Layout.from_transform([0] * 6)),
        ("not both", lambda: square.Layout(size=2, basis=np.eye(2))),
        ("two steps", lambda: square.Layout(basis=(1, 2))),
        ("finite", lambda: square.Layout(basis=((1, 0), (0, math.nan)))),
        ("six numbers", lambda: square.Layout.from_transform([1, 0, 0, 1])),
        ("at most 4", lambda: hex.Layout.from_tile("pointy", 4, 4, -1)),
    ],
)
def test_bad_layouts(message, call):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("height", [3, 3000])
def test_an_edge_that_is_level_but_for_rounding_fills_nothing_beyond_its_ends(height):
    y, tiny = 1e7, np.spacing(1e7)
    ring = [(0, y + tiny), (2000, y + 2 * tiny), (2000, y + height), (0, y + height)]
    filled = square.Layout().cells_in(ring)
    assert (filled.origin.x, filled.width) == (0, 2000)
    assert filled.height in (height - 1, height)
    assert filled.all()
