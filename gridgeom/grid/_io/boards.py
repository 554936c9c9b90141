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


class _Hexagon(Table):
    """The rows of another table, each moved right by some cells."""

    has_holes = True

    def __init__(self, table: Table, shifts: list[int]) -> None:
        rows = [[""] * shift + list(row) for shift, row in zip(shifts, table.rows, strict=True)]
        super().__init__(table.lines, list(rows), table.sep)
        self._table = table
        self._shifts = shifts

    def check_rectangular(self, advice: str) -> None:
        """Its rows are meant to be short."""

    def error(self, y: int, x: int, message: str) -> ParseError:
        return self._table.error(y, x - self._shifts[y], message)


class Honeycomb:
    """Places the cells of a text for a frame's scheme."""

    def __init__(self, frame: Frame[Any], sep: str | None) -> None:
        self.frame = frame
        self.sep = sep

    def as_drawn(self, lines: list[Line]) -> Table | None:
        return _as_drawn(self.frame, self.sep, lines)

    def centered(self, table: Table) -> Table:
        """Rows that grow by one to the middle, and then shrink by one, are a hexagon's."""
        height = len(table.lines)
        widest = table.width
        # With one cell in its first row, a ragged column would pass for a hexagon.
        shortest = widest - height // 2
        if self.frame.stagger or height % 2 == 0 or height < 3 or shortest < 2:
            return table
        lacking = [abs(y - height // 2) for y in range(height)]
        if table.row_lengths() != [widest - count for count in lacking]:
            return table
        # A row that lacks a cell starts half a cell further in. The scheme pushes some rows too.
        halves = [count - (y + self.frame.phase) % 2 for y, count in enumerate(lacking)]
        least = min(halves)
        return _Hexagon(table, [(each - least) // 2 for each in halves])


def _as_drawn(frame: Frame[Any], sep: str | None, lines: list[Line]) -> Table | None:
    """The cells of a honeycomb, placed for the frame's scheme; None for any other text."""
    indents = [len(line.text) - len(line.text.lstrip(" ")) for line in lines]
    if len(set(indents)) == 1:
        return None
    rows = [list(re.finditer("[^ ]+", line.text)) for line in lines]
    texts = {cell[0] for row in rows for cell in row}
    across = None
    if sep in (None, " ") and max(map(len, rows)) > 1 and all(map(_could_be_cell, texts)):
        widest = max(len(letters(text)) for text in texts)
        # Flat-top columns do not overlap. Those of single letters that touch are pointy-top rows.
        across = _half_steps(lines, least=max(widest, 2) if frame.stagger else (widest + 1) / 2)
    if across is None:
        _check_indents(frame, lines, indents)
        return None
    # A rectangle has a cell in every other place, and on flat-top hexes two lines to a row.
    width = max(map(max, across)) + 1
    phase = across[0][0] % 2
    is_even = (len(across) if frame.stagger else width) % 2 == 0
    if is_even and 2 * sum(map(len, across)) == width * len(across):
        if phase != frame.phase:
            raise _contradiction(frame, lines[0], stagger=frame.stagger, phase=phase)
        if not frame.stagger:
            return None
    index = []
    found = []
    for down, (line, row, places) in enumerate(zip(lines, rows, across, strict=True)):
        for cell, place in zip(row, places, strict=True):
            straight, doubled = (place, down) if frame.stagger else (down, place)
            index.append((straight, doubled - (straight + frame.phase) % 2))
            found.append((line, cell))
    first = min(doubled for _, doubled in index)
    order = -1 if frame.stagger else 1
    keys: list[Any] = [(straight, (doubled - first) // 2)[::order] for straight, doubled in index]
    return _Board(lines, dict(zip(keys, found, strict=True)))


def _check_indents(frame: Frame[Any], lines: list[Line], indents: list[int]) -> None:
    """Where every other row is indented, those must be the rows that the scheme pushes."""
    even = indents[::2]
    odd = indents[1::2]
    alternates = max(even) < min(odd) or max(odd) < min(even)
    phase = int(even[0] > odd[0])
    # Lines of one length are indented to line up their cells, or else a space is a cell.
    if len({len(letters(line.text)) for line in lines}) == 1:
        return
    if frame.stagger and (across := _half_steps(lines, least=1)):
        raise _contradiction(frame, lines[0], stagger=0, phase=across[0][0] % 2)
    if alternates and (frame.stagger or phase != frame.phase):
        raise _contradiction(frame, lines[0], stagger=0, phase=phase)


def _contradiction(frame: Frame[Any], line: Line, *, stagger: int | None, phase: int) -> ParseError:
    first = frame.origin.q if stagger else frame.origin.r
    drawn = ("odd", "even")[(phase + first) % 2] + ("-q" if stagger else "-r")
    is_too_narrow = frame.stagger and not stagger
    mend = "put a space between each two columns" if is_too_narrow else "take the indents out"
    return line.error(
        f"the hexes are indented as in {drawn!r}, which is not the scheme given; pass "
        f"scheme={drawn!r} to read them as drawn, or {mend} to keep the scheme"
    )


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
