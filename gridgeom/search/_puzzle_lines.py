"""What one line of a word-search file can be, judged by itself."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gridgeom._text import fields
from gridgeom._text.letters import letters
from gridgeom._text.lines import Line

_BETWEEN_WORDS = re.compile(r"[,;|\t]| {2,}")
_BULLET = re.compile(r"^(?:[-*+•·□☐] *|\[ ?\] +)(?=\w)(?!.*[-*+]$)")
_JOINTS = re.compile(r"[ \-‐‑–'’.\"]")
_DECORATED = re.compile(r"^[#\[<(=*_~/-]|[=*_~\]>]$")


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
        return self.line.text.strip(" \t,;")

    @cached_property
    def row(self) -> tuple[str, Sequence[str]] | None:
        """Its separator and its cells, if it could be a row of the grid."""
        text = self.text
        if ":" in text:
            return None
        for sep in (",", ";", "|", " "):
            cells = list(map(fields.unquoted, fields.split(text.strip(sep), sep)))
            if len(cells) > 1 and all(len(letters(cell)) == 1 for cell in cells):
                return sep, cells
        text = fields.unquoted(text)
        return None if re.search(r"[\s,;]", text) else ("", letters(text))

    @cached_property
    def form(self) -> tuple[str, int] | None:
        """What all the rows of one grid share."""
        return self.row and (self.row[0], len(self.row[1]))

    @cached_property
    def is_heading(self) -> bool:
        """Whether, outside the grid, it is a heading or a rule."""
        text = _BULLET.sub("", self.text)
        has_letters = any(map(str.isalpha, set(text)))
        return not has_letters or bool(re.search(r"[\d:]", text) or _DECORATED.search(text))

    @cached_property
    def words(self) -> list[str]:
        if self.is_heading:
            return []
        phrases = _BETWEEN_WORDS.split(self.text)
        return [word for each in phrases if (word := puzzle_word(_BULLET.sub("", each.strip())))]

    @cached_property
    def looks_separated(self) -> bool:
        """Whether it is mostly single letters with separators, as a row is and a list is not."""
        parts = re.findall(r'[^\s,;|"]+', self.text)
        return len(parts) > 1 and 2 * sum(len(letters(part)) == 1 for part in parts) > len(parts)
