"""Reading a grid's cells from text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._core.exact import Array, Bools
from gridgeom._core.values import fitted
from gridgeom._errors import ParseError, excerpt
from gridgeom._limits import check_size
from gridgeom._text import fields
from gridgeom._text.letters import composed, letters
from gridgeom._text.lines import Line, blocks, numbered

_INTEGER = re.compile(r"[-+]?[0-9]+")
_REAL = re.compile(r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|inf(inity)?|nan)", re.I)
# Spreadsheets write this above the rows to name their separator.
_SEP_HINT = re.compile(r'"?sep=([,;|\t])"?\s*')


def parse_grid(
    text: str, sep: str | None, dtype: DTypeLike, fill: object, absent: str | None = None
) -> tuple[Array, Bools | None]:
    """The cells, and which exist if any is written as ``absent``."""
    kind = np.dtype(dtype)
    if kind.kind not in "Uiufb":
        raise TypeError(f"dtype must be str, bool, or an integer or float type, not {kind}")
    if sep is not None and (not isinstance(sep, str) or set(sep) & set('"\r\n')):
        raise ValueError(f"sep must be None, or a string without quotes or line ends, not {sep!r}")
    if fill is not None:
        fill = fitted(fill, kind)
    table = read_table(numbered(text), sep, numeric=kind.kind != "U", padding=fill is not None)
    return table.to_array(kind, fill, absent)


class Table:
    """Rows of cells as text, each with the line that it came from."""

    def __init__(
        self, lines: list[Line], rows: list[Sequence[str]], sep: str, skipped: int = 0
    ) -> None:
        self.lines = lines
        self.rows = rows
        self.sep = sep
        # Empty columns that were dropped from the left.
        self.skipped = skipped
        self.width = max(map(len, rows))

    def error(self, y: int, x: int, message: str) -> ParseError:
        line = self.lines[y]
        if self.sep:
            offsets = [offset for offset, _ in fields.located(line.text, self.sep)]
            return line.error(message, [*offsets, len(line.text)][x + self.skipped])
        return line.error(message, len("".join(self.rows[y][:x])) + self.skipped)

    def check_rectangular(self, advice: str) -> None:
        widths = [len(row) for row in self.rows]
        if min(widths) == self.width:
            return
        usual = Counter(widths).most_common(1)[0][0]
        y = next(y for y, width in enumerate(widths) if width != usual)
        if not self.sep and any(" " in line.text.strip() for line in self.lines):
            advice += ", or sep=' ' if spaces separate the cells"
        raise self.error(
            y,
            min(usual, widths[y]),
            f"this row, {excerpt(self.lines[y].text)}, has {widths[y]} cells where others have "
            f"{usual}; {advice}",
        )

    def to_array(
        self, dtype: np.dtype[Any], fill: Any, absent: str | None = None
    ) -> tuple[Array, Bools | None]:
        shape = len(self.rows), self.width
        check_size(shape[0] * shape[1] * max(dtype.itemsize, 4), "the grid")
        if fill is None:
            self.check_rectangular("mend the row, or pass fill= to pad short rows")
        values, codes = self._encode()
        converted = [self._convert(value, dtype, fill, absent) for value in values]
        if dtype.kind == "U":
            longest = max(1, *map(len, converted))
            check_size(codes.size * longest * 4, "the grid")
            dtype = np.dtype(f"U{max(longest, dtype.itemsize // 4)}")
        exists = codes != values.index(absent) if absent in values else None
        return np.array(converted, dtype=dtype)[codes], exists

    def _encode(self) -> tuple[list[str], Array]:
        """The distinct cells, and each cell's index among them. Padding is the empty string."""
        shape = len(self.rows), self.width
        if all(isinstance(row, str) and row.isascii() for row in self.rows):
            data = "".join([row.ljust(self.width, "\0") for row in self.rows]).encode()  # type: ignore[attr-defined]
            present = bytes(code for code in range(128) if code in data)
            codes = data.translate(bytes.maketrans(present, bytes(range(len(present)))))
            values = [chr(code).strip("\0") for code in present]
            return values, np.frombuffer(codes, dtype=np.uint8).reshape(shape)
        cells = list(
            chain.from_iterable([*row, *[""] * (self.width - len(row))] for row in self.rows)
        )
        code_of = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
        indices = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells))
        return list(code_of), indices.reshape(shape)

    def _convert(self, cell: str, dtype: np.dtype[Any], fill: Any, absent: str | None) -> Any:
        if cell == absent:
            return dtype.type()
        try:
            if not cell:
                if fill is None:
                    raise ValueError("this cell is empty; give it a value, or pass fill=")
                return fill
            return _READERS[dtype.kind](fields.unquoted(cell) if self.sep else cell, dtype)
        except ValueError as fault:
            y = next(y for y, row in enumerate(self.rows) if cell in list(row))
            raise self.error(y, list(self.rows[y]).index(cell), str(fault)) from None


def _text(cell: str, dtype: np.dtype[Any]) -> str:
    if dtype.itemsize and len(cell) > dtype.itemsize // 4:
        raise ValueError(f"{excerpt(cell)} does not fit in {dtype}; use dtype=str")
    return composed(cell)


def _integer(cell: str, dtype: np.dtype[Any]) -> int:
    digits = cell.strip().replace("−", "-")
    if not _INTEGER.fullmatch(digits):
        instead = "float" if _REAL.fullmatch(digits) else "str"
        raise ValueError(f"{excerpt(cell)} is not an integer; mend it, or use dtype={instead}")
    low, high = _integer_range(dtype)
    if len(digits) > 1000 or not low <= int(digits) <= high:
        raise ValueError(f"{excerpt(cell)} is outside {dtype}'s range, {low} to {high}")
    return int(digits)


def _integer_range(dtype: np.dtype[Any]) -> tuple[int, int]:
    if dtype.kind == "b":
        return 0, 1
    values = 1 << 8 * dtype.itemsize
    return (0, values - 1) if dtype.kind == "u" else (-values // 2, values // 2 - 1)


def _real(cell: str, dtype: np.dtype[Any]) -> float:
    digits = cell.strip().replace("−", "-")
    if not _REAL.fullmatch(digits):
        raise ValueError(
            f"{excerpt(cell)} is not a number; write it like -1234.5, with a decimal point and no "
            "grouping, or use dtype=str"
        )
    number = float(digits)
    if abs(number) > 6e4 and "inf" not in digits.lower():
        with np.errstate(over="ignore"):
            if np.isinf(dtype.type(number)):
                raise ValueError(f"{excerpt(cell)} is outside {dtype}'s range; write inf if meant")
    return number


_READERS: dict[str, Callable[[str, np.dtype[Any]], Any]] = {
    "U": _text,
    "i": _integer,
    "u": _integer,
    "b": _integer,
    "f": _real,
}


def read_table(lines: list[Line], sep: str | None, numeric: bool, padding: bool) -> Table:
    filled = [line for line in lines if line.text.strip()]
    if sep is None and len(filled) > 1 and (hint := _SEP_HINT.fullmatch(filled[0].text)):
        sep, filled = hint[1], filled[1:]
    _check_one_grid(filled[:1])
    of_spaces = [] if numeric or sep else _rows_of_spaces(lines, filled, forced=sep == "")
    guessed = sep is None
    if sep is None:
        sep = (
            fields.detect_for_numbers(filled)
            if numeric
            else fields.detect(filled, bool(of_spaces), padding)
        )
    if not sep:
        return _packed(sorted(filled + of_spaces), numeric)
    table = _separated(filled, sep, padding)
    if guessed and padding:
        _check_no_packed_row(table)
    return table


def _rows_of_spaces(lines: list[Line], filled: list[Line], forced: bool) -> list[Line]:
    """Full-width lines of spaces inside a grid that has spaces for cells elsewhere."""
    first, last = filled[0].number, filled[-1].number
    if last - first + 1 == len(filled):
        return []
    if not forced and not any(" " in line.text.rstrip() for line in filled):
        return []
    width = max(len(letters(line.text.rstrip())) for line in filled)
    return [
        line
        for line in lines
        if first < line.number < last and len(line.text) >= width and not line.text.strip(" ")
    ]


def _packed(lines: list[Line], numeric: bool) -> Table:
    _check_one_grid(lines)
    if numeric:
        indent = min(len(line.text) - len(line.text.lstrip()) for line in lines)
        return Table(lines, [letters(line.text[indent:].rstrip()) for line in lines], "", indent)
    # Spaces that indent a map may be cells, but tabs are not.
    indent = min(len(line.text) - len(line.text.lstrip("\t")) for line in lines)
    texts = [line.text[indent:].rstrip("\t") for line in lines]
    width = max(len(letters(text.rstrip())) for text in texts)
    return Table(lines, [letters(text)[:width] for text in texts], "", indent)


def _separated(lines: list[Line], sep: str, padding: bool) -> Table:
    rows = {line: fields.trimmed(fields.split(line.text, sep)) for line in lines}
    # A spreadsheet writes a blank line as separators alone.
    kept = [line for line in lines if rows[line]]
    if padding and kept:
        kept = [line for line in lines if kept[0].number <= line.number <= kept[-1].number]
    _check_one_grid(kept)
    skipped = min(next(x for x, cell in enumerate(row) if cell) for row in rows.values() if row)
    return Table(kept, [rows[line][skipped:] for line in kept], sep, skipped)


def _check_one_grid(filled: list[Line]) -> None:
    found = blocks(filled)
    if not found:
        raise ParseError("found no cells; a grid needs at least one row", 1, 1)
    if len(found) > 1:
        raise found[1][0].error(
            f"{excerpt(found[1][0].text)} follows a blank line, so it starts a second grid; remove "
            "the blank line, or read each block of gridgeom.split_blocks(text)"
        )


def _check_no_packed_row(table: Table) -> None:
    """Among single digits, a row such as 456 has lost its separators: it must not be padded."""
    long_cells = [y for y, row in enumerate(table.rows) if any(len(cell) > 1 for cell in row)]
    if long_cells and table.width > 1 and all(len(table.rows[y]) == 1 for y in long_cells):
        y = long_cells[0]
        if table.rows[y][0].isdigit():
            raise table.error(
                y,
                0,
                f"other rows have {table.sep!r} between their digits, but this one has "
                f"{excerpt(table.rows[y][0])}; mend the row, or pass sep={table.sep!r}",
            )
