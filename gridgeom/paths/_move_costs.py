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
from gridgeom.paths._edge_costs import Bounds, EdgeCosts, StepPrices, moved
from gridgeom.paths._options import MoveCost

_GIVEN_ARRAYS = (
    "move_cost is given arrays, with an item for each move, and not single values: use np.where "
    "in place of if, np.maximum in place of max, and & and | in place of and and or."
)
# Parts of the errors that a function written for single values raises when it is given arrays.
_EXPECTED_SINGLE_VALUES = "truth value|scalars|unhashable|ndarray|size 1"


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
        row_length = len(steps)
        table_size = (frame.size + 1) * row_length
        check_size(table_size * 8, "the table of moves")
        if table_size >= 2**31:
            raise OverflowError("there are too many moves to give each its own cost")

        self.steps = steps
        self.function = function
        self.is_open = is_open
        self._is_all_open = bool(is_open.all())
        # The relative error that a price may have from being rounded to its array's type.
        self.precision = 0.0

        # The difference of two unsigned or small integers, such as heights, must not wrap round.
        if array.dtype.kind in "iu":
            array = as_integers(array)
        self.values = grid._with(np.array(array, order="C"))

        self.rows = np.arange(1, frame.size + 1, dtype=np.int32) * np.int32(row_length)
        # The searches never read the price of a move that a wall or the map's edge forbids.
        self.table = np.empty(table_size)
        self._by_cell = self.table[row_length:].reshape(frame.size, -1)
        by_place = self._by_cell.reshape(*frame.shape, -1)
        for number, step in enumerate(steps):
            self._fill_step(step, by_place[..., number])

        # The moves that edge_costs prices, which an edit leaves as they are.
        self._is_fixed = np.zeros(self._by_cell.shape, dtype=bool)
        if edges is not None:
            for number, starts, prices in edges.entries:
                self._by_cell[starts, number] = prices
                self._is_fixed[starts, number] = True
                self.include(prices)

    def prices_after_edit(self, cells: Ints, values: Array) -> list[StepPrices]:
        """Price the moves into and out of some cells as if those held these values.

        The cells must be distinct and ascending. Nothing is written until ``change`` is called.
        """
        frame = self.values._frame
        old_values = self.values.array.ravel()
        is_open = self.is_open.ravel()

        def new_values(wanted: Ints) -> Array:
            # The remainder keeps a place past the last edited cell in range.
            places = np.searchsorted(cells, wanted) % len(cells)
            is_edited = cells[places] == wanted
            return np.where(is_edited, values[places], old_values[wanted])

        changes = []
        for number, step in enumerate(self.steps):
            cells_before = moved(frame, cells, negated(step))
            starts = np.union1d(cells, cells_before)
            ends = moved(frame, starts, step)
            is_move = (starts >= 0) & (ends >= 0) & is_open[starts] & is_open[ends]
            starts = starts[is_move]
            ends = ends[is_move]

            prices = self._prices(new_values(starts), new_values(ends), step, start_of=starts.item)
            may_change = ~self._is_fixed[starts, number]
            changes.append(StepPrices(number, starts[may_change], prices[may_change]))
        return changes

    def change(self, cells: Ints, values: Array, new_prices: list[StepPrices]) -> None:
        """Set some cells' values, and the prices that ``prices_after_edit`` gave for them."""
        self.values.array.ravel()[cells] = values
        for number, starts, prices in new_prices:
            self._by_cell[starts, number] = prices
            self.include(prices)

    def _fill_step(self, step: Offset, column: Floats) -> None:
        """Fill in a step's price from each cell. Only moves between open cells are asked about."""
        frame = self.values._frame
        values = self.values.array
        # Each cell of an end window is one step from the matching cell of its start window.
        overlaps = frame.overlaps(step)
        start_windows = [start for start, _ in overlaps]
        end_windows = [end for _, end in overlaps]

        # These pick the moves out of each window. Where nothing is closed, whole windows are
        # copied, which is faster than selecting cells.
        selections: list[Any]
        if self._is_all_open:
            selections = [...] * len(overlaps)
        else:
            selections = [self.is_open[start] & self.is_open[end] for start, end in overlaps]

        def gather(array: Array, windows: list[Any]) -> list[Array]:
            pairs = zip(windows, selections, strict=True)
            return [array[window][selection] for window, selection in pairs]

        def start_of(move: int) -> Any:
            cells = np.arange(frame.size).reshape(frame.shape)
            return _joined(gather(cells, start_windows))[move]

        parts = gather(values, start_windows)
        here = _joined(parts)
        there = _joined(gather(values, end_windows))
        prices = self._prices(here, there, step, start_of=start_of)
        # These are as large as the grid, and ``include`` makes another such array.
        del here, there
        self.include(prices)

        # Each window takes its share of the prices, in the order in which they were gathered.
        for window, selection, part in zip(start_windows, selections, parts, strict=True):
            column[window][selection] = prices[: part.size].reshape(part.shape)
            prices = prices[part.size :]

    def _prices(
        self, here: Array, there: Array, step: Offset, *, start_of: Callable[[int], Any]
    ) -> Floats:
        """Call the function and check its answer. ``start_of`` tells which cell a move leaves."""
        if not len(here):
            return np.empty(0)
        offset = self.values._frame.lattice.make(*step)
        answer = as_array(_without_false(self._call(here, there, offset)))
        if answer.shape not in ((), here.shape) or answer.dtype.kind not in "biufO":
            raise ValueError(
                f"for the step {tuple(offset)}, move_cost must return one number or {len(here)}, "
                f"not an array of {answer.dtype} with shape {answer.shape}"
            )

        if answer.dtype.kind == "f":
            self.precision = max(self.precision, float(np.finfo(answer.dtype).eps))
        if answer.dtype == bool:
            answer = np.where(answer, 1.0, math.inf)
        prices = np.broadcast_to(answer.astype(float, copy=False), here.shape)

        # The test is written so that NaN fails it too.
        if not prices.min() >= 0:
            bad_move = int(np.argmin(prices >= 0))
            start = self.values._locator.cell(int(start_of(bad_move)))
            end = self.values.normalize(start + offset)
            raise ValueError(
                f"move_cost gave {prices[bad_move]} for the move from {tuple(start)} to "
                f"{tuple(end)}; a cost must be at least 0, and inf forbids a move"
            )
        return prices

    def _call(self, here: Array, there: Array, offset: Any) -> Any:
        """Call the function. If it fails, explain that it is given arrays."""
        try:
            return self.function(here, there, offset)
        except (AttributeError, TypeError, ValueError) as error:
            error.add_note(_GIVEN_ARRAYS)
            if re.search(_EXPECTED_SINGLE_VALUES, str(error)):
                kind = ValueError if isinstance(error, ValueError) else TypeError
                raise kind(f"{_GIVEN_ARRAYS} It raised: {error}") from error
            raise


def _joined(parts: list[Array]) -> Array:
    """The items of all the parts, as one flat array."""
    return np.concatenate(parts, axis=None) if parts else np.empty(0)


def _without_false(answer: Any) -> Any:
    """Replace ``False`` with ``inf``. Among numbers, numpy would read it as 0, a free move."""
    is_object_array = isinstance(answer, np.ndarray) and answer.dtype == object and answer.ndim > 0
    if isinstance(answer, list) or is_object_array:
        return [math.inf if each is False or each is np.False_ else each for each in answer]
    return answer
