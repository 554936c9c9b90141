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
from gridgeom._arrays.exact import PRODUCTS, SUMS, Integers, as_int64, isqrt, widen
from gridgeom._lattice.aliases import BatchCells, C, CoordLike, Offset
from gridgeom._lattice.batch import axes_of
from gridgeom._lattice.description import Lattice, cross
from gridgeom._limits import at_least


class Spiral(Generic[C]):
    """Ring k is a polygon with corners at k times those of ring 1.

    A cell's *rank* is its number counted from 0 at the center.
    """

    def __init__(
        self,
        lattice: Lattice[C],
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
        self._center = lattice.coerce(center)
        # A continuous ring starts one cell past a corner, and ends on that corner.
        self._lead = int(continuous)
        steps = lattice.steps
        self._growth = len(steps)
        self._side = len(steps) // len(lattice.sides)
        turn = 1 if clockwise else -1
        start = steps.index(first._step) - turn * self._lead
        around = [steps[(start + turn * k) % len(steps)] for k in range(len(steps))]
        self._sides: list[tuple[Offset, Offset]] = [
            (corner, (after[0] - corner[0], after[1] - corner[1]))
            for corner, after in list(zip(around, around[1:] + around[:1], strict=True))[
                :: self._side
            ]
        ]

    def coord(self, n: SupportsIndex) -> C:
        """Return the cell numbered ``n``."""
        a, b = self._offset(self._rank(index(n)))
        return self._lattice.make(self._center[0] + a, self._center[1] + b)

    def index(self, coord: CoordLike) -> int:
        """Return a cell's number."""
        cell = self._lattice.coerce(coord)
        rank: int = self._rank_at(cell[0] - self._center[0], cell[1] - self._center[1])
        return rank + self._first_index

    def ring(self, n: SupportsIndex) -> int:
        """Return how many steps from the center number ``n`` lies."""
        return self.ring_position(n)[0]

    def ring_position(self, n: SupportsIndex) -> tuple[int, int]:
        """Return the ring of number ``n``, and its position in that ring, from 0."""
        return self._ring_position(self._rank(index(n)))

    def from_ring_position(self, ring: SupportsIndex, position: SupportsIndex) -> int:
        """Return the number at a position in a ring: the inverse of :meth:`ring_position`."""
        ring, position = at_least(0, ring, "the ring"), index(position)
        size = self._growth * ring or 1
        if not 0 <= position < size:
            raise ValueError(f"ring {ring} has positions 0 to {size - 1}, not {position}")
        start: int = self._ring_start(ring)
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

    def _coords(self, array: Ints) -> Ints:
        a, b = self._offset(self._ranks(array))
        return self._lattice.join(*self._lattice.moved((as_int64(a), as_int64(b)), self._center))

    def _indices(self, *axes: Ints) -> Ints:
        a, b, center_a, center_b = widen(PRODUCTS, *axes, *self._center[:2])
        ranks = np.asarray(self._rank_at(a - center_a, b - center_b), dtype=a.dtype)
        ranks, first = widen(SUMS, ranks, self._first_index)
        return as_int64(ranks + first)

    def _rings(self, array: Ints) -> Ints:
        return as_int64(self._ring_position(self._ranks(array))[0])

    def _rank(self, n: Integers) -> Integers:
        rank = n - self._first_index
        if rank < 0 if isinstance(rank, int) else np.any(rank < 0):
            raise ValueError(f"this spiral's numbers start at {self._first_index}")
        return rank

    def _ranks(self, array: ArrayLike) -> Integers:
        return self._rank(widen(SUMS - 1, as_int64(array), self._first_index)[0])

    def _ring_start(self, ring: Integers) -> Integers:
        return self._growth // 2 * ring * (ring - 1) + (ring > 0)

    def _ring_position(self, rank: Integers) -> tuple[Integers, Integers]:
        # Ring k starts after 1 + growth * k(k - 1) / 2 cells; solve that for k.
        ring = (isqrt(abs(rank - 1) // self._growth * 8 + 1) + 1) // 2 * (rank > 0)
        return ring, rank - self._ring_start(ring)

    def _offset(self, rank: Integers) -> tuple[Integers, Integers]:
        ring, position = self._ring_position(rank)
        length = self._side * ring + (ring == 0)
        travelled = (position + self._lead) * (ring > 0)
        side, along = travelled // length % len(self._sides), travelled % length
        if isinstance(side, int):
            (corner_a, corner_b), (step_a, step_b) = self._sides[side]
        else:
            table = np.array(self._sides).reshape(-1, 4).T
            corner_a, corner_b, step_a, step_b = table[:, as_int64(side)]
        return ring * corner_a + along * step_a, ring * corner_b + along * step_b

    def _rank_at(self, a: Integers, b: Integers) -> Integers:
        ring = self._lattice.metric(None).length(a, b)
        length, position = self._side * ring, 0
        for side, (corner, step) in enumerate(self._sides):
            from_corner = a - ring * corner[0], b - ring * corner[1]
            along = (from_corner[0] * step[0] if step[0] else from_corner[1] * step[1]) - self._lead
            on_side = (cross(step, from_corner) == 0) & (along >= 0) & (along < length)
            position = position + on_side * (side * length + along)
        return self._ring_start(ring) + position
