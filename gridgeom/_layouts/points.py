"""Points in the plane, as users give them."""

import math
from typing import Any, TypeAlias

from gridgeom._arrays.convert import Array, as_array, real

Point: TypeAlias = tuple[float, float]


def as_point(value: Any, what: str) -> Point:
    if len(value) != 2:
        raise ValueError(f"{what} must be a pair (x, y), not {value!r}")
    x, y = as_array(value).tolist() if hasattr(value, "shape") else value
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"{what} must be finite, not {value!r}")
    return float(x), float(y)


def as_points(array: Array, *, axes: int = 2) -> Array:
    if real(array).shape == (0,):
        return array.reshape(0, axes)
    if array.shape[-1:] != (axes,):
        raise ValueError(f"expected points of shape (..., {axes}), not {array.shape}")
    return array
