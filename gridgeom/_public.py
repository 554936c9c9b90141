"""Public paths, such as ``gridgeom.hex.Layout``, for names that private modules define."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from inspect import get_annotations
from typing import TypeVar

T = TypeVar("T", bound=type)


def load_lazily(
    package: str, names: dict[str, str], *, submodules: str = ""
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return the ``__getattr__`` and ``__dir__`` that load names on first use (PEP 562).

    ``names`` has each defining module, relative to the package, and its names, separated by spaces.
    """
    namespace = vars(sys.modules[package])
    homes = {name: module for module, listed in names.items() for name in listed.split()}
    offered = {*homes, *submodules.split()}

    def load(name: str) -> object:
        if name not in offered:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if name not in homes:
            return import_module(f".{name}", package)
        # Once the name is in the package, Python finds it there and does not call this again.
        namespace[name] = getattr(import_module(homes[name], package), name)
        return namespace[name]

    return load, lambda: sorted({*namespace, *offered} - {"TYPE_CHECKING", "load_lazily"})


def published_in(package: str) -> Callable[[T], T]:
    """Return a decorator that gives a class the public path that pickles and ``help`` then show."""

    def publish(cls: T) -> T:
        # typing.get_type_hints would look up the annotations' names in the public package, which
        # does not hold them. So they are evaluated now, in the module that defines the class.
        cls.__annotations__ = get_annotations(cls, eval_str=True)
        cls.__module__ = package
        return cls

    return publish
