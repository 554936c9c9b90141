"""Signatures for the API reference, with every type in public names.

autodoc would print each private alias expanded, and a type variable where a class has settled it.
So each annotation is evaluated here with those names bound to the words that the manual uses.
"""

import collections.abc
import inspect
import sys
import types
import typing
from enum import Enum
from functools import cache

# Their constructors are not public.
MADE_BY_THE_LIBRARY = {"AnyGrid", "FlowField", "Matches", "Outline", "Pattern", "Reachable"}
MADE_BY_THE_LIBRARY |= {"RayHits", "Region", "Walk"}

_WORDS = {
    "Any": "object",
    "Array": "ndarray",
    "ArrayLike": "array_like",
    "B": "Box",
    "Untyped": "AnyGrid",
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
    "HasXY": "Vector2",
    "Initial": "Mapping[cell, float] | AnyGrid",
    "Ints": "ndarray[int64]",
    "K": "offset",
    "MoveCost": "Callable[[ndarray, ndarray, coordinate], array_like]",
    "Moves": "moves",
    "Offsets": "offsets | None",
    "P": "hex.Edge | hex.Vertex | square.Edge | square.Vertex",
    "Route": "Path | StatePath | FlowField | Walk | cells",
    "S": "state",
    "Source": "file",
    "StatisticFunction": "Callable[[ndarray], object]",
    "Step": "offset",
    "SupportsIndex": "int",
    "U": "BoxSet",
    "V": "Vertex",
    "W": "str",
}
_SQUARES = {"C": "SquareCoord", "G": "Grid", "P": "square.Edge | square.Vertex"}
_HEXES = {"C": "CubeCoord", "G": "HexGrid", "P": "hex.Edge | hex.Vertex"}
_VOXELS = {"C": "VoxelCoord", "P": "VoxelCoord"}
# What a class, or any class of a module, settles its type variables as.
_SETTLED = dict.fromkeys(["Grid", "SquareSpiral", "gridgeom.square"], _SQUARES)
_SETTLED |= dict.fromkeys(["HexGrid", "HexSpiral", "gridgeom.hex"], _HEXES)
_SETTLED |= dict.fromkeys(["VoxelGrid", "gridgeom.voxel"], _VOXELS)
# Where the annotation must say Any: a mapping's keys are invariant, and a polygon is duck-typed.
_SPELLED_OUT = {
    "cells_in.polygon": "polygon",
    "rasterize.polygons": "Iterable[polygon | None] | polygon",
    "zonal.polygons": "Iterable[polygon | None] | polygon",
    "resample.source": "square.Layout | hex.Layout",
    "cells_along.line": "line",
    "from_cells.mapping": "Mapping[cell, object] | cells",
    "Pattern.from_cells.mapping": "Mapping[cell, object]",
    "edge_costs": "Mapping[tuple[cell, cell] | hex.Edge | square.Edge, float] | None",
    "links": "Mapping[tuple[cell, cell], float] | None",
    "draw.labels": "bool | Mapping[cell, object] | AnyGrid | None",
    "mark": "cells | Mapping[cell, str] | None",
    # The grids share these methods, but each accepts only some of the annotation's choices.
    "Grid.distance.metric": "Literal['chebyshev', 'manhattan', 'euclidean', 'octile'] | None",
    "HexGrid.distance.metric": "Literal['steps', 'euclidean'] | None",
    "VoxelGrid.distance.metric": "Literal['chebyshev', 'manhattan', 'euclidean'] | None",
    "Grid.flip.way": "Literal['left-right', 'up-down']",
    "HexGrid.flip.way": "Literal['left-right', 'up-down']",
    # These have an overload for each lattice, which would be long to list.
    "evolve.cells": "AnyGrid | cells",
    "evolve.return": "AnyGrid | set[coordinate]",
    "neighbor_counts.cells": "AnyGrid | cells",
    "neighbor_counts.return": "AnyGrid | Counter[coordinate]",
    "distance_field.return": "AnyGrid",
}


def signature(value, name, owner=None):
    """A call's parameters and its result, as text. Where they say Any, its overloads are merged."""
    if inspect.isclass(value):
        if value.__name__ in MADE_BY_THE_LIBRARY or issubclass(value, (Enum, Exception)):
            return "", None
        constructor = value.__new__ if issubclass(value, tuple) else value.__init__
        return _parameters(constructor, name, value), None
    getter = getattr(value, "fget", None) or getattr(value, "func", None)
    function = inspect.unwrap(getter or getattr(value, "__func__", value))
    return "" if getter else _parameters(function, name, owner), _type(
        function, "return", name, owner
    )


def _parameters(function, name, owner):
    parts = []
    for each in inspect.signature(function).parameters.values():
        if each.name in ("self", "cls") or each.name.startswith("_"):
            continue
        if each.kind is each.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        text = f"{'**' * (each.kind is each.VAR_KEYWORD)}{each.name}: "
        text += _type(function, each.name, name, owner)
        default = each.default
        shown = (
            "sys.maxsize" if default == sys.maxsize else getattr(default, "__name__", repr(default))
        )
        parts.append(text if default is each.empty else f"{text} = {shown}")
    return f"({', '.join(parts)})"


@cache
def _names(owner):
    """What the names in a class's annotations stand for. Each word is a type of its own."""
    words = dict(_WORDS)
    if owner:
        words |= _SETTLED.get(owner.__name__) or _SETTLED.get(owner.__module__, {})
        words["Self"] = owner.__name__
    names = {alias: type(alias, (), {"word": word}) for alias, word in words.items()}
    # HasUntypedClass[G] is shown as G. The options of the path functions name collections.
    return vars(collections.abc) | names | {"HasUntypedClass": {names["G"]: names["G"]}}


def _type(function, parameter, name, owner):
    if keys := [key for key in _SPELLED_OUT if f"{name}.{parameter}".endswith(f".{key}")]:
        return _SPELLED_OUT[max(keys, key=len)]
    texts = [_annotation(function, parameter, owner)]
    # The overloads tell more than Any does, and tell where a float result is an int.
    is_vague = "Any" in texts[0] or (parameter, texts[0]) == ("return", "float")
    if is_vague and (overloads := typing.get_overloads(function)):
        texts = [_annotation(form, parameter, owner) for form in overloads]
    hints = [eval(text, function.__globals__, _names(owner)) for text in texts if text]
    choices = dict.fromkeys(choice for hint in hints for choice in _choices(hint, name))
    return " | ".join(sorted(choices, key="None".__eq__))


def _annotation(function, parameter, owner):
    """The annotation as it is written; or None if this overload lacks the parameter."""
    found = inspect.signature(function)
    if parameter != "return" and parameter not in found.parameters:
        return None
    text = (
        found.return_annotation if parameter == "return" else found.parameters[parameter].annotation
    )
    if text is found.empty:
        return "Any"
    # From Python 3.14 on, a dataclass's constructor has the class's evaluated annotations.
    return text if isinstance(text, str) else owner.__dataclass_fields__[parameter].type


def _choices(hint, name):
    """The members of a union, or any other type alone, as text."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return [choice for each in arguments for choice in _choices(each, name)]
    if hasattr(hint, "word"):
        return hint.word.split(" | ")
    if origin is typing.Literal:
        return [f"Literal[{', '.join(map(repr, arguments))}]"]
    if hint in (None, type(None), ...):
        return ["..." if hint is ... else "None"]
    inner = ", ".join(
        " | ".join(dict.fromkeys(_choices(each, name)))
        for each in (hint if isinstance(hint, list) else arguments)
    )
    if isinstance(hint, list):
        return [f"[{inner}]"]
    kind = origin or hint
    package, _, module = kind.__module__.partition(".")
    if kind.__name__ == "Part":
        return ["Edge", "Vertex"]
    # Several lattices have a class of each of these names.
    if kind.__name__ in ("Box", "Edge", "Layout", "Vertex") and not name.startswith(
        kind.__module__
    ):
        return [f"{module}.{kind.__name__}"]
    shown = "object" if kind is typing.Any else kind.__name__
    return [f"{shown}[{inner}]" if arguments and package != "gridgeom" else shown]
