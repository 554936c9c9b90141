"""Splitting a row at its separator, and telling which separator a grid has."""

from __future__ import annotations

import csv
import re
from bisect import bisect_left
from functools import lru_cache

from gridgeom._arrays.letters import letters
from gridgeom._errors import excerpt, warn
from gridgeom._text.lines import Line

# csv does not say which fields it unquoted, so this is put after their quotes. Like the other
# control characters below, it cannot be in cleaned text.
QUOTED = "\1"
_NUMBER = re.compile(r"[-+−]?\d+(\.\d+)?(e[-+]?\d+)?", re.IGNORECASE)
_SPREADSHEET = "\t", ",", ";"


def split(text: str, sep: str, literal: bool = False) -> list[str]:
    """The fields of a row. Unless ``literal``, they lose their padding, and a space is any gap."""
    is_gap = sep == " " and not literal
    if '"' not in text or text.count('"') % 2:
        fields = text.split(None if is_gap else sep)
    else:
        # csv takes a separator of one character, and skips spaces but not tabs.
        text = re.sub('"+', r"\g<0>" + QUOTED, text)
        stand_in = sep if len(sep) == 1 else "\2"
        text = text.replace("\t", " \3 ") if is_gap else text.replace(sep, stand_in)
        row = next(csv.reader([text], delimiter=stand_in, skipinitialspace=not literal))
        kept = [field for field in row if not is_gap or field not in ("", "\3")]
        fields = [field.replace("\2", sep).replace(" \3 ", "\t") for field in kept]
    return fields if literal or not re.search("[ \t]", text) else list(map(str.strip, fields))


def offset(text: str, sep: str, place: int) -> int:
    """Where a field starts in its row."""
    start = bisect_left(
        range(len(text)), True, key=lambda k: len(split(text[:k] + "x", sep)) > place
    )
    return len(text) - len(text[start:].lstrip(" "))


def trimmed(fields: list[str]) -> list[str]:
    """The fields without the empty ones at the end."""
    return fields[: next((k for k in range(len(fields), 0, -1) if fields[k - 1]), 0)]


@lru_cache(maxsize=1024)
def _kind(field: str) -> str:
    """What a field looks like. It is plain if it is a letter, a number or anything in quotes."""
    bare = field.replace(QUOTED, "")
    if (
        not field
        or (field.endswith(QUOTED) and field[0] in '"' + QUOTED)
        or _NUMBER.fullmatch(bare)
    ):
        return "plain" if field else "empty"
    if len(letters(bare)) == 1:
        return "plain" if bare[0].isalnum() else "symbol"
    return "word" if re.fullmatch(r"\w[^,;|\t]*", field) else "junk"


def _kinds(*rows: list[str]) -> set[str]:
    return set(map(_kind, set().union(*map(trimmed, rows))))


def detect_for_numbers(lines: list[Line], is_float: bool) -> str:
    """Among numbers no separator can be a cell, so any that appears is the one."""
    text = re.sub(r'"[^"\n]*"', "-", "\n".join(line.text.strip() for line in lines))
    # Beside semicolons, or numbers with only a gap between them, commas are decimal commas.
    has_gaps = is_float and re.search(r"\d[ \t]+[-+−\d]", text)
    for sep in ";|\t " if has_gaps else ";|,\t ":
        if sep in text:
            return " " if sep == "\t" and re.search(r"\S +\S", text) else sep
    is_one_column = re.search(r"[-+−.]|inf|nan", text, re.IGNORECASE)
    return " " if is_one_column else ""


def detect(lines: list[Line], has_row_of_spaces: bool, padding: bool) -> str:
    """The separator that stands between every two cells of every row, or "" if there is none.

    With ``padding``, short rows are expected, so a lone letter or number is a row like any other.
    """
    longer = [text.rstrip(",;") for line in lines if len(text := line.text.strip()) > 1]
    if longer and all(re.fullmatch('"([^"]|"")*+"', text) for text in longer):
        return ";" if lines[0].text.rstrip().endswith(";") else ","
    complaint = None
    for sep in (*_SPREADSHEET, "|", " "):
        if any(sep in line.text for line in lines):
            rows = {line: split(line.text, sep) for line in lines}
            if _separates(sep, rows, has_row_of_spaces, padding):
                return sep
            complaint = complaint or _odd_row(sep, rows)
    if complaint:
        raise complaint
    return " " if any("\t" in line.text.strip() for line in lines) else ""


def _separates(
    sep: str, rows: dict[Line, list[str]], has_row_of_spaces: bool, padding: bool
) -> bool:
    filled, texts = [row for row in rows.values() if any(row)], [line.text for line in rows]
    counts, kinds = [len(row) - row.count("") for row in filled], _kinds(*filled)
    is_sparse = max(counts, default=0) < 2 or (min(counts) < 2 and not padding)
    has_blanks = "empty" in kinds or len(filled) < len(rows)
    if sep in ",;" and kinds and (is_sparse or (has_blanks and "symbol" in kinds)):
        # Commas among symbols may be part of a map. They are not if its rows would then be ragged.
        if kinds & {"word", "junk"} or len(set(map(len, rows.values()))) > 1 or len(rows) < 2:
            return False
        if all(len({len(letters(text.rstrip(end))) for text in texts}) > 1 for end in ("", " ")):
            return True
        if padding:
            warn(f"{sep!r} was read as a cell; pass sep={sep!r} if it is none, or else sep=''")
        return False
    if is_sparse or "junk" in kinds:
        return False
    if sep == "|":
        # Both borders of a table are fine, but only if every row has the same ones.
        borders = {(row[0] == "", row[-1] == "") for row in rows.values()}
        no_gaps = all("" not in row[1:-1] for row in filled) and len(filled) == len(rows)
        return kinds <= {"plain", "empty"} and len(borders) == 1 and no_gaps
    if "word" in kinds:
        return sep in _SPREADSHEET and not _odd_row(sep, rows)
    if sep != " " or "symbol" not in kinds:
        return True
    # Spaces among symbols may be a maze's corridors, unless they are even or the rows are ragged.
    gaps = {gap for text in texts for gap in re.findall(r"(?<=\S)\s++(?=\S)", text)}
    indents = {len(text) - len(text.lstrip()) for text in texts}
    is_even = len(gaps) == len(indents) == 1 and (gaps == {" "} or counts[0] > 2)
    is_ragged = min(map(len, texts)) < max(len(text.rstrip()) for text in texts)
    return not has_row_of_spaces and len(set(counts)) == 1 and (is_even or is_ragged)


def _odd_row(sep: str, rows: dict[Line, list[str]]) -> Exception | None:
    """The error for letters or numbers that are separated in most rows but not in all."""
    filled = [line for line, row in rows.items() if any(row)]
    usual = {"plain"} if sep == "|" else {"plain", "empty"}
    odd = [line for line in filled if sum(map(bool, rows[line])) < 2 or _kinds(rows[line]) - usual]
    if not odd or 2 * len(odd) >= len(filled):
        return None
    line, row = odd[0], rows[odd[0]]
    place = next((k for k, field in enumerate(row) if _kind(field) != "plain"), 0)
    return line.error(
        f"most rows have {sep!r} between every two cells, but this one has "
        f"{excerpt(row[place].replace(QUOTED, ''))}; mend it, or pass "
        + (f"skip={line.number} if it is a title, " if line == filled[0] else "")
        + f"sep={sep!r} if that is one cell, or sep='' if each character is one",
        offset(line.text, sep, place),
    )
