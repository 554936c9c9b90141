"""A statistic of the cells around each cell."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Ints, as_ones
from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.statistics import Statistic, check_statistic, counted, numbered, sum_type
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import Offset
from gridgeom._limits import check_size
from gridgeom.filters._box_deviations import box_deviations
from gridgeom.filters._box_sums import box_sums
from gridgeom.filters._footprints import Footprint, footprint_offsets, is_box
from gridgeom.filters._morphology import as_window, extremes
from gridgeom.filters._weighted import sums_at
from gridgeom.filters._windows import by_listing, by_sorting_network
from gridgeom.grid._base import AnyGrid, G, checked_grid
from gridgeom.grid._frame import Frame

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped

# The sorting network may count a window's cells in a byte.
_LARGEST_NETWORK = 255
# Uncompiled, numpy lists a window of this many cells in the time that merging moments takes.
_MOST_LISTED = 500


if TYPE_CHECKING:

    @overload
    def focal(grid: Untyped, statistic: Statistic, *, footprint: Footprint = None) -> Untyped: ...
    @overload
    def focal(
        grid: HasUntypedClass[G], statistic: Statistic, *, footprint: Footprint = None
    ) -> G: ...


def focal(grid: G, statistic: Statistic, *, footprint: Footprint = None) -> G:  # type: ignore[misc]
    """Return a grid in which each cell has a statistic of the window around it.

    This is a median filter, a majority filter, a box blur or a moving sum, on any lattice. Cells
    that are outside the grid, missing or NaN are skipped. A window with no values has a count and a
    sum of 0, and NaN for the other statistics. Where the result's type has no NaN, that cell is
    missing from the result.

    Parameters
    ----------
    statistic
        One of the names that :func:`~gridgeom.regions.zonal` takes, but not a function. A sum of
        integers is int64, or an ``OverflowError``.
    footprint
        The window is ``grid[cell + offset]`` for each offset, as for :func:`erode`. By default, it
        is the cell and its neighbors. Over a ``Box``, only the median and the mode take much
        longer for a larger box.

    Examples
    --------
    >>> focal(Grid([[1, 2, 99, 4, 5]]), "median").array.tolist()
    [[1.5, 2.0, 4.0, 5.0, 4.5]]
    >>> print(focal(Grid.from_text("aabaacc"), "mode"))
    aaaaacc
    >>> print(focal(Grid([[1, 0, 2, 0, 3]]), "sum", footprint=square.Box((0, 0), (2, 0))))
    32533
    """
    array = checked_grid(grid)._array
    check_statistic(statistic, array)
    check_size(array.size * 8, "the grid")
    is_counted = counted(array, grid._exists)

    if statistic in ("count", "sum", "mean"):
        return grid._with(_by_adding(grid, is_counted, statistic, footprint))
    if statistic in ("min", "max"):
        result, is_empty = _by_extremes(grid, is_counted, statistic, footprint)
    elif statistic == "std":
        result, is_empty = _by_moments(grid, is_counted, footprint)
    else:
        offsets = _distinct_offsets(grid._frame, footprint)
        result, is_empty = _by_windows(grid, is_counted, statistic, offsets)

    if is_empty is None:
        return grid._with(result)
    is_empty = is_empty & grid.mask
    if is_empty.any():
        if result.dtype.kind != "f":
            return grid._rebuilt(array=result, mask=grid.mask & ~is_empty)
        result[is_empty] = math.nan
    return grid._with(result)


def _distinct_offsets(frame: Frame[Any], footprint: Any) -> tuple[Offset, ...]:
    return tuple(dict.fromkeys(footprint_offsets(frame, footprint)))


class _WindowSums:
    """Sums arrays over each cell's window, which has ``size`` cells.

    The window lies in the box from ``low`` to ``high``. A ``Box`` is listed only if it has to be.
    """

    def __init__(self, frame: Frame[Any], footprint: Any) -> None:
        self.frame = frame
        self._footprint = footprint
        if is_box(frame, footprint):
            self.low = footprint.low
            self.high = footprint.high
            self.size = footprint.area
            self.fills_box = True
            return

        offsets = self.offsets
        axes = list(zip(*offsets, strict=True))
        self.low = tuple(map(min, axes))
        self.high = tuple(map(max, axes))
        self.size = len(offsets)
        sides = (last + 1 - first for first, last in zip(self.low, self.high, strict=True))
        self.fills_box = frame.stagger is None and math.prod(sides) == self.size

    @cached_property
    def offsets(self) -> tuple[Offset, ...]:
        return _distinct_offsets(self.frame, self._footprint)

    def sums(self, values: Array, dtype: Any) -> Array:
        if values.dtype == bool:
            values = as_ones(values)
        values = values.astype(dtype, copy=False)
        if not self.fills_box:
            return sums_at(self.frame, values, self.offsets, weights=[1] * self.size, fill=0)
        return box_sums(self.frame, values, self.low, self.high)

    def counts(self, is_counted: Bools | None) -> Ints:
        ones = np.ones(self.frame.shape, dtype=bool) if is_counted is None else is_counted
        return as_int64(self.sums(ones, sum_type(ones, self.size)))


@np.errstate(invalid="ignore", over="ignore")
def _by_adding(
    grid: AnyGrid[Any], is_counted: Bools | None, statistic: str, footprint: Any
) -> Array:
    """The fast path for a count, a sum or a mean."""
    window = _WindowSums(grid._frame, footprint)
    if statistic == "count":
        return window.counts(is_counted)
    values = grid._array if is_counted is None else np.where(is_counted, grid._array, False)
    sums = window.sums(values, sum_type(values, window.size))
    if statistic == "mean":
        return sums.astype(np.float64, copy=False) / window.counts(is_counted)
    if sums.dtype != object:
        return sums
    # The sum around a missing cell is no part of the result, and must not overflow.
    return as_int64(np.where(grid.mask, sums, 0))


@np.errstate(invalid="ignore", over="ignore")
def _by_moments(
    grid: AnyGrid[Any], is_counted: Bools | None, footprint: Any
) -> tuple[Array, Bools | None]:
    """The fast path for the deviation over a box. An empty window's is NaN."""
    window = _WindowSums(grid._frame, footprint)
    is_quicker_to_list = not COMPILED and window.size <= _MOST_LISTED
    if not window.fills_box or is_quicker_to_list:
        return _by_windows(grid, is_counted, "std", window.offsets)
    values = grid._array.astype(np.float64, copy=False)
    if is_counted is not None:
        values = np.where(is_counted, values, math.nan)
    return box_deviations(grid._frame, values, window.low, window.high), None


def _by_extremes(
    grid: AnyGrid[Any], is_counted: Bools | None, statistic: str, footprint: Any
) -> tuple[Array, Bools | None]:
    """The fast path for a min or a max. It also says which windows are empty, if any can be."""
    is_greatest = statistic == "max"
    array = grid._array
    # Unless some cell is NaN, the cells that count are the grid's own mask, and not a copy of it.
    has_nan = is_counted is not grid._exists
    if is_counted is not None and has_nan:
        array = np.where(is_counted, array, -math.inf if is_greatest else math.inf)

    frame = grid._frame
    window = as_window(frame, footprint)
    result = extremes(grid._with(array), window, fill=None, is_greatest=is_greatest)
    center = (0,) * len(frame.shape)
    if not has_nan and center in window:
        return result, None

    # A window is empty unless the greatest of its flags is true.
    flags = grid._with(grid.mask if is_counted is None else is_counted)
    return result, ~extremes(flags, window, fill=None, is_greatest=True)


def _by_windows(
    grid: AnyGrid[Any], is_counted: Bools | None, statistic: str, offsets: tuple[Offset, ...]
) -> tuple[Array, Bools]:
    """The general way, which reads all of each window. It also says which windows are empty."""
    array = grid._array
    distinct_values = None
    if statistic == "mode" and array.dtype.kind != "f":
        # Text cannot go through a sorting network, and narrow numbers go through it sooner.
        distinct_values, places = numbered(array.ravel())
        narrowest = np.min_scalar_type(len(distinct_values) - 1)
        array = places.astype(narrowest).reshape(array.shape)

    suits_network = statistic != "std" and len(offsets) <= _LARGEST_NETWORK and array.itemsize <= 8
    find = by_sorting_network if COMPILED and suits_network else by_listing
    result, is_empty = find(grid._frame, array, is_counted, statistic, offsets)
    if distinct_values is not None:
        result = distinct_values.take(result, mode="clip")
    return result, is_empty
