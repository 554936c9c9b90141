"""Finding a grid's rows in text, by the rules that the manual gives under "Input forms"."""

import csv
import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from numbers import Real

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array, Bools
from gridgeom._arrays.letters import composed, letters
from gridgeom._arrays.values import fitted
from gridgeom._errors import ParseError, excerpt
from gridgeom._limits import at_least
from gridgeom._text import fields, headers
from gridgeom._text.blank_lines import check_one_grid, no_cells
from gridgeom._text.files import clean
from gridgeom._text.numbers import plain_numbers
from gridgeom._text.options import Arrange, Options
from gridgeom._text.paragraphs import Line, numbered
from gridgeom._text.rasters import Keywords
from gridgeom._text.rows import Table
from gridgeom._text.separated import check_short_rows, separated

# Spreadsheets name their separator above the rows, and to_text its sign for a missing cell.
_HINT = re.compile(r'"?sep=([,;|\t])"?\s*|missing=(·)[\s,;]*')
_MARKDOWN_RULE = re.compile(r"(?=.*(:|--)) *\|? *:?-+:? *(\| *:?-+:? *)+\|? *")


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
) -> tuple[Array, Bools | None]:
    """The cells, and which of them exist, if any is missing."""
    kind = np.dtype(dtype)
    if kind.kind not in "Uiufb":
        raise TypeError(f"dtype must be str, bool, or an integer or float type, not {kind}")
    if sep is not None and (not isinstance(sep, str) or set(sep) & set('"\r\n')):
        raise ValueError(f"sep must be None, or a string without quotes or line ends, not {sep!r}")
    if comment == "" or missing == "" or not isinstance(missing, str | Real | None):
        raise ValueError("comment and missing must hold a character, or missing be a number")
    fill = fill if fill is None else fitted(fill, kind)
    signs = () if missing is None else (composed(missing) if isinstance(missing, str) else missing,)
    above, left = (at_least(0, n, "skip") for n in (skip if isinstance(skip, tuple) else (skip, 0)))
    lines = numbered(text := clean(text), skip=above, comment=comment)
    lines = fields.records(lines, sep or "" if literal else sep)
    try:
        options = Options(sep, kind, signs, fill is not None, left, arrange)
        filled, options = (lines, options) if literal else _after_the_header(lines, options)
        # A header holds good even if skip= or comment= passes over it.
        above = filled[0].number - 1 if filled and kind.kind != "U" else 0
        keywords = Keywords(text.split("\n", above)[:above] if above else [])
        options = replace(options, missing=(*options.missing, *keywords.no_data))
        if literal:
            table = _literal(lines, sep or "", left)
        else:
            run_on = keywords.run_on(filled) if options.sep in (None, " ") and not left else None
            table = (
                run_on or _under_a_size(lines, filled, options) or _table(lines, filled, options)
            )
            table = arrange.centered(table) if arrange else table
        array, exists = table.to_array(kind, fill, options.missing)
    except csv.Error as error:
        raise ParseError(str(error), 1, 1) from None
    keywords.check_size(nrows=len(array), ncols=table.width + left)
    return array, keywords.without_no_data(array, exists)


def _literal(lines: list[Line], sep: str, left: int) -> Table:
    lines = lines[:-1] if lines and not lines[-1].text else lines
    rows = [fields.split(line.text, sep, True) if sep else letters(line.text) for line in lines]
    rows = [row[left:] for row in rows]
    if not any(rows):
        raise no_cells()
    return Table(lines, rows, sep, left)


def _after_the_header(lines: list[Line], given: Options) -> tuple[list[Line], Options]:
    """The lines under any header that are not blank, and the options with what it adds."""
    if not (filled := [line for line in lines if line.text.strip()]):
        raise no_cells()
    sep = given.sep
    missing = given.missing
    is_text = given.dtype.kind == "U"
    while len(filled) > 1 and (hint := _HINT.fullmatch(filled[0].text)):
        sep = hint[1] if sep is None else sep
        missing = (*missing, "·") if hint[2] else missing
        del filled[0]
    if sep in (None, "|") and _is_markdown(filled):
        filled = [filled[0]._replace(place=filled[1].place), *filled[2:]]
        sep = "|"
    titles = [] if is_text else headers.above_numbers(filled, missing)
    # The names of the columns end the header, or stand above the name of the column of labels, or
    # are numbers and so come after it. A caller who passes over columns has seen the labels.
    for place in range(max(len(titles) - 2, 0), len(titles) + 1):
        if not (given.left and place < len(titles)):
            headers.check_no_labels(filled[place:], sep, is_text=is_text, padding=given.padding)
    named = len(headers.parts_of(titles[-1])) if titles else 0
    return filled[len(titles) :], replace(given, sep=sep, missing=missing, named=named)


def _is_markdown(filled: list[Line]) -> bool:
    is_ruled = len(filled) > 1 and _MARKDOWN_RULE.fullmatch(filled[1].text)
    return bool(is_ruled and re.search(r"[\w ]", filled[0].text)) and (
        len({line.text.count("|") for line in filled}) == 1
    )


def _under_a_size(lines: list[Line], filled: list[Line], options: Options) -> Table | None:
    """The rows after the first line, if that gives their size and is not one of them."""
    first, *rows = filled
    size, sign = headers.stated_size(first)
    if not (size and rows):
        return None
    rest = "\n".join(row.text for row in rows)
    has_digits = re.search("[0-9]", rest)
    sized = None
    if len(rows) in size:
        sep = sign if options.sep is None and sign in ",;" and sign in rest else options.sep
        with suppress(ParseError):
            table = _table(lines, rows, replace(options, sep=sep), keeps_edges=options.padding)
            if sorted([len(table.lines), table.width]) == size:
                sized = table
    if sized is not None:
        return None if _is_row_of(first, sign, sized, options) else sized
    if options.padding and not has_digits:
        raise first.error(
            f"{excerpt(first.text)} looks like a size, but is not that of the rows under it; mend "
            f"the file, or pass skip={first.number} to pass over it, or literal=True if it is a row"
        )
    return None


def _is_row_of(line: Line, sign: str, table: Table, options: Options) -> bool:
    """Whether a line that gives the size of a table is a row like its others.

    If it could be a short row or a damaged one, that is an error.
    """
    has_digits = any(re.search("[0-9]", row.text) for row in table.lines)
    if table.sep:
        count = len(fields.trimmed(fields.split(line.text, table.sep)))
        if count == table.width:
            return True
        could_be_row = options.padding and has_digits and 1 < count < table.width
    else:
        could_be_row = has_digits and len(line.text) == len(table.lines[0].text)
        # Among text, it is written just as the rows are if they have its space or its comma too.
        has_sign = sign == "x" or any(sign in row.text for row in table.lines)
        if could_be_row and has_sign and options.dtype.kind == "U":
            return True
    if could_be_row:
        raise line.error(
            f"{excerpt(line.text)} could be the size of the rows under it, or one of them; pass "
            f"skip={line.number} if it is their size, or else write out its cells"
        )
    return False


def _table(
    lines: list[Line], filled: list[Line], options: Options, *, keeps_edges: bool = False
) -> Table:
    """The rows from the first of the lines that are not blank to the last."""
    sep = options.sep
    kind = options.dtype.kind
    padding = options.padding
    left = options.left
    inner = [line for line in lines if filled[0].number < line.number < filled[-1].number]
    blank = [line for line in inner if line.text and not line.text.strip()]
    of_spaces = []
    if kind == "U" and sep in (None, "", " "):
        of_spaces = _rows_of_spaces(blank, filled, sep == "")
    if options.arrange and sep != "" and not left and (drawn := options.arrange.as_drawn(filled)):
        check_one_grid(filled, " ", padding=False)
        return drawn
    # Where tabs are the separator, a line that looks blank may be a row of empty or blank cells.
    with_tabs = sorted([*filled, *(line for line in blank if "\t" in line.text)])
    with_edges = sorted(with_tabs + _rows_of_tabs_beside(lines, filled))
    if (
        kind == "U"
        and sep not in ("", " ")
        and (found := fields.detect_among_spaces(with_edges, sep))
    ):
        return separated(with_edges, found, options, keeps_edges=keeps_edges, keeps_spaces=True)
    if sep is None and kind == "U":
        is_maze = bool(of_spaces) and any(" " in line.text.rstrip() for line in filled)
        sep = fields.detect(filled, is_maze, padding)
    elif sep is None:
        sep = fields.detect_for_numbers(filled, kind == "f")
    if not sep:
        return _packed(sorted(filled + of_spaces), options)
    if sep == " " and of_spaces:
        raise of_spaces[0].error(
            "this line of spaces could be a row, or a blank line between rows that have spaces "
            "between their cells; pass sep='' if each character is a cell, or else delete it"
        )
    rows = filled
    if sep == "\t":
        # At the edges, such a row is kept only if its cells could have a value: NaN, or the fill.
        rows = with_edges if kind == "f" or padding else with_tabs
    is_untouched = not (padding or left) and len(rows) == len(filled)
    if is_untouched and (plain := plain_numbers(rows, sep, options.dtype, options.missing)):
        check_one_grid(rows, sep, padding=False)
        return plain
    table = separated(rows, sep, options, keeps_edges=keeps_edges, keeps_spaces=False)
    if padding and options.sep is None:
        check_short_rows(table)
    return table


def _rows_of_tabs_beside(lines: list[Line], filled: list[Line]) -> list[Line]:
    """The blank lines just above and below the rows that have as many tabs as those do."""
    tabs = filled[0].text.count("\t")
    if not tabs:
        return []

    def is_row(line: Line) -> bool:
        return line.text.count("\t") == tabs and not line.text.strip()

    above = [line for line in reversed(lines) if line.number < filled[0].number]
    below = [line for line in lines if line.number > filled[-1].number]
    return [*takewhile(is_row, above), *takewhile(is_row, below)]


def _rows_of_spaces(blank: list[Line], filled: list[Line], is_forced: bool) -> list[Line]:
    """Lines of spaces as wide as the grid, or wider if it has spaces for cells elsewhere."""
    if not blank:
        return []
    width = max(len(letters(line.text.rstrip())) for line in filled)
    is_maze = is_forced or any(" " in line.text.rstrip() for line in filled)
    return [line for line in blank if line.text[: width if is_maze else None] == " " * width]


def _packed(lines: list[Line], options: Options) -> Table:
    # Spaces that indent a map may be cells, but tabs are not.
    margin = "\t" if options.dtype.kind == "U" else None
    left = options.left
    indent = min(len(line.text) - len(line.text.lstrip(margin)) for line in lines)
    texts = [line.text[indent:].rstrip(margin) for line in lines]
    width = max(len(letters(text.rstrip())) for text in texts)
    if width <= left:
        raise no_cells()
    table = Table(lines, [letters(text)[left:width] for text in texts], "", indent + left)
    check_one_grid(lines, "", padding=options.padding)
    # Without a fill, rows of other lengths are refused anyway, and only the first can be a title.
    is_ragged = min(map(len, table.rows)) < table.width
    if is_ragged and (options.padding or len(table.rows[0]) != len(table.rows[-1])):
        headers.check_no_titles(lines)
    return table
