"""Finding a grid's rows in text."""

import csv
import re
from collections.abc import Callable
from itertools import takewhile
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array, Bools
from gridgeom._arrays.letters import composed, letters
from gridgeom._arrays.values import fitted
from gridgeom._errors import ParseError, excerpt, warn
from gridgeom._limits import at_least
from gridgeom._text import fields
from gridgeom._text.numbers import plain_numbers
from gridgeom._text.paragraphs import Line, blocks, numbered
from gridgeom._text.rows import REAL, Table

# Spreadsheets name their separator above the rows, and to_text its sign for a missing cell.
_HINT = re.compile(r'"?sep=([,;|\t])"?\s*|missing=(·)[\s,;]*')
_MARKDOWN_RULE = re.compile(r"(?=.*(:|--)) *\|? *:?-+:? *(\| *:?-+:? *)+\|? *")
_NO_DATA = re.compile(rf"^\W*no_?data\w*[\s=:,;]+({REAL.pattern})", re.IGNORECASE | re.MULTILINE)
_NAME = re.compile(r"\w")
_WORD = re.compile(r"(?!(?:inf|infinity|nan|na|null|none)\b)\b[^\W\d_]{2}", re.IGNORECASE)

# Places the cells of rows that have spaces between them, or returns None to leave them as they are.
Arrange = Callable[[list[Line]], Table | None]


def parse_grid(
    text: str,
    sep: str | None,
    dtype: DTypeLike,
    fill: object,
    missing: str | float | None,
    *,
    skip: int | tuple[int, int] = 0,
    comment: str | None = None,
    literal: bool = False,
    arrange: Arrange | None = None,
) -> tuple[Array, Bools | None, list[int]]:
    """The cells; which exist, if any is missing; and each row's indent."""
    kind = np.dtype(dtype)
    if kind.kind not in "Uiufb":
        raise TypeError(f"dtype must be str, bool, or an integer or float type, not {kind}")
    if sep is not None and (not isinstance(sep, str) or set(sep) & set('"\r\n')):
        raise ValueError(f"sep must be None, or a string without quotes or line ends, not {sep!r}")
    if comment == "" or missing == "" or not isinstance(missing, str | Real | None):
        raise ValueError("comment and missing must hold a character, or missing be a number")
    fill = fill if fill is None else fitted(fill, kind)
    missing = composed(missing) if isinstance(missing, str) else missing
    above, left = (at_least(0, n, "skip") for n in (skip if isinstance(skip, tuple) else (skip, 0)))
    lines = numbered(text, skip=above, comment=comment)
    lines = fields.records(lines, sep or "" if literal else sep)
    try:
        if literal:
            table = _literal(lines[:-1] if lines and not lines[-1].text else lines, sep or "", left)
        else:
            filled = [line for line in lines if line.text.strip()]
            while len(filled) > 1 and (hint := _HINT.fullmatch(filled[0].text)):
                sep, missing = hint[1] if sep is None else sep, hint[2] or missing
                del filled[0]
            table = _guessed(lines, filled, sep, kind, missing, fill is not None, left, arrange)
        array, exists = table.to_array(kind, fill, missing)
    except csv.Error as error:
        raise ParseError(str(error), 1, 1) from None
    # A header may give the value more or fewer digits than the cells have.
    if kind.kind != "U" and (named := _NO_DATA.search(text[:1000])):
        number, cells = named[1].replace("−", "-"), array if exists is None else array[exists]
        if np.isclose(cells, np.float64(number), rtol=1e-7, atol=0).any():
            warn(f"the header gives {number} for no data; pass missing={number} to leave it out")
    # Rows that all end together are indented only to line up their cells.
    is_ragged = table.sep == " " and len({len(line.text.rstrip()) for line in table.lines}) > 1
    indents = [len(line.text) - len(line.text.lstrip()) for line in table.lines if is_ragged]
    return array, exists, indents


def _literal(lines: list[Line], sep: str, left: int) -> Table:
    rows = [fields.split(line.text, sep, True) if sep else letters(line.text) for line in lines]
    rows = [row[left:] for row in rows]
    _check_one_grid(lines[:1] if any(rows) else [], sep)
    return Table(lines, rows, sep, left)


def _guessed(
    lines: list[Line],
    filled: list[Line],
    sep: str | None,
    dtype: np.dtype[Any],
    missing: str | float | None,
    padding: bool,
    left: int,
    arrange: Arrange | None,
) -> Table:
    kind = dtype.kind
    _check_one_grid(filled[:1], sep)
    if sep in (None, "|") and _is_markdown(filled):
        filled = [filled[0]._replace(place=filled[1].place), *filled[2:]]
        sep = "|"
    _check_no_labels(filled, sep, padding)
    titles = [] if kind == "U" else list(takewhile(_is_above_numbers, filled[:-1]))
    filled = filled[len(titles) :]
    inner = [line for line in lines if filled[0].number < line.number < filled[-1].number]
    blank = [line for line in inner if line.text and not line.text.strip()]
    of_spaces = _rows_of_spaces(blank, filled, sep == "") if kind == "U" and not sep else []
    if kind == "U":
        _check_no_title(filled)
    if arrange and sep in (None, " ") and not left and (drawn := arrange(filled)):
        _check_one_grid(filled, " ")
        return drawn
    is_guess = sep is None
    if sep is None and kind == "U":
        is_maze = bool(of_spaces) and any(" " in line.text.rstrip() for line in filled)
        sep = fields.detect(filled, is_maze, padding)
    elif sep is None:
        sep = fields.detect_for_numbers(filled, kind == "f")
    if sep:
        of_tabs = [row for row in blank if sep == "\t" in row.text]
        is_whole = len(blocks(filled)) == 1 and not (of_tabs or padding or left)
        plain = plain_numbers(filled, sep, dtype, missing) if is_whole else None
        table = plain or _separated(sorted(filled + of_tabs), sep, padding, left)
    else:
        table = _packed(sorted(filled + of_spaces), kind != "U", left)
    if padding:
        _check_padding(table, is_guess)
    if kind == "U" and not sep:
        _warn_if_size(table)
    for title in titles:
        names = fields.trimmed(fields.split(title.text.strip("| "), sep)) if sep else None
        if len(names or title.text.strip()) == table.width + left:
            warn(
                f"line {title.number}, {excerpt(title.text)}, is not numbers, so it was passed "
                f"over; mend it if it is a row, or else pass skip={filled[0].number - 1}"
            )
    return table


def _is_markdown(filled: list[Line]) -> bool:
    is_ruled = len(filled) > 1 and _MARKDOWN_RULE.fullmatch(filled[1].text)
    return bool(is_ruled and re.search(r"[\w ]", filled[0].text)) and (
        len({line.text.count("|") for line in filled}) == 1
    )


def _check_no_labels(filled: list[Line], given: str | None, padding: bool) -> None:
    """pandas writes a row and a column of labels, and leaves the corner between them empty."""
    if (sep := filled[0].text[0]) not in fields.SPREADSHEET or given not in (None, sep):
        return
    top, *rows = (fields.split(line.text, sep) for line in filled)
    side = [row[0] for row in rows if len(row) == len(top)]
    is_counted = len(side) > 1 and side == list(map(str, range(len(side))))
    are_names = rows and len(side) == len(rows) and all(map(_NAME.search, top[1:] + side))
    if are_names and (is_counted or not padding):
        raise filled[0].error(
            "the first cell is empty, so the first row and column look like labels; pass "
            f"skip=({filled[0].number}, 1) to drop them, or else give that cell a value"
        )


def _is_above_numbers(line: Line) -> bool:
    """Whether it is a title or a header, and not a row with a slip in it."""
    is_table = re.search(r"[,;|\t]", line.text)
    parts = re.findall(r'[^\s,;|"][^,;|"\t]*' if is_table else r'[^\s"]+', line.text)
    numbers = sum(bool(REAL.fullmatch(part.strip())) for part in parts)
    if numbers > (0 if is_table else len(parts) // 2):
        return False
    is_header = len(parts) > 1 and not numbers and parts[0][0].isalpha()
    return is_header or bool(
        _WORD.search(line.text)
        and (len(parts) > 1 or not parts[0].isalnum() or not re.search(r"\d", parts[0]))
    )


def _check_no_title(filled: list[Line]) -> None:
    """A line of another length that has a word in letters that the last rows lack is no row."""
    first, rest = filled[0], filled[len(filled) // 2 :]
    word = re.search(r"[A-Z][a-z]{2,}|^[!#%/;].*?[a-z]{3,}", first.text[:200])
    if not word or len(filled) < 3 or len(first.text.rstrip()) == len(filled[-1].text.rstrip()):
        return
    body = "\n".join(line.text for line in rest)
    if (
        not re.search("[a-z]{2}|[,;\t].*[A-Z]{2}", body)
        and sum(c not in body for c in set(word[0]) if c.islower()) > 1
        and not re.search("[,;\t]", first.text)
    ):
        raise first.error(
            f"{excerpt(first.text)} looks like a title; pass skip= to pass over lines, comment= "
            "for those with a prefix, or literal=True if it is a row"
        )


def _warn_if_size(table: Table) -> None:
    """A first row such as ``2 3`` may give the size of the others."""
    first, size = table.lines[0], {str(len(table.rows) - 1), str(len(table.rows[-1]))}
    if len(numbers := re.split("[ x,]+", first.text.strip())) == 2 and set(numbers) == size:
        warn(f"line {first.number} looks like the grid's size; if so, pass skip={first.number}")


def _rows_of_spaces(blank: list[Line], filled: list[Line], is_forced: bool) -> list[Line]:
    """Lines of spaces as wide as the grid, or wider if it has spaces for cells elsewhere."""
    if not blank:
        return []
    width = max(len(letters(line.text.rstrip())) for line in filled)
    is_maze = is_forced or any(" " in line.text.rstrip() for line in filled)
    return [line for line in blank if line.text[: width if is_maze else None] == " " * width]


def _packed(lines: list[Line], is_numeric: bool, left: int) -> Table:
    _check_one_grid(lines, "")
    # Spaces that indent a map may be cells, but tabs are not.
    margin = None if is_numeric else "\t"
    indent = min(len(line.text) - len(line.text.lstrip(margin)) for line in lines)
    texts = [line.text[indent:].rstrip(margin) for line in lines]
    width = max(len(letters(text.rstrip())) for text in texts)
    if width <= left:
        raise _no_cells()
    return Table(lines, [letters(text)[left:width] for text in texts], "", indent + left)


def _separated(lines: list[Line], sep: str, padding: bool, left: int) -> Table:
    # A table's left border makes an empty field, which is no column.
    left += bool(left) and sep == "|" and lines[0].text.lstrip().startswith(sep)
    every = {line: fields.split(line.text, sep)[left:] for line in lines}
    rows = {line: fields.trimmed(row) for line, row in every.items()}
    # A spreadsheet writes a blank line as separators alone.
    kept = [line for line in lines if rows[line]]
    if padding and kept:
        kept = [line for line in lines if kept[0].number <= line.number <= kept[-1].number]
    _check_one_grid(kept, sep)
    skipped = min(next(x for x, cell in enumerate(row) if cell) for row in rows.values() if row)
    table = Table(kept, [rows[line][skipped:] for line in kept], sep, left + skipped)
    is_trimmed = (len(kept), table.width) != (len(lines), max(map(len, every.values())))
    if is_trimmed and padding and sep != "|":
        warn(
            f"empty rows or columns at the edges were dropped; to keep them, pass literal=True "
            f"with sep={sep!r}"
        )
    return table


def _check_one_grid(filled: list[Line], sep: str | None) -> None:
    found = blocks(filled)
    if not found:
        raise _no_cells()
    if len(found) > 1:
        raise found[1][0].error(
            f"{excerpt(found[1][0].text)} follows a blank line. If that is an empty row, pass "
            f"literal=True with fill= and sep={sep!r}; if a second grid starts here, read each "
            "block of gridgeom.split_blocks(text); if a title ends there, pass "
            f"skip={found[0][-1].number}"
        )


def _no_cells() -> ParseError:
    return ParseError("found no cells; a grid needs at least one row", 1, 1)


def _check_padding(table: Table, is_guess: bool) -> None:
    """Filling hides the signs that text was misread, so look for them."""
    lines, rows = table.lines, table.rows
    if len(lines) > 1 and lines[1].place > lines[0].place + 1 and min(map(len, rows)) < table.width:
        warn(
            "the blank lines were read as double spacing; if they are empty rows, pass "
            f"literal=True with sep={table.sep!r}"
        )
    # Among single digits, a row such as 456 has lost its separators.
    if not (is_guess and table.sep and table.width > 1):
        return
    long = [y for y, row in enumerate(rows) if any(len(cell) > 1 for cell in row)]
    if long and all(len(rows[y]) == 1 for y in long) and rows[long[0]][0].isdigit():
        raise lines[long[0]].error(
            f"other rows have {table.sep!r} between their digits, but this one has "
            f"{excerpt(rows[long[0]][0])}; mend it, or pass sep={table.sep!r} if that is one cell"
        )
