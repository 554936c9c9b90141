"""Remembering what a ``directions=`` argument means, since a loop passes the same one each time."""

import sys
from collections.abc import Callable
from enum import Enum, EnumType
from typing import Any

_MOST_KNOWN = 64
# Without the GIL, a compiled class's attribute must not be replaced while other threads read it.
_KEEPS_LATEST = "free-threading" not in sys.version
_IMMUTABLE = tuple, str, Enum, EnumType, type(None)


class DirectionsCache:
    """Wraps a function that turns a ``directions=`` argument into a tuple, such as its offsets."""

    def __init__(self, read: Callable[[Any], tuple[Any, ...]]) -> None:
        self.read = read
        # An argument and its offsets are kept as one pair, so that no thread sees them mismatched.
        self.known: dict[Any, tuple[Any, tuple[Any, ...]]] = {}
        self.latest: tuple[Any, tuple[Any, ...]] = None, read(None)

    def of(self, given: Any) -> tuple[Any, ...]:
        latest = self.latest
        return latest[1] if given is latest[0] else self._looked_up(given)

    def _looked_up(self, given: Any) -> tuple[Any, ...]:
        key = tuple(given) if type(given) is list else given
        try:
            pair = self.known.get(key)
        except TypeError:
            return self.read(given)
        if pair is not None and _have_same_types(key, pair[0]):
            offsets = pair[1]
        else:
            offsets = self.read(given)
            if not isinstance(key, _IMMUTABLE):
                return offsets
            if len(self.known) >= _MOST_KNOWN:
                self.known.clear()
            self.known[key] = key, offsets
        if key is given and _KEEPS_LATEST:
            self.latest = given, offsets
        return offsets


def _have_same_types(one: Any, other: Any) -> bool:
    """Equal arguments may differ in meaning: 1.0 equals 1, and a direction equals its vector."""
    if type(one) is not type(other):
        return False
    if isinstance(one, tuple):
        for place in range(len(one)):
            if one[place] is not other[place] and not _have_same_types(one[place], other[place]):
                return False
    return True
