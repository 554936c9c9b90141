"""Vector arithmetic for the coordinate classes, in place of a tuple's joining and repeating."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import repeat
from operator import floordiv, index, mod
from typing import Any, ClassVar, Self, SupportsIndex

import numpy as np

from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import Lattice


class Vector:
    """Mixed into a named tuple. Each class writes its own ``+`` and ``-``, for speed."""

    __slots__ = ()
    _lattice: ClassVar[Lattice[Any]]

    # Above a numpy scalar's priority and below an array's: np.int64(2) * coord is left to
    # __rmul__, while array + coord still broadcasts.
    __array_priority__ = -1.0

    @classmethod
    def _make(cls, iterable: Iterable[SupportsIndex]) -> Self:
        # A named tuple's own _make, which _replace calls, would skip the checks in __new__.
        return cls(*iterable)

    def __mul__(self, factor: SupportsIndex) -> Self:
        if isinstance(factor, np.ndarray):
            return NotImplemented
        times = index(factor)
        return self._make([times * part for part in self])  # type: ignore[attr-defined]

    def __rmul__(self, factor: SupportsIndex) -> Self:
        return self.__mul__(factor)

    def __neg__(self) -> Self:
        return self.__mul__(-1)

    def _vector_of(self, other: object) -> Any:
        """The other side of a ``+`` or ``-`` as a coordinate, or None to leave it to that side."""
        if isinstance(other, tuple):
            return self._lattice.coerce(other)
        if isinstance(other, self._lattice.compasses):
            return other.vector  # type: ignore[attr-defined]
        # Another lattice's direction is an error.
        return self._lattice.coerce(other) if isinstance(other, Compass) else None


class CartesianVector(Vector):
    """Adds the operators that work axis by axis, which cube coordinates cannot have."""

    __slots__ = ()

    def __floordiv__(self, size: SupportsIndex | tuple[int, ...]) -> Self:
        return self._by_axis(floordiv, size)

    def __mod__(self, size: SupportsIndex | tuple[int, ...]) -> Self:
        return self._by_axis(mod, size)

    def _by_axis(self, operator: Any, size: Any) -> Self:
        if isinstance(size, np.ndarray):
            return NotImplemented  # type: ignore[no-any-return]
        sizes = self._lattice.coerce(size) if isinstance(size, tuple) else repeat(index(size))
        return self._make(map(operator, self, sizes))  # type: ignore[call-overload]
