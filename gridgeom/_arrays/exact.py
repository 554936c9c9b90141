"""Integer arrays that are exact or raise, and never wrap round.

Formulas in this library use only operators, so that one formula serves Python ints, int64 arrays
and arrays of Python ints. ``widen`` picks the last when int64 might overflow on the way.
"""

import math
from collections.abc import Iterator, Mapping, Set
from operator import index
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Ints, as_array, magnitude
from gridgeom._arrays.numbers import Integers
from gridgeom._limits import check_size

# Magnitudes, in bits, up to which a few sums, or a few sums of products, fit in int64.
SUMS = 59
PRODUCTS = 28

_INT64 = np.dtype(np.int64)


def as_integers(values: Any) -> Array:
    """Integers as an array of int64, or of Python ints if some do not fit in that."""
    if type(values) is np.ndarray and values.dtype is _INT64:
        return values
    if isinstance(values, (Set, Mapping, Iterator)):
        values = list(values)
    array = as_array(values)
    if array.dtype.kind == "f" and isinstance(values, (list, tuple)):
        # numpy makes floats of a list such as [2**63, -1].
        array = np.array(values, dtype=object)
    if array.dtype.kind == "O":
        numbers = [index(number) for number in array.flat]
        if numbers and (min(numbers) < -(2**63) or max(numbers) >= 2**63):
            return np.array(numbers, dtype=object).reshape(array.shape)
    elif array.dtype.kind not in "iub" and array.size:
        raise TypeError(f"expected integers, not an array of {array.dtype}")
    elif array.dtype.kind == "u" and array.itemsize == 8 and array.max(initial=0) >= 2**63:
        return array.astype(object)
    return array.astype(np.int64, copy=False)


def as_int64(values: Any) -> Ints:
    array = as_integers(values)
    if array.dtype == object:
        raise OverflowError("a number does not fit in int64; the scalar forms work at any size")
    return array


def widen(bits: int, *operands: Integers) -> tuple[Integers, ...]:
    """The operands as they are if all are below ``2**bits``, or else holding Python ints."""
    largest = max(map(magnitude, operands))
    if largest.bit_length() <= bits:
        return operands
    return tuple(each if isinstance(each, int) else each.astype(object) for each in operands)


def check_broadcast(*operands: Integers, per_item: int = 1) -> None:
    """Refuse operands that would broadcast to more 8-byte numbers than the limit allows."""
    check_size(np.broadcast(*operands).size * per_item * 8, "the array")


def stack(*columns: Integers) -> Ints:
    """Join components along a new last axis."""
    arrays = list(map(as_int64, columns))
    shape = np.broadcast(*arrays).shape
    joined = np.empty((*shape, len(arrays)), np.int64)
    for axis, array in enumerate(arrays):
        joined[..., axis] = array
    return joined


def isqrt(number: Integers) -> Integers:
    if isinstance(number, int):
        return math.isqrt(number)
    if number.dtype == object:
        return np.frompyfunc(math.isqrt, 1, 1)(number)
    guess = np.sqrt(number).astype(np.int64)
    # Rounding to floats can leave the guess off by one, in either direction.
    is_too_high = guess * guess > number
    guess = guess - is_too_high
    is_too_low = (guess + 1) * (guess + 1) <= number
    return guess + is_too_low
