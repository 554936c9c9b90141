"""Splitting a row at its separator, and telling which separator a grid has."""

from __future__ import annotations

import re
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

from gridgeom._errors import excerpt
from gridgeom._text.letters import letters
from gridgeom._text.lines import Line

_NUMBER = re.compile(r"[-+−]?(\d+(\.\d+)?(e[-+]?\d+)?)", re.IGNORECASE)
_WORD = re.compile(r"\w[^,;|\t]*")
_SPREADSHEET = ("\t", ",", ";")


class Kind(Flag):
    """What a field looks like."""

    PLAIN = auto()  # a letter, a number, or anything in quotes
    SYMBOL = auto()
    WORD = auto()
    EMPTY = auto()
    JUNK = auto()


def split(text: str, sep: str) -> list[str]:
    """The fields of a row, unpadded but still in their quotes. A space stands for any gap."""
    if '"' in text:
        return [field.strip() for _, field in located(text, sep)]
    if sep == " ":
        return text.split()
    fields = text.split(sep)
    return [field.strip() for field in fields] if " " in text or "\t" in text else fields


def located(text: str, sep: str) -> list[tuple[int, str]]:
    """Each field with the offset at which it starts."""
    if sep == " ":
        return [(m.start(), m[0]) for m in re.finditer(r'"(?:[^"]|"")*"(?!\S)|\S+', text)]
    pad, end = " " if sep == "\t" else " \t", re.escape(sep)
    quoted = re.compile(rf'[{pad}]*"(?:[^"]|"")*"[{pad}]*(?={end}|$)')
    fields, start = [], 0
    while start <= len(text):
        match = quoted.match(text, start)
        stop = match.end() if match else text.find(sep, start)
        field = text[start : len(text) if stop < 0 else stop]
        fields.append((start + len(field) - len(field.lstrip()), field))
        start += len(field) + len(sep)
    return fields


def is_quoted(field: str) -> bool:
    return (
        len(field) > 1 and field[0] == field[-1] == '"' and '"' not in field[1:-1].replace('""', "")
    )


def unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if is_quoted(field) else field


@lru_cache(maxsize=1024)
def _kind(field: str) -> Kind:
    if not field:
        return Kind.EMPTY
    if len(letters(field)) == 1:
        return Kind.PLAIN if field[0].isalnum() else Kind.SYMBOL
    if is_quoted(field) or _NUMBER.fullmatch(field):
        return Kind.PLAIN
    return Kind.WORD if _WORD.fullmatch(field) else Kind.JUNK


def _kinds(fields: list[str]) -> Kind:
    return reduce(or_, map(_kind, set(fields)), Kind(0))


def trimmed(fields: list[str]) -> list[str]:
    """The fields without the empty ones at the end."""
    stop = len(fields)
    while stop and not fields[stop - 1]:
        stop -= 1
    return fields[:stop]


def detect_for_numbers(rows: list[Line]) -> str:
    """Among numbers no separator can be a cell, so any that appears is the one."""
    text = "\n".join(row.text.strip() for row in rows)
    if '"' in text:
        text = re.sub(r'"[^"\n]*"', "-", text)
    # Semicolons come before commas, which may then be decimal commas and are reported as such.
    for sep in (";", "|", ",", "\t", " "):
        if sep in text:
            return " " if sep == "\t" and re.search(r"\S +\S", text) else sep
    is_one_column = re.search(r"[-+−.]|inf|nan", text, re.IGNORECASE)
    return " " if is_one_column else ""


def detect(rows: list[Line], has_row_of_spaces: bool, padding: bool) -> str:
    """The separator that stands between every two cells of every row, or "" if there is none.

    With ``padding``, short rows are expected, so a lone letter or number is a row like any other.
    """
    if _is_one_quoted_column(rows):
        return ";" if rows[0].text.rstrip().endswith(";") else ","
    complaint = None
    for sep in (*_SPREADSHEET, "|", " "):
        if not any(sep in row.text for row in rows):
            continue
        split_rows = [(row, split(row.text, sep)) for row in rows]
        if _separates(sep, split_rows, has_row_of_spaces, padding):
            return sep
        complaint = complaint or _odd_row(sep, split_rows)
    if complaint:
        raise complaint
    return " " if any("\t" in row.text.strip() for row in rows) else ""


def _is_one_quoted_column(rows: list[Line]) -> bool:
    longer = [text.rstrip(",;") for row in rows if len(text := row.text.strip()) > 1]
    return bool(longer) and all(map(is_quoted, longer))


def _separates(
    sep: str, rows: list[tuple[Line, list[str]]], has_row_of_spaces: bool, padding: bool
) -> bool:
    filled = [fields for _, fields in rows if any(fields)]
    counts = [len(fields) - fields.count("") for fields in filled]
    if max(counts, default=0) < 2 or (min(counts) < 2 and not padding):
        return False
    kinds = reduce(or_, (_kinds(trimmed(fields)) for fields in filled))
    if sep == "|":
        # Both borders of a table are fine, but only if every row has the same ones.
        borders = {(fields[0] == "", fields[-1] == "") for _, fields in rows}
        no_gaps = all("" not in fields[1:-1] for _, fields in rows) and len(filled) == len(rows)
        return kinds in Kind.PLAIN | Kind.EMPTY and len(borders) == 1 and no_gaps
    if kinds in Kind.PLAIN | Kind.EMPTY:
        return True
    if Kind.JUNK in kinds:
        return False
    if Kind.WORD in kinds:
        return sep in _SPREADSHEET and not _odd_row(sep, rows)
    if sep != " ":
        # Commas among symbols may be part of a map.
        return sep == "\t" or (Kind.EMPTY not in kinds and len(filled) == len(rows))
    texts = [row.text for row, _ in rows]
    if has_row_of_spaces or len(set(counts)) > 1:
        return False
    gaps = {gap for text in texts for gap in re.findall(r"(?<=\S)\s+(?=\S)", text)}
    indents = {len(text) - len(text.lstrip()) for text in texts}
    width = max(len(text.rstrip()) for text in texts)
    is_even = len(gaps) == len(indents) == 1 and (gaps == {" "} or counts[0] > 2)
    return is_even or any(len(text) < width for text in texts)


def _odd_row(sep: str, rows: list[tuple[Line, list[str]]]) -> Exception | None:
    """The error for letters or numbers that are separated in most rows but not in all."""
    filled = [(row, fields) for row, fields in rows if any(fields)]
    odd = [
        (row, fields)
        for row, fields in filled
        if len(fields) - fields.count("") < 2
        or _kinds(trimmed(fields)) not in Kind.PLAIN | (Kind(0) if sep == "|" else Kind.EMPTY)
    ]
    if not odd or 2 * len(odd) >= len(filled):
        return None
    row = odd[0][0]
    offset, found = next(
        (each for each in located(row.text, sep) if _kind(each[1].strip()) != Kind.PLAIN),
        (0, row.text),
    )
    return row.error(
        f"most rows have {sep!r} between every two cells, but this one has {excerpt(found)}; "
        f"mend the row, or pass sep={sep!r} to keep it as one cell, or sep='' for one character "
        "a cell",
        offset,
    )
