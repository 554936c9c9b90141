"""From rows of text to an array."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._arrays.letters import composed
from gridgeom._errors import ParseError, excerpt
from gridgeom._limits import check_size
from gridgeom._text import fields
from gridgeom._text.paragraphs import Line

REAL = re.compile(r"[-+−]?(([0-9]++\.?[0-9]*+|\.[0-9]++)(e[-+−]?[0-9]++)?|inf(inity)?|nan)", re.I)
BOOLEAN = re.compile("true|false", re.IGNORECASE)
_GROUPED = re.compile(r"\W*[1-9][0-9]{0,2}(,[0-9]{3})+\W*")

# The texts and the numbers that stand for a missing cell.
Missing = Sequence[str | float]


class Table:
    """Rows of cells as text, each with its line. ``skipped`` columns were dropped from the left."""

    # Whether an empty cell that nothing fills is a missing one, and not an error.
    has_holes = False

    def __init__(
        self, lines: list[Line], rows: list[Sequence[str]], sep: str, skipped: int = 0
    ) -> None:
        self.lines = lines
        self.rows = rows
        self.sep = sep
        self.skipped = skipped
        self.width = max(map(len, rows))

    def error(self, y: int, x: int, message: str) -> ParseError:
        line = self.lines[y]
        if self.sep:
            return line.error(message, fields.offset(line.text, self.sep, x + self.skipped))
        return line.error(message, len("".join(self.rows[y][:x])) + self.skipped)

    def row_lengths(self) -> list[int]:
        return [len(row) for row in self.rows]

    def check_rectangular(self, advice: str) -> None:
        widths = self.row_lengths()
        [(usual, _)] = Counter(widths).most_common(1)
        for y, width in enumerate(widths):
            if width != usual:
                found = f"this row, {excerpt(self.lines[y].text)}, has {width} cells"
                x = min(usual, width)
                raise self.error(y, x, f"{found} where others have {usual}; {advice}")

    def to_array(
        self, dtype: np.dtype[Any], fill: Any, missing: Missing = ()
    ) -> tuple[Array, Bools | None]:
        """The cells, and which of them exist, if any is missing.

        Each distinct cell is converted only once, and the array is then looked up from those.
        """
        check_size(len(self.rows) * self.width * max(dtype.itemsize, 4), "the grid")
        if fill is None and len(set(self.row_lengths())) > 1:
            self.check_rectangular(self._advice_for_ragged_rows())

        cells, codes = self._encode()
        point = _decimal_point(cells)
        absent = self._which_are_missing(cells, dtype, fill, missing, point)
        values = []
        for code, cell in enumerate(cells):
            if absent[code]:
                values.append(dtype.type())
                continue
            try:
                values.append(cell_value(cell, dtype, fill, point))
            except ValueError as fault:
                y, x = np.argwhere(codes == code)[0].tolist()
                if self.width == 1 and self.sep and any(str(sign) in cell for sign in missing):
                    advice = "if each character is a cell, pass sep=''"
                    raise self.error(y, x, f"{excerpt(cell)} is not one cell; {advice}") from None
                raise self.error(y, x, f"{fault}{self._advice_for(cell, y, dtype)}") from None

        if dtype.kind == "U":
            length = max(1, dtype.itemsize // 4, *map(len, values))
            dtype = np.dtype(f"U{length}")
            check_size(codes.size * dtype.itemsize, "the grid")
        exists = ~np.array(absent)[codes] if any(absent) else None
        return np.array(values, dtype=dtype)[codes], exists

    def _which_are_missing(
        self, cells: list[str], dtype: np.dtype[Any], fill: Any, missing: Missing, point: str
    ) -> list[bool]:
        # An empty cell takes the fill, which may itself be a sign for a missing cell.
        if fill is None:
            is_empty_missing = self.has_holes
        else:
            is_empty_missing = _is_missing(str(fill), missing, dtype, point=".")
        absent = []
        for cell in cells:
            if cell:
                absent.append(bool(missing) and _is_missing(cell, missing, dtype, point))
            else:
                absent.append(is_empty_missing)
        return absent

    def _advice_for_ragged_rows(self) -> str:
        advice = "mend it, or pass skip= or comment= to pass over titles, "
        if not self.sep:
            text = "".join(line.text.strip() for line in self.lines)
            for sep in " |,;":
                if sep in text:
                    advice += f"sep={sep!r} if that separates cells, "
        return advice + "or fill= if rows are meant to be short"

    def _advice_for(self, cell: str, y: int, dtype: np.dtype[Any]) -> str:
        """What else a cell that has no value could be. No advice drops a row that has values."""
        advice = ""
        text = fields.unquoted(cell)
        if 0 < len(text) < 30 and not _is_like_a_value(cell) and dtype.kind != "U":
            advice += f", or pass missing={text!r} if it means no value"
        if cell and y == 0 and _could_be_title(self.rows[0]):
            advice += f", or pass skip={self.lines[0].number} if this is a title"
        return advice

    def _encode(self) -> tuple[list[str], Array]:
        """The distinct cells, and each cell's index among them. Padding is the empty string."""
        shape = len(self.rows), self.width
        if all(isinstance(row, str) and row.isascii() for row in self.rows):
            # Each cell is one byte, so bytes.translate can number them all at once.
            data = "".join([row.ljust(self.width, "\0") for row in self.rows]).encode()  # type: ignore[attr-defined]
            present = bytes(code for code in range(128) if code in data)
            table = bytes.maketrans(present, bytes(range(len(present))))
            codes = np.frombuffer(data.translate(table), np.uint8).reshape(shape)
            return [chr(code).strip("\0") for code in present], codes

        cells: list[str] = []
        for row in self.rows:
            cells += row
            cells += [""] * (self.width - len(row))
        distinct = list(dict.fromkeys(cells))
        code_of = {cell: code for code, cell in enumerate(distinct)}
        flat_codes = np.fromiter(map(code_of.__getitem__, cells), np.int32)
        return distinct, flat_codes.reshape(shape)


def _decimal_point(cells: list[str]) -> str:
    """A comma is a decimal one unless every comma could mark thousands, or points are used too."""
    has_commas = any("," in cell and not _GROUPED.fullmatch(cell) for cell in cells)
    return "," if has_commas and not any("." in cell for cell in cells) else "."


def _could_be_title(row: Sequence[str]) -> bool:
    value_count = sum(map(_is_like_a_value, row))
    return 2 * value_count <= len(row)


def _is_like_a_value(field: str) -> bool:
    return bool(re.match('[-+−."]*[0-9]', field) or BOOLEAN.fullmatch(fields.unquoted(field)))


def _digits(field: str, point: str) -> str:
    return fields.unquoted(field).strip().replace("−", "-").replace(point, ".")


def _is_missing(field: str, missing: Missing, dtype: np.dtype[Any], point: str) -> bool:
    return any(_is_sign(field, sign, dtype, point) for sign in missing)


def _is_sign(field: str, missing: str | float, dtype: np.dtype[Any], point: str) -> bool:
    """In a grid of text, quotes make a cell of the sign. Numbers match however they are written."""
    if isinstance(missing, str) and dtype.kind == "U":
        return field == missing
    digits = _digits(field, point)
    wanted = _digits(str(missing), point)
    if not (REAL.fullmatch(digits) and REAL.fullmatch(wanted)):
        return digits == wanted
    # Floats are compared as they would be stored, since a header may give them more digits.
    number_type = dtype.type if dtype.kind == "f" else Decimal
    try:
        with np.errstate(over="ignore"):
            one = number_type(digits)
            other = number_type(wanted)
    except InvalidOperation:
        # The exponent is too large for any number.
        return False
    are_both_nan = one != one and other != other
    return bool(one == other or are_both_nan)


def cell_value(field: str, dtype: np.dtype[Any], fill: Any, point: str) -> Any:
    """A field's value. If it has none, the ValueError says why, but not where it is."""
    cell = fields.unquoted(field)
    # Among text, a pair of quotes is a cell that holds the empty string.
    is_empty = not field if dtype.kind == "U" else not cell.strip()
    if is_empty:
        if fill is None:
            raise ValueError("this cell is empty; give it a value, or pass fill=")
        return fill
    if dtype.kind == "U":
        if dtype.itemsize and len(cell) > dtype.itemsize // 4:
            raise ValueError(f"{excerpt(cell)} does not fit in {dtype}; use dtype=str")
        return composed(cell)
    digits = _digits(field, point)
    if BOOLEAN.fullmatch(digits):
        if dtype.kind != "b":
            raise ValueError(f"{excerpt(cell)} is not a number; pass dtype=bool")
        return digits.lower() == "true"
    if not REAL.fullmatch(digits):
        if dtype.kind == "b":
            raise ValueError(f"{excerpt(cell)} is not 0, 1, True or False; mend it")
        kind = "a number" if dtype.kind == "f" else "an integer"
        raise ValueError(
            f"{excerpt(cell)} is not {kind}; write it without grouping, and with the same decimal "
            "point or comma as the rest, or use dtype=str"
        )
    if dtype.kind == "f":
        # Even float16 holds 6e4, so smaller numbers are spared the slow test.
        if abs(float(digits)) > 6e4 and "inf" not in digits.lower() and _overflows(digits, dtype):
            raise ValueError(f"{excerpt(cell)} is outside {dtype}'s range; write inf if meant")
        return float(digits)
    if not digits.lstrip("+-").isdigit():
        raise ValueError(f"{excerpt(cell)} is not an integer; mend it, or use dtype=float")
    low, high = _range(dtype)
    if len(digits) > 1000 or not low <= int(digits) <= high:
        raise ValueError(f"{excerpt(cell)} is outside {dtype}'s range, {low} to {high}")
    return int(digits)


@np.errstate(over="ignore")
def _overflows(digits: str, dtype: np.dtype[Any]) -> bool:
    return bool(np.isinf(dtype.type(digits)))


def _range(dtype: np.dtype[Any]) -> tuple[int, int]:
    if dtype.kind == "b":
        return 0, 1
    count = 1 << (8 * dtype.itemsize)
    if dtype.kind == "i":
        return -count // 2, count // 2 - 1
    return 0, count - 1
