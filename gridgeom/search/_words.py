"""Words along straight lines.

A word is first *spelled* in the symbols of ``_alphabet``. Then it is found in one of three ways:

- Usually, each symbol takes one cell. The word's *placements* say where those cells lie from the
  first, in each direction, and a ``PreparedSearch`` gives them to ``_shift_and`` to match.
- Many short words of that kind are found together, in one pass with a ``Trie``.
- If the grid has a cell such as ``QU`` that could hold a longer part of the word, the number of
  cells in a match is not known beforehand. Such words are found with a ``Trie`` too.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from gridgeom._arrays.convert import Ints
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
    r"""Return how many matches :func:`find_word` would give.

    The grid is read in tiles, so memory stays bounded, over an ``np.memmap`` too. The matches are
    listed only if two could cover the same cells: where a cell holds several of the word's letters,
    or a wrapped grid is under four times as long as the word.

    Examples
    --------
    >>> grid = Grid.from_text("CAT\nA.A\nTAC")
    >>> count_word(grid, "CAT"), count_word(grid, "cat", directions="e", ignore_case=True)
    (4, 1)
    """
    searcher = _Searcher(grid, directions, ignore_case=ignore_case, ignore_accents=ignore_accents)
    spelled = searcher.spell(word)
    return searcher.count(spelled)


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
    searcher = _Searcher(grid, directions, ignore_case=ignore_case, ignore_accents=ignore_accents)
    spelled = searcher.spell(word)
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
    searcher = _Searcher(grid, directions, ignore_case=ignore_case, ignore_accents=ignore_accents)
    spelled = {word: searcher.spell(word) for word in words}  # type: ignore[arg-type]
    distinct = list(dict.fromkeys(spelled.values()))
    found = searcher.find_all(distinct)
    return {word: found[spelled[word]] for word in spelled}


class _Shape(NamedTuple):
    """All that a word's placements depend on."""

    length: int
    is_palindrome: bool


class _Searcher(Generic[C]):
    """Finds words in one grid, with one set of options."""

    def __init__(
        self, grid: AnyGrid[C], directions: Offsets, *, ignore_case: bool, ignore_accents: bool
    ) -> None:
        self.grid = grid
        self.frame = checked_grid(grid)._frame
        self.frame.lattice.check_plane("word search")
        self.alphabet = Alphabet(
            grid.array.dtype, ignore_case=ignore_case, ignore_accents=ignore_accents
        )
        self.steps = self.frame.offsets(directions)

    def spell(self, word: Iterable[object]) -> Any:
        """A tuple of symbols, one for each cell; or text, if some cell could hold a longer part."""
        spelled = self.alphabet.spelling(word)
        if isinstance(spelled, tuple):
            return spelled
        if self._long_symbols and self._long_symbols_in(spelled):
            return spelled
        return characters(spelled)

    def count(self, spelled: Any) -> int:
        if isinstance(spelled, tuple):
            return self._prepare(spelled).count()
        (matches,) = self._find_divided([spelled])
        return len(matches)

    def find_all(self, words: list[Any]) -> dict[Any, Matches[C]]:
        """The matches of each of some distinct words, which ``spell`` has spelled."""
        found: dict[Any, Matches[C]] = {}
        texts = [word for word in words if not isinstance(word, tuple)]
        if texts:
            found.update(zip(texts, self._find_divided(texts), strict=True))

        stride = max(abs(part) for step in self.steps for part in step)
        remaining = [word for word in words if word not in found]
        short = [word for word in remaining if len(word) * stride <= _LONGEST_IN_TRIE]
        if len(short) >= _MANY_WORDS:
            found.update(zip(short, self._find_many(short), strict=True))

        for word in remaining:
            if word not in found:
                found[word] = self._prepare(word).find()
        return found

    def _prepare(self, symbols: Sequence[Any]) -> PreparedSearch[C]:
        placed = _placements(self.frame, self.steps, _shape_of(symbols))
        return PreparedSearch(self.grid, self.alphabet, symbols, placed)

    def _find_many(self, words: Sequence[Sequence[Any]]) -> list[Matches[C]]:
        """Find words that have a symbol in each cell, in one pass with a trie."""
        shapes = [_shape_of(word) for word in words]
        placed = {
            shape: _placements(self.frame, self.steps, shape) for shape in sorted(set(shapes))
        }

        # The trie is walked along rays. For each direction and class of cell, the ray is the
        # longest placement, which holds the shifts of all the shorter ones. The shapes are sorted,
        # so that one comes last.
        longest = {}
        for own_placements in placed.values():
            for placement in own_placements:
                longest[placement.way, placement.kind] = placement
        rays = list(longest.values())
        hits = Trie(words).locate(self.grid, self.alphabet, rays)

        # Find each hit's number among the placements of its own word.
        numbers_by_shape = {shape: _placement_numbers(rays, placed[shape]) for shape in placed}
        numbers_by_word = np.array([numbers_by_shape[shape] for shape in shapes], dtype=np.int64)
        numbers = numbers_by_word[hits.words, hits.rays]
        is_allowed = numbers >= 0

        # Sort the hits by word, and then by the key that Matches takes. One number for each hit
        # sorts many times faster than its parts would.
        placement_counts = np.array([len(placed[shape]) for shape in shapes])
        key_limit = self.frame.size * max(len(rays), 1)
        packed = hits.words * key_limit + hits.anchors * placement_counts[hits.words] + numbers
        packed = packed[is_allowed]
        packed.sort()
        word_numbers, keys = np.divmod(packed, key_limit)

        bounds = np.searchsorted(word_numbers, np.arange(len(words) + 1)).tolist()
        found = []
        for number, shape in enumerate(shapes):
            own_keys = keys[bounds[number] : bounds[number + 1]]
            found.append(Matches(self.frame, placed[shape], own_keys, shape.length))
        return found

    def _find_divided(self, texts: list[Any]) -> list[Matches[C]]:
        """Find words that cells may divide in many ways, as Q, U, I, Z and QU, I, Z both do QUIZ.

        From a cell and along a direction, the cells' text either goes on spelling a word or does
        not. So one walk through a trie of characters finds every division, and none is listed.
        """
        long_symbols = set()
        for text in texts:
            long_symbols |= self._long_symbols_in(text)
        trie = Trie([characters(text) for text in texts], long_symbols)

        most_cells = max(map(len, texts))
        rays = [
            Placement(step, kind, self._ray(step, kind, most_cells))
            for step in self.steps
            for kind in self.frame.classes
        ]
        hits = trie.locate(self.grid, self.alphabet, rays)

        # Placements have a fixed number of cells, so a word gets a part for each such number.
        parts_by_word: list[list[Matches[C]]] = [[] for _ in texts]
        for group in _groups_by_word_and_length(hits.words, hits.lengths):
            word_number = hits.words.item(group[0])
            length = hits.lengths.item(group[0])
            part = self._matches_of_length(length, rays, hits.anchors[group], hits.rays[group])
            parts_by_word[word_number].append(part)
        return [joined(self.frame, parts) for parts in parts_by_word]

    def _matches_of_length(
        self, length: int, rays: list[Placement], anchors: Ints, ray_numbers: Ints
    ) -> Matches[C]:
        """The matches that take so many cells, from each anchor along its ray."""
        placed = _placements(self.frame, self.steps, _Shape(length, is_palindrome=False))
        # These rays have plain offsets for their ways, where the placements have directions.
        comparable = [each._replace(way=self.frame.offset(each.way)) for each in placed]
        numbers = np.array(_placement_numbers(rays, comparable))[ray_numbers]
        # A ray has no placement if so many of its cells would not fit without using one twice.
        fits = numbers >= 0
        keys = (anchors * len(placed) + numbers)[fits]
        keys.sort()
        # Read backward, the same cells may spell the same word.
        return Matches(self.frame, placed, keys, length, may_repeat=True)

    def _ray(self, step: Offset, kind: int, most_cells: int) -> tuple[Index, ...]:
        """The shifts to the cells along a direction, as far as any could be in the grid."""
        frame = self.frame
        shifts = []
        for distance in range(min(most_cells, frame.size)):
            offset = step[0] * distance, step[1] * distance
            down, across = frame.shortest_shift(*frame.shift(offset, kind))
            if not frame.inside(abs(down), abs(across)):
                break
            shifts.append((down, across))
        return tuple(shifts)

    @cached_property
    def _long_symbols(self) -> set[Any]:
        return self.alphabet.long_symbols(self.grid.array)

    @cached_property
    def _long_symbol_lengths(self) -> set[int]:
        return set(map(len, self._long_symbols))

    def _long_symbols_in(self, text: Any) -> set[Any]:
        """The symbols of several characters that are in the grid and in the text."""
        substrings = {
            text[start : start + length]
            for length in self._long_symbol_lengths
            for start in range(len(text) - length + 1)
        }
        return substrings & self._long_symbols


def _shape_of(symbols: Sequence[Any]) -> _Shape:
    return _Shape(len(symbols), is_palindrome=symbols == symbols[::-1])


def _placement_numbers(rays: list[Placement], placed: list[Placement]) -> list[int]:
    """For each ray, the index of the placement that lies along it, or -1 if none does."""
    number_of = {(each.way, each.kind): number for number, each in enumerate(placed)}
    return [number_of.get((ray.way, ray.kind), -1) for ray in rays]


def _groups_by_word_and_length(words: Ints, lengths: Ints) -> list[Ints]:
    """The indices of a trie's hits, in groups that have the same word and the same length."""
    if not len(words):
        return []
    order = np.lexsort((lengths, words))
    ends_group = (np.diff(words[order]) != 0) | (np.diff(lengths[order]) != 0)
    return np.split(order, np.flatnonzero(ends_group) + 1)


@lru_cache(maxsize=64)
def _placements(frame: Frame[Any], allowed: tuple[Offset, ...], shape: _Shape) -> list[Placement]:
    """Where a word's cells lie from its first, in each direction that needs to be searched."""
    if shape.length > _longest_line(frame):
        return []
    steps = list(allowed)
    if shape.is_palindrome:
        # Opposite directions would find the same cells, so keep the one that is in reading order.
        steps = [
            step for step in steps if negated(step) not in allowed or frame.halves(*step) > (0, 0)
        ]
    if shape.length == 1:
        # Every direction would find the same cell, so keep the one that is nearest to a row's.
        steps = [min(steps, key=lambda step: abs(frame.halves(*step)[0]))]

    direction_of: dict[Offset, Any] = {member._step: member for member in frame.compass or ()}

    def line_along(step: Offset) -> tuple[Any, list[Offset]]:
        # A step that has no name, such as a knight's, is reported as an offset.
        way = direction_of.get(step) or frame.lattice.make(*step)
        return way, [(step[0] * k, step[1] * k) for k in range(shape.length)]

    return placements(frame, map(line_along, steps))


def _longest_line(frame: Frame[Any]) -> int:
    """No straight line has more cells than this, unless it comes back to one."""
    if all(frame.wraps):
        return frame.size
    # Round a cylinder of hexes, a slanting line may take two steps to cross each cell.
    return max(frame.shape) * (2 if any(frame.wraps) else 1)
