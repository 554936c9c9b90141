"""What the direction enums have in common."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, EnumType
from functools import cache, cached_property, total_ordering
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, SupportsIndex, TypeVar

from gridgeom._errors import ParseError, excerpt

T = TypeVar("T")
V = TypeVar("V", covariant=True)

COMPASS_WORDS = {"n": "north", "e": "east", "s": "south", "w": "west"}


def count_turns(degrees: float, unit: int) -> int:
    """How many clockwise turns of ``unit`` degrees make the angle, less whole revolutions."""
    if isinstance(degrees, str):
        raise TypeError(f"an angle is a number of degrees, not {degrees!r}")
    if degrees % unit:
        raise ValueError(f"the angle must be a multiple of {unit} degrees, not {degrees}")
    return int(degrees) % 360 // unit


def by_angle(clockwise: Sequence[T]) -> dict[float, T]:
    """Items that are evenly spaced round a circle, by their angle from the first, either way."""
    count = len(clockwise)
    return {k * 360 // count: clockwise[k] for k in range(-count, count)}


def spelling_key(name: str) -> str:
    """A name without its case, and without the hyphen, underscore or space in ``north-east``."""
    # This is imported here because it would add a tenth to a coordinate's import time.
    import re

    return re.sub(r"(?<=[a-z]{2})[-_ ](?=[a-z]{4})", "", name.strip().lower())


@cache
def spellings(compass: type[Compass]) -> dict[str, Any]:
    """Each name of a direction, in lower case and in upper case."""
    names = compass._names()
    return names | {name.upper(): member for name, member in names.items()}


if TYPE_CHECKING:
    # pyright does not see through a cached property when it matches the protocol below.
    vector_property = property
else:
    vector_property = cached_property


class _HasVector(Protocol[V]):
    @property
    def vector(self) -> V: ...


class _CompassType(EnumType):
    """Iterates over a tuple. Enum's own generator takes longer than adding the directions does."""

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cls._members: tuple[Any, ...] = tuple(cls.__members__.values())

    def __iter__(cls: type[T]) -> Iterator[T]:
        return iter(cls._members)  # type: ignore[attr-defined, no-any-return]


@total_ordering
class Compass(Enum, metaclass=_CompassType):
    """Directions in clockwise order. Each value is the step's components."""

    _value_: tuple[int, ...]

    # As for coordinates, this leaves np.int64(2) * direction to __rmul__.
    __array_priority__: ClassVar[float] = -1.0

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self):
            return self is other
        # A direction equals its vector, but no direction of another enum, whose name would differ.
        return self._value_ == other if isinstance(other, tuple) else NotImplemented

    def __lt__(self, other: Self) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._place < other._place

    def __iter__(self) -> Iterator[int]:
        return iter(self._value_)

    def __neg__(self) -> Self:
        return self.opposite

    def __mul__(self: _HasVector[V], factor: SupportsIndex) -> V:
        return self.vector * factor  # type: ignore[operator, no-any-return]

    def __rmul__(self: _HasVector[V], factor: SupportsIndex) -> V:
        return self.vector * factor  # type: ignore[operator, no-any-return]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from gridgeom._lattice import schemas

        return schemas.direction(cls)

    @cached_property
    def _hash(self) -> int:
        return hash(self._value_)

    @cached_property
    def _clockwise(self) -> tuple[Self, ...]:
        return tuple(type(self))

    @cached_property
    def _step(self) -> tuple[int, int]:
        return self._value_[0], self._value_[1]

    @cached_property
    def _place(self) -> int:
        return self._clockwise.index(self)

    @cached_property
    def _turned(self) -> dict[float, Self]:
        """Every direction, by its angle from this one."""
        return by_angle(self._clockwise[self._place :] + self._clockwise[: self._place])

    @cached_property
    def opposite(self) -> Self:
        """The direction half a turn away."""
        return self.turn(180)

    def turn(self, degrees: float) -> Self:
        """Return the direction ``degrees`` further clockwise; a negative angle turns back."""
        try:
            return self._turned[degrees]
        except (KeyError, TypeError):
            unit = 360 // len(self._clockwise)
            return self._turned[unit * count_turns(degrees, unit)]

    @cache
    def _reflected(self: Any, axis: str) -> Any:
        return type(self)(self.vector.reflect(axis))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the direction with this name, in any case, or raise :class:`.ParseError`."""
        if not isinstance(text, str):
            raise TypeError(f"a direction's name is a string, not {text!r}")
        names: dict[str, Self] = spellings(cls)
        if text in names:
            return names[text]
        key = spelling_key(text)
        if key in names:
            return names[key]
        raise ParseError(cls._unknown(text, tuple(cls)), 1, 1)

    @classmethod
    def _alphabets(cls) -> list[dict[str, Self]]:
        """Families of short names. Moves that run together all come from one family."""
        return [{member.name.lower(): member for member in cls}]

    @classmethod
    def _words(cls) -> dict[str, str]:
        return COMPASS_WORDS

    @classmethod
    def _advice(cls, key: str) -> str:
        """What to add to the error for an unknown name."""
        return ""

    @classmethod
    @cache
    def _names(cls) -> dict[str, Self]:
        """Every name of a direction in lower case, both short and spelled out."""
        short_names: dict[str, Self] = {}
        for alphabet in cls._alphabets():
            short_names |= alphabet

        word_of_letter = cls._words()
        long_names = {}
        for name, member in short_names.items():
            if all(letter in word_of_letter for letter in name):
                long_name = "".join(word_of_letter[letter] for letter in name)
                long_names[long_name] = member
        return short_names | long_names

    @classmethod
    def _unknown(cls, text: str, allowed: tuple[Compass, ...]) -> str:
        valid = ", ".join(
            name
            for family in cls._alphabets()
            for name, member in family.items()
            if member in allowed and name.isascii()
        )
        advice = cls._advice(spelling_key(text))
        return f"unknown direction {excerpt(text)}; use {valid} or whole words{advice}"
