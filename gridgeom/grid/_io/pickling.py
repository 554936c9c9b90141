"""Making a grid again from its constructor's arguments: to unpickle it, or to turn or crop it.

A grid is stored as those arguments, so that it outlives changes to the internals.
"""

import inspect
import sys
from typing import Any

from gridgeom.grid._stored import Stored

# It rises only when an argument's meaning changes. Adding an optional one needs no new format.
_FORMAT = 1


def reduced(grid: Stored, arguments: dict[str, Any]) -> tuple[Any, ...]:
    # The library's classes are stored by their public names, and users' subclasses as themselves.
    kind = type(grid)
    state = {"format": _FORMAT, **arguments}
    is_ours = kind is library_class(grid)
    if not is_ours or vars(grid):
        state["attributes"] = grid._attributes()
    stored_class = kind.__name__ if is_ours else kind
    return _empty_grid, (stored_class,), state


def restore(grid: Stored, state: dict[str, Any]) -> None:
    arguments = dict(state)
    if arguments.pop("format") > _FORMAT:
        raise ValueError("this grid was stored by a newer gridgeom; upgrade to open it")
    attributes = arguments.pop("attributes", None)
    if attributes is None:
        # A subclass that was stored without its attributes gets them from its constructor.
        initialize(grid, arguments, attributes={})
    else:
        library_class(grid).__init__(grid, **arguments)
        vars(grid).update(attributes)


def initialize(grid: Any, arguments: dict[str, Any], attributes: dict[str, Any]) -> None:
    """Set up an empty grid, with the attributes of the one that it comes from.

    A subclass's constructor is run if it takes these arguments, since it may work things out from
    the cells. Its other parameters are given the attributes of the same names.
    """
    vars(grid).update(attributes)
    library_init = library_class(grid).__init__
    if type(grid).__init__ is not library_init:
        signature = inspect.signature(grid.__init__)
        given = {name: attributes[name] for name in signature.parameters if name in attributes}
        # A subclass's constructor may not know of masks.
        given |= {
            name: each for name, each in arguments.items() if name != "mask" or each is not None
        }
        try:
            signature.bind(**given)
        except TypeError:
            pass
        else:
            grid.__init__(**given)
            return
    library_init(grid, **arguments)


def library_class(grid: Stored) -> Any:
    """Grid, HexGrid or VoxelGrid: the one that this is, or is a subclass of."""
    return next(kind for kind in type(grid).__mro__ if kind.__module__.startswith("gridgeom."))


def _empty_grid(kind: Any) -> Any:
    if isinstance(kind, str):
        kind = getattr(sys.modules["gridgeom"], kind)
    return Stored.__new__(kind)


# Stored pickles call it by this name, so it can never be renamed.
_empty_grid.__module__ = "gridgeom"
