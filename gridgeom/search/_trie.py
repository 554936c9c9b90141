"""Many words in one pass: a trie, walked from every cell where a word could start."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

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
# Matches listed at a time, between checks of the size limit.
_BATCH = 1 << 12

# For a batch of matches: each one's word, its first cell in the tile, and its length in cells.
Found = tuple[Ints, Ints, Ints | int]


class Trie:
    """The words as a prefix tree, in flat tables.

    Each symbol has a code from 1 up, and a cell that is in no word has code 0. Node 1 is the root,
    and node 0 is a dead end. ``child[node * base + code]`` is the node that a symbol leads to, and
    ``word_at[node]`` is the number of the word that ends there, or -1.

    ``is_prefix`` rules out most cells before any walk. Its index is the codes of the first
    ``prefix_length`` cells, read as the digits of one number in base ``base``.

    ``pieces`` are the values of cells that hold several characters, such as "QU".
    """

    def __init__(self, words: Sequence[Sequence[Any]], pieces: Collection[Any] = ()) -> None:
        symbols = dict.fromkeys(chain(*words, pieces))
        self.code_of = {symbol: code for code, symbol in enumerate(symbols, start=1)}
        self.base = base = len(symbols) + 1
        self.prefix_length = 1
        longest_prefix = 1 if pieces else min(max(map(len, words)), 8)
        while (
            self.prefix_length < longest_prefix
            and base ** (self.prefix_length + 1) <= _MOST_PREFIXES
        ):
            self.prefix_length += 1
        self.is_prefix: Bools = np.zeros(base**self.prefix_length, dtype=bool)
        children: dict[int, int] = {}
        ends = []
        for word in words:
            node = 1
            prefix = 0
            codes = [*map(self.code_of.__getitem__, word)]
            for code in codes:
                node = children.setdefault(node * base + code, len(children) + 2)
            for code in codes[: self.prefix_length]:
                prefix = prefix * base + code
            ends.append(node)
            # A word shorter than a prefix can be followed by any cells, so every prefix that starts
            # with the word is marked. Those prefixes are one range of numbers.
            spread = base ** max(self.prefix_length - len(word), 0)
            self.is_prefix[prefix * spread : (prefix + 1) * spread] = True
        check_size((len(children) + 2) * base * 4, "the table of words")
        self.child = np.zeros((len(children) + 2) * base, dtype=np.int32)
        self.child[list(children)] = list(children.values())
        self.word_at = np.full(len(children) + 2, -1, np.int64)
        self.word_at[ends] = range(len(words))
        # From any node, a piece leads to where its characters would lead one after another.
        table = self.child.reshape(-1, base)
        for piece in pieces:
            nodes = np.arange(len(table))
            for character in characters(piece):
                nodes = table[nodes, self.code_of[character]]
            table[:, self.code_of[piece]] = nodes
            self.is_prefix[self.code_of[piece]] = nodes[1] != 0

    def locate(self, grid: AnyGrid[Any], alphabet: Alphabet, rays: list[Placement]) -> Ints:
        """Return a column for each match: its word, its first cell, its ray, and its length."""
        parts = [np.empty((4, 0), dtype=np.int64)]
        total = 0
        walk = self._walk_compiled if COMPILED else self._walk_with_numpy
        for tile in tiles(grid, [shift for ray in rays for shift in ray.shifts], _TILE_CELLS):
            codes = self._coded(tile, alphabet)
            rows = tile.anchors[0]
            is_anchor = np.zeros((len(grid._frame.classes), *tile.shape), dtype=bool)
            for kind in grid._frame.classes:
                is_anchor[kind][tile.anchors_of(kind)] = True
            for number, ray in enumerate(rays):
                steps = [di * tile.shape[1] + dj for di, dj in ray.shifts]
                start, stop = (row * tile.shape[1] for row in (rows.start, rows.stop))
                for words, flat, lengths in walk(
                    codes, is_anchor[ray.kind].ravel(), start, stop, steps
                ):
                    total += len(flat)
                    check_size(total * 64, "the list of matches")
                    part = np.empty((4, len(flat)), np.int64)
                    part[0] = words
                    part[2] = number
                    part[3] = lengths
                    part[1] = tile.flat_in_grid(*np.divmod(flat, tile.shape[1]))
                    parts.append(part)
        return np.concatenate(parts, axis=1)

    def _coded(self, tile: Tile, alphabet: Alphabet) -> Array:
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
    ) -> Iterator[Found]:
        tables = self.child.data, self.word_at.data, self._prefix_bits.data
        walker = Walker(*tables, self.base, self.prefix_length)
        shifts = array("q", steps)
        while start < stop:
            found = np.empty((_BATCH + len(steps), 3), np.int64)
            start, count = walker.walk(
                codes.data, is_anchor.view(np.uint8).data, start, stop, shifts, found.ravel().data
            )
            yield found[:count, 0], found[:count, 1], found[:count, 2]

    @cached_property
    def _prefix_bits(self) -> Array:
        """As bits, the table of prefixes stays in a nearer cache."""
        return np.packbits(self.is_prefix, bitorder="little")

    def _walk_with_numpy(
        self, codes: Array, is_anchor: Bools, start: int, stop: int, steps: list[int]
    ) -> Iterator[Found]:
        # A walk starts only where the first few cells begin some word, which rules out most cells.
        prefixes = codes[start:stop].copy()
        for depth in range(1, self.prefix_length):
            prefixes *= self.base
            if depth < len(steps):
                prefixes += codes[start + steps[depth] : stop + steps[depth]]
        flat = np.flatnonzero(self.is_prefix.take(prefixes) & is_anchor[start:stop]) + start
        nodes = np.ones(len(flat), dtype=np.int64)
        for length, step in enumerate(steps, start=1):
            nodes = self.child.take(nodes * self.base + codes.take(flat + step)).astype(np.int64)
            alive = np.flatnonzero(nodes != 0)
            if not len(alive):
                return
            nodes = nodes.take(alive)
            flat = flat.take(alive)
            words = self.word_at.take(nodes)
            ended = np.flatnonzero(words >= 0)
            if len(ended):
                yield words.take(ended), flat.take(ended), length
