"""Reading word-search files: finding the grid among titles, headings and word lists.

Layout settles most of it. Where layout cannot tell a word from a title or a stray row, the grid
does: a listed word is nearly always in it, and the others nearly never are.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from gridgeom._arrays.letters import letters
from gridgeom._errors import ParseError, excerpt, warn
from gridgeom._public import published_in
from gridgeom._text.files import Source, read_clean
from gridgeom._text.paragraphs import numbered
from gridgeom._text.rows import Table
from gridgeom.grid._square import Grid
from gridgeom.search._alphabet import fold
from gridgeom.search._puzzle_lines import LIST_HEADING, PuzzleLine, puzzle_word
from gridgeom.search._words import count_word, find_words

_OTHER_HEADING = re.compile(r"(the )?(puzzle|grid|letters|(.* )?word ?search( .*)?)", re.IGNORECASE)
_LONGEST_WORD = 45
_MOST_CANDIDATES = 4
# A list can have a tiny grid's very shape by chance.
_MOST_WORDS_LIKE_ROWS = 4


@published_in("gridgeom.search")
@dataclass(frozen=True)
class Puzzle:
    r"""A word search, from :func:`read_puzzle`.

    Attributes
    ----------
    grid : Grid
        The letters, in the case in which they were written.
    words : list of str
        The words to find, without their spaces and hyphens; empty if the file lists none.

    Examples
    --------
    >>> import io
    >>> puzzle = read_puzzle(io.StringIO("G O\nN U\n\nWords:\ngo, no"))
    >>> puzzle.grid.width, puzzle.words
    (2, ['go', 'no'])
    """

    grid: Grid
    words: list[str]


def read_puzzle(path: Source, *, encoding: str | None = None) -> Puzzle:
    r"""Read a word-search file: a grid, with any titles, headings and word lists around it.

    See :ref:`puzzle-files` for the forms that it reads.

    Raises
    ------
    ParseError
        If there is no grid, there are two, or a line could be either a row or a word.

    Examples
    --------
    >>> import io
    >>> read_puzzle(io.StringIO("Puzzle 1\nSEACOW\nXXXXXX\n---\nsea cow")).words
    ['seacow']
    """
    every = map(PuzzleLine, numbered(read_clean(path, encoding)))
    lines = [line for line in every if line.text]
    readings = [_Reading(lines, *run) for run in _candidates(lines)]
    if not readings:
        number = lines[0].line.number if lines else 1
        raise ParseError("found no grid; it needs rows of equally many letters", number, 1)
    best = max(readings, key=_Reading.merit) if len(readings) > 1 else readings[0]
    best.check()
    return Puzzle(best.grid, best.words())


def _gap(before: PuzzleLine, after: PuzzleLine) -> int:
    return after.line.number - before.line.number


def _candidates(lines: list[PuzzleLine]) -> list[tuple[int, int]]:
    """The likeliest runs of evenly spaced lines of one form, as ranges of ``lines``."""
    runs: set[tuple[int, int]] = set()
    start = 0
    links = [
        _gap(before, after) if before.form and before.form == after.form else 0
        for before, after in pairwise(lines)
    ]
    for gap, group in groupby(links):
        stop = start + len(list(group))
        if gap:
            runs.update(_without_rules(lines, start, stop + 1))
        start = stop
    if not any(stop - start > 1 for start, stop in runs):
        runs |= {(k, k + 1) for k, line in enumerate(lines) if line.form and not line.is_heading}

    def size(run: tuple[int, int]) -> tuple[bool, int, int]:
        sep, width = lines[run[0]].form or ("", 0)
        return bool(sep), width * (run[1] - run[0]), -run[0]

    return sorted(runs, key=size, reverse=True)[:_MOST_CANDIDATES]


def _without_rules(lines: list[PuzzleLine], start: int, stop: int) -> Iterator[tuple[int, int]]:
    """A rule or a title can be as wide as the grid, but has signs that no row of letters has."""
    plain = [line for line in lines[start:stop] if not line.is_heading]
    signs = set().union(*(line.text for line in plain))

    def is_foreign(k: int) -> bool:
        line = lines[k]
        if not line.is_heading or all(char.isalpha() or char in signs for char in line.text):
            return False
        is_rule = set(line.text) <= set("-=_*~#+| ")
        is_title = k == start and 2 * len(plain) >= stop - start and line.text[0].isalpha()
        return is_rule or (is_title and not line.looks_separated and not line.text.isupper())

    for foreign, group in groupby(range(start, stop), key=is_foreign):
        if not foreign:
            places = list(group)
            yield places[0], places[-1] + 1


def _grid_of(rows: list[PuzzleLine]) -> Grid:
    cells = [row.row[1] for row in rows if row.row]
    return Grid(Table([row.line for row in rows], cells, "").to_array(np.dtype(str), None)[0])


class _Reading:
    """The file, taken with one run of its lines as the grid."""

    def __init__(self, lines: list[PuzzleLine], start: int, stop: int) -> None:
        self.lines, self.start, self.stop = lines, start, stop
        self.rows = lines[start:stop]
        self.grid = _grid_of(self.rows)
        self.sep, self.width = self.form = self.rows[0].form or ("", 0)
        self.spacing = _gap(*self.rows[:2]) if len(self.rows) > 1 else 1
        self.blocks = [*self._blocks(0, start), *self._blocks(stop, len(lines))]
        others = lines[:start] + lines[stop:]
        phrases = {each for line in others for each in line.phrases if len(each) < 200}
        words = {puzzle_word(part) for phrase in phrases for part in (phrase, *phrase.split())}
        # A stray accent is no word, since nothing is left of it when accents are ignored.
        words = {word for word in words if fold(word, ignore_case=True, ignore_accents=True)}
        matches = find_words(self.grid, words, ignore_case=True, ignore_accents=True)
        self.hidden = {word for word, found in matches.items() if found}

    def merit(self) -> tuple[bool, bool, int, int]:
        is_listed = self._is_under_list_heading(self.start)
        listed = {
            word for block in self.blocks for k in block for word in self._listed(self.lines[k])
        }
        letters_found = sum(len(word) for word in self.hidden & listed if len(word) > 1)
        return bool(self.sep), not is_listed, letters_found, self.grid.array.size

    def check(self) -> None:
        for near, far in ((self.start - 1, self.start - 2), (self.stop, self.stop + 1)):
            if far in range(len(self.lines)) and self._divides_rows(near, far):
                self._refuse_between(self.lines[near], far)
        for block in self.blocks:
            if self._touches_grid(block):
                self._check_touching(block)
            self._check_not_a_grid([self.lines[k] for k in block], block[0])

    def _divides_rows(self, near: int, far: int) -> bool:
        """A damaged row looks like a heading if it has a digit or a colon."""
        between, beyond = self.lines[near], self.lines[far]
        return (
            between.is_heading
            and not re.search("word|find", between.text, re.IGNORECASE)
            and self._are_close(near, far)
            and self._is_like_a_row(beyond)
            and not beyond.is_heading
            and not self._is_found(beyond)
            and any(map(str.isalpha, between.text))
        )

    def words(self) -> list[str]:
        titles = {k for block in self.blocks for k in block if self._is_title(k, block)}
        found: list[str] = []
        is_in_list = False
        for k in (*range(self.start), *range(self.stop, len(self.lines))):
            line = self.lines[k]
            words = [] if k in titles else self._listed(line)
            is_in_list = self._is_under_list_heading(k) or (
                is_in_list and k != self.stop and self._are_close(k - 1, k)
            )
            # What only looks like a heading is a list if the grid holds its words.
            if line.is_heading and not (
                self._is_found(line)
                and min(map(len, words)) > 1
                and (is_in_list or k > self.start or len(words) > 1)
            ):
                words = []
                was_meant = is_in_list or (k > self.start and ":" in line.text)
                if was_meant and line.phrases and not line.is_decorated:
                    warn(
                        f"line {line.line.number}: {excerpt(line.text)} gave no word; put any "
                        "words in it on lines of their own"
                    )
            elif len(words) > 0 and not is_in_list and self._is_sentence_part(k):
                warn(
                    f"line {line.line.number}: {excerpt(line.text)} was read as a word; if it is "
                    "part of an instruction, put that on one line"
                )
            found += words
            is_in_list |= bool(words)
        return list(dict.fromkeys(found))

    def _is_sentence_part(self, k: int) -> bool:
        """Whether a line is a phrase that the grid lacks, and is long or ends a sentence."""
        line = self.lines[k]
        is_prose = " " in line.text and (line.text.count(" ") > 4 or line.text[-1] in ".!")
        return is_prose and len(line.phrases) == 1 and not self._is_found(line)

    def _listed(self, line: PuzzleLine) -> list[str]:
        """A phrase is one word, unless the grid lacks that and holds most of its parts."""
        words = []
        for phrase in line.phrases:
            whole, parts = puzzle_word(phrase), list(filter(None, map(puzzle_word, phrase.split())))
            found = sum(part in self.hidden for part in parts if len(part) > 1)
            words += parts if whole not in self.hidden and 2 * found > len(parts) else [whole]
        return words

    def _blocks(self, start: int, stop: int) -> list[list[int]]:
        """Groups of lines that no blank line, heading or rule divides."""
        blocks: list[list[int]] = []
        for k in range(start, stop):
            if self.lines[k].is_heading:
                continue
            if not (blocks and blocks[-1][-1] == k - 1 and self._are_close(k - 1, k)):
                blocks.append([])
            blocks[-1].append(k)
        return blocks

    def _are_close(self, one: int, other: int) -> bool:
        return abs(_gap(self.lines[one], self.lines[other])) <= self.spacing

    def _touches_grid(self, block: list[int]) -> bool:
        above = block[-1] == self.start - 1 and self._are_close(block[-1], self.start)
        return above or (block[0] == self.stop and self._are_close(self.stop - 1, self.stop))

    def _is_under_list_heading(self, k: int) -> bool:
        heading = self.lines[k - 1].text if k else ""
        return bool(LIST_HEADING.fullmatch(heading[-200:])) and not heading.endswith((".", "!"))

    def _is_found(self, line: PuzzleLine) -> bool:
        return any(word in self.hidden for word in self._listed(line))

    def _has_grid_case(self, line: PuzzleLine) -> bool:
        if all(row.text == row.text.upper() for row in self.rows[:20]):
            return line.text == line.text.upper()
        if all(row.text == row.text.lower() for row in self.rows[:20]):
            return line.text == line.text.lower()
        return True

    def _is_like_a_row(self, line: PuzzleLine) -> bool:
        return line.form == self.form and (bool(self.sep) or self._has_grid_case(line))

    def _refuse_between(self, odd: PuzzleLine, beyond: int) -> None:
        raise odd.line.error(
            f"{excerpt(odd.text)} stands between rows of the grid, but is not {self.width} "
            f"letters written as they are; mend it, or, if line {self.lines[beyond].line.number} "
            "is a word, put a heading such as 'Words:' above the list"
        )

    def _check_touching(self, block: list[int]) -> None:
        """Lines that touch the grid may be rows that lost or gained a letter."""
        outward = block[::-1] if block[0] < self.start else block
        nearest = self.lines[outward[0]]
        if LIST_HEADING.fullmatch(nearest.text):
            return
        for k in outward[1:]:
            if self._is_like_a_row(self.lines[k]):
                self._refuse_between(nearest, k)
        if self._is_damaged_row(nearest, is_last=outward == [self.stop]):
            raise nearest.line.error(
                f"{excerpt(nearest.text)} looks like a row of the grid, but is not {self.width} "
                "letters written as the others are; mend it, or, if it is a word or a title, put a "
                "blank line between it and the grid"
            )
        if self.sep or self.width < 3 or len(self.rows) < 3 or not self._is_found(nearest):
            return
        # A list that touches the grid may begin with a word as long as a row.
        edge, *rest = self.rows if block[0] < self.start else self.rows[::-1]
        if len(nearest.phrases) == 1 and count_word(_grid_of(rest), edge.text, ignore_case=True):
            raise edge.line.error(
                f"{excerpt(edge.text)} could be a row of the grid or a word of the list; put a "
                "blank line between the two"
            )

    def _is_damaged_row(self, line: PuzzleLine, is_last: bool) -> bool:
        length = len(letters(re.sub(r'[\s,;|"]', "", line.text)))
        if line.looks_separated:
            return bool(self.sep) or length == self.width
        is_list_item = self._is_found(line) or (line.is_marked and length != self.width)
        if is_list_item or not self._has_grid_case(line):
            return False
        if length == self.width or (line.form and length > _LONGEST_WORD):
            return not _OTHER_HEADING.fullmatch(line.text)
        return not self.sep and bool(line.form) and (is_last or abs(length - self.width) == 1)

    def _check_not_a_grid(self, block: list[PuzzleLine], first: int) -> None:
        if self._is_under_list_heading(first) and not block[0].looks_separated:
            return
        if all(line.is_marked for line in block) and block[0].form != self.form:
            return
        if any(map(self._is_found, block)) and not self._is_twin(block):
            return
        forms = {line.form for line in block}
        is_lone_title = first == 0 and len(block) == 1 and not self.sep and self.width <= 20
        is_like_this_grid = all(map(self._is_like_a_row, block)) and not is_lone_title
        is_even = len(block) > 2 and len(forms) == 1 and None not in forms
        longest = max((len(w) for line in block for w in line.phrases if line.form), default=0)
        if (
            is_like_this_grid
            or (is_even and self._has_grid_case(block[0]))
            or longest > _LONGEST_WORD
        ):
            raise block[0].line.error(
                f"{excerpt(block[0].text)} seems to start a second grid; keep one grid to a file, "
                "with no blank line inside, or, if these are words, put a heading such as 'Words:' "
                "above them"
            )

    def _is_twin(self, block: list[PuzzleLine]) -> bool:
        """A copy or a solution shares rows with the grid, so finding them there proves nothing."""
        if len(block) != len(self.rows) or not all(map(self._is_like_a_row, block)):
            return False
        is_copy = [line.text for line in block] == [row.text for row in self.rows]
        return len(block) > _MOST_WORDS_LIKE_ROWS or (is_copy and len(block) > 1)

    def _is_title(self, k: int, block: list[int]) -> bool:
        line = self.lines[k]
        is_list_item = line.is_marked or ":" in line.text or self._is_found(line)
        if is_list_item or k != block[0] or len(self._listed(line)) != 1:
            return False
        if LIST_HEADING.fullmatch(line.text) or _OTHER_HEADING.fullmatch(line.text):
            return True
        if self._is_under_list_heading(k) or k > self.start:
            return False
        # Above the grid: a line by itself, or the file's first line when a list follows it in
        # another form.
        return len(block) == 1 or (k == 0 and len(self.lines[1].phrases) > 1)
