"""A tile's cells as planes of bits, in the form that ``_bit_loops`` describes."""

from functools import lru_cache
from typing import Any

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Array, Bools, Ints, as_ones
from gridgeom._limits import check_size
from gridgeom.grid._frame import Index, Window
from gridgeom.search import _bit_loops
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._tiles import Tile

# Stands in a pattern for any cell that exists.
ANY = type("Any", (), {})()
# The types whose cells are compared as bytes, where they fit.
BYTE_TYPES = np.dtype(np.uint8), np.dtype("U1")


class Symbols:
    """Gives each symbol the number of its plane, from 0 up."""

    def __init__(self, alphabet: Alphabet, symbols: list[Any]) -> None:
        self.alphabet = alphabet
        self.plane_of = {symbol: plane for plane, symbol in enumerate(dict.fromkeys(symbols))}
        self.letters = {key: plane for key, plane in self.plane_of.items() if key is not ANY}
        # Each row is a byte that spells a letter, and that letter's plane.
        codes = []
        if alphabet.dtype in BYTE_TYPES:
            for letter, plane in self.letters.items():
                codes += [(code, plane) for code in alphabet.bytes_for(letter)]
        self.codes = np.array(codes, np.int64)


class PlaneLayout:
    """Where a tile's places lie in a plane. Each row starts on a whole byte."""

    def __init__(self, tile: Tile) -> None:
        self.tile = tile
        height, width = tile.shape
        self.row_size = -(-width // 8)
        rows = tile.anchors[0]
        # The bytes of the rows of anchors, which are all that a match needs.
        self.anchors_start = rows.start * self.row_size
        self.anchors_size = _in_chunks((rows.stop - rows.start) * self.row_size)
        # Packing writes whole rows from the first cell's column on, so it may reach one row more.
        # The last word that it writes, and the last chunk that is matched, may run further still.
        self.plane_size = _in_chunks((height + 1) * self.row_size) + _bit_loops.CHUNK

    def anchors(self, kind: int) -> Array:
        """The bits of one class's anchors, from ``anchors_start`` on. They must not be changed."""
        rows, columns = map(_as_range, self.tile.anchors_of(kind))
        top = self.tile.anchors[0].start
        rows = range(rows.start - top, rows.stop - top, rows.step)
        return _window_bits(rows, columns, self.row_size, self.anchors_size)

    def flat_in_grid(self, anchors: Array) -> Array:
        """The cells whose bits are set in something like ``anchors``."""
        places = bits.places(anchors.view("<u8")) + 8 * self.anchors_start
        i, j = np.divmod(places, 8 * self.row_size)
        return self.tile.flat_in_grid(i, j)

    def planes(self, symbols: Symbols, count: int, moved: Index) -> Array:
        """Make ``count`` planes, and fill the symbols'. The caller must fill the others.

        The cells are those under the moved tile. It must be moved across by a multiple of 8, so
        that they still start on a whole byte.
        """
        check_size(count * self.plane_size, "the search")
        planes = np.empty((count, self.plane_size), np.uint8)
        of_symbols = planes[: len(symbols.plane_of)]
        of_symbols.fill(0)
        values, mask, window = self.tile.cells(moved)
        if not values.size:
            return planes
        self._pack_letters(symbols, values, window, of_symbols)
        if ANY in symbols.plane_of:
            rows, columns = map(_as_range, window)
            in_window = _window_bits(rows, columns, self.row_size, self.plane_size)
            planes[symbols.plane_of[ANY]] = in_window
        if mask is not None:
            exists = np.zeros((1, self.plane_size), np.uint8)
            self._pack_flags(mask, window, exists, 0)
            of_symbols &= exists
        return planes

    def _pack_letters(self, symbols: Symbols, values: Array, window: Window, planes: Array) -> None:
        if len(symbols.codes):
            numbers = values.view(f"u{values.itemsize}")
            if self._pack(numbers, symbols.codes, window, planes):
                return
            # Some character does not fit in a byte.
            planes.fill(0)
        find = symbols.alphabet.finder(values)
        for letter, plane in symbols.letters.items():
            self._pack_flags(find(letter), window, planes, plane)

    def _pack_flags(self, flags: Bools, window: Window, planes: Array, plane: int) -> None:
        self._pack(as_ones(flags), np.array([[1, plane]], np.int64), window, planes)

    def _pack(self, cells: Array, codes: Ints, window: Window, planes: Array) -> bool:
        rows, columns = window
        start = rows.start * self.row_size + columns.start // 8
        if not (cells.flags.c_contiguous and cells.flags.aligned):
            cells = cells.copy()
        return _bit_loops.pack(cells, codes, planes, start, self.row_size)


def _in_chunks(size: int) -> int:
    return -(-size // _bit_loops.CHUNK) * _bit_loops.CHUNK


def _as_range(span: slice) -> range:
    return range(span.start, span.stop, span.step or 1)


# Most of a grid's tiles are alike, and so they share these.
@lru_cache(maxsize=8)
def _window_bits(rows: range, columns: range, row_size: int, size: int) -> Array:
    is_in_row = np.zeros(8 * row_size, bool)
    is_in_row[columns.start : columns.stop : columns.step] = True
    plane = np.zeros(size, np.uint8)
    by_row = plane[: rows.stop * row_size].reshape(-1, row_size)
    by_row[rows.start :: rows.step] = np.packbits(is_in_row, bitorder="little")
    return plane
