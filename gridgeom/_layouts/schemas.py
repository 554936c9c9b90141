"""How pydantic checks, reads and writes layouts. Only pydantic's calls import this.

In JSON a layout is an object of its constructor's arguments. Hexes that are not regular add their
``shoulder``: half the length of a tile's straight side, over the distance between lines of tiles.
"""

from typing import Any

from pydantic_core import core_schema as core

from gridgeom._lattice.schemas import as_tuple


def square_layout(kind: Any) -> Any:
    def write(layout: Any) -> dict[str, Any]:
        shape = {"basis": layout.basis} if layout._slant else {"size": layout.size}
        return shape | {"origin": layout.origin}

    fields = {"size": _size(), "origin": _point(), "basis": _pair(_point())}
    return _layout(kind, fields, make=kind, write=write)


def hex_layout(kind: Any) -> Any:
    def make(*, shoulder: float | None = None, **arguments: Any) -> Any:
        made = kind(**arguments)
        made.__setstate__({} if shoulder is None else {"shoulder": shoulder})
        return made

    fields = {
        "orientation": core.literal_schema(["flat", "pointy"]),
        "size": _size(),
        "origin": _point(),
        "rotation": core.float_schema(),
        "shoulder": core.float_schema(ge=0, le=0.5, allow_inf_nan=False),
    }
    return _layout(kind, fields, make=make, write=kind.__getstate__)


def _layout(kind: Any, fields: dict[str, Any], *, make: Any, write: Any) -> Any:
    """``make`` builds a layout from some of the fields, and ``write`` gives them back."""

    def keep_or_make(given: Any, check: Any) -> Any:
        return given if isinstance(given, kind) else make(**check(given))

    typed_fields = {
        name: core.typed_dict_field(schema, required=name == "orientation")
        for name, schema in fields.items()
    }
    record = core.typed_dict_schema(typed_fields, extra_behavior="forbid")
    written = core.plain_serializer_function_ser_schema(write, return_schema=record)
    return core.no_info_wrap_validator_function(keep_or_make, record, serialization=written)


def _pair(item: Any) -> Any:
    # In strict mode, pydantic would not take a list for a tuple once a validator has seen it.
    return core.no_info_before_validator_function(as_tuple, core.tuple_schema([item] * 2))


def _point() -> Any:
    return _pair(core.float_schema())


def _size() -> Any:
    return core.union_schema([_point(), core.float_schema()])
