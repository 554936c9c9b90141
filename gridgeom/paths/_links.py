"""Links: one-way moves between any two cells, such as stairs and portals."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom.grid._base import AnyGrid
from gridgeom.paths._edge_costs import Bounds, checked_prices, is_pair


class Links(Bounds):
    """The flat index of each link's start and end, and its cost."""

    def __init__(self, grid: AnyGrid[Any], given: Mapping[Any, float]) -> None:
        super().__init__()
        if not hasattr(given, "items"):
            raise TypeError("links must map pairs of cells to costs")
        cells = np.array([_ends(grid, key) for key in given.keys()], np.int64)
        costs = checked_prices(given, "a link's cost must be a number of at least 0; inf closes it")
        self.starts, self.ends = cells.reshape(-1, 2)[costs < math.inf].T
        self.costs = costs[costs < math.inf]
        self.include(self.costs)

    def between_states(
        self, layers: int, size: int, *, is_reversed: bool
    ) -> tuple[Ints, Ints, Floats]:
        """The starts in ascending order, the ends and the costs. A link stays in its layer."""
        starts, ends = (self.ends, self.starts) if is_reversed else (self.starts, self.ends)
        order = np.argsort(starts)
        firsts = np.arange(layers)[:, None] * size
        costs = np.tile(self.costs[order], layers)
        return (firsts + starts[order]).ravel(), (firsts + ends[order]).ravel(), costs

    def with_ends_priced(
        self, prices: tuple[Array, Floats] | None, size: int, steps: int
    ) -> tuple[Array, Floats]:
        """The prices for ``Graph.set_edges``, with a row for every cell at either end of a link.

        Such a row tells Dial's search that there are ways into the cell at different costs.
        """
        usual = np.full(steps, -1.0)
        cells = np.concatenate([self.starts, self.ends])
        rows, table = prices or (np.zeros(size, np.int32), usual)
        if not len(unpriced := cells[rows[cells] == 0]):
            return rows, table
        rows[unpriced] = len(table)
        return rows, np.concatenate([table, usual])


def _ends(grid: AnyGrid[Any], key: Any) -> tuple[int, int]:
    if not is_pair(key):
        raise TypeError(f"a key of links is a pair of cells, not {key!r}")
    try:
        return grid._flat(key[0]), grid._flat(key[1])
    except IndexError as error:
        raise IndexError(f"a link leaves the map: {error}") from None
