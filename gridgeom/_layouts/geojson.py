"""Points, lines and polygons from GeoJSON, or from anything with a ``__geo_interface__``."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Floats, as_array
from gridgeom._layouts.points import as_points


def as_geojson(value: Any) -> Mapping[str, Any] | None:
    shape = getattr(value, "__geo_interface__", value)
    return shape if isinstance(shape, Mapping) else None


def as_polygons(polygon: Any) -> list[list[Floats]]:
    """Each polygon's rings, from an array of points or from GeoJSON."""
    if (shape := as_geojson(polygon)) is None:
        return [[_ring(polygon)]]
    return [[_ring(_flat(ring)) for ring in rings] for rings in _parts(shape, "Polygon")]


def lines_of(shape: Mapping[str, Any]) -> list[Any]:
    return [_flat(line) for line in _parts(shape, "LineString")]


def point_array(points: Any) -> Any:
    """GeoJSON's points as an array, masked where a feature has none. Anything else is returned."""
    if isinstance(points, np.ndarray) or (shape := as_geojson(points)) is None:
        return points
    rows = [
        point for member in members(shape) for point in _flat(_parts(member, "Point")) or [None]
    ]
    array: Array = np.array([row or (np.nan, np.nan) for row in rows]).reshape(-1, 2)
    return np.ma.array(array, mask=[(not row, not row) for row in rows] or False)


def members(shape: Mapping[str, Any]) -> list[Any]:
    """The features or geometries of a collection, or else the object alone."""
    name = {"FeatureCollection": "features", "GeometryCollection": "geometries"}.get(
        shape.get("type", "")
    )
    return [shape] if name is None else list(shape[name])


def _parts(shape: Mapping[str, Any], kind: str) -> list[Any]:
    """The coordinates of each geometry of one kind. Any other kind beside those is passed over."""
    geometries = list(_geometries(shape))
    kinds = {kind, f"Multi{kind}"} | ({"LinearRing"} if kind == "LineString" else set())
    wanted = [each for each in geometries if each.get("type") in kinds]
    if geometries and not wanted:
        raise TypeError(f"expected a {kind} or a Multi{kind}, not a {geometries[0].get('type')}")
    return [
        part
        for each in wanted
        for part in (
            each["coordinates"] if each["type"] == f"Multi{kind}" else [each["coordinates"]]
        )
    ]


def _geometries(shape: Any) -> Iterator[Mapping[str, Any]]:
    """What a GeoJSON object holds, with its features and collections opened."""
    shape = getattr(shape, "__geo_interface__", shape)
    if shape.get("type") in ("FeatureCollection", "GeometryCollection"):
        for member in members(shape):
            yield from _geometries(member)
    elif "geometry" not in shape:
        yield shape
    elif shape["geometry"] is not None:
        yield from _geometries(shape["geometry"])


def _flat(positions: Any) -> Any:
    """The positions without their heights, which GeoJSON may give to any of them."""
    if isinstance(positions, np.ndarray):
        return positions[..., :2]
    return [tuple(position[:2]) for position in positions]


def _ring(points: object) -> Floats:
    ring = as_points(as_array(points)).astype(np.float64)
    if ring.ndim != 2 or len(ring) < 3 or (len(ring) == 3 and (ring[0] == ring[-1]).all()):
        raise ValueError(f"a polygon needs at least 3 points, of shape (n, 2), not {ring.shape}")
    if not np.isfinite(ring).all():
        raise ValueError("a polygon's points must be finite, not NaN or infinite")
    return ring
