"""Rasters, polygons and points: labels, filters, viewsheds, zones and resampling."""

import io
import math
from collections.abc import Callable
from typing import Any

import cc3d
import cv2
import edt
import gdstk
import numpy as np
import shapely
from exactextract import exact_extract
from exactextract.raster import NumPyRasterSource
from matplotlib import cbook
from rasterio import Affine, features, warp
from rasterstats import zonal_stats
from scipy import ndimage

from benchmarks import inputs
from benchmarks.gdal import gdal_viewshed
from benchmarks.harness import Contest, row
from benchmarks.inputs import Array
from gridgeom import Grid, HexGrid, VoxelGrid, filters, hex, regions, sight, square

TOPIC = "Rasters and polygons"
PIXELS = square.Layout(origin=(0.5, 0.5))

cv2.setNumThreads(1)


def random_values(*, toy: bool) -> Array:
    side = 42 if toy else 1000
    return inputs.rng().random((side, side))


@row(TOPIC, "Read a CSV of 500×500 squares of integers", peer="np.loadtxt")
def read_csv(*, toy: bool) -> Contest:
    side = 20 if toy else 500
    numbers = inputs.rng().integers(1000, size=(side, side))
    lines = [",".join(map(str, line)) + "\r\n" for line in numbers.tolist()]
    data = "".join(lines).encode()
    return Contest(
        lambda: Grid.read(io.BytesIO(data), dtype=int).array,
        lambda: np.loadtxt(io.BytesIO(data), dtype=int, delimiter=","),
        np.array_equal,
    )


def are_same_areas(ours: Array, theirs: Array) -> bool:
    """Whether two labelings match one to one. Ours count from 0, and the peers' from 1."""
    their_count = int(theirs.max())
    pairs = np.unique(ours * (their_count + 1) + theirs)
    return ours.max() + 1 == their_count == len(pairs)


@row(TOPIC, "Label noise in 128×128×128 voxels", peer="connected-components-3d")
def label_noise(*, toy: bool) -> Contest:
    side = 10 if toy else 128
    noise = inputs.rng().random((side, side, side)) < 0.5
    # The peer leaves zeros out, so the two colors are 1 and 2.
    colors = noise.astype(np.uint8) + 1
    return Contest(
        lambda: regions.label(VoxelGrid(colors)).array,
        lambda: cc3d.connected_components(colors, connectivity=6),
        are_same_areas,
    )


@row(TOPIC, "Label large blobs in 2000×2000 squares", peer="OpenCV")
def label_blobs(*, toy: bool) -> Contest:
    cells = inputs.blobs(40 if toy else 2000)

    def peer() -> Array:
        _, labels = cv2.connectedComponents(cells.view(np.uint8), connectivity=8)
        return labels

    return Contest(
        lambda: regions.label(Grid(cells, mask=cells), directions=square.Direction).array,
        peer,
        lambda ours, theirs: are_same_areas(ours[cells], theirs[cells]),
    )


@row(TOPIC, "Flood a small cave in 1000×1000 squares", peer="OpenCV")
def flood(*, toy: bool) -> Contest:
    side = 60 if toy else 1000
    floor = inputs.caves(side)
    areas, _ = ndimage.label(floor)
    sizes = np.bincount(areas[floor])
    smallest = 1 + sizes[1:].argmin()
    y, x = np.argwhere(areas == smallest)[0].tolist()
    image = floor.view(np.uint8)

    def peer() -> Array:
        mask = np.zeros((side + 2, side + 2), np.uint8)
        cv2.floodFill(image, mask, (x, y), 0, flags=4 | cv2.FLOODFILL_MASK_ONLY)
        return mask[1:-1, 1:-1]

    return Contest(lambda: regions.flood(Grid(floor), (x, y)).array, peer, np.array_equal)


def distance_transform(peer: Callable[[Array], Array], *, toy: bool) -> Contest:
    sources = random_values(toy=toy) < 0.01
    others = (~sources).view(np.uint8)
    return Contest(
        lambda: filters.distance_transform(Grid(sources), metric="euclidean").array,
        lambda: peer(others),
        np.allclose,
    )


@row(TOPIC, "Find Euclidean distances over 1000×1000 squares", peer="edt")
def distances_against_edt(*, toy: bool) -> Contest:
    return distance_transform(edt.edt, toy=toy)


@row(TOPIC, "Find Euclidean distances over 1000×1000 squares", peer="OpenCV")
def distances_against_opencv(*, toy: bool) -> Contest:
    def peer(image: Array) -> Array:
        return cv2.distanceTransform(image, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)

    return distance_transform(peer, toy=toy)


@row(TOPIC, "Take 3×3 weighted sums of 1000×1000 squares", peer="OpenCV")
def weighted_sum(*, toy: bool) -> Contest:
    values = random_values(toy=toy)
    offsets = square.SquareCoord(0, 0).disk(1)
    weights = dict(zip(offsets, inputs.rng().random(len(offsets)), strict=True))
    kernel = np.zeros((3, 3))
    for (x, y), weight in weights.items():
        kernel[y + 1, x + 1] = weight
    return Contest(
        lambda: filters.weighted_sum(Grid(values), weights).array,
        lambda: cv2.filter2D(values, -1, kernel, borderType=cv2.BORDER_CONSTANT),
        np.allclose,
    )


@row(TOPIC, "Take 101×101 sums of 1000×1000 squares", peer="OpenCV")
def box_sum(*, toy: bool) -> Contest:
    side = 120 if toy else 1000
    values = inputs.rng().random((side, side))
    box = square.Box((-50, -50), (50, 50))

    def peer() -> Array:
        border = cv2.BORDER_CONSTANT
        return cv2.boxFilter(values, -1, (101, 101), normalize=False, borderType=border)

    return Contest(
        lambda: filters.focal(Grid(values), "sum", footprint=box).array, peer, np.allclose
    )


@row(TOPIC, "Take 3×3 medians of 1000×1000 squares of bytes", peer="OpenCV")
def median_filter(*, toy: bool) -> Contest:
    side = 20 if toy else 1000
    image = inputs.rng().integers(256, size=(side, side), dtype=np.uint8)
    # At the border the peer repeats cells, where gridgeom skips those outside.
    inside = np.s_[1:-1, 1:-1]
    return Contest(
        lambda: filters.focal(Grid(image), "median"),
        lambda: cv2.medianBlur(image, 3),
        lambda ours, theirs: np.array_equal(ours.array[inside], theirs[inside]),
    )


def viewshed(heights: Array) -> Contest:
    middle = len(heights) // 2
    return Contest(
        lambda: sight.viewshed(Grid(heights), (middle, middle), eye=10).array,
        gdal_viewshed(heights, middle, middle, eye=10),
        # The peer carries an interpolated horizon outward, and so only approximates each line.
        lambda ours, theirs: np.mean(ours != theirs) < 0.15,
    )


@row(TOPIC, "Find a viewshed on 1001×1001 squares of hills", peer="GDAL")
def viewshed_on_hills(*, toy: bool) -> Contest:
    return viewshed(inputs.terrain(41 if toy else 1001))


@row(TOPIC, "Find a viewshed on 1001×1001 squares of noise", peer="GDAL")
def viewshed_on_noise(*, toy: bool) -> Contest:
    side = 41 if toy else 1001
    return viewshed(inputs.rng().normal(size=(side, side)))


def districts(side: int, count: int) -> list[Any]:
    """Voronoi cells whose borders wander, with about as many points as a county's have."""
    seeds = shapely.MultiPoint(inputs.rng().uniform(0, side, (count, 2)))
    cells = shapely.clip_by_rect(shapely.voronoi_polygons(seeds).geoms, 0, 0, side, side)
    dense = shapely.segmentize(cells, side / 1500)
    return list(shapely.transform(dense, lambda points: points + 2 * np.sin(points[:, ::-1] / 5)))


@row(TOPIC, "Average 1000×1000 squares by 400 districts", peer="rasterio and numpy")
def district_means(*, toy: bool) -> Contest:
    values = random_values(toy=toy)
    polygons = districts(len(values), 4 if toy else 400)
    grid = Grid(values)

    def ours() -> Any:
        zones = PIXELS.rasterize(polygons, grid)
        return regions.zonal(grid, zones)

    def peer() -> Array:
        numbered = [(polygon, number) for number, polygon in enumerate(polygons, start=1)]
        zones = features.rasterize(numbered, values.shape, dtype=np.int32).ravel()
        return np.bincount(zones, values.ravel()) / np.bincount(zones)

    return Contest(ours, peer, lambda means, theirs: np.allclose(list(means.values()), theirs))


@row(TOPIC, "Take the median in one polygon on 1000×1000 squares", peer="rasterstats")
def polygon_median(*, toy: bool) -> Contest:
    side = 40 if toy else 1000
    values = inputs.rng().random((side, side), np.float32)
    circle = shapely.Point(side / 2, side / 2).buffer(0.489 * side)
    # rasterstats needs north up, so the rows are turned over for it.
    north_up = np.flipud(values).copy()
    affine = Affine(1, 0, 0, 0, -1, side)
    return Contest(
        lambda: PIXELS.zonal(Grid(values), [circle], statistic="median"),
        lambda: zonal_stats([circle], north_up, affine=affine, nodata=-1, stats="median"),
        lambda ours, theirs: np.allclose(ours, [each["median"] for each in theirs]),
    )


@row(TOPIC, "Resample 1000×1000 squares to squares 0.7 as wide", peer="rasterio")
def resample_to_squares(*, toy: bool) -> Contest:
    values = random_values(toy=toy)
    finer_side = math.ceil(len(values) / 0.7)
    finer = square.Layout(size=0.7, origin=(0.35, 0.35))

    def ours() -> Any:
        target = Grid.full(finer_side, finer_side, 0)
        return finer.resample(Grid(values), PIXELS, target, statistic="sum")

    def peer() -> Array:
        sums, _ = warp.reproject(
            values,
            np.zeros((finer_side, finer_side)),
            src_transform=Affine(1, 0, 9, 0, -1, 9),
            dst_transform=Affine(0.7, 0, 9, 0, -0.7, 9),
            src_crs="EPSG:3857",
            dst_crs="EPSG:3857",
            resampling=warp.Resampling.sum,
        )
        return sums

    return Contest(ours, peer, lambda sums, theirs: np.allclose(sums.to_numpy(fill=0), theirs))


@row(TOPIC, "Resample 1000×1000 squares to hexes of 25 each", peer="exactextract")
def resample_to_hexes(*, toy: bool) -> Contest:
    values = random_values(toy=toy)
    side = len(values)
    size = 3.1
    hexes = hex.Layout("pointy", size=size)
    width = int(side / size / math.sqrt(3)) + 2
    height = int(side / size / 1.5) + 2
    target = HexGrid.full(width, height, 0, scheme="odd-r")
    shapes = [
        {"type": "Feature", "geometry": polygon.__geo_interface__, "properties": {}}
        for polygon in shapely.polygons(hexes.corners(target))
    ]
    raster = NumPyRasterSource(np.flipud(values).copy(), 0, 0, side, side)

    def agree(ours: Any, theirs: Any) -> bool:
        their_sums = [feature["properties"]["sum"] for feature in theirs]
        # The peer keeps its shares as float32.
        return np.allclose(ours.to_numpy(fill=0).ravel(), their_sums, atol=1e-4)

    return Contest(
        lambda: hexes.resample(Grid(values), PIXELS, target, statistic="sum"),
        lambda: exact_extract(raster, shapes, "sum"),
        agree,
    )


@row(TOPIC, "Outline 30 classes of height on 403×344 squares", peer="rasterio")
def outlines(*, toy: bool) -> Contest:
    heights = cbook.get_sample_data("jacksboro_fault_dem.npz")["elevation"]
    if toy:
        heights = heights[:9]
    limits = np.linspace(heights.min(), heights.max(), 31)[1:-1]
    classes = np.digitize(heights, limits).astype(np.int32)
    return Contest(
        lambda: PIXELS.outlines(Grid(classes)),
        lambda: list(features.shapes(classes)),
        lambda ours, theirs: sum(len(each.polygons) for each in ours.values()) == len(theirs),
    )


def cube_rounding(points: Array) -> tuple[Array, Array]:
    """The q and r of the pointy hexes, of size 1, that hold some points."""
    exact_r = points[:, 1] * (2 / 3)
    exact_q = points[:, 0] * 3**-0.5 - exact_r / 2
    exact_s = -exact_q - exact_r
    q, r, s = np.rint(exact_q), np.rint(exact_r), np.rint(exact_s)
    dq, dr, ds = abs(q - exact_q), abs(r - exact_r), abs(s - exact_s)
    # The part that was rounded furthest is worked out from the other two.
    is_q_worst = (dq > dr) & (dq > ds)
    is_r_worst = ~is_q_worst & (dr > ds)
    q = np.where(is_q_worst, -r - s, q)
    r = np.where(is_r_worst, -q - s, r)
    return q.astype(np.int64), r.astype(np.int64)


@row(TOPIC, "Average 2,000,000 points by hex", peer="numpy")
def mean_by_hex(*, toy: bool) -> Contest:
    points = inputs.points(2000 if toy else 2_000_000)
    values = points.sum(axis=1)

    def peer() -> Array:
        q, r = cube_rounding(points)
        q -= q.min()
        slots = (r - r.min()) * (q.max() + 1) + q
        counts = np.bincount(slots)
        is_used = counts > 0
        return np.bincount(slots, values)[is_used] / counts[is_used]

    return Contest(
        lambda: hex.Layout("pointy").bin_grid(points, values, statistic="mean"),
        peer,
        lambda ours, theirs: np.allclose(ours[ours != 0], theirs),
    )


@row(TOPIC, "Unite 10,000 scattered boxes of squares", peer="gdstk")
def union_of_boxes(*, toy: bool) -> Contest:
    random = inputs.rng()
    count = 50 if toy else 10_000
    lows = random.integers(100_000, size=(count, 2))
    highs = lows + random.integers(100, size=(count, 2))
    corners = list(zip(lows.tolist(), highs.tolist(), strict=True))

    def ours() -> int:
        boxes = [square.Box(low, high) for low, high in corners]
        return square.BoxSet(boxes).area

    def peer() -> float:
        rectangles = [gdstk.rectangle(low, (x + 1, y + 1)) for low, (x, y) in corners]
        union = gdstk.boolean(rectangles, [], "or", precision=1)
        return sum(polygon.area() for polygon in union)

    return Contest(ours, peer)
