"""Writing a grid's cells as text."""

import csv
import io
import re
from collections.abc import Iterator

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._arrays.letters import composed, letters
from gridgeom._errors import ParseError
from gridgeom._limits import check_size
from gridgeom._text.options import Arrange
from gridgeom._text.table import parse_grid

Rows = list[list[str]]


def cell_texts(array: Array) -> Rows:
    check_size(array.size, "the text")
    if array.dtype.kind == "b":
        array = array.astype(np.uint8)
    if array.dtype.kind in "iuf":
        array = array.astype(str)
    if array.dtype.kind == "U":
        return array.tolist()  # type: ignore[no-any-return]
    return [[str(cell) for cell in row] for row in array]


def is_packable(rows: Rows) -> bool:
    """Whether each cell is one character, so that the cells need no separator."""
    return all(len(letters(cell)) == 1 for cell in set().union(*rows))


def aligned(rows: Rows) -> Rows:
    widths = {cell: len(letters(cell)) for cell in set().union(*rows)}
    width = max(widths.values())
    padded = {cell: " " * (width - own) + cell for cell, own in widths.items()}
    return [[padded[cell] for cell in row] for row in rows]


def picture(rows: Rows, sep: str | None) -> str:
    """Text for people to read, which need not read back."""
    if sep is None:
        sep = "" if is_packable(rows) else " "
    if sep == " ":
        rows = aligned(rows)
    return "\n".join(map(sep.join, rows))


def faithful(
    array: Array,
    exists: Bools | None,
    missing: str | None,
    sep: str | None,
    arrange: Arrange | None,
) -> str:
    """Text that the reader, given the same ``sep`` and ``missing``, turns back into these cells."""
    if array.dtype.kind not in "Uiubf":
        array = np.array(cell_texts(array))
    rows = cell_texts(array)
    is_plain = _is_plain(rows, array.dtype.kind, sep)
    if exists is not None:
        for i, j in np.argwhere(~exists).tolist():
            rows[i][j] = "·"

    # A missing cell is written as a dot. Readers of square grids take a dot for an ordinary cell,
    # so the text gets a first line that tells them what it means.
    header = "missing=·\n" if exists is not None and missing is None else ""
    for text in _candidates(rows, exists, sep):
        if is_plain or _reads_back(header + text, sep, array, exists, missing, arrange):
            return header + text
    if sep == "":
        raise ValueError(
            "with sep='' this grid would not read back: a cell is not one character, or an edge "
            "is all spaces; use sep=',' or the default"
        )
    raise ValueError("a cell holds a line end or an invisible character, which would not read back")


def _is_plain(rows: Rows, kind: str, sep: str | None) -> bool:
    """Whether the plainest text for these rows is sure to read back, so that we need not try it.

    That holds for rows of several numbers, and for single ASCII characters other than spaces,
    separators and quotes, unless the first row reads as a size.
    """
    if re.fullmatch("[0-9]+x[0-9]+", "".join(rows[0][:20])):
        return False
    if kind != "U" and sep in (None, *" ,;\t") and len(rows[0]) > 1:
        return True
    return not sep and all(re.fullmatch('(?![,;|"])[!-~]', cell) for cell in set().union(*rows))


def _candidates(rows: Rows, exists: Bools | None, sep: str | None) -> Iterator[str]:
    """Ways to write the rows, the plainest first."""
    if not sep and is_packable(rows):
        yield picture(rows, "")
    if sep == "":
        return
    yield picture(rows, " " if sep is None else sep)

    is_default = sep is None
    if sep is None:
        sep = ","
    cells = set().union(*rows)
    special = {*sep, '"', "\n"}
    needs_quotes = {
        cell for cell in cells if not cell or cell != cell.strip() or set(cell) & special
    }
    yield _with_quotes(rows, exists, sep, needs_quotes)
    all_quoted = _with_quotes(rows, exists, sep, cells)
    yield all_quoted
    if is_default:
        # The cells themselves look like separators, so a first line names the true one.
        yield f"sep=,\n{all_quoted}"


def _with_quotes(rows: Rows, exists: Bools | None, sep: str, to_quote: set[str]) -> str:
    """Quote some cells, but never the sign for a missing one, which would then read as text."""
    quoted = {cell: _quoted(cell) for cell in to_quote}
    lines = []
    for i, row in enumerate(rows):
        written = [quoted.get(cell, cell) for cell in row]
        if exists is not None:
            for j in np.flatnonzero(~exists[i]).tolist():
                written[j] = row[j]
        lines.append(sep.join(written))
    return "\n".join(lines)


def _quoted(cell: str) -> str:
    written = io.StringIO()
    csv.writer(written, quoting=csv.QUOTE_ALL, lineterminator="").writerow([cell])
    return written.getvalue()


def _reads_back(
    text: str,
    sep: str | None,
    array: Array,
    exists: Bools | None,
    missing: str | None,
    arrange: Arrange | None,
) -> bool:
    is_text = array.dtype.kind == "U"
    try:
        dtype = str if is_text else array.dtype
        read, read_exists = parse_grid(
            text, sep, dtype, fill=None, missing=missing, arrange=arrange
        )
    except ParseError:
        return False
    if read.shape != array.shape or not np.array_equal(read_exists, exists):  # type: ignore[arg-type]
        return False
    if exists is not None:
        read = read[exists]
        array = array[exists]
    if not is_text:
        return np.array_equal(read, array, equal_nan=True)
    # The reader composes accents, so a cell may differ in that way alone.
    differs = read != array
    return list(read[differs]) == list(map(composed, array[differs].tolist()))
