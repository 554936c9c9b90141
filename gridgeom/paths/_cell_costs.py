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

_SAMPLES = 251


class CellCosts:
    """Each cell's code, and its cost where the code does not hold it."""

    def __init__(self, grid: AnyGrid[Any], passable: AnyGrid[Any] | None) -> None:
        array = grid.array
        check_size(array.size * 8, "the search")
        # The bounds hold for every open cell. A change to the map can only widen them.
        is_open, self.cheapest, self.dearest = _open_cells(grid, passable)
        self.gives_ints = array.dtype.kind != "f"
        # How far, as a fraction, a cost that is not whole may be from the number that was meant.
        self.precision = 0.0 if self.gives_ints else float(np.finfo(array.dtype).eps)
        self.has_walls = is_open is not None
        # Memory that is never written is never taken.
        self.exact: Floats = np.empty(array.size)
        self.codes = _small_costs(array, is_open, self.cheapest, self.dearest)
        self.all_small = self.codes is not None
        if self.codes is None:
            self.exact.reshape(array.shape)[...] = array
            self.codes = np.full(array.size, LOOK_UP, np.uint8)
            if is_open is not None:
                self.codes *= is_open.ravel()
        self.is_whole = self.all_small or self.gives_ints
        # The cost that all open cells had at first, if they shared one, and how many now differ.
        self._first_cost = self.cheapest if self.cheapest == self.dearest else None
        self._cells_that_differ = 0

    @property
    def uniform(self) -> float | None:
        """The cost of every open cell, if they are known to share one."""
        return None if self._cells_that_differ else self._first_cost

    def at(self, cell: int) -> float:
        code = self.codes.item(cell)
        return math.inf if code == WALL else self.exact.item(cell) if code == LOOK_UP else code

    def change(self, cell: int, cost: float) -> None:
        alike = self._first_cost, math.inf
        if self._first_cost is not None:
            self._cells_that_differ += (cost not in alike) - (self.at(cell) not in alike)
        if cost == math.inf:
            self.codes[cell] = WALL
            return
        self.cheapest = min(self.cheapest, cost)
        self.dearest = max(self.dearest, cost)
        if not cost.is_integer():
            self.is_whole = self.gives_ints = False
            if "dearest_fraction" in vars(self):
                self.dearest_fraction = max(self.dearest_fraction, cost)
        if cost.is_integer() and WALL < cost < LOOK_UP:
            self.codes[cell] = cost
        else:
            self.all_small = False
            self.exact[cell] = cost
            self.codes[cell] = LOOK_UP

    def change_all(self, cells: Ints, costs: Floats) -> None:
        """The same for distinct cells."""
        if self._first_cost is not None:
            self._cells_that_differ += self._differing(costs) - self._differing(
                self.as_floats(cells)
            )
        is_whole = costs == np.floor(costs)
        is_open = costs < math.inf
        is_small = is_whole & (costs > WALL) & (costs < LOOK_UP)
        self.cheapest = float(costs.min(initial=self.cheapest))
        self.dearest = float(costs.max(initial=self.dearest, where=is_open))
        if not is_whole.all():
            self.is_whole = self.gives_ints = False
            vars(self).pop("dearest_fraction", None)
        self.all_small = self.all_small and bool((is_small == is_open).all())
        self.exact[cells] = costs
        self.codes[cells] = np.where(is_small, costs, np.where(is_open, LOOK_UP, WALL))

    def recount(self) -> None:
        """Mend the one record that writing an edit twice would spoil."""
        self._cells_that_differ = self._differing(self.as_floats())

    def _differing(self, costs: Floats) -> int:
        return int(np.count_nonzero((costs != self._first_cost) & (costs < math.inf)))

    def as_floats(self, key: slice | Ints = slice(None)) -> Floats:
        codes = self.codes[key]
        costs = np.where(codes, codes, math.inf)
        return costs if self.all_small else np.where(codes == LOOK_UP, self.exact[key], costs)

    @cached_property
    def dearest_fraction(self) -> float:
        """A bound on the costs that are not whole, which is 0 if there are none."""
        costs = self.as_floats()
        return float(costs.max(where=costs != np.floor(costs), initial=0))

    @cached_property
    def typical(self) -> float:
        """About the median cost of an open cell."""
        if self.cheapest == self.dearest:
            return self.cheapest
        # An odd stride keeps the sample from falling on a few columns of a round width.
        sample = np.sort(self.as_floats(slice(None, None, len(self.codes) // _SAMPLES | 1)))
        return min(float(sample[np.count_nonzero(sample < math.inf) // 2]), self.dearest)


def _small_costs(array: Any, is_open: Bools | None, low: float, high: float) -> Any:
    """The costs as bytes, with 0 for a wall, if they are all whole and fit."""
    if array.dtype == bool:
        return as_ones(array if is_open is None else is_open).ravel()
    if not (low > WALL and high < LOOK_UP and low.is_integer() and high.is_integer()):
        return None
    entered = array if is_open is None else np.where(is_open, array, 0)
    codes = np.array(entered, dtype=np.uint8, order="C")
    return codes.ravel() if array.dtype.kind != "f" or np.array_equal(codes, entered) else None


def _open_cells(
    costs: AnyGrid[Any], passable: AnyGrid[Any] | None
) -> tuple[Bools | None, float, float]:
    """Which cells are open (None if all are), and bounds on the cost of an open cell."""
    array = costs.array
    is_open = costs._exists
    if passable is not None:
        allowed = flags(checked_grid(passable, "passable"), "passable")
        if not have_one_box(costs, passable):
            allowed = aligned(costs, passable, check_wrap=False)
        is_open = allowed if is_open is None else allowed & is_open
    if array.dtype == bool:
        return array if is_open is None else array & is_open, 1.0, 1.0
    if array.dtype.kind not in "iuf":
        raise TypeError(
            f"costs must be a boolean or numeric grid, not one of {array.dtype}; "
            "for a maze, pass grid.isin(open_cells), and read digits with dtype=int"
        )
    low, high = map(float, extremes_of(array))
    if high == math.inf or (is_open is not None and not 0 < low == high):
        # What stands under a wall does not count.
        is_open = (array != math.inf) & (True if is_open is None else is_open)
        entered = array[is_open]
        low, high = (float(entered.min()), float(entered.max())) if entered.size else (1.0, 1.0)
    if not low >= 0:
        raise ValueError("costs must not be negative or NaN; inf, or passable=, makes a wall")
    if low == 0 and array.dtype.kind != "f" and passable is None:
        raise ValueError(
            "these integer costs hold a 0, which could be a wall or a free cell; pass "
            "passable=costs > 0 for walls, or passable=costs >= 0 for free cells"
        )
    return is_open, low, high
