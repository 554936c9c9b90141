"""Fields of view, viewsheds and rays."""

from typing import Any

import numpy as np
import tcod.constants
import tcod.map

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom import Grid
from gridgeom.sight import field_of_view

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
