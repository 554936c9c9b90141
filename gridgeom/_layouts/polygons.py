"""Between polygons and a layout's cells."""

from typing import Any

import numpy as np

from gridgeom._arrays.exact import SUMS, as_int64, stack, widen
from gridgeom._errors import unknown_option
from gridgeom._lattice.aliases import Cells
from gridgeom._lattice.cells import as_cells
from gridgeom._layouts import outline, raster
from gridgeom._layouts.embedding import SQUARES, Embedding, check_reach
from gridgeom._layouts.geojson import as_polygons
from gridgeom._layouts.grids import grid_on
from gridgeom._layouts.outline import Outline
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.square._coord import LATTICE as SQUARE_LATTICE

_CONTAINMENTS = "center", "overlap", "full"


def cells_in(embedding: Embedding, polygon: object, contain: str) -> AnyGrid[Any]:
    if contain not in _CONTAINMENTS:
        raise unknown_option("contain", contain, _CONTAINMENTS)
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


def outline_of(embedding: Embedding, cells: Cells) -> Outline:
    lattice = embedding.lattice
    if embedding.tiling.shoulder == 0:
        # Staggered diamonds have only four sides, so they are outlined as slanted squares.
        place, line = widen(SUMS, *embedding.swap(*as_cells(cells, lattice).flat()))
        basis = embedding.vector_at(0.5, 1), embedding.vector_at(-0.5, 1)
        slanted = Embedding(SQUARE_LATTICE, SQUARES, embedding.origin, (1, 1), basis=basis)
        return outline_of(slanted, stack(place + line, -place))
    if isinstance(cells, AnyGrid):
        lattice.coerce(cells.origin)
        edges = outline.grid_borders(cells)
    else:
        edges = outline.borders(lattice, *map(as_int64, as_cells(cells, lattice).flat()))
    da, db = np.transpose(lattice.corners)
    return outline.trace(
        lattice, edges, lambda a, b, k: np.stack(embedding.corner(a, b, da[k], db[k]), axis=-1)
    )
