"""The fast path for lists of one- and two-letter moves, with or without counts."""

import numpy as np

from gridgeom._kernels import COMPILED
from gridgeom._text.move_decoder import (
    DIGIT,
    OTHER,
    PENDING,
    UNKNOWN,
    decode_counted_names,
    decode_names,
)

SEPARATORS = ',;" \t\r\n'
_CHUNK = 1 << 16


class ShortNames:
    """Reads the names among these that are one or two ASCII letters, in either case."""

    def __init__(self, names: dict[str, int]) -> None:
        short = {name: code for name, code in names.items() if len(name) <= 2 and name.isascii()}
        class_of = bytearray([OTHER] * 256)
        for separator in SEPARATORS:
            class_of[ord(separator)] = 0
        class_of[ord("0") : ord("9") + 1] = [DIGIT] * 10
        for number, letter in enumerate(sorted(set("".join(short))), start=1):
            class_of[ord(letter)] = class_of[ord(letter.upper())] = number
        # By the classes of three bytes: a word has ended, or has a third letter, or neither.
        by_three = np.full((16, 16, 16), PENDING, np.uint8)
        by_three[:, 1:, 0] = by_three[1:, 1:, 1:] = UNKNOWN
        for name, code in short.items():
            first, second = name.rjust(2).encode()
            by_three[class_of[first], class_of[second], 0] = code
        # Four bytes have the entry of their first three, or failing that of their last three.
        by_four = np.where(by_three[..., None] == PENDING, by_three, by_three[..., None])
        self.class_of = bytes(class_of)
        self.code_of = by_four.tobytes()

    def read(self, text: str) -> tuple[bytes, list[int] | None] | None:
        """Each move's code, and the counts if there are any; or None if the text holds more."""
        if not text.isascii():
            return None
        data = text.encode()
        if not COMPILED:
            codes = _decode_with_numpy(data, self.class_of, self.code_of)
        elif (codes := decode_names(data, self.class_of, self.code_of)) is None:
            return decode_counted_names(data, self.class_of, self.code_of)
        return None if codes is None else (codes, None)


def _decode_with_numpy(text: bytes, class_of: bytes, code_of: bytes) -> bytes | None:
    classes = np.frombuffer(b"\0\0%b\0" % text.translate(class_of), np.uint8)
    parts = []
    for first in range(0, len(text), _CHUNK):
        chunk = classes[first : first + _CHUNK + 3]
        is_letter = chunk != 0
        ends = is_letter[2:-1] > is_letter[3:]
        if (ends & is_letter[1:-2] & is_letter[:-3]).any():
            return None
        pairs = chunk[1:-2] * np.uint8(16) + chunk[2:-1]
        parts.append(pairs.take(np.flatnonzero(ends)).tobytes().translate(code_of[:4096:16]))
    codes = b"".join(parts)
    return None if UNKNOWN in codes else codes
