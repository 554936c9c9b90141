"""The border of a union of polygons, which may share sides or overlap.

Level lines through every vertex and every crossing cut the plane into slabs. Within a slab the
edges have an order from left to right, and counting along it finds the gaps that none covers.

A slab meets every edge that is level with it, which would be too many for a wide map. So the plane
is first cut into upright strips, and each strip has its own slabs.

An edge is its two ends, so an array of edges has the shape ``(n, 2, 2)``. Its *winding* is what
crossing it adds to the number of polygons that cover a point.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gridgeom._arrays.convert import Bools, Floats, Ints
from gridgeom._arrays.ranges import expand
from gridgeom._limits import check_size

# The slabs are tilted by this slope, so that no likely edge runs along them.
_TILT = 0.2718281828
# There are enough strips to leave about this many pieces for each edge, and this many more in all.
_PIECES_PER_EDGE = 8
_FEW_PIECES = 10_000


class _Strip(NamedTuple):
    """The edges in one strip, running downward.

    The first ``real_count`` are parts of the polygons' own edges. The rest run along the strip's
    sides, and close the rings that it has cut.
    """

    edges: Floats
    windings: Ints
    real_count: int


def union_border(polygons: list[list[Floats]], *, tolerance: float) -> tuple[Floats, Floats]:
    """The starts and ends of the pieces of edges that have no polygon on one side.

    A gap between polygons that is no wider than ``tolerance`` is taken to be closed.
    """
    edges, windings = _edges(polygons)
    found = [_border(strip, tolerance) for strip in _strips(edges, windings, tolerance)]
    starts, ends = np.concatenate(found, axis=1)
    return starts, ends


def _strips(edges: Floats, windings: Ints, tolerance: float) -> Iterator[_Strip]:
    """Cut the edges into upright strips, from left to right."""
    dividers = _dividers(edges, tolerance)
    xs = edges[..., 0]
    first_strips, last_strips = np.searchsorted(dividers, [xs.min(axis=1), xs.max(axis=1)])
    check_size(int((last_strips + 1 - first_strips).sum()) * 100, "the union's border")

    # Pair each edge with every strip that it reaches, and group the pairs by strip.
    numbers, strips = expand(first_strips, last_strips + 1)
    order = np.argsort(strips, kind="stable")
    group_starts = np.searchsorted(strips[order], range(1, len(dividers) + 1))
    groups = np.split(numbers[order], group_starts)

    sides = np.array([-np.inf, *dividers, np.inf])
    for group, (left, right) in zip(groups, pairwise(sides), strict=True):
        yield _clip_to_strip(edges[group], windings[group], left, right)


def _dividers(edges: Floats, tolerance: float) -> list[float]:
    """The x of each line between two strips."""
    # Without strips, an edge would have a piece for each level between those of its ends.
    levels = _level(edges)
    level_ranks = np.searchsorted(np.unique(levels), levels)
    piece_count = np.diff(level_ranks).sum()
    count = piece_count // (_PIECES_PER_EDGE * len(edges) + _FEW_PIECES)
    if count == 0:
        return []

    # Each divider goes through a wide gap between the vertices, so that no edge runs along one.
    dividers = []
    for xs in np.array_split(np.unique(edges[..., 0]), count + 1):
        if len(xs) < 2:
            continue
        widest = np.diff(xs).argmax()
        left, right = xs[widest : widest + 2]
        if right - left > 100 * max(tolerance, np.spacing(abs(left))):
            dividers.append((left + right) / 2)
    return dividers


def _clip_to_strip(edges: Floats, windings: Ints, left: float, right: float) -> _Strip:
    """Cut off what lies past a strip's sides, and close the rings again along those sides."""
    clipped = edges.copy()
    all_edges = [clipped]
    all_windings = [windings]
    xs = edges[..., 0]
    for side, is_past in (left, xs < left), (right, xs > right):
        # Each end that is past the side moves to where its edge crosses the side.
        crossing, end = np.nonzero(is_past)
        x, y = edges[crossing, 0].T
        dx, dy = (edges[crossing, 1] - edges[crossing, 0]).T
        crossing_ys = y + (side - x) / dx * dy
        points = np.stack([np.full(len(crossing), side), crossing_ys], axis=1)
        clipped[crossing, end] = points

        # New edges join those points. Along the side, the winding changes by that of each edge
        # that leaves the strip, and by the opposite for each that enters.
        order = np.argsort(crossing_ys)
        changes = windings[crossing] * np.where(end == 1, 1, -1)
        all_edges.append(np.stack([points[order[:-1]], points[order[1:]]], axis=1))
        all_windings.append(np.cumsum(changes[order])[:-1])
    closed, closed_windings = _downward(np.concatenate(all_edges), np.concatenate(all_windings))
    return _Strip(closed, closed_windings, real_count=len(edges))


def _border(strip: _Strip, tolerance: float) -> Floats:
    """The starts and the ends of the pieces of a strip's real edges that lie beside a gap."""
    # Slabs are cut at the level of every vertex, and then of every crossing until none is left.
    cuts = np.unique(_level(strip.edges))
    while True:
        edges, slabs, pieces = _cut_into_slabs(strip.edges, cuts)
        # These compare each piece with the next, at the top of its slab and at the bottom.
        space_above, space_below = np.diff(pieces[..., 0])
        is_same_slab = slabs[1:] == slabs[:-1]

        # Two neighbors that are out of order at the top or the bottom of a slab cross within it.
        is_out_of_order = np.minimum(space_above, space_below) < -tolerance
        crossing = np.flatnonzero(is_same_slab & is_out_of_order)
        share = space_above[crossing] / (space_above - space_below)[crossing]
        crossing_levels = cuts[slabs[crossing]] + share * np.diff(cuts)[slabs[crossing]]
        more_cuts = np.union1d(cuts, crossing_levels)
        if len(more_cuts) == len(cuts):
            break
        cuts = more_cuts

    is_uncovered = np.cumsum(strip.windings[edges])[:-1] == 0
    is_wide = ~is_same_slab | (space_above + space_below > tolerance)
    is_gap = is_uncovered & is_wide
    has_gap_before = np.append(True, is_gap)
    has_gap_after = np.append(is_gap, True)
    # The slice matters only if there are no pieces.
    is_border = (has_gap_before | has_gap_after)[: len(edges)]
    is_border &= np.diff(cuts)[slabs] > tolerance
    is_border &= edges < strip.real_count
    return _rejoined(edges, slabs, pieces, is_border)


def _cut_into_slabs(whole: Floats, cuts: Floats) -> tuple[Ints, Ints, Floats]:
    """Cut edges at some levels, and sort the pieces by slab and then from left to right.

    Return each piece's edge, its slab, and its ends in an array of shape ``(2, n, 2)``.
    """
    starts = whole[:, 0]
    ends = whole[:, 1]
    tops = _level(starts)
    bottoms = _level(ends)
    first_slabs = np.searchsorted(cuts, tops)
    stop_slabs = np.searchsorted(cuts, bottoms)
    check_size(int((stop_slabs - first_slabs).sum()) * 100, "the union's border")

    edges, slabs = expand(first_slabs, stop_slabs)
    shares = (cuts[[slabs, slabs + 1]] - tops[edges]) / (bottoms - tops)[edges]
    pieces = starts[edges] + shares[..., None] * (ends - starts)[edges]
    order = np.lexsort((pieces[..., 0].sum(axis=0), slabs))
    return edges[order], slabs[order], pieces[:, order]


def _rejoined(edges: Ints, slabs: Ints, pieces: Floats, is_kept: Bools) -> Floats:
    """Join an edge's kept pieces where they follow each other, which leaves far fewer."""
    kept = np.flatnonzero(is_kept)
    kept = kept[np.argsort(edges[kept], kind="stable")]
    is_break = np.ones(len(kept) + 1, dtype=bool)
    is_break[1:-1] = (np.diff(edges[kept]) != 0) | (np.diff(slabs[kept]) != 1)
    starts, ends = pieces
    firsts = kept[is_break[:-1]]
    lasts = kept[is_break[1:]]
    return np.stack([starts[firsts], ends[lasts]])


def _edges(polygons: list[list[Floats]]) -> tuple[Floats, Ints]:
    """The distinct edges, running downward, and their windings."""
    rows = []
    signs = []
    for rings in polygons:
        for number, ring in enumerate(rings):
            following = np.roll(ring, -1, axis=0)
            # The shoelace formula tells which way the ring runs. A hole counts the other way.
            area = np.sum((ring[:, 0] - following[:, 0]) * (ring[:, 1] + following[:, 1]))
            is_outer = number == 0
            sign = 1 if (area > 0) == is_outer else -1
            rows.append(np.stack([ring, following], axis=1))
            signs.append(np.full(len(ring), sign))
    edges, own_windings = _downward(np.concatenate(rows), np.concatenate(signs))

    # An edge that two neighbors share cancels out, which leaves far fewer to sort.
    edges, numbers = np.unique(edges, axis=0, return_inverse=True)
    windings = np.bincount(numbers.ravel(), own_windings).astype(np.int64)
    return edges[windings != 0], windings[windings != 0]


def _downward(edges: Floats, windings: Ints) -> tuple[Floats, Ints]:
    """Reverse the edges that run upward, which negates their windings."""
    is_upward = _level(edges[:, 0]) > _level(edges[:, 1])
    edges = np.where(is_upward[:, None, None], edges[:, ::-1], edges)
    windings = np.where(is_upward, -windings, windings)
    return edges, windings


def _level(points: Floats) -> Floats:
    return points[..., 1] + _TILT * points[..., 0]
