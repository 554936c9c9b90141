"""Public paths, such as ``gridgeom.hex.Layout``, for names that private modules define."""

from collections.abc import Callable
from inspect import get_annotations
from typing import TypeVar

T = TypeVar("T", bound=type)


def published_in(package: str) -> Callable[[T], T]:
    """Return a decorator that gives a class the public path that pickles and ``help`` then show."""

    def publish(cls: T) -> T:
        # typing.get_type_hints would look up the annotations' names in the public package, which
        # does not hold them. So they are evaluated now, in the module that defines the class.
        cls.__annotations__ = get_annotations(cls, eval_str=True)
        cls.__module__ = package
        return cls

    return publish
