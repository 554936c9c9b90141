"""Turning a list of short direction names into one code for each move.

Each byte of the text has a *class* of 4 bits: 0 for a separator, ``DIGIT``, or a number that stands
for a letter. ``code_of`` is indexed by the classes of four bytes in a row. If one of the last two
is the separator after a name, it gives the name's code. If they show a word that is no name, it
gives ``UNKNOWN``, and otherwise ``PENDING``.
"""

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

DIGIT = 14
OTHER = 15
# Codes are below 64. These two have the top bit set, and only UNKNOWN has the next one.
PENDING = 128
UNKNOWN = 192


def decode_names(text: bytes, class_of: bytes, code_of: bytes) -> bytes | None:
    """Each word's code, or None if some word is not a name."""
    if len(class_of) != 256 or len(code_of) != 65536:
        raise ValueError("the tables do not fit")
    found = bytearray(len(text) // 2 + 1)
    pairs = len(text) // 2
    letters = text
    classes = class_of
    codes_by_window = code_of
    codes = found
    count = window = all_bits = work = 0
    for block in range((pairs >> 16) + 1):
        # At most one word can end in a pair of bytes.
        for pair in range(block << 16, min((block + 1) << 16, pairs)):
            window = window << 8 | classes[letters[2 * pair]] << 4 | classes[letters[2 * pair + 1]]
            window &= 65535
            # Every entry is written down, and the next overwrites it unless it is a code. That
            # avoids a branch, which words of mixed lengths would make unpredictable.
            codes[count] = code = codes_by_window[window]
            count = count + (code < 128)
            all_bits = all_bits | code
        if all_bits & 64:
            return None
        work = pace(work + 65536)
    # The last pair is any odd byte, and the end of the text as a separator.
    window = window << 8 | (classes[letters[2 * pairs]] << 4 if len(text) & 1 else 0)
    codes[count] = code = codes_by_window[window & 65535]
    return None if code & 64 else bytes(codes[: count + (code < 128)])


def decode_counted_names(
    text: bytes, class_of: bytes, code_of: bytes
) -> tuple[bytes, list[int]] | None:
    """The codes and counts of names such as ``R8`` or ``R 8``, or None if the text holds more."""
    if len(class_of) != 256 or len(code_of) != 65536:
        raise ValueError("the tables do not fit")
    # Two separators at the end stop every loop below.
    padded = text + b",,"
    codes = []
    counts = []
    place = 0
    letters = padded
    classes = class_of
    digit = DIGIT
    while place < len(text):
        word = count = digits = 0
        while classes[letters[place]] and classes[letters[place]] != digit and word < 4096:
            word = word << 4 | classes[letters[place]]
            place = place + 1
        if word and letters[place] == 32 and classes[letters[place + 1]] == digit:
            place += 1
        while classes[letters[place]] == digit and digits < 18:
            count = 10 * count + letters[place] - 48
            digits = digits + 1
            place = place + 1
        if classes[letters[place]] or word > 255 or (digits and not word):
            return None
        if word:
            codes.append(code_of[word << 4])
            counts.append(count if digits else 1)
        place += 1
    return None if UNKNOWN in codes else (bytes(codes), counts)
