"""Reading word-search files: finding the grid among titles, headings and word lists.

Where layout cannot tell a word from a title or a stray row, the grid does: a listed word is nearly
always in it, and the others nearly never are. What is still in doubt is refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

import numpy as np

from gridgeom._arrays.letters import letters
from gridgeom._errors import ParseError, excerpt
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
        If there is no grid, there are two, or a line could be either a word or something else.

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
        self.lines = lines
        self.start = start
        self.stop = stop
        self.rows = lines[start:stop]
        self.grid = _grid_of(self.rows)
        self.sep, self.width = self.form = self.rows[0].form or ("", 0)
        self.spacing = _gap(*self.rows[:2]) if len(self.rows) > 1 else 1
        others = lines[:start] + lines[stop:]
        phrases = {each for line in others for each in line.phrases if len(each) < 200}
        words = {puzzle_word(part) for phrase in phrases for part in (phrase, *phrase.split())}
        # A stray accent is no word, since nothing is left of it when accents are ignored.
        words = {word for word in words if fold(word, ignore_case=True, ignore_accents=True)}
        matches = find_words(self.grid, words, ignore_case=True, ignore_accents=True)
        self.hidden = {word for word, found in matches.items() if found}
        self.has_list = any(map(self._is_found, others))
        self.blocks = [*self._blocks(0, start), *self._blocks(stop, len(lines))]

    def merit(self) -> tuple[bool, bool, int, int]:
        is_listed = self._is_under_list_heading(self.start)
        listed = {
            word for block in self.blocks for k in block for word in self._listed(self.lines[k])
        }
        letters_found = sum(len(word) for word in self.hidden & listed if len(word) > 1)
        return bool(self.sep), not is_listed, letters_found, self.grid.array.size

    def words(self) -> list[str]:
        self._check_edges()
        listed = {k for block in self.blocks for k in self._list_in(block)}
        for k in (*range(self.start), *range(self.stop, len(self.lines))):
            if self._is_heading(k) and self._is_list_in_disguise(k, listed):
                listed.add(k)
        return list(dict.fromkeys(w for k in sorted(listed) for w in self._listed(self.lines[k])))

    def _check_edges(self) -> None:
        """A line that touches the grid may be a row that lost or gained a letter."""
        for outward in (range(self.start, -1, -1), range(self.stop - 1, len(self.lines))):
            pairs = takewhile(lambda pair: self._are_close(*pair), pairwise(outward))
            touching = [self.lines[k] for _, k in pairs]
            if not touching or not touching[0].phrases or _is_named_heading(touching[0]):
                continue
            near, *beyond = touching
            is_word = self._is_found(near) and not near.looks_separated
            # Past a heading, a line that the grid holds is a word, and no row that has strayed.
            strays = [each for each in beyond if not (near.is_heading and self._is_found(each))]
            has_strays = any(self._is_like_a_row(each) and not each.is_heading for each in strays)
            is_last = outward.step > 0 and not beyond
            if has_strays or (not is_word and self._is_damaged_row(near, is_last=is_last)):
                raise near.line.error(
                    f"{excerpt(near.text)} could be a row of the grid, but is not {self.width} "
                    "letters written as the others are; mend it, or, if it is a word or a title, "
                    "put a blank line between it and the grid"
                )
            if is_word:
                self._check_edge_is_no_word(near, is_above=outward.step < 0)

    def _is_damaged_row(self, line: PuzzleLine, *, is_last: bool) -> bool:
        length = len(letters(re.sub(r'[\s,;|"]', "", line.text)))
        if line.looks_separated:
            return bool(self.sep) or length == self.width
        if line.is_heading or not self._has_grid_case(line):
            return False
        is_packed = not self.sep and line.form and not line.is_marked
        return length == self.width or bool(
            is_packed and (is_last or abs(length - self.width) == 1)
        )

    def _check_edge_is_no_word(self, near: PuzzleLine, *, is_above: bool) -> None:
        """A list that touches the grid may begin with a word as long as a row."""
        edge, *rest = self.rows if is_above else self.rows[::-1]
        if self.sep or self.width < 3 or len(rest) < 2 or len(near.phrases) > 1:
            return
        if count_word(_grid_of(rest), edge.text, ignore_case=True):
            raise edge.line.error(
                f"{excerpt(edge.text)} could be a row of the grid or a word of the list; put a "
                "blank line between the two"
            )

    def _list_in(self, block: list[int]) -> list[int]:
        """The lines of a block that list words: all, none, or all but a title."""
        lines = [self.lines[k] for k in block]
        first = lines[0]
        is_found = any(map(self._is_found, lines))
        is_headed = self._is_under_list_heading(block[0]) and not first.looks_separated
        is_declared = (
            is_headed or ":" in first.text or (first.is_marked and first.form != self.form)
        )
        if not is_declared and (self._is_copy(lines) if is_found else self._is_grid(block)):
            raise first.line.error(
                f"{excerpt(first.text)} seems to start a second grid; keep one grid to a file, "
                "with no blank line inside, or, if these are words, put 'Words:' above them"
            )
        if not (is_declared or is_found):
            is_title = len(block) == 1 or (self.has_list and " " in first.text)
            if block[0] < self.start and is_title and len(first.phrases) == 1:
                return []
            if (
                self.has_list
                or block[0] < self.start
                or any(" " in line.phrases[0] for line in lines)
            ):
                raise _in_doubt(first)
        elif block[0] == 0 and not (is_declared or self._is_found(first) or len(first.phrases) > 1):
            # The file's first line is a title if a list follows it in another form.
            if len(lines[1].phrases) == 1:
                raise _in_doubt(first)
            block = block[1:]
        for line in lines[-len(block) :]:
            if line.is_prose and not self._is_found(line):
                raise _in_doubt(line)
        return block

    def _is_list_in_disguise(self, k: int, listed: set[int]) -> bool:
        """Whether a line that looks like a heading is a list, since the grid holds its words."""
        line = self.lines[k]
        words = self._listed(self.lines[k])
        is_in_list = self._is_under_list_heading(k) or (
            k - 1 in listed and self._are_close(k - 1, k)
        )
        if self._is_found(line) and min(map(len, words)) > 1:
            return is_in_list or k > self.start or len(words) > 1
        could_be_words = is_in_list or (k > self.start and ":" in line.text)
        if could_be_words and words and not (line.is_decorated or _is_named_heading(line)):
            raise line.line.error(
                f"{excerpt(line.text)} could be a heading or hold words; put any words on lines of "
                "their own, or start the line with '#' if it has none"
            )
        return False

    def _listed(self, line: PuzzleLine) -> list[str]:
        """A phrase is one word, unless the grid lacks that and holds most of its parts."""
        words = []
        for phrase in line.phrases:
            whole = puzzle_word(phrase)
            parts = list(filter(None, map(puzzle_word, phrase.split())))
            found = sum(part in self.hidden for part in parts if len(part) > 1)
            words += parts if whole not in self.hidden and 2 * found > len(parts) else [whole]
        return words

    def _blocks(self, start: int, stop: int) -> list[list[int]]:
        """Groups of lines that no blank line, heading or rule divides."""
        blocks: list[list[int]] = []
        for k in range(start, stop):
            if self._is_heading(k):
                continue
            if not (blocks and blocks[-1][-1] == k - 1 and self._are_close(k - 1, k)):
                blocks.append([])
            blocks[-1].append(k)
        return blocks

    def _are_close(self, one: int, other: int) -> bool:
        return abs(_gap(self.lines[one], self.lines[other])) <= self.spacing

    def _is_heading(self, k: int) -> bool:
        line = self.lines[k]
        return line.is_heading or (_is_named_heading(line) and not self._is_found(line))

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

    def _is_grid(self, block: list[int]) -> bool:
        """Whether lines in which no word is found are rows. The first line alone is a title."""
        lines = [self.lines[k] for k in block]
        forms = {line.form for line in lines}
        is_even = len(block) > 1 and len(forms) == 1 and None not in forms
        is_like_this = all(map(self._is_like_a_row, lines)) and (block != [0] or bool(self.sep))
        is_long = any(line.form and len(line.text) > _LONGEST_WORD for line in lines)
        return is_like_this or is_long or (is_even and self._has_grid_case(lines[0]))

    def _is_copy(self, block: list[PuzzleLine]) -> bool:
        """A copy or a solution shares rows with the grid, so finding them there proves nothing."""
        if len(block) != len(self.rows) or not all(map(self._is_like_a_row, block)):
            return False
        is_same = [line.text for line in block] == [row.text for row in self.rows]
        return len(block) > _MOST_WORDS_LIKE_ROWS or (is_same and len(block) > 1)


def _is_named_heading(line: PuzzleLine) -> bool:
    text = line.text[-200:]
    return bool(LIST_HEADING.fullmatch(text) or _OTHER_HEADING.fullmatch(text.strip(":# ")))


def _in_doubt(line: PuzzleLine) -> ParseError:
    return line.line.error(
        f"{excerpt(line.text)} is not in the grid, and could be a word or other text; write a word "
        "without spaces, under a heading such as 'Words:', and start any other line with '#'"
    )
