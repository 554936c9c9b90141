"""Operators between grids, cell by cell. Integers widen to int64, or raise."""

import operator
from collections.abc import Callable
from enum import Enum
from numbers import Number
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, magnitude
from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.numbers import Integers
from gridgeom._arrays.values import comparable_exactly
from gridgeom._limits import check_size
from gridgeom.grid._alignment import aligned
from gridgeom.grid._stored import Stored, plain_operand

Operator = Callable[..., Any]

_LOGICAL = {operator.and_, operator.or_, operator.xor, operator.invert}
_COMPARISONS = {operator.lt, operator.le, operator.gt, operator.ge}
_DIVISIONS = {operator.floordiv, operator.mod}


def is_operand(value: object) -> bool:
    return isinstance(value, (Number, np.bool_, Stored))


def is_one_value(value: object, dtype: np.dtype[Any]) -> bool:
    """Whether ``grid == value`` asks about each cell, in a grid of this type."""
    is_scalar = isinstance(value, (Number, np.generic, str, bytes))
    return is_scalar or (dtype.kind == "O" and isinstance(value, (Enum, tuple)))


def combine_plain(function: Operator, grid: Stored, left: object, right: object) -> Array | None:
    """The fast path of ``combine``, for whole grids on which numpy's own result is exact."""
    if function is operator.pow:
        return None
    if function in _DIVISIONS and (type(right) is not int or right == 0):
        return None
    is_logical = function in _LOGICAL
    one = plain_operand(grid, left, is_logical)
    if one is None:
        return None
    other = plain_operand(grid, right, is_logical)
    if other is None:
        return None
    check_size(grid._array.size * 8, "the grid")
    result: Array = function(one, other)
    return result


def combine(function: Operator, grid: Stored, *sides: Any) -> tuple[Array, Bools | None]:
    """Apply an operator to its sides, each a number or a grid, of which this grid is one.

    Return the result's array and its mask, which is the grid's own if the cells are the same.
    """
    check_size(grid._array.size * 8, "the grid")
    if function in _LOGICAL and any(_is_truth_value(side, grid) for side in sides):
        raise TypeError(
            "&, | and ^ take no plain True or False, which is what == gives for two whole grids; "
            "to compare them cell by cell, write a.with_array(np.equal(a, b))"
        )
    if len(sides) == 2 and _lack_different_cells(*sides):
        return _on_different_cells(function, *sides)
    values = [aligned(grid, side) if isinstance(side, Stored) else side for side in sides]
    return _apply_where(function, values, grid._exists), grid._exists


def _lack_different_cells(left: Any, right: Any) -> bool:
    """Whether they are two grids with the same box, but not the same cells in it."""
    if not (isinstance(left, Stored) and isinstance(right, Stored)):
        return False
    if left._frame != right._frame or left._exists is right._exists:
        return False
    if left._exists is None or right._exists is None:
        return True
    return not np.array_equal(left._exists, right._exists)


def _on_different_cells(function: Operator, left: Any, right: Any) -> tuple[Array, Bools]:
    exists = left.mask & right.mask
    result = _apply_where(function, [left._array, right._array], exists)
    if result.dtype == bool and function in (operator.or_, operator.and_):
        # One true side settles |, and one false side settles &, whatever the other might hold.
        settling_value = function is operator.or_
        for side in left, right:
            is_settled = side.mask & (side._array == settling_value)
            result[is_settled] = settling_value
            exists |= is_settled
    return result, exists


def _apply_where(function: Operator, values: list[Any], exists: Bools | None) -> Array:
    # What lies under a missing cell must not overflow, nor be divided by.
    if exists is not None:
        values = [each[exists] if isinstance(each, np.ndarray) else each for each in values]
    values = [each.item() if isinstance(each, np.generic) else each for each in values]
    result: Array = _apply(function, values)
    if exists is None:
        return result
    array = np.zeros(exists.shape, result.dtype)
    array[exists] = result
    return array


def _is_truth_value(side: object, grid: Stored) -> bool:
    # Python's ~True and ~False are the integers -2 and -1.
    is_inverted = type(side) is int and side in (-2, -1) and grid._array.dtype == bool
    return type(side) is bool or is_inverted


def _apply(function: Operator, values: list[Any]) -> Any:
    kinds = {"i" if type(each) is int else np.asarray(each).dtype.kind for each in values}
    if not kinds <= set("biufcO"):
        raise TypeError(
            "operators take grids of numbers or booleans; make one with grid.isin(values) or "
            "grid.map(table), or read digits with dtype=int"
        )
    if function in _COMPARISONS:
        values = comparable_exactly(*values)
    are_integers = kinds <= set("biu")
    stays_boolean = kinds == {"b"} and function in _LOGICAL | _COMPARISONS
    if not are_integers or stays_boolean:
        return function(*values)
    if function in _COMPARISONS or function is operator.truediv:
        numbers = [each.astype(np.uint8) if _is_boolean(each) else each for each in values]
        return function(*numbers)
    return _apply_to_integers(function, values)


def _apply_to_integers(function: Operator, values: list[Any]) -> Array:
    """Work in int64 if a bound on the result shows that to be safe, or else in Python's ints."""
    if function in _DIVISIONS and not np.all(values[1]):
        raise ZeroDivisionError("a cell would be divided by zero")
    sizes = [magnitude(each) for each in values]
    if function is operator.mul:
        bound = sizes[0] * sizes[1]
    elif function is operator.pow:
        _check_power(*values)
        base, exponent = sizes
        bound = base ** min(exponent, 64)
    else:
        bound = sum(sizes)
    dtype = np.int64 if max(bound, *sizes) < 2**63 else object
    wide = [_widened(each, dtype) for each in values]
    return as_int64(function(*wide))


def _widened(value: Integers, dtype: type) -> Integers:
    if not isinstance(value, np.ndarray):
        return int(value)
    if _is_boolean(value):
        value = value.astype(np.int64)
    return value.astype(dtype, copy=False)


def _check_power(base: Integers, exponent: Integers) -> None:
    if np.any(exponent < 0):
        raise ValueError("integers have no negative powers; use a float, as in grid ** -1.0")
    # Such a power is refused before it is worked out, since it could take any amount of memory.
    if np.any(((base > 1) | (base < -1)) & (exponent >= 64)):
        raise OverflowError("a power does not fit in int64")


def _is_boolean(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == bool
