"""Planes of bits, one bit to a cell. Callers pass a tile at a time, so no loop here is long."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import bytes_from, count_ones, equal_bits

# Words matched at a time: few enough to stay in the nearest cache.
_BLOCK = 512


def pack_equal(cells: Buffer, value: int, exists: Buffer, plane: Buffer) -> None:
    """Set the bit of each cell that exists and holds the value."""
    if not len(cells) == 64 * len(plane) == 64 * len(exists):
        raise ValueError("the plane does not fit the cells")
    with cython.nogil:
        for word in range(len(plane)):
            plane[word] |= equal_bits(bytes_from(cells, 64 * word), value) & exists[word]


def match(planes: Buffer, offsets: Buffer, found: Buffer) -> int:
    """AND into ``found`` the bits of ``planes`` from each offset on; return how many are left."""
    for letter in range(len(offsets)):
        if offsets[letter] < 0 or offsets[letter] // 64 + len(found) >= len(planes):
            raise ValueError("an offset reaches outside the planes")
    count = 0
    with cython.nogil:
        for block in range((len(found) + _BLOCK - 1) // _BLOCK):
            start, stop = block * _BLOCK, min((block + 1) * _BLOCK, len(found))
            _and_all(planes, offsets, found, start, stop)
            for word in range(start, stop):
                count += count_ones(found[word])
    return count


def _and_all(planes: Buffer, offsets: Buffer, found: Buffer, start: int, stop: int) -> None:
    """Two offsets to a pass. Taking the last one twice, to make up a pair, changes nothing."""
    for letter in range(0, len(offsets), 2):
        one, other = offsets[letter], offsets[min(letter + 1, len(offsets) - 1)]
        for word in range(start, stop):
            found[word] &= _word_at(planes, one, word) & _word_at(planes, other, word)


def _word_at(planes: Buffer, offset: int, word: int) -> int:
    first, bit = (offset >> 6) + word, offset & 63
    return planes[first] >> bit | planes[first + 1] << 1 << (63 - bit)
