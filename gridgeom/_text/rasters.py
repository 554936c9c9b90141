"""What the header of a raster says about its rows: their size, and the value for no data."""

import re

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._errors import ParseError
from gridgeom._text.rows import REAL

# The keywords of an Esri ASCII raster, each of which is followed by a number.
KEYWORD = re.compile(
    rf'\W*(ncols|nrows|no_?data\w*|[xy]llc\w+|cellsize|d[xy])[\s=:,;"]+({REAL.pattern})\W*', re.I
)


class Keywords:
    """What a header's lines such as ``ncols 3`` and ``NODATA_value -9999`` say."""

    def __init__(self, texts: list[str]) -> None:
        self.no_data: list[str] = []
        # For "nrows" and "ncols", the line's number and the size.
        self._sizes: dict[str, tuple[int, float]] = {}
        for number, text in enumerate(texts, start=1):
            if found := KEYWORD.fullmatch(text):
                name, value = found[1].lower(), found[2].replace("−", "-")
                if name.startswith("no"):
                    self.no_data.append(value)
                elif name in ("nrows", "ncols"):
                    self._sizes[name] = number, float(value)

    def check_size(self, **found: int) -> None:
        for name, (number, stated) in self._sizes.items():
            if stated != found[name]:
                raise ParseError(
                    f"the header gives {name} as {stated:g}, but the grid has {found[name]}; mend "
                    "the file, so that it has one whole row to a line",
                    number,
                    1,
                )

    def without_no_data(self, array: Array, exists: Bools | None) -> Bools | None:
        """The mask, less the floats that equal a no-data value to float32's precision."""
        for value in map(float, self.no_data if array.dtype.kind == "f" else ()):
            if value.is_integer() and abs(value) < 2**24:
                continue
            # The extreme float32 is often written with only six digits.
            tolerance = 1e-5 if abs(value) > 1e30 else 2**-23
            if (is_near := np.isclose(array, np.float64(value), rtol=tolerance, atol=0)).any():
                exists = ~is_near if exists is None else exists & ~is_near
        return exists
