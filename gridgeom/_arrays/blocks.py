"""Working through a large array in blocks.

A formula in numpy makes a temporary array at each operator. Over millions of items those outgrow
the processor's cache, and each item takes several times as long. A block's temporaries fit.
"""

import math
from collections.abc import Callable

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._limits import check_size

_BLOCK = 1 << 13


def in_blocks(compute: Callable[..., Array], *operands: Ints) -> Array:
    """Call an elementwise function on a few rows of its operands at a time, and join the results.

    The operands broadcast against each other. The function may add axes after theirs.
    """
    shape = np.broadcast(*operands).shape
    items = math.prod(shape)
    if items <= _BLOCK:
        return compute(*operands)
    check_size(items * 8, "the array")
    rows = max(_BLOCK * shape[0] // items, 1)

    def block(top: int) -> Array:
        parts = []
        for operand in operands:
            # An operand that is broadcast along the first axis goes whole into every block.
            has_rows = operand.ndim == len(shape) and len(operand) > 1
            parts.append(operand[top : top + rows] if has_rows else operand)
        return compute(*parts)

    first = block(0)
    check_size(first[0].nbytes * shape[0], "the array")
    result = np.empty((shape[0], *first.shape[1:]), dtype=first.dtype)
    result[:rows] = first
    for top in range(rows, shape[0], rows):
        result[top : top + rows] = block(top)
    return result
