"""A grid as an argument to numpy, which must never count what lies under a missing cell."""

import inspect
import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from types import FrameType
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._errors import warn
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

# numpy's other functions, by how the missing cells are kept out of them.
# Reductions that take a masked array, and so an axis too.
_WITH_AN_AXIS = {np.all, np.any, np.amax, np.amin, np.max, np.mean, np.min, np.prod, np.std}
_WITH_AN_AXIS |= {np.sum, np.var}
# Reductions that are given the existing cells alone.
_PLACES = {np.argmax, np.argmin, np.nanargmax, np.nanargmin}
_REDUCTIONS = _WITH_AN_AXIS | _PLACES | {np.average, np.histogram, np.median}
_REDUCTIONS |= {np.nanmax, np.nanmean, np.nanmedian, np.nanmin, np.nanprod, np.nanstd, np.nansum}
_REDUCTIONS |= {np.nanvar, np.nanpercentile, np.nanquantile, np.percentile, np.quantile, np.ptp}
_REDUCTIONS |= {np.unique, np.unique_counts, np.unique_values, np.histogram_bin_edges}
# Those to which a zero adds nothing.
_IGNORE_ZEROS = {np.argwhere, np.count_nonzero, np.flatnonzero, np.nonzero, np.linalg.norm}
_IGNORE_ZEROS |= {np.trace, np.vdot}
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

# All of that holds for a grid in the first place. These functions treat their other arrays alike.
_SEVERAL_OPERANDS = {np.clip, np.isclose, np.vdot, np.where}
_SEVERAL_OPERANDS |= {np.may_share_memory, np.result_type, np.shares_memory}
# These parameters drop a mask, or give places that would be counted without the missing cells.
_UNTRUSTED = {"append", "prepend", "return_index", "return_inverse"}
# The functions of numpy.ma that read a grid's mask along with its array.
_READ_THE_MASK = {"__new__", "__setitem__", "getdata"}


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
    if not arguments and options and (first := _parameters(function)[0]) in options:
        arguments = (options.pop(first),)
    masks = _masks([*arguments, *options.values()])

    def call(convert: Callable[[Any], Any]) -> Any:
        named = {name: convert(each) for name, each in options.items()}
        # This is numpy's own implementation, which does not come back here for a list of grids.
        implementation = np.empty(0).__array_function__
        return implementation(function, (np.ndarray,), tuple(map(convert, arguments)), named)

    # A grid that is inside a list is left to warn_if_read_by_numpy.
    if not masks:
        return call(_unwrapped)
    named = dict(zip(_parameters(function)[1:], arguments[1:], strict=False)) | options
    given = {name: each for name, each in named.items() if each is not None and each is not False}
    is_operand = function in _SEVERAL_OPERANDS or not _masks([*arguments[1:], *given.values()])
    if is_operand and _is_trusted(function, named, given):
        if function in _SHAPE_ONLY:
            return call(_unwrapped)
        if function in _REDUCTIONS:
            return _reduction(function, arguments[0], arguments[1:], options, given=given)
        if function in _IGNORE_ZEROS or (function is np.where and len(arguments) == 1):
            return call(_with_zeros)
        if function in _KEEP_MASKS:
            return call(_as_masked)
        if function in _ELEMENTWISE:
            return _masked(call(_without_stray_values), reduce(operator.and_, masks))
    _warn_of_counting(f"{function.__module__}.{function.__name__}")
    return call(_unwrapped)


def warn_if_read_by_numpy(caller: FrameType) -> None:
    """Warn if it is numpy that asks for the bare array of a grid that has missing cells.

    numpy offers a grid only some of the calls that it is passed to. In the others, such as
    ``np.take(table, grid)`` and ``np.sum([grid, grid])``, it simply asks for the array.
    """
    module = caller.f_globals.get("__name__", "")
    reads_mask = module == "numpy.ma.core" and caller.f_code.co_name in _READ_THE_MASK
    if (module == __name__ or module.startswith("numpy.")) and not reads_mask:
        _warn_of_counting("this call of numpy")


def _warn_of_counting(what: str) -> None:
    warn(
        f"{what} counts what lies under the missing cells; pass grid.array[grid.mask] to leave "
        "them out, np.ma.array(grid) to mask them, or grid.array if that is meant"
    )


@cache
def _parameters(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        # Before numpy 2.4, the functions that are written in C have no signature.
        return [""]


def _is_trusted(function: Any, named: dict[str, Any], given: dict[str, Any]) -> bool:
    """Whether this form of a call is known to be right. ``given`` has the options in use."""
    if function is np.linalg.norm:
        # In a norm of negative order, a zero outweighs every other value.
        return isinstance(order := given.get("ord", 2), str) or bool(order >= 0)
    if function is np.nan_to_num:
        return bool(named.get("copy", True))
    if "out" in given:
        return function in _REDUCTIONS - _PLACES or function is np.trace
    return not given.keys() & _UNTRUSTED


def _reduction(
    function: Any, grid: Any, rest: tuple[Any, ...], options: dict[str, Any], *, given: Any
) -> Any:
    is_selective = given.get("where", True) is not True
    if not is_selective and not given.keys() & {"axis", "weights", "keepdims"}:
        found = function(grid._array[grid._exists], *rest, **options)
        return np.flatnonzero(grid._exists)[found] if function in _PLACES else found
    if function not in _WITH_AN_AXIS or "where" in given:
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


def _masks(values: Iterable[Any]) -> list[Bools]:
    """The masks of the grids among some values that have missing cells."""
    grids = [each for each in values if isinstance(each, Stored)]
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
