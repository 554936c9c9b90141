"""Sums over a walk's moves, each of which is one byte: its index among the lattice's steps."""

import numpy as np

from gridgeom._kernels import COMPILED
from gridgeom._kernels.uncompiled import Buffer
from gridgeom._lattice.aliases import Offset

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace, part


def total_offset(codes: bytes, counts: list[int] | None, steps: tuple[Offset, ...]) -> Offset:
    """The sum of the moves' steps, each times its count. With no counts, each move is one step."""
    if counts is None and COMPILED:
        return _sum_of_steps(codes, steps)
    if counts is None:
        array = np.frombuffer(codes, np.uint8)
        totals = [int(np.count_nonzero(array == code)) for code in range(len(steps))]
    else:
        totals = [0] * len(steps)
        for code, count in zip(codes, counts, strict=True):
            totals[code % len(totals)] += count
    x = y = z = 0
    for code, total in enumerate(totals):
        if total:
            step = steps[code]
            x = x + total * step[0]
            y = y + total * step[1]
            z = z + total * step[len(step) - 1]
    return (x, y, z)[: len(steps[0])]


def _sum_of_steps(codes: bytes, steps: tuple[Offset, ...]) -> Offset:
    """The fast path when compiled, for single steps. A lattice has fewer than 32 of them."""
    # A step's parts, each plus 1, are packed 21 bits apart, so that one addition sums all three.
    packed = [0] * 32
    moves = codes
    for code in range(min(len(steps), 32)):
        for axis in range(3):
            packed[code] += (part(steps[code], axis) + 1) << 21 * axis
    x = y = z = -len(codes)
    # A block is short enough that no part's sum runs into the next.
    for block in range((len(codes) >> 19) + 1):
        total = 0
        for move in range(block << 19, min((block + 1) << 19, len(codes))):
            total += packed[moves[move] & 31]
        x = x + (total & 0x1FFFFF)
        y = y + (total >> 21 & 0x1FFFFF)
        z = z + (total >> 42)
    offset: Offset = x, y, z
    return offset[: len(steps[0])]


def running_extremes(codes: Buffer, changes: Buffer) -> tuple[int, int]:
    """The least and greatest running sum, from 0, of each code's change."""
    if len(changes) != 256:
        raise ValueError("the table does not fit")
    total = least = most = 0
    with cython.nogil:
        for block in range((len(codes) >> 24) + 1):
            for place in range(block << 24, min((block + 1) << 24, len(codes))):
                total += changes[codes[place]]
                least = min(least, total)
                most = max(most, total)
            pace(1 << 22)
    return least, most
