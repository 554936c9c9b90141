"""The search engine: one plane of bits for each symbol, shifted and ANDed, 64 cells at a time."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from gridgeom._arrays import bits
from gridgeom._arrays.convert import Array, Ints
from gridgeom._kernels import COMPILED
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Index
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._bitboards import match, pack_equal
from gridgeom.search._tiles import Placement, Tile, tiles

# Stands in a pattern for any cell that exists.
ANY = type("Any", (), {})()

_TILE_CELLS = 1 << 20
# A word's cells are matched in groups, each within this far of some point, and so a tile's margin
# stays small however long the word is.
_REACH = 20

# A group's point, and its cells' places in the word and shifts from there.
Group = tuple[Index, list[tuple[int, Index]]]


class _Planes:
    """The planes of some symbols under a tile's buffer. Bit k is place k of the buffer."""

    def __init__(
        self, tile: Tile, moved: Index, alphabet: Alphabet, wanted: dict[int, Any], memory: Array
    ) -> None:
        symbols = {symbol: row for row, symbol in enumerate(dict.fromkeys(wanted.values()))}
        self.pitch, self.row_of = tile.shape[1], {k: symbols[each] for k, each in wanted.items()}
        self.first_bit = tile.anchors[0].start * self.pitch
        self.length = tile.shape[0] * self.pitch // 64
        self.words = np.zeros((len(symbols), self.length), np.uint64)
        self.shifted: dict[tuple[int, int], Array] = {}
        values, mask, filled = tile.cells(moved)
        if not values.size:
            return
        buffer, flags = (each[: 64 * self.length].reshape(tile.shape) for each in memory)
        flags = flags.view(bool)
        exists = bits.pack_window(tile.shape, filled)
        if mask is not None:
            flags[filled] = mask
            exists &= bits.pack(flags)
        is_narrow = alphabet.narrow(values, buffer, filled)
        find = None if is_narrow else alphabet.finder(values)
        for symbol, plane in zip(symbols, self.words, strict=True):
            if symbol is ANY:
                plane[...] = exists
            elif find:
                flags[filled] = find(symbol)
                np.bitwise_and(bits.pack(flags), exists, out=plane)
            else:
                for code in alphabet.bytes_for(symbol):
                    if COMPILED:
                        pack_equal(buffer.ravel().data, code, exists.data, plane.data)
                    else:
                        plane |= bits.pack(np.equal(buffer, code, out=flags)) & exists

    def keep(self, cells: list[tuple[int, Index]], found: Array) -> int:
        """Clear the bits of the anchors from which a cell differs, and count the rest."""
        starts = [
            64 * self.length * self.row_of[place] + self.first_bit + di * self.pitch + dj
            for place, (di, dj) in cells
        ]
        if COMPILED:
            return match(self.words.ravel().data, array("q", starts), found.data)
        return self._keep_with_numpy(starts, found)

    def _keep_with_numpy(self, starts: list[int], found: Array) -> int:
        for done, start in enumerate(starts, start=1):
            word, bit = divmod(start, 64)
            row, word = divmod(word, self.length)
            if (row, bit) not in self.shifted:
                # With many symbols, a shifted plane is seldom needed twice.
                if len(self.shifted) > 16 or len(self.words) > 8:
                    self.shifted.clear()
                self.shifted[row, bit] = (
                    bits.shifted(self.words[row], bit) if bit else self.words[row]
                )
            found &= self.shifted[row, bit][word : word + len(found)]
            if done % 4 == 0 and done < len(starts) and not found.any():
                return 0
        return int(np.bitwise_count(found).sum(dtype=np.uint32))


@lru_cache(maxsize=64)
def _groups(shifts: tuple[Index, ...]) -> list[Group]:
    """The anchor's group comes first, and its point is the anchor."""
    groups: dict[Index, list[tuple[int, Index]]] = {}
    for place, (di, dj) in enumerate(shifts):
        i, j = (di + _REACH) % (2 * _REACH) - _REACH, (dj + _REACH) % (2 * _REACH) - _REACH
        groups.setdefault((di - i, dj - j), []).append((place, (i, j)))
    return list(groups.items())


def _scan(
    grid: AnyGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> Iterator[tuple[Tile, int, Array, int]]:
    """For each tile and placement that has any: the bits of the matches' anchors, and how many."""
    grouped = [_groups(placement.shifts) for placement in placed]
    shifts = [shift for groups in grouped for _, cells in groups for _, shift in cells]
    near = {place: symbols[place] for groups in grouped for place, _ in groups[0][1]}
    memory = None
    for tile in tiles(grid, shifts, _TILE_CELLS):
        if memory is None:
            # One block, sized by the first and largest tile, serves them all. Fresh arrays for
            # each would spend more time on page faults than on the search.
            memory = np.empty((2, tile.shape[0] * tile.shape[1]), dtype=np.uint8)
        planes = _Planes(tile, (0, 0), alphabet, near, memory)
        anchors = [
            bits.pack_window(tile.shape, tile.anchors_of(kind)).reshape(tile.shape[0], -1)[
                tile.anchors[0]
            ]
            for kind in grid._frame.classes
        ]
        for number, groups in enumerate(grouped):
            found = anchors[placed[number].kind].flatten()
            count = planes.keep(groups[0][1], found)
            for point, cells in groups[1:]:
                if count:
                    wanted = {place: symbols[place] for place, _ in cells}
                    count = _Planes(tile, point, alphabet, wanted, memory).keep(cells, found)
            if count:
                yield tile, number, found, count


def count(
    grid: AnyGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> int:
    return sum(matches for *_, matches in _scan(grid, alphabet, symbols, placed))


def locate(
    grid: AnyGrid[Any], alphabet: Alphabet, symbols: Sequence[Any], placed: list[Placement]
) -> Ints:
    """Each match as ``flat anchor * len(placed) + placement number``, ascending."""
    parts, total = [np.empty(0, dtype=np.int64)], 0
    for tile, number, found, matches in _scan(grid, alphabet, symbols, placed):
        total += matches
        check_size(total * 16, "the list of matches")
        flat = bits.places(found) + tile.anchors[0].start * tile.shape[1]
        parts.append(tile.flat_in_grid(flat) * len(placed) + number)
    return np.sort(np.concatenate(parts))
