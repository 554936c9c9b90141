"""Blank lines among a grid's rows, which may be empty rows, or nothing, or the end of the grid."""

from itertools import pairwise

from gridgeom._errors import ParseError, excerpt
from gridgeom._text import fields
from gridgeom._text.paragraphs import Line, blocks


def check_one_grid(rows: list[Line], sep: str, *, padding: bool, left: int = 0) -> None:
    """Refuse blank lines between rows, unless one follows every row and no row may be empty."""
    gaps = (after.place - before.place for before, after in pairwise(rows))
    above, *others = blocks(rows, spacing=1 if padding else min(gaps, default=1))
    if not others:
        return
    last = above[-1]
    line = others[0][0]
    sizes = {len(fields.split(each.text, sep) if sep else each.text) for each in (last, line)}
    # Lines that could be rows of this grid are never called a title.
    title = f"; if a title ends there, pass skip={last.number}" * (len(sizes) > 1 and not padding)
    raise line.error(
        f"{excerpt(line.text)} follows a blank line. If that is an empty row, "
        f"{reading_literally(rows[0], sep, left)}; if it means nothing, delete it; if a second "
        f"grid starts here, read each block of gridgeom.split_blocks(text){title}"
    )


def reading_literally(first: Line, sep: str, left: int) -> str:
    """The advice that keeps every line from this one on."""
    # Read literally, these would have spaces in their cells, or columns for their borders.
    if sep in (" ", "|") or (sep and " " in first.text):
        return "write out its cells"
    above = first.number - 1
    skip = f", skip={(above, left)}" if left else f", skip={above}" if above else ""
    return f"pass literal=True{skip}{f', sep={sep!r}' if sep else ''} and a fill"


def no_cells() -> ParseError:
    return ParseError("found no cells; a grid needs at least one row", 1, 1)
