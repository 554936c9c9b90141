"""Turning a long list of short direction names into one code for each move."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def decode_names(text: Buffer, class_of: Buffer, code_of: Buffer, codes: Buffer) -> int:
    """Write a code for each word of the text, and return how many there are.

    Each byte has a 4-bit class, 0 for a separator. ``code_of`` is indexed by the classes of a
    word's last three bytes.
    """
    if len(class_of) != 256 or len(code_of) != 4096 or 2 * len(codes) <= len(text) + 1:
        raise ValueError("the tables do not fit")
    count = word = 0
    with cython.nogil:
        for block in range((len(text) >> 20) + 1):
            for place in range(block << 20, min((block + 1) << 20, len(text))):
                # Written without a branch, which mixed lengths would make unpredictable.
                kind = class_of[text[place]] & 15
                codes[count] = code_of[word]
                count += (kind == 0) & (word != 0)
                word = (word << 4 | kind) & 4095 & -(kind != 0)
            pace(1 << 22)
    codes[count] = code_of[word]
    return count + (word != 0)
