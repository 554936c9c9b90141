"""From cells to polygons, by following their borders."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from gridgeom._arrays.blocks import in_blocks
from gridgeom._arrays.convert import Bools, Floats, Ints
from gridgeom._lattice.description import Lattice
from gridgeom._layouts.cycles import trace_cycles
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._lookup import chosen


class Outline:
    """The border of some cells, from a layout's ``outline``.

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


def borders(lattice: Lattice[Any], a: Ints, b: Ints) -> list[tuple[Ints, Ints]]:
    """For each side, the cells that have no neighbor there."""
    if not len(a):
        return [(a, b)]
    keys, pitch, left, top = _keys(a, b, 1)
    keys = np.unique(keys)
    lonely = (keys[~np.isin(keys + da + db * pitch, keys)] for da, db in lattice.sides)
    return [(each % pitch + left, each // pitch + top) for each in lonely]


def grid_borders(grid: AnyGrid[Any]) -> list[tuple[Ints, Ints]]:
    """For each side, the axes of the chosen cells that have no chosen neighbor there."""
    frame, is_chosen = grid._frame.boxed((0, 0), grid._frame.shape), chosen(grid)
    check_size(is_chosen.size, "the outline")
    edges = []
    for side in frame.lattice.sides:
        is_edge = is_chosen.copy()
        for here, there in frame.overlaps(side):
            np.greater(is_chosen[here], is_chosen[there], out=is_edge[here])
        a, b = frame.coords_array(np.flatnonzero(is_edge)).T[:2]
        edges.append((a, b))
    return edges


def _keys(a: Ints, b: Ints, count: int) -> tuple[Ints, int, int, int]:
    """Numbers for cells, with room for a neighbor on every side and ``count`` numbers to a cell."""
    left, top = int(a.min()) - 1, int(b.min()) - 1
    pitch = int(a.max()) - left + 2
    if pitch * (int(b.max()) - top + 2) * count >= 2**63:
        raise OverflowError("the cells are too far apart to outline together")
    return (b - top) * pitch + (a - left), pitch, left, top


def trace(
    lattice: Lattice[Any],
    edges: list[tuple[Ints, Ints]],
    corner_at: Callable[[Ints, Ints, Ints], Floats],
) -> Outline:
    """``edges`` is as ``borders`` gives it. ``corner_at`` places cells' numbered corners."""
    count = len(lattice.sides)
    a, b = (np.concatenate(parts) for parts in zip(*edges, strict=True))
    if not len(a):
        return Outline([])
    check_size(len(a) * 16, "the outline")
    cells, pitch, _, _ = _keys(a, b, count)
    by_cell = np.argsort(cells, kind="stable")
    sides = np.repeat(np.arange(count), [len(each) for each, _ in edges])
    a, b, cells, sides = a[by_cell], b[by_cell], cells[by_cell], sides[by_cell]

    # Each edge is followed by one that starts where it ends, so sorting by both pairs them up.
    # Where two squares meet at a corner alone, the stable sorts keep each one's edges together.
    scale = lattice.corner_scale
    corners = np.array([da + db // scale * pitch * scale for da, db in lattice.corners])
    starts, ends = (cells * scale + each[sides] for each in (np.roll(corners, 1), corners))
    by_end, following = np.argsort(ends, kind="stable"), np.empty(len(ends), np.int64)
    following[by_end] = np.argsort(starts, kind="stable")
    order, rings = _cycles(following)

    # Where a ring touches itself at a corner, swapping the ways on makes two rings of it.
    shared = np.flatnonzero(np.diff(ends[by_end]) == 0)
    one, other = by_end[shared], by_end[shared + 1]
    if (touches := rings[one] == rings[other]).any():
        one, other = one[touches], other[touches]
        following[one], following[other] = following[other], following[one]
        order, rings = _cycles(following)

    # An edge runs clockwise round its cell, so an outer ring turns clockwise in all.
    pairs = sides * count + sides[following]
    turns = (np.arange(count) - np.arange(count)[:, None] + 1) % count - 1.0
    is_outer = np.bincount(rings, turns.take(pairs)) > 0
    owners = _owners(lattice, sides, rings, a, is_outer)
    zeros = np.zeros(count, np.int64)
    shape = corner_at(zeros, zeros, np.arange(count))
    dx, dy = (shape - np.roll(shape, 1, axis=0)).T
    bends = np.outer(dx, dy) - np.outer(dy, dx)
    kept = order.compress((abs(bends) > 1e-9 * abs(bends).max()).take(pairs[order]))
    stops = np.cumsum(np.bincount(rings[kept]))
    closed = np.insert(kept, stops, kept[np.concatenate([[0], stops[:-1]])])
    points = in_blocks(lambda edges: corner_at(a[edges], b[edges], sides[edges]), closed)
    way = 1 if np.trace(bends, 1) > 0 else -1
    cuts = [0, *(stops + np.arange(1, len(stops) + 1)).tolist()]
    arrays = [points[start:stop][::way] for start, stop in pairwise(cuts)]
    polygons = {ring: [arrays[ring]] for ring in np.flatnonzero(is_outer).tolist()}
    for ring in np.flatnonzero(~is_outer).tolist():
        polygons[owners.item(ring)].append(arrays[ring])
    return Outline(list(polygons.values()))


def _cycles(following: Ints) -> tuple[Ints, Ints]:
    order, cycles = np.empty_like(following), np.full_like(following, -1)
    trace_cycles(following.data, order.data, cycles.data)
    return order, cycles


def _owners(lattice: Lattice[Any], sides: Ints, rings: Ints, a: Ints, is_outer: Bools) -> Ints:
    """Each ring's outer ring.

    The run of cells that ends at a hole's leftmost edge starts on a ring that is further left, and
    of the same piece.
    """
    firsts, lasts = (np.flatnonzero(sides == lattice.sides.index((da, 0))) for da in (-1, 1))
    leftmost = np.full(len(is_outer), a.max())
    np.minimum.at(leftmost, rings[lasts], a[lasts])
    chosen = (a[lasts] == leftmost[rings[lasts]]) & ~is_outer[rings[lasts]]
    owners = np.arange(len(is_outer))
    owners[rings[lasts[chosen]]] = rings[firsts[chosen]]
    while not is_outer[owners].all():
        owners = owners[owners]
    return owners
