"""What the header of a raster says about its rows: their size, and the value for no data."""

import re
from typing import NamedTuple

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._errors import ParseError
from gridgeom._text import fields
from gridgeom._text.paragraphs import Line
from gridgeom._text.rows import REAL, Table

# Esri's keywords are followed by a number. Its comma is a decimal one, unless a comma comes first.
_ESRI = re.compile(
    r"\W*(ncols|nrows|no_?data\w*|[xy]llc\w+|cellsize|d[xy])"
    rf'[\s=:,;"]+((?<!,)[-+−]?[0-9]+,[0-9]+(?:e[-+]?[0-9]+)?|{REAL.pattern})\W*',
    re.IGNORECASE,
)
_GRASS = re.compile(
    r"\s*(cols|rows|null|north|south|east|west|multiplier):\s*+(\S++)\s*", re.IGNORECASE
)
_SIZE_NAMES = {"nrows": "nrows", "rows": "nrows", "ncols": "ncols", "cols": "ncols"}


def keyword_in(text: str) -> re.Match[str] | None:
    """The keyword and the value, if a line is one of a raster's header."""
    return _ESRI.fullmatch(text) or _GRASS.fullmatch(text)


class _RunOn(Table):
    """A table whose rows run on across lines, so that a cell's line is found by counting."""

    def error(self, y: int, x: int, message: str) -> ParseError:
        place = y * self.width + x
        for line in self.lines:
            count = len(line.text.split())
            if place < count:
                break
            place -= count
        return line.error(message, fields.offset(line.text, " ", place))


class _StatedSize(NamedTuple):
    line_number: int
    value: float


class Keywords:
    """What a header's lines such as ``ncols 3`` and ``NODATA_value -9999`` say."""

    def __init__(self, texts: list[str]) -> None:
        self.no_data: list[str] = []
        # The keys are "nrows" and "ncols".
        self._sizes: dict[str, _StatedSize] = {}
        for number, text in enumerate(texts, start=1):
            found = keyword_in(text)
            if not found:
                continue
            name = found[1].lower()
            value = found[2].replace("−", "-").replace(",", ".")
            if name == "null" or name.startswith(("nodata", "no_data")):
                self.no_data.append(value)
            elif name in _SIZE_NAMES and REAL.fullmatch(value):
                self._sizes[_SIZE_NAMES[name]] = _StatedSize(number, float(value))
            elif name == "multiplier" and REAL.fullmatch(value) and float(value) != 1:
                message = f"GRASS multiplies the cells by {value}; delete this line, and multiply"
                raise ParseError(f"{message} the grid that is read", number, 1)

    def run_on(self, lines: list[Line]) -> Table | None:
        """The rows, if the header gives their size and the lines do not follow them.

        Esri's format lets a row run on across lines. Its numbers always have spaces between them.
        """
        sizes = [size.value for size in self._sizes.values()]
        if len(sizes) < 2 or not all(size.is_integer() and size > 0 for size in sizes):
            return None
        height = int(self._sizes["nrows"].value)
        width = int(self._sizes["ncols"].value)
        # The usual rules read a row to a line, but they would split one column into its digits.
        if len(lines) == height and width > 1:
            return None
        rows = [line.text.split() for line in lines]
        cells = [cell for row in rows for cell in row]
        if len(cells) != height * width:
            return None
        is_transposed = len(rows) == width and set(map(len, rows)) == {height}
        if is_transposed and width > 1:
            raise lines[0].error(
                f"the header gives {height} rows of {width}, but there are {width} lines of "
                f"{height}; swap nrows and ncols if each line is a row, or else put all the "
                "numbers on one line"
            )
        starts = range(0, len(cells), width)
        return _RunOn(lines, [cells[start : start + width] for start in starts], sep=" ")

    def check_size(self, **found: int) -> None:
        for name, (number, stated) in self._sizes.items():
            if stated != found[name]:
                raise ParseError(
                    f"the header gives {name} as {stated:g}, but the grid has {found[name]}; mend "
                    "the header or the rows",
                    number,
                    1,
                )

    def without_no_data(self, array: Array, exists: Bools | None) -> Bools | None:
        """The mask, less the floats that equal a no-data value to float32's precision."""
        if array.dtype.kind != "f":
            return exists
        values = [float(text) for text in self.no_data if REAL.fullmatch(text)]
        for value in values:
            # A float32 holds such an integer exactly, so its cells have been found already.
            if value.is_integer() and abs(value) < 2**24:
                continue
            # The extreme float32 is often written with only six digits.
            tolerance = 1e-5 if abs(value) > 1e30 else 2**-23
            is_near = np.isclose(array, np.float64(value), rtol=tolerance, atol=0)
            if is_near.any():
                exists = ~is_near if exists is None else exists & ~is_near
        return exists
