"""Many words in one pass: a trie, walked from every cell where a word could start."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Ints
from gridgeom._kernels import COMPILED
from gridgeom._limits import check_size
from gridgeom.grid._base import AnyGrid
from gridgeom.search._alphabet import Alphabet, characters
from gridgeom.search._tiles import Placement, Tile, tiles
from gridgeom.search._trie_walker import Walker

_TILE_CELLS = 1 << 17
_MOST_PREFIXES = 1 << 20
_LONGEST_PREFIX = 8
_ROOT = 1
# Matches listed at a time, between checks of the size limit.
_BATCH = 1 << 12

# For a batch of matches: each one's word, its first cell in the tile, and its length in cells.
_Batch = tuple[Ints, Ints, Ints | int]


class Hits(NamedTuple):
    """The matches that a trie found, in no order. Each array has an item for each match."""

    # Its index among the trie's words.
    words: Ints
    # The flat index of its first cell in the grid.
    anchors: Ints
    # Its index among the rays.
    rays: Ints
    # How many cells it takes.
    lengths: Ints


class Trie:
    """The words as a prefix tree, in flat tables.

    Each symbol has a code from 1 up, and a cell that is in no word has code 0. Node 1 is the root,
    and node 0 is a dead end. ``child[node * base + code]`` is the node that a symbol leads to, and
    ``word_at[node]`` is the number of the word that ends there, or -1.

    ``is_prefix`` rules out most cells before any walk. Its index is the codes of the first
    ``prefix_length`` cells, read as the digits of one number in base ``base``.

    ``long_symbols`` are the values of cells that hold several characters, such as "QU".
    """

    def __init__(self, words: Sequence[Sequence[Any]], long_symbols: Collection[Any] = ()) -> None:
        symbols = dict.fromkeys(chain(*words, long_symbols))
        self.code_of = {symbol: code for code, symbol in enumerate(symbols, start=1)}
        self.base = len(symbols) + 1
        coded_words = [[self.code_of[symbol] for symbol in word] for word in words]

        # With long symbols, a word's first few cells could hold many things, so only one is tested.
        self.prefix_length = 1 if long_symbols else _prefix_length(coded_words, self.base)
        self.is_prefix = _prefix_table(coded_words, self.base, self.prefix_length)
        self.child, self.word_at = _node_tables(coded_words, self.base)
        for symbol in long_symbols:
            self._add_long_symbol(symbol)

    def _add_long_symbol(self, symbol: Any) -> None:
        """From every node, make it lead to where its characters would, one after another."""
        child = self.child.reshape(-1, self.base)
        reached = np.arange(len(child))
        for character in characters(symbol):
            reached = child[reached, self.code_of[character]]
        code = self.code_of[symbol]
        child[:, code] = reached
        self.is_prefix[code] = reached[_ROOT] != 0

    def locate(self, grid: AnyGrid[Any], alphabet: Alphabet, rays: list[Placement]) -> Hits:
        """Find every word that reads from any cell along any of the rays."""
        # A part has a row for each field of Hits.
        parts = [np.empty((4, 0), dtype=np.int64)]
        total = 0
        shifts = [shift for ray in rays for shift in ray.shifts]
        for tile in tiles(grid, shifts, _TILE_CELLS):
            for ray_number, (words, places, lengths) in self._walk_tile(tile, alphabet, rays):
                total += len(places)
                check_size(total * 64, "the list of matches")
                i, j = np.divmod(places, tile.shape[1])
                part = np.empty((4, len(places)), np.int64)
                part[0] = words
                part[1] = tile.flat_in_grid(i, j)
                part[2] = ray_number
                part[3] = lengths
                parts.append(part)
        return Hits(*np.concatenate(parts, axis=1))

    def _walk_tile(
        self, tile: Tile, alphabet: Alphabet, rays: list[Placement]
    ) -> Iterator[tuple[int, _Batch]]:
        """The matches in one tile, in batches, each with the number of its ray."""
        codes = self._cell_codes(tile, alphabet)
        classes = tile.grid._frame.classes
        is_anchor = np.zeros((len(classes), *tile.shape), dtype=bool)
        for kind in classes:
            is_anchor[kind][tile.anchors_of(kind)] = True

        # The walks take the tile as one flat array, and go through the rows that have anchors.
        width = tile.shape[1]
        anchor_rows, _ = tile.anchors
        start = anchor_rows.start * width
        stop = anchor_rows.stop * width
        walk = self._walk_compiled if COMPILED else self._walk_with_numpy
        for ray_number, ray in enumerate(rays):
            steps = [down * width + across for down, across in ray.shifts]
            for batch in walk(codes, is_anchor[ray.kind].ravel(), start, stop, steps):
                yield ray_number, batch

    def _cell_codes(self, tile: Tile, alphabet: Alphabet) -> Array:
        """The code of each place in the tile, as a flat array. It is 0 where there is no cell."""
        codes = np.zeros(tile.shape, dtype=np.int32)
        buffer = np.empty(tile.shape, dtype=np.uint8)
        values, mask, window = tile.cells()
        filled = codes[window]
        if self.base <= 256 and alphabet.narrow(values, buffer, window):
            table = np.zeros(256, dtype=np.uint8)
            for symbol, code in self.code_of.items():
                table[alphabet.bytes_for(symbol)] = code
            # numpy's take would first widen every byte to an index.
            coded = np.frombuffer(buffer.tobytes().translate(table.data), np.uint8)
            filled[...] = coded.reshape(tile.shape)[window]
        else:
            find = alphabet.finder(values)
            for symbol, code in self.code_of.items():
                filled[find(symbol)] = code
        if mask is not None:
            filled *= mask
        return codes.ravel()

    def _walk_compiled(
        self, codes: Array, is_anchor: Bools, start: int, stop: int, steps: list[int]
    ) -> Iterator[_Batch]:
        walker = Walker(
            self.child.data,
            self.word_at.data,
            self._prefix_bits.data,
            self.base,
            self.prefix_length,
        )
        anchor_flags = is_anchor.view(np.uint8)
        step_buffer = array("q", steps)
        # The walker stops when its buffer is nearly full, and tells where to go on from.
        while start < stop:
            found = np.empty((_BATCH + len(steps), 3), np.int64)
            start, count = walker.walk(
                codes.data, anchor_flags.data, start, stop, step_buffer, found.ravel().data
            )
            words, places, lengths = found[:count].T
            yield words, places, lengths

    @cached_property
    def _prefix_bits(self) -> Array:
        """As bits, the table of prefixes stays in a nearer cache."""
        return np.packbits(self.is_prefix, bitorder="little")

    def _walk_with_numpy(
        self, codes: Array, is_anchor: Bools, start: int, stop: int, steps: list[int]
    ) -> Iterator[_Batch]:
        # A walk starts only where the first few cells begin some word, which rules out most cells.
        prefixes = codes[start:stop].copy()
        for depth in range(1, self.prefix_length):
            prefixes *= self.base
            if depth < len(steps):
                prefixes += codes[start + steps[depth] : stop + steps[depth]]
        places = np.flatnonzero(self.is_prefix.take(prefixes) & is_anchor[start:stop]) + start

        # All the walks take each step together, and those that reach the dead end drop out.
        nodes = np.full(len(places), _ROOT, dtype=np.int64)
        for length, step in enumerate(steps, start=1):
            edges = nodes * self.base + codes.take(places + step)
            nodes = self.child.take(edges).astype(np.int64)
            alive = np.flatnonzero(nodes != 0)
            if not len(alive):
                return
            nodes = nodes.take(alive)
            places = places.take(alive)

            words = self.word_at.take(nodes)
            ended = np.flatnonzero(words >= 0)
            if len(ended):
                yield words.take(ended), places.take(ended), length


def _prefix_length(coded_words: list[list[int]], base: int) -> int:
    """How many cells to test before a walk: as many as keep the table of prefixes small."""
    longest_word = max(map(len, coded_words))
    longest_useful = min(longest_word, _LONGEST_PREFIX)
    length = 1
    while length < longest_useful and base ** (length + 1) <= _MOST_PREFIXES:
        length += 1
    return length


def _prefix_table(coded_words: list[list[int]], base: int, prefix_length: int) -> Bools:
    """Make a trie's ``is_prefix``."""
    is_prefix = np.zeros(base**prefix_length, dtype=bool)
    for codes in coded_words:
        prefix = 0
        for code in codes[:prefix_length]:
            prefix = prefix * base + code
        # A word shorter than a prefix can be followed by any cells, so every prefix that starts
        # with the word is marked. Those prefixes are one range of numbers.
        free_cells = max(prefix_length - len(codes), 0)
        count = base**free_cells
        is_prefix[prefix * count : (prefix + 1) * count] = True
    return is_prefix


def _node_tables(coded_words: list[list[int]], base: int) -> tuple[Array, Ints]:
    """Make a trie's ``child`` and ``word_at``."""
    # The edges go in a dict first, since the number of nodes is not yet known.
    children: dict[int, int] = {}
    node_count = _ROOT + 1
    last_nodes = []
    for codes in coded_words:
        node = _ROOT
        for code in codes:
            edge = node * base + code
            if edge not in children:
                children[edge] = node_count
                node_count += 1
            node = children[edge]
        last_nodes.append(node)

    check_size(node_count * base * 4, "the table of words")
    child = np.zeros(node_count * base, dtype=np.int32)
    child[list(children)] = list(children.values())
    word_at = np.full(node_count, -1, np.int64)
    word_at[last_nodes] = range(len(coded_words))
    return child, word_at
