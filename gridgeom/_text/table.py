"""Finding a grid's rows in text, by the rules that the manual gives under "Input forms".

In this module, ``lines`` is every line that is not skipped or a comment, and ``filled`` is those
under the header that are not blank. ``lines`` is needed too, since a blank line can be a row.
"""

import csv
import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from numbers import Real
from typing import Any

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
_HINT = re.compile(r'"?sep=(?P<sep>[,;|\t])"?\s*|missing=(?P<missing>·)[\s,;]*')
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
    cell_type = np.dtype(dtype)
    _check_arguments(cell_type, sep, comment, missing)
    if fill is not None:
        fill = fitted(fill, cell_type)
    if isinstance(missing, str):
        missing = composed(missing)
    above, left = _rows_and_columns_to_skip(skip)
    options = Options(
        sep=sep,
        dtype=cell_type,
        missing=() if missing is None else (missing,),
        has_fill=fill is not None,
        left=left,
        arrange=arrange,
    )

    text = clean(text)
    lines = numbered(text, skip=above, comment=comment)
    if literal:
        # No separator is guessed, so with none given, each character is a cell.
        sep = sep or ""
    lines = fields.records(lines, sep)

    try:
        filled = lines
        if not literal:
            filled, options = _after_the_header(lines, options)
        keywords = _keywords_above(filled, text, cell_type)
        options = replace(options, missing=(*options.missing, *keywords.no_data))
        if literal:
            table = _literal(lines, sep or "", left)
        else:
            table = _detected_table(lines, filled, keywords, options)
        array, exists = table.to_array(cell_type, fill, options.missing)
    except csv.Error as error:
        raise ParseError(str(error), 1, 1) from None
    keywords.check_size(nrows=len(array), ncols=table.width + left)
    return array, keywords.without_no_data(array, exists)


def _check_arguments(
    dtype: np.dtype[Any], sep: str | None, comment: str | None, missing: str | float | None
) -> None:
    if dtype.kind not in "Uiufb":
        raise TypeError(f"dtype must be str, bool, or an integer or float type, not {dtype}")
    if sep is not None and (not isinstance(sep, str) or set(sep) & set('"\r\n')):
        raise ValueError(f"sep must be None, or a string without quotes or line ends, not {sep!r}")
    if comment == "" or missing == "" or not isinstance(missing, str | Real | None):
        raise ValueError("comment and missing must hold a character, or missing be a number")


def _rows_and_columns_to_skip(skip: int | tuple[int, int]) -> tuple[int, int]:
    given = skip if isinstance(skip, tuple) else (skip, 0)
    rows, columns = (at_least(0, count, "skip") for count in given)
    return rows, columns


def _keywords_above(rows: list[Line], text: str, dtype: np.dtype[Any]) -> Keywords:
    """What a raster's header says. It holds good even if skip= or comment= passes over it."""
    if not rows or dtype.kind == "U":
        return Keywords([])
    line_count = rows[0].number - 1
    if not line_count:
        return Keywords([])
    return Keywords(text.split("\n", line_count)[:line_count])


def _literal(lines: list[Line], sep: str, left: int) -> Table:
    """Take every line as a row, but for the empty one after the last line end."""
    if lines and not lines[-1].text:
        lines = lines[:-1]
    rows = []
    for line in lines:
        cells = fields.split(line.text, sep, literal=True) if sep else letters(line.text)
        rows.append(cells[left:])
    if not any(rows):
        raise no_cells()
    return Table(lines, rows, sep, skipped=left)


def _after_the_header(lines: list[Line], given: Options) -> tuple[list[Line], Options]:
    """The lines under any header that are not blank, and the options with what it adds."""
    filled = [line for line in lines if line.text.strip()]
    if not filled:
        raise no_cells()

    sep = given.sep
    missing = given.missing
    while len(filled) > 1:
        hint = _HINT.fullmatch(filled[0].text)
        if not hint:
            break
        if sep is None:
            sep = hint["sep"]
        if hint["missing"]:
            missing = (*missing, hint["missing"])
        del filled[0]

    if sep in (None, "|") and _is_markdown(filled):
        # The first row moves down to the rule's place, so that no blank line seems to follow it.
        first, rule, *rest = filled
        filled = [first._replace(place=rule.place), *rest]
        sep = "|"

    is_text = given.dtype.kind == "U"
    titles = [] if is_text else headers.above_numbers(filled, missing)
    # The names of the columns end the header, or stand above the name of the column of labels, or
    # are numbers and so come after it. A caller who passes over columns has seen the labels.
    first_place = len(titles) if given.left else max(len(titles) - 2, 0)
    for place in range(first_place, len(titles) + 1):
        headers.check_no_labels(filled[place:], sep, is_text=is_text, has_fill=given.has_fill)

    named_columns = len(headers.parts_of(titles[-1])) if titles else 0
    options = replace(given, sep=sep, missing=missing, named_columns=named_columns)
    return filled[len(titles) :], options


def _is_markdown(filled: list[Line]) -> bool:
    if len(filled) < 2 or not _MARKDOWN_RULE.fullmatch(filled[1].text):
        return False
    if not re.search(r"[\w ]", filled[0].text):
        return False
    bar_counts = {line.text.count("|") for line in filled}
    return len(bar_counts) == 1


def _detected_table(
    lines: list[Line], filled: list[Line], keywords: Keywords, options: Options
) -> Table:
    """The rows, by the size that a header or the first line gives, or else by their own form."""
    table = None
    if options.sep in (None, " ") and not options.left:
        table = keywords.run_on(filled)
    if table is None:
        table = _under_a_size(lines, filled, options)
    if table is None:
        table = _table(lines, filled, options)
    if options.arrange:
        table = options.arrange.centered(table)
    return table


def _under_a_size(lines: list[Line], filled: list[Line], options: Options) -> Table | None:
    """The rows after the first line, if that gives their size and is not one of them."""
    first, *rows = filled
    size, sign = headers.stated_size(first)
    if not (size and rows):
        return None
    rest = "\n".join(row.text for row in rows)

    table = None
    if len(rows) in size:
        sep = options.sep
        if sep is None and sign in ",;" and sign in rest:
            sep = sign
        with suppress(ParseError):
            table = _table(lines, rows, replace(options, sep=sep), keeps_edges=options.has_fill)
    if table is not None and sorted([len(table.lines), table.width]) == size:
        return None if _is_row_of(first, sign, table, options) else table

    has_digits = re.search("[0-9]", rest)
    if options.has_fill and not has_digits:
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
        could_be_row = options.has_fill and has_digits and 1 < count < table.width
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
    """The rows from the first of the lines that are not blank to the last.

    Each form is tried in turn: a lattice's drawing, a table in which spaces are cells, packed
    characters, and separated cells. ``keeps_edges`` keeps the empty cells at a table's edges.
    """
    sep = options.sep
    is_text = options.dtype.kind == "U"

    if options.arrange and sep != "" and not options.left:
        drawn = options.arrange.as_drawn(filled)
        if drawn is not None:
            check_one_grid(filled, " ", has_fill=False)
            return drawn

    # A line that looks blank may be a row: of spaces in a maze, or of empty cells between tabs.
    inner = [line for line in lines if filled[0].number < line.number < filled[-1].number]
    blank = [line for line in inner if line.text and not line.text.strip()]
    space_rows = []
    if is_text and sep in (None, "", " "):
        space_rows = _rows_of_spaces(blank, filled, is_packed=sep == "")
    inner_tab_rows = [line for line in blank if "\t" in line.text]
    with_inner_tab_rows = sorted(filled + inner_tab_rows)
    with_all_tab_rows = sorted(with_inner_tab_rows + _rows_of_tabs_beside(lines, filled))

    if is_text and sep not in ("", " "):
        found_sep = fields.detect_among_spaces(with_all_tab_rows, sep)
        if found_sep:
            return separated(
                with_all_tab_rows, found_sep, options, keeps_edges=keeps_edges, keeps_spaces=True
            )

    if sep is None:
        sep = _detect_separator(filled, space_rows, options)
    if not sep:
        return _packed(sorted(filled + space_rows), options)
    if sep == " " and space_rows:
        raise space_rows[0].error(
            "this line of spaces could be a row, or a blank line between rows that have spaces "
            "between their cells; pass sep='' if each character is a cell, or else delete it"
        )

    rows = filled
    if sep == "\t":
        # At the edges, a row of tabs is kept only if its cells have a value: NaN, or the fill.
        has_empty_value = options.dtype.kind == "f" or options.has_fill
        rows = with_all_tab_rows if has_empty_value else with_inner_tab_rows
    has_blank_rows = len(rows) != len(filled)
    return _separated_table(
        rows, sep, options, keeps_edges=keeps_edges, has_blank_rows=has_blank_rows
    )


def _detect_separator(filled: list[Line], space_rows: list[Line], options: Options) -> str:
    if options.dtype.kind != "U":
        return fields.detect_for_numbers(filled, is_float=options.dtype.kind == "f")
    is_maze = bool(space_rows) and _has_inner_spaces(filled)
    return fields.detect(filled, has_row_of_spaces=is_maze, has_fill=options.has_fill)


def _has_inner_spaces(lines: list[Line]) -> bool:
    return any(" " in line.text.rstrip() for line in lines)


def _separated_table(
    rows: list[Line], sep: str, options: Options, *, keeps_edges: bool, has_blank_rows: bool
) -> Table:
    """Rows with a separator, which numpy reads if they hold plain numbers and nothing else."""
    if not (options.has_fill or options.left or has_blank_rows):
        numbers = plain_numbers(rows, sep, options.dtype, options.missing)
        if numbers is not None:
            check_one_grid(rows, sep, has_fill=False)
            return numbers
    table = separated(rows, sep, options, keeps_edges=keeps_edges, keeps_spaces=False)
    if options.has_fill and options.sep is None:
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


def _rows_of_spaces(blank: list[Line], filled: list[Line], *, is_packed: bool) -> list[Line]:
    """Lines of spaces as wide as the grid, or wider if it has spaces for cells elsewhere."""
    if not blank:
        return []
    width = max(len(letters(line.text.rstrip())) for line in filled)
    spaces = " " * width
    if is_packed or _has_inner_spaces(filled):
        return [line for line in blank if line.text.startswith(spaces)]
    return [line for line in blank if line.text == spaces]


def _packed(lines: list[Line], options: Options) -> Table:
    """Rows in which each character is a cell."""
    # Spaces that indent a map may be cells, but tabs are not.
    margin = "\t" if options.dtype.kind == "U" else None
    left = options.left
    indent = min(len(line.text) - len(line.text.lstrip(margin)) for line in lines)
    texts = [line.text[indent:].rstrip(margin) for line in lines]
    width = max(len(letters(text.rstrip())) for text in texts)
    if width <= left:
        raise no_cells()
    rows = [letters(text)[left:width] for text in texts]
    table = Table(lines, rows, sep="", skipped=indent + left)

    check_one_grid(lines, "", has_fill=options.has_fill)
    # Without a fill, rows of other lengths are refused anyway, and only the first can be a title.
    is_ragged = min(map(len, table.rows)) < table.width
    if is_ragged and (options.has_fill or len(table.rows[0]) != len(table.rows[-1])):
        headers.check_no_titles(lines)
    return table
