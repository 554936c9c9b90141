"""Weighted sums over each cell's surroundings."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Number
from operator import add
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, as_array, as_buffer, magnitude
from gridgeom._arrays.exact import as_int64
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import Offset
from gridgeom._limits import check_size
from gridgeom.filters._footprints import kernel_entries, with_margin
from gridgeom.filters._stencils import Stencil
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import check_needs_no_fill

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped

K = TypeVar("K")

# This many cells are summed at a time, which is few enough to stay in the cache.
_BAND = 1 << 14


if TYPE_CHECKING:

    @overload
    def weighted_sum(
        grid: Untyped,
        weights: Mapping[K, float] | AnyGrid[Any] | ArrayLike,
        *,
        fill: float | None = None,
    ) -> Untyped: ...
    @overload
    def weighted_sum(
        grid: HasUntypedClass[G],
        weights: Mapping[K, float] | AnyGrid[Any] | ArrayLike,
        *,
        fill: float | None = None,
    ) -> G: ...


def weighted_sum(  # type: ignore[misc]
    grid: G, weights: Mapping[K, float] | AnyGrid[Any] | ArrayLike, *, fill: float | None = None
) -> G:
    """Return a grid in which each cell has the sum of ``weight * grid[cell + offset]``.

    Integers give int64, or raise ``OverflowError``, and anything else gives float64.

    Parameters
    ----------
    weights
        From offsets, directions or their names to numbers; or a grid whose coordinates are offsets.
        On squares and voxels it may also be an array with odd sides, whose middle is the center, as
        in ``scipy.ndimage.correlate``.
    fill
        The value of a cell that is outside the grid or missing; by default 0. A grid of numbers
        that has missing cells needs one, such as 0 for counts or NaN for heights.

    Examples
    --------
    >>> weighted_sum(Grid([[1, 2, 3]]), {"w": 10, (0, 0): 1}).array.tolist()
    [[1, 12, 23]]
    """
    frame = checked_grid(grid)._frame
    array = grid.array
    mask = grid._exists
    if array.dtype.kind not in "biufc":
        raise TypeError(
            f"the grid must hold numbers, not {array.dtype}; see grid.map and grid.isin"
        )
    check_size(array.size * 8, "the grid of sums")
    if fill is None:
        check_needs_no_fill(grid)
        fill = 0

    steps = []
    numbers = []
    number_types = set()
    for key, given in _by_offset(frame, weights).items():
        step = frame.offset(key)
        weight = _number(given)
        number_types.add(type(weight))
        # Zero times an infinite cell would spread NaN.
        if weight:
            steps.append(step)
            numbers.append(weight)
    fill = _number(fill)
    number_types.add(type(fill))

    dtype: Any = np.result_type(np.float64, array, *number_types)
    is_whole = array.dtype.kind in "biu" and number_types == {int}
    if is_whole:
        # Python's ints are used if any sum could overflow int64.
        largest_cell = magnitude(array if mask is None else array[mask])
        largest = max(largest_cell, abs(fill), 1)
        total_weight = max(sum(map(abs, numbers)), 1)
        dtype = np.int64 if largest * total_weight < 2**63 else object

    values = array.astype(np.uint8) if array.dtype == bool else array
    values = values.astype(dtype, copy=mask is not None)
    if mask is not None:
        values[~mask] = fill
    sums = sums_at(frame, values, steps, numbers, fill)
    if mask is not None:
        sums[~mask] = 0
    return grid._with(as_int64(sums) if is_whole else sums)


def sums_at(
    frame: Frame[Any], values: Array, steps: Sequence[Offset], weights: list[Any], fill: Any
) -> Array:
    """Each cell's weighted sum of the values at some steps from it, in the values' own type."""
    shifts = [[frame.short_shift(step, kind) for step in steps] for kind in frame.classes]
    add_up = _sums_of_floats if COMPILED and values.dtype == np.float64 else _sums_with_numpy
    return add_up(frame, values, shifts, weights, fill)


def _by_offset(frame: Frame[Any], weights: Any) -> Any:
    if hasattr(weights, "items"):
        return weights
    kernel = as_array(weights)
    if not kernel.ndim:
        raise TypeError("weights must map offsets to numbers, or be an array of numbers")
    return kernel_entries(frame, kernel)


def _number(value: Any) -> Any:
    """A weight or a fill as a Python int, float or complex."""
    if not isinstance(value, (Number, np.bool_)):
        raise TypeError(f"weights and fill must be numbers, not {value!r}")
    number: Any = value
    if np.iscomplexobj(number):
        return complex(number)
    return int(number) if isinstance(value, (Integral, np.bool_)) else float(number)


def _sums_with_numpy(
    frame: Frame[Any], values: Array, shifts: list[list[Index]], weights: list[Any], fill: Any
) -> Array:
    """``shifts`` has a list for each class of cells, with a shift for each weight."""
    reach, padded = with_margin(frame, values, shifts, fill)
    sums = np.zeros(frame.shape, values.dtype)
    for kind in frame.classes:
        starts = [tuple(map(add, reach, shift)) for shift in shifts[kind]]
        terms = list(zip(starts, weights, strict=True))
        _accumulate(frame, kind, padded, terms, sums)
    return sums


def _accumulate(
    frame: Frame[Any], kind: int, padded: Array, terms: list[tuple[Index, Any]], sums: Array
) -> None:
    """Add each weight times the part of ``padded`` from its start on, for one class of cells."""
    whole = tuple(slice(0, size) for size in frame.shape)
    own = frame.of_class(whole, kind)
    target = sums[own]
    if not target.size:
        return

    sources = []
    for start, weight in terms:
        window = tuple(
            slice(span.start + shift, span.stop + shift, span.step)
            for span, shift in zip(own, start, strict=True)
        )
        sources.append((padded[window], weight))

    row_size = math.prod(target.shape[1:])
    rows = max(_BAND // row_size, 1)
    for top in range(0, len(target), rows):
        band = np.zeros_like(target[top : top + rows])
        for source, weight in sources:
            part = source[top : top + rows]
            band += part if weight == 1 else part * weight
        target[top : top + rows] = band


def _sums_of_floats(
    frame: Frame[Any], values: Array, shifts: list[list[Index]], weights: list[Any], fill: Any
) -> Array:
    """The fast path when compiled. It reads the values where they lie, with no padded copy."""
    periods = [size if wraps else 0 for size, wraps in zip(frame.shape, frame.wraps, strict=True)]
    # The kernel works on three axes, so a plane is given to it as one layer.
    shape_3d = (1, *frame.shape)[-3:]
    periods_3d = (0, *periods)[-3:]
    flat = as_buffer(values, np.float64)
    numbers = np.array(weights, np.float64).data

    def summed(on_even_rows: list[Index], on_odd_rows: list[Index]) -> Array:
        shifts_3d = np.array([(0, *shift)[-3:] for shift in on_even_rows + on_odd_rows])
        stencil = Stencil(shape_3d, periods_3d, as_buffer(shifts_3d, np.int64), numbers, fill)
        sums = np.empty(frame.shape)
        stencil.apply(flat, sums.ravel().data)
        return sums

    if frame.spacing[-1] == 1:
        return summed(shifts[0], shifts[-1])
    # Flat-top hexes' classes take turns along a row, so every cell is summed both ways.
    even_shifts, odd_shifts = shifts
    sums = summed(even_shifts, even_shifts)
    odd_sums = summed(odd_shifts, odd_shifts)
    whole = tuple(slice(0, size) for size in frame.shape)
    odd_columns = frame.of_class(whole, kind=1)
    sums[odd_columns] = odd_sums[odd_columns]
    return sums
