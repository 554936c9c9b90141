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
    every = list(enumerate(clean(text).split("\n"), start=1))[skip:]
    kept = [(number, line) for number, line in every if not (comment and line.startswith(comment))]
    return [Line(number, line, place) for place, (number, line) in enumerate(kept)]


def blocks(filled: list[Line], literal: bool = False) -> list[list[Line]]:
    """Group the lines that are not blank. A blank line after every line separates nothing."""
    gaps = [after.place - before.place for before, after in pairwise(filled)]
    spacing = 1 if literal else min(gaps, default=1)
    groups = [filled[:1]] if filled else []
    for gap, line in zip(gaps, filled[1:], strict=True):
        if gap > spacing:
            groups.append([])
        groups[-1].append(line)
    return groups


def split_blocks(text: str, *, literal: bool = False) -> list[str]:
    r"""Split text at its blank lines, to read several grids, or a grid and its moves.

    Text with a blank line after every line is taken as double-spaced, and is one block. With
    ``literal``, every blank line splits.

    Examples
    --------
    >>> [Grid.from_text(block).width for block in split_blocks("ab\ncd\n\nxyz\n")]
    [2, 3]
    """
    filled = [line for line in numbered(text) if line.text.strip()]
    return ["\n".join(line.text for line in block) for block in blocks(filled, literal)]
