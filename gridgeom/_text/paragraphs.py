"""Lines of text, and the blocks that blank lines make of them."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from gridgeom._errors import ParseError
from gridgeom._text.files import clean


class Line(NamedTuple):
    number: int
    text: str
    # Its place among the lines that are not comments.
    place: int

    def error(self, message: str, offset: int = 0) -> ParseError:
        return ParseError(message, self.number, offset + 1)


def numbered(text: str, skip: int = 0, comment: str | None = None) -> list[Line]:
    """The lines of the cleaned text, without the first ``skip`` of them or any comments."""
    texts = clean(text).split("\n")
    lines: list[Line] = []
    for number, line in enumerate(texts[skip:], start=skip + 1):
        if not (comment and line.startswith(comment)):
            place = len(lines)
            lines.append(Line(number, line, place))
    return lines


def blocks(filled: list[Line], *, spacing: int) -> list[list[Line]]:
    """Group lines that are not blank, each with the last if it is at most so many lines below."""
    groups = [filled[:1]] if filled else []
    for before, line in pairwise(filled):
        if line.place - before.place > spacing:
            groups.append([])
        groups[-1].append(line)
    return groups


def split_blocks(text: str) -> list[str]:
    r"""Split text at every blank line, to read several grids, or a grid and its moves.

    Examples
    --------
    >>> [Grid.from_text(block).width for block in split_blocks("ab\ncd\n\nxyz\n")]
    [2, 3]
    """
    filled = [line for line in numbered(text) if line.text.strip()]
    return ["\n".join(line.text for line in block) for block in blocks(filled, spacing=1)]
