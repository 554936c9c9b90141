"""Array forms of :class:`.SquareCoord`'s operations, over shapes ``(..., 2)``.

Arguments broadcast against each other. Results are int64, or float64 for lengths that are not
whole; they are exact or raise ``OverflowError``, whatever the input's integer type.
"""

from __future__ import annotations

from typing import SupportsIndex

# This comes first so that numpy.typing never finds numpy half loaded by another thread.
import numpy  # noqa: F401
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Ints
from gridgeom._lattice import batch
from gridgeom._lattice.aliases import CoordLike, Directions, Offsets
from gridgeom._lattice.cells import BatchCells
from gridgeom._lattice.directions import as_offset
from gridgeom.square._coord import LATTICE, Direction, SquareAxis, SquareMetric

__all__ = [
    "add",
    "direction_to",
    "disk",
    "distance",
    "line_to",
    "neighbors",
    "reflect",
    "ring",
    "rotate",
    "scale",
    "step",
    "subtract",
]


def add(a: BatchCells, b: BatchCells) -> Ints:
    """Return ``a + b``, without the wrapping round of numpy's own integers.

    Examples
    --------
    >>> batch.add(np.uint8([[200, 0]]), np.uint8([100, 0])).tolist()
    [[300, 0]]
    """
    return batch.add(LATTICE, a, b, sign=1)


def subtract(a: BatchCells, b: BatchCells) -> Ints:
    """Return ``a - b``.

    Examples
    --------
    >>> batch.subtract(np.uint8([[1, 2]]), (3, 3)).tolist()
    [[-2, -1]]
    """
    return batch.add(LATTICE, a, b, sign=-1)


def scale(cells: BatchCells, factor: ArrayLike) -> Ints:
    """Return each cell times an integer, or times its own integer.

    Examples
    --------
    >>> batch.scale((1, 2), [1, 10]).tolist()
    [[1, 2], [10, 20]]
    """
    return batch.scale(LATTICE, cells, factor)


def step(cells: BatchCells, direction: Direction | str | CoordLike, n: ArrayLike = 1) -> Ints:
    """Return the cells ``n`` steps away in a direction.

    Examples
    --------
    >>> batch.step([(0, 0), (5, 5)], "n", [1, 2]).tolist()
    [[0, -1], [5, 3]]
    """
    return batch.step(LATTICE, cells, as_offset(LATTICE, direction), n)


def distance(a: BatchCells, b: BatchCells, *, metric: SquareMetric = "chebyshev") -> Array:
    """Return the distances between cells, in a metric of :meth:`.SquareCoord.distance`.

    Examples
    --------
    >>> batch.distance([(3, 4), (-1, 0)], (0, 0), metric="manhattan").tolist()
    [7, 1]
    """
    return batch.distance(LATTICE, a, b, metric)


def neighbors(cells: BatchCells, *, directions: Offsets = None) -> Ints:
    """Return each cell's neighbors, with shape ``(..., directions, 2)``.

    Examples
    --------
    >>> batch.neighbors([(0, 0), (5, 5)], directions=ORTHOGONAL)[1].tolist()
    [[5, 4], [6, 5], [5, 6], [4, 5]]
    """
    return batch.neighbors(LATTICE, cells, directions)


def ring(cells: BatchCells, radius: SupportsIndex, *, metric: SquareMetric = "chebyshev") -> Ints:
    """Return the ring around each cell, with shape ``(..., ring, 2)``.

    Examples
    --------
    >>> batch.ring([(0, 0), (5, 5)], 2).shape
    (2, 16, 2)
    """
    return batch.ring(LATTICE, cells, radius, metric)


def disk(cells: BatchCells, radius: float, *, metric: SquareMetric = "chebyshev") -> Ints:
    """Return the disk around each cell, with shape ``(..., disk, 2)``.

    Examples
    --------
    >>> batch.disk((0, 0), 100, metric="euclidean").shape
    (31417, 2)
    """
    return batch.disk(LATTICE, cells, radius, metric)


def line_to(a: BatchCells, b: BatchCells) -> Ints:
    """Return lines, with shape ``(..., longest, 2)``; a shorter line repeats its last cell.

    A line can pass between two cells that meet at a corner. To stop at walls, use
    :func:`.cast_rays`; for every cell crossed, :meth:`~gridgeom.square.Layout.cells_along`.

    Examples
    --------
    >>> batch.line_to((0, 0), [(2, 2), (1, 0)]).tolist()
    [[[0, 0], [1, 1], [2, 2]], [[0, 0], [1, 0], [1, 0]]]
    """
    return batch.line_to(LATTICE, a, b)


def direction_to(a: BatchCells, b: BatchCells, *, directions: Directions = None) -> Ints:
    """Return the vector of the direction from each ``a`` toward its ``b``.

    Examples
    --------
    >>> batch.direction_to((0, 0), [(9, 1), (-4, -5)]).tolist()
    [[1, 0], [-1, -1]]
    """
    return batch.direction_to(LATTICE, a, b, directions)


def rotate(cells: BatchCells, degrees: float, *, center: BatchCells = (0, 0)) -> Ints:
    """Return the cells turned clockwise about ``center``.

    Examples
    --------
    >>> batch.rotate([(1, 0), (2, 1)], 90).tolist()
    [[0, 1], [-1, 2]]
    """
    return batch.transform(LATTICE, cells, LATTICE.rotation(degrees), center)


def reflect(cells: BatchCells, axis: SquareAxis, *, center: BatchCells = (0, 0)) -> Ints:
    """Return the cells mirrored across an axis of :meth:`.SquareCoord.reflect`.

    Examples
    --------
    >>> batch.reflect([(1, 0), (2, 1)], "y").tolist()
    [[-1, 0], [-2, 1]]
    """
    return batch.transform(LATTICE, cells, LATTICE.mirror(axis), center)
