"""What the kernels use of Cython and of ``machine.pxd``, for running without them."""

from contextlib import nullcontext
from typing import Any, TypeAlias

# A flat, contiguous memoryview. The .pxd files give the type of its items.
Buffer: TypeAlias = Any

compiled = False
gil = nogil = nullcontext()


def pace(work: int) -> int:
    """Python sees Ctrl-C by itself, so there is no work to count."""
    return 0


def trailing_zeros(word: int) -> int:
    return (word & -word).bit_length() - 1


def leading_zeros(word: int) -> int:
    return 64 - word.bit_length()


def count_ones(word: int) -> int:
    return word.bit_count()


def equal_bits(cells: Buffer, value: int) -> int:
    return sum((cells[bit] == value) << bit for bit in range(64))


def bytes_from(cells: Buffer, first: int) -> Buffer:
    return cells[first:]
