"""The statistics of groups of values: the points in a cell, or the cells of a zone or a window."""

import math
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from gridgeom._arrays.convert import (
    Array,
    Bools,
    Floats,
    Ints,
    array_of,
    magnitude,
    with_missing,
)
from gridgeom._arrays.values import equal_to
from gridgeom._errors import unknown_option

Statistic: TypeAlias = Literal["count", "sum", "mean", "std", "min", "max", "median", "mode"]
StatisticFunction: TypeAlias = Callable[[Array], object]

# A run at least this long is partitioned by itself for its median, and not sorted with the others.
_LONG_RUN = 100


def check_statistic(statistic: Any, values: Array | None, *, allows_function: bool = False) -> None:
    if callable(statistic) and allows_function:
        return
    if statistic not in get_args(Statistic):
        raise unknown_option("statistic", statistic, get_args(Statistic))
    if values is None or statistic == "count" or values.dtype.kind in "biuf":
        return
    if values.dtype.kind in "UST":
        if statistic != "mode":
            raise TypeError(f"the {statistic} needs real numbers; text has only a count and a mode")
        return
    wanted = "real numbers or text" if statistic == "mode" else "real numbers"
    raise TypeError(
        f"the {statistic} needs {wanted}, all of one kind, not {values.dtype}; grid.map(float) "
        "converts Python's objects, such as integers past 64 bits, and column.astype(str) makes "
        "text of categories"
    )


def values_to_summarize(values: object) -> tuple[Array, Bools]:
    """An array of the values, and where they are masked, None or NA, as pandas would see it."""
    array, missing = with_missing(values)
    if missing is None:
        missing = np.zeros(array.shape, bool)
    if isinstance(values, (list, tuple)) and _may_be_changed_by_nan(array):
        array = np.array(values, dtype=object)
    if array.dtype.kind in "mM":
        return array, missing | np.isnat(array)
    if array.dtype.kind not in "OT":
        return array, missing

    gaps = np.fromiter(map(is_gap, array.flat), bool, array.size)
    missing = missing | gaps.reshape(array.shape)
    return in_their_places(array[~missing].tolist(), ~missing), missing


def _may_be_changed_by_nan(array: Array) -> bool:
    """numpy reads ``["a", nan]`` as ``["a", "nan"]``, and ``[1, nan]`` as ``[1.0, nan]``."""
    return array.dtype.kind == "U" or (array.dtype.kind == "f" and bool(np.isnan(array).any()))


def is_gap(value: object) -> bool:
    # NaN and NaT do not equal themselves, and for pandas' NA the answer is NA.
    equals_itself: object = value == value
    return value is None or not (equals_itself is True or equals_itself is np.True_)


def counted(values: Array, exists: Bools | None) -> Bools | None:
    """Where the values exist and are not NaN; or None if that is everywhere."""
    if values.dtype.kind == "f" and np.isnan(values.max(initial=0)):
        return ~np.isnan(values) if exists is None else exists & ~np.isnan(values)
    if values.dtype == object:
        is_value = ~equal_to(values, math.nan)
        return is_value if exists is None else exists & is_value
    return exists


def sum_type(values: Array, most: int) -> Any:
    """The type in which to add up to ``most`` of the values. Integers stay exact in it."""
    if values.dtype.kind == "f":
        return np.float64
    return np.int64 if magnitude(values) * most < 2**63 else object


def midpoint(low: Array, high: Array) -> Floats:
    """A median, from the two middle values."""
    low = low.astype(np.float64, copy=False)
    high = high.astype(np.float64, copy=False)
    # Halving first keeps the sum of two huge values finite.
    with np.errstate(invalid="ignore"):
        return np.where(low == high, low, low / 2 + high / 2)


def numbered(values: Array) -> tuple[Array, Ints]:
    """Ascending values that include all of a flat array's, and each item's place among them."""
    is_letters = values.dtype == "U1"
    if len(values) and (values.dtype.kind in "iub" or is_letters):
        keys = values.view(np.uint32) if is_letters else values
        low = keys.min()
        span = int(keys.max()) - int(low)
        # Listing every integer in a short range is quicker than sorting.
        if span < max(len(keys), 256):
            levels = np.arange(span + 1).astype(low.dtype) + low
            if is_letters:
                levels = levels.view("U1")
            places = np.subtract(keys, low, dtype=np.int64, casting="unsafe")
            return levels, places
    return np.unique(values, return_inverse=True)


def overall(values: Array, exists: Bools | None, statistic: str) -> Any:
    """The sum, mean, min or max of a whole array, as a Python number."""
    if values.dtype == object:
        numbers = values.ravel().tolist() if exists is None else values[exists].tolist()
        if all(isinstance(number, Real) for number in numbers):
            return _of_python_numbers([each for each in numbers if each == each], statistic)
    check_statistic(statistic, values)
    is_counted = counted(values, exists)
    if is_counted is not None:
        values = values[is_counted]
    if statistic == "sum":
        dtype = sum_type(values, most=values.size)
        # With keepdims, even a sum of Python ints comes as an array, and so has item().
        return np.sum(values, dtype=dtype, keepdims=True).item()
    if not values.size:
        return math.nan
    if statistic == "mean":
        return values.mean(dtype=np.float64).item()
    extreme = values.min() if statistic == "min" else values.max()
    return extreme.item()


def _of_python_numbers(numbers: list[Any], statistic: str) -> Any:
    """For numbers that no type of numpy's can hold, such as fractions and very large integers."""
    numbers = [each.item() if isinstance(each, np.generic) else each for each in numbers]
    if statistic == "sum":
        return sum(numbers)
    if statistic == "mean":
        return float(sum(numbers) / len(numbers)) if numbers else math.nan
    extreme = min if statistic == "min" else max
    return extreme(numbers, default=math.nan)


def by_group(
    groups: Ints, values: Any, statistic: Any, size: int, *, is_sorted: bool = False
) -> tuple[Array, Ints]:
    """The statistic of each of ``size`` groups, which is zero for an empty one; and their counts.

    ``groups`` has the number of each value's group. With ``is_sorted``, the values are already in
    order of group and then of value.
    """
    counts = np.bincount(groups, minlength=size)
    if callable(statistic):
        ordered = values[np.argsort(groups, kind="stable")]
        results = applied_to_runs(statistic, ordered, counts)
        return in_their_places(results, counts > 0), counts
    return _by_name(groups, values, statistic, counts, is_sorted=is_sorted), counts


@np.errstate(invalid="ignore", over="ignore")
def _by_name(groups: Ints, values: Any, statistic: str, counts: Ints, *, is_sorted: bool) -> Array:
    if statistic == "count":
        return counts
    if statistic in ("median", "mode"):
        if not is_sorted:
            groups, values = _sorted_by_group(groups, values)
        return _median_or_mode(groups, values, statistic, counts)
    if statistic in ("min", "max"):
        return _min_or_max(groups, values, statistic, size=len(counts))
    if statistic == "sum" and values.dtype.kind != "f":
        return _exact_sums(groups, values, counts)
    return _sum_mean_or_std(groups, values, statistic, counts)


def _sorted_by_group(groups: Ints, values: Array) -> tuple[Ints, Array]:
    """Both arrays in order of group and then of value, by sorting one key that holds the two."""
    levels, places = numbered(values)
    groups, places = np.divmod(np.sort(groups * len(levels) + places), len(levels))
    return groups, levels[places]


def _median_or_mode(groups: Ints, ordered: Array, statistic: str, counts: Ints) -> Array:
    is_used = counts > 0
    found = _modes(groups, ordered) if statistic == "mode" else _medians(ordered, counts[is_used])
    results = np.zeros(len(counts), found.dtype)
    results[is_used] = found
    return results


def _min_or_max(groups: Ints, values: Array, statistic: str, *, size: int) -> Array:
    # ufunc.at is ten times as quick when both arrays have the very same, native type.
    values = values.astype(values.dtype.type, copy=False)
    results = np.zeros(size, values.dtype)
    # Each group starts from one of its own values.
    results[groups] = values
    extreme = np.minimum if statistic == "min" else np.maximum
    extreme.at(results, groups, values)
    return results


def _exact_sums(groups: Ints, integers: Array, counts: Ints) -> Array:
    dtype = sum_type(integers, most=int(counts.max(initial=0)))
    sums = np.zeros(len(counts), dtype)
    np.add.at(sums, groups, integers.astype(dtype))
    return sums


def _sum_mean_or_std(groups: Ints, values: Array, statistic: str, counts: Ints) -> Array:
    size = len(counts)
    floats = values.astype(np.float64, copy=False)
    # With no values at all, bincount gives integers.
    sums = np.bincount(groups, floats, size).astype(np.float64, copy=False)
    if statistic == "sum":
        return sums
    divisors = np.maximum(counts, 1)
    means: Array = sums / divisors
    if statistic == "mean":
        return means
    # The mean of the squares, less the square of the mean, would lose most of its digits.
    squares = (floats - means[groups]) ** 2
    deviations: Array = np.sqrt(np.bincount(groups, squares, size) / divisors)
    return deviations


@np.errstate(invalid="ignore", over="ignore")
def by_run(counts: Ints, values: Array, statistic: str) -> Array:
    """The statistic of each group, where groups of these sizes lie one after another.

    Adding up a run at a time is a fast path: scattering into one total waits on every addition.
    """
    if statistic == "median" and len(values) >= _LONG_RUN * len(counts):
        medians = applied_to_runs(_median_by_partition, values, counts)
        return in_their_places(medians, counts > 0)

    adds_floats = statistic == "mean" or (statistic == "sum" and values.dtype.kind == "f")
    if not adds_floats:
        groups = np.repeat(np.arange(len(counts)), counts)
        results, _ = by_group(groups, values, statistic, len(counts))
        return results

    starts = np.cumsum(counts) - counts
    is_used = counts > 0
    sums = np.zeros(len(counts))
    sums[is_used] = np.add.reduceat(values, starts[is_used], dtype=np.float64)
    return sums if statistic == "sum" else sums / np.maximum(counts, 1)


def applied_to_runs(function: StatisticFunction, values: Array, counts: Ints) -> list[Any]:
    """A function's result for each run that has values. The runs lie one after another."""
    lengths = counts[counts > 0]
    stops = np.cumsum(lengths)
    starts = stops - lengths
    runs = map(slice, starts.tolist(), stops.tolist())
    return [_one_value(function(values[run])) for run in runs]


def in_their_places(results: list[Any], has_result: Bools) -> Array:
    """An array with the results in their places, and zeros between."""
    found = array_of(results)
    array = np.zeros(has_result.shape, found.dtype)
    array[has_result] = found
    return array


def _one_value(result: Any) -> Any:
    if isinstance(result, np.ndarray) and result.ndim == 0:
        result = math.nan if np.ma.is_masked(result) else result[()]
    is_several = isinstance(result, Iterable) and not isinstance(result, (str, bytes))
    if result is None or is_several:
        raise TypeError(
            f"the statistic's function must return one value, such as a number, not {result!r}; "
            "for several statistics, make a call for each"
        )
    return result


def _median_by_partition(values: Array) -> float:
    """The fast path for one long run, which is not sorted but only split at its middle."""
    middle = len(values) // 2
    halves = np.partition(values, middle)
    high = halves[middle : middle + 1]
    low = high if len(values) % 2 else halves[:middle].max(keepdims=True)
    return float(midpoint(low, high)[0])


def _medians(ordered: Array, counts: Ints) -> Floats:
    starts = np.cumsum(counts) - counts
    return midpoint(ordered[starts + (counts - 1) // 2], ordered[starts + counts // 2])


def _modes(groups: Ints, ordered: Array) -> Array:
    """For each group that has values, the first of its longest runs of equal ones."""
    starts_run = np.ones(len(groups), dtype=bool)
    starts_run[1:] = (ordered[1:] != ordered[:-1]) | (groups[1:] != groups[:-1])
    starts = np.flatnonzero(starts_run)
    lengths = np.diff(starts, append=len(groups))

    group_of_run = groups[starts]
    longest = np.zeros(group_of_run.max(initial=0) + 1, np.int64)
    np.maximum.at(longest, group_of_run, lengths)
    candidates = starts[lengths == longest[group_of_run]]

    is_first_in_group = np.diff(groups[candidates], prepend=-1) > 0
    modes: Array = ordered[candidates[is_first_in_group]]
    return modes
