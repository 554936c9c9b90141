"""The statistics of groups of values that have weights."""

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints
from gridgeom._arrays.statistics import by_group, midpoint, numbered


@np.errstate(invalid="ignore", over="ignore")
def by_weighted_group(
    groups: Ints, values: Array, weights: Floats, statistic: str, *, size: int, tie: float
) -> Array:
    """The statistic of each of ``size`` groups, which is zero for an empty one.

    ``groups`` has the number of each value's group. Weights are positive, and two totals of them
    that differ by at most ``tie`` are equal.
    """
    if statistic in ("min", "max"):
        extremes, _ = by_group(groups, values, statistic, size)
        return extremes
    if statistic in ("median", "mode"):
        return _from_ordered(groups, values, weights, statistic, size=size, tie=tie)
    if statistic == "count":
        return np.bincount(groups, weights, size)
    floats = values.astype(np.float64, copy=False)
    if statistic == "sum":
        return np.bincount(groups, floats * weights, size)

    # With fractions of each group's weight, a mean of huge values does not overflow on the way.
    fractions = weights / np.bincount(groups, weights, size)[groups]
    means: Array = np.bincount(groups, floats * fractions, size)
    # Rounding could put a mean outside its values, so that level ground would not stay level.
    least, _ = by_group(groups, floats, "min", size)
    greatest, _ = by_group(groups, floats, "max", size)
    means = np.clip(means, least, greatest)
    if statistic == "mean":
        return means
    squares = (floats - means[groups]) ** 2
    return np.sqrt(np.bincount(groups, squares * fractions, size))


def _from_ordered(
    groups: Ints, values: Array, weights: Floats, statistic: str, *, size: int, tie: float
) -> Array:
    """The medians or the modes, which are found from each group's distinct values in order."""
    # One key holds a group and a value, so equal values in a group merge, and their weights add.
    levels, places = numbered(values)
    keys, key_of_each = np.unique(groups * len(levels) + places, return_inverse=True)
    weights = np.bincount(key_of_each, weights).astype(np.float64, copy=False)
    groups, places = np.divmod(keys, len(levels))
    values = levels[places]

    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    find = _modes if statistic == "mode" else _medians
    found = find(values, weights, starts, tie)
    results = np.zeros(size, found.dtype)
    results[groups[starts]] = found
    return results


def _medians(values: Array, weights: Floats, starts: Ints, tie: float) -> Array:
    """Where half of a group's weight lies on each side of a gap, the median is its midpoint."""
    lasts = np.append(starts[1:], len(values)) - 1
    running = np.cumsum(weights)
    before = running[starts] - weights[starts]
    halfway = (before + running[lasts]) / 2
    low = np.searchsorted(running, halfway - tie / 2, side="left")
    high = np.searchsorted(running, halfway + tie / 2, side="right")
    # A group that weighs less than the tie must still take its median from its own values.
    return midpoint(values[np.clip(low, starts, lasts)], values[np.clip(high, starts, lasts)])


def _modes(values: Array, weights: Floats, starts: Ints, tie: float) -> Array:
    """The least of each group's heaviest values."""
    lengths = np.diff(starts, append=len(values))
    heaviest = np.repeat(np.maximum.reduceat(weights, starts), lengths)
    candidates = np.flatnonzero(weights >= heaviest - tie)
    modes: Array = values[candidates[np.searchsorted(candidates, starts)]]
    return modes
