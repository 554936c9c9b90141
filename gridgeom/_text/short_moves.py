"""The fast path for lists of one- and two-letter moves, with or without counts.

The text is never split into words. It is decoded with two tables, by a loop in ``move_decoder``.

``class_of`` gives each byte a *class* of 4 bits: 0 for a separator, a number from 1 up for each
letter that is in some name, and ``DIGIT`` or ``OTHER`` for the rest.

``code_of_window`` tells what a *window* of four bytes in a row holds. Its index is their four
classes, read as a hexadecimal number, so it has 16 ** 4 = 65,536 entries. Four bytes are enough
because the loop takes two new ones at a time, and a word that ends at either is a name only if it
began within the two before. An entry is one of these:

- a move's code, if one of the two new bytes is the separator that ends its name;
- ``UNKNOWN``, if the window shows a word that is no name, so that the fast path must give up;
- ``PENDING``, if no word has ended.

For example, if the names are ``ne`` and ``s``, then e, n and s have the classes 1, 2 and 3. The
text ``"ne,ne,s"``, with separators imagined around it, takes four lookups:

======  ======  ==============================================
Window  Index   Entry
======  ======  ==============================================
,,ne    0x0021  ``PENDING``, since the word may go on
ne,n    0x2102  the code of ``ne``, which the third byte ends
,ne,    0x0210  the code of ``ne``, which the fourth byte ends
e,s,    0x1030  the code of ``s``
======  ======  ==============================================
"""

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
        self.class_of = _class_table(short)
        self.code_of_window = _window_table(short, self.class_of)

    def read(self, text: str) -> tuple[bytes, list[int] | None] | None:
        """Each move's code, and the counts if there are any; or None if the text holds more."""
        if not text.isascii():
            return None
        data = text.encode()
        if COMPILED:
            codes = decode_names(data, self.class_of, self.code_of_window)
            if codes is None:
                # What stopped it may have been a count.
                return decode_counted_names(data, self.class_of, self.code_of_window)
        else:
            codes = _decode_with_numpy(data, self.class_of, self.code_of_window)
            if codes is None:
                return None
        return codes, None


def _class_table(names: dict[str, int]) -> bytes:
    """The class of each of the 256 bytes."""
    class_of = bytearray([OTHER] * 256)
    for separator in SEPARATORS:
        class_of[ord(separator)] = 0
    for digit in "0123456789":
        class_of[ord(digit)] = DIGIT
    letters = sorted(set("".join(names)))
    for number, letter in enumerate(letters, start=1):
        class_of[ord(letter)] = number
        class_of[ord(letter.upper())] = number
    return bytes(class_of)


def _window_table(names: dict[str, int], class_of: bytes) -> bytes:
    """The entry for each window of four classes, worked out from those for windows of three."""
    by_three = np.full((16, 16, 16), PENDING, np.uint8)
    # A word of three letters is no name.
    by_three[1:, 1:, 1:] = UNKNOWN
    # Nor is a word that has just ended, unless the loop below finds that it is.
    by_three[:, 1:, 0] = UNKNOWN
    for name, code in names.items():
        # A name of one letter has a separator before it.
        first, second = name.rjust(2).encode()
        by_three[class_of[first], class_of[second], 0] = code

    # Four bytes have the entry of their first three, or failing that of their last three.
    of_first_three = by_three[:, :, :, np.newaxis]
    of_last_three = by_three[np.newaxis, :, :, :]
    by_four = np.where(of_first_three == PENDING, of_last_three, of_first_three)
    return by_four.tobytes()


def _decode_with_numpy(text: bytes, class_of: bytes, code_of_window: bytes) -> bytes | None:
    """Do what ``decode_names`` does, by finding where words end and looking up only those."""
    # The text gets two separators before it, and one after.
    classes = np.frombuffer(b"\0\0%b\0" % text.translate(class_of), np.uint8)
    # These are the entries 0x0AB0, for the two classes A and B between separators.
    code_of_pair = code_of_window[:0x1000:0x10]
    parts = []
    for first in range(0, len(text), _CHUNK):
        # In a chunk, [2:-1] is the bytes to read, [1:-2] and [:-3] are the two before each of them,
        # and [3:] is the one after.
        chunk = classes[first : first + _CHUNK + 3]
        is_letter = chunk != 0
        # A word ends at a letter that no letter follows. One comparison tests both.
        ends_word = is_letter[2:-1] > is_letter[3:]
        has_long_word = (ends_word & is_letter[1:-2] & is_letter[:-3]).any()
        if has_long_word:
            return None
        pairs = chunk[1:-2] * np.uint8(16) + chunk[2:-1]
        words = pairs.take(np.flatnonzero(ends_word))
        parts.append(words.tobytes().translate(code_of_pair))
    codes = b"".join(parts)
    return None if UNKNOWN in codes else codes
