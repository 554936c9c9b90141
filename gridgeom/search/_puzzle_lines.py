"""What one line of a word-search file can be, judged by itself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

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


@dataclass(frozen=True)
class PuzzleLine:
    line: Line

    @cached_property
    def text(self) -> str:
        """Without padding, or the separators that a spreadsheet adds around a short line."""
        return self.line.text.translate(_PUNCTUATION).strip(" \t,;")

    @cached_property
    def row(self) -> tuple[str, Sequence[str]] | None:
        """A space if its cells stand apart, and the cells, if it could be a row of the grid."""
        text = self.text
        if ":" in text:
            return None
        if cells := fields.single_letters(text):
            return " ", cells
        text = text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text
        return None if re.search(r"[\s,;]", text) else ("", letters(text))

    @cached_property
    def form(self) -> tuple[str, int] | None:
        """What all the rows of one grid share."""
        return self.row and (self.row[0], len(self.row[1]))

    @cached_property
    def phrases(self) -> list[str]:
        """What it would list, without any label or markers."""
        parts = _BETWEEN_WORDS.split(self.text.rpartition(":")[2].strip())
        stripped = (_MARKERS.sub("", part.strip()) for part in parts)
        return [phrase for phrase in stripped if any(map(str.isalpha, phrase))]

    @cached_property
    def is_heading(self) -> bool:
        """Whether, outside the grid, it looks like a heading, an instruction or a rule."""
        label, colon, _ = self.text.rpartition(":")
        if not self.phrases or (colon and not label.isdigit()):
            return not (self.phrases and LIST_HEADING.fullmatch(label))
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
        return bool(re.match(r'(\d+[.): ]|[^\w\s".]|_)\W*[^\W\d_]+\W*$', self.text))

    @cached_property
    def looks_separated(self) -> bool:
        """Whether it is mostly single letters with separators, as a row is and a list is not."""
        parts = re.findall(r'[^\s,;|"]+', self.text)
        return 1 < len(parts) < 2 * sum(map(is_one_letter, parts))
