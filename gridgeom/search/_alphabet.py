"""Which cells of a grid spell which symbols."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_array, as_buffer
from gridgeom._arrays.letters import composed, letters
from gridgeom._arrays.values import check_comparable, equal_to
from gridgeom._kernels import COMPILED
from gridgeom._kernels.planes import narrow
from gridgeom.grid._frame import Window

_ROWS_BYTES = 1 << 19
# The accents of Latin, Greek and Cyrillic letters, and the optional vowels of Hebrew and Arabic.
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652]")
# Letters whose strokes and joins Unicode does not take apart.
_PLAIN_FORMS = str.maketrans(
    dict(zip("øØłŁđĐı", "oOlLdDi", strict=True)) | {"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"}
)
# Pairs of letters that one cell can hold once it is folded, as ß holds ss.
_PAIRS = {
    (True, False): ("ss",),
    (False, True): ("ae", "AE", "oe", "OE"),
    (True, True): ("ss", "ae", "oe"),
}
_MOST_PAIRS = 4


def fold(text: str, ignore_case: bool, ignore_accents: bool) -> str:
    if ignore_case:
        # Turkish pairs I with ı and İ with i, and others I with i, so all four are one letter.
        text = text.casefold().replace("i\u0307", "i").replace("ı", "i")
    if ignore_accents:
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_PLAIN_FORMS)
    return composed(text)


class Alphabet:
    """A *symbol* is a cell value in the one form that all its spellings share."""

    def __init__(self, dtype: np.dtype[Any], ignore_case: bool, ignore_accents: bool) -> None:
        self.dtype, self.ignore_case = dtype, ignore_case
        self.folds = bool(ignore_case), bool(ignore_accents)

    def spellings(self, word: Iterable[object]) -> list[tuple[Any, ...]]:
        """The ways to lay a word in cells. A letter that folds to two may fill one cell or two."""
        is_text = isinstance(word, str)
        if isinstance(word, str):
            word = letters(composed(word))
        elif isinstance(word, bytes) and self.dtype.kind == "S":
            word = [bytes([code]) for code in word]
        elif hasattr(word, "shape"):
            word = as_array(word).tolist()
        symbols = tuple(map(self.symbol, word))
        if not symbols:
            raise ValueError("a word needs at least one letter")
        if not is_text or not any(self.folds):
            return [symbols]
        parts = re.split(f"({'|'.join(_PAIRS[self.folds])})", "".join(symbols))
        choices = [
            [tuple(letters(part)), *[(part,)] * (k % 2 and k < 2 * _MOST_PAIRS)]
            for k, part in enumerate(parts)
        ]
        return list(
            dict.fromkeys([symbols, *filter(None, (sum(each, ()) for each in product(*choices)))])
        )

    def symbol(self, value: Any) -> Any:
        check_comparable(value, self.dtype)
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, str):
            return fold(value, *self.folds)
        if self.ignore_case and isinstance(value, bytes):
            return value.lower()
        if self.ignore_case and self.dtype == np.uint8 and ord("A") <= value <= ord("Z"):
            return value + 32
        return np.nan if value != value else value

    def narrow(self, values: Array, buffer: Array, filled: Window) -> bool:
        """Copy cells into a window of bytes, if nothing is lost. Bytes compare far faster."""
        if self.dtype == np.uint8:
            buffer[filled] = values
            return True
        if self.dtype != "U1":
            return False
        points, target = values.view(np.uint32), buffer[filled]
        if COMPILED:
            first = filled[0].start * buffer.shape[1] + filled[1].start
            flat = as_buffer(points, np.uint32)
            return narrow(flat, buffer.ravel().data, values.shape[1], first, buffer.shape[1]) < 256
        # The check brings a few rows into cache, and the copy finds them there.
        rows = -(-_ROWS_BYTES // points[0].nbytes)
        for top in range(0, len(points), rows):
            if points[top : top + rows].max() > 255:
                return False
            target[top : top + rows] = points[top : top + rows]
        return True

    def bytes_for(self, symbol: Any) -> list[int]:
        """The bytes that spell a symbol among narrowed cells."""
        if self.dtype == np.uint8:
            folds = self.ignore_case and ord("a") <= symbol <= ord("z")
            return [int(code) for code in {symbol, symbol - 32 * folds} if code in range(256)]
        return _latin_letters(*self.folds).get(symbol, [])

    def finder(self, values: Array) -> Callable[[Any], Bools]:
        """A function that tells where a symbol is."""
        if self.dtype.kind in "biufc" or (self.dtype == "U1" and not any(self.folds)):
            return lambda symbol: equal_to(values, symbol)
        spellings: dict[Any, list[Any]] = {}
        for value in set(values.ravel().tolist()):
            spellings.setdefault(self.symbol(value), []).append(value)

        def find(symbol: Any) -> Bools:
            found = np.zeros(values.shape, dtype=bool)
            for value in spellings.get(symbol, ()):
                found |= equal_to(values, value)
            return found

        return find


@cache
def _latin_letters(ignore_case: bool, ignore_accents: bool) -> dict[str, list[int]]:
    codes: dict[str, list[int]] = {}
    for code in range(256):
        codes.setdefault(fold(chr(code).strip("\0"), ignore_case, ignore_accents), []).append(code)
    return codes
