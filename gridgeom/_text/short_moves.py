"""The fast path for long lists of one- and two-letter moves."""

from functools import cache

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom._kernels import COMPILED
from gridgeom._text.move_decoder import decode_names

SEPARATORS = ',;" \t\r\n'
_OTHER, _UNKNOWN = 15, 255
_CHUNK = 1 << 16


def read_short_names(text: str, names: dict[str, int]) -> Array | None:
    """Each move's code; None if the text holds anything but such names and separators."""
    if not text.isascii():
        return None
    decode = _decode_compiled if COMPILED else _decode_with_numpy
    codes = decode(text.encode(), *_tables(tuple(names.items())))
    return None if _UNKNOWN in codes else np.frombuffer(codes, dtype=np.uint8)


def _decode_compiled(text: bytes, class_of: bytes, code_of: bytes) -> bytes:
    codes = np.empty(len(text) // 2 + 2, np.uint8)
    return codes[: decode_names(text, class_of, code_of, codes.data)].tobytes()


def _decode_with_numpy(text: bytes, class_of: bytes, code_of: bytes) -> bytes:
    classes, parts = np.frombuffer(b"\0\0%b\0" % text.translate(class_of), np.uint8), []
    for first in range(0, len(text), _CHUNK):
        chunk = classes[first : first + _CHUNK + 3]
        is_letter = chunk != 0
        ends = is_letter[2:-1] > is_letter[3:]
        if (ends & is_letter[1:-2] & is_letter[:-3]).any():
            return bytes([_UNKNOWN])
        pairs = chunk[1:-2] * np.uint8(16) + chunk[2:-1]
        parts.append(pairs.take(np.flatnonzero(ends)).tobytes().translate(code_of[:256]))
    return b"".join(parts)


@cache
def _tables(names: tuple[tuple[str, int], ...]) -> tuple[bytes, bytes]:
    """A 4-bit class for each byte (0 for separators), and a code for each word's classes."""
    short = {name: code for name, code in names if len(name) <= 2 and name.isascii()}
    class_of, code_of = bytearray([_OTHER] * 256), bytearray([_UNKNOWN] * 4096)
    for separator in SEPARATORS:
        class_of[ord(separator)] = 0
    for number, letter in enumerate(sorted(set("".join(short))), start=1):
        class_of[ord(letter)] = class_of[ord(letter.upper())] = number
    for name, code in short.items():
        first, second = name.rjust(2).encode()
        code_of[class_of[first] * 16 + class_of[second]] = code
    return bytes(class_of), bytes(code_of)
