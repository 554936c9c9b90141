"""A grid as an argument to numpy.

numpy is given ``grid.to_numpy()``, in which a missing cell is NaN. There are two exceptions:
reductions leave missing cells out, and functions that work cell by cell mask them in the result.
"""

import inspect
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._arrays.values import filled, zeroed
from gridgeom.grid._arithmetic import Operator
from gridgeom.grid._lookup import flags
from gridgeom.grid._operators import Operators
from gridgeom.grid._stored import Stored

# The ufuncs that a numpy scalar calls when it is on the left of an operator.
_OPERATORS: dict[np.ufunc, Operator] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
    np.divide: operator.truediv,
    np.floor_divide: operator.floordiv,
    np.remainder: operator.mod,
    np.power: operator.pow,
    np.bitwise_and: operator.and_,
    np.bitwise_or: operator.or_,
    np.bitwise_xor: operator.xor,
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.greater: operator.gt,
    np.greater_equal: operator.ge,
}

# Reductions that take a masked array, and so can leave missing cells out along an axis too.
_ALONG_AXES = {np.all, np.any, np.amax, np.amin, np.max, np.mean, np.min, np.prod, np.std}
_ALONG_AXES |= {np.sum, np.var}
_PLACES = {np.argmax, np.argmin, np.nanargmax, np.nanargmin}
_REDUCTIONS = _ALONG_AXES | _PLACES | {np.average, np.histogram, np.median}
_REDUCTIONS |= {np.nanmax, np.nanmean, np.nanmedian, np.nanmin, np.nanprod, np.nanstd, np.nansum}
_REDUCTIONS |= {np.nanvar, np.nanpercentile, np.nanquantile, np.percentile, np.quantile, np.ptp}
_REDUCTIONS |= {np.unique, np.unique_counts, np.unique_values, np.histogram_bin_edges}
# With any of these options, a reduction depends on where each cell is.
_BY_PLACE = {"axis", "keepdims", "return_index", "return_inverse", "weights", "where"}
# A zero adds nothing to these, or they read no values at all.
_IGNORE_ZEROS = {np.argwhere, np.count_nonzero, np.flatnonzero, np.nonzero, np.linalg.norm}
_IGNORE_ZEROS |= {np.trace, np.empty_like, np.full_like, np.ones_like, np.zeros_like}
_IGNORE_ZEROS |= {np.iscomplexobj, np.ndim, np.shape, np.size}
# These work cell by cell, as a ufunc does: on all their arrays, or only on the first.
_LIKE_UFUNCS = {np.clip, np.isclose, np.where}
_CELL_BY_CELL = {np.around, np.astype, np.digitize, np.interp, np.isin, np.round}


def with_scalar_on_left(ufunc: np.ufunc, inputs: tuple[Any, ...]) -> Any:
    """The grid, if this is the call that numpy makes for ``scalar + grid`` or the like; or None."""
    left, right = inputs[0], inputs[-1]
    is_scalar = isinstance(left, (np.generic, np.ndarray)) and not left.ndim
    if not (is_scalar and isinstance(right, Operators) and isinstance(right, Stored)):
        return None
    if ufunc in (np.equal, np.not_equal):
        return right == left[()] if ufunc is np.equal else right != left[()]
    if ufunc in _OPERATORS and left.dtype.kind in "biufc" and right._array.dtype.kind in "biufcO":
        return right._combined(_OPERATORS[ufunc], left[()], right)
    return None


def call_ufunc(ufunc: np.ufunc, method: str, inputs: Sequence[Any], options: dict[str, Any]) -> Any:
    """Call a ufunc on the grids' arrays. Where cells are missing, the result is a masked array."""
    if any(isinstance(each, Stored) for each in options.get("out", ())):
        return NotImplemented
    if isinstance(options.get("where"), Stored):
        options["where"] = flags(options["where"], "where")
    if not (masks := list(_masks(inputs))):
        arrays = [each._array if isinstance(each, Stored) else each for each in inputs]
        return getattr(ufunc, method)(*arrays, **options)
    if ufunc.signature or method not in ("__call__", "reduce"):
        raise _would_count(ufunc.__name__ if ufunc.signature else f"{ufunc.__name__}.{method}")
    exists = reduce(operator.and_, masks)
    if method == "reduce":
        exists = exists & options.pop("where", True)
        return _reduced(ufunc, _with_zeros(inputs[0]), exists, options)
    if "out" in options:
        options["where"] = exists & options.get("where", True)
        return _call(ufunc, inputs, options, _with_a_real_value)
    results = _call(ufunc, inputs, options, _with_a_real_value)
    if ufunc.nout > 1:
        return tuple(_masked(each, exists) for each in results)
    return _masked(results, exists)


def call_function(function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Call any other numpy function on the grids' arrays."""
    if not (masks := list(_masks([*arguments, *options.values()]))):
        return _call(function, arguments, options, _with_nan)
    names = _parameters(function)
    grid, *rest = arguments or [options.pop(names[0], None)]
    named = dict(zip(names[1:], rest, strict=False)) | options
    used = {name for name, each in named.items() if _is_in_use(name, each)}
    is_only_one = isinstance(grid, Stored) and grid._exists is not None and len(masks) == 1
    if is_only_one and function in _REDUCTIONS and not used & _BY_PLACE:
        found = function(grid._array[masks[0]], *rest, **options)
        return np.flatnonzero(masks[0])[found] if function in _PLACES else found
    if is_only_one and function in _ALONG_AXES and "where" not in used:
        return function(np.ma.array(_with_zeros(grid), mask=~masks[0]), *rest, **options)
    # In a norm of negative order, a zero outweighs every other value.
    is_negative = not isinstance(order := named.get("ord") or 0, str) and order < 0
    ignores_zeros = function in _IGNORE_ZEROS or (function is np.where and not rest)
    if (is_only_one and ignores_zeros and not is_negative) or function is np.vdot:
        return _call(function, (grid, *rest), options, _with_zeros)
    is_cell_by_cell = function in _LIKE_UFUNCS or (is_only_one and function in _CELL_BY_CELL)
    if is_cell_by_cell and "out" not in used:
        result = _call(function, (grid, *rest), options, _with_a_real_value)
        return _masked(result, reduce(operator.and_, masks))
    with np.errstate(invalid="ignore"):
        result = _call(function, (grid, *rest), options, _with_nan)
    if not _can_show_nan(result):
        raise _would_count(function.__name__)
    return result


def _call(
    function: Any, arguments: Sequence[Any], options: dict[str, Any], convert: Callable[..., Array]
) -> Any:
    """Call a function with an array in place of each grid, so that other libraries get a turn."""
    converted = []

    def replaced(value: Any) -> Any:
        if isinstance(value, Stored):
            converted.append(value)
            return value._array if value._exists is None else convert(value)
        return type(value)(map(replaced, value)) if type(value) in (list, tuple) else value

    plain = replaced(tuple(arguments))
    named = {name: replaced(each) for name, each in options.items()}
    # numpy would come back here for ever with a grid in some other container, such as a deque.
    call = function if converted else getattr(function, "_implementation", function)
    return call(*plain, **named)


def _is_in_use(name: str, option: object) -> bool:
    """``where=True`` chooses every cell, so it changes nothing, and nor does a flag that is off."""
    if name == "where":
        return option is not None and option is not True
    return option is not None and option is not False


@cache
def _parameters(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        # Before numpy 2.4, the functions that are written in C have no signature.
        return [""]


def _reduced(ufunc: np.ufunc, array: Array, exists: Bools, options: dict[str, Any]) -> Any:
    axis = options.pop("axis", 0)
    if axis is None and not options.get("keepdims"):
        return ufunc.reduce(array[exists], **options)
    if ufunc.identity is not None or "initial" in options:
        return ufunc.reduce(array, axis, where=exists, **options)
    if ufunc not in (np.maximum, np.minimum):
        raise _would_count(f"{ufunc.__name__}.reduce")
    extreme = np.max if ufunc is np.maximum else np.min
    return extreme(np.ma.array(array, mask=~exists), axis, **options)


def _can_show_nan(result: Any) -> bool:
    """Integers and booleans cannot, so they would count a missing cell without a sign of it."""
    if isinstance(result, (list, tuple)):
        return all(map(_can_show_nan, result))
    kind = getattr(getattr(result, "dtype", None), "kind", "f")
    return not isinstance(result, int) and kind not in "biu"


def _would_count(name: str) -> TypeError:
    return TypeError(
        f"{name} would count the missing cells; pass grid.to_numpy(fill=...) to give them a value, "
        "or grid[list(grid)] to leave them out"
    )


def _masks(values: Sequence[Any]) -> Iterator[Bools]:
    """The masks of the grids that have missing cells, among some values or in lists of them."""
    for value in values:
        if type(value) in (list, tuple):
            yield from _masks(value)
        elif isinstance(value, Stored) and value._exists is not None:
            yield value._exists


def _masked(result: Any, exists: Bools) -> Any:
    """Floats hold NaN under the mask too, since scipy and many others drop a mask."""
    if type(result) not in (np.ndarray, np.ma.MaskedArray):
        # Another library's array, such as one with units, would lose its type in a masked array.
        return result * np.where(exists, 1, math.nan)
    is_missing = ~np.broadcast_to(exists, result.shape)
    if result.dtype.kind in "fc":
        np.copyto(np.asarray(result), math.nan, where=is_missing)
    return np.ma.array(result, mask=is_missing)


def _with_nan(grid: Stored) -> Array:
    array = filled(grid._array, grid._exists, math.nan)
    # A write to this copy would never reach the grid.
    array.flags.writeable = False
    return array


def _with_zeros(grid: Stored) -> Array:
    return zeroed(grid._array, grid._exists)


def _with_a_real_value(grid: Any) -> Array:
    """Under each missing cell is a real one's value, since a zero could make a function fail."""
    array = _with_zeros(grid)
    return np.where(grid._exists, array, array.take([grid._exists.argmax()]))
