"""Polygons, outlines and binning."""

from typing import Any

import cv2
import numpy as np
from matplotlib.figure import Figure
from rasterio import features

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom import Grid, hex, square

PIXELS = square.Layout(origin=(0.5, 0.5))


def polygon_contest(toy: bool, roughness: float) -> Contest:
    side, angles = 40 if toy else 2000, np.linspace(0, 2 * np.pi, 1000, endpoint=False)
    radii = (0.85 + 0.14 * np.sin(7 * angles)) * (1 - roughness * inputs.rng().random(1000))
    ring = side / 2 * (1 + radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1))
    shape = {"type": "Polygon", "coordinates": [[*ring.tolist(), ring[0].tolist()]]}
    return Contest(
        f"1,000 sides, {side}²",
        "rasterio rasterize",
        lambda: PIXELS.cells_in(ring),
        lambda: features.rasterize([shape], (side, side), dtype=np.uint8),
        lambda ours, theirs: ours.count(True) == theirs.sum() == Grid(theirs)[ours].sum(),
    )


register(CONTESTS, "fill a polygon")(lambda toy: polygon_contest(toy, 0))
register(CONTESTS, "fill a spiky polygon")(lambda toy: polygon_contest(toy, 0.5))


def outline_contest(toy: bool, name: str) -> Contest:
    cells = inputs.blobs(60 if toy else 2000)
    pixels = cells.view(np.uint8)

    def agree(ours: Any, theirs: Any) -> bool:
        if name == "rasterio shapes":
            return sum(map(len, ours.polygons)) == sum(len(s["coordinates"]) for s, _ in theirs)
        # OpenCV joins cells that meet at a corner, and goes through centers, so only about as many.
        return abs(sum(map(len, ours.polygons)) - len(theirs[0])) < len(theirs[0]) / 2

    peers = {
        "rasterio shapes": lambda: list(features.shapes(pixels, mask=cells)),
        "OpenCV findContours": lambda: cv2.findContours(
            pixels, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE
        ),
    }
    return Contest(f"{len(cells)}²", name, lambda: PIXELS.outline(Grid(cells)), peers[name], agree)


for name in ("rasterio shapes", "OpenCV findContours"):
    register(CONTESTS, "outline blobs")(lambda toy, name=name: outline_contest(toy, name))


def binning_contest(toy: bool, statistic: Any) -> Contest:
    points = inputs.points(2000 if toy else 2_000_000)
    values = points.sum(axis=1) if statistic == "mean" else None
    # hexbin's 120 by 60 lattice over this extent has centers 1 apart in x and rows 1 apart in y.
    layout = hex.Layout("pointy", size=(3**-0.5, 2 / 3))
    ax = Figure().add_subplot()

    def hexbin() -> Any:
        shapes = ax.hexbin(
            *points.T, values, gridsize=(120, 60), extent=(-60, 60, -60, 60), mincnt=1
        )
        shapes.remove()
        return shapes

    def agree(ours: Any, theirs: Any) -> bool:
        found = ours.get(layout.from_pixel(np.asarray(theirs.get_offsets())), 0)
        # hexbin pads its extent by a billionth, so a point on an edge can go either way.
        return np.count_nonzero(~np.isclose(found, theirs.get_array())) <= 4

    def ours() -> Any:
        return layout.bin_grid(points, values, statistic=statistic)

    return Contest(f"{len(points):,} points", "matplotlib hexbin", ours, hexbin, agree)


for statistic in ("count", "mean"):
    register(CONTESTS, f"bin points, {statistic}")(lambda toy, s=statistic: binning_contest(toy, s))
