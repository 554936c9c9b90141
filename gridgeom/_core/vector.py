"""Vector arithmetic for the coordinate classes, in place of a tuple's joining and repeating."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any, ClassVar, Self, SupportsIndex

import numpy as np

from gridgeom._core.lattice import Lattice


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
