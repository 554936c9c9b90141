"""From polygons in a layout's coordinates to its cells."""

from typing import Any

import numpy as np

from gridgeom._errors import unknown_option
from gridgeom._layouts import raster
from gridgeom._layouts.embedding import Embedding, check_reach
from gridgeom._layouts.geojson import as_polygons
from gridgeom._layouts.grids import grid_on
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid

_CONTAINMENTS = "center", "overlap", "full"


def check_contain(contain: str) -> None:
    if contain not in _CONTAINMENTS:
        raise unknown_option("contain", contain, _CONTAINMENTS)


def cells_in(embedding: Embedding, polygon: object, contain: str) -> AnyGrid[Any]:
    check_contain(contain)
    given = as_polygons(polygon)
    with np.errstate(over="ignore", invalid="ignore"):
        polygons = [
            [np.stack(embedding.in_cells(*ring.T), axis=-1) for ring in rings] for rings in given
        ]
    rings = [ring for rings in polygons for ring in rings]
    if rings:
        extent = np.ptp(np.clip(np.concatenate(rings), -1e100, 1e100), axis=0) + 1
        check_size(int(extent[0] * extent[1]), "the grid of the polygon's cells")
        check_reach(max(abs(ring).max() for ring in rings))
    largest = max((float(abs(ring).max()) for rings in given for ring in rings), default=0)
    error = embedding.error(largest)
    flags, top, left = raster.fill(embedding.tiling, polygons, contain, error=error)
    return grid_on(embedding, flags, None, top, left)
