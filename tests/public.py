"""The public interface, listed. ``python -m tests.public`` prints the snapshot."""

import dataclasses
import importlib
import inspect
import re
from enum import Enum

NAMES = "square square.batch hex hex.batch voxel voxel.batch spiral search paths regions"
NAMES += " filters sight plot strategies"
MODULES = [importlib.import_module(f"gridgeom.{name}".strip(".")) for name in ["", *NAMES.split()]]


def top_level():
    """Each public name in full, with its module and its value."""
    for module in MODULES:
        for name in sorted(module.__all__):
            if not inspect.ismodule(value := getattr(module, name)):
                yield f"{module.__name__}.{name}", module, value


def members(cls):
    """A class's public methods and properties, less those from outside the library."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("gridgeom")]
    names = {name for base in own for name in vars(base) if not name.startswith("_")}
    fields = (
        {field.name for field in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else ()
    )
    for name in sorted(names - {*getattr(cls, "_fields", ()), *fields}):
        if hasattr(cls, name) and not isinstance(value := getattr(cls, name), Enum):
            yield name, value


def attributes(cls):
    """A class's public fields, and the other attributes that its docstring lists."""
    fields = getattr(cls, "_fields", None) or getattr(cls, "__dataclass_fields__", ())
    section = re.search(r"^Attributes\n-+\n(.*?)\n\n", inspect.getdoc(cls), re.M | re.S)
    listed = re.findall(r"^(\w+) :", section[1], re.M) if section else []
    return [name for name in dict.fromkeys([*fields, *listed]) if not name.startswith("_")]


def signature(function):
    every = inspect.signature(function).parameters.values()
    parameters = [each for each in every if not each.name.startswith("_")]
    return inspect.Signature([each.replace(annotation=each.empty) for each in parameters])


def snapshot():
    for name, _, value in top_level():
        if not inspect.isclass(value):
            yield f"{name}{signature(value)}" if callable(value) else f"{name} = {value}"
            continue
        if issubclass(value, Enum):
            yield from (f"{name}.{member.name} = {member.value}" for member in value)
        elif issubclass(value, Exception):
            yield f"{name} is a {value.__base__.__name__}"
        elif value.__name__ not in MADE_BY_THE_LIBRARY:
            yield f"{name}{signature(value)}"
        else:
            yield name
        yield from (f"{name}.{attribute}" for attribute in attributes(value))
        for member, each in members(value):
            yield f"{name}.{member}{signature(each) if callable(each) else ''}"


# Their constructors are not public.
MADE_BY_THE_LIBRARY = {
    "Walk",
    "Matches",
    "Pattern",
    "Region",
    "AnyGrid",
    "FlowField",
    "Outline",
    "RayHits",
    "Reachable",
}

if __name__ == "__main__":
    print("\n".join(snapshot()))
