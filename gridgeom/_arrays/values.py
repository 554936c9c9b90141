"""Comparing and storing cell values without numpy's silent conversions."""

import cmath
from numbers import Number
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Floats, Ints, array_of, as_array, common_type
from gridgeom._arrays.letters import composed
from gridgeom._limits import check_size

# For each kind of dtype: the Python types that it can hold, and what an error calls them.
_FAMILIES: dict[str, tuple[tuple[type, ...], str]] = {
    "U": ((str,), "text"),
    "T": ((str,), "text"),
    "S": ((bytes,), "bytes"),
} | dict.fromkeys("biufc", ((Number, np.bool_), "numbers"))


def check_comparable(value: object, dtype: np.dtype[Any]) -> None:
    types, name = _FAMILIES.get(dtype.kind, ((object,), ""))
    if not isinstance(value, types):
        raise TypeError(f"the grid holds {name} ({dtype}), so it cannot hold {value!r}")


def fitted(value: Any, dtype: np.dtype[Any]) -> Any:
    """The value, if an array of this type can hold it. Only a float may be rounded."""
    check_comparable(value, dtype)
    if dtype.kind in "OTV":
        return value
    if isinstance(value, np.generic) and dtype.kind in _FAMILIES:
        value = value.item()
    if isinstance(value, str):
        value = composed(value)
    try:
        with np.errstate(over="raise"):
            stored = np.array(value, dtype=dtype)
    except (OverflowError, FloatingPointError, ValueError):
        pass
    else:
        if isinstance(value, (float, complex)) and dtype.kind in "fc":
            return value
        read_back = stored.item() if dtype.kind in _FAMILIES else stored
        if read_back == value:
            return value
    raise ValueError(f"{value!r} does not fit in a cell of type {dtype}; convert the array first")


def with_room_for(array: Array, value: Any) -> Array:
    """The array, in a wider type if its own cannot hold the value."""
    try:
        fitted(value, array.dtype)
    except (TypeError, ValueError):
        other = array_of([value])
        kinds = {array.dtype.kind, other.dtype.kind}
        is_alike = kinds == {"U"} or kinds <= set("biuf")
        return array.astype(common_type(array, other) if is_alike else object)
    return array


def zeroed(array: Array, exists: Bools | None) -> Array:
    """The array with a zero, or an empty string, in each missing cell."""
    if exists is None:
        return array
    return np.where(exists, array, np.zeros((), array.dtype)).astype(array.dtype, copy=False)


def filled(array: Array, exists: Bools | None, fill: Any) -> Array:
    """The array with a value in each missing cell. Integers are never rounded to make room."""
    if exists is None:
        return array
    check_size(array.size * max(array.itemsize, 8), "the array")
    kind = array.dtype.kind
    array = zeroed(array, exists)
    if kind in "mM" and _is_nan(fill):
        return np.where(exists, array, np.array("NaT", array.dtype))
    if kind not in "iufcO" and _is_nan(fill):
        raise TypeError(
            f"this grid has missing cells, and {array.dtype} has no NaN to stand for them; give "
            f"them a value, as in grid.to_numpy(fill={np.zeros((), array.dtype).item()!r})"
        )
    if kind in "iu" and isinstance(fill, (float, np.floating)) and not fill.is_integer():
        array = exact_floats(array)
    array = with_room_for(array, fill)
    array[~exists] = array_of([fill])
    return array


def exact_floats(integers: Array) -> Floats:
    floats = integers.astype(np.float64)
    is_large = abs(floats) >= 2**53
    if floats[is_large].tolist() != integers[is_large].tolist():
        raise OverflowError(
            "a float cannot hold some integer of this grid exactly; pass an integer as fill=, as "
            "in grid.to_numpy(fill=0)"
        )
    return floats


def equal_to(array: Array, value: Any) -> Bools:
    """Where the array holds the value. NaN is a value like any other here."""
    check_comparable(value, array.dtype)
    found: Bools
    if array.dtype.kind == "O" and _is_nan(value):
        found = np.vectorize(_is_nan, [bool])(array)
    elif array.dtype.kind == "O":
        # Boxed, so that numpy does not broadcast a tuple.
        box = np.empty((), dtype=object)
        box[()] = value
        found = array == box
    elif isinstance(value, str):
        found = _equal_to_text(array, value)
        if composed(value) != value:
            found |= _equal_to_text(array, composed(value))
    elif value != value:
        found = array != array
    else:
        try:
            found = array == np.array(fitted(value, array.dtype), array.dtype)
        except (ValueError, TypeError):
            found = np.zeros(array.shape, dtype=bool)
    return found


def _is_nan(value: object) -> bool:
    return isinstance(value, (float, complex, np.inexact)) and cmath.isnan(value)


def comparable_exactly(*sides: Any) -> list[Any]:
    """Numbers or arrays, as Python's numbers if numpy would round an integer to compare them."""
    arrays = [np.asarray(side) for side in sides]
    kinds = {array.dtype.kind for array in arrays}
    if "f" not in kinds or not kinds & {"i", "u"}:
        return list(sides)
    # A Python int is not left to numpy, which would round it to the float array's own type.
    dtype = common_type(*arrays)
    return [array.astype(dtype) if dtype.kind == "O" else array for array in arrays]


def same(array: Array, other: Array) -> Bools:
    """Where two arrays hold the same value, NaN included."""
    array, other = comparable_exactly(array, other)
    found: Bools = array == other
    if array.dtype.kind in "fcmMOT":
        found |= (array != array) & (other != other)
    return found


def _equal_to_text(array: Array, text: str) -> Bools:
    if array.dtype == "U1" and len(text) == 1:
        # Comparing integers is many times faster than comparing strings.
        return array.view(np.uint32) == ord(text)  # type: ignore[no-any-return]
    return array == text  # type: ignore[no-any-return]


def comparable(array: Array) -> Array:
    """An array whose cells are ``==`` exactly where this one's are the same, NaN included."""
    if array.dtype == "U1":
        return array.view(np.uint32)
    if array.dtype.kind in "fcmM" and np.isnan(array).any():
        _, numbers = np.unique(array, return_inverse=True)
        return numbers.reshape(array.shape)
    if array.dtype.kind in "OT":
        is_nan = array != array
        if is_nan.any():
            # One new object, which equals only itself, stands for every NaN.
            array = array.astype(object)
            array[is_nan] = object()
    return array


def distinct(array: Array) -> tuple[list[Any], Ints]:
    """The different values of a flat array, and each item's index among them."""
    if array.dtype.kind in "OT":
        number_of: dict[object, int] = {}
        numbers = [number_of.setdefault(value, len(number_of)) for value in array.tolist()]
        return list(number_of), np.array(numbers, dtype=np.int64)
    keys = comparable(array)
    if keys.dtype.kind in "iub" and len(keys) and keys.min() >= 0 and keys.max() < 1 << 16:
        # Small keys can index a table of where each is found, which is quicker than sorting.
        keys = keys.astype(np.int64, copy=False)
        places = np.full(keys.max() + 1, -1)
        places[keys] = np.arange(len(keys))
        is_present = places >= 0
        number_of_key = np.cumsum(is_present) - 1
        return array[places[is_present]].tolist(), number_of_key[keys]
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return array[firsts].tolist(), inverse


def all_fitted(values: Any, dtype: np.dtype[Any]) -> Array:
    """Several values as an array of this type, if it can hold each as ``fitted`` requires."""
    if isinstance(values, (list, tuple)) and not any(isinstance(v, np.ndarray) for v in values):
        values = array_of(list(values))
    array = as_array(values)
    if dtype.kind != "O" and array.dtype != dtype:
        different_values, _ = distinct(array.ravel())
        for value in different_values:
            fitted(value, dtype)
    return array.astype(dtype, copy=False)
