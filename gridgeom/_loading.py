"""What the packages do when they have imported some of their public names."""

from collections.abc import Callable
from typing import Any

# These are called whenever classes have been loaded. Hypothesis's plugin waits for them this way.
listeners: set[Callable[[], None]] = set()


def announce_classes() -> None:
    for listener in tuple(listeners):
        listener()


def publish(namespace: dict[str, Any], name: str, home: object) -> object:
    """Copy a name from its module to a package, and tell the listeners.

    The package's ``__getattr__`` is not asked for that name again.
    """
    namespace[name] = getattr(home, name)
    announce_classes()
    return namespace[name]
