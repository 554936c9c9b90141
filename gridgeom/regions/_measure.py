"""Regions with their measurements."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

import numpy as np

from gridgeom._core.bulk import making_objects
from gridgeom._core.exact import Array, Ints
from gridgeom._core.lattice import C, Offsets
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._frame import Frame
from gridgeom.regions._label import label


@dataclass(frozen=True, eq=False)
class Region(Generic[C]):
    r"""A connected area of equal cells, from :func:`find_regions`.

    Attributes
    ----------
    value
        What its cells hold.
    area : int
        How many cells it has.
    perimeter : int
        How many cell edges it has on the outside or around holes.
    sides : int
        How many straight sides those edges make. Sides end where two corners touch. Hex edges
        never line up, so there it equals the perimeter.
    bounds : tuple
        The top left and bottom right corners of its rectangle in the array, as ``crop`` takes them.

    Examples
    --------
    >>> region = find_regions(Grid.from_text("ab\naa"))[0]
    >>> region.value, region.area, region.perimeter, region.sides
    ('a', 3, 8, 6)
    >>> region.bounds, (1, 0) in region.cells
    ((SquareCoord(x=0, y=0), SquareCoord(x=1, y=1)), False)
    """

    __module__ = "gridgeom.regions"
    value: Any
    area: int
    perimeter: int
    sides: int
    bounds: tuple[C, C]
    _frame: Frame[C] = field(repr=False)
    _flat: Ints = field(repr=False)

    @cached_property
    def cells(self) -> frozenset[C]:
        """Its cells, built when first asked for."""
        return frozenset(self._frame.flat_coords(self._flat))


def find_regions(grid: BaseGrid[C], *, directions: Offsets = None) -> list[Region[C]]:
    r"""Return the areas of :func:`label`, measured, in the order of their labels.

    Examples
    --------
    >>> [(r.value, r.area, r.sides) for r in find_regions(Grid.from_text("###\n#.#\n###"))]
    [('#', 8, 8), ('.', 1, 4)]
    """
    labels, frame = label(grid, directions=directions).array, grid._frame
    count = int(labels.max()) + 1
    check_size(count * 5 * COORD_BYTES, "the list of regions")
    if count == 0:
        return []
    order = np.argsort(labels, axis=None, kind="stable")[labels.size - len(grid) :]
    areas = np.bincount(labels.ravel()[order])
    starts = np.cumsum(areas) - areas
    i, j = np.divmod(order, frame.width)
    corners = (
        frame.coords(extreme.reduceat(i, starts), extreme.reduceat(j, starts))
        for extreme in (np.minimum, np.maximum)
    )
    perimeters, sides = _outlines(frame, labels, count)
    columns = zip(
        grid.array[i[starts], j[starts]].tolist(),
        areas.tolist(),
        perimeters.tolist(),
        sides.tolist(),
        zip(*corners, strict=True),
        starts.tolist(),
        strict=True,
    )
    with making_objects(count):
        return [
            Region(value, area, perimeter, straight, bounds, frame, order[start : start + area])
            for value, area, perimeter, straight, bounds, start in columns
        ]


def _outlines(frame: Frame[Any], labels: Array, count: int) -> tuple[Ints, Ints]:
    """Each region's edges, and its sides: the edges that do not carry on from the one before."""
    lattice = frame.lattice
    perimeters, sides = np.zeros((2, count), dtype=np.int64)
    for step in lattice.sides:
        is_edge = (labels != frame.looking(labels, step, -1)) & (labels >= 0)
        perimeters += np.bincount(labels[is_edge], minlength=count)
        # Edges line up only where a step runs at right angles to the one across them.
        along = next((other for other in lattice.sides if lattice.dot(step, other) == 0), None)
        if along is not None:
            carries_on = is_edge & (
                labels == frame.looking(np.where(is_edge, labels, -1), along, -1)
            )
            is_edge &= ~carries_on
            # A side that runs right round a wrapped axis has no first edge.
            axis = int(along[0] != 0)
            sides += np.bincount(labels.take(0, axis)[carries_on.all(axis)], minlength=count)
        sides += np.bincount(labels[is_edge], minlength=count)
    return perimeters, sides
