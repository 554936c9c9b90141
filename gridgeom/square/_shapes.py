"""Sets of square cells."""

from __future__ import annotations

from typing import SupportsIndex

from gridgeom._lattice import shapes
from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom._lattice.orientations import orientations_of
from gridgeom.square._coord import LATTICE, SquareCoord


def rectangle(
    width: SupportsIndex, height: SupportsIndex, *, origin: CoordLike = (0, 0)
) -> list[SquareCoord]:
    """Return the cells of a rectangle whose top left cell is ``origin``, in reading order.

    Examples
    --------
    >>> [tuple(cell) for cell in rectangle(2, 2, origin=(5, 0))]
    [(5, 0), (6, 0), (5, 1), (6, 1)]
    """
    left, top = LATTICE.coerce(origin)
    return [LATTICE.make(left + x, top + y) for x, y in shapes.block(width, height)]


def orientations(cells: Cells, *, reflect: bool = True) -> list[frozenset[SquareCoord]]:
    """Return the distinct rotations and reflections of a set of cells: 8 at most.

    Each is moved so that its least x and least y are 0. The first is the shape as given.

    Examples
    --------
    >>> letter_l = [(0, 0), (0, 1), (0, 2), (1, 2)]
    >>> len(orientations(letter_l)), len(orientations(letter_l, reflect=False))
    (8, 4)
    """
    return orientations_of(LATTICE, cells, reflect=reflect)
