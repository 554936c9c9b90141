"""Finding a grid's rows in text."""

from __future__ import annotations

import csv
import re
from itertools import takewhile

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array, Bools
from gridgeom._arrays.letters import letters
from gridgeom._arrays.values import fitted
from gridgeom._errors import ParseError, excerpt, warn
from gridgeom._limits import at_least
from gridgeom._text import fields
from gridgeom._text.cells import REAL, Table
from gridgeom._text.lines import Line, blocks, numbered

# Spreadsheets name their separator above the rows, and to_text its sign for a missing cell.
_HINT = re.compile(r'"?sep=([,;|\t])"?\s*|missing=(·)[\s,;]*')
_MARKDOWN_RULE = re.compile(r" *\|? *:?-{2,}:? *(\| *:?-{2,}:? *)+\|? *")
_WORD = re.compile(r"(?!(?:inf|infinity|nan|na|null|none)\b)\b[^\W\d_]{2}", re.IGNORECASE)


def parse_grid(
    text: str,
    sep: str | None,
    dtype: DTypeLike,
    fill: object,
    missing: str | None,
    skip: int = 0,
    comment: str | None = None,
    literal: bool = False,
) -> tuple[Array, Bools | None, list[int]]:
    """The cells; which exist, if any is written as ``missing``; and each row's indent."""
    kind = np.dtype(dtype)
    if kind.kind not in "Uiufb":
        raise TypeError(f"dtype must be str, bool, or an integer or float type, not {kind}")
    if sep is not None and (not isinstance(sep, str) or set(sep) & set('"\r\n')):
        raise ValueError(f"sep must be None, or a string without quotes or line ends, not {sep!r}")
    if comment == "" or missing == "":
        raise ValueError("comment and missing must be None or hold at least one character")
    fill = fill if fill is None else fitted(fill, kind)
    lines = numbered(text, skip=at_least(0, skip, "skip"), comment=comment)
    try:
        if literal:
            table = _literal(lines[:-1] if lines and not lines[-1].text else lines, sep or "")
        else:
            filled = [line for line in lines if line.text.strip()]
            while len(filled) > 1 and (hint := _HINT.fullmatch(filled[0].text)):
                sep, missing = hint[1] if sep is None else sep, hint[2] or missing
                del filled[0]
            table = _guessed(lines, filled, sep, kind.kind, fill is not None)
    except csv.Error as error:
        raise ParseError(str(error), 1, 1) from None
    # Rows that all end together are indented only to line up their cells.
    is_ragged = table.sep == " " and len({len(line.text.rstrip()) for line in table.lines}) > 1
    indents = [len(line.text) - len(line.text.lstrip()) for line in table.lines if is_ragged]
    return *table.to_array(kind, fill, missing), indents


def _literal(lines: list[Line], sep: str) -> Table:
    rows = [fields.split(line.text, sep, True) if sep else letters(line.text) for line in lines]
    _check_one_grid(lines[:1] if any(rows) else [], sep)
    return Table(lines, rows, sep)


def _guessed(
    lines: list[Line], filled: list[Line], sep: str | None, kind: str, padding: bool
) -> Table:
    _check_one_grid(filled[:1], sep)
    if sep in (None, "|") and _is_markdown(filled):
        filled = [filled[0]._replace(place=filled[1].place), *filled[2:]]
        sep = "|"
    titles = [] if kind == "U" else list(takewhile(_is_above_numbers, filled[:-1]))
    filled = filled[len(titles) :]
    inner = [line for line in lines if filled[0].number < line.number < filled[-1].number]
    blank = [line for line in inner if line.text and not line.text.strip()]
    of_spaces = _rows_of_spaces(blank, filled, sep == "") if kind == "U" and not sep else []
    if kind == "U":
        _check_no_title(filled)
    is_guess = sep is None
    if sep is None and kind == "U":
        sep = fields.detect(
            filled, any(" " in line.text.rstrip() for line in filled) and bool(of_spaces), padding
        )
    elif sep is None:
        sep = fields.detect_for_numbers(filled, kind == "f")
    if sep:
        table = _separated(
            sorted(filled + [row for row in blank if sep == "\t" in row.text]), sep, padding
        )
    else:
        table = _packed(sorted(filled + of_spaces), kind != "U")
    if padding:
        _check_padding(table, is_guess)
    for title in titles:
        if (
            len(
                fields.trimmed(fields.split(title.text.strip("| "), sep))
                if sep
                else title.text.strip()
            )
            == table.width
        ):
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


def _rows_of_spaces(blank: list[Line], filled: list[Line], is_forced: bool) -> list[Line]:
    """Lines of spaces as wide as the grid, or wider if it has spaces for cells elsewhere."""
    if not blank:
        return []
    width = max(len(letters(line.text.rstrip())) for line in filled)
    is_maze = is_forced or any(" " in line.text.rstrip() for line in filled)
    return [line for line in blank if line.text[: width if is_maze else None] == " " * width]


def _packed(lines: list[Line], is_numeric: bool) -> Table:
    _check_one_grid(lines, "")
    # Spaces that indent a map may be cells, but tabs are not.
    margin = None if is_numeric else "\t"
    indent = min(len(line.text) - len(line.text.lstrip(margin)) for line in lines)
    texts = [line.text[indent:].rstrip(margin) for line in lines]
    width = max(len(letters(text.rstrip())) for text in texts)
    return Table(lines, [letters(text)[:width] for text in texts], "", indent)


def _separated(lines: list[Line], sep: str, padding: bool) -> Table:
    every = {line: fields.split(line.text, sep) for line in lines}
    rows = {line: fields.trimmed(row) for line, row in every.items()}
    # A spreadsheet writes a blank line as separators alone.
    kept = [line for line in lines if rows[line]]
    if padding and kept:
        kept = [line for line in lines if kept[0].number <= line.number <= kept[-1].number]
    _check_one_grid(kept, sep)
    skipped = min(next(x for x, cell in enumerate(row) if cell) for row in rows.values() if row)
    table = Table(kept, [rows[line][skipped:] for line in kept], sep, skipped)
    if (
        padding
        and sep != "|"
        and (len(kept), table.width) != (len(lines), max(map(len, every.values())))
    ):
        warn(
            f"empty rows or columns at the edges were dropped; to keep them, pass literal=True "
            f"with sep={sep!r}"
        )
    return table


def _check_one_grid(filled: list[Line], sep: str | None) -> None:
    found = blocks(filled)
    if not found:
        raise ParseError("found no cells; a grid needs at least one row", 1, 1)
    if len(found) > 1:
        raise found[1][0].error(
            f"{excerpt(found[1][0].text)} follows a blank line. If that is an empty row, pass "
            f"literal=True with fill= and sep={sep!r}; if a second grid starts here, read each "
            "block of gridgeom.split_blocks(text); if a title ends there, pass "
            f"skip={found[0][-1].number}"
        )


def _check_padding(table: Table, is_guess: bool) -> None:
    """Filling hides the signs that text was misread, so look for them."""
    lines, rows = table.lines, table.rows
    if len(lines) > 1 and lines[1].place > lines[0].place + 1 and min(map(len, rows)) < table.width:
        warn(
            "the blank lines were read as double spacing; if they are empty rows, pass "
            f"literal=True with sep={table.sep!r}"
        )
    # Among single digits, a row such as 456 has lost its separators.
    long = [
        y
        for y, row in enumerate(rows)
        if is_guess and table.sep and any(len(cell) > 1 for cell in row)
    ]
    if (
        long
        and table.width > 1
        and all(len(rows[y]) == 1 for y in long)
        and rows[long[0]][0].isdigit()
    ):
        raise lines[long[0]].error(
            f"other rows have {table.sep!r} between their digits, but this one has "
            f"{excerpt(rows[long[0]][0])}; mend it, or pass sep={table.sep!r} if that is one cell"
        )
