"""Labels, measurements and holes. Every peer runs on one thread."""

from typing import Any

import cc3d
import cv2
import fill_voids
import numpy as np
from sklearn.feature_extraction.image import grid_to_graph

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.inputs import Array, grid_of, size_of
from gridgeom import Grid, square
from gridgeom.regions import fill_holes, label, measure
from gridgeom.square import Direction

cv2.setNumThreads(1)

PICTURES = {"noise": lambda side: inputs.floor(side, 0.5), "blobs": inputs.blobs}


def are_same_areas(ours: Array, theirs: Array) -> bool:
    pairs = ours * (int(theirs.max()) + 1) + theirs
    return bool(ours.max() + 1 == theirs.max() == len(np.unique(pairs)))


def label_contest(cells: Array, neighbors: int) -> Contest:
    # The peer leaves zeros out, so it gets the two colors as 1 and 2.
    colors, directions = cells.astype(np.uint8) + 1, Direction if neighbors == 8 else None

    return Contest(
        size_of(cells),
        "cc3d",
        lambda: label(grid_of(colors), directions=directions).array,
        lambda: cc3d.connected_components(colors, connectivity=neighbors),
        are_same_areas,
    )


for name, make in PICTURES.items():
    for count in (4, 8):
        register(CONTESTS, f"label {name}, {count} neighbors")(
            lambda toy, make=make, count=count: label_contest(make(40 if toy else 2000), count)
        )
register(CONTESTS, "label noise, voxels")(
    lambda toy: label_contest(inputs.rng().random((10 if toy else 128,) * 3) < 0.5, 6)
)


def masked_contest(cells: Array) -> Contest:
    return Contest(
        size_of(cells),
        "OpenCV",
        lambda: label(Grid(cells, mask=cells), directions=Direction).array,
        lambda: cv2.connectedComponents(cells.view(np.uint8), connectivity=8)[1],
        lambda ours, theirs: are_same_areas(ours[cells], theirs[cells]),
    )


for name, make in PICTURES.items():
    register(CONTESTS, f"label true cells, {name}")(
        lambda toy, make=make: masked_contest(make(40 if toy else 2000))
    )


def measure_contest(cells: Array) -> Contest:
    colors = cells.astype(np.uint8) + 1

    def peer() -> Any:
        labels = cc3d.connected_components(colors, connectivity=4)
        return cc3d.statistics(labels, no_slice_conversion=True)

    def agree(ours: Any, theirs: Any) -> bool:
        return np.array_equal(np.sort(ours["area"]), np.sort(theirs["voxel_counts"][1:]))

    return Contest(size_of(colors), "cc3d statistics", lambda: measure(Grid(colors)), peer, agree)


for name, make in PICTURES.items():
    register(CONTESTS, f"measure {name}")(
        lambda toy, make=make: measure_contest(make(40 if toy else 1000))
    )


def holes_contest(cells: Array) -> Contest:
    return Contest(
        size_of(cells),
        "fill-voids",
        lambda: fill_holes(Grid(cells)).array,
        lambda: fill_voids.fill(cells),
        np.array_equal,
    )


for name, make in PICTURES.items():
    register(CONTESTS, f"fill holes, {name}")(
        lambda toy, make=make: holes_contest(make(40 if toy else 2000))
    )


@register(CONTESTS, "adjacency")
def _(toy: bool) -> Contest:
    mask = inputs.floor(40 if toy else 1000, 0.3)

    def agree(ours: Any, theirs: Any) -> bool:
        # The peer also links each cell to itself.
        pairs = np.stack([theirs.row, theirs.col])[:, theirs.row != theirs.col]
        return np.array_equal(np.unique(ours, axis=1), np.unique(pairs, axis=1))

    return Contest(
        f"{size_of(mask)}, masked",
        "scikit-learn",
        lambda: Grid(mask, mask=mask).adjacency(directions=square.ORTHOGONAL),
        lambda: grid_to_graph(*mask.shape, mask=mask),
        agree,
    )
