"""Public paths, such as ``gridgeom.hex.Layout``, for names that private modules define."""

import ast
import os
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from inspect import get_annotations
from typing import Any, TypeVar

T = TypeVar("T", bound=type)
# These are called whenever a name has been loaded. Hypothesis's plugin waits for classes this way.
after_loading: set[Callable[[], None]] = set()


def public_names(package: str) -> dict[str, str]:
    """The names that a package's ``__init__.pyi`` imports, and the module that each comes from.

    That stub is the one list of them. Type checkers and editors read it too.
    """
    spec: Any = find_spec(package)
    statements = ast.parse(spec.loader.get_data(os.path.splitext(spec.origin)[0] + ".pyi")).body
    imports = [each for each in statements if isinstance(each, ast.ImportFrom)]
    return {alias.name: str(each.module) for each in imports for alias in each.names}


def load_lazily(
    package: str, *, exports_modules: bool = True
) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """Return the ``__getattr__``, ``__dir__`` and ``__all__`` that load each name on first use."""
    namespace, homes = vars(sys.modules[package]), public_names(package)

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if homes[name] == package:
            return import_module(f"{package}.{name}")
        # Once the name is in the package, Python finds it there and does not call this again.
        namespace[name] = getattr(import_module(homes[name]), name)
        for notify in tuple(after_loading):
            notify()
        return namespace[name]

    exported = [name for name in homes if exports_modules or homes[name] != package]
    return (
        load,
        lambda: sorted({*namespace, *homes} - {"load_lazily"}),
        sorted(name for name in exported if not name.startswith("_")),
    )


def published_in(package: str) -> Callable[[T], T]:
    """Return a decorator that gives a class the public path that pickles and ``help`` then show."""

    def publish(cls: T) -> T:
        # typing.get_type_hints would look up the annotations' names in the public package, which
        # does not hold them. So they are evaluated now, in the module that defines the class.
        cls.__annotations__ = get_annotations(cls, eval_str=True)
        cls.__module__ = package
        return cls

    return publish
