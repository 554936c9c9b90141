"""A grid of costs, checked and copied into the form that the kernels read."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Bools, Floats, Ints, as_ones, extremes_of
from gridgeom._limits import check_size
from gridgeom.grid._alignment import aligned, have_one_box
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._lookup import flags
from gridgeom.paths._graph import LOOK_UP, WALL

# About how many cells are looked at to estimate the median cost.
_SAMPLES = 251


class CellCosts:
    """The cost of each cell, by its flat index.

    ``codes`` has a byte for each cell: ``WALL``, or the cost itself if that is whole and small, or
    else ``LOOK_UP``, which means that the cost is in ``exact``.
    """

    def __init__(self, grid: AnyGrid[Any], passable: AnyGrid[Any] | None) -> None:
        array = grid.array
        check_size(array.size * 8, "the search")

        # The bounds hold for every open cell. A change to the map can only widen them.
        is_open, self.lowest, self.highest = _open_cells(grid, passable)
        self.has_walls = is_open is not None

        # The system gives an empty array no memory until it is written, so this is often free.
        self.exact: Floats = np.empty(array.size)
        self.codes = _small_costs(array, is_open, self.lowest, self.highest)
        self.all_small = self.codes is not None
        if self.codes is None:
            self.exact.reshape(array.shape)[...] = array
            self.codes = np.full(array.size, LOOK_UP, np.uint8)
            if is_open is not None:
                # WALL is 0, so this marks the walls.
                self.codes *= is_open.ravel()

        self.gives_ints = array.dtype.kind != "f"
        self.is_whole = self.all_small or self.gives_ints
        # The relative error that a cost may have from being rounded to the array's type.
        self.precision = 0.0 if self.gives_ints else float(np.finfo(array.dtype).eps)

        # The cost that all open cells had at first, if they shared one, and how many now differ.
        self._first_cost = self.lowest if self.lowest == self.highest else None
        self._cells_that_differ = 0

    @property
    def uniform(self) -> float | None:
        """The cost of every open cell, if they are known to share one."""
        return None if self._cells_that_differ else self._first_cost

    def at(self, cell: int) -> float:
        code = self.codes.item(cell)
        if code == WALL:
            return math.inf
        cost: float = self.exact.item(cell) if code == LOOK_UP else code
        return cost

    def change(self, cell: int, cost: float) -> None:
        """Set one cell's cost. An infinite cost makes it a wall."""
        if self._first_cost is not None:
            usual_costs = self._first_cost, math.inf
            if self.at(cell) not in usual_costs:
                self._cells_that_differ -= 1
            if cost not in usual_costs:
                self._cells_that_differ += 1

        if cost == math.inf:
            self.codes[cell] = WALL
            return

        self.lowest = min(self.lowest, cost)
        self.highest = max(self.highest, cost)
        is_whole = cost.is_integer()
        if not is_whole:
            self.is_whole = self.gives_ints = False
            # A cached property is among the attributes only once it has been computed.
            if "highest_fraction" in vars(self):
                self.highest_fraction = max(self.highest_fraction, cost)

        if is_whole and WALL < cost < LOOK_UP:
            self.codes[cell] = cost
        else:
            self.all_small = False
            self.exact[cell] = cost
            self.codes[cell] = LOOK_UP

    def change_all(self, cells: Ints, costs: Floats) -> None:
        """Set the costs of many cells, which must be distinct."""
        if self._first_cost is not None:
            differed = self._count_differing(self.as_floats(cells))
            self._cells_that_differ += self._count_differing(costs) - differed

        is_whole = costs == np.floor(costs)
        is_open = costs < math.inf
        is_small = is_whole & (costs > WALL) & (costs < LOOK_UP)

        self.lowest = float(costs.min(initial=self.lowest))
        self.highest = float(costs.max(initial=self.highest, where=is_open))
        if not is_whole.all():
            self.is_whole = self.gives_ints = False
            # Dropping a cached property makes its next use compute it again.
            vars(self).pop("highest_fraction", None)
        self.all_small = self.all_small and np.array_equal(is_small, is_open)

        self.exact[cells] = costs
        other_codes = np.where(is_open, LOOK_UP, WALL)
        self.codes[cells] = np.where(is_small, costs, other_codes)

    def recount(self) -> None:
        """Count the differing cells afresh, after an interrupted edit has been written again.

        That count is the only record here which writing an edit twice can spoil.
        """
        self._cells_that_differ = self._count_differing(self.as_floats())

    def _count_differing(self, costs: Floats) -> int:
        """How many of these are neither a wall nor the cost that all open cells had at first."""
        return int(np.count_nonzero((costs != self._first_cost) & (costs < math.inf)))

    def as_floats(self, key: slice | Ints = slice(None)) -> Floats:
        """The costs of some cells, or of all, with ``inf`` for a wall."""
        codes = self.codes[key]
        costs = np.where(codes, codes, math.inf)
        if self.all_small:
            return costs
        return np.where(codes == LOOK_UP, self.exact[key], costs)

    @cached_property
    def highest_fraction(self) -> float:
        """A bound on the costs that are not whole, which is 0 if there are none."""
        costs = self.as_floats()
        return float(costs.max(where=costs != np.floor(costs), initial=0))

    @cached_property
    def typical(self) -> float:
        """About the median cost of an open cell."""
        if self.lowest == self.highest:
            return self.lowest
        # An odd stride keeps the sample from falling on a few columns of a round width.
        stride = (len(self.codes) // _SAMPLES) | 1
        sample = np.sort(self.as_floats(slice(None, None, stride)))
        open_count = np.count_nonzero(sample < math.inf)
        median = float(sample[open_count // 2])
        # The median is infinite if the sample holds only walls.
        return min(median, self.highest)


def _small_costs(array: Any, is_open: Bools | None, low: float, high: float) -> Any:
    """The costs as bytes, with 0 for a wall, or None unless they are all whole and fit."""
    if array.dtype == bool:
        return as_ones(array if is_open is None else is_open).ravel()
    if not (low > WALL and high < LOOK_UP and low.is_integer() and high.is_integer()):
        return None

    costs = array if is_open is None else np.where(is_open, array, WALL)
    codes = np.array(costs, dtype=np.uint8, order="C")
    has_fractions = array.dtype.kind == "f" and not np.array_equal(codes, costs)
    return None if has_fractions else codes.ravel()


def _open_cells(
    costs: AnyGrid[Any], passable: AnyGrid[Any] | None
) -> tuple[Bools | None, float, float]:
    """Which cells are open (None if all are), and bounds on the cost of an open cell."""
    array = costs.array
    is_open = _allowed_cells(costs, passable)
    if array.dtype == bool:
        is_open = array if is_open is None else array & is_open
        return is_open, 1.0, 1.0
    if array.dtype.kind not in "iuf":
        raise TypeError(
            f"costs must be a boolean or numeric grid, not one of {array.dtype}; "
            "for a maze, pass grid.isin(open_cells), and read digits with dtype=int"
        )

    low, high = map(float, extremes_of(array))
    is_one_positive_cost = 0 < low == high
    if high == math.inf or (is_open is not None and not is_one_positive_cost):
        # The value in a closed cell may be anything, so the bounds must leave such cells out.
        is_open = array != math.inf if is_open is None else (array != math.inf) & is_open
        open_costs = array[is_open]
        if open_costs.size:
            low = float(open_costs.min())
            high = float(open_costs.max())
        else:
            low = high = 1.0

    if not low >= 0:
        raise ValueError("costs must not be negative or NaN; inf, or passable=, makes a wall")
    if low == 0 and array.dtype.kind != "f" and passable is None:
        raise ValueError(
            "these integer costs hold a 0, which could be a wall or a free cell; pass "
            "passable=costs > 0 for walls, or passable=costs >= 0 for free cells"
        )
    return is_open, low, high


def _allowed_cells(costs: AnyGrid[Any], passable: AnyGrid[Any] | None) -> Bools | None:
    """Which cells exist and are passable, whatever they cost. None stands for all."""
    exists = costs._exists
    if passable is None:
        return exists
    is_passable = flags(checked_grid(passable, "passable"), "passable")
    if not have_one_box(costs, passable):
        is_passable = aligned(costs, passable, check_wrap=False)
    return is_passable if exists is None else is_passable & exists
