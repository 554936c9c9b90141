"""The lines above a grid: which they are, and what they say about it."""

import re

from gridgeom._errors import ParseError, excerpt
from gridgeom._text import fields
from gridgeom._text.paragraphs import Line
from gridgeom._text.rasters import KEYWORD
from gridgeom._text.rows import BOOLEAN, REAL, Missing

_SIZE = re.compile(r"\s*([0-9]{1,9}) *([x×,;\t ]) *([0-9]{1,9})[\s,;]*")
# A number, or what a program writes in place of one.
_VALUE = re.compile(rf"{REAL.pattern}|{BOOLEAN.pattern}|#?n/?a|null|none|#\S*[!?]", re.IGNORECASE)
_COMMENT_OR_TITLE = re.compile(r"([#!%;/])(?!.*\1 *$)(.*?[^\W\d_]){2}|\W*[A-Z][a-z]{2}")
_BETWEEN_FIELDS = re.compile(r"[,;|\t]")
_NAME = re.compile(r"[\W_]*[^\W\d_]")
_WORD = re.compile(r"\b[^\W\d_]{2}")


def above_numbers(filled: list[Line], missing: Missing) -> list[Line]:
    """The header's lines. A spreadsheet writes a blank line among them as separators alone."""
    count = 0
    for place, line in enumerate(filled[:-1], start=1):
        if parts_of(line):
            if not _is_header(line, [filled[place], filled[-1]], missing):
                break
            count = place
    return filled[:count]


def _is_header(line: Line, below: list[Line], missing: Missing) -> bool:
    """Whether a line can be neither a row like those below it, nor a damaged one."""
    if KEYWORD.fullmatch(line.text):
        return True
    parts = parts_of(line)
    values = sum(bool(_VALUE.fullmatch(part)) or part in missing for part in parts)
    # One word again and again, as in "NA,NA", stands for cells with no value.
    are_names = not values and len(set(parts)) > 1 and all(map(_NAME.match, parts))
    if are_names:
        return True
    most_values = 0 if _BETWEEN_FIELDS.search(line.text) else len(parts) // 2
    is_title = values <= most_values and bool(_WORD.search(line.text))
    return is_title and not any(_is_shaped_like(line, row) for row in below)


def _is_shaped_like(line: Line, row: Line) -> bool:
    """Whether a row has values, and a line has as many cells as it has."""
    cells = parts_of(row)
    if len(cells) == 1:
        return cells[0].isdigit() and len(line.text) == len(row.text)
    has_values = any(map(_VALUE.fullmatch, cells)) and not KEYWORD.fullmatch(row.text)
    return has_values and len(parts_of(line)) == len(cells)


def parts_of(line: Line) -> list[str]:
    is_table = _BETWEEN_FIELDS.search(line.text)
    return list(
        map(str.strip, re.findall(r'[^\s,;|"][^,;|"\t]*' if is_table else r'[^\s"]+', line.text))
    )


def check_no_titles(lines: list[Line]) -> None:
    """Among rows of characters that differ in length, find one that is a comment or a title."""
    first, *others = lines
    rest = "".join(line.text for line in others)
    has_the_only_word = re.search("[a-z]{3}", first.text, re.I) and not (
        rest.isalpha() or _WORD.search(rest)
    )
    odd = [line for line in lines if _COMMENT_OR_TITLE.match(line.text)]
    odd = [first] if has_the_only_word else odd
    # If every line looks like that, they are rows of letters in both cases.
    if 0 < len(odd) < len(lines):
        raise odd[0].error(
            f"{excerpt(odd[0].text)} could be a title or a row; pass skip= to pass over lines at "
            "the top, comment= for those with a prefix, or literal=True if it is a row"
        )


def check_no_labels(filled: list[Line], sep: str | None, *, is_text: bool, padding: bool) -> None:
    """pandas writes a row and a column of labels, and leaves the corner between them empty."""
    first = filled[0].text[0]
    if len(filled) < 2 or sep not in (None, first):
        return
    if first == " ":
        _check_no_printed_labels(filled, is_text=is_text)
    elif first in fields.SPREADSHEET:
        _check_no_saved_labels(filled, first, is_text=is_text, padding=padding)


def _check_no_saved_labels(filled: list[Line], sep: str, *, is_text: bool, padding: bool) -> None:
    top = fields.split(filled[0].text, sep)[1:]
    rows = [fields.split(line.text, sep) for line in filled[1:]]
    side = [row[0] for row in rows]
    if any(len(row) != len(top) + 1 for row in rows) or not (
        _are_labels(top) and _are_labels(side)
    ):
        return
    is_counted = _is_counted(side) and (len(side) > 1 or _is_counted(top))
    could_be_row = is_text or all(map(_VALUE.fullmatch, top))
    # With a fill, an empty cell is nothing odd.
    if padding and could_be_row and not is_counted:
        return
    as_cells = f"literal=True, sep={sep!r} and a fill" if is_counted else "fill="
    raise _labels_error(filled[0], filled[0], sep, f"pass {as_cells}" if could_be_row else None)


def _check_no_printed_labels(filled: list[Line], *, is_text: bool) -> None:
    """In print, each column ends where its name does, and the corner is blank."""
    names = list(re.finditer(r"\S+", filled[0].text))
    label, *cells = re.finditer(r"\S+", filled[-1].text)
    is_aligned = {cell.end() for cell in cells} <= {name.end() for name in names}
    if not is_aligned or label.start() > 0 or label.end() >= names[0].start():
        return
    side = [line.text.split(maxsplit=1)[0] for line in filled[1:]]
    # Letters may stand anywhere in a picture, so among them only labels that count are believed.
    if (_is_counted(side) and _are_labels([name[0] for name in names])) if is_text else cells:
        # The name of the column of labels has a line to itself.
        has_own_line = not is_text and side[0] == filled[1].text.strip()
        raise _labels_error(
            filled[0], filled[has_own_line], " ", "pass sep=''" if is_text else None
        )


def _are_labels(texts: list[str]) -> bool:
    return len(set(texts)) == len(texts) and all(
        re.search(r"\w", text) and "\t" not in text for text in texts
    )


def _is_counted(labels: list[str]) -> bool:
    return labels == list(map(str, range(len(labels))))


def _labels_error(top: Line, last_above: Line, sep: str, if_cells: str | None) -> ParseError:
    return top.error(
        "the first cell is empty, so the first row and column look like labels; pass "
        f"skip=({last_above.number}, 1), sep={sep!r} to drop them, or "
        f"{if_cells or 'give that cell a value'} if they are cells"
    )


def stated_size(line: Line) -> tuple[list[int], str]:
    """The numbers of a line such as ``2 3`` or ``3x2``, ascending, and the sign between them."""
    found = _SIZE.fullmatch(line.text)
    return (sorted([int(found[1]), int(found[3])]), found[2]) if found else ([], "")
