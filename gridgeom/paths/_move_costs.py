"""The price of every move, from the caller's function of the values at its two ends."""

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Floats, Ints, as_array
from gridgeom._arrays.exact import as_integers
from gridgeom._arrays.values import zeroed
from gridgeom._lattice.aliases import Offset
from gridgeom._lattice.description import negated
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.paths._edge_costs import Bounds, EdgeCosts, moved
from gridgeom.paths._options import MoveCost

_GIVEN_ARRAYS = (
    "move_cost is given arrays, with an item for each move, and not single values: use np.where "
    "in place of if, np.maximum in place of max, and & and | in place of and and or."
)


class MoveCosts(Bounds):
    """A table with a row for each cell and a column for each step, after one row that is unused."""

    def __init__(
        self,
        grid: AnyGrid[Any],
        is_open: Bools,
        steps: tuple[Offset, ...],
        function: MoveCost,
        edges: EdgeCosts | None,
    ) -> None:
        super().__init__()
        if not callable(function):
            raise TypeError(
                f"move_cost must be a function of (here, there, step), not {function!r}"
            )
        frame = grid._frame
        array = zeroed(grid.array, grid._exists)
        check_size((frame.size + 1) * len(steps) * 8, "the table of moves")
        if (frame.size + 1) * len(steps) >= 2**31:
            raise OverflowError("there are too many moves to give each its own cost")
        self.steps = steps
        self.function = function
        self.is_open = is_open
        # The difference of two unsigned or small integers, such as heights, must not wrap round.
        array = as_integers(array) if array.dtype.kind in "iu" else array
        self.values = grid._with(np.array(array, order="C"))
        self.precision = 0.0
        self._is_all_open = bool(is_open.all())
        self.rows = np.arange(1, frame.size + 1, dtype=np.int32) * np.int32(len(steps))
        # The searches never read the price of a move that a wall or the map's edge forbids.
        self.table = np.empty((frame.size + 1) * len(steps))
        self._by_cell = self.table[len(steps) :].reshape(frame.size, -1)
        for number, step in enumerate(steps):
            self._price_step(step, self._by_cell.reshape(*frame.shape, -1)[..., number])
        # The moves that edge_costs prices, which an edit leaves as they are.
        self._is_fixed = np.zeros(self._by_cell.shape, dtype=bool)
        for number, cells, prices in edges.entries if edges else ():
            self._by_cell[cells, number] = prices
            self._is_fixed[cells, number] = True
            self.include(prices)

    def priced(self, cells: Ints, values: Array) -> list[tuple[Ints, int, Floats]]:
        """The moves into and out of distinct, ascending cells, if those held these values.

        For each step, it gives the cells that the moves leave, the step's number and the prices.
        """
        frame = self.values._frame
        flat = self.values.array.ravel()
        is_open = self.is_open.ravel()

        def new_values(at: Ints) -> Array:
            places = np.searchsorted(cells, at) % len(cells)
            return np.where(cells[places] == at, values[places], flat[at])

        changes = []
        for number, step in enumerate(self.steps):
            starts = np.union1d(cells, moved(frame, cells, negated(step)))
            ends = moved(frame, starts, step)
            is_move = (starts >= 0) & (ends >= 0) & is_open[starts] & is_open[ends]
            starts = starts[is_move]
            ends = ends[is_move]
            prices = self._priced(new_values(starts), new_values(ends), step, starts.__getitem__)
            is_free = ~self._is_fixed[starts, number]
            changes.append((starts[is_free], number, prices[is_free]))
        return changes

    def change(self, cells: Ints, values: Array, moves: list[tuple[Ints, int, Floats]]) -> None:
        """Set some cells' values, and the prices that ``priced`` gave for them."""
        self.values.array.ravel()[cells] = values
        for starts, number, prices in moves:
            self._by_cell[starts, number] = prices
            self.include(prices)

    def _price_step(self, step: Offset, prices: Floats) -> None:
        """Fill in a step's price from each cell. Only moves between open cells are asked about."""
        frame = self.values._frame
        values = self.values.array
        is_open = self.is_open
        windows = list(frame.overlaps(step))
        # Where nothing is closed, whole windows are copied, which is faster than selecting cells.
        moves = [... if self._is_all_open else is_open[a] & is_open[b] for a, b in windows]

        def gather(array: Array, end: int) -> list[Array]:
            return [array[pair[end]][each] for pair, each in zip(windows, moves, strict=True)]

        def joined(parts: list[Array]) -> Array:
            return np.concatenate(parts, axis=None) if parts else np.empty(0)

        def start_of(move: int) -> Any:
            return joined(gather(np.arange(frame.size).reshape(frame.shape), 0))[move]

        here = gather(values, 0)
        found = self._priced(joined(here), joined(gather(values, 1)), step, start_of)
        self.include(found)
        for (window, _), each, left in zip(windows, moves, here, strict=True):
            prices[window][each] = found[: left.size].reshape(left.shape)
            found = found[left.size :]

    def _priced(
        self, here: Array, there: Array, step: Offset, start_of: Callable[[int], Any]
    ) -> Floats:
        """Call the function and check its answer. ``start_of`` tells which cell a move leaves."""
        if not len(here):
            return np.empty(0)
        offset = self.values._frame.lattice.make(*step)
        try:
            answer: Any = self.function(here, there, offset)
        except (AttributeError, TypeError, ValueError) as error:
            error.add_note(_GIVEN_ARRAYS)
            if re.search("truth value|scalars|unhashable|ndarray|size 1", str(error)):
                kind = ValueError if isinstance(error, ValueError) else TypeError
                raise kind(f"{_GIVEN_ARRAYS} It raised: {error}") from error
            raise
        answer = as_array(_without_false(answer))
        if answer.shape not in ((), here.shape) or answer.dtype.kind not in "biufO":
            raise ValueError(
                f"for the step {tuple(offset)}, move_cost must return one number or {len(here)}, "
                f"not an array of {answer.dtype} with shape {answer.shape}"
            )
        if answer.dtype.kind == "f":
            self.precision = max(self.precision, float(np.finfo(answer.dtype).eps))
        prices = (
            np.where(answer, 1.0, math.inf)
            if answer.dtype == bool
            else answer.astype(float, copy=False)
        )
        prices = np.broadcast_to(prices, here.shape)
        if not prices.min() >= 0:
            place = int(np.argmin(prices >= 0))
            start = self.values._locator.cell(int(start_of(place)))
            end = self.values.normalize(start + offset)
            raise ValueError(
                f"move_cost gave {prices[place]} for the move from {tuple(start)} to {tuple(end)}; "
                "a cost must be at least 0, and inf forbids a move"
            )
        return prices


def _without_false(answer: Any) -> Any:
    """Among numbers, numpy would read ``False`` as 0, which would make a move free."""
    if isinstance(answer, list) or (
        isinstance(answer, np.ndarray) and answer.dtype == object and answer.ndim
    ):
        return [math.inf if each is False or each is np.False_ else each for each in answer]
    return answer
