"""Many cells held as an array for each axis: moving them, and making coordinates of them."""

from collections.abc import Sequence
from operator import add
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Ints
from gridgeom._arrays.exact import SUMS, stack, widen
from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.aliases import C, CoordLike
from gridgeom._lattice.description import Lattice
from gridgeom._limits import COORD_BYTES, check_size


def translated(
    lattice: Lattice[Any], offsets: Sequence[Integers], origin: CoordLike | Sequence[Integers]
) -> tuple[Integers, ...]:
    """An array for each axis with ``origin`` added, of Python ints if int64 might overflow."""
    parts = widen(SUMS, *offsets, *origin[: lattice.axes])
    return tuple(map(add, parts[: lattice.axes], parts[lattice.axes :]))


def coord_list(
    lattice: Lattice[C], offsets: Sequence[Integers], origin: CoordLike = (0, 0, 0)
) -> list[C]:
    """Coordinates from a 1-D array for each axis."""
    check_size(len(offsets[0]) * COORD_BYTES, "the list of cells")
    parts = lattice.complete(*translated(lattice, offsets, origin))
    return lattice.from_columns([part.tolist() for part in parts])


def coord_array(lattice: Lattice[Any], *offset: Integers) -> Ints:
    """An array whose last axis has all of a cell's components."""
    return stack(*lattice.complete(*offset))


def coord_array_at(lattice: Lattice[Any], offsets: Sequence[Integers], origin: CoordLike) -> Ints:
    """The same, from offsets that are measured from ``origin``."""
    check_size(np.size(offsets[0]) * lattice.size * 8, "the array of cells")
    return coord_array(lattice, *translated(lattice, offsets, origin))
