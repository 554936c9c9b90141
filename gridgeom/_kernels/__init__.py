"""Inner loops: flat buffers and tables in, flat buffers out.

Each module is plain Python, and the ``.pxd`` file beside it gives Cython the C types. Compiled
loops do not check bounds, so callers pass only indices that the grid has checked. They pass
buffers as memoryviews, which Python indexes several times faster than arrays.
"""

from gridgeom._kernels.queues import COMPILED

__all__ = ["COMPILED", "is_compiled"]


def is_compiled() -> bool:
    """Return whether the inner loops were compiled when gridgeom was installed.

    They are if a C compiler was found. Results are the same either way; speeds are not.

    Examples
    --------
    >>> is_compiled() in (True, False)
    True
    """
    return COMPILED
