"""Boolean arrays packed 64 to a word. Bit k of the whole is item k of the flat array."""

import numpy as np

from gridgeom._arrays.convert import Array, Bools, Ints


def pack(flags: Bools) -> Array:
    return _as_words(np.packbits(flags, axis=None, bitorder="little"))


def pack_window(shape: tuple[int, ...], window: tuple[slice, ...]) -> Array:
    """The bits of an array that is true only within a window."""
    flags = np.zeros(shape, dtype=bool)
    flags[window] = True
    return pack(flags)


def _as_words(packed: Array) -> Array:
    if len(packed) % 8:
        packed = np.concatenate([packed, np.zeros(-len(packed) % 8, np.uint8)])
    return packed.view("<u8").astype(np.uint64, copy=False)


def ones(count: int) -> Array:
    words = np.full(-(-count // 64), 2**64 - 1, np.uint64)
    words[-1] >>= -count % 64
    return words


def unpack(words: Array, count: int | None = None) -> Bools:
    as_bytes = words.astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=count, bitorder="little").view(bool)


def places(words: Array) -> Ints:
    """The numbers of the bits that are set."""
    # numpy finds booleans far faster than other numbers. Most bits are clear, so this narrows the
    # search to words and then to bytes.
    used = np.flatnonzero(words != 0)
    octets = words[used].astype("<u8", copy=False).view(np.uint8)
    within = np.flatnonzero(octets != 0)
    firsts = used[within >> 3] * 64 + (within & 7) * 8
    ones = np.flatnonzero(np.unpackbits(octets[within], bitorder="little").view(bool))
    numbers: Ints = firsts[ones >> 3] + (ones & 7)
    return numbers


def shifted(words: Array, shift: int) -> Array:
    """Bit k of the result is bit ``k + shift``, or 0 if there is none."""
    skip, bit = divmod(shift, 64)
    source = np.zeros(len(words) + 1, np.uint64)
    start = max(skip, 0)
    stop = min(len(words), skip + len(source))
    if start < stop:
        source[start - skip : stop - skip] = words[start:stop]
    result = source[:-1] >> bit
    if bit:
        source <<= 64 - bit
        result |= source[1:]
    return result
