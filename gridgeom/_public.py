"""Public paths, such as ``gridgeom.hex.Layout``, for names that private modules define."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from inspect import get_annotations
from typing import TypeVar

T = TypeVar("T", bound=type)
# These are called whenever a name has been loaded. Hypothesis's plugin waits for classes this way.
after_loading: set[Callable[[], None]] = set()


def load_lazily(
    package: str, modules: str, *, also: str = ""
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return the ``__getattr__`` and ``__dir__`` that load a package's names on first use.

    The names are those in the package's ``__all__``, and ``also``. Each is either a submodule, or
    is taken from the first of the ``modules`` that has it. So list the lightest modules first.
    """
    namespace = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in (*namespace["__all__"], *also.split()):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if find_spec(f"{package}.{name}"):
            return import_module(f"{package}.{name}")
        loaded = (import_module(each, package) for each in modules.split())
        # Once the name is in the package, Python finds it there and does not call this again.
        namespace[name] = next(getattr(each, name) for each in loaded if hasattr(each, name))
        for notify in tuple(after_loading):
            notify()
        return namespace[name]

    def listed() -> list[str]:
        names = {*namespace, *namespace["__all__"], *also.split()}
        return sorted(names - {"TYPE_CHECKING", "load_lazily"})

    return load, listed


def published_in(package: str) -> Callable[[T], T]:
    """Return a decorator that gives a class the public path that pickles and ``help`` then show."""

    def publish(cls: T) -> T:
        # typing.get_type_hints would look up the annotations' names in the public package, which
        # does not hold them. So they are evaluated now, in the module that defines the class.
        cls.__annotations__ = get_annotations(cls, eval_str=True)
        cls.__module__ = package
        return cls

    return publish
