"""The search engine: one plane of bits for each symbol, shifted and ANDed, 64 cells at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gridgeom._core.exact import Array, Ints
from gridgeom._limits import check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._frame import Frame
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._tiles import Placement, Tile, tiles

# Stands in a pattern for any cell that exists.
ANY = type("Any", (), {})()

_TILE_CELLS = 1 << 20


class _Planes:
    """A tile's planes, each made when first needed. Bit k is place k of the tile's buffer."""

    def __init__(self, tile: Tile, frame: Frame[Any], alphabet: Alphabet) -> None:
        self.tile, self.frame = tile, frame
        self.find = alphabet.finder(tile.values)
        self.buffer = np.zeros(tile.shape, dtype=bool)
        self.pitch = tile.shape[1]
        self.first_word = tile.anchors[0].start * self.pitch // 64
        self.words = tile.anchors[0].stop * self.pitch // 64 - self.first_word
        self.made: dict[tuple[Any, int], Array] = {}
        self.anchor_bits: dict[int, Array] = {}

    def matching(self, symbols: Sequence[Any], placement: Placement) -> Array | None:
        """The bits of the anchors at which the placement matches, from ``first_word`` on."""
        bits = self._anchors(placement.parity)
        for done, (symbol, (di, dj)) in enumerate(zip(symbols, placement.shifts, strict=True)):
            word, bit = divmod(di * self.pitch + dj, 64)
            start = self.first_word + word
            plane = self._plane(symbol, bit)[start : start + self.words]
            bits = np.bitwise_and(bits, plane, out=bits if done else None)
            if done % 4 == 3 and done < len(symbols) - 1 and not bits.any():
                return None
        return bits

    def _plane(self, symbol: Any, bit: int) -> Array:
        plane = self.made.get((symbol, bit))
        if plane is not None:
            return plane
        if bit:
            whole = self._plane(symbol, 0)
            plane = whole[:-1] >> bit
            plane |= whole[1:] << (64 - bit)
        else:
            found = self.buffer[self.tile.filled]
            if symbol is ANY:
                found[...] = True
            else:
                self.find(symbol, found)
            if self.tile.exists is not None:
                found &= self.tile.exists
            plane = _packed(self.buffer)
        self.made[symbol, bit] = plane
        return plane

    def _anchors(self, parity: int) -> Array:
        if parity not in self.anchor_bits:
            rows, columns = self.tile.anchors_of(self.frame, parity)
            row = np.zeros(self.pitch, dtype=bool)
            row[columns] = True
            bits = np.zeros((self.tile.shape[0], self.pitch // 64), dtype="<u8")
            bits[rows] = _packed(row)
            self.anchor_bits[parity] = bits[self.tile.anchors[0]].ravel()
        return self.anchor_bits[parity]


def _packed(flags: Array) -> Array:
    return np.packbits(flags, axis=None, bitorder="little").view("<u8")


def _scan(
    grid: BaseGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> Iterator[tuple[_Planes, int, Array]]:
    for tile in tiles(grid, placed, _TILE_CELLS):
        planes = _Planes(tile, grid._frame, alphabet)
        for number, placement in enumerate(placed):
            bits = planes.matching(symbols, placement)
            if bits is not None:
                yield planes, number, bits


def count(
    grid: BaseGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> int:
    scan = _scan(grid, alphabet, symbols, placed)
    return sum(int(np.bitwise_count(bits).sum(dtype=np.uint32)) for _, _, bits in scan)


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
