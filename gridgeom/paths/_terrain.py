"""A grid of costs and a set of moves, checked and made ready for the search."""

from __future__ import annotations

import math
from typing import Any, Generic, NamedTuple

import numpy as np

from gridgeom._core.exact import Array, Bools, Floats
from gridgeom._core.lattice import C, Offsets
from gridgeom._jit import ENDLESS
from gridgeom._limits import check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import checked_grid
from gridgeom.grid._moves import moves_on, shape_of
from gridgeom.paths._aim import NO_AIM, Aim, aim_at
from gridgeom.paths._spread import QUEUED, SETTLED, spread

# The loop reads these as they are. It is compiled for each, so others are converted.
_NATIVE_TYPES = tuple(map(np.dtype, ("uint8", "int32", "int64", "float32", "float64")))
# With more buckets than this, stepping over empty ones can cost more than a heap does.
_MOST_BUCKETS = 1024
_SAMPLES = 251


class Spread(NamedTuple):
    """What a search found, by flat index. Only settled cells' entries mean anything."""

    state: Array
    total: Floats
    parent: Array


class Terrain(Generic[C]):
    def __init__(
        self,
        costs: BaseGrid[C],
        passable: BaseGrid[C] | None,
        directions: Offsets,
        diagonal_cost: float,
        cut_corners: bool,
    ) -> None:
        self.frame = frame = checked_grid(costs, "costs")._frame
        check_size(costs.array.size * 8, "the search")
        if not 0 <= diagonal_cost < math.inf:
            raise ValueError(f"diagonal_cost must be finite and at least 0, not {diagonal_cost}")
        self.steps = frame.connections(directions)
        self.moves = moves_on(frame, self.steps)
        diagonals = [is_diagonal for *_, is_diagonal in self.moves.table[0]]
        self.diagonal_cost = float(diagonal_cost) if any(diagonals) else 1.0
        self.weights = tuple(self.diagonal_cost if each else 1.0 for each in diagonals)
        self.cut_corners = bool(cut_corners)
        self.is_whole = costs.array.dtype.kind != "f" and all(w.is_integer() for w in self.weights)
        is_open, self.cheapest, self.dearest = _survey(costs, passable)
        self.is_open = np.empty(0, np.uint8) if is_open is None else is_open.ravel().view(np.uint8)
        array = costs.array.view(np.uint8) if costs.array.dtype == bool else costs.array
        dtype = array.dtype if array.dtype in _NATIVE_TYPES else np.float64
        self.costs = np.ascontiguousarray(array, dtype=dtype).ravel()

    def allows(self, flat: int) -> bool:
        return not len(self.is_open) or bool(self.is_open[flat])

    def search(self, sources: list[int], goal: int = -1, budget: float = math.inf) -> Spread:
        size, costs = len(self.costs), self.costs
        starts = np.array(sorted({cell for cell in sources if self.allows(cell)}), dtype=np.int64)
        aim, is_wide = NO_AIM, goal < 0 and budget == math.inf
        if goal >= 0:
            aim = aim_at(
                self.frame, self.steps, self.weights, self.cheapest, sources[0], goal, self.is_whole
            )
            is_wide = aim.spans_the_map
            # An estimate slows each step. A weak one cannot repay that on a trip that meets most
            # cells anyway, or where it costs the search its buckets.
            if (is_wide or not self.is_whole) and self._queue(NO_AIM)[0] and self._is_rough():
                aim = NO_AIM
        if is_wide and costs.dtype.kind == "i" and self.dearest < 256:
            # More of the map stays in cache.
            costs = costs.astype(np.uint8)
        # The first way into a cell is best if all cost the same and cells settle strictly by cost.
        first_is_best = aim is NO_AIM and self.is_whole and self.diagonal_cost == 1

        def arguments() -> tuple[Any, ...]:
            return (
                costs,
                self.is_open,
                shape_of(self.frame),
                *self.moves,
                self.diagonal_cost,
                self.cut_corners,
                starts,
                goal,
                aim.terms,
                float(budget),
                QUEUED if first_is_best else SETTLED,
                *self._queue(aim),
                np.zeros(size, np.uint8),
                np.empty(size),
                np.empty(size if goal >= 0 else 0, np.int32 if size < 2**31 else np.int64),
            )

        if goal < 0 and is_wide:
            given = arguments()
            settled = spread.run(size, *given, ENDLESS)
        else:
            settled, given = spread.run_until_done(arguments)
        found = Spread(*given[-3:])
        self._check_exact(found, goal, settled)
        return found

    def _is_rough(self) -> bool:
        """Whether most open cells cost over twice the cheapest, which is what estimates assume."""
        # An odd stride keeps the sample from falling on a few columns of a round width.
        sample = slice(None, None, len(self.costs) // _SAMPLES | 1)
        costs = self.costs[sample]
        if len(self.is_open):
            costs = costs[self.is_open[sample] != 0]
        return bool(2 * np.count_nonzero(costs > 2 * self.cheapest) > len(costs))

    def _check_exact(self, found: Spread, goal: int, settled: int) -> None:
        """Totals are floats, which hold whole numbers exactly up to 2**53."""
        limit = 2.0**53 if self.is_whole else math.inf
        if self.dearest * max(self.weights) * settled < limit:
            return
        wanted = slice(None) if goal < 0 else slice(goal, goal + 1)
        if np.any(found.total[wanted][found.state[wanted] == SETTLED] >= limit):
            raise OverflowError("a path's cost is too large to be exact; scale the costs down")

    def _queue(self, aim: Aim) -> tuple[int, float, int]:
        """How many buckets the search can use, if any; the scale from keys to them; the first."""
        least, most = self.cheapest * min(self.weights), self.dearest * max(self.weights)
        if self.is_whole:
            # Keys are whole numbers. One-way moves can raise the estimate by no more than they
            # could lower it, because it measures distance without sign.
            scale, reach = 1.0, most if aim is NO_AIM else 2 * most
        elif aim is NO_AIM and least > 1e-300:
            # Buckets a little narrower than the cheapest move, so that every move leaves its own.
            scale = 1.001 / least
            reach = most * scale
        else:
            return 0, 1.0, 0
        if reach + 2 >= _MOST_BUCKETS:
            return 0, 1.0, 0
        buckets = 1 << int(reach + 2).bit_length()
        return buckets, scale, int(aim.at_start + 1e-6) % buckets


def _survey(
    costs: BaseGrid[Any], passable: BaseGrid[Any] | None
) -> tuple[Bools | None, float, float]:
    """Which cells are open (None if all are), and bounds on the cost of an open cell."""
    array, is_open = costs.array, costs._mask
    if passable is not None:
        allowed = checked_grid(passable, "passable")._flags("passable")
        mine, theirs = costs._frame, passable._frame
        if (mine.origin, mine.compass, mine.phase, array.shape) != (
            (theirs.origin, theirs.compass, theirs.phase, allowed.shape)
        ):
            raise ValueError("passable must have the same cells as costs; see costs.with_array")
        is_open = costs._existing(allowed)
    if array.dtype == bool:
        return array if is_open is None else array & is_open, 1.0, 1.0
    if array.dtype.kind not in "iuf":
        raise TypeError(
            f"costs must be a boolean or numeric grid, not one of {array.dtype}; "
            "for a maze, pass grid.isin(open_cells), and read digits with dtype=int"
        )
    low, high = float(array.min()), float(array.max())
    if high == math.inf or (is_open is not None and not low > 0):
        # What stands under a wall does not count.
        is_open = (array != math.inf) & (True if is_open is None else is_open)
        entered = array[is_open]
        low, high = (float(entered.min()), float(entered.max())) if entered.size else (1.0, 1.0)
    if not low >= 0:
        raise ValueError("costs must not be negative or NaN; inf, or passable=, makes a wall")
    if low == 0 and array.dtype.kind != "f" and passable is None:
        raise ValueError(
            "these integer costs hold a 0, which could be a wall or a free cell; pass "
            "passable=costs.with_array(costs.array > 0) for walls, or >= 0 for free cells"
        )
    return is_open, low, high
