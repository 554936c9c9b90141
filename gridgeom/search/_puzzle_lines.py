"""What one line of a word-search file can be, judged by itself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridgeom._arrays.letters import is_one_letter, letters
from gridgeom._text import fields
from gridgeom._text.paragraphs import Line

LIST_HEADING = re.compile(r"\W*((.* )?words?( list| bank| to find| are)?|find( these)?)\W*", re.I)
# Separators, and the numbers and boxes of a list that is set in columns.
_BETWEEN_WORDS = re.compile(r"[,;|\t]| {2,}| (?=\d+[.)]|[^\w\s.'’&(\-‐‑–]+ ?[^\W\d_])")
# Before a word: bullets, boxes, blanks to tick and a number. After it: its length.
_MARKERS = re.compile(r"^(?:\[[ xX]?\]|[\W_]|\d++(?:[.):]|(?= )))++|(?: ?\([\d, -]++\)|[\"”’»])$")
_JOINTS = re.compile(r"[ \-‐‑–'’.\"]")
# Bullets come before a word, and a heading's ornaments after it too.
_DECORATED = re.compile(r"^#|^//|^\(c\)|[=*_~\]>:+-]$")
# The commas, semicolons and colons of other scripts.
_PUNCTUATION = str.maketrans("、，､،፣՝；؛：", ",,,,,,;;:")
_SENTENCE = re.compile(r"\S+ \S+ .*[.!?]$")


def puzzle_word(phrase: str) -> str:
    """Return a phrase as a word search hides it: without spaces, hyphens, dots or apostrophes.

    Examples
    --------
    >>> puzzle_word("St. John's-wort")
    'StJohnswort'
    """
    return _JOINTS.sub("", phrase)


class Row(NamedTuple):
    """A line, read as a row of the grid."""

    # Whether its cells have a separator between them.
    is_separated: bool
    cells: Sequence[str]


class Form(NamedTuple):
    """What all the rows of one grid share."""

    is_separated: bool
    width: int


@dataclass(frozen=True)
class PuzzleLine:
    line: Line

    @cached_property
    def text(self) -> str:
        """Without padding, or the separators that a spreadsheet adds around a short line."""
        return self.line.text.translate(_PUNCTUATION).strip(" \t,;")

    @cached_property
    def row(self) -> Row | None:
        """Its cells, or None if it could not be a row of the grid."""
        text = self.text
        if ":" in text:
            return None
        cells = fields.single_letters(text)
        if cells:
            return Row(is_separated=True, cells=cells)
        is_quoted = len(text) > 2 and text[0] == text[-1] == '"'
        if is_quoted:
            text = text[1:-1]
        if re.search(r"[\s,;]", text):
            return None
        return Row(is_separated=False, cells=letters(text))

    @cached_property
    def form(self) -> Form | None:
        if self.row is None:
            return None
        return Form(self.row.is_separated, width=len(self.row.cells))

    @cached_property
    def phrases(self) -> list[str]:
        """What it would list, without any label or markers."""
        _, _, after_label = self.text.rpartition(":")
        parts = _BETWEEN_WORDS.split(after_label.strip())
        stripped = (_MARKERS.sub("", part.strip()) for part in parts)
        return [phrase for phrase in stripped if any(map(str.isalpha, phrase))]

    @cached_property
    def is_heading(self) -> bool:
        """Whether, outside the grid, it looks like a heading, an instruction or a rule."""
        if not self.phrases:
            return True
        label, colon, _ = self.text.rpartition(":")
        if colon and not label.isdigit():
            # Only a label such as "Words:" has a list after it.
            return not LIST_HEADING.fullmatch(label)
        is_sentence = len(self.phrases) == 1 and _SENTENCE.match(self.phrases[0])
        has_digits = any(re.search(r"\d", phrase) for phrase in self.phrases)
        return bool(has_digits or is_sentence or self.is_decorated)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it could be part of a sentence: it is a long phrase, or ends as one does."""
        return len(self.phrases) == 1 and (self.phrases[0].count(" ") > 1 or self.text[-1] in ".!?")

    @cached_property
    def is_decorated(self) -> bool:
        return bool(_DECORATED.search(self.text))

    @cached_property
    def is_marked(self) -> bool:
        """Whether it is one word with a number or a bullet before it."""
        return bool(re.match(r'(\d+[.): ]|[^\w\s".]|_)\W*[^\W\d_]+\W*$', self.text))

    @cached_property
    def looks_separated(self) -> bool:
        """Whether it is mostly single letters with separators, as a row is and a list is not."""
        parts = re.findall(r'[^\s,;|"]+', self.text)
        single_letters = sum(map(is_one_letter, parts))
        return len(parts) > 1 and 2 * single_letters > len(parts)
