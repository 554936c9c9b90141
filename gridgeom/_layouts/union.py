"""The border of a union of polygons, which may share sides or overlap.

Level lines through every vertex and every crossing cut the plane into slabs. Within a slab the
edges have an order from left to right, and counting along it finds the gaps that none covers.
"""

import numpy as np

from gridgeom._arrays.convert import Floats, Ints
from gridgeom._lattice.shapes import expand
from gridgeom._limits import check_size

# The slabs are tilted by this slope, so that no likely edge runs along them.
_TILT = 0.2718281828


def union_border(polygons: list[list[Floats]], *, tolerance: float) -> tuple[Floats, Floats]:
    """The starts and ends of the pieces of edges that have no polygon on one side.

    A gap between polygons that is no wider than ``tolerance`` is taken to be closed.
    """
    starts, ends, windings = _edges(polygons)
    tops, bottoms = _level(starts), _level(ends)
    cuts = np.unique([tops, bottoms])
    while True:
        firsts, stops = np.searchsorted(cuts, tops), np.searchsorted(cuts, bottoms)
        check_size(int((stops - firsts).sum()) * 100, "the union's border")
        edges, slabs = expand(firsts, stops)
        shares = (cuts[[slabs, slabs + 1]] - tops[edges]) / (bottoms - tops)[edges]
        pieces = starts[edges] + shares[..., None] * (ends - starts)[edges]
        order = np.lexsort((pieces[..., 0].sum(axis=0), slabs))
        edges, slabs, pieces = edges[order], slabs[order], pieces[:, order]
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
    is_border &= np.diff(cuts)[slabs] > tolerance
    return pieces[0, is_border], pieces[1, is_border]


def _edges(polygons: list[list[Floats]]) -> tuple[Floats, Floats, Ints]:
    """The distinct edges, running downward, and what crossing each adds to the count of covers."""
    rows, signs = [], []
    for rings in polygons:
        for number, ring in enumerate(rings):
            following = np.roll(ring, -1, axis=0)
            area = np.sum((ring[:, 0] - following[:, 0]) * (ring[:, 1] + following[:, 1]))
            rows.append(np.stack([ring, following], axis=1))
            signs.append(np.full(len(ring), 1 if (area > 0) == (number == 0) else -1))
    edges = np.concatenate(rows)
    is_upward = _level(edges[:, 0]) > _level(edges[:, 1])
    edges[is_upward] = edges[is_upward, ::-1]
    # An edge that two neighbors share cancels out, which leaves far fewer to sort.
    edges, numbers = np.unique(edges, axis=0, return_inverse=True)
    windings = np.bincount(numbers.ravel(), np.concatenate(signs) * (1 - 2 * is_upward)).astype(
        np.int64
    )
    return edges[windings != 0, 0], edges[windings != 0, 1], windings[windings != 0]


def _level(points: Floats) -> Floats:
    return points[:, 1] + _TILT * points[:, 0]
