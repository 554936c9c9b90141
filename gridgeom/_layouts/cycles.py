"""The cycles of a permutation."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def trace_cycles(following: Buffer, order: Buffer, cycles: Buffer) -> int:
    """List the items cycle by cycle in ``order``, and return how many cycles there are.

    ``cycles`` starts as all -1, and gets the number of each item's cycle.
    """
    if not len(following) == len(order) == len(cycles):
        raise ValueError("the buffers differ in size")
    count = listed = work = 0
    with cython.nogil:
        for first in range(len(following)):
            if cycles[first] >= 0:
                continue
            item = first
            while cycles[item] < 0:
                cycles[item], order[listed] = count, item
                item, listed = following[item], listed + 1
                work = pace(work + 4)
            count += 1
    return count
