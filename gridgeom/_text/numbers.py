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
    """A table that is an array already, and so has no rows of text."""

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

    # To both str.split and loadtxt, None means any run of spaces.
    delimiter = None if sep == " " else sep
    width = len(texts[0].split(delimiter))
    check_size(len(texts) * width * max(dtype.itemsize, 4), "the grid")
    try:
        widest = np.float64 if is_float else np.int64
        parsed = np.loadtxt(
            texts, widest, comments=None, delimiter=delimiter, ndmin=2, max_rows=len(texts)
        )
        # A sign that is no number cannot be among plain numbers.
        signs = [sign for sign in map(str, missing) if re.search("[0-9]", sign)]
        absent = [cell_value(sign, dtype, fill=None, point=".") for sign in signs]
    except ValueError:
        return None

    with np.errstate(over="ignore"):
        array = parsed.astype(dtype, copy=False)
    fits_dtype = np.isfinite(array).all() if is_float else np.array_equal(array, parsed)
    if not fits_dtype:
        return None

    if absent:
        exists = ~np.isin(array, np.array(absent, dtype))
        if not exists.all():
            array[~exists] = 0
            return Numbers(lines, sep, array, exists)
    return Numbers(lines, sep, array, exists=None)


def _is_plain(texts: list[str], sep: str, *, is_float: bool) -> bool:
    """numpy is more lenient than we are with other characters, and with integers past 18 digits."""
    # In the text's outline, each digit is "0", each sign that is allowed is "-", and the rest "?".
    signs = f"+- {sep}.eE" if is_float else f"+- {sep}"
    table = bytearray(b"?" * 256)
    for sign in signs:
        table[ord(sign)] = ord("-")
    for digit in digits:
        table[ord(digit)] = ord("0")
    outline = sep.join(texts).encode().translate(table)
    if b"?" in outline:
        return False
    return is_float or not _has_19_digits(outline)


def _has_19_digits(outline: bytes) -> bool:
    # So many digits would fill one of these 8-byte words, which are far quicker to look through.
    words = np.frombuffer(outline, np.uint64, count=len(outline) // 8)
    eight_digits = int.from_bytes(b"0" * 8)
    return bool((words == eight_digits).any()) and b"0" * 19 in outline
