"""The options that say how a map may be traveled. ``shortest_path`` documents them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypedDict, TypeVar

from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array
from gridgeom._lattice.aliases import Cells, Offsets
from gridgeom.grid._base import AnyGrid

F = TypeVar("F", bound=Callable[..., Any])
MoveCost: TypeAlias = Callable[[Array, Array, Any], ArrayLike]
Initial: TypeAlias = Mapping[Any, float] | AnyGrid[Any]


class Options(TypedDict, total=False):
    passable: AnyGrid[Any] | None
    directions: Offsets
    diagonal_cost: float
    cut_corners: bool
    edge_costs: Mapping[Any, float] | None
    stop_at: Cells | None
    jump: bool
    move_cost: MoveCost | None
    turn_cost: float | Mapping[float, float] | None
    links: Mapping[Any, float] | None


DEFAULTS = dict.fromkeys(Options.__annotations__) | {
    "diagonal_cost": 1,
    "cut_corners": False,
    "jump": True,
}


def checked(options: Options, function: Callable[..., Any]) -> Options:
    """Refuse an unknown option, and list all that the function which was called takes."""
    unknown = sorted(options.keys() - DEFAULTS.keys()) if options else []
    if unknown:
        parameters = inspect.signature(function).parameters.values()
        names = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}; the options are {names}")
    return options


def shows_options(function: F) -> F:
    """List the options in a function's signature, for ``help`` and the manual."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    options = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=DEFAULTS[name],
            annotation=kind.__forward_arg__,
        )
        for name, kind in Options.__annotations__.items()
    ]
    positional = [each for each in own if each.kind is not each.KEYWORD_ONLY]
    keywords = own[len(positional) :]
    parameters = [*positional, *options, *keywords]
    function.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return function
