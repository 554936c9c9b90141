"""Points and polygons as users give them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from gridgeom._arrays.convert import Array, Floats, as_array, with_missing

Point: TypeAlias = tuple[float, float]


def as_point(value: Any, what: str) -> Point:
    if len(value) != 2:
        raise ValueError(f"{what} must be a pair (x, y), not {value!r}")
    x, y = as_array(value).tolist() if hasattr(value, "shape") else value
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"{what} must be finite, not {value!r}")
    return float(x), float(y)


def real(array: Array) -> Array:
    if array.dtype.kind not in "iufb":
        raise TypeError(f"expected real numbers, not an array of {array.dtype}")
    return array


def as_points(array: Array) -> Array:
    if real(array).shape == (0,):
        return array.reshape(0, 2)
    if array.shape[-1:] != (2,):
        raise ValueError(f"expected points of shape (..., 2), not {array.shape}")
    return array


def present(
    points: object, values: object, name: str, skip_nan: bool
) -> tuple[Array, Array | None]:
    """Flat arrays of the points and of their values, less those of which either is missing."""
    array, missing = with_missing(points)
    array = as_points(array)
    gaps: list[Any] = [] if missing is None else [missing.any(axis=-1)]
    if skip_nan and array.dtype.kind == "f" and (is_nan := np.isnan(array)).any():
        gaps.append(is_nan.any(axis=-1))
    numbers = None
    if values is not None:
        numbers, missing = with_missing(values)
        if real(numbers).shape != array.shape[:-1]:
            raise ValueError(f"{name} must hold one number for each point")
        gaps += [] if missing is None else [missing]
        if skip_nan and numbers.dtype.kind == "f" and (is_nan := np.isnan(numbers)).any():
            gaps.append(is_nan)
    kept = ~np.any(gaps, axis=0).ravel() if gaps else slice(None)
    return array.reshape(-1, 2)[kept], None if numbers is None else numbers.ravel()[kept]


def as_polygons(polygon: Any) -> list[list[Floats]]:
    """Each polygon's rings, from an array of points or from GeoJSON."""
    shape = getattr(polygon, "__geo_interface__", polygon)
    if not isinstance(shape, Mapping):
        return [[_ring(shape)]]
    shape = shape.get("geometry") or shape
    if shape.get("type") not in ("Polygon", "MultiPolygon"):
        raise TypeError(f"expected a Polygon or a MultiPolygon, not a {shape.get('type')}")
    polygons = [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]
    # GeoJSON may give each point a height.
    return [[_ring(np.asarray(ring)[..., :2]) for ring in rings] for rings in polygons]


def _ring(points: object) -> Floats:
    ring = as_points(as_array(points)).astype(np.float64)
    if ring.ndim != 2 or len(ring) < 3 or (len(ring) == 3 and (ring[0] == ring[-1]).all()):
        raise ValueError(f"a polygon needs at least 3 points, of shape (n, 2), not {ring.shape}")
    if not np.isfinite(ring).all():
        raise ValueError("a polygon's points must be finite, not NaN or infinite")
    return ring
