"""Preparing a map for jump point search."""

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom.paths._jump_points import JumpSearch, JumpTracer, Lines
from gridgeom.paths._moves import Moves
from gridgeom.paths._search import Search

# A scan reads 64 bits from a line and its neighbors. This many lines of walls, before the first
# line and after the last, keep that in bounds.
_MARGIN = 3


class JumpMap:
    """The open cells as bits, by rows and by columns."""

    def __init__(self, moves: Moves, codes: Array) -> None:
        self.moves = moves
        height, self.width = moves.frame.shape

        # The rows are padded with walls to whole bands of eight, since a byte holds eight cells.
        band_count = (height + 7) // 8
        bands = np.zeros((band_count, 8, self.width), np.uint8)
        is_open = bands.reshape(-1)[: len(codes)].view(bool)
        np.not_equal(codes, 0, out=is_open)

        by_row = bands.reshape(-1, self.width)[:height]
        self.rows = _lines(np.packbits(by_row, axis=1, bitorder="little"))

        # Packing eight rows before transposing is several times faster than the other way round.
        packed = bands[:, 0].copy()
        for bit in range(1, 8):
            packed += bands[:, bit] * np.uint8(1 << bit)
        self.columns = _lines(packed.T)

        # The search's diagonal cost is rounded to 40 bits, so that sums are exact, and equal
        # paths tie.
        self.diagonal_cost = round(moves.diagonal_cost * 2**40) / 2**40
        if self.diagonal_cost == 1:
            # Paths would zigzag, so a diagonal costs a little more: too little to pay for a
            # longer path.
            self.diagonal_cost += 2.0 ** -moves.frame.size.bit_length()

    def set_open(self, cell: int, is_open: bool) -> None:
        y, x = divmod(cell, self.width)
        self.rows.set_open(y, x, is_open)
        self.columns.set_open(x, y, is_open)

    def find(self, search: Search) -> tuple[int, float]:
        """List a path in a search that has begun. Return its length and its total weight."""
        jumps = JumpSearch(
            self.rows,
            self.columns,
            cut_corners=self.moves.cut_corners,
            diagonal_cost=self.diagonal_cost,
        )
        heap = search.queue(0, 1.0)
        length = jumps.find(search, heap)

        diagonals = jumps.diagonal_steps
        if diagonals:
            search.tracer(JumpTracer).straighten(jumps, self.moves.centers, length)
        sides = length - 1 - diagonals
        return length, sides + diagonals * self.moves.diagonal_cost


def _lines(packed: Array) -> Lines:
    """Copy lines of packed bits into 64-bit words, with walls all round."""
    line_count, byte_count = packed.shape
    # Each line is padded to whole words, with at least a byte of walls before the next line.
    padded_bytes = (byte_count // 8 + 1) * 8
    padded = np.zeros((line_count + 2 * _MARGIN, padded_bytes), np.uint8)
    padded[_MARGIN:-_MARGIN, :byte_count] = packed

    words = padded.view("<u8").astype(np.uint64, copy=False).ravel()
    pitch = 8 * padded_bytes
    return Lines(words.data, pitch, first_bit=_MARGIN * pitch)
