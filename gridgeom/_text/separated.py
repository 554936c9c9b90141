"""Rows that have a separator between their cells."""

import re
from collections.abc import Sequence

from gridgeom._text import fields
from gridgeom._text.blank_lines import check_one_grid, no_cells, reading_literally
from gridgeom._text.options import Options
from gridgeom._text.paragraphs import Line
from gridgeom._text.rows import Table


def separated(
    lines: list[Line], sep: str, options: Options, *, keeps_edges: bool, keeps_spaces: bool
) -> Table:
    """Split the lines into cells.

    Empty rows and columns at the edges are dropped, though ``keeps_edges`` keeps the columns. With
    ``keeps_spaces``, a space is a cell and not padding.
    """
    left = options.left
    if left and sep == "|" and lines[0].text.lstrip().startswith(sep):
        # A table's left border makes an empty field, which is no column.
        left += 1
    split = fields.split_keeping_spaces if keeps_spaces else fields.split
    untrimmed = {line: split(line.text, sep)[left:] for line in lines}
    rows = untrimmed
    if not keeps_edges:
        rows = {line: fields.trimmed(row) for line, row in untrimmed.items()}

    # A spreadsheet writes a blank line as separators alone.
    kept = [line for line in lines if rows[line]]
    if not kept:
        raise no_cells()
    if options.has_fill:
        kept = [line for line in lines if kept[0].number <= line.number <= kept[-1].number]
    margin = 0
    if not keeps_edges:
        margin = min(_count_leading_empty(row) for row in rows.values() if row)
    cells: list[Sequence[str]] = [rows[line][margin:] for line in kept]
    table = Table(kept, cells, sep, skipped=left + margin)

    is_ragged = min(map(len, table.rows)) < table.width
    check_one_grid(kept, sep, has_fill=options.has_fill and is_ragged, left=left)
    # With bars, the empty fields at the edges are the table's borders.
    if sep != "|" and _could_have_lost_cells(table, untrimmed, options):
        width = max(map(len, untrimmed.values()))
        can_skip = kept[-1] == lines[-1] and margin + table.width == width
        drop = f"pass skip={(kept[0].number - 1, left + margin)}" if can_skip else "delete them"
        raise lines[0].error(
            f"the empty rows or columns at the edges could be cells or a margin; {drop} if they "
            f"are a margin, or {reading_literally(lines[0], sep, left)} if they are cells"
        )
    return table


def _count_leading_empty(row: list[str]) -> int:
    for x, cell in enumerate(row):
        if cell:
            return x
    return len(row)


def _could_have_lost_cells(
    table: Table, untrimmed: dict[Line, list[str]], options: Options
) -> bool:
    """Whether the empty fields that were trimmed from a table could be cells with a value."""
    widths = set(map(len, untrimmed.values()))
    lost_rows = len(table.lines) < len(untrimmed)
    lost_columns = table.width < max(widths)
    if lost_columns and options.named_columns == max(widths):
        return True
    if options.has_fill:
        return lost_rows or lost_columns
    # pandas writes NaN as an empty field, in rows that are all as long and have no padding. Any
    # header that it writes names every column.
    fits_header = options.named_columns in (0, *widths)
    may_be_nan = options.dtype.kind == "f" and len(widths) == 1 and fits_header
    if not may_be_nan or any(" " in line.text for line in untrimmed):
        return False
    return lost_rows or lost_columns


def check_short_rows(table: Table) -> None:
    """A fill would hide that a row has lost its separators, or that its gap is not at the right."""
    pairs = list(zip(table.lines, table.rows, strict=True))
    full = [(line, row) for line, row in pairs if len(row) == table.width]
    gaps = {gap for line, _ in full for gap in re.findall("  +", f" {line.text.rstrip()}")}
    # This is one space more than any full row has in front of a cell.
    wide_gap = max(gaps, key=len, default=" ") + " "
    has_single_letters = all(len(cell) < 2 for _, row in full for cell in row)

    for line, row in pairs:
        is_one_field = len(row) == 1 and table.width > 1
        is_run = has_single_letters and is_one_field and re.fullmatch("[0-9]{2,}", row[0])
        has_wide_gap = table.sep == " " and wide_gap in f" {line.text.rstrip()}"
        if is_run or has_wide_gap:
            other = "separators between their digits" if is_run else "cells where they have gaps"
            raise line.error(
                f"short rows may lack their last cells, or {other}; pass sep={table.sep!r} to fill "
                "them on the right, or else mend this one"
            )
