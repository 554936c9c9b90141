"""What the kernels use of Cython and of the C in their headers, for running without them."""

from collections.abc import Sequence
from contextlib import nullcontext
from operator import getitem
from typing import Any, TypeAlias

# A flat, contiguous memoryview. The .pxd files give the type of its items.
Buffer: TypeAlias = Any


compiled = False
gil = nogil = nullcontext()


def pace(work: int) -> int:
    """Python sees Ctrl-C by itself, so there is no work to count."""
    return 0


def check_signals() -> int:
    return 0


def untrack_if_plain(state: object, direction_class: type) -> None:
    """Only C can take an object out of the garbage collector's lists."""


def trailing_zeros(word: int) -> int:
    lowest_bit = word & -word
    return lowest_bit.bit_length() - 1


def leading_zeros(word: int) -> int:
    return 64 - word.bit_length()


def count_ones(word: int) -> int:
    return word.bit_count()


def reals_from(numbers: Buffer, first: int) -> Buffer:
    return numbers[first:]


def will_read(numbers: Buffer, first: int, last: int) -> None:
    """A hint to the processor's cache, which Python is too slow to gain from."""


size_of = len
item_of = getitem


def value_of(number: int) -> int:
    return number


def is_int_below(number: object, limit: int) -> bool:
    return type(number) is int and -limit < number < limit


def are_ints_below(cell: object, size: int, limit: int) -> bool:
    if not isinstance(cell, tuple) or len(cell) != size:
        return False
    return all(is_int_below(number, limit) for number in cell)


def are_small(x: int, y: int, z: int) -> bool:
    return max(abs(x), abs(y), abs(z)) < 2**31


def part(cell: Sequence[int], k: int) -> int:
    return cell[k] if k < len(cell) else 0


def new_cell(coord: Any, size: int, x: int, y: int, z: int) -> Any:
    return tuple.__new__(coord, (x, y) if size == 2 else (x, y, z))


def new_with_attribute(kind: type, name: str, value: object) -> Any:
    made: object = object.__new__(kind)
    object.__setattr__(made, name, value)
    return made
