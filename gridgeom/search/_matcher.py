"""Matching queries in one tile, with a plane of bits for each symbol.

A query matches at an anchor if each of its symbols' planes has a bit at that cell's place. To test
every anchor at once, each plane is read from that far ahead, and all are ANDed. The tile's margin
is wide enough that an anchor never reads bits of the next row.

Reading can start at any byte. To start 1 to 7 bits into a byte, it reads a shifted copy of the
plane. So 11 columns across is 1 byte into the copy that is shifted by 3, and -1 column is -1 byte
into the copy that is shifted by 7.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom.grid._frame import Index
from gridgeom.search import _bit_loops
from gridgeom.search._planes import PlaneLayout, Symbols


class Query(NamedTuple):
    """Some cells to match."""

    # The class of the anchors to match them from, as in a Placement.
    kind: int
    # Each cell's symbol, as the number of its plane.
    planes: tuple[int, ...]
    shifts: tuple[Index, ...]


class Matcher:
    """Matches some queries, in tile after tile.

    The planes are numbered in three runs: the symbols, the anchors of each class, and the copies.
    """

    def __init__(self, queries: tuple[Query, ...]) -> None:
        self.kinds = sorted({query.kind for query in queries})
        self._first_anchor_plane = 1 + max(max(query.planes) for query in queries)
        self.plane_count = self._first_anchor_plane + len(self.kinds)
        self._copy_of: dict[tuple[int, int], int] = {}
        reads = [self._plan_reads(query) for query in queries]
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
        keeps_bits: bool,
    ) -> tuple[list[int], Array]:
        """For each query, count the anchors that it matches from, and give their bits if asked.

        ``anchors`` has the bits of each of ``kinds``. The cells are those under the moved tile.
        """
        planes = layout.planes(symbols, self.plane_count, moved)
        _bit_loops.shift(planes, self._copies)
        start = layout.anchors_start
        size = layout.anchors_size
        for plane, bits in enumerate(anchors, start=self._first_anchor_plane):
            planes[plane, start : start + size] = bits
        # The product turns each read into one offset in bytes.
        strides = np.array([layout.plane_size, layout.row_size, 1], np.int64)
        offsets = self._reads @ strides + start
        found = np.empty((len(offsets), size if keeps_bits else 0), np.uint8)
        counts = _bit_loops.match(planes, offsets, size, found if keeps_bits else None)
        return counts, found

    def _plan_reads(self, query: Query) -> list[tuple[int, int, int]]:
        """List what to AND for a query, and add the shifted copies that it needs.

        Each read is a plane, and the rows down and bytes across at which to start.
        """
        reads = [(self._first_anchor_plane + self.kinds.index(query.kind), 0, 0)]
        for plane, (down, across) in zip(query.planes, query.shifts, strict=True):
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
