"""From cells to polygons, by following their borders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from gridgeom._arrays.blocks import in_blocks
from gridgeom._arrays.convert import Array, Bools, Floats, Ints, as_buffer
from gridgeom._arrays.exact import SUMS, as_int64, widen
from gridgeom._arrays.values import comparable, distinct
from gridgeom._kernels.union_find import merge_pairs, number_roots
from gridgeom._lattice.aliases import Cells
from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.columns import translated
from gridgeom._layouts.borders import Borders
from gridgeom._layouts.embedding import SQUARES, Embedding
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.grid._locator import Locator
from gridgeom.grid._lookup import chosen
from gridgeom.grid._runs import merged_runs
from gridgeom.grid._selection import values_at
from gridgeom.square._coord import LATTICE as SQUARE_LATTICE

Polygons: TypeAlias = list[list[Floats]]


class Outline:
    """The border of some cells, from a layout's ``outline`` or ``outlines``.

    Its ``__geo_interface__`` is a GeoJSON MultiPolygon, which shapely and geopandas take.

    Attributes
    ----------
    polygons : list of list of ndarray
        For each connected piece, its closed rings as arrays of points: the outer one, and then
        its holes. As GeoJSON asks, outer rings have a positive signed area.

    Examples
    --------
    >>> outline = square.Layout(size=2).outline([(0, 0), (1, 0)])
    >>> outline.polygons[0][0].tolist()
    [[3.0, -1.0], [3.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [3.0, -1.0]]
    >>> outline.__geo_interface__["type"]
    'MultiPolygon'
    """

    __module__ = "gridgeom"

    def __init__(self, polygons: list[list[Floats]]) -> None:
        self.polygons = polygons

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        coordinates = [[ring.tolist() for ring in rings] for rings in self.polygons]
        return {"type": "MultiPolygon", "coordinates": coordinates}

    def __repr__(self) -> str:
        holes = sum(len(rings) - 1 for rings in self.polygons)
        return f"<Outline of {len(self.polygons)} polygons with {holes} holes>"


def outline_of(embedding: Embedding, cells: Cells) -> Outline:
    if isinstance(cells, AnyGrid):
        embedding.lattice.coerce(cells.origin)
        check_size(cells._array.size, "the outline")
        polygons, _ = _of_grid(embedding, cells._frame, None, chosen(cells))
    else:
        a, b = map(as_int64, as_cells(cells, embedding.lattice).flat())
        polygons, _ = _of_cells(embedding, a, b, None)
    return Outline(polygons)


def outlines_of(embedding: Embedding, grid: AnyGrid[Any]) -> dict[Any, Outline]:
    embedding.lattice.coerce(checked_grid(grid).origin)
    check_size(grid._array.size, "the outlines")
    polygons, cells = _of_grid(embedding, grid._frame, comparable(grid._array), grid._exists)
    values, numbers = distinct(values_at(grid._array, cells))
    members: list[Polygons] = [[] for _ in values]
    for polygon, number in zip(polygons, numbers.tolist(), strict=True):
        members[number].append(polygon)
    return dict(zip(values, map(Outline, members), strict=True))


def _of_grid(
    embedding: Embedding, frame: Frame[Any], values: Array | None, mask: Bools | None
) -> tuple[Polygons, Ints]:
    """The polygon of each piece among the cells of the mask, and the flat index of a cell in each.

    Without values, all those cells are alike.
    """
    frame, sides = frame.boxed((0, 0), frame.shape), frame.lattice.sides
    is_start = np.ones(frame.shape, dtype=bool) if mask is None else mask.copy()
    if embedding.tiling.shoulder == 0:
        cells = np.flatnonzero(is_start)
        a, b = frame.coords_array(cells).T[:2]
        polygons, places = _of_cells(embedding, a, b, None if values is None else values[is_start])
        return polygons, cells[places]
    for here, there in frame.overlaps(sides[0]):
        is_joined = True if mask is None else mask[there]
        if values is not None:
            is_joined = is_joined & (values[here] == values[there])
        np.greater(is_start[here], is_joined, out=is_start[here])
    cells = np.flatnonzero(is_start)
    a, b = frame.to_offset(*frame.unflat(cells))
    if frame.stagger == 1:
        # A piece's first cell must be one of its northernmost, as it is in any other array.
        order = np.lexsort((a, b))
        cells = cells[order]
        a = a[order]
        b = b[order]
    runs = merged_runs(frame, values, mask, sides[: len(sides) // 2])
    borders = _borders(embedding)
    borders.use_runs(Locator(frame, None), runs, runs.areas().data)
    polygons, starts = _polygons(embedding, borders, a, b, frame.origin)
    return polygons, cells[starts]


def _of_cells(
    embedding: Embedding, a: Ints, b: Ints, values: Array | None
) -> tuple[Polygons, Ints]:
    """The same for cells that may lie far apart. It gives places in ``a`` and ``b`` as cells."""
    if embedding.tiling.shoulder == 0:
        # Staggered diamonds have only four sides, so they are outlined as slanted squares.
        place, line = widen(SUMS, *embedding.swap(a, b))
        basis = embedding.vector_at(0.5, 1), embedding.vector_at(-0.5, 1)
        embedding = Embedding(SQUARE_LATTICE, SQUARES, embedding.origin, (1, 1), basis=basis)
        a = as_int64(place + line)
        b = as_int64(-place)
    if not len(a):
        return [], a
    # The keys leave room for a neighbor on every side.
    left = int(a.min())
    top = int(b.min())
    pitch = int(a.max()) - left + 2
    if pitch * (int(b.max()) - top + 2) >= 2**63:
        raise OverflowError("the cells are too far apart to outline together")
    keys, places = np.unique((b - top) * pitch + (a - left), return_index=True)
    parents = np.arange(len(keys) + 1)
    sides = embedding.lattice.sides
    for number, (da, db) in enumerate(sides[: len(sides) // 2]):
        others = np.searchsorted(keys, keys + (da + db * pitch)) % len(keys)
        is_joined = keys[others] == keys + (da + db * pitch)
        if values is not None:
            is_joined &= values[places] == values[places[others]]
        merge_pairs(
            parents.data, (np.flatnonzero(is_joined) + 1).data, (others[is_joined] + 1).data
        )
        if number == 0:
            cells = np.flatnonzero(~is_joined)
    number_roots(parents.data)
    borders = _borders(embedding)
    borders.use_keys(as_buffer(keys, np.int64), pitch, parents[1:].data)
    rows, columns = np.divmod(keys[cells], pitch)
    polygons, starts = _polygons(embedding, borders, columns, rows, (left, top))
    return polygons, places[cells[starts]]


def _borders(embedding: Embedding) -> Borders:
    steps = embedding.lattice.steps
    sides = embedding.lattice.sides
    per_side = len(steps) // len(sides)
    ahead = np.hstack([np.roll(steps, -1, axis=0)[::per_side], np.roll(sides, -1, axis=0)])
    bends = abs(_bends(embedding))
    return Borders(as_buffer(ahead, np.int64), as_buffer(bends > 1e-9 * bends.max(), np.uint8))


def _bends(embedding: Embedding) -> Floats:
    """The cross product of each of a cell's sides with each, as drawn."""
    shape = np.stack(embedding.corner(0, 0, *np.transpose(embedding.lattice.corners)), axis=-1)
    dx, dy = (shape - np.roll(shape, 1, axis=0)).T
    bends: Floats = np.outer(dx, dy) - np.outer(dy, dx)
    return bends


def _polygons(
    embedding: Embedding, borders: Borders, a: Ints, b: Ints, origin: Sequence[int]
) -> tuple[Polygons, Ints]:
    """Each piece's rings, and the place in ``a`` and ``b`` of the cell that its first started from.

    Those are the offsets from ``origin`` of the cells whose north side is on a border, in order.
    """
    table = np.empty((len(a), 3), np.int64)
    count = borders.follow(as_buffer(a, np.int64), as_buffer(b, np.int64), table.ravel().data)
    pieces, starts, stops = table[:count].T
    da, db = np.transpose(embedding.lattice.corners)
    lattice = embedding.lattice

    def points_at(a: Ints, b: Ints, corner: Ints) -> Floats:
        a, b = map(as_int64, translated(lattice, (a, b), origin))
        return np.stack(embedding.corner(a, b, da[corner], db[corner]), axis=-1)

    points = in_blocks(points_at, *np.reshape(borders.corners[: borders.used], (-1, 3)).T)
    way = 1 if np.trace(_bends(embedding), 1) > 0 else -1
    # A piece's first ring starts on its north edge, and so is its outer one.
    polygons: dict[int, list[Floats]] = {}
    cuts = [0, *stops.tolist()]
    for piece, start, stop in zip(pieces.tolist(), cuts, cuts[1:], strict=False):
        ring = points[start:stop] if way > 0 else points[start:stop][::-1]
        if piece in polygons:
            polygons[piece].append(ring)
        else:
            polygons[piece] = [ring]
    return list(polygons.values()), starts[np.sort(np.unique(pieces, return_index=True)[1])]
