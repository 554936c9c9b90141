"""Reducing an array whose missing places must not count, with any of numpy's reductions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from gridgeom._arrays.convert import Array, Bools


def reduce_all(
    reduction: Callable[..., Any], array: Array, exists: Bools, *, weights: Array | None
) -> Any:
    """The reduction of all the values that exist."""
    options = {} if weights is None else {"weights": weights[exists]}
    return reduction(array[exists], **options)


def reduce_lines(
    reduction: Callable[..., Any],
    array: Array,
    exists: Bools,
    *,
    weights: Array | None,
    axis: Any,
    keepdims: bool,
) -> tuple[Array, Bools]:
    """The reduction of each line along some axes, and which lines have a value. One must.

    Lines that have equally many values make a rectangular array, which numpy reduces in one call.
    """
    axes = normalize_axis_tuple(tuple(range(array.ndim)) if axis is None else axis, array.ndim)
    values = _as_lines(array, axes)
    has_value = _as_lines(exists, axes)
    line_weights = None if weights is None else _as_lines(weights, axes)
    counts = np.count_nonzero(has_value, axis=1)

    results = None
    for count in np.unique(counts[counts > 0]):
        lines = np.flatnonzero(counts == count)
        kept = has_value[lines]
        options = {}
        if line_weights is not None:
            options["weights"] = line_weights[lines][kept].reshape(-1, count)
        found = reduction(values[lines][kept].reshape(-1, count), axis=1, **options)
        # Several quantiles give a result that has more axes, which come first.
        if results is None:
            results = np.zeros((*found.shape[:-1], len(counts)), found.dtype)
        results[..., lines] = found
    assert results is not None

    shape = [1 if k in axes else size for k, size in enumerate(array.shape)]
    if not keepdims:
        shape = [size for k, size in enumerate(shape) if k not in axes]
    return results.reshape((*results.shape[:-1], *shape)), (counts > 0).reshape(shape)


def _as_lines(array: Array, axes: tuple[int, ...]) -> Array:
    """A row for each line along the axes."""
    length = math.prod(array.shape[k] for k in axes)
    last = range(array.ndim - len(axes), array.ndim)
    return np.moveaxis(array, axes, last).reshape(-1, length)
