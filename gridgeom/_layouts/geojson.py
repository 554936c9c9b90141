"""Points, lines and polygons from GeoJSON, or from anything with a ``__geo_interface__``."""

import sys
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Floats, Ints, as_array
from gridgeom._layouts.points import as_points


class Rings(NamedTuple):
    """The rings of many polygons. A *part* is one outer ring with its holes."""

    # All the rings' points, one ring after another; and how many each ring has.
    points: Floats
    sizes: Ints
    # The part of each ring, and the polygon of each part. Both ascend.
    parts: Ints
    owners: Ints
    # How many polygons were given, the empty ones included.
    total: int


def as_geojson(value: Any) -> Mapping[str, Any] | None:
    shape = getattr(value, "__geo_interface__", value)
    if not isinstance(shape, Mapping):
        return None
    if not isinstance(shape.get("type"), str) and "geometry" not in shape:
        raise TypeError(
            'this dict is not GeoJSON, since it has no "type"; if its values are shapes, as those '
            "from layout.outlines are, pass one of them, or list(shapes.values())"
        )
    return shape


def as_polygons(polygon: Any) -> list[list[Floats]]:
    """Each polygon's rings, from an array of points or from GeoJSON."""
    if (shape := as_geojson(polygon)) is None:
        return [[_ring(polygon)]]
    return [[_ring(_flat(ring)) for ring in rings] for rings in _parts(shape, "Polygon")]


def as_rings(polygons: Any) -> Rings:
    """Read a sequence of polygons, a collection of them, or a data frame's column of them."""
    column = getattr(polygons, "geometry", None)
    shape = as_geojson(polygons) if column is None else None
    listed = members(shape) if shape is not None else polygons if column is None else column
    items = np.fromiter(listed, object)
    if rings := _rings_by_shapely(items):
        return rings
    # A table's rows have labels as well as places.
    labels = polygons.index if hasattr(polygons, "iloc") else range(len(items))
    return rings_of(list(map(_polygons_of_row, items, range(len(items)), labels)))


def _polygons_of_row(row: Any, place: int, label: object) -> list[list[Floats]]:
    try:
        return [] if row is None else as_polygons(row)
    except (TypeError, ValueError) as error:
        name = f"row {place}" if label == place else f"row {place}, labeled {label!r}"
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"{name}: {error}; to leave a row out, set its geometry to None") from None


def rings_of(polygons: list[list[list[Floats]]]) -> Rings:
    parts = list(chain.from_iterable(polygons))
    rings = list(chain.from_iterable(parts))
    return Rings(
        np.concatenate([np.empty((0, 2)), *rings]),
        np.array(list(map(len, rings)), np.int64),
        np.repeat(np.arange(len(parts)), np.array(list(map(len, parts)), np.int64)),
        np.repeat(np.arange(len(polygons)), np.array(list(map(len, polygons)), np.int64)),
        len(polygons),
    )


def _rings_by_shapely(items: Array) -> Rings | None:
    """The fast path for shapely's own polygons, which makes no Python object for a point."""
    shapely: Any = sys.modules.get("shapely")
    if not hasattr(shapely, "get_rings"):
        return None
    if not set(map(type, items)) <= {shapely.Polygon, shapely.MultiPolygon, type(None)}:
        return None
    polygons, owners = shapely.get_parts(items, return_index=True)
    rings, parts = shapely.get_rings(polygons, return_index=True)
    points = shapely.get_coordinates(rings)
    if not np.isfinite(points).all():
        return None
    return Rings(
        points, shapely.get_num_coordinates(rings).astype(np.int64), parts, owners, len(items)
    )


def lines_of(shape: Mapping[str, Any]) -> list[Any]:
    return [_flat(line) for line in _parts(shape, "LineString")]


def point_array(points: Any) -> Any:
    """GeoJSON's points as an array, masked where a feature has none. Anything else is returned."""
    if isinstance(points, np.ndarray) or (shape := as_geojson(points)) is None:
        return points
    rows = [
        point
        for member in members(shape)
        for point in [tuple(each[:2]) for each in _parts(member, "Point")] or [()]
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
    if set(map(len, positions)) != {2}:
        return [tuple(position[:2]) for position in positions]
    # numpy reads one long list several times as fast as many short ones.
    return np.array(list(chain.from_iterable(positions))).reshape(-1, 2)


def _ring(points: object) -> Floats:
    ring = as_points(as_array(points)).astype(np.float64)
    if ring.ndim != 2 or len(ring) < 3 or (len(ring) == 3 and (ring[0] == ring[-1]).all()):
        raise ValueError(f"a polygon needs at least 3 points, of shape (n, 2), not {ring.shape}")
    return _finite(ring)


def _finite(points: Floats) -> Floats:
    if not np.isfinite(points).all():
        raise ValueError("a polygon's points must be finite, not NaN or infinite")
    return points
