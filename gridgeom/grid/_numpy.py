"""A grid as an argument to numpy.

Nothing is invented for a missing cell:

- A reduction is given only the cells that exist.
- A function that works cell by cell gives a masked array, or writes NaN to its ``out``.
- A few functions to which a zero means nothing are given a zero, and ``isnan`` is true.
- Any other function is given NaN, and is refused if its result could not show that.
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
from gridgeom.grid._reductions import Reduction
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

# These reductions give the place of a value.
_PLACES = {np.argmin, np.argmax, np.nanargmin, np.nanargmax}
_REDUCTIONS = {np.all, np.any, np.sum, np.prod, np.mean, np.average, np.std, np.var, np.ptp}
_REDUCTIONS |= {np.min, np.max, np.amin, np.amax, np.linalg.norm, np.linalg.vector_norm, *_PLACES}
_REDUCTIONS |= {np.median, np.percentile, np.quantile, np.nanpercentile, np.nanquantile, np.nansum}
_REDUCTIONS |= {np.nanmedian, np.nanprod, np.nanmean, np.nanstd, np.nanvar, np.nanmin, np.nanmax}
_REDUCTIONS |= {np.unique, np.unique_counts, np.unique_values, np.histogram, np.histogram_bin_edges}
# These work cell by cell, as a ufunc does.
_CELL_BY_CELL = {np.around, np.astype, np.clip, np.digitize, np.isclose, np.isin, np.round}
# These pass over a zero, or read no values at all.
_IGNORE_ZEROS = {
    *(np.argwhere, np.count_nonzero, np.flatnonzero, np.nonzero),
    *(np.empty_like, np.full_like, np.ones_like, np.zeros_like),
    *(np.iscomplexobj, np.ndim, np.shape, np.size),
}


def with_scalar_on_left(ufunc: np.ufunc, inputs: tuple[Any, ...]) -> Any:
    """The resulting grid, if this is numpy's call for ``scalar + grid`` or the like; or None."""
    left = inputs[0]
    right = inputs[-1]
    is_scalar = isinstance(left, (np.generic, np.ndarray)) and not left.ndim
    if not (is_scalar and isinstance(right, Operators) and isinstance(right, Stored)):
        return None
    scalar = left[()]
    if ufunc is np.equal:
        return right == scalar
    if ufunc is np.not_equal:
        return right != scalar
    if ufunc in _OPERATORS and left.dtype.kind in "biufc" and right._array.dtype.kind in "biufcO":
        return right._combined(_OPERATORS[ufunc], scalar, right)
    return None


def call_ufunc(ufunc: np.ufunc, method: str, inputs: Sequence[Any], options: dict[str, Any]) -> Any:
    """Call a ufunc on the grids' arrays. Where cells are missing, the result is a masked array."""
    if any(isinstance(each, Stored) for each in options.get("out", ())):
        return NotImplemented
    if isinstance(options.get("where"), Stored):
        options["where"] = flags(options["where"], "where")
    masks = list(_masks(inputs))
    if not masks:
        arrays = [each._array if isinstance(each, Stored) else each for each in inputs]
        return getattr(ufunc, method)(*arrays, **options)
    if ufunc.signature:
        # Such a ufunc, like matmul, works on whole rows and not cell by cell.
        raise _would_count(ufunc.__name__)
    if method == "reduce":
        return _reduced(ufunc.reduce, inputs[0], {"axis": 0} | options)
    if method != "__call__":
        raise _would_count(f"{ufunc.__name__}.{method}")

    exists = reduce(operator.and_, masks)
    if ufunc in (np.isnan, np.isnat, np.isfinite):
        # These are how a caller asks which cells are missing, so their answer is not masked.
        answer = _call(ufunc, inputs, options, _with_zeros)
        is_missing = ~exists & options.get("where", True)
        np.copyto(answer, ufunc is not np.isfinite, where=is_missing)
        return answer
    if "out" in options:
        return _written_out(ufunc, inputs, options, exists)
    results = _call(ufunc, inputs, options, partial(_with_a_real_value, exists))
    if ufunc.nout > 1:
        return tuple(_masked(each, exists) for each in results)
    return _masked(results, exists)


def call_function(function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Call any other numpy function on the grids' arrays."""
    if function is np.where and len(arguments) == 3:
        return _where(*arguments)
    masks = list(_masks([*arguments, *options.values()]))
    if not masks:
        return _call(function, arguments, options, _with_nan)

    # However they were passed, take the first argument by position, and name the others.
    names = _parameters(function)
    if not arguments:
        arguments = (options.pop(names[0], None),)
    first, *rest = arguments
    named = dict(zip(names[1:], rest, strict=False)) | options
    if (
        function in _REDUCTIONS
        and isinstance(first, Stored)
        and not _is_matrix_norm(function, named)
    ):
        return _reduced(function, first, named)

    only_first_has_gaps = (
        len(masks) == 1 and isinstance(first, Stored) and first._exists is not None
    )
    if only_first_has_gaps and (function in _IGNORE_ZEROS or function is np.where):
        return _call(function, arguments, options, _with_zeros)
    # The second argument of isin is a set of values, whose places mean nothing.
    is_cell_by_cell = function in _CELL_BY_CELL and (only_first_has_gaps or function is not np.isin)
    if is_cell_by_cell and named.get("out") is None:
        exists = reduce(operator.and_, masks)
        result = _call(function, arguments, options, partial(_with_a_real_value, exists))
        return _masked(result, exists)

    with np.errstate(invalid="ignore"):
        result = _call(function, arguments, options, _with_nan)
    if not _can_show_nan(result):
        raise _would_count(function.__name__)
    return result


def _is_matrix_norm(function: Any, options: dict[str, Any]) -> bool:
    """A matrix norm depends on where each value lies, so it cannot be treated as a reduction."""
    if function is not np.linalg.norm or options.get("ord") is None:
        return False
    return options.get("axis") is None or np.size(options["axis"]) > 1


def _reduced(function: Any, grid: Any, options: dict[str, Any]) -> Any:
    """A reduction of the cells that exist, that ``where`` chooses, and that have a weight."""
    axis = options.pop("axis", None)
    keepdims = options.pop("keepdims", False)
    weights, has_weight = _weights(options.pop("weights", None), grid.mask.shape, axis)
    is_counted = grid.mask & has_weight & _chosen(options.pop("where", None))
    is_by_line = axis is not None or keepdims
    if _needs_every_place(function, options, is_by_line=is_by_line):
        raise _would_count(function.__name__)

    reduction = Reduction(partial(function, **options), weights, gives_place=function in _PLACES)
    if not is_by_line:
        return reduction.of_all(grid._array, is_counted)
    results, line_has_value = reduction.of_lines(
        grid._array, is_counted, axis=axis, keepdims=keepdims
    )
    if results.ndim == 0:
        return results[()]
    return _masked(results, line_has_value)


def _chosen(where: Any) -> Any:
    """The cells that a ``where=`` option chooses. One for which it is missing is not chosen."""
    if where is None:
        return True
    if isinstance(where, Stored):
        return flags(where, "where")
    return np.ma.filled(where, False).astype(bool)


def _weights(given: Any, shape: tuple[int, ...], axis: Any) -> tuple[Array | None, Any]:
    """A weight for each place in an array of this shape, if any are given, and which have one."""
    if given is None:
        return None, True
    weights, gaps = values_and_gaps(given)
    has_weight = np.ones(weights.shape, bool) if gaps is None else ~gaps
    if weights.shape == shape:
        return weights, has_weight
    # As in numpy, one weight for each step along an axis serves every line.
    if axis is None or np.ndim(axis) or weights.shape != (shape[axis],):
        raise ValueError(f"weights of shape {weights.shape} do not fit an array of shape {shape}")
    along_axis = [1] * len(shape)
    along_axis[axis] = -1
    return np.broadcast_to(weights.reshape(along_axis), shape), has_weight.reshape(along_axis)


def _needs_every_place(function: Any, options: dict[str, Any], *, is_by_line: bool) -> bool:
    """Whether a reduction's other options take or give arrays that are laid out as the grid is."""
    used = {name for name, value in options.items() if value is not None and value is not False}
    if used & {"out", "mean", "return_index", "return_inverse"}:
        return True
    if is_by_line and (function is np.unique or "returned" in used):
        return True
    return bool(list(_masks(list(options.values()))))


def _where(condition: Any, x: Any, y: Any) -> Any:
    """``np.where``. A cell is masked only if its condition, or the value chosen, is missing."""
    result = _call(np.where, (condition, x, y), {}, _with_zeros)
    has_condition, has_x, has_y = map(_present, (condition, x, y))
    if all(each is True for each in (has_condition, has_x, has_y)):
        return result
    has_choice = _call(np.where, (condition, has_x, has_y), {}, _with_zeros)
    return _masked(result, has_condition & has_choice)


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
    narrowed_options = options | {"where": exists & where}
    results = _call(ufunc, inputs, narrowed_options, partial(_with_a_real_value, exists))
    for output in outputs:
        np.copyto(np.asarray(output), math.nan, where=~exists & where)
    return results


def _call(
    function: Any, arguments: Sequence[Any], options: dict[str, Any], convert: Callable[..., Array]
) -> Any:
    """Call a function with an array in place of each grid, so that other libraries get a turn.

    ``convert`` makes the array of a grid that has missing cells.
    """
    converted = []

    def replaced(value: Any) -> Any:
        if isinstance(value, Stored):
            converted.append(value)
            return value._array if value._exists is None else convert(value)
        if type(value) in (list, tuple):
            return type(value)(map(replaced, value))
        return value

    plain = replaced(tuple(arguments))
    named = {name: replaced(each) for name, each in options.items()}
    if not converted:
        # The grid is in some other container, such as a deque. numpy would dispatch on it again,
        # and come back here for ever.
        function = getattr(function, "_implementation", function)
    return function(*plain, **named)


@cache
def _parameters(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        # Before numpy 2.4, the functions that are written in C have no signature. Their first
        # argument is then taken to have a name that no caller can give.
        return [""]


def _can_show_nan(result: Any) -> bool:
    """Integers and booleans cannot, so they would count a missing cell without a sign of it."""
    if isinstance(result, (list, tuple)):
        return all(map(_can_show_nan, result))
    dtype = getattr(result, "dtype", None)
    kind = getattr(dtype, "kind", "f")
    return not isinstance(result, int) and kind not in "biu"


def _would_count(name: str) -> TypeError:
    return TypeError(
        f"{name} would count the missing cells; if the cells' places do not matter, pass their "
        "values alone, grid[grid.keys()], and to count the missing as 0, grid.to_numpy(fill=0)"
    )


def _masks(values: Sequence[Any]) -> Iterator[Bools]:
    """The masks of the grids that have missing cells, among some values or in lists of them."""
    for value in values:
        if type(value) in (list, tuple):
            yield from _masks(value)
        elif isinstance(value, Stored) and value._exists is not None:
            yield value._exists


def _masked(result: Any, exists: Bools) -> Any:
    """The result as a masked array.

    NaN, False or 0 is put under the mask, since scipy and much of numpy itself drop a mask.
    """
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


def _with_a_real_value(exists: Bools, grid: Any) -> Array:
    """The grid's array, with a real cell's value wherever the result will be masked.

    A zero there could make the call fail.
    """
    array = _with_zeros(grid)
    # A plane that is broadcast over voxels has only its own mask to go by.
    is_kept = exists if exists.shape == array.shape and exists.any() else grid._exists
    first_kept_value = array.take([is_kept.argmax()])
    return np.where(is_kept, array, first_kept_value)
