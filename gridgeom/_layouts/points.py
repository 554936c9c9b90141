# cython: boundscheck=True, cdivision=False, wraparound=True
"""Points in the plane, as users give them."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, Protocol, TypeAlias

import numpy as np

from gridgeom._arrays.convert import Array, as_array, real
from gridgeom._lattice.description import is_one_cell

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from math import isfinite

    from gridgeom._kernels.uncompiled import item_of

Point: TypeAlias = tuple[float, float]


class HasXY(Protocol):
    """Another library's vector, as a type checker can tell it from an array."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


def is_one(value: Any) -> bool:
    """Whether it is one cell or point, and gets a tuple for an answer. An array gets an array."""
    if isinstance(value, tuple) and len(value) > 0:
        first = item_of(value, 0)
        if type(first) is int or type(first) is float:
            return True
    return not isinstance(value, np.ndarray) and is_one_cell(value)


def is_one_point(value: Any) -> bool:
    """Like ``is_one``, but also for another library's vector, such as pygame's."""
    if isinstance(value, (tuple, list)):
        return is_one(value)
    if hasattr(value, "__array__") or isinstance(value, (Mapping, memoryview, str, bytes)):
        return False
    is_sequence = hasattr(value, "__len__") and hasattr(value, "__getitem__")
    return is_sequence and len(value) > 0 and isinstance(value[0], Real)


def as_point(value: Any, what: str) -> Point:
    if len(value) != 2:
        raise ValueError(f"{what} must be a pair (x, y), not {value!r}")
    if type(value) is not tuple and hasattr(value, "shape"):
        x, y = as_array(value).tolist()
    else:
        x, y = value
    if not (isfinite(x) and isfinite(y)):
        raise ValueError(f"{what} must be finite, not {value!r}")
    return float(x), float(y)


def as_points(array: Array, *, axes: int = 2) -> Array:
    if real(array).shape == (0,):
        return array.reshape(0, axes)
    if array.shape[-1:] != (axes,):
        raise ValueError(f"expected points of shape (..., {axes}), not {array.shape}")
    return array
