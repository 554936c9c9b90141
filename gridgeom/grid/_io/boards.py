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
    """A table of the cells of a honeycomb, each given with its line and its match in that line."""

    has_holes = True

    def __init__(self, lines: list[Line], cells: dict[Pair, tuple[Line, re.Match[str]]]) -> None:
        height = max(i for i, _ in cells) + 1
        width = max(j for _, j in cells) + 1
        check_size(height * width * 8, "the grid")
        rows = [[""] * width for _ in range(height)]
        for (i, j), (_, cell) in cells.items():
            rows[i][j] = cell.group()
        # The indents have been used, so the table has no separator to measure them by.
        super().__init__(lines, list(rows), sep="")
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
    texts = {cell.group() for row in rows for cell in row}
    across = None
    if sep in (None, " ") and max(map(len, rows)) > 1 and all(map(_could_be_cell, texts)):
        widest = max(len(letters(text)) for text in texts)
        # Flat-top columns do not overlap. Those of single letters that touch are pointy-top rows.
        least_step = max(widest, 2) if frame.stagger else (widest + 1) / 2
        across = _half_steps(lines, least=least_step)
    if across is None:
        _check_indents(frame, lines, indents)
        return None

    if _is_rectangle(frame, across):
        phase = _drawn_phase(across)
        if phase != frame.phase:
            raise _contradiction(frame, lines[0], stagger=frame.stagger, phase=phase)
        if not frame.stagger:
            # Each line is a whole row, so the text can be read as a plain table.
            return None
    cells = [(line, cell) for line, row in zip(lines, rows, strict=True) for cell in row]
    return _Board(lines, dict(zip(_indices(frame, across), cells, strict=True)))


def _is_rectangle(frame: Frame[Any], across: list[list[int]]) -> bool:
    """A rectangle has a cell in every other place, and on flat-top hexes two lines to a row."""
    width = max(map(max, across)) + 1
    height = len(across)
    doubled_side = height if frame.stagger else width
    cell_count = sum(map(len, across))
    return doubled_side % 2 == 0 and 2 * cell_count == width * height


def _drawn_phase(across: list[list[int]]) -> int:
    """The phase that a drawing shows, which is the parity of its first cell's place."""
    top_line = across[0]
    return top_line[0] % 2


def _indices(frame: Frame[Any], across: list[list[int]]) -> list[Pair]:
    """Each cell's row and column in the array, given its place across its line of text."""
    # For each cell: the staggered row or column that it is in, and how many half cells along that.
    positions = []
    for down, places in enumerate(across):
        for place in places:
            if frame.stagger:
                line, halves = place, down
            else:
                line, halves = down, place
            pushed = (line + frame.phase) % 2
            positions.append((line, halves - pushed))

    first = min(halves for _, halves in positions)
    indices = []
    for line, halves in positions:
        along = (halves - first) // 2
        indices.append((along, line) if frame.stagger else (line, along))
    return indices


def _check_indents(frame: Frame[Any], lines: list[Line], indents: list[int]) -> None:
    """Where every other row is indented, those must be the rows that the scheme pushes."""
    even = indents[::2]
    odd = indents[1::2]
    alternates = max(even) < min(odd) or max(odd) < min(even)
    phase = int(even[0] > odd[0])
    # Lines of one length are indented to line up their cells, or else a space is a cell.
    if len({len(letters(line.text)) for line in lines}) == 1:
        return
    if frame.stagger:
        across = _half_steps(lines, least=1)
        if across:
            raise _contradiction(frame, lines[0], stagger=0, phase=_drawn_phase(across))
    if alternates and (frame.stagger or phase != frame.phase):
        raise _contradiction(frame, lines[0], stagger=0, phase=phase)


def _contradiction(frame: Frame[Any], line: Line, *, stagger: int | None, phase: int) -> ParseError:
    first = frame.origin.q if stagger else frame.origin.r
    parity = "even" if (phase + first) % 2 else "odd"
    drawn = f"{parity}-q" if stagger else f"{parity}-r"
    is_too_narrow = frame.stagger and not stagger
    remedy = "put a space between each two columns" if is_too_narrow else "take the indents out"
    return line.error(
        f"the hexes are indented as in {drawn!r}, which is not the scheme given; pass "
        f"scheme={drawn!r} to read them as drawn, or {remedy} to keep the scheme"
    )


def _could_be_cell(text: str) -> bool:
    """Whether it is one letter, or else a word or a number that holds no separator or quote."""
    if "\t" in text:
        return False
    return is_one_letter(text) or re.fullmatch(r'[-−]?\w[^,;|"]*', text) is not None


def _half_steps(lines: list[Line], *, least: float) -> list[list[int]] | None:
    """Each cell's place across the page in half steps, or None if the lines do not interlock.

    A half step must be at least ``least`` characters wide.
    """
    spans = []
    for line in lines:
        shape = "".join(" " if letter == " " else "x" for letter in letters(line.text))
        spans.append([cell.span() for cell in re.finditer("x+", shape)])

    # Cells may be aligned in three ways. Places are doubled, so that a center is a whole number.
    flush_left = [[2 * start for start, _ in row] for row in spans]
    centered = [[start + end for start, end in row] for row in spans]
    flush_right = [[2 * end for _, end in row] for row in spans]
    alignments = flush_left, centered, flush_right

    # Cells that stand straight under each other are a table's columns.
    for rows in alignments:
        if any(set(row) & set(below) for row, below in pairwise(rows)):
            return None
    for rows in alignments:
        first = min(row[0] for row in rows)
        distances = [place - first for row in rows for place in row]
        step = math.gcd(*distances)
        places = [[(place - first) // step for place in row] for row in rows]
        parities = {(place + down) % 2 for down, row in enumerate(places) for place in row}
        if step >= 2 * least and len(parities) == 1:
            return places
    return None
