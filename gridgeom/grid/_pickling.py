"""A grid is stored as its constructor's arguments, so that it outlives changes to the internals."""

from __future__ import annotations

import sys
from typing import Any

from gridgeom.grid._stored import Stored

# It rises only when an argument's meaning changes. Adding an optional one needs no new format.
_FORMAT = 1


def reduced(grid: Any, arguments: dict[str, Any]) -> tuple[Any, ...]:
    # The library's classes are stored by their public names, and users' subclasses as themselves.
    kind = type(grid)
    is_ours = kind.__module__.startswith("gridgeom.")
    return _empty_grid, (kind.__name__ if is_ours else kind,), {"format": _FORMAT, **arguments}


def restore(grid: Any, state: dict[str, Any]) -> None:
    arguments = dict(state)
    if arguments.pop("format") > _FORMAT:
        raise ValueError("this grid was stored by a newer gridgeom; upgrade to open it")
    if arguments.get("mask") is None:
        # A subclass's constructor may not know of masks.
        arguments.pop("mask", None)
    grid.__init__(**arguments)


def _empty_grid(kind: Any) -> Any:
    return Stored.__new__(getattr(sys.modules["gridgeom"], kind) if isinstance(kind, str) else kind)


# Stored pickles call it by this name, so it can never be renamed.
_empty_grid.__module__ = "gridgeom"
