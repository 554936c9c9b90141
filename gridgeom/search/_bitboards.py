"""The loops that fill and match the bit planes which ``_shift_and`` describes.

They are plain loops over bytes, which the compiler turns into each processor's vector instructions.
Callers pass a tile at a time, so none of them is long.
"""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.grid._frame import Index

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import ones_in_fields, word_at

# Bytes of a plane worked at a time: few enough for their cells to stay in the nearest cache.
_BLOCK = 2048


class Packer:
    """Fills planes of one ``shape``, whose bands are ``step`` apart.

    The cells are a box of ``size``, whose first is at ``corner`` in the first band.
    """

    def __init__(self, shape: Index, step: Index, corner: Index, size: Index) -> None:
        (self.height, self.pitch), (self.down, self.across) = shape, step
        (self.top, self.left), (self.tall, self.wide) = corner, size
        # Some whole rows of each band in turn, as bytes.
        self.rows = _BLOCK // self.pitch + 1
        self.block = np.empty(8 * self.rows * self.pitch, np.uint8).data

    def pack(self, cells: Buffer, codes: Buffer, exists: Buffer, planes: Buffer) -> bool:
        """Set the bits of the cells that exist and hold some bytes.

        ``codes`` is pairs: a byte, and the number of its plane. If a cell is too large for a byte,
        give up and return False. The bits that have been set by then are right.
        """
        size = self.height * self.pitch
        if len(cells) != self.tall * self.wide or len(exists) != size:
            raise ValueError("the cells do not fit the box")
        for pair in range(0, len(codes), 2):
            if pair + 1 == len(codes) or not 0 <= codes[pair + 1] < len(planes) // size:
                raise ValueError("the codes do not fit the planes")
        block, self.all_bits = self.block, 0
        with cython.nogil:
            for part in range((self.height + self.rows - 1) // self.rows):
                row = part * self.rows
                rows = min(self.rows, self.height - row)
                self._read(cells, block, row, rows)
                if self.all_bits > 255:
                    return False
                for pair in range(0, len(codes), 2):
                    self._compare(block, row, rows, codes[pair], exists, planes, codes[pair + 1])
        return True

    def _read(self, cells: Buffer, block: Buffer, row: int, rows: int) -> None:
        """Copy to the block the cells that some rows of the bands have."""
        all_bits, pitch, wide = 0, self.pitch, self.wide
        for k in range(rows):
            for band in range(8):
                i, left = row + k + band * self.down - self.top, band * self.across - self.left
                if 0 <= i < self.tall:
                    source, target = i * wide, (band * self.rows + k) * pitch - left
                    for j in range(max(left, 0), min(left + pitch, wide)):
                        all_bits |= cells[source + j]
                        block[target + j] = cells[source + j] & 255
        self.all_bits |= all_bits

    def _compare(
        self,
        block: Buffer,
        row: int,
        rows: int,
        code: int,
        exists: Buffer,
        planes: Buffer,
        plane: int,
    ) -> None:
        first, step = row * self.pitch, self.rows * self.pitch
        target = plane * self.height * self.pitch + first
        for k in range(rows * self.pitch):
            bits = 0
            for band in range(8):
                bits |= 1 << band if block[band * step + k] == code else 0
            planes[target + k] |= bits & exists[first + k]


class Matcher:
    """Works on 8 bytes of the planes at a time, as a word."""

    def match(
        self, planes: Buffer, anchors: Buffer, offsets: Buffer, counts: Buffer, found: Buffer
    ) -> None:
        """Count, for each placement, the anchors' bits that the planes have at all its offsets.

        ``offsets`` has an equal share for each placement. ``found`` is either empty, or gets each
        placement's bits in turn.
        """
        length, each, words = len(anchors), len(offsets) // len(counts), _BLOCK // 8
        if len(found) not in (0, len(counts) * length):
            raise ValueError("the anchors do not fit the result")
        for term in range(len(offsets)):
            if not 0 <= offsets[term] <= len(planes) - 8 * length:
                raise ValueError("an offset reaches outside the planes")
        block = np.empty(words, np.uint64).data
        with cython.nogil:
            for part in range((length + words - 1) // words):
                self.start, self.size = part * words, min(words, length - part * words)
                for number in range(len(counts)):
                    self._and_all(planes, anchors, offsets, number * each, each, block)
                    counts[number] += self.count
                    for k in range(self.size if len(found) else 0):
                        found[number * length + self.start + k] = block[k]

    def _and_all(
        self,
        planes: Buffer,
        anchors: Buffer,
        offsets: Buffer,
        first: int,
        count: int,
        block: Buffer,
    ) -> None:
        """Leave one placement's matches in the block, and their number in ``self.count``."""
        start, size, last, self.count = self.start, self.size, first + count - 1, 0
        for term in range(first, last + 1, 4):
            # Taking the last offset again, to make up four, changes nothing.
            a, b = offsets[term], offsets[min(term + 1, last)]
            c, d = offsets[min(term + 2, last)], offsets[min(term + 3, last)]
            is_new, any_left = term == first, 0
            for k in range(size):
                bits, at = anchors[start + k] if is_new else block[k], 8 * (start + k)
                bits &= word_at(planes, at + a) & word_at(planes, at + b)
                bits &= word_at(planes, at + c) & word_at(planes, at + d)
                block[k], any_left = bits, any_left | bits
            if not any_left:
                return
        # Unlike a count of a word's bits, this is vectorized. A block's sums fit in 16-bit fields,
        # and the remainder adds the four fields together.
        sums = 0
        for k in range(size):
            sums += ones_in_fields(block[k])
        self.count = sums % 0xFFFF
