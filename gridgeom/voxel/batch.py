"""Array forms of :class:`.VoxelCoord`'s operations, over shapes ``(..., 3)``.

Arguments broadcast against each other. Results are int64, or float64 for Euclidean lengths; they
are exact or raise ``OverflowError``, whatever the input's integer type.
"""

from __future__ import annotations

from typing import SupportsIndex

# This comes first so that numpy.typing never finds numpy half loaded by another thread.
import numpy  # noqa: F401
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Ints
from gridgeom._lattice import batch
from gridgeom._lattice.aliases import CoordLike, Offsets
from gridgeom._lattice.cells import BatchCells
from gridgeom._lattice.directions import as_offset
from gridgeom.voxel._coord import LATTICE, VoxelAxis, VoxelMetric, VoxelPlane

__all__ = [
    "add",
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
    >>> batch.add(np.uint8([[200, 0, 1]]), np.uint8([100, 0, 1])).tolist()
    [[300, 0, 2]]
    """
    return batch.add(LATTICE, a, b, sign=1)


def subtract(a: BatchCells, b: BatchCells) -> Ints:
    """Return ``a - b``.

    Examples
    --------
    >>> batch.subtract([(1, 2, 3)], (3, 3, 3)).tolist()
    [[-2, -1, 0]]
    """
    return batch.add(LATTICE, a, b, sign=-1)


def scale(cells: BatchCells, factor: ArrayLike) -> Ints:
    """Return each cell times an integer, or times its own integer.

    Examples
    --------
    >>> batch.scale((1, 2, 3), [1, 10]).tolist()
    [[1, 2, 3], [10, 20, 30]]
    """
    return batch.scale(LATTICE, cells, factor)


def step(cells: BatchCells, direction: CoordLike, n: ArrayLike = 1) -> Ints:
    """Return the cells ``n`` times an offset away.

    Examples
    --------
    >>> batch.step((5, 5, 5), (0, 0, 1), [1, 2]).tolist()
    [[5, 5, 6], [5, 5, 7]]
    """
    return batch.step(LATTICE, cells, as_offset(LATTICE, direction), n)


def distance(a: BatchCells, b: BatchCells, *, metric: VoxelMetric = "chebyshev") -> Array:
    """Return the distances between cells, in a metric of :meth:`.VoxelCoord.distance`.

    Examples
    --------
    >>> batch.distance([(2, 3, 6)], (0, 0, 0), metric="manhattan").tolist()
    [11]
    """
    return batch.distance(LATTICE, a, b, metric)


def neighbors(cells: BatchCells, *, directions: Offsets = None) -> Ints:
    """Return each cell's neighbors, with shape ``(..., directions, 3)``.

    Examples
    --------
    >>> batch.neighbors([(0, 0, 0), (5, 5, 5)], directions=FACES).shape
    (2, 6, 3)
    """
    return batch.neighbors(LATTICE, cells, directions)


def ring(cells: BatchCells, radius: SupportsIndex, *, metric: VoxelMetric = "chebyshev") -> Ints:
    """Return the shell around each cell, with shape ``(..., shell, 3)``.

    Examples
    --------
    >>> batch.ring([(0, 0, 0), (5, 5, 5)], 2).shape
    (2, 98, 3)
    """
    return batch.ring(LATTICE, cells, radius, metric)


def disk(cells: BatchCells, radius: float, *, metric: VoxelMetric = "chebyshev") -> Ints:
    """Return the ball around each cell, with shape ``(..., ball, 3)``.

    Examples
    --------
    >>> batch.disk((0, 0, 0), 10, metric="euclidean").shape
    (4169, 3)
    """
    return batch.disk(LATTICE, cells, radius, metric)


def line_to(a: BatchCells, b: BatchCells) -> Ints:
    """Return lines, with shape ``(..., longest, 3)``; a shorter line repeats its last cell.

    A line can pass between two cells that meet at an edge or a corner. To stop at walls, use
    :func:`.cast_rays`.

    Examples
    --------
    >>> batch.line_to((0, 0, 0), [(2, 2, 2), (0, 0, 1)])[1].tolist()
    [[0, 0, 0], [0, 0, 1], [0, 0, 1]]
    """
    return batch.line_to(LATTICE, a, b)


def rotate(
    cells: BatchCells, degrees: float, axis: VoxelAxis, *, center: BatchCells = (0, 0, 0)
) -> Ints:
    """Return the cells turned about an axis through ``center``.

    Examples
    --------
    >>> batch.rotate([(1, 0, 5)], 90, "z").tolist()
    [[0, 1, 5]]
    """
    return batch.transform(LATTICE, cells, LATTICE.rotation(degrees, axis), center)


def reflect(cells: BatchCells, axis: VoxelPlane, *, center: BatchCells = (0, 0, 0)) -> Ints:
    """Return the cells mirrored across a plane of :meth:`.VoxelCoord.reflect`.

    Examples
    --------
    >>> batch.reflect([(1, 2, 3)], "yz").tolist()
    [[-1, 2, 3]]
    """
    return batch.transform(LATTICE, cells, LATTICE.mirror(axis), center)
