"""Rays from float points."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Floats, Ints, as_array, as_buffer
from gridgeom._lattice.columns import coord_array
from gridgeom._layouts import hex, square
from gridgeom._layouts.defaults import layout_for
from gridgeom._layouts.embedding import check_reach
from gridgeom._layouts.points import as_points
from gridgeom._layouts.polylines import located, traversal
from gridgeom._limits import check_size
from gridgeom._public import published_in
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._lookup import check_boolean


@published_in("gridgeom.sight")
@dataclass(frozen=True, eq=False)
class RayHits:
    """Where rays ended, from :func:`cast_rays`.

    Attributes
    ----------
    distances : ndarray[float64]
        How far each ray went before it entered a wall or left the grid's cells, in the units of
        its origin. It is ``inf`` if that was past ``max_distance``.
    cells : ndarray[int64]
        The cell that each was entering, or else the last that it reached, along one more axis.

    Examples
    --------
    >>> hits = cast_rays(Grid([[True, True, False]]), (0, 0), (1, 0))
    >>> float(hits.distances), hits.cells.tolist()
    (1.5, [2, 0])
    """

    distances: Floats
    cells: Ints


def cast_rays(
    transparent: AnyGrid[Any],
    origins: ArrayLike,
    vectors: ArrayLike,
    *,
    max_distance: float = math.inf,
    layout: square.Layout | hex.Layout | None = None,
) -> RayHits:
    r"""Follow rays from float points until each enters a wall or leaves the grid's cells.

    A ray crosses the cells of :meth:`~gridgeom.square.Layout.cells_along`, so none slips between
    walls that meet at a corner. One that starts in a wall, or off the grid, has a distance of 0.

    Parameters
    ----------
    transparent
        A boolean grid; ``False`` is a wall.
    origins, vectors
        Points, and vectors of any length but 0, as arrays whose last axis is ``(x, y)``, or for
        voxels ``(x, y, z)``. They broadcast against each other.
    max_distance
        How far to look. On a wrapped grid it must be finite.
    layout
        Where the cells lie. By default squares and voxels are 1 wide and centered on their
        coordinates, and hexes are those of ``hex.Layout`` in the grid's orientation.

    Examples
    --------
    >>> room = Grid.from_text("...#\n....").isin(".")
    >>> hits = cast_rays(room, (0.5, 0), [(1, 0), (0, 2), (9, 4)], max_distance=3)
    >>> hits.distances.tolist(), hits.cells.tolist()
    ([2.0, 1.5, inf], [[3, 0], [1, 2], [3, 1]])
    """
    frame = checked_grid(transparent, "transparent")._frame
    check_boolean(transparent, "transparent")
    if not max_distance >= 0:
        raise ValueError(f"max_distance must be at least 0, not {max_distance}")
    if any(frame.wraps) and max_distance == math.inf:
        raise ValueError("on a wrapped grid a ray may never end, so pass a finite max_distance")

    lattice = frame.lattice
    axes = lattice.axes
    embedding = None
    if axes == 2 or layout is not None:
        embedding = layout_for(frame, layout, hex_size=1)._embedding
    points = as_points(as_array(origins), axes=axes)
    directions = as_points(as_array(vectors), axes=axes)
    shape = np.broadcast(points, directions).shape[:-1]
    check_size(math.prod(shape) * 8 * lattice.size, "the array of cells")
    check_reach(max(map(abs, frame.origin)))

    cells, places = located(embedding, points.reshape(-1, axes).astype(np.float64, copy=False))
    # The kernel counts cells from the grid's origin.
    if any(frame.origin):
        cells[:, :axes] -= frame.origin[:axes]
    distances = np.empty(shape)
    ends = np.empty((*shape, axes), np.int64)
    traversal(embedding).cast(
        transparent,
        cells.ravel().data,
        places.ravel().data,
        as_buffer(directions, np.float64),
        _row_of_each_ray(points, shape),
        _row_of_each_ray(directions, shape),
        float(max_distance),
        distances.reshape(-1).data,
        ends.reshape(-1).data,
    )
    return RayHits(distances, _as_coordinates(frame, ends))


def _as_coordinates(frame: Frame[Any], ends: Ints) -> Ints:
    """Turn offsets from the grid's origin into coordinates. ``ends`` may be written to."""
    lattice = frame.lattice
    if any(frame.wraps):
        index = frame.to_index(*np.moveaxis(ends, -1, 0))
        index = frame.wrapped(*index)
        ends = np.stack(frame.to_offset(*index), axis=-1)
    if any(frame.origin):
        ends += frame.origin[: lattice.axes]
    if lattice.size == lattice.axes:
        return ends
    return coord_array(lattice, *np.moveaxis(ends, -1, 0))


def _row_of_each_ray(rows: Array, shape: tuple[int, ...]) -> Any:
    """For each ray, the number of the point or vector that broadcasting gives it."""
    numbers = np.arange(rows.size // rows.shape[-1], dtype=np.int64)
    if rows.shape[:-1] == shape:
        return numbers.data
    repeated = np.broadcast_to(numbers.reshape(rows.shape[:-1]), shape)
    return as_buffer(repeated, np.int64)
