"""Rows that have a separator between their cells."""

import re

from gridgeom._text import fields
from gridgeom._text.blank_lines import check_one_grid, no_cells, reading_literally
from gridgeom._text.options import Options
from gridgeom._text.paragraphs import Line
from gridgeom._text.rows import Table


def separated(
    lines: list[Line], sep: str, options: Options, *, keeps_edges: bool, keeps_spaces: bool
) -> Table:
    # A table's left border makes an empty field, which is no column.
    left = options.left
    left += bool(left) and sep == "|" and lines[0].text.lstrip().startswith(sep)
    split = fields.split_keeping_spaces if keeps_spaces else fields.split
    untrimmed = {line: split(line.text, sep)[left:] for line in lines}
    rows = (
        untrimmed if keeps_edges else {line: fields.trimmed(row) for line, row in untrimmed.items()}
    )
    # A spreadsheet writes a blank line as separators alone.
    if not (kept := [line for line in lines if rows[line]]):
        raise no_cells()
    if options.padding:
        kept = [line for line in lines if kept[0].number <= line.number <= kept[-1].number]
    starts = (
        next((x for x, cell in enumerate(row) if cell), len(row)) for row in rows.values() if row
    )
    skipped = 0 if keeps_edges else min(starts)
    table = Table(kept, [rows[line][skipped:] for line in kept], sep, left + skipped)
    is_ragged = min(map(len, table.rows)) < table.width
    check_one_grid(kept, sep, padding=options.padding and is_ragged, left=left)
    # With bars, the empty fields at the edges are the table's borders.
    if sep != "|" and _could_have_lost_cells(table, untrimmed, options):
        width = max(map(len, untrimmed.values()))
        can_skip = kept[-1] == lines[-1] and skipped + table.width == width
        drop = f"pass skip={(kept[0].number - 1, left + skipped)}" if can_skip else "delete them"
        raise lines[0].error(
            f"the empty rows or columns at the edges could be cells or a margin; {drop} if they "
            f"are a margin, or {reading_literally(lines[0], sep, left)} if they are cells"
        )
    return table


def _could_have_lost_cells(
    table: Table, untrimmed: dict[Line, list[str]], options: Options
) -> bool:
    """Whether the empty fields that were trimmed from a table could be cells with a value."""
    widths = set(map(len, untrimmed.values()))
    lost_rows = len(table.lines) < len(untrimmed)
    lost_columns = table.width < max(widths)
    if lost_columns and options.named == max(widths):
        return True
    if options.padding:
        return lost_rows or lost_columns
    # pandas writes NaN as an empty field, in rows that are all as long and have no padding. Any
    # header that it writes names every column.
    may_be_nan = options.dtype.kind == "f" and len(widths) == 1 and options.named in (0, *widths)
    if not may_be_nan or any(" " in line.text for line in untrimmed):
        return False
    return lost_rows or lost_columns


def check_short_rows(table: Table) -> None:
    """A fill would hide that a row has lost its separators, or that its gap is not at the right."""
    pairs = list(zip(table.lines, table.rows, strict=True))
    full = [(line, row) for line, row in pairs if len(row) == table.width]
    gaps = {gap for line, _ in full for gap in re.findall("  +", f" {line.text.rstrip()}")}
    # This is one space more than any full row has in front of a cell.
    gap = max(gaps, key=len, default=" ") + " "
    has_single_letters = all(len(cell) < 2 for _, row in full for cell in row)
    for line, row in pairs:
        is_run = (
            has_single_letters and len(row) == 1 < table.width and re.fullmatch("[0-9]{2,}", row[0])
        )
        if is_run or (table.sep == " " and gap in f" {line.text.rstrip()}"):
            other = "separators between their digits" if is_run else "cells where they have gaps"
            raise line.error(
                f"short rows may lack their last cells, or {other}; pass sep={table.sep!r} to fill "
                "them on the right, or else mend this one"
            )
