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
    shape = as_geojson(polygon)
    if shape is None:
        return [[_ring(polygon)]]
    polygons = []
    for rings in _parts(shape, "Polygon"):
        polygons.append([_ring(_without_heights(ring)) for ring in rings])
    return polygons


def as_rings(polygons: Any) -> Rings:
    """Read a sequence of polygons, a collection of them, or a data frame's column of them."""
    listed = getattr(polygons, "geometry", None)
    if listed is None:
        shape = as_geojson(polygons)
        listed = polygons if shape is None else members(shape)
    items = np.fromiter(listed, object)
    rings = _rings_by_shapely(items)
    if rings is not None:
        return rings
    # A table's rows have labels as well as places.
    labels = polygons.index if hasattr(polygons, "iloc") else range(len(items))
    rows = map(_polygons_of_row, items, range(len(items)), labels)
    return rings_of(list(rows))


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
        points=np.concatenate([np.empty((0, 2)), *rings]),
        sizes=_lengths(rings),
        parts=np.repeat(np.arange(len(parts)), _lengths(parts)),
        owners=np.repeat(np.arange(len(polygons)), _lengths(polygons)),
        total=len(polygons),
    )


def _lengths(items: list[Any]) -> Ints:
    return np.array(list(map(len, items)), np.int64)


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
    sizes = shapely.get_num_coordinates(rings).astype(np.int64)
    return Rings(points, sizes, parts, owners, total=len(items))


def lines_of(shape: Mapping[str, Any]) -> list[Any]:
    return [_without_heights(line) for line in _parts(shape, "LineString")]


def point_array(points: Any) -> Any:
    """GeoJSON's points as an array, masked where a feature has none. Anything else is returned."""
    if isinstance(points, np.ndarray):
        return points
    shape = as_geojson(points)
    if shape is None:
        return points

    # An empty row stands for a feature that has no point.
    rows: list[tuple[Any, ...]] = []
    for member in members(shape):
        positions = [tuple(position[:2]) for position in _parts(member, "Point")]
        rows += positions or [()]
    array: Array = np.array([row or (np.nan, np.nan) for row in rows]).reshape(-1, 2)
    is_missing = [(not row, not row) for row in rows]
    return np.ma.array(array, mask=is_missing or False)


def members(shape: Mapping[str, Any]) -> list[Any]:
    """The features or geometries of a collection, or else the object alone."""
    keys = {"FeatureCollection": "features", "GeometryCollection": "geometries"}
    key = keys.get(shape.get("type", ""))
    return [shape] if key is None else list(shape[key])


def _parts(shape: Mapping[str, Any], kind: str) -> list[Any]:
    """The coordinates of each geometry of one kind. Any other kind beside those is passed over."""
    geometries = list(_geometries(shape))
    kinds = {kind, f"Multi{kind}"}
    if kind == "LineString":
        kinds.add("LinearRing")
    wanted = [each for each in geometries if each.get("type") in kinds]
    if geometries and not wanted:
        raise TypeError(f"expected a {kind} or a Multi{kind}, not a {geometries[0].get('type')}")
    parts = []
    for geometry in wanted:
        if geometry["type"] == f"Multi{kind}":
            parts.extend(geometry["coordinates"])
        else:
            parts.append(geometry["coordinates"])
    return parts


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


def _without_heights(positions: Any) -> Any:
    """The positions without their heights, which GeoJSON may give to any of them."""
    if set(map(len, positions)) != {2}:
        return [tuple(position[:2]) for position in positions]
    # numpy reads one long list several times as fast as many short ones.
    return np.array(list(chain.from_iterable(positions))).reshape(-1, 2)


def _ring(points: object) -> Floats:
    ring = as_points(as_array(points)).astype(np.float64)
    if ring.ndim != 2 or len(ring) < 3 or (len(ring) == 3 and (ring[0] == ring[-1]).all()):
        raise ValueError(f"a polygon needs at least 3 points, of shape (n, 2), not {ring.shape}")
    if not np.isfinite(ring).all():
        raise ValueError("a polygon's points must be finite, not NaN or infinite")
    return ring
