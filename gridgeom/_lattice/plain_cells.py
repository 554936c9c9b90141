"""The fast path of ``as_cells``, when compiled, for a flat collection of ordinary cells."""

from typing import Any

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import are_ints_below, part

# Sums of a few numbers below this fit in 64 bits.
_LIMIT = 0x1000000000000


def read_plain(cells: Any, coord: Any, size: int, is_cube: bool, numbers: Buffer) -> bool:
    """Fill ``numbers`` with the cells' parts, or return False if one needs a closer look."""
    place = 0
    for cell in cells:
        if type(cell) is not coord and type(cell) is not tuple:
            return False
        if place + size > len(numbers) or not are_ints_below(cell, size, _LIMIT):
            return False
        if is_cube and part(cell, 0) + part(cell, 1) + part(cell, 2) != 0:
            return False
        for axis in range(size):
            numbers[place + axis] = part(cell, axis)
        place += size
    return place == len(numbers)
