"""Hex boards as people draw them in text, where a cell's place is told by where it stands.

::

     a b      a   c
    c d e       b
     f g      d   e

Pointy-top hexes, on the left, have a line for each row. Flat-top ones have two, and their columns
do not overlap. In both, a cell's line and its place across, in half steps, have the same parity.
"""

import math
import re
from itertools import pairwise
from typing import Any

from gridgeom._arrays.letters import is_one_letter, letters
from gridgeom._errors import ParseError
from gridgeom._lattice.aliases import Pair
from gridgeom._limits import check_size
from gridgeom._text.paragraphs import Line
from gridgeom._text.rows import Table
from gridgeom.grid._frame import Frame


class _Board(Table):
    has_holes = True

    def __init__(self, lines: list[Line], cells: dict[Pair, tuple[Line, re.Match[str]]]) -> None:
        height, width = (max(axis) + 1 for axis in zip(*cells, strict=True))
        check_size(height * width * 8, "the grid")
        rows = [[""] * width for _ in range(height)]
        for (i, j), (_, cell) in cells.items():
            rows[i][j] = cell[0]
        # The indents have been used, so the table has no separator to measure them by.
        super().__init__(lines, list(rows), "")
        self._cells = cells

    def error(self, y: int, x: int, message: str) -> ParseError:
        line, cell = self._cells[y, x]
        return line.error(message, cell.start())


def as_drawn(frame: Frame[Any], lines: list[Line]) -> Table | None:
    """The cells of a honeycomb, placed for the frame's scheme; None for any other text."""
    if len({len(line.text) - len(line.text.lstrip()) for line in lines}) == 1:
        return None
    rows = [list(re.finditer("[^ ]+", line.text)) for line in lines]
    texts = {cell[0] for row in rows for cell in row}
    if max(map(len, rows)) < 2 or not all(map(_could_be_cell, texts)):
        return None
    widest = max(len(letters(text)) for text in texts)
    # Flat-top columns have a space between them, and pointy-top cells one between every other.
    across = _half_steps(lines, least=widest + 1 if frame.stagger else (widest + 1) / 2)
    if across is None or (not frame.stagger and _is_rectangle(across)):
        return None
    index, found = [], []
    for down, (line, row, places) in enumerate(zip(lines, rows, across, strict=True)):
        for cell, place in zip(row, places, strict=True):
            straight, doubled = (place, down) if frame.stagger else (down, place)
            index.append((straight, doubled - (straight + frame.phase) % 2))
            found.append((line, cell))
    first = min(doubled for _, doubled in index)
    order = -1 if frame.stagger else 1
    keys: list[Any] = [(straight, (doubled - first) // 2)[::order] for straight, doubled in index]
    return _Board(lines, dict(zip(keys, found, strict=True)))


def _could_be_cell(text: str) -> bool:
    return "\t" not in text and bool(is_one_letter(text) or re.fullmatch(r'[-−]?\w[^,;|"]*', text))


def _half_steps(lines: list[Line], *, least: float) -> list[list[int]] | None:
    """Each cell's place across the page, if the lines interlock with steps of at least a width."""
    spans = []
    for line in lines:
        shape = "".join(" " if letter == " " else "x" for letter in letters(line.text))
        spans.append([cell.span() for cell in re.finditer("x+", shape)])
    # Cells may be set flush left, centered or flush right. These places are doubled.
    settings = [
        [[left * start + (2 - left) * end for start, end in row] for row in spans]
        for left in (2, 1, 0)
    ]
    # Cells that stand straight under each other are a table's columns.
    if any(set(row) & set(below) for rows in settings for row, below in pairwise(rows)):
        return None
    for rows in settings:
        first = min(row[0] for row in rows)
        step = math.gcd(*(place - first for row in rows for place in row))
        places = [[(place - first) // step for place in row] for row in rows]
        parities = {(place + down) % 2 for down, row in enumerate(places) for place in row}
        if step >= 2 * least and len(parities) == 1:
            return places
    return None


def _is_rectangle(across: list[list[int]]) -> bool:
    """Whole rows are read by the scheme, whichever of them are indented."""
    width = max(map(max, across)) + 1
    return all(2 * len(row) == width for row in across)
