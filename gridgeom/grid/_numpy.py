"""A grid as an argument to numpy, which must never count what lies under a missing cell."""

import inspect
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._errors import warn
from gridgeom.grid._arithmetic import Operator
from gridgeom.grid._lookup import flags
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

# numpy's other functions, by how the missing cells are kept out of them.
# Reductions that take a masked array, and so an axis too.
_WITH_AN_AXIS = {np.all, np.any, np.amax, np.amin, np.max, np.mean, np.min, np.prod, np.std}
_WITH_AN_AXIS |= {np.sum, np.var}
# Reductions that are given the existing cells alone.
_PLACES = {np.argmax, np.argmin, np.nanargmax, np.nanargmin}
_REDUCTIONS = _WITH_AN_AXIS | _PLACES | {np.average, np.count_nonzero, np.histogram, np.median}
_REDUCTIONS |= {np.nanmax, np.nanmean, np.nanmedian, np.nanmin, np.nanprod, np.nanstd, np.nansum}
_REDUCTIONS |= {np.nanvar, np.nanpercentile, np.nanquantile, np.percentile, np.quantile, np.ptp}
_REDUCTIONS |= {np.unique, np.unique_counts, np.unique_values, np.histogram_bin_edges}
# Those to which a zero adds nothing.
_IGNORE_ZEROS = {np.argwhere, np.flatnonzero, np.nonzero, np.linalg.norm, np.trace, np.vdot}
# Those that work cell by cell, so that the result can be masked afterward.
_ELEMENTWISE = {np.around, np.astype, np.clip, np.copy, np.digitize, np.imag, np.interp, np.isclose}
_ELEMENTWISE |= {np.isin, np.nan_to_num, np.real, np.round, np.where}
# Those that carry a masked array's mask along.
_KEEP_MASKS = {np.cumprod, np.cumsum, np.diagonal, np.diff, np.flip, np.fliplr, np.flipud, np.ravel}
_KEEP_MASKS |= {np.repeat, np.reshape, np.roll, np.rot90, np.sort, np.squeeze, np.swapaxes}
_KEEP_MASKS |= {np.take, np.tile, np.transpose}
# Those that read no values.
_SHAPE_ONLY = {np.empty_like, np.full_like, np.ones_like, np.zeros_like, np.ndim, np.shape, np.size}
_SHAPE_ONLY |= {np.iscomplexobj, np.may_share_memory, np.result_type, np.shares_memory}


def scalar_operator(ufunc: np.ufunc, inputs: tuple[Any, ...]) -> Operator | None:
    """The operator, if this is the call that numpy makes for ``scalar + grid`` or the like."""
    left, right = inputs[0], inputs[-1]
    is_scalar = isinstance(left, (np.generic, np.ndarray)) and not left.ndim
    if is_scalar and isinstance(right, Stored) and left.dtype.kind in "biufc":
        return _OPERATORS.get(ufunc) if right._array.dtype.kind in "biufcO" else None
    return None


def call_ufunc(ufunc: np.ufunc, method: str, inputs: Sequence[Any], options: dict[str, Any]) -> Any:
    """Call a ufunc on the grids' arrays. Where cells are missing, the result is a masked array."""
    if any(isinstance(each, Stored) for each in options.get("out", ())):
        return NotImplemented
    if isinstance(options.get("where"), Stored):
        options["where"] = flags(options["where"], "where")
    masks = _masks(inputs)
    if not masks:
        return getattr(ufunc, method)(*map(_unwrapped, inputs), **options)
    if ufunc.signature or method not in ("__call__", "reduce"):
        raise _would_count(f"{ufunc.__name__}.{method}".removesuffix(".__call__"))
    exists = reduce(operator.and_, masks)
    if method == "reduce":
        return _reduced(ufunc, inputs[0]._array, exists & options.pop("where", True), options)
    arrays = [_without_stray_values(each) for each in inputs]
    if "out" in options:
        return ufunc(*arrays, where=exists & options.pop("where", True), **options)
    results = ufunc(*arrays, **options)
    if ufunc.nout > 1:
        return tuple(_masked(each, exists) for each in results)
    return _masked(results, exists)


def call_function(function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Call any other numpy function on the grids' arrays, less their missing cells."""
    if not arguments and options:
        first = next(iter(inspect.signature(function).parameters))
        if first in options:
            arguments = (options.pop(first),)
    masks = _masks([*arguments, *options.values()])

    def call(convert: Callable[[Any], Any]) -> Any:
        named = {name: convert(each) for name, each in options.items()}
        # This is numpy's own implementation, which does not come back here for a list of grids.
        implementation = np.empty(0).__array_function__
        return implementation(function, (np.ndarray,), tuple(map(convert, arguments)), named)

    if not masks or function in _SHAPE_ONLY:
        return call(_unwrapped)
    if function in _REDUCTIONS and _masks(arguments[:1]) and isinstance(arguments[0], Stored):
        return _reduction(function, arguments[0], arguments[1:], options)
    if function in _IGNORE_ZEROS or (function is np.where and len(arguments) == 1):
        return call(_with_zeros)
    if function in _KEEP_MASKS:
        return call(_as_masked)
    if function in _ELEMENTWISE and options.get("out") is None:
        return _masked(call(_without_stray_values), reduce(operator.and_, masks))
    warn(
        f"numpy.{function.__name__} counts what lies under the missing cells; pass "
        "grid.array[grid.mask] to leave them out, or grid.array if that is meant"
    )
    return call(_unwrapped)


def _reduction(function: Any, grid: Any, rest: tuple[Any, ...], options: dict[str, Any]) -> Any:
    # Most of them take the axis second.
    has_axis = rest and list(inspect.signature(function).parameters)[1] == "axis"
    if not has_axis and all(
        options.get(name) is None for name in ("axis", "where", "weights", "keepdims")
    ):
        found = function(grid._array[grid._exists], *rest, **options)
        return np.flatnonzero(grid._exists)[found] if function in _PLACES else found
    if function not in _WITH_AN_AXIS or "where" in options:
        raise _would_count(function.__name__)
    return function(_as_masked(grid), *rest, **options)


def _reduced(ufunc: np.ufunc, array: Array, exists: Bools, options: dict[str, Any]) -> Any:
    axis = options.pop("axis", 0)
    if axis is None and not options.get("keepdims"):
        return ufunc.reduce(array[exists], **options)
    if ufunc.identity is not None or "initial" in options:
        return ufunc.reduce(array, axis, where=exists, **options)
    if ufunc not in (np.maximum, np.minimum):
        raise _would_count(f"{ufunc.__name__}.reduce")
    extreme = np.max if ufunc is np.maximum else np.min
    return extreme(_masked(array, exists), axis, **options)


def _would_count(name: str) -> TypeError:
    return TypeError(f"numpy.{name} would count missing cells; use grid.array[grid.mask]")


def _masks(values: Sequence[Any]) -> list[Bools]:
    """The masks of the grids that have missing cells, among some values or in lists of them."""
    lists = [each for each in values if isinstance(each, (list, tuple))]
    grids = [each for each in chain(values, *lists) if isinstance(each, Stored)]
    return [grid._exists for grid in grids if grid._exists is not None]


def _masked(array: Array, exists: Bools) -> Any:
    return np.ma.array(array, mask=~np.broadcast_to(exists, array.shape))


def _unwrapped(value: Any) -> Any:
    return value._array if isinstance(value, Stored) else value


def _as_masked(value: Any) -> Any:
    is_holed = isinstance(value, Stored) and value._exists is not None
    return _masked(value._array, value._exists) if is_holed else _unwrapped(value)


def _with_zeros(value: Any) -> Any:
    return _filled(value, lambda array, _: np.zeros((), array.dtype))


def _without_stray_values(value: Any) -> Any:
    """A real cell's value is put under each missing one, whose own might raise a warning."""
    return _filled(value, lambda array, exists: array.take([exists.argmax()]))


def _filled(value: Any, filler: Callable[[Array, Bools], Array]) -> Any:
    if not isinstance(value, Stored) or value._exists is None:
        return _unwrapped(value)
    return np.where(value._exists, value._array, filler(value._array, value._exists))
