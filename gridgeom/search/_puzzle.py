"""Reading word-search files: finding the grid among titles, headings and word lists.

Where layout cannot tell a word from a title or a stray row, the grid does: a listed word is nearly
always in it, and the others nearly never are. What is still in doubt is refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from gridgeom._arrays.letters import letters
from gridgeom._errors import ParseError, excerpt
from gridgeom._public import published_in
from gridgeom._text.files import Source, read_clean
from gridgeom._text.paragraphs import numbered
from gridgeom._text.rows import Table
from gridgeom.grid._square import Grid
from gridgeom.search._alphabet import fold
from gridgeom.search._puzzle_lines import LIST_HEADING, Form, PuzzleLine, puzzle_word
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
    text = read_clean(path, encoding)
    every_line = map(PuzzleLine, numbered(text))
    lines = [line for line in every_line if line.text]
    readings = [_Reading(lines, start, stop) for start, stop in _candidates(lines)]
    if not readings:
        number = lines[0].line.number if lines else 1
        raise ParseError("found no grid; it needs rows of equally many letters", number, 1)
    best = max(readings, key=_Reading.score) if len(readings) > 1 else readings[0]
    return Puzzle(best.grid, best.words())


def _gap(before: PuzzleLine, after: PuzzleLine) -> int:
    return after.line.number - before.line.number


def _candidates(lines: list[PuzzleLine]) -> list[tuple[int, int]]:
    """The likeliest runs of evenly spaced lines of one form, as ranges of ``lines``."""
    runs: set[tuple[int, int]] = set()
    # The gap from each line to the next, or 0 if the two could not be rows of one grid.
    gaps = [
        _gap(before, after) if before.form and before.form == after.form else 0
        for before, after in pairwise(lines)
    ]
    first = 0
    for gap, equal_gaps in groupby(gaps):
        last = first + len(list(equal_gaps))
        if gap:
            runs.update(_without_rules(lines, first, last + 1))
        first = last
    if not any(stop - start > 1 for start, stop in runs):
        # The grid can only be a single row.
        runs |= {(k, k + 1) for k, line in enumerate(lines) if line.form and not line.is_heading}

    def rank(run: tuple[int, int]) -> tuple[bool, int, int]:
        """Prefer separated letters, then more cells, then an earlier place in the file."""
        start, stop = run
        form = _form_of(lines[start])
        return form.is_separated, form.width * (stop - start), -start

    return sorted(runs, key=rank, reverse=True)[:_MOST_CANDIDATES]


def _form_of(row: PuzzleLine) -> Form:
    return row.form or Form(is_separated=False, width=0)


def _without_rules(lines: list[PuzzleLine], start: int, stop: int) -> Iterator[tuple[int, int]]:
    """The ranges that are left of a run when its rules and its title are taken out.

    A rule or a title can be as wide as the grid, but has signs that no row of letters has.
    """
    plain = [line for line in lines[start:stop] if not line.is_heading]
    is_mostly_plain = 2 * len(plain) >= stop - start
    signs = set("".join(line.text for line in plain))

    def is_rule_or_title(k: int) -> bool:
        line = lines[k]
        if not line.is_heading or all(char.isalpha() or char in signs for char in line.text):
            return False
        if set(line.text) <= set("-=_*~#+| "):
            return True
        could_be_title = k == start and is_mostly_plain and line.text[0].isalpha()
        return could_be_title and not line.looks_separated and not line.text.isupper()

    for is_left_out, group in groupby(range(start, stop), key=is_rule_or_title):
        if not is_left_out:
            places = list(group)
            yield places[0], places[-1] + 1


def _grid_of(rows: list[PuzzleLine]) -> Grid:
    lines = [each.line for each in rows]
    cells = [each.row.cells for each in rows if each.row]
    array, _ = Table(lines, cells, sep="").to_array(np.dtype(str), fill=None)
    return Grid(array)


class _Reading:
    """The file, taken with one run of its lines as the grid.

    Throughout, ``k`` is an index into ``lines``, and a *block* is a list of such indices.
    """

    def __init__(self, lines: list[PuzzleLine], start: int, stop: int) -> None:
        self.lines = lines
        self.start = start
        self.stop = stop

        self.rows = lines[start:stop]
        self.grid = _grid_of(self.rows)
        self.form = _form_of(self.rows[0])
        self.spacing = _gap(self.rows[0], self.rows[1]) if len(self.rows) > 1 else 1

        others = lines[:start] + lines[stop:]
        self.found_words = _words_in_grid(self.grid, others)
        self.has_list = any(map(self._is_found, others))
        self.blocks = self._blocks(0, start) + self._blocks(stop, len(lines))

    def score(self) -> tuple[bool, bool, int, int]:
        """How likely it is that this run is the grid. The weightiest evidence comes first."""
        is_headed_as_list = self._is_under_list_heading(self.start)
        listed: set[str] = set()
        for block in self.blocks:
            for k in block:
                listed.update(self._words_on(self.lines[k]))
        letters_found = sum(len(word) for word in self.found_words & listed if len(word) > 1)
        return self.form.is_separated, not is_headed_as_list, letters_found, self.grid.array.size

    def words(self) -> list[str]:
        """The distinct words that the file lists, in order. Any line in doubt is an error."""
        self._check_edge(is_above=True)
        self._check_edge(is_above=False)

        list_lines: set[int] = set()
        for block in self.blocks:
            list_lines.update(self._list_in(block))
        for k in (*range(self.start), *range(self.stop, len(self.lines))):
            if self._is_heading(k) and self._is_list_in_disguise(k, list_lines):
                list_lines.add(k)

        words = []
        for k in sorted(list_lines):
            words += self._words_on(self.lines[k])
        return list(dict.fromkeys(words))

    def _touching_lines(self, *, is_above: bool) -> list[PuzzleLine]:
        """The lines on one side of the grid, going outward as far as the first blank line."""
        outward = range(self.start, -1, -1) if is_above else range(self.stop - 1, len(self.lines))
        touching = []
        for inner, outer in pairwise(outward):
            if not self._are_close(inner, outer):
                break
            touching.append(self.lines[outer])
        return touching

    def _check_edge(self, *, is_above: bool) -> None:
        """A line that touches the grid may be a row that lost or gained a letter."""
        touching = self._touching_lines(is_above=is_above)
        if not touching:
            return
        near, *beyond = touching
        if not near.phrases or _is_named_heading(near):
            return

        is_word = self._is_found(near) and not near.looks_separated
        # Past a heading, a line that the grid holds is a word, and no row that has strayed.
        strays = [each for each in beyond if not (near.is_heading and self._is_found(each))]
        has_strays = any(self._is_like_a_row(each) and not each.is_heading for each in strays)
        is_last = not is_above and not beyond
        if has_strays or (not is_word and self._is_damaged_row(near, is_last=is_last)):
            raise near.line.error(
                f"{excerpt(near.text)} could be a row of the grid, but is not {self.form.width} "
                "letters written as the others are; mend it, or, if it is a word or a title, "
                "put a blank line between it and the grid"
            )
        if is_word:
            self._check_edge_is_no_word(near, is_above=is_above)

    def _is_damaged_row(self, line: PuzzleLine, *, is_last: bool) -> bool:
        without_separators = re.sub(r'[\s,;|"]', "", line.text)
        length = len(letters(without_separators))
        if line.looks_separated:
            return self.form.is_separated or length == self.form.width
        if line.is_heading or not self._has_grid_case(line):
            return False
        if length == self.form.width:
            return True
        # Among packed rows, one may be off by a letter, and the last may be of any length.
        is_packed = not self.form.is_separated and line.form is not None and not line.is_marked
        return is_packed and (is_last or abs(length - self.form.width) == 1)

    def _check_edge_is_no_word(self, near: PuzzleLine, *, is_above: bool) -> None:
        """A list that touches the grid may begin with a word as long as a row."""
        edge, *rest = self.rows if is_above else self.rows[::-1]
        if self.form.is_separated or self.form.width < 3 or len(rest) < 2 or len(near.phrases) > 1:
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
        is_declared = self._is_declared_a_list(block)

        if not is_declared:
            is_second_grid = self._is_copy(lines) if is_found else self._is_grid(block)
            if is_second_grid:
                raise first.line.error(
                    f"{excerpt(first.text)} seems to start a second grid; keep one grid to a file, "
                    "with no blank line inside, or, if these are words, put 'Words:' above them"
                )

        if not is_declared and not is_found:
            is_above_grid = block[0] < self.start
            is_title = len(block) == 1 or (self.has_list and " " in first.text)
            if is_above_grid and is_title and len(first.phrases) == 1:
                return []
            # Words that are all missing are a list only below the grid, and if there is no other.
            has_spaces = any(" " in line.phrases[0] for line in lines)
            if self.has_list or is_above_grid or has_spaces:
                raise _in_doubt(first)
        elif not is_declared and block[0] == 0:
            # The file's first line is a title if a list follows it in another form.
            could_be_title = not self._is_found(first) and len(first.phrases) <= 1
            if could_be_title:
                if len(lines[1].phrases) == 1:
                    raise _in_doubt(first)
                block = block[1:]
                lines = lines[1:]

        for line in lines:
            if line.is_prose and not self._is_found(line):
                raise _in_doubt(line)
        return block

    def _is_declared_a_list(self, block: list[int]) -> bool:
        """Whether a heading, a label or a bullet says that a block lists words."""
        first = self.lines[block[0]]
        is_headed = self._is_under_list_heading(block[0]) and not first.looks_separated
        has_bullet = first.is_marked and first.form != self.form
        return is_headed or ":" in first.text or has_bullet

    def _is_list_in_disguise(self, k: int, list_lines: set[int]) -> bool:
        """Whether a line that looks like a heading is a list, since the grid holds its words."""
        line = self.lines[k]
        words = self._words_on(line)
        is_below_grid = k > self.start
        continues_list = k - 1 in list_lines and self._are_close(k - 1, k)
        is_in_list = continues_list or self._is_under_list_heading(k)
        if self._is_found(line) and min(map(len, words)) > 1:
            return is_in_list or is_below_grid or len(words) > 1

        could_be_words = is_in_list or (is_below_grid and ":" in line.text)
        if could_be_words and words and not (line.is_decorated or _is_named_heading(line)):
            raise line.line.error(
                f"{excerpt(line.text)} could be a heading or hold words; put any words on lines of "
                "their own, or start the line with '#' if it has none"
            )
        return False

    def _words_on(self, line: PuzzleLine) -> list[str]:
        """A phrase is one word, unless the grid lacks that and holds most of its parts."""
        words = []
        for phrase in line.phrases:
            whole = puzzle_word(phrase)
            parts = [part for part in map(puzzle_word, phrase.split()) if part]
            found_parts = [part for part in parts if len(part) > 1 and part in self.found_words]
            if whole not in self.found_words and 2 * len(found_parts) > len(parts):
                words += parts
            else:
                words.append(whole)
        return words

    def _blocks(self, start: int, stop: int) -> list[list[int]]:
        """Groups of lines that no blank line, heading or rule divides."""
        blocks: list[list[int]] = []
        previous = None
        for k in range(start, stop):
            if self._is_heading(k):
                continue
            if previous == k - 1 and self._are_close(k - 1, k):
                blocks[-1].append(k)
            else:
                blocks.append([k])
            previous = k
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
        """Whether the grid holds any of a line's words."""
        return any(word in self.found_words for word in self._words_on(line))

    def _has_grid_case(self, line: PuzzleLine) -> bool:
        if all(row.text == row.text.upper() for row in self.rows[:20]):
            return line.text == line.text.upper()
        if all(row.text == row.text.lower() for row in self.rows[:20]):
            return line.text == line.text.lower()
        return True

    def _is_like_a_row(self, line: PuzzleLine) -> bool:
        return line.form == self.form and (self.form.is_separated or self._has_grid_case(line))

    def _is_grid(self, block: list[int]) -> bool:
        """Whether lines in which no word is found are rows. The first line alone is a title."""
        lines = [self.lines[k] for k in block]
        forms = {line.form for line in lines}
        is_even = len(block) > 1 and len(forms) == 1 and None not in forms
        is_like_this = all(map(self._is_like_a_row, lines)) and (
            block != [0] or self.form.is_separated
        )
        is_long = any(line.form and len(line.text) > _LONGEST_WORD for line in lines)
        return is_like_this or is_long or (is_even and self._has_grid_case(lines[0]))

    def _is_copy(self, block: list[PuzzleLine]) -> bool:
        """A copy or a solution shares rows with the grid, so finding them there proves nothing."""
        if len(block) != len(self.rows) or not all(map(self._is_like_a_row, block)):
            return False
        is_same = [line.text for line in block] == [row.text for row in self.rows]
        return len(block) > _MOST_WORDS_LIKE_ROWS or (is_same and len(block) > 1)


def _words_in_grid(grid: Grid, lines: list[PuzzleLine]) -> set[str]:
    """The phrases on these lines, and the parts of those phrases, that the grid holds."""
    phrases = {phrase for line in lines for phrase in line.phrases if len(phrase) < 200}
    words = set()
    for phrase in phrases:
        words.add(puzzle_word(phrase))
        words.update(map(puzzle_word, phrase.split()))
    # A stray accent is no word, since nothing is left of it when accents are ignored.
    words = {word for word in words if fold(word, ignore_case=True, ignore_accents=True)}
    found = find_words(grid, words, ignore_case=True, ignore_accents=True)
    return {word for word, matches in found.items() if matches}


def _is_named_heading(line: PuzzleLine) -> bool:
    text = line.text[-200:]
    return bool(LIST_HEADING.fullmatch(text) or _OTHER_HEADING.fullmatch(text.strip(":# ")))


def _in_doubt(line: PuzzleLine) -> ParseError:
    return line.line.error(
        f"{excerpt(line.text)} is not in the grid, and could be a word or other text; write a word "
        "without spaces, under a heading such as 'Words:', and start any other line with '#'"
    )
