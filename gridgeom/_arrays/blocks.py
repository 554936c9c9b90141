"""Keeping the time for each item steady as there come to be millions."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array
from gridgeom._arrays.exact import as_int64
from gridgeom._limits import check_size

_BLOCK = 1 << 13


def in_blocks(compute: Callable[..., Array], *operands: ArrayLike, item_axes: int = 1) -> Array:
    """Apply an item-by-item function a few rows at a time, so that its work stays in cache.

    The operands' last ``item_axes`` axes belong to one item, and the others broadcast.
    """
    arrays = [as_int64(operand) for operand in operands]
    shape = np.broadcast_shapes(*(each.shape[: max(each.ndim - item_axes, 0)] for each in arrays))
    if (items := math.prod(shape)) <= _BLOCK:
        return compute(*arrays)
    check_size(items * 8, "the array")
    rows = max(_BLOCK * shape[0] // items, 1)

    def block(top: int) -> Array:
        return compute(
            *(
                each[top : top + rows]
                if each.ndim == len(shape) + item_axes and len(each) > 1
                else each
                for each in arrays
            )
        )

    first = block(0)
    check_size(first[0].nbytes * shape[0], "the array")
    result = np.empty((shape[0], *first.shape[1:]), dtype=first.dtype)
    for top in range(0, shape[0], rows):
        result[top : top + rows] = block(top) if top else first
    return result
