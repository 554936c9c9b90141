"""The three loops of the search, in numpy. A compiled install has those of ``_simd.c`` instead.

A *plane* has one bit for each cell, in reading order: cell k is bit ``k % 8`` of byte ``k // 8``.
``planes`` is an array of bytes with a row for each plane.
"""

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._kernels import COMPILED

# The sizes of planes and of matches are multiples of this many bytes, which the C takes at once.
CHUNK = 32


def pack(cells: Array, codes: Ints, planes: Array, start: int, row_size: int) -> bool:
    """Set a plane's bits where the cells hold a code, for each row of ``codes``: code, plane.

    The first cell goes to the byte ``start``, and each row of cells ``row_size`` bytes after the
    last. If a cell is too large for a byte, return False, and leave the planes undefined.
    """
    if cells.itemsize > 1 and cells.max() > 255:
        return False
    height, width = cells.shape
    # With its margin, each row ends on a whole byte, so all can be compared and packed as one.
    # malloc keeps one large block for the next tile, but would give two back to the system.
    with_margin, is_equal = np.empty((2, height, 8 * row_size), np.uint8)
    with_margin[:, :width] = cells
    in_row = np.packbits(np.arange(8 * row_size) < width, bitorder="little")
    in_rows = np.frombuffer(in_row.tobytes() * height, np.uint8)
    for code, plane in codes.tolist():
        np.equal(with_margin, code, out=is_equal.view(bool))
        bits = np.packbits(is_equal, bitorder="little")
        planes[plane, start : start + len(bits)] |= bits & in_rows
    return True


def shift(planes: Array, copies: Ints) -> None:
    """Make a shifted copy of a plane, for each row of ``copies``: source, distance, target.

    Bit k of the target is bit ``k + distance`` of the source. The distance is from 1 to 63.
    """
    words = planes.view("<u8")
    for source, distance, target in copies.tolist():
        np.right_shift(words[source], distance, out=words[target])
        words[target, :-1] |= words[source, 1:] << (64 - distance)


def match(planes: Array, offsets: Ints, size: int, found: Array | None) -> list[int]:
    """For each row of offsets, AND the ``size`` bytes at each of them, and count the bits left.

    The offsets count bytes from the start of the first plane. If ``found`` is given, its rows get
    those bits.
    """
    every_byte = planes.ravel()
    counts = []
    for number, (first, second, *others) in enumerate(offsets.tolist()):
        bits = every_byte[first : first + size] & every_byte[second : second + size]
        for done, offset in enumerate(others, start=1):
            # Most long words are ruled out by their first few letters.
            if done % 4 == 0 and not bits.any():
                break
            bits &= every_byte[offset : offset + size]
        ones = np.bitwise_count(bits.view(np.uint64))
        counts.append(int(ones.sum(dtype=np.uint32)))
        if found is not None:
            found[number] = bits
    return counts


# The C replaces the three functions above.
if COMPILED:
    from gridgeom.search._simd import match, pack, shift  # type: ignore[no-redef]  # noqa: F401
