"""The size limit, checked before anything large is allocated."""

from __future__ import annotations

from operator import index
from typing import SupportsIndex

from gridgeom._errors import TooLargeError

# One coordinate object, its integers and its slot in a list.
COORD_BYTES = 150

_limit = 4 * 2**30


def get_size_limit() -> int:
    """Return the most bytes that one result may take: 4 GiB unless it was changed.

    Examples
    --------
    >>> get_size_limit() // 2**30
    4
    """
    return _limit


def set_size_limit(nbytes: SupportsIndex) -> None:
    """Set the most bytes that one result may take, for the whole process.

    Examples
    --------
    >>> before = get_size_limit()
    >>> set_size_limit(1000)
    >>> SquareSpiral().grid(101)
    Traceback (most recent call last):
    gridgeom.TooLargeError: the spiral grid needs about 79.7 KiB, over the limit of 1000 bytes...
    >>> set_size_limit(before)
    """
    global _limit
    _limit = at_least(1, nbytes, "the size limit")


def check_size(nbytes: int, what: str) -> None:
    if nbytes > _limit:
        raise TooLargeError(
            f"{what} needs about {_in_units(nbytes)}, over the limit of {_in_units(_limit)}; "
            "gridgeom.set_size_limit changes the limit"
        )


def at_least(least: int, value: SupportsIndex, what: str) -> int:
    """An integer argument that has a lower bound."""
    number = index(value)
    if number < least:
        raise ValueError(f"{what} must be at least {least}, not {number}")
    return number


def _in_units(nbytes: int) -> str:
    if nbytes >= 2**60:
        return f"2**{nbytes.bit_length() - 1} bytes"
    power = (nbytes.bit_length() - 1) // 10
    if power == 0:
        return f"{nbytes} bytes"
    unit = ("KiB", "MiB", "GiB", "TiB", "PiB")[power - 1]
    return f"{nbytes / 1024**power:.1f} {unit}"
