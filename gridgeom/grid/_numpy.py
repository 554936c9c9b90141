"""A grid as an argument to numpy.

numpy is given ``grid.to_numpy()``, in which a missing cell is NaN. There are two exceptions:
reductions leave missing cells out, and functions that work cell by cell mask them in the result.
"""

import inspect
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, is_masked
from gridgeom._arrays.values import filled, zeroed
from gridgeom.grid._arithmetic import Operator
from gridgeom.grid._building import values_and_gaps
from gridgeom.grid._lookup import flags
from gridgeom.grid._operators import Operators
from gridgeom.grid._reductions import reduce_all, reduce_lines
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

# These are given only the cells that exist.
_REDUCTIONS = {
    *(np.all, np.any, np.sum, np.prod, np.mean, np.average, np.std, np.var, np.ptp),
    *(
        np.min,
        np.max,
        np.amin,
        np.amax,
        np.argmin,
        np.argmax,
        np.linalg.norm,
        np.linalg.vector_norm,
    ),
    *(np.median, np.percentile, np.quantile, np.nanmedian, np.nanpercentile, np.nanquantile),
    *(np.nansum, np.nanprod, np.nanmean, np.nanstd, np.nanvar),
    *(np.nanmin, np.nanmax, np.nanargmin, np.nanargmax),
    *(np.unique, np.unique_counts, np.unique_values, np.histogram, np.histogram_bin_edges),
}
# These work cell by cell, as a ufunc does.
_CELL_BY_CELL = {np.around, np.astype, np.clip, np.digitize, np.isclose, np.isin, np.round}
# These pass over a zero, or read no values at all.
_IGNORE_ZEROS = {
    *(np.argwhere, np.count_nonzero, np.flatnonzero, np.nonzero),
    *(np.empty_like, np.full_like, np.ones_like, np.zeros_like),
    *(np.iscomplexobj, np.ndim, np.shape, np.size),
}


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
    if method == "reduce":
        return _reduced(ufunc.reduce, inputs[0], {"axis": 0} | options)

    exists = reduce(operator.and_, masks)
    if ufunc in (np.isnan, np.isnat, np.isfinite):
        # These are how a caller asks which cells are missing, so their answer is not masked.
        answer = _call(ufunc, inputs, options, _with_zeros)
        is_missing = ~exists & options.get("where", True)
        np.copyto(answer, ufunc is not np.isfinite, where=is_missing)
        return answer
    if "out" in options:
        return _written_out(ufunc, inputs, options, exists)
    results = _call(ufunc, inputs, options, _with_a_real_value)
    if ufunc.nout > 1:
        return tuple(_masked(each, exists) for each in results)
    return _masked(results, exists)


def call_function(function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Call any other numpy function on the grids' arrays."""
    if function is np.where and len(arguments) == 3:
        return _where(*arguments)
    if not (masks := list(_masks([*arguments, *options.values()]))):
        return _call(function, arguments, options, _with_nan)
    names = _parameters(function)
    first, *rest = arguments or [options.pop(names[0], None)]
    named = dict(zip(names[1:], rest, strict=False)) | options
    # A matrix's norm depends on where each value lies, so it is no mere reduction.
    has_order = function is np.linalg.norm and named.get("ord") is not None
    is_matrix_norm = has_order and not isinstance(named.get("axis"), int)
    if function in _REDUCTIONS and isinstance(first, Stored) and not is_matrix_norm:
        return _reduced(function, first, named)

    is_only_first = len(masks) == 1 and isinstance(first, Stored) and first._exists is not None
    if is_only_first and (function in _IGNORE_ZEROS or function is np.where):
        return _call(function, (first, *rest), options, _with_zeros)
    # The second argument of isin is a set of values, whose places mean nothing.
    is_cell_by_cell = function in _CELL_BY_CELL and (is_only_first or function is not np.isin)
    if is_cell_by_cell and named.get("out") is None:
        result = _call(function, (first, *rest), options, _with_a_real_value)
        return _masked(result, reduce(operator.and_, masks))

    with np.errstate(invalid="ignore"):
        result = _call(function, (first, *rest), options, _with_nan)
    if not _can_show_nan(result):
        raise _would_count(function.__name__)
    return result


def _reduced(reduction: Any, grid: Any, options: dict[str, Any]) -> Any:
    """A reduction of the cells that exist, that ``where`` chooses, and that have a weight."""
    name = reduction.__name__
    exists = grid.mask
    where = options.pop("where", None)
    if where is not None:
        is_chosen = (
            flags(where, "where") if isinstance(where, Stored) else np.ma.filled(where, False)
        )
        exists = exists & is_chosen.astype(bool)
    weights = options.pop("weights", None)
    if weights is not None:
        weights, has_no_weight = values_and_gaps(weights)
        if weights.shape != exists.shape:
            raise _would_count(name)
        if has_no_weight is not None:
            exists = exists & ~has_no_weight
    axis = options.pop("axis", None)
    keepdims = options.pop("keepdims", False)

    # These options are, or give, arrays that are laid out as the grid is.
    by_place = [options.get(each) for each in ("out", "mean", "return_index", "return_inverse")]
    if any(each is not None and each is not False for each in by_place):
        raise _would_count(name)
    if list(_masks(list(options.values()))):
        raise _would_count(name)
    reduction = partial(reduction, **options)
    finds_a_place = name.endswith(("argmin", "argmax"))
    if axis is None and not keepdims:
        found = reduce_all(reduction, grid._array, exists, weights=weights)
        return np.flatnonzero(exists)[found] if finds_a_place else found

    if finds_a_place or name == "unique" or options.get("returned") or not exists.any():
        raise _would_count(name)
    results, has_value = reduce_lines(
        reduction, grid._array, exists, weights=weights, axis=axis, keepdims=keepdims
    )
    return _masked(results, has_value) if results.ndim else results[()]


def _where(condition: Any, if_true: Any, if_false: Any) -> Any:
    """``np.where``. A cell is masked only if its condition, or the value chosen, is missing."""
    result = _call(np.where, (condition, if_true, if_false), {}, _with_zeros)
    has_condition, has_true, has_false = map(_present, (condition, if_true, if_false))
    if has_condition is has_true is has_false is True:
        return result
    has_chosen = _call(np.where, (condition, has_true, has_false), {}, _with_zeros)
    return _masked(result, has_condition & has_chosen)


def _present(value: Any) -> Any:
    """Where a grid or a masked array has values; or True, which is everywhere."""
    if isinstance(value, Stored):
        return True if value._exists is None else value._exists
    return ~np.ma.getmaskarray(value) if is_masked(value) else True


def _written_out(
    ufunc: np.ufunc, inputs: Sequence[Any], options: dict[str, Any], exists: Bools
) -> Any:
    """Call a ufunc with ``out=``, as ``array += grid`` does. A missing cell writes NaN."""
    outputs = [each for each in options["out"] if each is not None]
    if not _can_show_nan(outputs) or len(outputs) < ufunc.nout:
        raise _would_count(ufunc.__name__)
    where = options.get("where", True)
    results = _call(ufunc, inputs, options | {"where": exists & where}, _with_a_real_value)
    for output in outputs:
        np.copyto(np.asarray(output), math.nan, where=~exists & where)
    return results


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


@cache
def _parameters(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        # Before numpy 2.4, the functions that are written in C have no signature.
        return [""]


def _can_show_nan(result: Any) -> bool:
    """Integers and booleans cannot, so they would count a missing cell without a sign of it."""
    if isinstance(result, (list, tuple)):
        return all(map(_can_show_nan, result))
    kind = getattr(getattr(result, "dtype", None), "kind", "f")
    return not isinstance(result, int) and kind not in "biu"


def _would_count(name: str) -> TypeError:
    return TypeError(
        f"{name} would count the missing cells; pass grid[grid.keys()] to leave them out, or "
        "grid.to_numpy(fill=0) to count them as 0"
    )


def _masks(values: Sequence[Any]) -> Iterator[Bools]:
    """The masks of the grids that have missing cells, among some values or in lists of them."""
    for value in values:
        if type(value) in (list, tuple):
            yield from _masks(value)
        elif isinstance(value, Stored) and value._exists is not None:
            yield value._exists


def _masked(result: Any, exists: Bools) -> Any:
    """Under the mask is NaN, False or 0, since scipy and much of numpy itself drop a mask."""
    if type(result) not in (np.ndarray, np.ma.MaskedArray):
        # Another library's array, such as one with units, would lose its type in a masked array.
        return result * np.where(exists, 1, math.nan)
    is_missing = ~np.broadcast_to(exists, result.shape) | np.ma.getmaskarray(result)
    values = np.asarray(result)
    blank = math.nan if values.dtype.kind in "fc" else np.zeros((), values.dtype)
    np.copyto(values, blank, where=is_missing)
    return np.ma.array(values, mask=is_missing)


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
