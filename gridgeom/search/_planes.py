"""The search engine: one plane of bits for each symbol, shifted and ANDed, 64 cells at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gridgeom._core.exact import Array, Bools, Ints
from gridgeom._limits import check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._frame import Frame
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._packing import add_bit_counts, pack_equal
from gridgeom.search._tiles import Placement, Tile, tiles

# Stands in a pattern for any cell that exists.
ANY = type("Any", (), {})()

_TILE_CELLS = 1 << 20


class _Planes:
    """A tile's planes, each made when first needed. Bit k is place k of the tile's buffer."""

    def __init__(self, tile: Tile, frame: Frame[Any], alphabet: Alphabet, memory: Array) -> None:
        self.tile, self.frame, self.alphabet = tile, frame, alphabet
        size, self.pitch = tile.shape[0] * tile.shape[1], tile.shape[1]
        self.found = memory[0, : tile.values.size].view(bool).reshape(tile.values.shape)
        self.narrow = alphabet.narrowed(tile.values, memory[1])
        self.find = alphabet.finder(tile.values, self.narrow)
        self.spare: Iterator[Array] = iter(
            memory[2:].ravel()[: 2 * size].view("<u8").reshape(16, -1)
        )
        self.work, self.carry = next(self.spare), next(self.spare)
        self.anchor_bits: dict[int, Array] = {}
        self.first_word = tile.anchors[0].start * self.pitch // 64
        self.words = tile.anchors[0].stop * self.pitch // 64 - self.first_word
        self.made: dict[tuple[Any, int], Array] = {}

    def matching(self, symbols: Sequence[Any], placement: Placement) -> Array | None:
        """The bits of the anchors at which the placement matches, from ``first_word`` on.

        The next call overwrites them.
        """
        bits, out = self._anchors(symbols[0], placement.parity), self.work[: self.words]
        for done in range(1, len(symbols)):
            di, dj = placement.shifts[done]
            word, bit = divmod(di * self.pitch + dj, 64)
            start = self.first_word + word
            bits = np.bitwise_and(
                bits, self._plane(symbols[done], bit)[start : start + self.words], out
            )
            if done % 4 == 3 and done < len(symbols) - 1 and not bits.any():
                return None
        return bits

    def _plane(self, symbol: Any, bit: int) -> Array:
        plane = self.made.get((symbol, bit))
        if plane is not None:
            return plane
        plane = next(self.spare, None)
        if plane is None:
            plane = np.empty_like(self.work)
        if bit:
            whole = self._plane(symbol, 0)
            np.right_shift(whole, bit, out=plane)
            np.left_shift(whole, 64 - bit, out=self.carry)
            plane[:-1] |= self.carry[1:]
        else:
            self._pack(symbol, plane)
        self.made[symbol, bit] = plane
        return plane

    def _pack(self, symbol: Any, plane: Array) -> None:
        # Margins are added after packing: numpy compares into padded rows at half the speed.
        plane[...] = 0
        rows = plane.view(np.uint8).reshape(-1, self.pitch // 8)[self.tile.filled[0]]
        first, exists = self.tile.filled[1].start // 8, self.tile.exists
        if symbol is ANY:
            _pack_flags(np.ones_like(self.found) if exists is None else exists, rows, first)
            return
        if not self._pack_compiled(symbol, rows, first):
            self.find(symbol, self.found)
            _pack_flags(self.found, rows, first)
        if exists is not None:
            plane &= self._plane(ANY, 0)

    def _pack_compiled(self, symbol: Any, rows: Array, first: int) -> bool:
        if self.narrow is None or not (codes := self.alphabet.bytes_for(symbol)):
            return False
        # A byte has at most one other case.
        arguments = self.narrow, codes[0], codes[-1], rows, first
        return pack_equal.run_if_compiled(self.narrow.size, *arguments)

    def _anchors(self, symbol: Any, parity: int) -> Array:
        """Where the first symbol is, on this tile's own cells of one parity."""
        if parity not in self.anchor_bits:
            tile = self.tile
            rows, columns = tile.anchors_of(self.frame, parity)
            plane = self._plane(symbol, 0).reshape(tile.shape[0], -1)
            if len(self.frame.parities) > 1 or tile.filled[1] != tile.anchors[1]:
                row, kept = np.zeros(self.pitch, dtype=bool), np.zeros_like(plane)
                row[columns] = True
                kept[rows] = plane[rows] & np.packbits(row, bitorder="little").view("<u8")
                plane = kept
            self.anchor_bits[parity] = plane[tile.anchors[0]].ravel()
        return self.anchor_bits[parity]


def _pack_flags(flags: Bools, rows: Array, first: int) -> None:
    packed = np.packbits(flags, 1, "little")
    rows[:, first : first + packed.shape[1]] = packed


def _scan(
    grid: BaseGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> Iterator[tuple[_Planes, int, Array]]:
    memory = None
    for tile in tiles(grid, placed, _TILE_CELLS):
        if memory is None:
            # One block, sized by the first and largest tile, serves them all. Fresh arrays for
            # each would spend more time on page faults than on the search.
            memory = np.empty((4, tile.shape[0] * tile.shape[1]), dtype=np.uint8)
        planes = _Planes(tile, grid._frame, alphabet, memory)
        for number, placement in enumerate(placed):
            bits = planes.matching(symbols, placement)
            if bits is not None:
                yield planes, number, bits


def count(
    grid: BaseGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> int:
    total = np.zeros(1, dtype=np.int64)
    for _, _, bits in _scan(grid, alphabet, symbols, placed):
        if not add_bit_counts.run_if_compiled(len(bits), bits, total):
            total += np.bitwise_count(bits).sum(dtype=np.uint32)
    return int(total[0])


def locate(
    grid: BaseGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> Ints:
    """Each match as ``flat anchor * len(placed) + placement number``, ascending."""
    parts, total = [np.empty(0, dtype=np.int64)], 0
    for planes, number, bits in _scan(grid, alphabet, symbols, placed):
        words = np.flatnonzero(bits != 0)
        in_words = np.flatnonzero(np.unpackbits(bits[words].view(np.uint8), bitorder="little"))
        total += len(in_words)
        check_size(total * 16, "the list of matches")
        flat = (words[in_words >> 6] + planes.first_word) * 64 + (in_words & 63)
        parts.append(planes.tile.flat_in_grid(grid._frame, flat) * len(placed) + number)
    return np.sort(np.concatenate(parts))
