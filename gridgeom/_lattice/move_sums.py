"""The loops over a walk's moves. ``_lattice.walk`` explains their codes and counts."""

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
    """The offset from a walk's start to its end: the sum of each move's step times its count."""
    if counts is None and COMPILED:
        return _sum_of_single_steps(codes, steps)

    # The order of the moves makes no difference, so only count how often each step is taken.
    times_taken = _times_taken(codes, counts, len(steps))
    axes = len(steps[0])
    x, y, z = 0, 0, 0
    for code, times in enumerate(times_taken):
        if times:
            step = steps[code]
            x += times * step[0]
            y += times * step[1]
            if axes == 3:
                z += times * step[2]
    if axes == 2:
        return x, y
    return x, y, z


def _times_taken(codes: bytes, counts: list[int] | None, step_count: int) -> list[int]:
    """How many times each of the lattice's steps is taken in all."""
    if counts is None:
        array = np.frombuffer(codes, np.uint8)
        return [int(np.count_nonzero(array == code)) for code in range(step_count)]
    totals = [0] * step_count
    for code, count in zip(codes, counts, strict=True):
        # Compiled code checks no bounds, so the remainder keeps a damaged code inside the list.
        totals[code % step_count] += count
    return totals


def _sum_of_single_steps(codes: bytes, steps: tuple[Offset, ...]) -> Offset:
    """The fast path of ``total_offset`` when compiled, for moves without counts.

    A step's x, y and z are packed into three fields of one 64-bit integer, so that a move takes one
    addition and not three. Each is stored plus 1, as 0, 1 or 2, so that no field is negative.
    """
    field_bits = 21
    field_mask = (1 << field_bits) - 1
    # A field grows by at most 2 a move, so it cannot overflow into the next within one block.
    block_size = 1 << 19

    # A lattice has fewer than 32 steps. In a plane, `part` gives 0 for z.
    packed_steps = [0] * 32
    for code in range(min(len(steps), 32)):
        for axis in range(3):
            field = part(steps[code], axis) + 1
            packed_steps[code] += field << (field_bits * axis)

    # Compiled, this is a C pointer to the bytes.
    code_of_move = codes
    x, y, z = 0, 0, 0
    start = 0
    while start < len(codes):
        stop = min(start + block_size, len(codes))
        packed_sum = 0
        for move in range(start, stop):
            # The mask keeps a damaged code inside the table.
            packed_sum += packed_steps[code_of_move[move] & 31]

        # Unpack the fields, and take away the 1 that each move added to them.
        bias = stop - start
        x += (packed_sum & field_mask) - bias
        y += ((packed_sum >> field_bits) & field_mask) - bias
        z += (packed_sum >> (2 * field_bits)) - bias
        start = stop
    if len(steps[0]) == 2:
        return x, y
    return x, y, z


def running_extremes(codes: Buffer, change_of_code: Buffer) -> tuple[int, int]:
    """The lowest and highest values of a sum that starts at 0 and adds each move's change."""
    # With an entry for every byte, no code can lie outside the table.
    if len(change_of_code) != 256:
        raise ValueError("the table does not fit")
    block_size = 1 << 24
    total, lowest, highest = 0, 0, 0
    start = 0
    with cython.nogil:
        while start < len(codes):
            stop = min(start + block_size, len(codes))
            for move in range(start, stop):
                total += change_of_code[codes[move]]
                lowest = min(lowest, total)
                highest = max(highest, total)
            # Report enough work that Ctrl-C is checked for after every block.
            pace(1 << 22)
            start = stop
    return lowest, highest
