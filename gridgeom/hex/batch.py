"""Array forms of :class:`.CubeCoord`'s operations, over shapes ``(..., 3)``.

Arguments broadcast against each other. Results are int64, or float64 for Euclidean lengths; they
are exact or raise ``OverflowError``, whatever the input's integer type.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import SupportsIndex

# This comes first so that numpy.typing never finds numpy half loaded by another thread.
import numpy  # noqa: F401
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Ints
from gridgeom._arrays.exact import PRODUCTS, SUMS, as_int64, check_broadcast, stack, widen
from gridgeom._arrays.numbers import Integers
from gridgeom._lattice import batch
from gridgeom._lattice.aliases import CoordLike, Directions, Offsets
from gridgeom._lattice.cells import BatchCells, as_cells
from gridgeom._lattice.columns import coord_array
from gridgeom.hex import _systems
from gridgeom.hex._coord import DIAGONALS, LATTICE, HexAxis, HexDirection, HexMetric, step_offset
from gridgeom.hex._systems import AnyScheme

__all__ = [
    "add",
    "center_child",
    "children",
    "diagonal_neighbors",
    "direction_to",
    "disk",
    "distance",
    "from_axial",
    "from_offset",
    "from_xyz",
    "line_to",
    "neighbors",
    "parent",
    "reflect",
    "ring",
    "rotate",
    "scale",
    "step",
    "subtract",
    "to_axial",
    "to_offset",
    "to_xyz",
    "wrap",
]


def add(a: BatchCells, b: BatchCells) -> Ints:
    """Return ``a + b``, without the wrapping round of numpy's own integers.

    Examples
    --------
    >>> batch.add(np.int8([[100, -100, 0]]), np.int8([100, 0, -100])).tolist()
    [[200, -100, -100]]
    """
    return batch.add(LATTICE, a, b, sign=1)


def subtract(a: BatchCells, b: BatchCells) -> Ints:
    """Return ``a - b``.

    Examples
    --------
    >>> batch.subtract([(1, 2, -3)], (1, 0, -1)).tolist()
    [[0, 2, -2]]
    """
    return batch.add(LATTICE, a, b, sign=-1)


def scale(cells: BatchCells, factor: ArrayLike) -> Ints:
    """Return each cell times an integer, or times its own integer.

    Examples
    --------
    >>> batch.scale((1, 2, -3), [1, 10]).tolist()
    [[1, 2, -3], [10, 20, -30]]
    """
    return batch.scale(LATTICE, cells, factor)


def step(
    cells: BatchCells,
    direction: HexDirection | str | CoordLike,
    n: ArrayLike = 1,
    *,
    directions: Directions = None,
) -> Ints:
    """Return the cells ``n`` steps away in a direction.

    Examples
    --------
    >>> batch.step((0, 0, 0), "n", [1, 2]).tolist()
    [[0, -1, 1], [0, -2, 2]]
    """
    return batch.step(LATTICE, cells, step_offset(direction, directions), n)


def distance(a: BatchCells, b: BatchCells, *, metric: HexMetric = "steps") -> Array:
    """Return the distances between cells, in a metric of :meth:`.CubeCoord.distance`.

    Examples
    --------
    >>> batch.distance([(3, -1, -2), (0, 1, -1)], (0, 0, 0)).tolist()
    [3, 1]
    """
    return batch.distance(LATTICE, a, b, metric)


def neighbors(cells: BatchCells, *, directions: Offsets = None) -> Ints:
    """Return each cell's neighbors, with shape ``(..., directions, 3)``.

    Examples
    --------
    >>> batch.neighbors([(0, 0, 0), (5, -5, 0)]).shape
    (2, 6, 3)
    """
    return batch.neighbors(LATTICE, cells, directions)


def diagonal_neighbors(cells: BatchCells) -> Ints:
    """Return the cells beyond each cell's corners, with shape ``(..., 6, 3)``.

    Examples
    --------
    >>> batch.diagonal_neighbors((0, 0, 0))[:2].tolist()
    [[1, -2, 1], [2, -1, -1]]
    """
    dq, dr = as_int64(DIAGONALS).T
    return batch.around(LATTICE, cells, dq, dr)


def ring(cells: BatchCells, radius: SupportsIndex, *, metric: HexMetric = "steps") -> Ints:
    """Return the ring around each cell, with shape ``(..., ring, 3)``.

    Examples
    --------
    >>> batch.ring([(0, 0, 0), (5, -5, 0)], 2).shape
    (2, 12, 3)
    """
    return batch.ring(LATTICE, cells, radius, metric)


def disk(cells: BatchCells, radius: float, *, metric: HexMetric = "steps") -> Ints:
    """Return the disk around each cell, with shape ``(..., disk, 3)``.

    Examples
    --------
    >>> batch.disk((0, 0, 0), 100).shape
    (30301, 3)
    """
    return batch.disk(LATTICE, cells, radius, metric)


def line_to(a: BatchCells, b: BatchCells) -> Ints:
    """Return lines, with shape ``(..., longest, 3)``; a shorter line repeats its last cell.

    A line has one cell for each step, so it can cut across the corner of another. To stop at walls,
    use :func:`.cast_rays`; for every cell crossed, :meth:`~gridgeom.hex.Layout.cells_along`.

    Examples
    --------
    >>> batch.line_to((0, 0, 0), [(2, 0, -2), (0, 1, -1)])[1].tolist()
    [[0, 0, 0], [0, 1, -1], [0, 1, -1]]
    """
    return batch.line_to(LATTICE, a, b)


def direction_to(a: BatchCells, b: BatchCells, *, directions: Directions = None) -> Ints:
    """Return the vector of the direction from each ``a`` toward its ``b``.

    Examples
    --------
    >>> batch.direction_to((0, 0, 0), [(5, 1, -6), (0, -9, 9)]).tolist()
    [[1, 0, -1], [0, -1, 1]]
    """
    return batch.direction_to(LATTICE, a, b, directions)


def rotate(cells: BatchCells, degrees: float, *, center: BatchCells = (0, 0, 0)) -> Ints:
    """Return the cells turned clockwise about ``center``.

    Examples
    --------
    >>> batch.rotate([(1, -3, 2)], -60).tolist()
    [[-2, -1, 3]]
    """
    return batch.transform(LATTICE, cells, LATTICE.rotation(degrees), center)


def reflect(cells: BatchCells, axis: HexAxis, *, center: BatchCells = (0, 0, 0)) -> Ints:
    """Return the cells mirrored across an axis of :meth:`.CubeCoord.reflect`.

    Examples
    --------
    >>> batch.reflect([(1, -3, 2)], "s").tolist()
    [[-3, 1, 2]]
    """
    return batch.transform(LATTICE, cells, LATTICE.mirror(axis), center)


def from_axial(q: ArrayLike, r: ArrayLike) -> Ints:
    """Return cells from their q and their r.

    Examples
    --------
    >>> batch.from_axial([0, 1], 2).tolist()
    [[0, 2, -2], [1, 2, -3]]
    """
    return coord_array(LATTICE, *_columns(q, r))


def to_axial(cells: BatchCells) -> Ints:
    """Return ``(q, r)`` pairs, with shape ``(..., 2)``.

    Examples
    --------
    >>> batch.to_axial([(1, 2, -3)]).tolist()
    [[1, 2]]
    """
    return stack(*batch.axes_of(LATTICE, cells))


def from_xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Ints:
    """Return cells from the older notation of :meth:`.CubeCoord.from_xyz`.

    Examples
    --------
    >>> batch.from_xyz(0, [1, 2], [-1, -2]).tolist()
    [[0, -1, 1], [0, -2, 2]]
    """
    cells = stack(*_columns(x, z, y))
    # This checks that each cell's components sum to 0.
    as_cells(cells, LATTICE)
    return cells


def to_xyz(cells: BatchCells) -> Ints:
    """Return ``(x, y, z)`` triples in the older notation.

    Examples
    --------
    >>> batch.to_xyz([(0, -1, 1)]).tolist()
    [[0, 1, -1]]
    """
    q, r = widen(SUMS, *batch.axes_of(LATTICE, cells))
    return stack(q, -q - r, r)


def from_offset(col: ArrayLike, row: ArrayLike, scheme: AnyScheme) -> Ints:
    """Return cells from their columns and rows in a scheme of :meth:`.CubeCoord.from_offset`.

    Examples
    --------
    >>> batch.from_offset(0, [1, 2], "odd-r").tolist()
    [[0, 1, -1], [-1, 2, -1]]
    """
    cols, rows = _columns(col, row)
    return coord_array(LATTICE, *_systems.from_offset(cols, rows, scheme))


def to_offset(cells: BatchCells, scheme: AnyScheme) -> Ints:
    """Return ``(col, row)`` pairs, with shape ``(..., 2)``.

    Examples
    --------
    >>> batch.to_offset([(2, -1, -1)], "odd-r").tolist()
    [[1, -1]]
    """
    q, r = widen(SUMS, *batch.axes_of(LATTICE, cells))
    return stack(*_systems.to_offset(q, r, scheme))


def wrap(cells: BatchCells, radius: SupportsIndex) -> Ints:
    """Return the cells wrapped onto a hexagon, as :meth:`.CubeCoord.wrap` does.

    Examples
    --------
    >>> batch.wrap([(3, 0, -3), (3, -1, -2)], 2).tolist()
    [[-2, 2, 0], [-2, 1, 1]]
    """
    return _in_chunks(_systems.wrap, cells, radius)


def parent(cells: BatchCells, radius: SupportsIndex) -> Ints:
    """Return the chunk that holds each cell, as :meth:`.CubeCoord.parent` does.

    Examples
    --------
    >>> batch.parent([(2, 0, -2), (3, 0, -3)], 2).tolist()
    [[0, 0, 0], [1, 0, -1]]
    """
    return _in_chunks(_systems.parent, cells, radius)


def center_child(cells: BatchCells, radius: SupportsIndex) -> Ints:
    """Return the cell at the center of each chunk.

    Examples
    --------
    >>> batch.center_child([(1, 0, -1)], 2).tolist()
    [[5, -2, -3]]
    """
    return _in_chunks(_systems.center_child, cells, radius)


def children(cells: BatchCells, radius: SupportsIndex) -> Ints:
    """Return the cells of each chunk, with shape ``(..., children, 3)``.

    Examples
    --------
    >>> batch.children([(0, 0, 0), (1, 0, -1)], 2).shape
    (2, 19, 3)
    """
    return disk(center_child(cells, radius), _systems.chunk_radius(radius))


def _columns(*components: ArrayLike) -> tuple[Integers, ...]:
    arrays = [as_int64(component) for component in components]
    check_broadcast(*arrays, per_item=3)
    return widen(SUMS, *arrays)


def _in_chunks(
    formula: Callable[[Integers, Integers, int], tuple[Integers, Integers]],
    cells: BatchCells,
    radius: SupportsIndex,
) -> Ints:
    q, r = batch.axes_of(LATTICE, cells)
    q, r, wide_radius = widen(PRODUCTS, q, r, _systems.chunk_radius(radius))
    q, r = formula(q, r, wide_radius)
    return coord_array(LATTICE, q, r)
