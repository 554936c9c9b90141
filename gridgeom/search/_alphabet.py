"""Which cells of a grid spell which symbols."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_array
from gridgeom._arrays.letters import composed
from gridgeom._arrays.values import check_comparable, equal_to
from gridgeom.grid._frame import Window
from gridgeom.grid._lookup import bands

_ROWS_BYTES = 1 << 19
_TO_LOWER_CASE = ord("a") - ord("A")
# The accents of Latin, Greek and Cyrillic letters, and the optional vowels of Hebrew and Arabic.
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652]")
# Letters whose strokes and joins Unicode does not take apart.
_PLAIN_FORMS = str.maketrans(
    dict(zip("øØłŁđĐı", "oOlLdDi", strict=True)) | {"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"}
)

# Hebrew's letters have other forms at the end of a word, which a grid does not use.
_FINAL_FORMS = str.maketrans("ךםןףץ", "כמנפצ")
# Arabic has a code for each shape that a letter takes beside others. PDF files often use them.
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]")


def fold(text: str, *, ignore_case: bool, ignore_accents: bool) -> str:
    """The text without the differences that are to be ignored."""
    if (ignore_case or ignore_accents) and not text.isascii():
        text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    if ignore_case:
        # Turkish pairs I with ı and İ with i, and others I with i, so all four are one letter.
        text = text.casefold().replace("i\u0307", "i").replace("ı", "i").translate(_FINAL_FORMS)
    if ignore_accents:
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_PLAIN_FORMS)
    return composed(text)


class Alphabet:
    """A *symbol* is a cell value in the one form that all its spellings share."""

    def __init__(self, dtype: np.dtype[Any], *, ignore_case: bool, ignore_accents: bool) -> None:
        self.dtype = dtype
        self.ignore_case = bool(ignore_case)
        self.ignore_accents = bool(ignore_accents)
        self.folds = self.ignore_case or self.ignore_accents

    def spelling(self, word: Iterable[object]) -> Sequence[Any]:
        """A word as folded text, which cells may divide in any way, or as a tuple of symbols."""
        spelled: Sequence[Any]
        if isinstance(word, str) or (isinstance(word, bytes) and self.dtype.kind == "S"):
            spelled = self.symbol(word)
        else:
            values = as_array(word).tolist() if hasattr(word, "shape") else word
            spelled = tuple(map(self.symbol, values))
        if not spelled:
            raise ValueError("a word needs at least one letter")
        return spelled

    def long_symbols(self, array: Array) -> set[Any]:
        """The grid's symbols of more than one character, such as ``qu``, or ``ss`` for ``ß``."""
        is_single = self.dtype == "S1" or (self.dtype == "U1" and not self.folds)
        if self.dtype.kind not in "USTO" or is_single:
            return set()
        values: set[Any] = set()
        for band in bands(array):
            part = np.asarray(array[band])
            if self.dtype == "U1":
                # No ASCII character folds to several.
                part = np.unique(part[part.view(np.uint32) > 127])
            values.update(part.ravel().tolist())
        texts = (self.symbol(value) for value in values if isinstance(value, (str, bytes)))
        return {symbol for symbol in texts if len(symbol) > 1}

    def symbol(self, value: Any) -> Any:
        check_comparable(value, self.dtype)
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, str):
            return fold(value, ignore_case=self.ignore_case, ignore_accents=self.ignore_accents)
        if self.ignore_case and isinstance(value, bytes):
            return value.lower()
        if self.ignore_case and self.dtype == np.uint8 and ord("A") <= value <= ord("Z"):
            return value + _TO_LOWER_CASE
        # Every NaN becomes the same object, so that a dict can find it.
        return np.nan if value != value else value

    def narrow(self, values: Array, buffer: Array, filled: Window) -> bool:
        """Copy cells into a window of bytes, if nothing is lost. Bytes compare far faster."""
        if self.dtype == np.uint8:
            buffer[filled] = values
            return True
        if self.dtype != "U1":
            return False
        points = values.view(np.uint32)
        target = buffer[filled]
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
            spellings = {symbol}
            if self.ignore_case and ord("a") <= symbol <= ord("z"):
                spellings.add(symbol - _TO_LOWER_CASE)
            return [int(code) for code in spellings if code in range(256)]
        codes_of = _latin_letters(ignore_case=self.ignore_case, ignore_accents=self.ignore_accents)
        return codes_of.get(symbol, [])

    def finder(self, values: Array) -> Callable[[Any], Bools]:
        """A function that tells where a symbol is."""
        if self.dtype.kind in "biufc" or (self.dtype == "U1" and not self.folds):
            return lambda symbol: equal_to(values, symbol)
        spellings: dict[Any, list[Any]] = {}
        for value in _distinct(values):
            spellings.setdefault(self.symbol(value), []).append(value)

        def find(symbol: Any) -> Bools:
            found = np.zeros(values.shape, dtype=bool)
            for value in spellings.get(symbol, ()):
                found |= equal_to(values, value)
            return found

        return find


def _distinct(values: Array) -> set[Any]:
    if values.dtype == "U1":
        # Sorting their numbers is far quicker than making a string of every cell.
        values = np.unique(values.view(np.uint32)).view("U1")
    return set(values.ravel().tolist())


@cache
def _latin_letters(*, ignore_case: bool, ignore_accents: bool) -> dict[str, list[int]]:
    """For each symbol, the code points below 256 that fold to it."""
    codes: dict[str, list[int]] = {}
    for code in range(256):
        # numpy stores an empty string as code point 0.
        character = chr(code) if code else ""
        symbol = fold(character, ignore_case=ignore_case, ignore_accents=ignore_accents)
        codes.setdefault(symbol, []).append(code)
    return codes


def characters(text: Any) -> tuple[Any, ...]:
    """The characters of a string, or the bytes of a bytes object, each of its own type."""
    if isinstance(text, str):
        return tuple(text)
    return tuple([text[k : k + 1] for k in range(len(text))])
