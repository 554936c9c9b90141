"""Comparing bytes and packing the answers into bits in one compiled pass.

numpy needs two passes for this, which take most of a search's time.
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


# It never runs as Python: until it pays, numpy does the work.
pack_equal = Loop(_pack_equal, 2_000_000_000)
