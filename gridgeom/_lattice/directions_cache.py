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
        # An argument and its result are kept as one pair, so that no thread sees them mismatched.
        self.known: dict[Any, tuple[Any, tuple[Any, ...]]] = {}
        self.latest: tuple[Any, tuple[Any, ...]] = None, read(None)

    def of(self, given: Any) -> tuple[Any, ...]:
        latest_key, latest_result = self.latest
        if given is latest_key:
            return latest_result
        return self._looked_up(given)

    def _looked_up(self, given: Any) -> tuple[Any, ...]:
        key = tuple(given) if type(given) is list else given
        latest_key, latest_result = self.latest
        # A list that is passed again has the very same items, and this spares hashing them.
        if _is_same(key, latest_key):
            return latest_result
        try:
            pair = self.known.get(key)
        except TypeError:
            # The argument cannot be hashed.
            return self.read(given)

        # An equal key is not enough, since its items may be of other types.
        if pair is not None and _is_same(key, pair[0]):
            result = pair[1]
        else:
            result = self.read(given)
            if not isinstance(key, _IMMUTABLE):
                return result
            if len(self.known) >= _MOST_KNOWN:
                self.known.clear()
            self.known[key] = key, result
        if _KEEPS_LATEST:
            self.latest = key, result
        return result


def _is_same(one: Any, other: Any) -> bool:
    """Whether they are equal and have the same types: 1.0 equals 1, and a direction its vector."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if not isinstance(one, tuple):
        return bool(one == other)
    for place in range(min(len(one), len(other))):
        if not _is_same(one[place], other[place]):
            return False
    return len(one) == len(other)
