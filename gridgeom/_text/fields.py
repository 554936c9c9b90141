"""Splitting a row at its separator, and telling which separator a grid has."""

import csv
import re
from functools import lru_cache

from gridgeom._arrays.letters import is_one_letter, letters
from gridgeom._errors import excerpt
from gridgeom._text.paragraphs import Line

_QUOTED = '"(?:[^"]|"")*+"'
_NUMBER = re.compile(r"[-+−]?\d+(\.\d+)?(e[-+]?\d+)?", re.IGNORECASE)
SPREADSHEET = "\t", ",", ";"
_SEPARATORS = *SPREADSHEET, "|", " "


def split(text: str, sep: str, *, literal: bool = False) -> list[str]:
    """The fields of a row, with any quotes. Unless ``literal``, they lose their padding."""
    if '"' in text and text.count('"') % 2 == 0:
        fields = _field(sep, literal=literal).findall(text + sep)
    elif sep == " " and not literal:
        fields = text.split()
    else:
        fields = text.split(sep)
    if literal or not re.search("[ \t]", text):
        return fields
    return list(map(str.strip, fields))


def _field(sep: str, *, literal: bool) -> re.Pattern[str]:
    """Matches a field and the separator after it. Unless ``literal``, a space is any gap."""
    if sep == " " and not literal:
        return re.compile(rf"({_QUOTED}|\S+)\s")
    padding = "" if literal else " *"
    return re.compile(f"({padding}{_QUOTED}{padding}|.*?){re.escape(sep)}", re.DOTALL)


def unquoted(field: str) -> str:
    if field[:1] != '"' or not re.fullmatch(_QUOTED, field):
        return field
    row = next(csv.reader([field]))
    return row[0]


def records(lines: list[Line], sep: str | None) -> list[Line]:
    """The lines, joined where a quoted field holds a line end, if that makes a table of them."""
    if sep == "" or not any(line.text.count('"') % 2 for line in lines if '"' in line.text):
        return lines

    joined: list[Line] = []
    is_in_quotes = False
    for line in lines:
        if is_in_quotes:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text}\n{line.text}")
        else:
            joined.append(line._replace(place=len(joined)))
        if line.text.count('"') % 2:
            is_in_quotes = not is_in_quotes
    if is_in_quotes:
        return lines

    join_count = len(lines) - len(joined)
    for candidate in SPREADSHEET if sep is None else [sep]:
        rows = [split(line.text, candidate) for line in joined if line.text.strip()]
        is_rectangular = len(set(map(len, rows))) == 1
        is_table = is_rectangular and (sep is not None or len(rows[0]) > 1)
        if is_table and _count_line_ends_in_text(rows, candidate) == join_count:
            return joined
    return lines


def _count_line_ends_in_text(rows: list[list[str]], sep: str) -> int:
    """How many line ends are inside quoted fields that look like text."""
    # On a map, quotes that stand by themselves are cells.
    text_field = re.compile(rf'(?=.*\w)(?!"\s*(\n|{re.escape(sep)}).*\W"$){_QUOTED}', re.DOTALL)
    return sum(cell.count("\n") for row in rows for cell in row if text_field.fullmatch(cell))


def offset(text: str, sep: str, place: int) -> int:
    """Where a field starts in its row."""
    starts = [found.start() for found in _field(sep, literal=False).finditer(text + sep)]
    start = starts[place] if place < len(starts) else len(text)
    return len(text) - len(text[start:].lstrip(" "))


def trimmed(fields: list[str]) -> list[str]:
    """The fields without the empty ones at the end."""
    count = len(fields)
    while count and not fields[count - 1]:
        count -= 1
    return fields[:count]


@lru_cache(maxsize=1024)
def _kind(field: str) -> str:
    """What a field looks like: "empty", "plain", "symbol", "word" or "junk".

    It is plain if it is a letter, a number or anything in quotes, and a symbol if it is any other
    single character.
    """
    if not field:
        return "empty"
    if re.fullmatch(_QUOTED, field) or _NUMBER.fullmatch(field):
        return "plain"
    if is_one_letter(field):
        return "plain" if field[0].isalnum() else "symbol"
    return "word" if re.fullmatch(r"\w[^,;|\t]*", field) else "junk"


def _kinds(*rows: list[str]) -> set[str]:
    """The kinds of field in some rows. The empty fields at the end of a row do not count."""
    distinct: set[str] = set()
    for row in rows:
        distinct.update(trimmed(row))
    return set(map(_kind, distinct))


def single_letters(text: str) -> list[str] | None:
    """The cells of a row, if one of the separators divides it into two or more single letters."""
    for sep in _SEPARATORS:
        if sep not in text:
            continue
        row = split(text.strip(sep), sep)
        if len(row) > 1 and all(is_one_letter(unquoted(cell)) for cell in set(row)):
            return list(map(unquoted, row)) if '"' in text else row
    return None


def detect_for_numbers(lines: list[Line], *, is_float: bool) -> str:
    """Among numbers no separator can be a cell, so any that appears is the one."""
    text = "\n".join(line.text.strip() for line in lines)
    if '"' in text:
        # A separator inside quotes does not count.
        text = re.sub(r'"[^"\n]*"', "-", text)

    # Beside semicolons, or numbers with only a gap between them, commas are decimal commas.
    has_gaps = is_float and (" " in text or "\t" in text) and re.search(r"\d[ \t]+[-+−\d]", text)
    candidates = ";|\t " if has_gaps else ";|,\t "
    for sep in candidates:
        if sep in text:
            # Where both tabs and spaces stand between numbers, any gap is the separator.
            return " " if sep == "\t" and re.search(r"\S +\S", text) else sep

    # With no separator, each line is either one number or a row of digits.
    is_digits = text.replace("\n", "").isdigit()
    is_one_column = not is_digits and re.search(r"[-+−.]|inf|nan|true|false", text, re.IGNORECASE)
    # Tabs at the ends of the lines may stand beside empty cells, unless they only indent digits.
    tabs = {line.text.count("\t") for line in lines}
    indents = {len(line.text) - len(line.text.lstrip("\t")) for line in lines}
    if len(tabs) == 1 and tabs != {0} and (is_one_column or len(indents) > 1):
        return "\t"
    return " " if is_one_column else ""


def split_keeping_spaces(text: str, sep: str) -> list[str]:
    """The fields of a row that has no padding, though spaces may follow its last one."""
    *row, last = split(text, sep, literal=True)
    return [*row, last.rstrip(" ") or last[:1]]


def detect_among_spaces(lines: list[Line], given: str | None) -> str | None:
    """The separator of a table that pads no cell, and in which some cells are one space each."""
    candidates = [given] if given else [*SPREADSHEET, ", ", "|"]
    for sep in candidates:
        if sep not in lines[0].text or not any(_has_a_space_cell(line.text, sep) for line in lines):
            continue
        rows = [split_keeping_spaces(line.text, sep) for line in lines]
        cells = set().union(*rows)
        if " " not in cells or any(cell != cell.strip() for cell in cells - {" "}):
            continue
        counts = {len(trimmed(row)) for row in rows}
        is_rectangular = len(counts) == 1 and min(counts) > 1
        is_table = is_rectangular and not _kinds(*rows) & {"junk", "empty"}
        if sep == "|":
            is_table = is_table and _kinds(list(cells - {" "})) <= {"plain", "empty"}
        if is_table or given not in (None, "|"):
            return sep
    return None


def _has_a_space_cell(text: str, sep: str) -> bool:
    is_last = text.endswith(" ") and text.rstrip(" ").endswith(sep.rstrip(" "))
    return is_last or f"{sep} {sep}" in sep + text


def detect(lines: list[Line], *, has_row_of_spaces: bool, has_fill: bool) -> str:
    """The separator that stands between every two cells of every row, or "" if there is none.

    With a fill, short rows are expected, so a lone letter or number is a row like any other.
    """
    texts = [line.text.strip() for line in lines]
    longer = [text for text in texts if len(text) > 1]
    # One column of quoted cells may have a separator after each. If it has none, a lone comma is
    # one of its cells, so the tab comes first.
    for sep in "\t;,":
        if longer and all(re.fullmatch(_QUOTED, text.rstrip(sep)) for text in longer):
            return sep

    complaint = None
    for sep in _SEPARATORS:
        if any(sep in line.text for line in lines):
            rows = {line: split(line.text, sep) for line in lines}
            if _separates(sep, rows, has_row_of_spaces=has_row_of_spaces, has_fill=has_fill):
                return sep
            complaint = complaint or _odd_row(sep, rows)
    if complaint:
        raise complaint
    return " " if any("\t" in text for text in texts) else ""


def _separates(
    sep: str, rows: dict[Line, list[str]], *, has_row_of_spaces: bool, has_fill: bool
) -> bool:
    """Whether a character is the separator, judging by the fields that it would make."""
    filled = [row for row in rows.values() if any(row)]
    counts = [len(row) - row.count("") for row in filled]
    kinds = _kinds(*filled)
    is_sparse = max(counts, default=0) < 2 or (min(counts) < 2 and not has_fill)
    has_blanks = "empty" in kinds or len(filled) < len(rows)

    if sep in ",;" and kinds and (is_sparse or (has_blanks and "symbol" in kinds)):
        return _commas_separate(sep, rows, kinds, has_fill=has_fill)
    if is_sparse or "junk" in kinds:
        return False
    if sep == "|":
        # Both borders of a table are fine, but only if every row has the same ones.
        borders = {(row[0] == "", row[-1] == "") for row in rows.values()}
        no_gaps = all("" not in row[1:-1] for row in filled) and len(filled) == len(rows)
        return kinds <= {"plain", "empty"} and len(borders) == 1 and no_gaps
    if "word" in kinds:
        return sep in SPREADSHEET and not _odd_row(sep, rows)
    if sep == " " and "symbol" in kinds:
        texts = [line.text for line in rows]
        return not has_row_of_spaces and _spaces_separate(texts, counts)
    return True


def _commas_separate(
    sep: str, rows: dict[Line, list[str]], kinds: set[str], *, has_fill: bool
) -> bool:
    """Commas or semicolons among symbols may be part of a map, unless it would then be ragged."""
    field_counts = set(map(len, rows.values()))
    if kinds & {"word", "junk"} or len(field_counts) > 1 or len(rows) < 2:
        return False
    widths = {len(letters(line.text)) for line in rows}
    stripped_widths = {len(letters(line.text.rstrip(" "))) for line in rows}
    if len(widths) > 1 and len(stripped_widths) > 1:
        return True
    if has_fill:
        first_with_sep = next(line for line in rows if sep in line.text)
        raise first_with_sep.error(
            f"{sep!r} could be a separator or a cell; pass sep={sep!r} if it is a separator, "
            "or sep='' if each character is a cell"
        )
    return False


def _spaces_separate(texts: list[str], cell_counts: list[int]) -> bool:
    """Spaces among symbols may be a maze's corridors, unless they are even or the rows ragged."""
    if len(set(cell_counts)) != 1:
        return False
    gaps = {gap for text in texts for gap in re.findall(r"(?<=\S)\s++(?=\S)", text)}
    indents = {len(text) - len(text.lstrip()) for text in texts}
    is_even = len(gaps) == len(indents) == 1 and (gaps == {" "} or cell_counts[0] > 2)
    is_ragged = min(map(len, texts)) < max(len(text.rstrip()) for text in texts)
    return is_even or is_ragged


def _odd_row(sep: str, rows: dict[Line, list[str]]) -> Exception | None:
    """The error for letters or numbers that are separated in most rows but not in all."""
    filled = [line for line, row in rows.items() if any(row)]
    usual_kinds = {"plain"} if sep == "|" else {"plain", "empty"}
    odd = []
    for line in filled:
        row = rows[line]
        cell_count = len(row) - row.count("")
        if cell_count < 2 or not _kinds(row) <= usual_kinds:
            odd.append(line)
    if not odd or 2 * len(odd) >= len(filled):
        return None

    line = odd[0]
    row = rows[line]
    place = next((k for k, field in enumerate(row) if _kind(field) != "plain"), 0)
    if_title = f"skip={line.number} if it is a title, " if line == filled[0] else ""
    return line.error(
        f"most rows have {sep!r} between every two cells, but this one has "
        f"{excerpt(unquoted(row[place]))}; mend it, or pass {if_title}sep={sep!r} if that is one "
        "cell, or sep='' if each character is one",
        offset(line.text, sep, place),
    )
