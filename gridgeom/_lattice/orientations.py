"""The distinct rotations and reflections of a set of cells."""

from functools import cache

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._arrays.exact import SUMS, widen
from gridgeom._lattice.aliases import C, Cells
from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.description import Lattice
from gridgeom._limits import COORD_BYTES, check_size


def orientations_of(lattice: Lattice[C], cells: Cells, *, reflect: bool) -> list[frozenset[C]]:
    shape = as_cells(cells, lattice)
    count = len(shape)
    if count == 0:
        return [frozenset()]
    matrices = _matrices(lattice, reflect=bool(reflect))
    check_size(len(matrices) * count * COORD_BYTES, "the list of orientations")

    # The images are indexed by symmetry, axis and cell. Each is moved to start at 0 on every axis.
    (axes,) = widen(SUMS, np.array(shape.flat()))
    images = matrices @ axes
    images -= np.minimum.reduce(images, axis=2, keepdims=True)

    # Make the coordinates of all the images at once, and then cut the list into images again.
    all_axes = images.transpose(1, 0, 2).reshape(lattice.axes, -1)
    columns = [column.tolist() for column in lattice.complete(*all_axes)]
    coords = lattice.from_columns(columns)
    shapes = [frozenset(coords[start : start + count]) for start in range(0, len(coords), count)]
    return list(dict.fromkeys(shapes))


@cache
def _matrices(lattice: Lattice[C], *, reflect: bool) -> Ints:
    return np.array([each.rows for each in lattice.symmetries(rotate=True, reflect=reflect)])
