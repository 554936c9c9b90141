"""Blank lines among a grid's rows, which may be empty rows, or nothing, or the end of the grid."""

from itertools import pairwise

from gridgeom._errors import ParseError, excerpt
from gridgeom._text import fields
from gridgeom._text.paragraphs import Line, blocks


def check_one_grid(rows: list[Line], sep: str, *, has_fill: bool, left: int = 0) -> None:
    """Refuse blank lines between rows, unless one follows every row and no row may be empty."""
    gaps = (after.place - before.place for before, after in pairwise(rows))
    spacing = 1 if has_fill else min(gaps, default=1)
    first_block, *other_blocks = blocks(rows, spacing=spacing)
    if not other_blocks:
        return

    last = first_block[-1]
    line = other_blocks[0][0]
    # Lines that could be rows of this grid are never called a title.
    could_be_title = _cell_count(last, sep) != _cell_count(line, sep) and not has_fill
    title = f"; if a title ends there, pass skip={last.number}" if could_be_title else ""
    raise line.error(
        f"{excerpt(line.text)} follows a blank line. If that is an empty row, "
        f"{reading_literally(rows[0], sep, left)}; if it means nothing, delete it; if a second "
        f"grid starts here, read each block of gridgeom.split_blocks(text){title}"
    )


def _cell_count(line: Line, sep: str) -> int:
    return len(fields.split(line.text, sep)) if sep else len(line.text)


def reading_literally(first: Line, sep: str, left: int) -> str:
    """The advice that keeps every line from this one on."""
    # Read literally, these would have spaces in their cells, or columns for their borders.
    if sep in (" ", "|") or (sep and " " in first.text):
        return "write out its cells"
    arguments = "literal=True"
    above = first.number - 1
    if left:
        arguments += f", skip={(above, left)}"
    elif above:
        arguments += f", skip={above}"
    if sep:
        arguments += f", sep={sep!r}"
    return f"pass {arguments} and a fill"


def no_cells() -> ParseError:
    return ParseError("found no cells; a grid needs at least one row", 1, 1)
