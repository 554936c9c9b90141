"""Signatures for the API reference, with every type in public names."""

import inspect
import re
import sys
import typing
from enum import Enum

STANDARD_TYPES = set(
    "None object bool int float complex str bytes tuple list dict set frozenset Counter Iterable "  # noqa: SIM905
    "Iterator Mapping Sequence Callable Literal PathLike ndarray dtype int64 float64 Axes Colormap "
    "Normalize SearchStrategy os Vector2".split()
)
# Their constructors are not public.
MADE_BY_THE_LIBRARY = {"AnyGrid", "FlowField", "Matches", "Outline", "Pattern", "Reachable"}
MADE_BY_THE_LIBRARY |= {"RayHits", "Region", "Walk"}

_ALIASES = {
    "Any": "object",
    "Array": "ndarray",
    "ArrayLike": "array_like",
    "B": "Box",
    "BatchCells": "cells",
    "BinaryFile": "file",
    "Bools": "ndarray[bool]",
    "C": "coordinate",
    "Cells": "cells",
    "Compass": "direction",
    "CoordLike": "cell",
    "D": "FlatDirection | PointyDirection",
    "Directions": "directions | None",
    "DTypeLike": "dtype",
    "E": "Edge",
    "Floats": "ndarray[float64]",
    "Footprint": "offsets | cells | ndarray[bool] | None",
    "G": "AnyGrid",
    "HexDirection": "FlatDirection | PointyDirection",
    "Ints": "ndarray[int64]",
    "K": "offset",
    "Initial": "Mapping[cell, float] | AnyGrid",
    "MoveCost": "Callable[[ndarray, ndarray, coordinate], array_like]",
    "Moves": "moves",
    "Offsets": "offsets | None",
    "P": "Edge | Vertex",
    "Part[C]": "Edge | Vertex",
    "HasXY": "Vector2",
    "Point": "tuple[float, float]",
    "Route": "Path | StatePath | FlowField | Walk | cells",
    "S": "state",
    "Source": "file",
    "Step": "offset",
    "SupportsIndex": "int",
    "U": "BoxSet",
    "V": "Vertex",
    "W": "str",
}
_COORDS = {"Grid": "SquareCoord", "HexGrid": "CubeCoord", "VoxelGrid": "VoxelCoord"}
_COORDS |= {"SquareSpiral": "SquareCoord", "HexSpiral": "CubeCoord"}
_COORDS |= {"gridgeom.square": "SquareCoord", "gridgeom.hex": "CubeCoord"}
_COORDS |= {"gridgeom.voxel": "VoxelCoord"}
_GRIDS = {"gridgeom.square": "Grid", "gridgeom.hex": "HexGrid"}
# Where the annotation must say Any: a mapping's keys are invariant, and a polygon is duck-typed.
_SPELLED_OUT = {
    "cells_in.polygon": "polygon",
    "rasterize.polygons": "Iterable[polygon | None] | polygon",
    "cells_along.line": "line",
    "from_cells.mapping": "Mapping[cell, object] | cells",
    "Pattern.from_cells.mapping": "Mapping[cell, object]",
    "edge_costs": "Mapping[tuple[cell, cell] | hex.Edge | square.Edge, float] | None",
    "links": "Mapping[tuple[cell, cell], float] | None",
    "mark": "cells | Mapping[cell, str] | None",
    # Two classes are named Box.
    "Grid.edge.return": "square.Edge",
    "HexGrid.edge.return": "hex.Edge",
    "Grid.bounding_box.return": "square.Box",
    "VoxelGrid.bounding_box.return": "voxel.Box",
}


def signatures(value, name, owner=None):
    """``(parameters) -> type`` for each form of a function, and ``: type`` for a property."""
    if inspect.isclass(value):
        if value.__name__ in MADE_BY_THE_LIBRARY or issubclass(value, (Enum, Exception)):
            return [""]
        function = value.__new__ if issubclass(value, tuple) else value.__init__
        return [_parameters(function, function, name, value)]
    getter = getattr(value, "fget", None) or getattr(value, "func", None)
    if getter:
        return [f": {_type(getter, 'return', name, owner)}"]
    function, results = inspect.unwrap(getattr(value, "__func__", value)), {}
    for form in typing.get_overloads(function) or [function]:
        parameters = _parameters(form, function, name, owner)
        results.setdefault(parameters, []).append(_type(form, "return", name, owner))
    return [
        f"{parameters} -> {' | '.join(dict.fromkeys(types))}"
        for parameters, types in results.items()
    ]


def _parameters(form, function, name, owner):
    """The parameters of a function, or of one of its overloads, with the function's defaults."""
    parts = []
    for each in inspect.signature(form).parameters.values():
        if each.name in ("self", "cls") or each.name.startswith("_"):
            continue
        if each.kind is each.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        text = f"{'**' * (each.kind is each.VAR_KEYWORD)}{each.name}: "
        text += _type(form, each.name, name, owner)
        default = each.default
        if default is ...:
            default = inspect.signature(function).parameters[each.name].default
        shown = (
            "sys.maxsize" if default == sys.maxsize else getattr(default, "__name__", repr(default))
        )
        parts.append(text if default is each.empty else f"{text} = {shown}")
    return f"({', '.join(parts)})"


def _annotation(function, parameter, owner):
    signature = inspect.signature(function)
    is_result = parameter == "return"
    text = signature.return_annotation if is_result else signature.parameters[parameter].annotation
    if text is signature.empty:
        return "Any"
    # From Python 3.14 on, a dataclass's constructor has the class's evaluated annotations.
    return text if isinstance(text, str) else owner.__dataclass_fields__[parameter].type


def _type(function, parameter, name, owner):
    keys = [key for key in _SPELLED_OUT if f"{name}.{parameter}".endswith(f".{key}")]
    if keys:
        return _SPELLED_OUT[max(keys, key=len)]
    text = re.sub(
        r"\b(AnyGrid|Path|StatePath|FlowField|Match|Matches|Reachable|Region)\[\w+\]",
        r"\1",
        _annotation(function, parameter, owner),
    )
    text = re.sub(r"HasBareKind\[G]|Bare", "G", text)
    text = re.sub(r"^(set|Counter)\[Any\]", r"\1[C]", text)
    aliases = dict(_ALIASES)
    if owner:
        aliases["G"] = _GRIDS.get(owner.__module__, "AnyGrid")
        aliases["Self"] = owner.__name__
        aliases["C"] = _COORDS.get(owner.__name__) or _COORDS.get(owner.__module__, "coordinate")

    def public(found):
        meaning = function.__globals__.get(found[0])
        if found[0] not in aliases and (values := _literals(meaning)):
            return f"Literal[{', '.join(map(repr, values))}]"
        return aliases.get(found[0], found[0])

    text = re.sub(r"'[^']*'|Part\[C]|\w+", public, text.replace('"', "'").replace("st.", ""))
    # Each choice once, where the bar between them is outside all brackets.
    choices, depth = [""], 0
    for part in re.split(r"( \| |\[|\])", text):
        depth += (part == "[") - (part == "]")
        choices[-1:] = [choices[-1], ""] if part == " | " and not depth else [choices[-1] + part]
    return " | ".join(dict.fromkeys(choices))


def _literals(alias):
    if typing.get_origin(alias) is typing.Literal:
        return typing.get_args(alias)
    return [value for each in typing.get_args(alias) for value in _literals(each)]
