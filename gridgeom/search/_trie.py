"""Many words in one pass: a trie, walked from every likely anchor at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gridgeom._core.exact import Array, Bools, Ints
from gridgeom._limits import check_size
from gridgeom.grid._base import BaseGrid
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._tiles import Placement, Tile, tiles

_TILE_CELLS = 1 << 17
_MOST_PREFIXES = 1 << 20


class Trie:
    """Symbols are coded from 1. Code 0 is any other cell, and node 0 is a dead end."""

    def __init__(self, words: Sequence[Sequence[Any]]) -> None:
        symbols = dict.fromkeys(symbol for word in words for symbol in word)
        self.code_of = {symbol: code for code, symbol in enumerate(symbols, start=1)}
        self.base = base = len(symbols) + 1
        self.prefix_length, longest_prefix = 1, min(max(map(len, words)), 8)
        while (
            self.prefix_length < longest_prefix
            and base ** (self.prefix_length + 1) <= _MOST_PREFIXES
        ):
            self.prefix_length += 1
        self.is_prefix: Bools = np.zeros(base**self.prefix_length, dtype=bool)
        children: dict[int, int] = {}
        ends = []
        for word in words:
            node, prefix = 1, 0
            for depth, symbol in enumerate(word):
                code = self.code_of[symbol]
                node = children.setdefault(node * base + code, len(children) + 2)
                if depth < self.prefix_length:
                    prefix = prefix * base + code
            ends.append(node)
            # A short word begins every prefix that begins with it.
            spread = base ** max(self.prefix_length - len(word), 0)
            self.is_prefix[prefix * spread : (prefix + 1) * spread] = True
        check_size((len(children) + 2) * base * 4, "the table of words")
        self.child = np.zeros((len(children) + 2) * base, dtype=np.int32)
        self.child[list(children)] = list(children.values())
        self.word_at = np.full(len(children) + 2, -1)
        self.word_at[ends] = range(len(words))

    def locate(
        self, grid: BaseGrid[Any], alphabet: Alphabet, rays: list[Placement]
    ) -> tuple[Ints, Ints, Ints]:
        """Each match's word, flat anchor and ray. A ray has a shift for each letter that fits."""
        parts, total = [np.empty((3, 0), dtype=np.int64)], 0
        for tile in tiles(grid, rays, _TILE_CELLS):
            codes = self._coded(tile, alphabet)
            for number, ray in enumerate(rays):
                is_anchor = np.zeros(tile.shape, dtype=bool)
                is_anchor[tile.anchors_of(grid._frame, ray.parity)] = True
                steps = [di * tile.shape[1] + dj for di, dj in ray.shifts]
                for words, flat in self._walk(
                    codes, self._likely(tile, codes, is_anchor, steps), steps
                ):
                    total += len(flat)
                    check_size(total * 48, "the list of matches")
                    anchors = tile.flat_in_grid(grid._frame, flat)
                    parts.append(np.stack([words, anchors, np.full(len(flat), number)]))
        words, anchors, numbers = np.concatenate(parts, axis=1)
        return words, anchors, numbers

    def _coded(self, tile: Tile, alphabet: Alphabet) -> Array:
        codes = np.zeros(tile.shape, dtype=np.int32)
        memory = np.empty(codes.size, dtype=np.uint8)
        filled, narrow = codes[tile.filled], alphabet.narrowed(tile.values, memory)
        if narrow is not None:
            table = np.zeros(256, dtype=np.int32)
            for symbol, code in self.code_of.items():
                table[alphabet.bytes_for(symbol)] = code
            filled[...] = table.take(narrow)
        else:
            find, found = alphabet.finder(tile.values, None), np.empty(filled.shape, dtype=bool)
            for symbol, code in self.code_of.items():
                find(symbol, found)
                filled[found] = code
        if tile.exists is not None:
            filled *= tile.exists
        return codes.ravel()

    def _likely(self, tile: Tile, codes: Array, is_anchor: Bools, steps: list[int]) -> Ints:
        """The anchors whose first few cells begin some word: whole-array work that spares most."""
        start, stop = (row * tile.shape[1] for row in (tile.anchors[0].start, tile.anchors[0].stop))
        prefixes = codes[start:stop].copy()
        for depth in range(1, self.prefix_length):
            prefixes *= self.base
            if depth < len(steps):
                prefixes += codes[start + steps[depth] : stop + steps[depth]]
        likely = self.is_prefix.take(prefixes) & is_anchor.ravel()[start:stop]
        return np.flatnonzero(likely) + int(start)

    def _walk(self, codes: Array, flat: Ints, steps: list[int]) -> Iterator[tuple[Ints, Ints]]:
        nodes = np.ones(len(flat), dtype=np.int64)
        for step in steps:
            nodes = self.child.take(nodes * self.base + codes.take(flat + step)).astype(np.int64)
            alive = np.flatnonzero(nodes != 0)
            if not len(alive):
                return
            nodes, flat = nodes.take(alive), flat.take(alive)
            words = self.word_at.take(nodes)
            ended = np.flatnonzero(words >= 0)
            if len(ended):
                yield words.take(ended), flat.take(ended)
