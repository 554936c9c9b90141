"""Zones and windows: polygons in, and statistics and polygons out."""

import math
from typing import Any

import cv2
import numpy as np
import shapely
from exactextract import exact_extract
from exactextract.raster import NumPyRasterSource
from matplotlib import cbook
from rasterio import Affine, features, warp
from rasterstats import zonal_stats
from scipy import ndimage
from skimage.filters import rank

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom import Grid, HexGrid, filters, hex, regions, square

INSIDE = np.s_[2:-2, 2:-2]
PIXELS = square.Layout(origin=(0.5, 0.5))


def districts(side: int, count: int) -> list[Any]:
    """Voronoi cells whose borders wander, with about as many points as a county's have."""
    seeds = shapely.MultiPoint(inputs.rng().uniform(0, side, (count, 2)))
    cells = shapely.clip_by_rect(shapely.voronoi_polygons(seeds).geoms, 0, 0, side, side)
    dense = shapely.segmentize(cells, side / 1500)
    return list(shapely.transform(dense, lambda points: points + 2 * np.sin(points[:, ::-1] / 5)))


@register(CONTESTS, "400 districts and their means")
def _(toy: bool) -> Contest:
    values = inputs.rng().random((40, 40) if toy else (1000, 1000))
    polygons, grid = districts(len(values), 4 if toy else 400), Grid(values)

    def peer() -> Any:
        numbered = zip(polygons, range(1, len(polygons) + 1), strict=True)
        zones = features.rasterize(numbered, values.shape, dtype=np.int32).ravel()
        return np.bincount(zones, values.ravel()) / np.bincount(zones)

    return Contest(
        inputs.size_of(values),
        "rasterio, bincount",
        lambda: regions.zonal(grid, PIXELS.rasterize(polygons, grid)),
        peer,
        lambda ours, theirs: np.allclose(list(ours.values()), theirs),
    )


def zonal_contest(values: Any, polygons: Any, *, statistic: str = "mean") -> Contest:
    # rasterstats needs north up, so the rows are turned over for it.
    north_up, affine = values[::-1].copy(), features.Affine(1, 0, 0, 0, -1, len(values))
    return Contest(
        inputs.size_of(values),
        "rasterstats",
        lambda: PIXELS.zonal(Grid(values), polygons, statistic=statistic),
        lambda: zonal_stats(polygons, north_up, affine=affine, nodata=-1, stats=statistic),
        lambda ours, theirs: np.allclose(ours, [each[statistic] for each in theirs]),
    )


@register(CONTESTS, "means of 2,000 overlapping buffers")
def _(toy: bool) -> Contest:
    random, side, count = inputs.rng(), *((40, 5) if toy else (2000, 2000))
    centers = shapely.points(random.uniform(0, side, (count, 2)))
    buffers = list(shapely.buffer(centers, random.uniform(10, 60, count)))
    return zonal_contest(random.random((side, side)), buffers)


@register(CONTESTS, "means of 400 districts")
def _(toy: bool) -> Contest:
    values = inputs.rng().random((40, 40) if toy else (1000, 1000))
    return zonal_contest(values, districts(len(values), 4 if toy else 400))


@register(CONTESTS, "median in one polygon")
def _(toy: bool) -> Contest:
    side = 40 if toy else 1000
    values = inputs.rng().random((side, side), np.float32)
    circle = shapely.Point(side / 2, side / 2).buffer(0.489 * side)
    return zonal_contest(values, [circle], statistic="median")


@register(CONTESTS, "resample sums to squares 0.7 as wide")
def _(toy: bool) -> Contest:
    side = 42 if toy else 1000
    values, finer_side = inputs.rng().random((side, side)), math.ceil(side / 0.7)
    finer = square.Layout(size=0.7, origin=(0.35, 0.35))

    def peer() -> Any:
        return warp.reproject(
            values,
            np.zeros((finer_side, finer_side)),
            src_transform=Affine(1, 0, 9, 0, -1, 9),
            dst_transform=Affine(0.7, 0, 9, 0, -0.7, 9),
            src_crs="EPSG:3857",
            dst_crs="EPSG:3857",
            resampling=warp.Resampling.sum,
        )[0]

    def ours() -> Any:
        target = Grid.full(finer_side, finer_side, 0)
        return finer.resample(Grid(values), PIXELS, target, statistic="sum")

    return Contest(
        inputs.size_of(values),
        "rasterio reproject",
        ours,
        peer,
        lambda found, theirs: np.allclose(found.to_numpy(fill=0), theirs),
    )


@register(CONTESTS, "resample sums to hexes of 25 pixels")
def _(toy: bool) -> Contest:
    side, size = 40 if toy else 1000, 3.1
    values, hexes = inputs.rng().random((side, side)), hex.Layout("pointy", size=size)
    width, height = int(side / size / 3**0.5) + 2, int(side / size / 1.5) + 2
    target = HexGrid.full(width, height, 0, scheme="odd-r")
    shapes = [
        {"type": "Feature", "geometry": each.__geo_interface__, "properties": {}}
        for each in shapely.polygons(hexes.corners(target))
    ]
    raster = NumPyRasterSource(np.flipud(values).copy(), 0, 0, side, side)
    return Contest(
        inputs.size_of(values),
        "exactextract",
        lambda: hexes.resample(Grid(values), PIXELS, target, statistic="sum"),
        lambda: exact_extract(raster, shapes, "sum"),
        # The peer keeps its shares as float32.
        lambda ours, theirs: np.allclose(
            ours.to_numpy(fill=0).ravel(), [each["properties"]["sum"] for each in theirs], atol=1e-4
        ),
    )


@register(CONTESTS, "outlines of 30 classes of height")
def _(toy: bool) -> Contest:
    heights = cbook.get_sample_data("jacksboro_fault_dem.npz")["elevation"][: 9 if toy else None]
    limits = np.linspace(heights.min(), heights.max(), 31)[1:-1]
    classes = np.digitize(heights, limits).astype(np.int32)
    return Contest(
        "{1} by {0}".format(*classes.shape),
        "rasterio shapes",
        lambda: PIXELS.outlines(Grid(classes)),
        lambda: list(features.shapes(classes)),
        lambda ours, theirs: sum(len(each.polygons) for each in ours.values()) == len(theirs),
    )


def agree_inside(ours: Any, theirs: Any) -> bool:
    """At the border the peers repeat or reflect cells, where gridgeom skips those outside."""
    return np.array_equal(ours.array[INSIDE], theirs[INSIDE])


@register(CONTESTS, "median of 7 hexes")
def _(toy: bool) -> Contest:
    """scipy's window has one shape on every row, so it reads the array as a slanted map."""
    values = inputs.rng().random((20, 20) if toy else (1000, 1000))
    grid, window = HexGrid(values, "odd-r"), np.array([[0, 1, 1], [1, 1, 1], [1, 1, 0]], bool)

    def agree(ours: Any, theirs: Any) -> bool:
        cell = grid.origin.from_offset(5, 5, "odd-r")
        are_ours_right = ours[cell] == np.median(grid[cell.disk(1)])
        return bool(are_ours_right and theirs[5, 5] == np.median(values[4:7, 4:7][window]))

    return Contest(
        inputs.size_of(values),
        "scipy median_filter",
        lambda: filters.focal(grid, "median"),
        lambda: ndimage.median_filter(values, footprint=window),
        agree,
    )


@register(CONTESTS, "median of 3 by 3 bytes")
def _(toy: bool) -> Contest:
    image = inputs.rng().integers(256, size=(20, 20) if toy else (1000, 1000), dtype=np.uint8)
    return Contest(
        inputs.size_of(image),
        "OpenCV medianBlur",
        lambda: filters.focal(Grid(image), "median"),
        lambda: cv2.medianBlur(image, 3),
        agree_inside,
    )


@register(CONTESTS, "median of 11 by 11")
def _(toy: bool) -> Contest:
    values = inputs.rng().random((20, 20) if toy else (300, 300))
    return Contest(
        inputs.size_of(values),
        "scipy median_filter",
        lambda: filters.focal(Grid(values), "median", footprint=np.ones((11, 11), bool)),
        lambda: ndimage.median_filter(values, 11),
        lambda ours, theirs: np.array_equal(ours.array[5:-5, 5:-5], theirs[5:-5, 5:-5]),
    )


@register(CONTESTS, "mode of 3 by 3, 8 classes")
def _(toy: bool) -> Contest:
    image = inputs.rng().integers(8, size=(20, 20) if toy else (1000, 1000), dtype=np.uint8)
    return Contest(
        inputs.size_of(image),
        "scikit-image majority",
        lambda: filters.focal(Grid(image), "mode"),
        lambda: rank.majority(image, np.ones((3, 3), np.uint8)),
        lambda ours, theirs: np.array_equal(ours.array, theirs),
    )


@register(CONTESTS, "sum over 101 by 101")
def _(toy: bool) -> Contest:
    values = inputs.rng().random((120, 120) if toy else (1000, 1000))
    box = square.Box((-50, -50), (50, 50))
    return Contest(
        inputs.size_of(values),
        "OpenCV boxFilter",
        lambda: filters.focal(Grid(values), "sum", footprint=box),
        lambda: cv2.boxFilter(values, -1, (101, 101), normalize=False, borderType=0),
        lambda ours, theirs: np.allclose(ours.array, theirs),
    )


def flood_contest(floor: Any, *, is_largest: bool) -> Contest:
    areas = ndimage.label(floor)[0]
    sizes = np.bincount(areas[floor])
    chosen = sizes.argmax() if is_largest else 1 + sizes[1:].argmin()
    start, image = tuple(np.argwhere(areas == chosen)[0, ::-1].tolist()), floor.view(np.uint8)

    def peer() -> Any:
        mask = np.zeros(np.add(image.shape, 2), np.uint8)
        cv2.floodFill(image, mask, start, 0, flags=4 | cv2.FLOODFILL_MASK_ONLY)
        return mask[1:-1, 1:-1]

    return Contest(
        inputs.size_of(floor),
        "OpenCV floodFill",
        lambda: regions.flood(Grid(floor), start),
        peer,
        lambda ours, theirs: np.array_equal(ours.array, theirs),
    )


register(CONTESTS, "flood a large cave")(
    lambda toy: flood_contest(inputs.caves(60 if toy else 1000), is_largest=True)
)
register(CONTESTS, "flood a small cave")(
    lambda toy: flood_contest(inputs.caves(60 if toy else 1000), is_largest=False)
)


@register(CONTESTS, "deviation over 31 by 31")
def _(toy: bool) -> Contest:
    values, box = (
        inputs.rng().random((40, 40) if toy else (1000, 1000)),
        square.Box((-15, -15), (15, 15)),
    )

    def peer() -> Any:
        means = ndimage.uniform_filter(values, 31)
        return np.sqrt(ndimage.uniform_filter(values * values, 31) - means * means)

    return Contest(
        inputs.size_of(values),
        "two scipy uniform_filters",
        lambda: filters.focal(Grid(values), "std", footprint=box).array,
        peer,
        lambda ours, theirs: np.allclose(ours[15:-15, 15:-15], theirs[15:-15, 15:-15]),
    )


@register(CONTESTS, "greatest over 201 by 201")
def _(toy: bool) -> Contest:
    values = inputs.rng().random((40, 40) if toy else (1000, 1000))
    return Contest(
        inputs.size_of(values),
        "scipy maximum_filter",
        lambda: (
            filters.focal(Grid(values), "max", footprint=square.Box((-100, -100), (100, 100))).array
        ),
        lambda: ndimage.maximum_filter(values, 201),
        np.array_equal,
    )
