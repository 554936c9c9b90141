"""Words along straight lines."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile
from typing import Any, Generic, TypeVar

import numpy as np

from gridgeom._lattice.aliases import C, Offset, Offsets
from gridgeom._lattice.description import negated
from gridgeom.grid._base import AnyGrid, checked_grid
from gridgeom.grid._frame import Frame, Index
from gridgeom.search._alphabet import Alphabet, characters
from gridgeom.search._matches import Matches, joined
from gridgeom.search._prepared import PreparedSearch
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

    The grid is read in tiles, so memory stays bounded, over an ``np.memmap`` too.

    Examples
    --------
    >>> grid = Grid.from_text("CAT\nA.A\nTAC")
    >>> count_word(grid, "CAT"), count_word(grid, "cat", directions="e", ignore_case=True)
    (4, 1)
    """
    searcher = _Searcher(grid, directions, ignore_case, ignore_accents)
    return searcher.count(searcher.spelled(word))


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
        A string, which matches wherever the cells spell it, however they divide it: ``QUIZ`` is in
        ``QU``, ``I``, ``Z``. Or any sequence of cell values: ``bytes``, for one, on a uint8 grid.
    directions
        By default, all 8 or 6. Any offsets serve too, such as a knight's.
    ignore_case
        Compare letters case-folded, so that ``straße`` matches ``STRASSE``, and the final
        forms of Greek and Hebrew, and the joined forms of Arabic, match the others. On a uint8
        grid, it folds ASCII letters.
    ignore_accents
        Compare letters without their accents, so that ``été`` matches ``ete``.

    Examples
    --------
    >>> [(tuple(m.start), m.direction) for m in find_word(Grid.from_text("GO\nO."), "GO")]
    [((0, 0), Direction.E), ((0, 0), Direction.S)]
    """
    searcher = _Searcher(grid, directions, ignore_case, ignore_accents)
    spelled = searcher.spelled(word)
    return searcher.find_all([spelled])[spelled]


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
    spelled = {word: searcher.spelled(word) for word in words}  # type: ignore[arg-type]
    found = searcher.find_all(list(dict.fromkeys(spelled.values())))
    return {word: found[spelled[word]] for word in spelled}


class _Searcher(Generic[C]):
    def __init__(
        self, grid: AnyGrid[C], directions: Offsets, ignore_case: bool, ignore_accents: bool
    ) -> None:
        self.grid = grid
        self.frame = checked_grid(grid)._frame
        self.frame.lattice.check_plane("word search")
        self.alphabet = Alphabet(grid.array.dtype, ignore_case, ignore_accents)
        self.ways = self.frame.offsets(directions)

    @cached_property
    def long_symbols(self) -> set[Any]:
        return self.alphabet.long_symbols(self.grid.array)

    def spelled(self, word: Iterable[object]) -> Any:
        """A tuple of symbols, one for each cell; or text, if some cell could hold a longer part."""
        spelled = self.alphabet.spelling(word)
        if isinstance(spelled, tuple) or (self.long_symbols and self._pieces(spelled)):
            return spelled
        return characters(spelled)

    def count(self, spelled: Any) -> int:
        if isinstance(spelled, tuple):
            return self.prepare(spelled).count()
        return len(self._find_divided([spelled])[0])

    def find_all(self, words: list[Any]) -> dict[Any, Matches[C]]:
        texts = [word for word in words if not isinstance(word, tuple)]
        found = dict(zip(texts, self._find_divided(texts), strict=True)) if texts else {}
        stride = max(abs(part) for step in self.ways for part in step)
        short = [w for w in words if w not in found and len(w) * stride <= _LONGEST_IN_TRIE]
        if len(short) >= _MANY_WORDS:
            found |= zip(short, self._find_many(short), strict=True)
        return found | {word: self.prepare(word).find() for word in words if word not in found}

    def placed(self, length: int, is_palindrome: bool) -> list[Placement]:
        return _placements(self.frame, self.ways, length, is_palindrome)

    def prepare(self, symbols: Sequence[Any]) -> PreparedSearch[C]:
        placed = self.placed(len(symbols), symbols == symbols[::-1])
        return PreparedSearch(self.grid, self.alphabet, symbols, placed)

    def _find_many(self, words: Sequence[Sequence[Any]]) -> list[Matches[C]]:
        kinds = [(len(word), word == word[::-1]) for word in words]
        placed = {kind: self.placed(*kind) for kind in sorted(set(kinds))}
        # Each direction's longest placement holds the shifts of all its shorter ones.
        longest = {each[:2]: each for kind in placed for each in placed[kind]}
        which, anchors, rays, _ = Trie(words).locate(
            self.grid, self.alphabet, list(longest.values())
        )

        # A ray's number among a word's own placements, or -1 if that word may not read that way.
        numbering = {}
        for kind in placed:
            own = {each[:2]: number for number, each in enumerate(placed[kind])}
            numbering[kind] = [own.get(ray, -1) for ray in longest]
        numbers = np.array([numbering[kind] for kind in kinds], dtype=np.int64)[which, rays]
        # One number for each match sorts many times faster than its three parts would.
        kept = numbers >= 0
        sizes = np.array([len(placed[kind]) for kind in kinds])
        most = self.frame.size * max(len(longest), 1)
        order = np.sort((which * most + anchors * sizes[which] + numbers)[kept])
        which, keys = np.divmod(order, most)
        cuts = np.searchsorted(which, np.arange(len(words) + 1)).tolist()
        parts = [keys[start:stop] for start, stop in pairwise(cuts)]
        return [
            Matches(self.frame, placed[kind], part, kind[0])
            for kind, part in zip(kinds, parts, strict=True)
        ]

    def _pieces(self, text: Any) -> set[Any]:
        """The symbols of several characters that are in the grid and in the text."""
        lengths = self._long_lengths
        parts = {text[k : k + n] for n in lengths for k in range(len(text) - n + 1)}
        return parts & self.long_symbols

    @cached_property
    def _long_lengths(self) -> set[int]:
        return set(map(len, self.long_symbols))

    def _find_divided(self, texts: list[Any]) -> list[Matches[C]]:
        """Words that cells may divide in many ways.

        From a cell and along a direction, the cells' text either goes on spelling a word or does
        not. So one walk through a trie of characters finds every division, and none is listed.
        """
        pieces = set().union(*map(self._pieces, texts))
        trie = Trie(list(map(characters, texts)), pieces)
        rays = [
            Placement(way, kind, self._ray(way, kind, max(map(len, texts))))
            for way in self.ways
            for kind in self.frame.classes
        ]
        which, anchors, numbers, lengths = trie.locate(self.grid, self.alphabet, rays)
        parts: list[list[Matches[C]]] = [[] for _ in texts]
        order = np.lexsort((lengths, which))
        is_last = (np.diff(which[order]) != 0) | (np.diff(lengths[order]) != 0)
        for group in filter(len, np.split(order, np.flatnonzero(is_last) + 1)):
            length = lengths.item(group[0])
            placed = self.placed(length, is_palindrome=False)
            own = {(self.frame.offset(each.way), each.kind): k for k, each in enumerate(placed)}
            # A ray may be too long to fit the grid without using a cell twice, and then has none.
            places = np.array([own.get(ray[:2], -1) for ray in rays])[numbers[group]]
            keys = np.sort((anchors[group] * len(placed) + places)[places >= 0])
            # Read backward, the same cells may spell the same word.
            parts[which[group[0]]].append(
                Matches(self.frame, placed, keys, length, may_repeat=True)
            )
        return [joined(self.frame, each) for each in parts]

    def _ray(self, way: Offset, kind: int, longest: int) -> tuple[Index, ...]:
        """The shifts to the cells along a way, as far as any could be in the grid."""
        frame = self.frame
        steps = range(min(longest, self.frame.size))
        shifts = (frame.nearest(*frame.shift((way[0] * k, way[1] * k), kind)) for k in steps)
        return tuple(takewhile(lambda shift: frame.inside(*map(abs, shift)), shifts))


@lru_cache(maxsize=64)
def _placements(
    frame: Frame[Any], allowed: tuple[Offset, ...], length: int, is_palindrome: bool
) -> list[Placement]:
    """All that a word's placements depend on is its length and its symmetry."""
    if length > _longest_line(frame):
        return []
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
    return placements(frame, lines)


def _longest_line(frame: Frame[Any]) -> int:
    """No straight line has more cells than this, unless it comes back to one."""
    if all(frame.wraps):
        return frame.size
    # Round a cylinder of hexes, a slanting line may take two steps to cross each cell.
    return max(frame.shape) * (2 if any(frame.wraps) else 1)
