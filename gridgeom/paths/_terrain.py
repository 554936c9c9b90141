"""A grid of costs and a set of moves, checked and made ready for the search."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Any, Generic, NamedTuple

import numpy as np

from gridgeom._core.exact import Array, Bools, Floats, Ints
from gridgeom._core.lattice import C, Offsets, Pair
from gridgeom._jit import ENDLESS
from gridgeom._limits import check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import checked_grid
from gridgeom.grid._moves import move_table, shape_of
from gridgeom.paths._spread import SETTLED, spread

# The loop reads these as they are. It is compiled for each, so others are converted.
_NATIVE_TYPES = tuple(map(np.dtype, ("uint8", "int32", "int64", "float32", "float64")))
# With more buckets than this, stepping over empty ones can cost more than a heap does.
_MOST_BUCKETS = 1024


class Spread(NamedTuple):
    """What a search found, by flat index. Only settled cells' entries mean anything."""

    state: Array
    total: Floats
    parent: Ints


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
        lattice = frame.lattice
        self.steps = (
            lattice.sides if directions is None else lattice.offsets(directions, frame.compass)
        )
        self.moves = move_table(frame, self.steps)
        self.diagonal_cost, self.cut_corners = float(diagonal_cost), bool(cut_corners)
        self.weights = tuple(
            self.diagonal_cost if is_diagonal else 1.0
            for _, _, is_diagonal in self.moves[0].tolist()
        )
        self.is_whole = costs.array.dtype.kind != "f" and all(w.is_integer() for w in self.weights)
        is_open, self.cheapest, self.dearest = _survey(costs, passable)
        self.is_open = np.empty(0, np.uint8) if is_open is None else is_open.ravel().view(np.uint8)
        array = costs.array.view(np.uint8) if costs.array.dtype == bool else costs.array
        dtype = array.dtype if array.dtype in _NATIVE_TYPES else np.float64
        self.costs = np.ascontiguousarray(array, dtype=dtype).ravel()

    def allows(self, flat: int) -> bool:
        return not len(self.is_open) or bool(self.is_open[flat])

    def search(self, sources: list[int], goal: int = -1, budget: float = math.inf) -> Spread:
        size = len(self.costs)
        starts = np.array(sorted({cell for cell in sources if self.allows(cell)}), dtype=np.int64)
        target, slopes = self._aim(sources[0], goal) if goal >= 0 else ((-1, 0, 0), (0.0,) * 4)

        def arguments() -> tuple[Any, ...]:
            return (
                self.costs,
                self.is_open,
                shape_of(self.frame),
                self.moves,
                self.diagonal_cost,
                self.cut_corners,
                starts,
                target,
                slopes,
                float(budget),
                *self._queue(aimed=goal >= 0),
                np.zeros(size, np.uint8),
                np.empty(size),
                np.empty(size if goal >= 0 else 0, np.int64),
            )

        if goal < 0 and budget == math.inf:
            given = arguments()
            settled = spread.run(size, *given, ENDLESS)
        else:
            settled, given = spread.run_until_done(arguments)
        found = Spread(*given[-3:])
        self._check_exact(found, goal, settled)
        return found

    def _check_exact(self, found: Spread, goal: int, settled: int) -> None:
        """Totals are floats, which hold whole numbers exactly up to 2**53."""
        limit = 2.0**53 if self.is_whole else math.inf
        if self.dearest * max(self.weights) * settled < limit:
            return
        wanted = slice(None) if goal < 0 else slice(goal, goal + 1)
        if np.any(found.total[wanted][found.state[wanted] == SETTLED] >= limit):
            raise OverflowError("a path's cost is too large to be exact; scale the costs down")

    def _queue(self, aimed: bool) -> tuple[int, float]:
        """How many buckets the search can use, if any, and the scale from keys to buckets."""
        least, most = self.cheapest * min(self.weights), self.dearest * max(self.weights)
        if self.is_whole:
            # Keys are whole numbers. One-way moves can raise the estimate by no more than they
            # could lower it, because it measures distance without sign.
            scale, reach = 1.0, 2 * most if aimed else most
        elif not aimed and least > 1e-300:
            # Buckets a little narrower than the cheapest move, so that every move leaves its own.
            scale = 1.001 / least
            reach = most * scale
        else:
            return 0, 1.0
        return (1 << int(reach + 2).bit_length(), scale) if reach + 2 < _MOST_BUCKETS else (0, 1.0)

    def _aim(self, start: int, goal: int) -> tuple[tuple[int, int, int], tuple[float, ...]]:
        """The goal on paper, and the two linear bounds on cost that say most about this trip."""
        frame = self.frame
        first_x, first_y = frame.phase & frame.row_stagger, frame.phase & frame.column_stagger
        (start_x, start_y), (goal_x, goal_y) = (
            frame.on_paper(*frame.to_offset(*divmod(cell, frame.width))) for cell in (start, goal)
        )
        x, y = abs(goal_x - start_x), abs(goal_y - start_y)
        bounds = _linear_bounds(tuple(frame.on_paper(*step) for step in self.steps), self.weights)
        best = sorted(bounds * 2 if len(bounds) < 2 else bounds, key=lambda b: b[0] * x + b[1] * y)
        slopes = tuple(self.cheapest * slope for bound in best[-2:] for slope in bound)
        return (goal, goal_x + first_x, goal_y + first_y), slopes


@lru_cache(maxsize=64)
def _linear_bounds(
    steps: tuple[Pair, ...], weights: tuple[float, ...]
) -> list[tuple[float, float]]:
    """The largest (u, v) such that ``u|x| + v|y|`` is at most the weight of every step (x, y).

    No move can lower such a measure of the way left by more than it costs, so it never
    overestimates, whatever the moves.
    """
    limits = {(abs(x), abs(y), Fraction(w)) for (x, y), w in zip(steps, weights, strict=True)}
    edges = [*limits, (-1, 0, Fraction(0)), (0, -1, Fraction(0))]
    corners = set()
    for (x1, y1, w1), (x2, y2, w2) in combinations(edges, 2):
        if determinant := x1 * y2 - x2 * y1:
            u, v = (w1 * y2 - w2 * y1) / determinant, (x1 * w2 - x2 * w1) / determinant
            if all(u * x + v * y <= w for x, y, w in edges):
                corners.add((u, v))
    return [
        (float(u), float(v))
        for u, v in sorted(corners)
        if not any(other != (u, v) and other[0] >= u and other[1] >= v for other in corners)
    ]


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
