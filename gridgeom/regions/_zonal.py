"""Statistics by zone."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from gridgeom._arrays.statistics import (
    Statistic,
    StatisticFunction,
    by_group,
    check_statistic,
    counted,
    numbered,
)
from gridgeom._arrays.values import distinct
from gridgeom._limits import check_size
from gridgeom.grid._alignment import aligned, have_one_box
from gridgeom.grid._base import AnyGrid, checked_grid


def zonal(
    values: AnyGrid[Any], zones: AnyGrid[Any], *, statistic: Statistic | StatisticFunction = "mean"
) -> dict[Any, Any]:
    """Return a dict from each value of ``zones`` to a statistic of ``values`` over its cells.

    A cell is skipped if it is missing or NaN in either grid. A zone that is left with no values has
    a count and a sum of 0, and NaN for the other statistics.

    Parameters
    ----------
    zones
        A grid of the same cells, such as districts from a layout's ``rasterize``, areas from
        :func:`label`, or letters.
    statistic
        Sums of integers are exact. ``"std"`` is the standard deviation of the population.
        ``"mode"`` is the least of the commonest values, and takes text too. For any other
        statistic, such as a percentile, pass a function from a 1-D array of a zone's values to one
        value. It is not called for a zone that has none.

    Examples
    --------
    >>> rain, districts = Grid([[1, 2, 9, np.nan]]), Grid.from_text("aabb")
    >>> zonal(rain, districts), zonal(rain, districts, statistic="count")
    ({'a': 1.5, 'b': 9.0}, {'a': 2, 'b': 1})
    >>> zonal(rain, districts, statistic=lambda values: np.percentile(values, 75))
    {'a': 1.75, 'b': 9.0}
    """
    array = checked_grid(values, "values")._array
    exists = values._exists
    check_statistic(statistic, array, allows_function=True)
    check_size(checked_grid(zones, "zones")._array.size * 8, "the statistics")
    if not have_one_box(values, zones):
        array = aligned(zones, values, check_wrap=False)
        exists = None

    # An index of ``...`` takes every cell, with no copy.
    cells = ... if zones._exists is None else zones._exists
    names, groups = _zones(zones._array[cells].ravel())
    array = array[cells].ravel()
    if exists is not None:
        exists = exists[cells].ravel()
    is_counted = counted(array, exists)
    kept = ... if is_counted is None else is_counted
    found, counts = by_group(groups[kept], array[kept], statistic, len(names))

    results = found.astype(object)
    if statistic not in ("count", "sum"):
        results[counts == 0] = math.nan

    # A name that no cell has is not a zone, and neither is NaN.
    sizes = counts if is_counted is None else np.bincount(groups, minlength=len(names))
    used = np.flatnonzero(sizes)
    pairs = zip(names[used].tolist(), results[used].tolist(), strict=True)
    return {name: result for name, result in pairs if name == name}


def _zones(labels: Any) -> tuple[Any, Any]:
    """An array of values that include every label, and each label's place in it."""
    if labels.dtype != object:
        return numbered(labels)
    names, places = distinct(labels)
    return np.fromiter(names, object, len(names)), places
