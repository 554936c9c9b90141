"""The fast path for rows that hold plain numbers and nothing else: numpy parses them."""

import re
from string import digits
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools
from gridgeom._limits import check_size
from gridgeom._text.paragraphs import Line
from gridgeom._text.rows import Missing, Table, cell_value


class Numbers(Table):
    def __init__(self, lines: list[Line], sep: str, array: Array, exists: Bools | None) -> None:
        self.lines = lines
        self.sep = sep
        self.width = array.shape[1]
        self.array = array
        self.exists = exists

    def row_lengths(self) -> list[int]:
        return [self.width] * len(self.lines)

    def to_array(
        self, dtype: np.dtype[Any], fill: Any, missing: Missing = ()
    ) -> tuple[Array, Bools | None]:
        return self.array, self.exists


def plain_numbers(
    lines: list[Line], sep: str, dtype: np.dtype[Any], missing: Missing
) -> Numbers | None:
    """The table, or None if there is anything in it that the general reader must judge."""
    texts = [line.text for line in lines]
    is_float = dtype.kind == "f"
    if dtype.kind not in "iuf" or dtype.itemsize > 8 or sep not in (",", ";", "\t", " "):
        return None
    if not _is_plain(texts, sep, is_float=is_float):
        return None
    width = len(texts[0].split(delimiter := sep.strip(" ") or None))
    check_size(len(texts) * width * max(dtype.itemsize, 4), "the grid")
    try:
        widest = np.float64 if is_float else np.int64
        parsed = np.loadtxt(
            texts, widest, comments=None, delimiter=delimiter, ndmin=2, max_rows=len(texts)
        )
        # A sign that is no number cannot be among plain numbers.
        signs = [sign for sign in map(str, missing) if re.search("[0-9]", sign)]
        absent = [cell_value(sign, dtype, None, ".") for sign in signs]
    except ValueError:
        return None
    with np.errstate(over="ignore"):
        array = parsed.astype(dtype, copy=False)
    if not (np.isfinite(array).all() if is_float else np.array_equal(array, parsed)):
        return None
    if not absent or (exists := ~np.isin(array, np.array(absent, dtype))).all():
        return Numbers(lines, sep, array, None)
    array[~exists] = 0
    return Numbers(lines, sep, array, exists)


def _is_plain(texts: list[str], sep: str, *, is_float: bool) -> bool:
    """numpy is more lenient than we are with other characters, and with integers past 18 digits."""
    kinds = dict.fromkeys(f"+- {sep}{'.eE' * is_float}", "-") | dict.fromkeys(digits, "0")
    table = "".join(kinds.get(chr(code), "?") for code in range(256)).encode()
    shape = sep.join(texts).encode().translate(table)
    # So many digits would fill one of these words, which are far quicker to look through.
    words = np.frombuffer(shape, np.uint64, len(shape) // 8)
    is_long = not is_float and (words == int.from_bytes(b"0" * 8)).any() and b"0" * 19 in shape
    return b"?" not in shape and not is_long
