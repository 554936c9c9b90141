"""Matching shapes in one tile, with a plane of bits for each symbol.

A step to another cell is a shift of a plane. So a shape matches where its symbols' planes, each
shifted by its cell's step from the anchor, all have a bit.

Most of a shift is done by starting to read at another byte. For the 1 to 7 bits that may be left
of it, the plane has a shifted copy.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom.grid._frame import Index
from gridgeom.search import _bit_loops
from gridgeom.search._planes import PlaneLayout, Symbols


class Shape(NamedTuple):
    """Some cells to match, from the anchors of one class."""

    kind: int
    # Each cell's symbol, as the number of its plane.
    planes: tuple[int, ...]
    shifts: tuple[Index, ...]


class Matcher:
    """Matches some shapes, in tile after tile.

    The planes are numbered in three runs: the symbols, the anchors of each class, and the copies.
    """

    def __init__(self, shapes: tuple[Shape, ...]) -> None:
        self.kinds = sorted({shape.kind for shape in shapes})
        self._first_anchors = 1 + max(max(shape.planes) for shape in shapes)
        self.plane_count = self._first_anchors + len(self.kinds)
        self._copy_of: dict[tuple[int, int], int] = {}
        reads = [self._reads_for(shape) for shape in shapes]
        # Reading the anchors again, to make the lists equally long, changes nothing.
        longest = max(map(len, reads))
        padded = [each + each[:1] * (longest - len(each)) for each in reads]
        self._reads = np.array(padded, np.int64)
        copies = [(source, bits, target) for (source, bits), target in self._copy_of.items()]
        self._copies = np.array(copies, np.int64).reshape(-1, 3)

    def match(
        self,
        layout: PlaneLayout,
        symbols: Symbols,
        anchors: list[Array],
        *,
        moved: Index,
        keeps: bool,
    ) -> tuple[list[int], Array]:
        """For each shape, count the anchors that it matches from, and give their bits if asked.

        ``anchors`` has the bits of each of ``kinds``. The cells are those under the moved tile.
        """
        planes = layout.planes(symbols, self.plane_count, moved)
        _bit_loops.shift(planes, self._copies)
        start = layout.first_anchor
        size = layout.anchors_size
        for plane, bits in enumerate(anchors, start=self._first_anchors):
            planes[plane, start : start + size] = bits
        strides = np.array([layout.plane_size, layout.row_size, 1], np.int64)
        offsets = self._reads @ strides + start
        found = np.empty((len(offsets), size if keeps else 0), np.uint8)
        counts = _bit_loops.match(planes, offsets, size, found if keeps else None)
        return counts, found

    def _reads_for(self, shape: Shape) -> list[tuple[int, int, int]]:
        """What to AND for a shape: each plane, and the rows down and bytes across to read it at."""
        reads = [(self._first_anchors + self.kinds.index(shape.kind), 0, 0)]
        for plane, (down, across) in zip(shape.planes, shape.shifts, strict=True):
            whole_bytes, bits = divmod(across, 8)
            reads.append((self._shifted(plane, bits), down, whole_bytes))
        return reads

    def _shifted(self, plane: int, bits: int) -> int:
        """The number of a plane's shifted copy, which is added if it is new."""
        if not bits:
            return plane
        if (plane, bits) not in self._copy_of:
            self._copy_of[plane, bits] = self.plane_count
            self.plane_count += 1
        return self._copy_of[plane, bits]


# On a grid of puzzle size, making a matcher takes longer than using it.
matcher_for = lru_cache(maxsize=64)(Matcher)
