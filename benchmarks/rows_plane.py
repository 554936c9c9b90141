"""Polygons, outlines and binning."""

from typing import Any

import cv2
import numpy as np
from rasterio import features

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.inputs import Array
from gridgeom import Grid, hex, square

PIXELS = square.Layout(origin=(0.5, 0.5))


def polygon(side: int, roughness: float) -> Array:
    angles = np.linspace(0, 2 * np.pi, 1000, endpoint=False)
    radii = (0.85 + 0.14 * np.sin(7 * angles)) * (1 - roughness * inputs.rng().random(1000))
    return side / 2 * (1 + radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1))


def polygon_contest(side: int, roughness: float) -> Contest:
    ring = polygon(side, roughness)
    shape = {"type": "Polygon", "coordinates": [[*ring.tolist(), ring[0].tolist()]]}
    return Contest(
        f"1,000 sides, {side}²",
        "rasterio rasterize",
        lambda: PIXELS.cells_in(ring),
        lambda: features.rasterize([shape], (side, side), dtype=np.uint8),
        lambda ours, theirs: ours.count(True) == theirs.sum() == Grid(theirs)[ours].sum(),
    )


def rough_fill_contest(side: int, roughness: float) -> Contest:
    ring = polygon(side, roughness)
    return Contest(
        f"1,000 sides, {side}²",
        "OpenCV fillPoly",
        lambda: PIXELS.cells_in(ring),
        lambda: cv2.fillPoly(np.zeros((side, side), np.uint8), [ring.astype(np.int32)], 1),
        lambda ours, theirs: Grid(theirs)[ours].mean() > 0.99,
        differs="takes every pixel that an edge is drawn on",
    )


for name, roughness in (("fill a polygon", 0), ("fill a spiky polygon", 0.5)):
    for contest in (polygon_contest, rough_fill_contest):
        register(CONTESTS, name)(lambda toy, c=contest, r=roughness: c(40 if toy else 2000, r))


def outline_contest(cells: Array) -> Contest:
    def agree(ours: Any, theirs: Any) -> bool:
        return sum(map(len, ours.polygons)) == sum(len(s["coordinates"]) for s, _ in theirs)

    return Contest(
        f"{len(cells)}²",
        "rasterio shapes",
        lambda: PIXELS.outline(Grid(cells)),
        lambda: list(features.shapes(cells.view(np.uint8), mask=cells)),
        agree,
    )


register(CONTESTS, "outline blobs")(lambda toy: outline_contest(inputs.blobs(60 if toy else 2000)))
register(CONTESTS, "outline many small blobs")(
    lambda toy: outline_contest(inputs.specks(60 if toy else 1000))
)


@register(CONTESTS, "outline blobs")
def _(toy: bool) -> Contest:
    cells = inputs.blobs(60 if toy else 2000)
    return Contest(
        f"{len(cells)}²",
        "OpenCV findContours",
        lambda: PIXELS.outline(Grid(cells)),
        lambda: cv2.findContours(cells.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[0],
        lambda ours, theirs: abs(sum(map(len, ours.polygons)) - len(theirs)) < len(theirs) / 2,
        differs="joins the centers of border pixels",
    )


def cube_rounding(points: Array) -> tuple[Array, Array]:
    """The q and r of the pointy hexes, of size 1, that hold some points."""
    r = points[:, 1] * (2 / 3)
    q = points[:, 0] * 3**-0.5 - r / 2
    exact = q, r, -q - r
    q, r, s = (np.rint(part) for part in exact)
    dq, dr, ds = (abs(one - other) for one, other in zip((q, r, s), exact, strict=True))
    fix_q = (dq > dr) & (dq > ds)
    q, r = np.where(fix_q, -r - s, q), np.where(~fix_q & (dr > ds), -q - s, r)
    return q.astype(np.int64), r.astype(np.int64)


@register(CONTESTS, "from_pixel")
def _(toy: bool) -> Contest:
    points = inputs.points(300 if toy else 300_000)

    def peer() -> Array:
        q, r = cube_rounding(points)
        return np.stack([q, r, -q - r], axis=-1)

    size, layout = f"{len(points):,} points", hex.Layout("pointy")
    return Contest(size, "numpy rounding", lambda: layout.from_pixel(points), peer, np.array_equal)


def binning_contest(toy: bool, statistic: Any) -> Contest:
    points = inputs.points(2000 if toy else 2_000_000)
    values = points.sum(axis=1) if statistic == "mean" else None

    def peer() -> Array:
        q, r = cube_rounding(points)
        q -= q.min()
        slots = (r - r.min()) * (q.max() + 1) + q
        counts = np.bincount(slots)
        used = counts > 0
        return counts[used] if values is None else np.bincount(slots, values)[used] / counts[used]

    return Contest(
        f"{len(points):,} points",
        "numpy bincount",
        lambda: hex.Layout("pointy").bin_grid(points, values, statistic=statistic),
        peer,
        lambda ours, theirs: np.allclose(ours[ours != 0], theirs),
    )


for statistic in ("count", "mean"):
    register(CONTESTS, f"{statistic} by hex")(lambda toy, s=statistic: binning_contest(toy, s))
