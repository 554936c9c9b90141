"""Reducing an array whose missing places must not count, with any of numpy's reductions."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from gridgeom._arrays.convert import Array, Bools


@dataclass
class Reduction:
    function: Callable[..., Any]
    # A weight for each place in the array, if the function takes them.
    weights: Array | None
    # Whether the function gives an index among its values, as argmin does.
    gives_place: bool

    def of_all(self, array: Array, exists: Bools) -> Any:
        options = {} if self.weights is None else {"weights": self.weights[exists]}
        found = self.function(array[exists], **options)
        return np.flatnonzero(exists)[found] if self.gives_place else found

    def of_lines(
        self, array: Array, exists: Bools, *, axis: Any, keepdims: bool
    ) -> tuple[Array, Bools]:
        """The result for each line along some axes, and which lines have a value.

        Lines that have equally many values make a rectangle, which numpy reduces in one call.
        """
        every_axis = tuple(range(array.ndim))
        axes = normalize_axis_tuple(every_axis if axis is None else axis, array.ndim)
        values = _as_lines(array, axes)
        is_kept = _as_lines(exists, axes)
        weights = None if self.weights is None else _as_lines(self.weights, axes)
        counts = np.count_nonzero(is_kept, axis=1)

        results = None
        for count in np.unique(counts[counts > 0]):
            lines = np.flatnonzero(counts == count)
            _, kept_columns = np.nonzero(is_kept[lines])
            columns = kept_columns.reshape(-1, count)
            places = lines[:, None], columns
            options = {} if weights is None else {"weights": weights[places]}
            found = self.function(values[places], axis=1, **options)
            if self.gives_place:
                found = columns[np.arange(len(lines)), found]
            if results is None:
                results = _room_for(found, len(counts))
            results[..., lines] = found
        if results is None:
            # No line has a value, so a made-up one shows the type of the result.
            made_up = np.ones((1, 2), array.dtype)
            results = _room_for(self.function(made_up, axis=1), len(counts))

        shape = [1 if k in axes else size for k, size in enumerate(array.shape)]
        if not keepdims:
            shape = [size for k, size in enumerate(shape) if k not in axes]
        has_value = counts > 0
        return results.reshape((*results.shape[:-1], *shape)), has_value.reshape(shape)


def _room_for(found: Array, line_count: int) -> Array:
    """An array of zeros for the results of all the lines, given the results of some.

    The lines are its last axis, since a call for several quantiles puts other axes in front.
    """
    return np.zeros((*found.shape[:-1], line_count), found.dtype)


def _as_lines(array: Array, axes: tuple[int, ...]) -> Array:
    """A row for each line along the axes."""
    length = math.prod(array.shape[k] for k in axes)
    last = range(array.ndim - len(axes), array.ndim)
    return np.moveaxis(array, axes, last).reshape(-1, length)
