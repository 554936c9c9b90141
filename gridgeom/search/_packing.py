"""The two steps of a search for which numpy needs two passes and compiled code one.

These loops never run as Python: until compiling pays, numpy does the work.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from gridgeom._jit import Loop


def _pack_equal(cells: Any, code: int, other_code: int, rows: Any, first: int) -> None:
    """Set a bit in ``rows``, from byte ``first`` of each, for every cell that holds either code."""
    flags = np.zeros((cells.shape[1] + 7) // 8 * 8, np.uint8)
    eights, one, other = flags.view(np.uint64), np.uint8(code), np.uint8(other_code)
    for i in range(len(cells)):
        line, packed = cells[i], rows[i, first:]
        for j in range(len(line)):
            flags[j] = (line[j] == one) | (line[j] == other)
        for k in range(len(eights)):
            # The product gathers the lowest bit of each of the eight bytes in the highest byte.
            packed[k] = eights[k] * np.uint64(0x0102040810204080) >> np.uint64(56)


def _add_bit_counts(words: Any, total: Any) -> None:
    count = 0
    for k in range(len(words)):
        word = words[k]
        # The compiler knows this loop, and puts one instruction in its place.
        while word:
            word &= word - np.uint64(1)
            count += 1
    total[0] += count


# A four-letter word brings both to their limit at 500 million cells: 4 planes, and 8 bits a cell.
pack_equal = Loop(_pack_equal, 2_000_000_000)
add_bit_counts = Loop(_add_bit_counts, 62_500_000)
