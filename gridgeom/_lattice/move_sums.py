"""Sums over a walk's moves, each of which is one byte: its index among the lattice's steps."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def running_extremes(codes: Buffer, changes: Buffer) -> tuple[int, int]:
    """The least and greatest running sum, from 0, of each code's change."""
    if len(changes) != 256:
        raise ValueError("the table does not fit")
    total = least = most = 0
    with cython.nogil:
        for block in range((len(codes) >> 24) + 1):
            for place in range(block << 24, min((block + 1) << 24, len(codes))):
                total += changes[codes[place]]
                least, most = min(least, total), max(most, total)
            pace(1 << 22)
    return least, most
