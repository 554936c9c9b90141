"""The part of ``uncompiled`` that needs numpy, which a coordinate must not load."""

import math
from typing import Any

import numpy as np

from gridgeom._kernels.uncompiled import Buffer


def floor(number: Any) -> Any:
    return math.floor(number) if type(number) is float else np.floor(number)


def import_numpy() -> int:
    return 0


item_at = np.ndarray.item


def holds_false(array: Any, index: int) -> bool:
    return array.dtype.kind == "b" and not array.item(index)


def items_at(array: Any, indices: list[int]) -> Any:
    # numpy's take would first copy an array that is not contiguous.
    return array.take(indices) if array.flags.c_contiguous else None


def read_reals(array: Any, indices: Buffer, count: int, other: float, reals: Buffer) -> None:
    for k in range(count):
        reals[k] = other if indices[k] < 0 else float(array.item(indices[k]))


# What can be stored with no check or conversion, for each dtype's character: a Python type, and
# which values of that type, or None for all of them.
_PLAIN_VALUES: dict[str, tuple[type, Any]] = {
    "?": (bool, None),
    "d": (float, None),
    "U": (str, frozenset(map(chr, range(1, 128)))),
    **{code: (int, range(np.iinfo(code).min, np.iinfo(code).max + 1)) for code in "bhilqBHILQ"},
}


def put_item(array: Any, index: int, value: object) -> bool:
    """Store a value if it needs no check or conversion, and return whether it was stored."""
    plain_type, plain_values = _PLAIN_VALUES.get(array.dtype.char, (None, None))
    if type(value) is not plain_type:
        return False
    if plain_values is not None and value not in plain_values:
        return False
    array.flat[index] = value
    return True


def cannot_overflow(array: Any) -> bool:
    is_small = array.dtype == np.int64 and array.min() >= -(2**31) and array.max() < 2**31
    return bool(is_small or array.dtype == np.float64)
