"""The lines above a grid: which they are, and what they say about it."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from gridgeom._errors import ParseError, excerpt
from gridgeom._text import fields
from gridgeom._text.paragraphs import Line
from gridgeom._text.rasters import keyword_in
from gridgeom._text.rows import BOOLEAN, REAL, Missing

_SIZE = re.compile(r"\s*([0-9]{1,9}) *([x×,;\t ]) *([0-9]{1,9})[\s,;]*")
# A number, or what a program writes in place of one.
_VALUE = re.compile(
    rf"{REAL.pattern}|({BOOLEAN.pattern})+|#?n/?a|null|none|#\S*[!?]", re.IGNORECASE
)
_COMMENT_OR_TITLE = re.compile(r"([#!%;/])(?!.*\1 *$)(.*?[^\W\d_]){2}|\W*[A-Z][a-z]{2}")
_BETWEEN_FIELDS = re.compile(r"[,;|\t]")
_NAME = re.compile(r"[\W_]*[^\W\d_]")
_WORD = re.compile(r"\b[^\W\d_]{2}")


class _Shape(NamedTuple):
    """What a row of values has in common with a damaged one."""

    has_separators: bool
    # The number of its fields, or if it has only one, of its characters.
    size: int
    is_packed: bool


def above_numbers(filled: list[Line], missing: Missing) -> list[Line]:
    """The header's lines. A spreadsheet writes a blank line among them as separators alone."""
    count = 0
    # The last row may be long, so its shape is found only if it is needed, and only once.
    last_shape = cache(lambda: _shape_of_row(filled[-1]))
    for line_count, (line, next_line) in enumerate(pairwise(filled), start=1):
        if not parts_of(line):
            continue
        is_header = keyword_in(line.text) or _is_names(line, missing)
        if not is_header and _is_mostly_words(line, missing):
            # If it has the shape of the next row or of the last, it is a damaged row.
            is_header = _shape_of(line) not in (_shape_of_row(next_line), last_shape())
        if not is_header:
            break
        count = line_count
    return filled[:count]


def _is_names(line: Line, missing: Missing) -> bool:
    parts = parts_of(line)
    # One word again and again, as in "NA,NA", stands for cells with no value.
    are_words = all(map(_NAME.match, parts)) and len(set(parts)) > 1
    return are_words and not _count_values(parts, missing)


def _is_mostly_words(line: Line, missing: Missing) -> bool:
    if not _WORD.search(line.text):
        return False
    parts = parts_of(line)
    most_values = 0 if _BETWEEN_FIELDS.search(line.text) else len(parts) // 2
    return _count_values(parts, missing) <= most_values


def _count_values(parts: list[str], missing: Missing) -> int:
    return sum(bool(_VALUE.fullmatch(part)) or part in missing for part in parts)


def _shape_of(line: Line) -> _Shape:
    count = len(parts_of(line))
    has_separators = bool(_BETWEEN_FIELDS.search(line.text))
    size = count if count > 1 else len(line.text)
    return _Shape(has_separators, size, is_packed=count == 1)


def _shape_of_row(line: Line) -> _Shape | None:
    """It is None for a line that is no row of values, or is one number that is not all digits."""
    parts = parts_of(line)
    is_row = parts[0].isdigit() if len(parts) == 1 else any(map(_VALUE.fullmatch, parts))
    return _shape_of(line) if is_row and not keyword_in(line.text) else None


def parts_of(line: Line) -> list[str]:
    """A line's fields that are not empty, or its words if it has no separator but spaces."""
    has_separators = _BETWEEN_FIELDS.search(line.text)
    pattern = r'[^\s,;|"][^,;|"\t]*' if has_separators else r'[^\s"]+'
    return [part.strip() for part in re.findall(pattern, line.text)]


def check_no_titles(lines: list[Line]) -> None:
    """Among rows of characters that differ in length, find one that is a comment or a title."""
    first, *others = lines
    rest = "".join(line.text for line in others)
    first_has_word = re.search("[a-z]{3}", first.text, re.IGNORECASE)
    if first_has_word and not rest.isalpha() and not _WORD.search(rest):
        odd = [first]
    else:
        odd = [line for line in lines if _COMMENT_OR_TITLE.match(line.text)]
    # If every line looks like that, they are rows of letters in both cases.
    if 0 < len(odd) < len(lines):
        raise odd[0].error(
            f"{excerpt(odd[0].text)} could be a title or a row; pass skip= to pass over lines at "
            "the top, comment= for those with a prefix, or literal=True if it is a row"
        )


def check_no_labels(filled: list[Line], sep: str | None, *, is_text: bool, has_fill: bool) -> None:
    """pandas writes a row and a column of labels, and leaves the corner between them empty."""
    first = filled[0].text[0]
    if len(filled) < 2 or sep not in (None, first):
        return
    if first == " ":
        _check_no_printed_labels(filled, is_text=is_text)
    elif first in fields.SPREADSHEET:
        _check_no_saved_labels(filled, first, is_text=is_text, has_fill=has_fill)


def _check_no_saved_labels(filled: list[Line], sep: str, *, is_text: bool, has_fill: bool) -> None:
    top = fields.split(filled[0].text, sep)[1:]
    rows = [fields.split(line.text, sep) for line in filled[1:]]
    side = [row[0] for row in rows]
    if any(len(row) != len(top) + 1 for row in rows) or not _are_labels(top + side):
        return
    is_counted = _is_counted(side) and (len(side) > 1 or _is_counted(top))
    could_be_row = is_text or all(map(_VALUE.fullmatch, top))
    are_distinct = len(set(top)) == len(top) and len(set(side)) == len(side)
    # Labels seldom repeat, and with a fill an empty cell is nothing odd.
    if could_be_row and not is_counted and (has_fill or not are_distinct):
        return
    as_cells = f"literal=True, sep={sep!r} and a fill" if is_counted else "fill="
    if_cells = f"pass {as_cells}" if could_be_row else None
    raise _labels_error(filled[0], sep, skip=filled[0].number, if_cells=if_cells)


def _check_no_printed_labels(filled: list[Line], *, is_text: bool) -> None:
    """In print, each column ends where its name does, and the corner is blank."""
    names = list(re.finditer(r"\S+", filled[0].text))
    label, *cells = re.finditer(r"\S+", filled[-1].text)
    is_aligned = {cell.end() for cell in cells} <= {name.end() for name in names}
    is_flush = not any(line.text.startswith(" ") for line in filled[1:])
    if not is_aligned or not is_flush or label.end() >= names[0].start():
        return
    side = [line.text.split(maxsplit=1)[0] for line in filled[1:]]
    if is_text:
        # Letters may stand anywhere in a picture, so only 0, 1, 2 and so on are taken for labels.
        if _is_counted(side) and _are_labels([name[0] for name in names]):
            raise _labels_error(filled[0], " ", skip=filled[0].number, if_cells="pass sep=''")
    elif cells:
        # If the column of labels has a name, that has a line to itself.
        has_name = side[0] == filled[1].text.strip()
        last_above = filled[1] if has_name else filled[0]
        raise _labels_error(filled[0], " ", skip=last_above.number, if_cells=None)


def _are_labels(texts: list[str]) -> bool:
    return all(re.search(r"\w", text) and "\t" not in text for text in texts)


def _is_counted(labels: list[str]) -> bool:
    """Whether they are 0, 1, 2 and so on."""
    return labels == list(map(str, range(len(labels))))


def _labels_error(top: Line, sep: str, *, skip: int, if_cells: str | None) -> ParseError:
    return top.error(
        "the first cell is empty, so the first row and column look like labels; pass "
        f"skip=({skip}, 1), sep={sep!r} to drop them, or "
        f"{if_cells or 'give that cell a value'} if they are cells"
    )


def stated_size(line: Line) -> tuple[list[int], str]:
    """The numbers of a line such as ``2 3`` or ``3x2``, ascending, and the sign between them."""
    found = _SIZE.fullmatch(line.text)
    if not found:
        return [], ""
    first, sign, second = found.groups()
    return sorted([int(first), int(second)]), sign
