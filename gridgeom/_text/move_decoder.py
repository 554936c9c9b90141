"""Turning a list of short direction names into one code for each move.

``short_moves`` makes the tables ``class_of`` and ``code_of_window``, and explains them.
"""

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

DIGIT = 14
OTHER = 15
# Codes are below 64. These two have the top bit, 128, set, and only UNKNOWN has the next one, 64.
# The loops test those bits with literals, since these names are Python objects even when compiled.
PENDING = 128
UNKNOWN = 192


def decode_names(text: bytes, class_of: bytes, code_of_window: bytes) -> bytes | None:
    """Each word's code, or None if some word is not a name."""
    if len(class_of) != 256 or len(code_of_window) != 65536:
        raise ValueError("the tables do not fit")
    pairs = len(text) // 2
    # At most one word can end in a pair of bytes.
    found = bytearray(pairs + 1)
    # When compiled, these are C pointers to the same bytes.
    letters = text
    classes = class_of
    codes_by_window = code_of_window
    codes = found

    count = window = bits_seen = work = 0
    # After each block of 65,536 pairs, it looks for an unknown word and for Ctrl-C.
    for block in range((pairs >> 16) + 1):
        for pair in range(block << 16, min((block + 1) << 16, pairs)):
            new_classes = classes[letters[2 * pair]] << 4 | classes[letters[2 * pair + 1]]
            window = (window << 8 | new_classes) & 0xFFFF
            code = codes_by_window[window]
            # Every entry is written down, and the next overwrites it unless it is a code. That
            # avoids a branch, which words of mixed lengths would make unpredictable.
            codes[count] = code
            count += code < 128
            bits_seen |= code
        if bits_seen & 64:
            return None
        work = pace(work + 65536)

    # The last pair is any odd byte, and the end of the text as a separator.
    new_classes = 0
    if len(text) & 1:
        new_classes = classes[letters[2 * pairs]] << 4
    window = (window << 8 | new_classes) & 0xFFFF
    code = codes_by_window[window]
    if code & 64:
        return None
    if code < 128:
        codes[count] = code
        count += 1
    return bytes(codes[:count])


def decode_counted_names(
    text: bytes, class_of: bytes, code_of_window: bytes
) -> tuple[bytes, list[int]] | None:
    """The codes and counts of names such as ``R8`` or ``R 8``, or None if the text holds more."""
    if len(class_of) != 256 or len(code_of_window) != 65536:
        raise ValueError("the tables do not fit")
    # Two separators at the end stop every loop below.
    padded = text + b",,"
    codes = []
    counts = []
    # When compiled, these are two C pointers and a C integer.
    letters = padded
    classes = class_of
    digit = DIGIT

    place = 0
    while place < len(text):
        # Read the name's classes as hexadecimal digits. Four are more than any name has.
        word = 0
        while classes[letters[place]] and classes[letters[place]] != digit and word < 0x1000:
            word = word << 4 | classes[letters[place]]
            place += 1
        # One space, which is byte 32, may stand between a name and its count.
        if word and letters[place] == 32 and classes[letters[place + 1]] == digit:
            place += 1

        # Read the count. Byte 48 is "0", and 18 digits always fit in 64 bits.
        count = digits = 0
        while classes[letters[place]] == digit and digits < 18:
            count = 10 * count + letters[place] - 48
            digits += 1
            place += 1

        # Give up if no separator follows, the word has over two letters, or a count has no name.
        if classes[letters[place]] or word > 0xFF or (digits and not word):
            return None
        if word:
            # The window is the word with a separator after it.
            codes.append(code_of_window[word << 4])
            counts.append(count if digits else 1)
        place += 1

    if UNKNOWN in codes:
        return None
    return bytes(codes), counts
