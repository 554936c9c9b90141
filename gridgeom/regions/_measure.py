"""Regions with their measurements."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Generic

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Ints
from gridgeom._kernels import COMPILED
from gridgeom._kernels.union_find import add_up
from gridgeom._lattice.aliases import C, Offset, Offsets
from gridgeom._lattice.description import Lattice, negated
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom._public import published_in
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Frame
from gridgeom.grid._runs import label_array
from gridgeom.grid._selection import values_at
from gridgeom.regions._label import label


@published_in("gridgeom.regions")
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
        How many cell edges, or on voxels faces, it has on the outside or around holes.
    sides : int
        How many straight or flat sides those make. Sides end where two corners touch. Hex edges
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


def find_regions(grid: AnyGrid[C], *, directions: Offsets = None) -> list[Region[C]]:
    r"""Return the areas of :func:`label`, measured, in the order of their labels.

    Examples
    --------
    >>> [(r.value, r.area, r.sides) for r in find_regions(Grid.from_text("###\n#.#\n###"))]
    [('#', 8, 8), ('.', 1, 4)]
    """
    labels = label(grid, directions=directions).array
    frame = grid._frame
    check_size((int(labels.max()) + 1) * 5 * COORD_BYTES, "the list of regions")
    table = _measured(grid, labels)
    if not len(table["area"]):
        return []

    # Sorting by label lists each region's cells together. Missing cells come first, as -1.
    missing = labels.size - grid._cell_count()
    order = np.argsort(labels, axis=None, kind="stable")[missing:]
    starts = (np.cumsum(table["area"]) - table["area"]).astype(np.intp)
    top_lefts = _corners(grid, order, starts, np.minimum)
    bottom_rights = _corners(grid, order, starts, np.maximum)

    columns = [table[name].tolist() for name in ("value", "area", "perimeter", "sides")]
    all_bounds = zip(top_lefts, bottom_rights, strict=True)
    rows = zip(*columns, all_bounds, starts.tolist(), strict=True)
    return [
        Region(value, area, perimeter, sides, bounds, frame, order[start : start + area])
        for value, area, perimeter, sides, bounds, start in rows
    ]


def _corners(grid: AnyGrid[C], cells: Ints, starts: Array, extreme: np.ufunc) -> list[C]:
    """For each region, the cell at its least or its greatest index on every axis.

    ``cells`` has the flat indices of one region after another, each from its place in ``starts``.
    """
    frame = grid._frame
    index = [extreme.reduceat(part, starts) for part in frame.unflat(cells)]
    return grid._cells_at(frame.flat(*index))


def measure(grid: AnyGrid[Any], *, directions: Offsets = None) -> dict[str, Array]:
    r"""Return the measurements of every area of :func:`label`, as arrays indexed by label.

    The keys are ``"value"``, ``"area"``, ``"perimeter"`` and ``"sides"``, with the meanings that
    :class:`Region` gives them. The dict is ready for ``pandas.DataFrame``.

    Examples
    --------
    >>> table = measure(Grid.from_text("###\n#.#\n###"))
    >>> {name: column.tolist() for name, column in table.items()}
    {'value': ['#', '.'], 'area': [8, 1], 'perimeter': [16, 4], 'sides': [8, 4]}
    """
    return _measured(grid, label(grid, directions=directions).array)


def _measured(grid: AnyGrid[Any], labels: Ints) -> dict[str, Array]:
    frame = grid._frame
    count = int(labels.max()) + 1
    # The labels are compared many times, which is quickest in the narrowest type that holds them.
    narrow = labels.astype(np.min_scalar_type(-count - 1))

    # For each cell: how many of its sides are on its region's border, and how many of those are
    # the first of a straight stretch.
    edges, firsts = np.zeros((2, *frame.shape), np.uint8)
    for step, along in _steps_across_sides(frame.lattice):
        forward, backward = np.ones((2, *frame.shape), dtype=bool)
        for here, there in frame.overlaps(step):
            np.not_equal(narrow[here], narrow[there], out=forward[here])
            backward[there] = forward[here]
        find_firsts = _firsts_in_line if len(along) == 1 else _firsts_of_faces
        for is_edge in (forward, backward):
            edges += is_edge
            if along:
                firsts += find_firsts(frame, narrow, is_edge, along)
            else:
                # The edges of hexes never line up, so each is a side of its own.
                firsts += is_edge

    totals = _totals_compiled if COMPILED else _totals_with_numpy
    cells, areas, perimeters, sides = totals(labels.ravel(), edges.ravel(), firsts.ravel(), count)
    values = values_at(grid.array, cells)
    return {"value": values, "area": areas, "perimeter": perimeters, "sides": sides}


@cache
def _steps_across_sides(lattice: Lattice[Any]) -> list[tuple[Offset, list[Offset]]]:
    """One step across each pair of opposite sides, and those along which such edges line up."""
    steps = [step for step in lattice.sides if step > negated(step)]
    pairs = []
    for step in steps:
        perpendicular = [other for other in steps if lattice.dot(step, other) == 0]
        pairs.append((step, perpendicular))
    return pairs


def _totals_with_numpy(labels: Ints, edges: Array, sides: Array, count: int) -> Ints:
    """Four rows, with a column for each label: its first cell, and its cells, edges and sides."""
    # A missing cell's label is -1, so labels are moved up by one and column 0 is dropped.
    table = np.zeros((4, count + 1), np.int64)
    columns = labels + 1
    table[0, 1:] = np.flatnonzero(_is_first(labels))
    for totals, amounts in zip(table[1:], (1, edges, sides), strict=True):
        np.add.at(totals, columns, np.asarray(amounts, np.int64))
    return table[:, 1:]


def _totals_compiled(labels: Ints, edges: Array, sides: Array, count: int) -> Ints:
    table = np.zeros((count + 1, 4), np.int64)
    add_up(labels.data, edges.data, sides.data, table.ravel().data)
    return table[1:].T.copy()


def _is_first(labels: Ints) -> Bools:
    """Where each label first appears. Labels are numbered in reading order."""
    highest = np.maximum.accumulate(labels.ravel())
    is_first: Bools = np.concatenate([highest[:1] >= 0, highest[1:] != highest[:-1]])
    return is_first.reshape(labels.shape)


def _firsts_of_faces(frame: Frame[Any], labels: Ints, is_edge: Bools, along: list[Offset]) -> Bools:
    """The first cell of each connected stretch of edges that face one way."""
    return _is_first(label_array(frame, labels, is_edge, along))


def _firsts_in_line(frame: Frame[Any], labels: Ints, is_edge: Bools, along: list[Offset]) -> Bools:
    """The fast path in a plane, where a stretch is a line.

    An edge is the first of its line unless the cell before has the same label and the same edge.
    """
    (step,) = along
    is_first = is_edge.copy()
    for here, there in frame.overlaps(step):
        is_first[there] &= ~(is_edge[here] & (labels[here] == labels[there]))

    dx, _ = step
    axis = 1 if dx else 0
    if frame.wraps[axis]:
        # A side that runs right round has no first edge, so the one at index 0 stands for it.
        runs_right_round = (is_edge & ~is_first).all(axis)
        np.moveaxis(is_first, axis, 0)[0] |= runs_right_round
    return is_first
