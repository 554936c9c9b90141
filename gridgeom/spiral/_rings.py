# cython: boundscheck=True, cdivision=False, wraparound=True
"""Numbering cells ring after ring, in closed form, on either lattice."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from operator import index
from typing import Any, Generic, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.blocks import in_blocks
from gridgeom._arrays.convert import Ints
from gridgeom._arrays.exact import PRODUCTS, SUMS, as_int64, widen
from gridgeom._arrays.numbers import Integers
from gridgeom._lattice.aliases import C, CoordLike
from gridgeom._lattice.batch import axes_of
from gridgeom._lattice.cells import BatchCells
from gridgeom._lattice.columns import coord_array, translated
from gridgeom._lattice.description import Lattice
from gridgeom._limits import at_least
from gridgeom.spiral._numbering import Numbering

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import item_of


class Spiral(Generic[C]):
    """What the two spirals share. A cell's *rank* is its number counted from 0 at the center."""

    def __init__(
        self,
        lattice: Lattice[C],
        *,
        first_index: SupportsIndex,
        first: Any,
        clockwise: bool,
        center: CoordLike,
        continuous: bool,
    ) -> None:
        self._lattice = lattice
        self._first_index = index(first_index)
        self._first = first
        self._clockwise = bool(clockwise)
        self._center: Any = lattice.coerce(center)
        self._continuous = continuous
        self._numbering = Numbering(
            lattice, first._step, clockwise=clockwise, continuous=continuous
        )

    def coord(self, n: SupportsIndex) -> C:
        """Return the cell numbered ``n``."""
        center = self._center
        rank = _rank_of(self, n)
        dx, dy = _numbering_of(self).offset(rank)
        x = item_of(center, 0) + dx
        y = item_of(center, 1) + dy
        coord: Any = type(center)
        # A hex has a third component, which the other two decide.
        cell: C = coord(x, y) if len(center) == 2 else coord(x, y, -x - y)
        return cell

    def index(self, coord: CoordLike) -> int:
        """Return a cell's number."""
        center = self._center
        cell = coord if type(coord) is type(center) else self._lattice.coerce(coord)
        offset = cell - center
        ring = offset.distance(self._lattice.zero)
        rank: int = self._numbering.rank(item_of(offset, 0), item_of(offset, 1), ring)
        return rank + self._first_index

    def ring(self, n: SupportsIndex) -> int:
        """Return how many steps from the center number ``n`` lies."""
        ring: int = _numbering_of(self).ring(_rank_of(self, n))
        return ring

    def ring_position(self, n: SupportsIndex) -> tuple[int, int]:
        """Return the ring of number ``n``, and its position in that ring, from 0."""
        rank = _rank_of(self, n)
        ring = self._numbering.ring(rank)
        return ring, rank - self._numbering.ring_start(ring)

    def from_ring_position(self, ring: SupportsIndex, position: SupportsIndex) -> int:
        """Return the number at a position in a ring: the inverse of :meth:`ring_position`."""
        ring = at_least(0, ring, "the ring")
        position = index(position)
        size = self._numbering.growth * ring if ring > 0 else 1
        if not 0 <= position < size:
            raise ValueError(f"ring {ring} has positions 0 to {size - 1}, not {position}")
        start: int = self._numbering.ring_start(ring)
        return self._first_index + start + position

    def coords(self, array: ArrayLike) -> Ints:
        """Return :meth:`coord` of each number, along a new last axis."""
        return in_blocks(self._coords, as_int64(array))

    def indices(self, array: BatchCells) -> Ints:
        """Return :meth:`index` of each cell."""
        return in_blocks(self._indices, *axes_of(self._lattice, array))

    def rings(self, array: ArrayLike) -> Ints:
        """Return :meth:`ring` of each number."""
        return in_blocks(self._rings, as_int64(array))

    def __iter__(self) -> Iterator[C]:
        return map(self.coord, count(self._first_index))

    def __contains__(self, coord: CoordLike) -> bool:
        # Every cell is on the spiral. Without this, `in` would iterate to find it.
        self._lattice.coerce(coord)
        return True

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={value!r}" for name, value in self.__getstate__().items())
        return f"{type(self).__name__}({listed})"

    def __getstate__(self) -> dict[str, Any]:
        return {
            "first_index": self._first_index,
            "first": self._first,
            "clockwise": self._clockwise,
            "center": tuple(self._center),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__init__(**state)  # type: ignore[misc]

    def _check_fits_int64(self, count: int) -> None:
        """Raise OverflowError unless the first ``count`` numbers all fit in int64."""
        as_int64([self._first_index, self._first_index + count - 1])

    def _coords(self, array: Ints) -> Ints:
        dx, dy = self._numbering.offset(self._ranks(array))
        offsets = as_int64(dx), as_int64(dy)
        x, y = translated(self._lattice, offsets, self._center)
        return coord_array(self._lattice, x, y)

    def _indices(self, *axes: Ints) -> Ints:
        x, y, center_x, center_y = widen(PRODUCTS, *axes, *self._center[:2])
        ranks = self._ranks_at(x - center_x, y - center_y)
        ranks, first_index = widen(SUMS, np.asarray(ranks, dtype=x.dtype), self._first_index)
        return as_int64(ranks + first_index)

    def _rings(self, array: Ints) -> Ints:
        return as_int64(self._numbering.ring(self._ranks(array)))

    def _ranks(self, array: ArrayLike) -> Integers:
        numbers, _ = widen(SUMS - 1, as_int64(array), self._first_index)
        ranks = numbers - self._first_index
        if np.any(ranks < 0):
            raise _before_the_start(self)
        return ranks

    def _ranks_at(self, dx: Integers, dy: Integers) -> Integers:
        """The ranks of the cells at some offsets from the center."""
        rings = self._lattice.metric(None).length(dx, dy)
        return self._numbering.rank(dx, dy, rings)


def _numbering_of(spiral: Spiral[Any]) -> Numbering:
    """The .pxd file gives this result a C type, so that its methods are called directly."""
    return spiral._numbering


def _rank_of(spiral: Spiral[Any], n: Any) -> int:
    number = n if type(n) is int else index(n)
    rank: int = number - spiral._first_index
    if rank < 0:
        raise _before_the_start(spiral)
    return rank


def _before_the_start(spiral: Spiral[Any]) -> ValueError:
    return ValueError(f"this spiral's numbers start at {spiral._first_index}")
