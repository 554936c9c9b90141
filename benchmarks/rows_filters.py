"""Transforms, automata, sums and morphology. Every peer runs on one thread."""

from typing import Any

import cv2
import edt
import numpy as np
from scipy import ndimage

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.inputs import Array, grid_of, size_of
from gridgeom import Grid, HexGrid, square
from gridgeom.filters import dilate, distance_transform, evolve, nearest, weighted_sum
from gridgeom.hex import CubeCoord
from gridgeom.square import SquareCoord

cv2.setNumThreads(1)


def transform_contest(shape: tuple[int, ...], metric: str, name: str, peer: Any) -> Contest:
    cells = inputs.rng().random(shape) < 0.01
    others = (~cells).view(np.uint8)
    return Contest(
        size_of(cells),
        name,
        lambda: distance_transform(grid_of(cells), metric=metric).array,
        lambda: peer(others),
        np.allclose,
    )


for title, axes, metric, name, peer in [
    ("Euclidean", 2, "euclidean", "edt", edt.edt),
    ("Euclidean", 2, "euclidean", "OpenCV", lambda a: cv2.distanceTransform(a, cv2.DIST_L2, 0)),
    ("Euclidean voxels", 3, "euclidean", "edt", edt.edt),
    ("Manhattan", 2, "manhattan", "OpenCV", lambda a: cv2.distanceTransform(a, cv2.DIST_L1, 3)),
    ("Chebyshev", 2, "chebyshev", "OpenCV", lambda a: cv2.distanceTransform(a, cv2.DIST_C, 3)),
]:
    register(CONTESTS, f"transform, {title}")(
        lambda toy, axes=axes, rest=(metric, name, peer): transform_contest(
            (30 if toy else 1000 if axes == 2 else 128,) * axes, *rest
        )
    )


@register(CONTESTS, "Life, 100 steps")
def _(toy: bool) -> Contest:
    soup = inputs.floor(40 if toy else 1000, 0.6)

    def box_filter() -> Array:
        live = soup.view(np.uint8)
        for _ in range(100):
            sums = cv2.boxFilter(live, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
            live = (((sums - live) | live) == 3).view(np.uint8)
        return live

    def ours() -> Array:
        return evolve(Grid(soup), born={3}, survive={2, 3}, steps=100).array

    return Contest(size_of(soup), "OpenCV boxFilter", ours, box_filter, np.array_equal)


def sum_contest(toy: bool, hexes: bool) -> Contest:
    values = inputs.rng().random((40, 40) if toy else (1000, 1000))
    offsets = CubeCoord(0, 0, 0).disk(2) if hexes else SquareCoord(0, 0).disk(1)
    weights = dict(zip(offsets, inputs.rng().random(len(offsets)), strict=True))
    # The peer has no hexes, so it sums as many cells of a square grid: those of an even row.
    kernel = np.zeros((5, 5) if hexes else (3, 3))
    for offset, weight in weights.items():
        x, y = offset.to_offset("odd-r") if hexes else offset
        kernel[y + len(kernel) // 2, x + len(kernel) // 2] = weight
    return Contest(
        size_of(values),
        "OpenCV filter2D",
        lambda: weighted_sum(HexGrid(values, "odd-r") if hexes else Grid(values), weights).array,
        lambda: cv2.filter2D(values, -1, kernel, borderType=cv2.BORDER_CONSTANT),
        lambda ours, theirs: np.allclose(ours[:: 1 + hexes], theirs[:: 1 + hexes]),
    )


register(CONTESTS, "weighted sum, 3 by 3")(lambda toy: sum_contest(toy, False))
register(CONTESTS, "weighted sum, 19 hexes")(lambda toy: sum_contest(toy, True))


def dilation_contest(cells: Array, footprint: list[SquareCoord]) -> Contest:
    kernel = Grid.from_cells(footprint).array.view(np.uint8)
    pixels = cells.view(np.uint8) if cells.dtype == bool else cells
    return Contest(
        size_of(cells),
        "OpenCV dilate",
        lambda: dilate(Grid(cells), footprint=footprint).array,
        lambda: cv2.dilate(pixels, kernel),
        np.array_equal,
    )


for name, footprint in {
    "3 by 3": SquareCoord(0, 0).disk(1),
    "radius 10": SquareCoord(0, 0).disk(10, metric="euclidean"),
}.items():
    for kind, make in {
        "flags": inputs.blobs,
        "floats": lambda side: inputs.rng().random((side, side), np.float32),
    }.items():
        register(CONTESTS, f"dilate {kind}, {name}")(
            lambda toy, make=make, footprint=footprint: dilation_contest(
                make(40 if toy else 2000), footprint
            )
        )


def nearest_contest(toy: bool, metric: Any) -> Contest:
    side = 40 if toy else 1000
    sources, ground = inputs.rng().integers(side, size=(side, 2)), Grid.full(side, side, True)

    def peer() -> Array:
        places = np.full((side, side), -1, np.int32)
        places[sources[:, 1], sources[:, 0]] = np.arange(side)
        transform = (
            ndimage.distance_transform_edt
            if metric == "euclidean"
            else ndimage.distance_transform_cdt
        )
        return places[tuple(transform(places < 0, return_distances=False, return_indices=True))]

    def agree(*found: Array) -> bool:
        ours, theirs = (
            square.batch.distance(ground, sources[each.ravel()], metric=metric) for each in found
        )
        return np.array_equal(ours, theirs)

    return Contest(
        f"{side}², {side:,} sources",
        "scipy, with indices",
        lambda: nearest(ground, sources, metric=metric).array,
        peer,
        agree,
    )


for metric in ("euclidean", "chebyshev"):
    register(CONTESTS, f"nearest, {metric.title()}")(lambda toy, m=metric: nearest_contest(toy, m))
