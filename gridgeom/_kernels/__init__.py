"""What the kernels of several packages share: C helpers, their Python forms, and one table.

A kernel is a module of inner loops. It is plain Python, and the ``.pxd`` file beside it gives
Cython the C types. Compiled loops do not check bounds, so callers pass only indices that the grid
has checked. Buffers are memoryviews, which Python indexes several times faster than arrays.
"""

from __future__ import annotations

from typing import Any

# The build compiles all the kernels or none, and with them this module of Cython's own.
# Kernels import it from C, so only this statement shows it to a freezer.
try:
    import gridgeom._kernels._shared  # noqa: F401

    COMPILED = True
except ImportError:
    COMPILED = False


def as_table(buffer: Any) -> Any:
    """A small buffer that is only read. Python reads a list faster still."""
    return buffer if COMPILED else buffer.tolist()


def is_compiled() -> bool:
    """Return whether the inner loops were compiled when gridgeom was installed.

    They are if a C compiler was found. Results are the same either way; speeds are not.

    Examples
    --------
    >>> is_compiled() in (True, False)
    True
    """
    return COMPILED
