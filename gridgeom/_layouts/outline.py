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
        polygons, _ = _of_grid(embedding, cells._frame, values=None, mask=chosen(cells))
    else:
        a, b = as_cells(cells, embedding.lattice).flat()
        polygons, _ = _of_cells(embedding, as_int64(a), as_int64(b), values=None)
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
    # The box of the whole array does not wrap.
    frame = frame.boxed((0, 0), frame.shape)
    sides = frame.lattice.sides
    if embedding.tiling.shoulder == 0:
        # Staggered diamonds are outlined on another lattice, so the array is of no use for them.
        is_chosen = np.ones(frame.shape, dtype=bool) if mask is None else mask
        cells = np.flatnonzero(is_chosen)
        a, b = frame.coords_array(cells).T[:2]
        if values is not None:
            values = values[is_chosen]
        polygons, places = _of_cells(embedding, a, b, values)
        return polygons, cells[places]

    cells = _cells_below_borders(frame, values, mask)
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


def _cells_below_borders(frame: Frame[Any], values: Array | None, mask: Bools | None) -> Ints:
    """The flat index of each cell whose north side is on a border, where a ring may start."""
    is_start = np.ones(frame.shape, dtype=bool) if mask is None else mask.copy()
    north = frame.lattice.sides[0]
    for here, there in frame.overlaps(north):
        is_joined = True if mask is None else mask[there]
        if values is not None:
            is_joined = is_joined & (values[here] == values[there])
        # On booleans, "greater" means "and not", and it needs no temporary array.
        np.greater(is_start[here], is_joined, out=is_start[here])
    return np.flatnonzero(is_start)


def _of_cells(
    embedding: Embedding, a: Ints, b: Ints, values: Array | None
) -> tuple[Polygons, Ints]:
    """Like ``_of_grid``, for cells that may lie far apart.

    The cell in each piece is given as its place in ``a`` and ``b``.
    """
    if embedding.tiling.shoulder == 0:
        # Staggered diamonds have only four sides, so they are outlined as slanted squares.
        place, line = widen(SUMS, *embedding.swap(a, b))
        basis = embedding.vector_at(0.5, 1), embedding.vector_at(-0.5, 1)
        embedding = Embedding(SQUARE_LATTICE, SQUARES, embedding.origin, (1, 1), basis=basis)
        a = as_int64(place + line)
        b = as_int64(-place)
    if not len(a):
        return [], a

    # Each cell gets a number as its key. The keys leave room for a neighbor on every side.
    left = int(a.min())
    top = int(b.min())
    pitch = int(a.max()) - left + 2
    if pitch * (int(b.max()) - top + 2) >= 2**63:
        raise OverflowError("the cells are too far apart to outline together")
    keys, places = np.unique((b - top) * pitch + (a - left), return_index=True)
    if values is not None:
        values = values[places]
    pieces, cells = _label_pieces(keys, pitch, values, embedding.lattice.sides)

    borders = _borders(embedding)
    borders.use_keys(as_buffer(keys, np.int64), pitch, pieces.data)
    rows, columns = np.divmod(keys[cells], pitch)
    polygons, starts = _polygons(embedding, borders, columns, rows, (left, top))
    return polygons, places[cells[starts]]


def _label_pieces(
    keys: Ints, pitch: int, values: Array | None, sides: Sequence[Sequence[int]]
) -> tuple[Ints, Ints]:
    """The piece of each key, by union-find; and which keys have a border on their north side."""
    # The sets are numbered from 1.
    parents = np.arange(len(keys) + 1)
    # Every join is seen from both its cells, so half of the sides are enough.
    for side, (da, db) in enumerate(sides[: len(sides) // 2]):
        neighbor_keys = keys + (da + db * pitch)
        neighbors = np.searchsorted(keys, neighbor_keys) % len(keys)
        is_joined = keys[neighbors] == neighbor_keys
        if values is not None:
            is_joined &= values == values[neighbors]
        firsts = np.flatnonzero(is_joined) + 1
        seconds = neighbors[is_joined] + 1
        merge_pairs(parents.data, firsts.data, seconds.data)
        if side == 0:
            below_borders = np.flatnonzero(~is_joined)
    number_roots(parents.data)
    return parents[1:], below_borders


def _borders(embedding: Embedding) -> Borders:
    steps = embedding.lattice.steps
    sides = embedding.lattice.sides
    per_side = len(steps) // len(sides)
    next_clockwise = np.roll(steps, -1, axis=0)[::per_side]
    across_next_side = np.roll(sides, -1, axis=0)
    ahead = np.hstack([next_clockwise, across_next_side])
    bends = abs(_bends(embedding))
    is_bend = bends > 1e-9 * bends.max()
    return Borders(as_buffer(ahead, np.int64), as_buffer(is_bend, np.uint8))


def _bends(embedding: Embedding) -> Floats:
    """The cross product of each of a cell's sides with each, as drawn."""
    da, db = np.transpose(embedding.lattice.corners)
    shape = np.stack(embedding.corner(0, 0, da, db), axis=-1)
    dx, dy = (shape - np.roll(shape, 1, axis=0)).T
    bends: Floats = np.outer(dx, dy) - np.outer(dy, dx)
    return bends


def _polygons(
    embedding: Embedding, borders: Borders, a: Ints, b: Ints, origin: Sequence[int]
) -> tuple[Polygons, Ints]:
    """Each piece's rings, and the cell where its first ring starts, as a place in ``a`` and ``b``.

    ``a`` and ``b`` list the cells whose north side is on a border, in order, as offsets from
    ``origin``.
    """
    table = np.empty((len(a), 3), np.int64)
    count = borders.follow(as_buffer(a, np.int64), as_buffer(b, np.int64), table.ravel().data)
    pieces, starts, stops = table[:count].T
    points = _corner_points(embedding, borders, origin)
    # An outer ring must have a positive area, and a mirrored layout would make it negative.
    is_mirrored = not np.trace(_bends(embedding), offset=1) > 0

    # A piece's first ring starts on its north edge, and so is its outer one.
    polygons: dict[int, list[Floats]] = {}
    cuts = [0, *stops.tolist()]
    for piece, start, stop in zip(pieces.tolist(), cuts, cuts[1:], strict=False):
        ring = points[start:stop]
        if is_mirrored:
            ring = ring[::-1]
        if piece in polygons:
            polygons[piece].append(ring)
        else:
            polygons[piece] = [ring]
    _, first_rings = np.unique(pieces, return_index=True)
    return list(polygons.values()), starts[np.sort(first_rings)]


def _corner_points(embedding: Embedding, borders: Borders, origin: Sequence[int]) -> Floats:
    """The pixel at each of the corners that ``borders`` has collected."""
    lattice = embedding.lattice
    da, db = np.transpose(lattice.corners)

    def points_at(a: Ints, b: Ints, corner: Ints) -> Floats:
        a, b = map(as_int64, translated(lattice, (a, b), origin))
        return np.stack(embedding.corner(a, b, da[corner], db[corner]), axis=-1)

    a, b, corners = np.reshape(borders.corners[: borders.used], (-1, 3)).T
    points: Floats = in_blocks(points_at, a, b, corners)
    return points
