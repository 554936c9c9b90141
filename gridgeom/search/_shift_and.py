"""The search engine: a plane of bits for each symbol, shifted and ANDed.

A tile is cut into 8 *bands*. A plane has a byte for each place in a band, and bit k of that byte
says whether band k has the symbol there. So a step to another cell is a step to another byte, and
no bits need to be shifted. A placement matches where the bytes at all its steps share a bit.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Array, Ints, as_buffer, as_ones
from gridgeom._kernels import COMPILED
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Index, Window
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._bitboards import Matcher, Packer
from gridgeom.search._tiles import Placement, Tile, tiles

# Stands in a pattern for any cell that exists.
ANY = type("Any", (), {})()

_TILE_CELLS = 1 << 22
# A word's cells are matched in groups, each within this far of some point, and so a tile's margin
# stays small however long the word is.
_REACH = 20
# The types whose cells are packed as bytes, where they fit.
_BYTE_TYPES = np.dtype(np.uint8), np.dtype("U1")

# A group's point, and its cells' places in the word and shifts from there.
Group = tuple[Index, list[tuple[int, Index]]]


class _Bands:
    """A tile's bands. Each has the tile's margins, so they overlap."""

    def __init__(self, tile: Tile) -> None:
        self.tile, (rows, columns) = tile, tile.anchors
        tall, wide = rows.stop - rows.start, columns.stop - columns.start
        # Cutting the longer side repeats the fewest cells in margins.
        own = (-(-tall // 8), wide) if tall > wide else (tall, -(-wide // 8))
        # From each band to the next.
        self.step = (own[0], 0) if tall > wide else (0, own[1])
        self.shape = tile.shape[0] - tall + own[0], -(-(tile.shape[1] - wide + own[1]) // 8) * 8
        self.rows = slice(rows.start, rows.start + own[0])
        self.columns = slice(columns.start, columns.start + own[1])

    def in_window(self, window: Window) -> Array:
        """The plane of the cells in a window of the tile."""
        return self._along(0, window)[:, None] & self._along(1, window)

    def anchors(self, kind: int) -> Array:
        """The bits of the anchors of one class, flat, and without the margins above and below."""
        window, columns = self.tile.anchors_of(kind), np.zeros(self.shape[1], np.uint8)
        columns[self.columns] = self._along(1, window)[self.columns]
        return (self._along(0, window)[self.rows, None] & columns).ravel().view(np.uint64)

    def flat_in_grid(self, found: Array) -> Array:
        """The cells for which bits like those of ``anchors`` are set."""
        places, (di, dj) = bits.places(found.view("<u8")), self.step
        i, j = np.divmod(places >> 3, self.shape[1])
        in_first_band = self.tile.flat_in_grid(i + self.rows.start, j)
        return in_first_band + (places & 7) * (di * self.tile.grid.width + dj)

    def pack(
        self, cells: Array, filled: Window, codes: list[int], exists: Array, planes: Array
    ) -> bool:
        """Do ``Packer.pack`` for cells that fill a window of the tile."""
        if not COMPILED:
            return self._pack_with_numpy(cells, filled, codes, exists, planes)
        packer = Packer(self.shape, self.step, (filled[0].start, filled[1].start), cells.shape)
        flat = as_buffer(cells, cells.dtype)
        return packer.pack(flat, array("q", codes), exists.ravel().data, planes.ravel().data)

    def _pack_with_numpy(
        self, cells: Array, filled: Window, codes: list[int], exists: Array, planes: Array
    ) -> bool:
        if cells.itemsize > 1 and cells.max() > 255:
            return False
        (height, pitch), (di, dj) = self.shape, self.step
        whole = np.empty((height + 7 * di, pitch + 7 * dj), np.uint8)
        whole[filled] = cells
        strides = di * whole.shape[1] + dj, *whole.strides
        by_band = np.ndarray((8, height, pitch), np.uint8, whole, strides=strides).copy()
        flags, shifts = np.empty(by_band.shape, bool), np.arange(8, dtype=np.uint64)[:, None, None]
        words = flags.view(np.uint64)
        for code, plane in zip(codes[::2], codes[1::2], strict=True):
            np.equal(by_band, code, out=flags)
            words <<= shifts
            planes[plane] |= np.bitwise_or.reduce(words).view(np.uint8) & exists
        return True

    def _along(self, axis: int, window: Window) -> Array:
        lines = window[axis]
        return _in_bands(
            self.shape[axis], self.step[axis], range(lines.start, lines.stop, lines.step or 1)
        )


@lru_cache(maxsize=16)
def _in_bands(size: int, step: int, lines: range) -> Array:
    """For each row or column of a band: the bits of the bands in which it is one of these."""
    found = np.zeros(size + 7 * step, np.uint8)
    for k in range(8):
        found[(7 - k) * step :][lines.start : lines.stop : lines.step] |= 1 << k
    return found[7 * step :]


class _Planes:
    """The planes of some symbols, under a tile that has been moved."""

    def __init__(
        self, bands: _Bands, moved: Index, alphabet: Alphabet, wanted: dict[int, Any]
    ) -> None:
        symbols = {symbol: plane for plane, symbol in enumerate(dict.fromkeys(wanted.values()))}
        self.bands, self.plane_of = bands, {place: symbols[each] for place, each in wanted.items()}
        check_size(len(symbols) * bands.shape[0] * bands.shape[1], "the search")
        self.planes = planes = np.zeros((len(symbols), *bands.shape), np.uint8)
        values, mask, filled = bands.tile.cells(moved)
        if not values.size:
            return
        exists = bands.in_window(filled)
        if mask is not None:
            in_window, exists = exists, np.zeros_like(exists)
            bands.pack(as_ones(mask), filled, [1, 0], in_window, exists[None])
        if ANY in symbols:
            planes[symbols.pop(ANY)] = exists
        if values.dtype in _BYTE_TYPES:
            numbers, codes = values.view(f"u{values.itemsize}"), []
            for symbol, plane in symbols.items():
                codes += [k for code in alphabet.bytes_for(symbol) for k in (code, plane)]
            if bands.pack(numbers, filled, codes, exists, planes):
                return
        find = alphabet.finder(values)
        for symbol, plane in symbols.items():
            bands.pack(find(symbol).view(np.uint8), filled, [1, plane], exists, planes)

    def match(
        self, anchors: Array, groups: list[list[tuple[int, Index]]], *, keeps: bool
    ) -> list[tuple[int, Array]]:
        """For each group of cells: how many of the anchors it matches from, and if kept, which."""
        (height, pitch), top = self.bands.shape, self.bands.rows.start
        offsets = [
            [(self.plane_of[place] * height + top + di) * pitch + dj for place, (di, dj) in cells]
            for cells in groups
        ]
        if not COMPILED:
            return [self._match_with_numpy(anchors, each) for each in offsets]
        found = np.empty((len(groups), len(anchors) if keeps else 0), np.uint64)
        counts, most = array("q", [0]) * len(groups), max(map(len, groups))
        # Taking an offset again, to make the lists equally long, changes nothing.
        table = array("q", [k for each in offsets for k in each + each[:1] * (most - len(each))])
        Matcher().match(self.planes.ravel().data, anchors.data, table, counts, found.ravel().data)
        return list(zip(counts, found, strict=True))

    def _match_with_numpy(self, anchors: Array, offsets: list[int]) -> tuple[int, Array]:
        planes, found = self.planes.ravel(), anchors.copy()
        for done, offset in enumerate(offsets, start=1):
            found &= planes[offset : offset + found.nbytes].view(np.uint64)
            if done % 4 == 0 and done < len(offsets) and not found.any():
                return 0, found
        return int(np.bitwise_count(found).sum(dtype=np.uint32)), found


@lru_cache(maxsize=64)
def _groups(shifts: tuple[Index, ...]) -> list[Group]:
    """The anchor's group comes first, and its point is the anchor."""
    groups: dict[Index, list[tuple[int, Index]]] = {}
    for place, (di, dj) in enumerate(shifts):
        i, j = (di + _REACH) % (2 * _REACH) - _REACH, (dj + _REACH) % (2 * _REACH) - _REACH
        groups.setdefault((di - i, dj - j), []).append((place, (i, j)))
    return list(groups.items())


def _scan(
    grid: AnyGrid[Any],
    alphabet: Alphabet,
    symbols: Sequence[Any],
    placed: list[Placement],
    *,
    keeps: bool,
) -> Iterator[tuple[_Bands, int, Array, int]]:
    """For each tile and placement that has any: the bits of the matches' anchors, and how many."""
    grouped = [_groups(placement.shifts) for placement in placed]
    shifts = [shift for groups in grouped for _, cells in groups for _, shift in cells]
    near = {place: symbols[place] for groups in grouped for place, _ in groups[0][1]}
    is_long = any(len(groups) > 1 for groups in grouped)
    # To stay in the cache, a tile is smaller if it has many planes, or if its cells are copied or
    # are packed again for a long word.
    is_copied = not COMPILED or grid.array.dtype not in _BYTE_TYPES or any(grid._frame.wraps)
    cells_each = _TILE_CELLS // max(len(set(symbols)) // 4, 4 if is_copied or is_long else 1)
    for bands in map(_Bands, tiles(grid, shifts, cells_each)):
        planes = _Planes(bands, (0, 0), alphabet, near)
        for kind in {placement.kind for placement in placed}:
            numbers = [k for k, placement in enumerate(placed) if placement.kind == kind]
            firsts = [grouped[number][0][1] for number in numbers]
            matches = planes.match(bands.anchors(kind), firsts, keeps=keeps or is_long)
            for number, (count, found) in zip(numbers, matches, strict=True):
                for point, cells in grouped[number][1:]:
                    if count:
                        wanted = {place: symbols[place] for place, _ in cells}
                        further = _Planes(bands, point, alphabet, wanted)
                        ((count, found),) = further.match(found, [cells], keeps=True)
                        del further  # The next group's planes can then take its memory.
                if count:
                    yield bands, number, found, count


def count(
    grid: AnyGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> int:
    return sum(matches for *_, matches in _scan(grid, alphabet, symbols, placed, keeps=False))


def locate(
    grid: AnyGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> Ints:
    """Each match as ``flat anchor * len(placed) + placement number``, ascending."""
    parts, total = [np.empty(0, dtype=np.int64)], 0
    for bands, number, found, matches in _scan(grid, alphabet, symbols, placed, keeps=True):
        total += matches
        check_size(total * 16, "the list of matches")
        parts.append(bands.flat_in_grid(found) * len(placed) + number)
    return np.sort(np.concatenate(parts))
