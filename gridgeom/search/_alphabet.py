"""Which cells of a grid spell which symbols."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from gridgeom._core.exact import Array, Bools
from gridgeom._core.values import check_comparable, equal_to
from gridgeom._text.letters import composed, letters

# Writes, into its second argument, where a symbol is.
Finder = Callable[[Any, Bools], object]

_ROWS_BYTES = 1 << 19


class Alphabet:
    """A *symbol* is a cell value in the one form that all its spellings share."""

    def __init__(self, dtype: np.dtype[Any], ignore_case: bool) -> None:
        self.dtype = dtype
        self.ignore_case = ignore_case

    def spell(self, word: Iterable[object]) -> tuple[Any, ...]:
        if isinstance(word, str):
            word = letters(composed(word))
        elif isinstance(word, bytes) and self.dtype.kind == "S":
            word = [bytes([code]) for code in word]
        symbols = tuple(map(self.symbol, word))
        if not symbols:
            raise ValueError("a word needs at least one letter")
        return symbols

    def symbol(self, value: Any) -> Any:
        check_comparable(value, self.dtype)
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, str):
            return composed(value.casefold() if self.ignore_case else value)
        if self.ignore_case and isinstance(value, bytes):
            return value.lower()
        if self.ignore_case and self.dtype == np.uint8 and ord("A") <= value <= ord("Z"):
            return value + 32
        return value

    def narrowed(self, values: Array, memory: Array) -> Array | None:
        """A band of cells as bytes, if nothing is lost. Bytes compare several times faster."""
        if self.dtype == np.uint8:
            return np.ascontiguousarray(values)
        if self.dtype != "U1":
            return None
        points = values.view(np.uint32)
        narrow = memory[: values.size].reshape(values.shape)
        # The check brings a few rows into cache, and the copy finds them there.
        rows = -(-_ROWS_BYTES // points[0].nbytes)
        for top in range(0, len(points), rows):
            if points[top : top + rows].max() > 255:
                return None
            narrow[top : top + rows] = points[top : top + rows]
        return narrow

    def bytes_for(self, symbol: Any) -> list[int]:
        """The bytes that spell a symbol in a narrowed band."""
        if self.dtype == np.uint8:
            folds = self.ignore_case and ord("a") <= symbol <= ord("z")
            return [int(code) for code in {symbol, symbol - 32 * folds} if code in range(256)]
        if not self.ignore_case:
            return [ord(symbol or "\0")] if len(symbol) <= 1 and symbol < "\u0100" else []
        return _FOLDED_LATIN.get(symbol, [])

    def finder(self, values: Array, narrow: Array | None) -> Finder:
        if narrow is not None:
            return lambda symbol, out: _find_any(narrow, self.bytes_for(symbol), out)
        if self.dtype.kind in "biufc" or (self.dtype == "U1" and not self.ignore_case):
            return lambda symbol, out: np.copyto(out, equal_to(values, symbol))
        spellings: dict[Any, list[Any]] = {}
        for value in set(values.ravel().tolist()):
            spellings.setdefault(self.symbol(value), []).append(value)

        def find(symbol: Any, out: Bools) -> None:
            out[...] = False
            for value in spellings.get(symbol, ()):
                out |= equal_to(values, value)

        return find


def _find_any(narrow: Array, codes: list[int], out: Bools) -> None:
    if not codes:
        out[...] = False
        return
    np.equal(narrow, codes[0], out=out)
    for code in codes[1:]:
        out |= narrow == code


_FOLDED_LATIN: dict[str, list[int]] = {}
for _code in range(256):
    _FOLDED_LATIN.setdefault(chr(_code).casefold().strip("\0"), []).append(_code)
