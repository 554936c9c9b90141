"""Preparing a map for jump point search."""

from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom.paths._jump_points import JumpSearch, Lines
from gridgeom.paths._moves import Moves


def can_jump(moves: Moves) -> bool:
    """Whether these are the 8 steps on squares, with a diagonal cheaper than two sides."""
    frame = moves.frame
    return (
        frame.lattice.axes == 2
        and moves.has_diagonals
        and set(moves.steps) == set(frame.lattice.steps)
        and 1 <= moves.diagonal_cost < 2
        and not any(frame.wraps)
        and frame.size < 2**31
    )


class JumpMap:
    """The open cells as bits, by rows and by columns."""

    def __init__(self, moves: Moves, codes: Array) -> None:
        self.moves, (height, self.width) = moves, moves.frame.shape
        is_open = np.zeros((-(-height // 8), 8, self.width), np.uint8)
        np.not_equal(codes, 0, out=is_open.reshape(-1)[: len(codes)].view(bool))
        self.rows = _lines(np.packbits(is_open.reshape(-1, self.width)[:height], 1, "little"))
        # Packing eight rows before transposing is several times faster than the other way round.
        packed = is_open[:, 0].copy()
        for bit in range(1, 8):
            packed += is_open[:, bit] * np.uint8(1 << bit)
        self.columns = _lines(packed.T)

    def set_open(self, cell: int, is_open: bool) -> None:
        y, x = divmod(cell, self.width)
        self.rows.set_open(y, x, is_open)
        self.columns.set_open(x, y, is_open)

    def new_search(self) -> JumpSearch:
        # With few enough bits, sums are exact, and equal paths tie. A diagonal costs a little more
        # than a side, too little to pay for a longer path, so that paths do not zigzag.
        diagonal = round(self.moves.diagonal_cost * 2**40) / 2**40
        if diagonal == 1:
            diagonal += 2.0 ** -self.moves.frame.size.bit_length()
        return JumpSearch(self.rows, self.columns, self.moves.cut_corners, diagonal)


def _lines(packed: Any) -> Lines:
    """A scan reads 64 bits from a line and its neighbors, so the margins keep that in bounds."""
    count, length = packed.shape
    pitch = (length // 8 + 1) * 8
    padded = np.zeros((count + 6, pitch), np.uint8)
    padded[3:-3, :length] = packed
    words = padded.view("<u8").astype(np.uint64, copy=False).ravel()
    return Lines(words.data, 8 * pitch, 3 * 8 * pitch)
