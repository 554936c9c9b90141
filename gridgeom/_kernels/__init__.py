"""Inner loops: flat buffers and tables in, flat buffers out.

Each module is plain Python, and the ``.pxd`` file beside it gives Cython the C types. Compiled
loops do not check bounds, so callers pass only indices that the grid has checked. They pass
buffers as memoryviews, which Python indexes several times faster than arrays.
"""

from __future__ import annotations

from typing import Any

from gridgeom._kernels.list_queues import ListBuckets, ListHeap
from gridgeom._kernels.queues import COMPILED, Buckets, Heap

__all__ = ["COMPILED", "as_table", "is_compiled", "new_queue"]


def as_table(buffer: Any) -> Any:
    """A small buffer that is only read. Python reads a list faster still."""
    return buffer if COMPILED else buffer.tolist()


def new_queue(buckets: int, scale: float) -> Any:
    """A ring of buckets, or with none a heap."""
    if COMPILED:
        return Buckets(buckets, scale) if buckets else Heap()
    return ListBuckets(buckets, scale) if buckets else ListHeap()


def is_compiled() -> bool:
    """Return whether the inner loops were compiled when gridgeom was installed.

    They are if a C compiler was found. Results are the same either way; speeds are not.

    Examples
    --------
    >>> is_compiled() in (True, False)
    True
    """
    return COMPILED
