"""The border of a union of polygons, which may share sides or overlap.

Level lines through every vertex and every crossing cut the plane into slabs. Within a slab the
edges have an order from left to right, and counting along it finds the gaps that none covers.

A slab meets every edge that is level with it, which would be too many for a wide map. So the plane
is first cut into upright strips, and each strip has its own slabs.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gridgeom._arrays.convert import Floats, Ints
from gridgeom._arrays.ranges import expand
from gridgeom._limits import check_size

# The slabs are tilted by this slope, so that no likely edge runs along them.
_TILT = 0.2718281828
# There are enough strips to leave about this many pieces for each edge, and this many more in all.
_PIECES_PER_EDGE = 8
_FEW_PIECES = 10_000


def union_border(polygons: list[list[Floats]], *, tolerance: float) -> tuple[Floats, Floats]:
    """The starts and ends of the pieces of edges that have no polygon on one side.

    A gap between polygons that is no wider than ``tolerance`` is taken to be closed.
    """
    strips = _strips(*_edges(polygons), tolerance)
    found = [_border(edges, windings, real, tolerance) for edges, windings, real in strips]
    starts, ends = np.concatenate(found, axis=1)
    return starts, ends


def _strips(edges: Floats, windings: Ints, tolerance: float) -> Iterator[tuple[Floats, Ints, int]]:
    """For each strip: edges, their windings, and how many of them are parts of the real ones.

    The rest run along the strip's sides, and close the rings that it has cut.
    """
    levels = _level(edges)
    xs = edges[..., 0]
    pieces = np.diff(np.searchsorted(np.unique(levels), levels)).sum()
    places = np.unique(xs)
    count = pieces // (_PIECES_PER_EDGE * len(edges) + _FEW_PIECES)
    # The sides go through wide gaps between the vertices, so that no edge runs along one.
    runs = [run for run in np.array_split(places, count + 1) if len(run) > 1 and count]
    gaps = (run[np.diff(run).argmax() :][:2] for run in runs)
    middles = [(a + b) / 2 for a, b in gaps if b - a > 100 * max(tolerance, np.spacing(abs(a)))]
    sides = np.array([-np.inf, *middles, np.inf])
    firsts, lasts = np.searchsorted(middles, [xs.min(axis=1), xs.max(axis=1)])
    check_size(int((lasts + 1 - firsts).sum()) * 100, "the union's border")
    numbers, strips = expand(firsts, lasts + 1)
    order = np.argsort(strips, kind="stable")
    groups = np.split(numbers[order], np.searchsorted(strips[order], range(1, len(sides) - 1)))
    for group, (left, right) in zip(groups, pairwise(sides), strict=True):
        whole = edges[group]
        own = windings[group]
        cut = whole.copy()
        closing = [(cut, own)]
        # Along a side, the winding changes by that of each edge that crosses it.
        for side, is_past in (left, whole[..., 0] < left), (right, whole[..., 0] > right):
            which, end = np.nonzero(is_past)
            x, y = whole[which, 0].T
            dx, dy = np.diff(whole[which], axis=1)[:, 0].T
            points = np.stack([np.full(len(which), side), y + (side - x) / dx * dy], axis=1)
            cut[which, end] = points
            down = np.argsort(points[:, 1])
            between = np.stack([points[down[:-1]], points[down[1:]]], axis=1)
            closing.append((between, np.cumsum((own[which] * (2 * end - 1))[down])[:-1]))
        yield *_downward(*map(np.concatenate, zip(*closing, strict=True))), len(group)


def _border(whole: Floats, windings: Ints, real: int, tolerance: float) -> Floats:
    """The starts and the ends of the pieces of the first ``real`` edges that lie beside a gap."""
    starts = whole[:, 0]
    ends = whole[:, 1]
    tops = _level(starts)
    bottoms = _level(ends)
    cuts = np.unique([tops, bottoms])
    while True:
        firsts = np.searchsorted(cuts, tops)
        stops = np.searchsorted(cuts, bottoms)
        check_size(int((stops - firsts).sum()) * 100, "the union's border")
        edges, slabs = expand(firsts, stops)
        shares = (cuts[[slabs, slabs + 1]] - tops[edges]) / (bottoms - tops)[edges]
        pieces = starts[edges] + shares[..., None] * (ends - starts)[edges]
        order = np.lexsort((pieces[..., 0].sum(axis=0), slabs))
        edges = edges[order]
        slabs = slabs[order]
        pieces = pieces[:, order]
        # Two neighbors that are out of order at the top or the bottom of a slab cross within it.
        above, below = np.diff(pieces[..., 0])
        is_in_slab = slabs[1:] == slabs[:-1]
        crossing = np.flatnonzero(is_in_slab & (np.minimum(above, below) < -tolerance))
        share = above[crossing] / (above - below)[crossing]
        more = np.union1d(cuts, cuts[slabs[crossing]] + share * np.diff(cuts)[slabs[crossing]])
        if len(more) == len(cuts):
            break
        cuts = more
    is_gap = (np.cumsum(windings[edges])[:-1] == 0) & (~is_in_slab | (above + below > tolerance))
    is_border = (np.append(True, is_gap) | np.append(is_gap, True))[: len(edges)]
    is_border &= (np.diff(cuts)[slabs] > tolerance) & (edges < real)
    # An edge's pieces in one slab after another are joined again, which leaves far fewer.
    kept = np.flatnonzero(is_border)
    kept = kept[np.argsort(edges[kept], kind="stable")]
    is_apart = np.ones(len(kept) + 1, dtype=bool)
    is_apart[1:-1] = (np.diff(edges[kept]) != 0) | (np.diff(slabs[kept]) != 1)
    return np.stack([pieces[0, kept[is_apart[:-1]]], pieces[1, kept[is_apart[1:]]]])


def _edges(polygons: list[list[Floats]]) -> tuple[Floats, Ints]:
    """The distinct edges, running downward, and what crossing each adds to the count of covers."""
    rows = []
    signs = []
    for rings in polygons:
        for number, ring in enumerate(rings):
            following = np.roll(ring, -1, axis=0)
            area = np.sum((ring[:, 0] - following[:, 0]) * (ring[:, 1] + following[:, 1]))
            rows.append(np.stack([ring, following], axis=1))
            signs.append(np.full(len(ring), 1 if (area > 0) == (number == 0) else -1))
    edges, given = _downward(np.concatenate(rows), np.concatenate(signs))
    # An edge that two neighbors share cancels out, which leaves far fewer to sort.
    edges, numbers = np.unique(edges, axis=0, return_inverse=True)
    windings = np.bincount(numbers.ravel(), given).astype(np.int64)
    return edges[windings != 0], windings[windings != 0]


def _downward(edges: Floats, windings: Ints) -> tuple[Floats, Ints]:
    is_upward = _level(edges[:, 0]) > _level(edges[:, 1])
    return np.where(is_upward[:, None, None], edges[:, ::-1], edges), windings * (1 - 2 * is_upward)


def _level(points: Floats) -> Floats:
    return points[..., 1] + _TILT * points[..., 0]
