"""Words along straight lines."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

import numpy as np

from gridgeom._lattice.description import negated
from gridgeom._lattice.kinds import C, Offset, Offsets
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._frame import Frame
from gridgeom.search._alphabet import Alphabet
from gridgeom.search._matches import Matches, joined
from gridgeom.search._query import Query
from gridgeom.search._tiles import Placement, placements
from gridgeom.search._trie import Trie

W = TypeVar("W", bound=Hashable)

# From this many words on, one pass with a trie beats a pass for each.
_MANY_WORDS = 12
# The trie needs a margin round each tile as wide as its longest word.
_LONGEST_IN_TRIE = 64


def count_word(
    grid: AnyGrid[Any],
    word: Iterable[object],
    *,
    directions: Offsets = None,
    ignore_case: bool = False,
    ignore_accents: bool = False,
) -> int:
    r"""Return how many matches :func:`find_word` would give, without listing them.

    The grid is read in bands, so memory stays bounded, over an ``np.memmap`` too.

    Examples
    --------
    >>> grid = Grid.from_text("CAT\nA.A\nTAC")
    >>> count_word(grid, "CAT"), count_word(grid, "cat", directions="e", ignore_case=True)
    (4, 1)
    """
    searcher = _Searcher(grid, directions, ignore_case, ignore_accents)
    return sum(searcher.query(each).count() for each in searcher.alphabet.spellings(word))


def find_word(
    grid: AnyGrid[C],
    word: Iterable[object],
    *,
    directions: Offsets = None,
    ignore_case: bool = False,
    ignore_accents: bool = False,
) -> Matches[C]:
    r"""Return every place where a word reads along a straight line.

    Matches may overlap. Those that cover the same cells count once, so a palindrome or a single
    letter is not found twice. A match may cross a wrapped edge, but never uses a cell twice.

    Parameters
    ----------
    word
        A string, or any sequence of cell values: ``bytes``, for one, on a uint8 grid.
    directions
        By default, all 8 or 6. Any offsets serve too, such as a knight's.
    ignore_case
        Compare letters case-folded, so that ``straße`` matches ``STRASSE``. On a uint8 grid, it
        folds ASCII letters.
    ignore_accents
        Compare letters without their accents, so that ``été`` matches ``ete``.

    Examples
    --------
    >>> [(tuple(m.start), m.direction) for m in find_word(Grid.from_text("GO\nO."), "GO")]
    [((0, 0), Direction.E), ((0, 0), Direction.S)]
    """
    searcher = _Searcher(grid, directions, ignore_case, ignore_accents)
    return joined([searcher.query(each).find() for each in searcher.alphabet.spellings(word)])


def find_words(
    grid: AnyGrid[C],
    words: Iterable[W],
    *,
    directions: Offsets = None,
    ignore_case: bool = False,
    ignore_accents: bool = False,
) -> dict[W, Matches[C]]:
    """Return a dict from each word, as given, to its :func:`find_word` matches.

    Examples
    --------
    >>> found = find_words(Grid.from_text("TACO"), ["cat", "dog"], ignore_case=True)
    >>> {word: len(matches) for word, matches in found.items()}
    {'cat': 1, 'dog': 0}
    """
    if isinstance(words, (str, bytes)):
        raise TypeError(f"words must be a collection of words, such as [{words!r}]")
    searcher = _Searcher(grid, directions, ignore_case, ignore_accents)
    spelled = {word: searcher.alphabet.spellings(word) for word in words}  # type: ignore[arg-type]
    distinct = list(dict.fromkeys(each for spellings in spelled.values() for each in spellings))
    stride = max(abs(part) for step in searcher.ways for part in step)
    short = [symbols for symbols in distinct if len(symbols) * stride <= _LONGEST_IN_TRIE]
    found = {}
    if len(short) >= _MANY_WORDS:
        found = dict(zip(short, searcher.find_many(short), strict=True))
    found |= {
        symbols: searcher.query(symbols).find() for symbols in distinct if symbols not in found
    }
    return {word: joined([found[each] for each in spelled[word]]) for word in spelled}


class _Searcher(Generic[C]):
    def __init__(
        self, grid: AnyGrid[C], directions: Offsets, ignore_case: bool, ignore_accents: bool
    ) -> None:
        self.grid, self.frame = grid, checked_grid(grid)._frame
        self.frame.lattice.check_plane("word search")
        self.alphabet = Alphabet(grid.array.dtype, ignore_case, ignore_accents)
        self.ways = self.frame.offsets(directions)

    def placed(self, length: int, is_palindrome: bool) -> list[Placement]:
        return _placements(self.frame, self.ways, length, is_palindrome)

    def query(self, symbols: Sequence[Any]) -> Query[C]:
        placed = self.placed(len(symbols), symbols == symbols[::-1])
        return Query(self.grid, self.alphabet, symbols, placed)

    def find_many(self, words: Sequence[Sequence[Any]]) -> list[Matches[C]]:
        kinds = [(len(word), word == word[::-1]) for word in words]
        placed = {kind: self.placed(*kind) for kind in sorted(set(kinds))}
        # Each direction's longest placement holds the shifts of all its shorter ones.
        longest = {each[:2]: each for kind in placed for each in placed[kind]}
        which, anchors, rays = Trie(words).locate(self.grid, self.alphabet, list(longest.values()))

        # A ray's number among a word's own placements, or -1 if that word may not read that way.
        numbering = {}
        for kind in placed:
            own = {each[:2]: number for number, each in enumerate(placed[kind])}
            numbering[kind] = [own.get(ray, -1) for ray in longest]
        numbers = np.array([numbering[kind] for kind in kinds], dtype=np.int64)[which, rays]
        kept = np.flatnonzero(numbers >= 0)
        kept = kept[np.lexsort((numbers[kept], anchors[kept], which[kept]))]
        which, sizes = which[kept], np.array([len(placed[kind]) for kind in kinds])
        keys = anchors[kept] * sizes[which] + numbers[kept]
        parts = np.split(keys, np.searchsorted(which, np.arange(1, len(words))))
        return [
            Matches(self.frame, placed[kind], part, kind[0])
            for kind, part in zip(kinds, parts, strict=True)
        ]


@lru_cache(maxsize=64)
def _placements(
    frame: Frame[Any], allowed: tuple[Offset, ...], length: int, is_palindrome: bool
) -> list[Placement]:
    """All that a word's placements depend on is its length and its symmetry."""
    steps = list(allowed)
    if is_palindrome:
        # Of two ways that cover the same cells, keep the one that a reader would take.
        steps = [s for s in steps if negated(s) not in steps or frame.halves(*s) > (0, 0)]
    if length == 1:
        steps = [min(steps, key=lambda step: abs(frame.halves(*step)[0]))]
    named: dict[Offset, Any] = {member._step: member for member in frame.compass or ()}
    lines: Iterable[tuple[Any, list[Offset]]] = (
        (
            named.get(step) or frame.lattice.make(*step),
            [(step[0] * k, step[1] * k) for k in range(length)],
        )
        for step in steps
    )
    return placements(frame, lines) if length <= frame.size else []
