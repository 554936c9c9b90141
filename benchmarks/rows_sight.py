"""Fields of view, viewsheds and rays."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import raycast2D
import tcod.constants
import tcod.map

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, Unavailable, register
from benchmarks.inputs import Array
from gridgeom import Grid
from gridgeom.sight import cast_rays, field_of_view, viewshed

SYMMETRIC = tcod.constants.FOV_SYMMETRIC_SHADOWCAST


def nearly_equal(ours: Any, theirs: Any) -> bool:
    # tcod's slopes are floats, so a few cells on the very edge of a shadow differ.
    return bool(np.mean(np.not_equal(ours, theirs)) < 0.01)


@register(CONTESTS, "field of view")
def _(toy: bool) -> Contest:
    floor = inputs.floor(21 if toy else 201, 0.03)
    middle = len(floor) // 2, len(floor) // 2
    return Contest(
        f"{len(floor)}²",
        "tcod compute_fov",
        lambda: field_of_view(Grid(floor), middle).array,
        lambda: tcod.map.compute_fov(floor, middle, algorithm=SYMMETRIC),
        nearly_equal,
    )


@register(CONTESTS, "field of view, radius 8")
def _(toy: bool) -> Contest:
    floor = inputs.floor(100 if toy else 200, 0.1)
    viewers = inputs.rng().choice(np.argwhere(floor), 100).tolist()

    def ours() -> list[Any]:
        grid = Grid(floor)
        return [field_of_view(grid, (x, y), radius=8, metric="euclidean").array for y, x in viewers]

    return Contest(
        f"{len(floor)}², 100 views",
        "tcod compute_fov",
        ours,
        lambda: [tcod.map.compute_fov(floor, each, 8, algorithm=SYMMETRIC) for each in viewers],
        nearly_equal,
    )


def gdal_viewshed(heights: Array, x: int, y: int, eye: float) -> Callable[[], Array]:
    """rasterio's wheel holds GDAL, but does not wrap this function, so it is called by ctypes."""
    libraries = list(Path(rasterio.__file__).parent.parent.glob("rasterio.libs/libgdal*"))
    if not libraries:
        raise Unavailable("GDAL comes from rasterio's wheel for Linux")
    gdal, handle, real = ctypes.CDLL(str(libraries[0])), ctypes.c_void_p, ctypes.c_double
    for name in ("GetDriverByName", "Create", "GetRasterBand", "ViewshedGenerate"):
        getattr(gdal, f"GDAL{name}").restype = handle
    gdal.GDALAllRegister()
    (height, width), driver = heights.shape, handle(gdal.GDALGetDriverByName(b"MEM"))
    as_bytes, as_doubles, edge_mode, normal_output = 1, 7, 2, 1

    def copy(dataset: Any, array: Array, kind: int, *, writes: bool) -> Any:
        band, data = handle(gdal.GDALGetRasterBand(dataset, 1)), handle(array.ctypes.data)
        gdal.GDALRasterIO(band, int(writes), 0, 0, width, height, data, width, height, kind, 0, 0)
        return band

    # The heights are put in a dataset beforehand, which spares the peer a copy.
    source = handle(gdal.GDALCreate(driver, b"", width, height, 1, as_doubles, None))
    gdal.GDALSetGeoTransform(source, (real * 6)(-0.5, 1, 0, -0.5, 0, 1))
    band = copy(source, np.ascontiguousarray(heights, float), as_doubles, writes=True)

    def run() -> Array:
        # After the place and the eye: the target; the values for seen, hidden, out of range and no
        # data; and the earth's curvature.
        numbers = map(real, (x, y, eye, 0, 1, 0, 0, -1, 0))
        result = handle(
            gdal.GDALViewshedGenerate(
                band,
                b"MEM",
                b"",
                None,
                *numbers,
                edge_mode,
                real(0),
                None,
                None,
                normal_output,
                None,
            )
        )
        seen = np.empty(heights.shape, np.uint8)
        copy(result, seen, as_bytes, writes=False)
        gdal.GDALClose(result)
        return seen

    return run


def viewshed_contest(heights: Array) -> Contest:
    middle = len(heights) // 2
    return Contest(
        f"{len(heights)}²",
        "GDAL",
        lambda: viewshed(Grid(heights), (middle, middle), eye=10).array,
        gdal_viewshed(heights, middle, middle, eye=10),
        # The peer carries an interpolated horizon outward, and so only approximates each line.
        lambda ours, theirs: np.mean(ours != theirs) < 0.15,
    )


register(CONTESTS, "viewshed, rough terrain")(
    lambda toy: viewshed_contest(inputs.terrain(41 if toy else 1001))
)
register(CONTESTS, "viewshed, noise")(
    lambda toy: viewshed_contest(inputs.rng().normal(size=(41, 41) if toy else (1001, 1001)))
)


def scan_contest(floor: Array, poses: int) -> Contest:
    floor[[0, -1]] = floor[:, [0, -1]] = False
    random, reach = inputs.rng(), 500
    origins = random.choice(np.argwhere(floor), poses)[:, ::-1]
    headings = random.uniform(0, 2 * np.pi, poses)
    lidar = raycast2D.Lidar2D(1080, 270, reach, floor.view(np.uint8))

    def ours() -> Any:
        # Multiplying complex numbers turns the fan of beams to each heading.
        beams = np.exp(1j * headings)[:, None, None] * np.exp(1j * lidar.angles)[:, None]
        return cast_rays(Grid(floor), origins[:, None], beams.view(float), max_distance=reach).cells

    def peer() -> list[Array]:
        # The peer's heading of 0 is north.
        places = zip(origins.tolist(), headings.tolist(), strict=True)
        return [
            lidar.scan((x, y, heading + np.pi / 2), only_true_collisions=False)
            for (x, y), heading in places
        ]

    def agree(cells: Array, theirs: list[Array]) -> bool:
        # The peer draws Bresenham's lines, which can pass a wall's corner.
        return bool(np.median(abs(cells - np.array(theirs, np.int64))) <= 1)

    return Contest(f"{len(floor)}², {poses:,} poses", "raycast2D", ours, peer, agree)


register(CONTESTS, "scans of 1,080 beams, caves")(
    lambda toy: scan_contest(inputs.caves(64 if toy else 1024), 5 if toy else 1000)
)
register(CONTESTS, "scans of 1,080 beams, 10% walls")(
    lambda toy: scan_contest(inputs.floor(64 if toy else 1024, 0.1), 5 if toy else 1000)
)
