"""Whatever would pass the size limit is refused before it is allocated."""

import io

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import (
    Grid,
    HexGrid,
    TooLargeError,
    VoxelGrid,
    filters,
    hex,
    paths,
    read_text,
    regions,
    search,
    sight,
    square,
    voxel,
)
from gridgeom.spiral import HexSpiral, SquareSpiral, rectangle_order
from tests.support import HEX, SQUARE, peak_bytes

# Loading a package's modules takes memory too, which is no part of any call.
LOADED = [getattr(each, name) for each in (filters, paths, regions, sight) for name in each.__all__]
ONE, HUGE = Grid([[1]], wrap="xy"), 10**12
VAST = Grid(np.broadcast_to(True, (10**5, 10**5)))
ONES = np.broadcast_to(1, (10**5, 10**5))
COLUMN = np.broadcast_to([0, 0], (10**5, 1, 2))

TOO_LARGE = {
    "square spiral": lambda: SquareSpiral().grid(10**6),
    "hex spiral": lambda: HexSpiral().grid(10**6),
    "rectangle order": lambda: rectangle_order(10**6, 10**6),
    "walk": lambda: np.asarray(SQUARE.origin.walk(f"R{HUGE}")),
    "slice of a walk": lambda: SQUARE.origin.walk(f"R{HUGE}")[1:],
    "square disk": lambda: SQUARE.origin.disk(10**5),
    "hex disk": lambda: HEX.origin.disk(10**400, metric="euclidean"),
    "ring": lambda: HEX.origin.ring(HUGE),
    "line": lambda: SQUARE.origin.line_to((HUGE, 1)),
    "children": lambda: HEX.origin.children(10**5),
    "rectangle": lambda: square.rectangle(10**6, 10**6),
    "triangle": lambda: hex.triangle(10**5),
    "viewport": lambda: hex.Layout("flat").viewport((0, 0), (1e6, 1e6)),
    "batch disk": lambda: hex.batch.disk(HEX.origin, 10**5),
    "batch disks": lambda: square.batch.disk(COLUMN, 40),
    "batch line": lambda: square.batch.line_to((0, 0), (HUGE, 0)),
    "batch table": lambda: square.batch.distance(COLUMN, COLUMN[:, 0]),
    "hexagon": lambda: HexGrid.hexagon(10**5),
    "far cells": lambda: HexGrid.from_cells({HEX.origin: 1, HEX.origin.step("n", HUGE): 1}),
    "pad": lambda: ONE.pad(10**5, 0),
    "tile": lambda: ONE.tile(10**5, 10**5),
    "crop": lambda: ONE.crop((0, 0), (10**5, 10**5)),
    "label": lambda: regions.label(Grid(ONES)),
    "full": lambda: Grid.full(10**6, 10**6, 0),
    "full voxels": lambda: VoxelGrid.full(10**4, 10**4, 10**4, 0),
    "ball": lambda: voxel.VoxelCoord(0, 0, 0).disk(10**4),
    "shell": lambda: voxel.VoxelCoord(0, 0, 0).ring(10**5),
    "far squares": lambda: Grid.from_cells({(0, 0), (HUGE, 0)}),
    "polygon": lambda: square.Layout().cells_in([(0, 0), (1e6, 0), (0, 1e6)]),
    "far polygon": lambda: hex.Layout("flat").cells_in([(0, 0), (1e300, 0), (0, 1e300)]),
    "bins": lambda: square.Layout().bin_grid([(0, 0), (1e6, 1e6)]),
    "operator": lambda: VAST + 1,
    "map": lambda: VAST.map({True: 1}),
    "shift": lambda: VAST.shift("n"),
    "coords array": VAST.coords_array,
    "transform": lambda: filters.distance_transform(VAST),
    "nearest": lambda: filters.nearest(VAST, (0, 0)),
    "dilate": lambda: filters.dilate(VAST),
    "fill holes": lambda: regions.fill_holes(VAST),
    "box of values": lambda: VAST[VAST.bounding_box],
    "sum": lambda: filters.weighted_sum(VAST, {"n": 1}),
    "life": lambda: filters.evolve(VAST, born={3}, survive={2}),
    "measure": lambda: regions.measure(VAST),
    "navigator": lambda: paths.Navigator(VAST),
    "copy": VAST.copy,
    "isin": lambda: VAST.isin([True]),
    "selection": lambda: VAST[VAST],
    "find all": lambda: VAST.find_all(True),
    "outline": lambda: square.Layout().outline(VAST),
    "outlines": lambda: square.Layout().outlines(VAST),
    "rasterize": lambda: square.Layout().rasterize([], VAST),
    "laps of a polygon": lambda: square.Layout().rasterize([[(0, 0), (1e12, 0), (0, 1)]], ONE),
    "zonal of polygons": lambda: square.Layout().zonal(VAST, []),
    "bins on a grid": lambda: square.Layout().bin_grid([(0, 0)], grid=VAST),
    "resample": lambda: square.Layout().resample(ONE, square.Layout(), VAST),
    "far values": lambda: Grid.from_cells([(0, 0), (HUGE, 0)], values=[1, 2]),
    "focal": lambda: filters.focal(VAST, "count"),
    "zonal": lambda: regions.zonal(VAST, VAST),
    "flood": lambda: regions.flood(VAST, (0, 0)),
    "sum of integers": lambda: filters.weighted_sum(VAST.with_array(ONES), {"n": 1}),
    "lines": lambda: VAST.lines("e"),
    "text": VAST.to_text,
    "comparison": lambda: VAST == VAST,
    "turned hexes": lambda: HexGrid(ONES, "odd-r").rotate(60),
    "cells of a grid": lambda: Grid.from_cells(Grid(ONES)),
    "view": lambda: sight.field_of_view(VAST, (0, 0)),
    "viewshed": lambda: sight.viewshed(Grid(ONES), (0, 0)),
    "rays": lambda: sight.cast_rays(ONE > 0, COLUMN, COLUMN[:, 0], max_distance=1),
    "cells along": lambda: square.Layout().cells_along([(0, 0), (1e12, 0)]),
    "field": lambda: paths.distance_field(Grid(ONES), [(0, 0)]),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_refused_at_once(name):
    def attempt():
        with pytest.raises(TooLargeError, match=r"limit of 4\.0 GiB"):
            TOO_LARGE[name]()

    assert peak_bytes(attempt) < 10**6


def test_the_limit_can_be_changed(size_limit, tmp_path):
    (tmp_path / "big").write_text("a" * 2000)
    letters = Grid(np.full((9, 9), "a"))
    size_limit(1000)
    for call in [
        lambda: Grid.read(tmp_path / "big"),
        lambda: read_text(io.BytesIO(b"a" * 2000)),
        lambda: Grid.from_text("a" * 30 + "\nb" * 30, fill="."),
        lambda: letters.find_all("a"),
        lambda: search.find_word(letters, "aa"),
    ]:
        with pytest.raises(TooLargeError, match="1000 bytes"):
            call()
    size_limit(10**4)
    assert Grid.read(tmp_path / "big").width == 2000


def test_results_of_a_few_megabytes_heed_a_small_limit(size_limit):
    letters = Grid(np.full((120, 120), "a"))
    matches, cells = search.find_word(letters, "aa"), np.zeros((200_000, 3), int)
    scattered = {(3 * x, 3 * y) for x in range(60) for y in range(60)}
    size_limit(10**6)
    for call in [
        lambda: matches[:],
        lambda: letters.lines_coords("e"),
        lambda: regions.neighbor_counts(scattered),
        lambda: hex.Layout("flat").to_pixel(cells),
    ]:
        with pytest.raises(TooLargeError):
            call()


def test_the_limit_bounds_results_and_not_the_grid_that_is_searched(size_limit):
    grid = Grid(np.zeros((1500, 1500), bool))
    grid[7, 1400] = True
    everywhere = ~grid
    size_limit(2**20)
    assert (grid.find(True), grid.find_all(True), grid.count(False)) == (
        (7, 1400),
        [(7, 1400)],
        1500**2 - 1,
    )
    assert grid[grid].tolist() == [True]
    for call in (grid.copy, lambda: grid.isin([True]), lambda: grid[everywhere]):
        with pytest.raises(TooLargeError):
            call()


def test_an_automaton_with_many_neighbors_takes_the_memory_of_its_counts():
    grid = Grid(np.random.default_rng(0).random((300, 300)) < 0.5, wrap="xy")
    near = [cell for cell in SQUARE.origin.disk(7) if any(cell)]
    rule = {"born": range(112, 225), "survive": range(100, 115), "directions": near}
    assert peak_bytes(lambda: filters.evolve(grid, **rule)) < 16 * grid.array.size
    counts = (
        ndimage.correlate(grid.array.astype(int), np.ones((15, 15), int), mode="wrap") - grid.array
    )
    expected = np.where(grid.array, (counts >= 100) & (counts < 115), counts >= 112)
    assert np.array_equal(filters.evolve(grid, **rule).array, expected)
