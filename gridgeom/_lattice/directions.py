"""Directions and offsets, in the forms that callers give them."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import Any

from gridgeom._lattice.aliases import Directions, Offset, Offsets
from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import Lattice, is_one_cell
from gridgeom._lattice.directions_cache import DirectionsCache


def as_direction(lattice: Lattice[Any], value: object, compass: type[Compass] | None = None) -> Any:
    """A member, from itself or its name. Given a compass, it must belong to that one."""
    if not lattice.compasses:
        raise TypeError(f"voxels have no named directions: pass an offset, not {value!r}")
    if isinstance(value, str):
        return (compass or lattice.compasses[0]).parse(value)
    accepted = (compass,) if compass else lattice.compasses
    if isinstance(value, accepted):
        return value
    names = " or ".join(each.__name__ for each in accepted)
    raise TypeError(f"expected a {names} or its name, not {value!r}")


def as_directions(
    lattice: Lattice[Any], given: Directions, compass: type[Compass] | None = None
) -> Any:
    """The distinct members that a ``directions=`` argument names; by default, all."""
    return _member_cache(lattice, compass).of(given)


@cache
def _member_cache(lattice: Lattice[Any], compass: type[Compass] | None) -> DirectionsCache:
    def read(given: Directions) -> tuple[Compass, ...]:
        if given is None:
            if compass is not None:
                return tuple(compass)
            return tuple(lattice.compasses[0]) if lattice.compasses else ()
        listed = [as_direction(lattice, each, compass) for each in _listed(given)]
        members = tuple(dict.fromkeys(listed))
        if len({type(member) for member in members}) > 1:
            raise TypeError(f"directions mixes two kinds of direction: {members}")
        return members

    return DirectionsCache(read)


def one_of(lattice: Lattice[Any], value: object, given: Directions) -> Any:
    """A member, from itself or its name, kept to ``given`` unless that is None."""
    if given is None:
        return as_direction(lattice, value)
    members = as_directions(lattice, given)
    member = as_direction(lattice, value, type(members[0]))
    if member not in members:
        raise ValueError(f"{member!r} is not among the directions given")
    return member


def as_offset(lattice: Lattice[Any], value: object, compass: type[Compass] | None = None) -> Offset:
    """The offset of a direction or of its name, or any offset itself."""
    if isinstance(value, (str, Enum)):
        step: Offset = as_direction(lattice, value, compass)._step
    else:
        step = lattice.coerce(value)[: lattice.axes]
    return step


def as_offsets(
    lattice: Lattice[Any], given: Offsets, compass: type[Compass] | None = None
) -> tuple[Offset, ...]:
    """Like ``as_directions``, as steps, and open to any offset, such as a knight's."""
    return offset_cache(lattice, compass).of(given)


@cache
def offset_cache(lattice: Lattice[Any], compass: type[Compass] | None) -> DirectionsCache:
    """``as_offsets`` for one lattice and one way to read names, for those who call it often."""

    def read(given: Offsets) -> tuple[Offset, ...]:
        if given is None and compass is None:
            return lattice.steps
        items = _listed(compass if given is None else given)
        offsets = tuple(dict.fromkeys(as_offset(lattice, item, compass) for item in items))
        if (0,) * lattice.axes in offsets:
            raise ValueError("an offset in directions must not be zero")
        return offsets

    return DirectionsCache(read)


def _listed(given: Any) -> list[Any]:
    if not isinstance(given, Iterable):
        raise TypeError(
            "directions takes directions, their names or offsets, such as square.ORTHOGONAL for "
            f"4 and square.Direction for 8, not {given!r}"
        )
    if isinstance(given, (str, Enum)) or is_one_cell(given):
        return [given]
    items = list(given)
    if not items:
        raise ValueError("directions must hold at least one direction")
    return items
