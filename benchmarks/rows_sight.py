"""Fields of view, viewsheds and rays."""

from typing import Any

import numpy as np
import raycast2D
import tcod.constants
import tcod.map
import xarray
import xrspatial

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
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


def viewshed_contest(heights: Array) -> Contest:
    middle = len(heights) // 2
    places = np.arange(len(heights), dtype=float)
    raster = xarray.DataArray(heights, coords={"y": places, "x": places})
    return Contest(
        f"{len(heights)}²",
        "xarray-spatial",
        lambda: viewshed(Grid(heights), (middle, middle), eye=10).array,
        lambda: xrspatial.viewshed(raster, x=middle, y=middle, observer_elev=10).values >= 0,
        # The peer takes the ground between centers by another rule.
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
