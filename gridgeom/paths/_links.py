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

        is_open = costs < math.inf
        open_pairs = cells.reshape(-1, 2)[is_open]
        self.starts, self.ends = open_pairs.T
        self.costs = costs[is_open]
        self.include(self.costs)

    def between_states(
        self, layers: int, size: int, *, is_reversed: bool
    ) -> tuple[Ints, Ints, Floats]:
        """The starts in ascending order, the ends and the costs. A link stays in its layer."""
        starts, ends = (self.ends, self.starts) if is_reversed else (self.starts, self.ends)
        order = np.argsort(starts)

        # Each layer has a copy of every link.
        layer_offsets = np.arange(layers)[:, None] * size
        start_states = (layer_offsets + starts[order]).ravel()
        end_states = (layer_offsets + ends[order]).ravel()
        costs = np.tile(self.costs[order], layers)
        return start_states, end_states, costs

    def with_ends_priced(
        self, prices: tuple[Array, Floats] | None, size: int, steps: int
    ) -> tuple[Array, Floats]:
        """The prices for ``Graph.set_edges``, with a row for every cell at either end of a link.

        Such a row tells Dial's search that there are ways into the cell at different costs.
        """
        # A negative price leaves a move its usual cost.
        usual_row = np.full(steps, -1.0)
        if prices is None:
            rows = np.zeros(size, np.int32)
            table = usual_row
        else:
            rows, table = prices

        cells = np.concatenate([self.starts, self.ends])
        without_a_row = cells[rows[cells] == 0]
        if not len(without_a_row):
            return rows, table
        # They all share one new row.
        rows[without_a_row] = len(table)
        return rows, np.concatenate([table, usual_row])


def _ends(grid: AnyGrid[Any], key: Any) -> tuple[int, int]:
    if not is_pair(key):
        raise TypeError(f"a key of links is a pair of cells, not {key!r}")
    start, end = key
    try:
        return grid._flat(start), grid._flat(end)
    except IndexError as error:
        raise IndexError(f"a link leaves the map: {error}") from None
