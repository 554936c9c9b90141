"""The library's values in pydantic and msgspec."""

import json

import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import hex, square, voxel
from gridgeom.hex import CubeCoord, FlatDirection, PointyDirection
from gridgeom.square import Direction, SquareCoord
from gridgeom.voxel import VoxelCoord
from tests.support import required

jsonschema = required("jsonschema")
msgspec = required("msgspec")
pydantic = required("pydantic")
KEYS = [SquareCoord, CubeCoord, VoxelCoord, Direction, FlatDirection, PointyDirection]
KEYS += [square.Edge, square.Vertex, hex.Edge, hex.Vertex, square.Box, voxel.Box]
VALUES = [*KEYS, square.BoxSet, voxel.BoxSet, square.Layout, hex.Layout]
ADAPTERS = {
    kind: pydantic.TypeAdapter(kind) for kind in [*VALUES, *(dict[key, int] for key in KEYS)]
}


@pytest.mark.parametrize("kind", ADAPTERS, ids=str)
@settings(max_examples=settings.default.max_examples // 4)
@given(data=st.data(), strict=st.booleans())
def test_pydantic_reads_what_it_writes(kind, data, strict):
    adapter, value = ADAPTERS[kind], data.draw(st.from_type(kind))
    for found in (
        adapter.validate_json(adapter.dump_json(value), strict=strict),
        adapter.validate_python(adapter.dump_python(value), strict=strict),
        adapter.validate_python(adapter.dump_python(value, mode="json")),
    ):
        assert (type(found), found) == (type(value), value)
        assert not isinstance(value, dict) or list(map(type, found)) == list(map(type, value))


@pytest.mark.parametrize("kind", ADAPTERS, ids=str)
@settings(max_examples=3)
@given(data=st.data())
def test_what_pydantic_writes_fits_the_json_schema(kind, data):
    written = json.loads(ADAPTERS[kind].dump_json(data.draw(st.from_type(kind))))
    for mode in ("validation", "serialization"):
        schema = jsonschema.Draft202012Validator(ADAPTERS[kind].json_schema(mode=mode))
        assert (schema.is_valid(written), schema.is_valid([0.5])) == (True, False)


class Unit(pydantic.BaseModel):
    cell: CubeCoord
    facing: PointyDirection
    seen: dict[CubeCoord, int] = pydantic.Field(default_factory=dict)


def test_coordinates_and_directions_are_written_as_their_integers():
    unit = Unit(cell={"q": 1, "r": 2, "s": -3}, facing="north-east", seen={(0, 1, -1): 7})
    assert unit.model_dump_json() == '{"cell":[1,2,-3],"facing":[1,-1,0],"seen":{"0,1,-1":7}}'
    assert unit.model_dump()["facing"] is PointyDirection.NE


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        (CubeCoord, [1, 1, 1], "must be 0"),
        (CubeCoord, [0.5, -0.5, 0], "integer"),
        (CubeCoord, VoxelCoord(1, -1, 0), "expected a CubeCoord"),
        (dict[CubeCoord, int], {"1,1,1": 0}, "must be 0"),
        (dict[SquareCoord, int], {"1,2,3": 0}, "at most 2"),
        (FlatDirection, "e", "pointy-top"),
        (FlatDirection, PointyDirection.SE, "not a valid FlatDirection"),
        (Direction, [2, 0], "not a valid Direction"),
        (hex.Edge, [[0, 0, 0], [2, 0, -2]], "not neighbors"),
        (square.Vertex, [[0, 0], [1, 0], [0, 1]], "required"),
        (square.Box, [[0, 0, 0], [1, 1, 1]], "at most 2"),
        (square.Layout, {"size": 0}, "must not be 0"),
        (square.Layout, {"size": 2, "basis": [[1, 1], [-1, 1]]}, "not both"),
        (hex.Layout, {"size": 2}, "required"),
        (hex.Layout, {"orientation": "flat", "shoulder": 0.6}, "less than or equal"),
        (hex.Layout, {"orientation": "flat", "sise": 2}, "not permitted"),
    ],
)
def test_pydantic_checks_as_the_constructors_do(kind, given, message):
    with pytest.raises(pydantic.ValidationError, match=message):
        ADAPTERS[kind].validate_python(given)


def test_each_member_of_a_union_keeps_its_type():
    values = [CubeCoord(0, -1, 1), FlatDirection.N, hex.Edge.around((0, 0, 0))[0], "ne", None]
    adapter = pydantic.TypeAdapter(
        list[FlatDirection | hex.Vertex | hex.Edge | CubeCoord | str | None]
    )
    assert repr(adapter.validate_python(values)) == repr(values)
    written = [[0, -1, 1], [0, -1, 1], [[0, -1, 1], [0, 0, 0]], "ne", None]
    assert json.loads(adapter.dump_json(values)) == written


@pytest.mark.parametrize(
    ("value", "field", "wrong"),
    [
        (hex.Edge.around((0, 0, 0))[0], "cells", [[0, 0, 0], [1, 0, 5]]),
        (square.Vertex.around((0, 0))[0], "cells", [[0, 0], [0, 1], [1, 0], [7, 7]]),
        (hex.Layout.from_tile("flat", 32, 32, 8), "size", [0, 1]),
    ],
)
def test_msgspec_checks_edges_vertices_and_hex_layouts(value, field, wrong):
    written = msgspec.json.encode(value)
    assert msgspec.json.decode(written, type=type(value)) == value
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(json.loads(written) | {field: wrong}, type(value))


def test_a_coordinate_that_msgspec_makes_is_sound_though_unchecked():
    for _ in range(3):
        cells = msgspec.json.decode(b"[[1000, -999, -1], [1, 1, 1]]", type=list[CubeCoord])
        assert set(cells) == {(1000, -999, -1), (1, 1, 1)}
        with pytest.raises(msgspec.ValidationError):
            msgspec.json.decode(b'[1000, "a", 0]', type=CubeCoord)
