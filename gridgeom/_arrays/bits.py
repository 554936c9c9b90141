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
    """The words in which the first ``count`` bits are set."""
    word_count = (count + 63) // 64
    words = np.full(word_count, 2**64 - 1, np.uint64)
    spare_bits = 64 * word_count - count
    words[-1] >>= spare_bits
    return words


def unpack(words: Array, count: int | None = None) -> Bools:
    as_bytes = words.astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=count, bitorder="little").view(bool)


def places(words: Array) -> Ints:
    """The numbers of the bits that are set."""
    # numpy finds booleans far faster than other numbers. Most bits are clear, so this narrows the
    # search to words and then to bytes.
    used_words = np.flatnonzero(words != 0)
    as_bytes = words[used_words].astype("<u8", copy=False).view(np.uint8)
    used_bytes = np.flatnonzero(as_bytes != 0)
    set_bits = np.flatnonzero(np.unpackbits(as_bytes[used_bytes], bitorder="little").view(bool))

    # A word has 8 bytes and a byte 8 bits, so ">> 3" tells which one, and "& 7" where in it.
    first_bit_of_byte = used_words[used_bytes >> 3] * 64 + (used_bytes & 7) * 8
    numbers: Ints = first_bit_of_byte[set_bits >> 3] + (set_bits & 7)
    return numbers


def shifted(words: Array, shift: int) -> Array:
    """Bit k of the result is bit ``k + shift``, or 0 if there is none."""
    word_shift, bit_shift = divmod(shift, 64)
    # Move by whole words first, and keep one word more for the bits that come in from it.
    source = np.zeros(len(words) + 1, np.uint64)
    start = max(word_shift, 0)
    stop = min(len(words), word_shift + len(source))
    if start < stop:
        source[start - word_shift : stop - word_shift] = words[start:stop]

    result = source[:-1] >> bit_shift
    if bit_shift:
        source <<= 64 - bit_shift
        result |= source[1:]
    return result
