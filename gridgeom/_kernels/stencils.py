"""Loops in which every cell looks at the cells at some fixed shifts from it."""

from __future__ import annotations

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def add_weighted(
    sums: Buffer, values: Buffer, rows: Buffer, shifts: Buffer, weights: Buffer
) -> None:
    """Give each row of ``sums`` the weighted values at the shifts from its start in ``rows``."""
    width, work = len(sums) // len(rows), 0
    first, last = np.min(rows) + np.min(shifts), np.max(rows) + np.max(shifts)
    if len(shifts) != len(weights) or first < 0 or last + width > len(values):
        raise ValueError("the shifts do not fit the values")
    with cython.nogil:
        for row in range(len(rows)):
            for term in range(len(shifts)):
                _add_row(sums, row * width, values, rows[row] + shifts[term], width, weights[term])
                work = pace(work + 1 + width // 4)


def _add_row(
    sums: Buffer, first: int, values: Buffer, start: int, width: int, weight: float
) -> None:
    for column in range(width):
        sums[first + column] += weight * values[start + column]
