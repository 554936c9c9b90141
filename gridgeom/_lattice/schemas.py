"""How pydantic checks, reads and writes the library's values. Only pydantic's calls import this.

In JSON a coordinate or a direction is a list of integers, and an edge, a vertex or a box is a list
of coordinates. As a dict's key, pydantic writes each as its integers joined by commas.
"""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from operator import attrgetter
from typing import Any

from pydantic_core import core_schema as core

_KEY = re.compile(r"-?[0-9]+(,-?[0-9]+)+")
_before_validator = core.no_info_before_validator_function
_after_validator = core.no_info_after_validator_function
_serializer = core.plain_serializer_function_ser_schema


def coordinate(kind: Any) -> Any:
    def read(given: Any) -> Any:
        if isinstance(given, dict) and given.keys() == set(kind._fields):
            return tuple(given[name] for name in kind._fields)
        if getattr(given, "_lattice", kind._lattice) is not kind._lattice:
            raise ValueError(f"expected a {kind.__name__}, not {given!r}")
        return as_tuple(given)

    parts = core.tuple_schema([core.int_schema()] * len(kind._fields))
    return _after_validator(kind._make, _before_validator(read, parts))


def direction(kind: Any) -> Any:
    def read(given: Any) -> Any:
        if isinstance(given, Enum) and not isinstance(given, kind):
            raise ValueError(f"{given!r} is not a valid {kind.__name__}")
        given = as_tuple(given)
        return kind.parse(given) if isinstance(given, str) else kind(given)

    any_member = next(iter(kind))
    steps = core.tuple_schema([core.int_schema()] * len(any_member.value))
    members = core.literal_schema([list(member.value) for member in kind])
    any_form = core.no_info_plain_validator_function(
        read, json_schema_input_schema=core.union_schema([members, core.str_schema()])
    )
    # A union tries its strict forms first, so a coordinate there is not taken for a direction.
    return core.lax_or_strict_schema(
        any_form,
        core.json_or_python_schema(any_form, core.is_instance_schema(kind)),
        serialization=_serializer(attrgetter("value"), return_schema=steps, when_used="json"),
    )


def made_of_cells(kind: Any, count: int, cells_of: Callable[[Any], Sequence[Any]]) -> Any:
    """For a class whose constructor takes ``count`` cells, which ``cells_of`` gives back."""
    coord = kind._lattice.coord
    size = kind._lattice.size

    def read(given: Any) -> Any:
        items = as_tuple(cells_of(given) if isinstance(given, kind) else given)
        if isinstance(given, str) and isinstance(items, tuple):
            # A dict's key has the integers of all the cells in one row.
            return tuple(items[first : first + size] for first in range(0, len(items), size))
        return items

    cells = core.tuple_schema([coordinate(coord)] * count)
    return _after_validator(
        lambda found: kind(*found),
        _before_validator(read, cells),
        serialization=_serializer(lambda value: tuple(cells_of(value)), return_schema=cells),
    )


def set_of_boxes(kind: Any, box: Any) -> Any:
    def read(given: Any) -> Any:
        return list(given.boxes) if isinstance(given, kind) else given

    boxes = core.list_schema(box)
    checked = _before_validator(read, boxes)
    return _after_validator(kind, checked, serialization=_serializer(read, return_schema=boxes))


def as_tuple(given: Any) -> Any:
    """A list, or a key such as ``"1,2,-3"``, as a tuple. Anything else is left for the schema."""
    if isinstance(given, str) and _KEY.fullmatch(given):
        return tuple(map(int, given.split(",")))
    return tuple(given) if isinstance(given, list) else given
