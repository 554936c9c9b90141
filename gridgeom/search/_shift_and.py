"""The search for one word or pattern, a tile at a time.

A tile needs a margin for the cells that its anchors can reach. To keep that small, and the planes
few, a long word is cut into parts. The first is matched from all the anchors. Each further part is
matched from the anchors that are left, with the tile moved to where that part lies.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._kernels import COMPILED
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.grid._frame import Index
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._matcher import Query, matcher_for
from gridgeom.search._planes import BYTE_TYPES, PlaneLayout, Symbols
from gridgeom.search._tiles import Placement, tiles

# A tile has few enough cells to stay in the cache, and so have its planes.
_TILE_CELLS = 1 << 21
_PLANES_BYTES = 3 << 20
# The parts lie in squares of this side. It is a multiple of 8, as a tile's moves must be.
_PART_SIDE = 40
# A part has few symbols, since each needs up to 8 planes. So many rule out most anchors anyway.
_PART_SYMBOLS = 8


class _Part(NamedTuple):
    """Some cells of a placement that lie in one square."""

    # The shift from the anchor to the middle of the square.
    center: Index
    # Each cell's place in the word, and its shift from the center.
    places: list[int]
    shifts: list[Index]

    def query(self, kind: int, word: Sequence[Any], symbols: Symbols) -> Query:
        planes = [symbols.plane_of[word[place]] for place in self.places]
        return Query(kind, tuple(planes), tuple(self.shifts))


class _Found(NamedTuple):
    """The matches of one placement in one tile."""

    layout: PlaneLayout
    placement_number: int
    match_count: int
    # The bits of their anchors, if those were kept.
    anchors: Array


def count(
    grid: AnyGrid[Any], alphabet: Alphabet, word: Sequence[Any], placed: list[Placement]
) -> int:
    return sum(found.match_count for found in _scan(grid, alphabet, word, placed, keeps_bits=False))


def locate(
    grid: AnyGrid[Any], alphabet: Alphabet, word: Sequence[Any], placed: list[Placement]
) -> Ints:
    """Each match as ``flat anchor * len(placed) + placement number``, ascending."""
    keys = [np.empty(0, dtype=np.int64)]
    total = 0
    for found in _scan(grid, alphabet, word, placed, keeps_bits=True):
        total += found.match_count
        check_size(total * 16, "the list of matches")
        anchors = found.layout.flat_in_grid(found.anchors)
        keys.append(anchors * len(placed) + found.placement_number)
    return np.sort(np.concatenate(keys))


def _scan(
    grid: AnyGrid[Any],
    alphabet: Alphabet,
    word: Sequence[Any],
    placed: list[Placement],
    *,
    keeps_bits: bool,
) -> Iterator[_Found]:
    if not placed:
        return
    numbers = {symbol: number for number, symbol in enumerate(dict.fromkeys(word))}
    numbered_word = tuple([numbers[symbol] for symbol in word])
    parts = [_cut_into_parts(numbered_word, placement.shifts) for placement in placed]
    is_long = any(len(own_parts) > 1 for own_parts in parts)
    # The first parts of all the placements share their planes.
    firsts = [own_parts[0] for own_parts in parts]
    symbols = Symbols(alphabet, [word[place] for part in firsts for place in part.places])
    queries = [
        part.query(placement.kind, word, symbols)
        for part, placement in zip(firsts, placed, strict=True)
    ]
    matcher = matcher_for(tuple(queries))
    shifts = [shift for own_parts in parts for part in own_parts for shift in part.shifts]
    # A further part's planes are not counted yet, so allow for as many as it could have.
    further_planes = 8 * min(len(numbers), _PART_SYMBOLS) if is_long else 0
    cells_each = _tile_cells(grid, max(matcher.plane_count, further_planes))
    for tile in tiles(grid, shifts, cells_each):
        layout = PlaneLayout(tile)
        anchors = [layout.anchors(kind) for kind in matcher.kinds]
        counts, kept = matcher.match(
            layout, symbols, anchors, moved=(0, 0), keeps_bits=keeps_bits or is_long
        )
        for number, match_count in enumerate(counts):
            found = _Found(layout, number, match_count, kept[number])
            for part in parts[number][1:]:
                if not found.match_count:
                    break
                found = _match_further(found, alphabet, word, part)
            if found.match_count:
                yield found


def _match_further(found: _Found, alphabet: Alphabet, word: Sequence[Any], part: _Part) -> _Found:
    """Keep the matches that a further part of the word matches too."""
    symbols = Symbols(alphabet, [word[place] for place in part.places])
    # The anchors that are left are all of one class, whose number no longer matters.
    matcher = matcher_for((part.query(0, word, symbols),))
    anchors = [found.anchors]
    counts, kept = matcher.match(found.layout, symbols, anchors, moved=part.center, keeps_bits=True)
    return found._replace(match_count=counts[0], anchors=kept[0])


def _tile_cells(grid: AnyGrid[Any], plane_count: int) -> int:
    is_read_in_place = COMPILED and grid.array.dtype in BYTE_TYPES and not any(grid._frame.wraps)
    # Cells that are copied, or compared by numpy, take more of the cache.
    most = _TILE_CELLS if is_read_in_place else _TILE_CELLS // 4
    bits_in_each_plane = 8 * _PLANES_BYTES // plane_count
    return min(most, bits_in_each_plane)


@lru_cache(maxsize=64)
def _cut_into_parts(word: tuple[int, ...], shifts: tuple[Index, ...]) -> list[_Part]:
    """The anchor's part comes first, and its center is the anchor."""
    parts = []
    # For each square, the part that is being filled, and its symbols.
    latest: dict[Index, _Part] = {}
    symbols: dict[Index, set[int]] = {}
    for place, (down, across) in enumerate(shifts):
        center = _nearest_center(down), _nearest_center(across)
        if center not in latest or len(symbols[center] | {word[place]}) > _PART_SYMBOLS:
            latest[center] = _Part(center, [], [])
            symbols[center] = set()
            parts.append(latest[center])
        symbols[center].add(word[place])
        latest[center].places.append(place)
        latest[center].shifts.append((down - center[0], across - center[1]))
    return parts


def _nearest_center(shift: int) -> int:
    return (shift + _PART_SIDE // 2) // _PART_SIDE * _PART_SIDE
