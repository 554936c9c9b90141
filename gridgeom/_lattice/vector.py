# cython: boundscheck=True, cdivision=False, wraparound=True
"""Vector arithmetic for the coordinate classes, in place of a tuple's joining and repeating."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any, ClassVar, Self, SupportsIndex

import numpy as np

from gridgeom._lattice.compass import Compass
from gridgeom._lattice.description import Lattice

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import are_ints_below, item_of


class Vector:
    """Mixed into a named tuple. Each class writes its own ``+`` and ``-``, for speed.

    An operator gives the lattice's own class, even for a subclass. Each class declares that type.
    """

    __slots__ = ()
    _lattice: ClassVar[Lattice[Any]]
    _operations: ClassVar[Any]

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

    def __mul__(self, factor: SupportsIndex) -> Any:
        if isinstance(factor, np.ndarray):
            return NotImplemented
        times = index(factor)
        return self._lattice.coord(*[times * part for part in self])  # type: ignore[attr-defined]

    def __rmul__(self, factor: SupportsIndex) -> Any:
        return self.__mul__(factor)

    def __neg__(self) -> Any:
        return self * -1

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
    # This is ``_lattice.coord``, which would take a fifth of the time of ``//`` to look up.
    _plain_class: ClassVar[type]

    def __floordiv__(self, size: SupportsIndex | tuple[int, ...]) -> Any:
        return _by_axis(self, size, is_remainder=False)

    def __mod__(self, size: SupportsIndex | tuple[int, ...]) -> Any:
        return _by_axis(self, size, is_remainder=True)


def _by_axis(cell: Any, size: Any, is_remainder: bool) -> Any:
    if type(size) is int:
        x = y = z = size
    elif isinstance(size, tuple):
        sizes = size if are_ints_below(size, len(cell), 0x40000000) else cell._lattice.coerce(size)
        x, y, z = item_of(sizes, 0), item_of(sizes, 1), item_of(sizes, len(cell) - 1)
    elif isinstance(size, np.ndarray):
        return NotImplemented
    else:
        x = y = z = index(size)
    x, y = _divided(item_of(cell, 0), x, is_remainder), _divided(item_of(cell, 1), y, is_remainder)
    if len(cell) == 2:
        return cell._plain_class(x, y)
    return cell._plain_class(x, y, _divided(item_of(cell, 2), z, is_remainder))


def _divided(number: int, size: int, is_remainder: bool) -> int:
    return number % size if is_remainder else number // size
