"""What the coordinate classes have in common, as tuples that add and multiply like vectors."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Self, SupportsIndex

from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import Lattice


class Vector:
    """Mixed into a named tuple. An operator gives the lattice's own class, even for a subclass."""

    __slots__ = ()
    _lattice: ClassVar[Lattice[Any]]

    # Above a numpy scalar's priority and below an array's: np.int64(2) * coord is left to
    # __rmul__, while array + coord still broadcasts.
    __array_priority__: ClassVar[float] = -1.0

    @classmethod
    def _make(cls, iterable: Iterable[SupportsIndex]) -> Self:
        # A named tuple's own _make, which _replace calls, would skip the checks in __new__.
        return cls(*iterable)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from gridgeom._lattice import schemas

        return schemas.coordinate(cls)

    def _vector_of(self, other: object) -> Any:
        """The other side of a ``+`` or ``-`` as a coordinate, or None to leave it to that side."""
        if isinstance(other, tuple):
            return self._lattice.coerce(other)
        if isinstance(other, self._lattice.compasses):
            return other.vector  # type: ignore[attr-defined]
        # This is another lattice's direction, for which coerce raises the error.
        if isinstance(other, Compass):
            self._lattice.coerce(other)
        return None
