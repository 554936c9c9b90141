"""Preparing a map for jump point search."""

from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom.paths._jump_points import JumpSearch, JumpTracer, Lines
from gridgeom.paths._moves import Moves
from gridgeom.paths._search import Search


class JumpMap:
    """The open cells as bits, by rows and by columns."""

    def __init__(self, moves: Moves, codes: Array) -> None:
        self.moves = moves
        height, self.width = moves.frame.shape
        is_open = np.zeros((-(-height // 8), 8, self.width), np.uint8)
        np.not_equal(codes, 0, out=is_open.reshape(-1)[: len(codes)].view(bool))
        self.rows = _lines(np.packbits(is_open.reshape(-1, self.width)[:height], 1, "little"))
        # Packing eight rows before transposing is several times faster than the other way round.
        packed = is_open[:, 0].copy()
        for bit in range(1, 8):
            packed += is_open[:, bit] * np.uint8(1 << bit)
        self.columns = _lines(packed.T)
        # With few enough bits, sums are exact, and equal paths tie. A diagonal costs a little more
        # than a side, too little to pay for a longer path, so that paths do not zigzag.
        self.diagonal = round(moves.diagonal_cost * 2**40) / 2**40
        if self.diagonal == 1:
            self.diagonal += 2.0 ** -moves.frame.size.bit_length()

    def set_open(self, cell: int, is_open: bool) -> None:
        y, x = divmod(cell, self.width)
        self.rows.set_open(y, x, is_open)
        self.columns.set_open(x, y, is_open)

    def find(self, search: Search) -> tuple[int, float]:
        """List a path in a search that has begun. Return its length, and its weight in all."""
        jumps = JumpSearch(self.rows, self.columns, self.moves.cut_corners, self.diagonal)
        length = jumps.find(search, search.queue(0, 1.0))
        diagonals = jumps.diagonal_steps
        if diagonals:
            search.tracer(JumpTracer).straighten(jumps, self.moves.centers, length)
        return length, length - 1 - diagonals + diagonals * self.moves.diagonal_cost


def _lines(packed: Any) -> Lines:
    """A scan reads 64 bits from a line and its neighbors, so the margins keep that in bounds."""
    count, length = packed.shape
    pitch = (length // 8 + 1) * 8
    padded = np.zeros((count + 6, pitch), np.uint8)
    padded[3:-3, :length] = packed
    words = padded.view("<u8").astype(np.uint64, copy=False).ravel()
    return Lines(words.data, 8 * pitch, 3 * 8 * pitch)
