"""Making a grid's array and mask."""

import math
from collections.abc import Mapping
from operator import sub
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Bools, array_of, as_ones, with_missing
from gridgeom._arrays.exact import SUMS, as_int64, widen
from gridgeom._arrays.values import fitted, with_room_for, zeroed
from gridgeom._lattice.cells import as_cells
from gridgeom._limits import at_least, check_size
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._stored import Stored

_FALSE = np.zeros(1, bool)


def values_and_gaps(values: Any) -> tuple[Array, Bools | None]:
    """The array of a grid or of anything that numpy reads, and where it is missing, if at all."""
    if isinstance(values, Stored):
        return values._array, None if values._exists is None else ~values._exists
    return with_missing(values)


def as_storage(values: Any, axes: int, mask: ArrayLike | None) -> tuple[Array, ArrayLike | None]:
    """A grid's array and mask. A value that is masked or missing leaves its cell out too."""
    if isinstance(values, (list, tuple)):
        values = [_as_masked(each) if isinstance(each, Stored) else each for each in values]
    array, missing = (values, None) if isinstance(values, np.memmap) else values_and_gaps(values)
    if array.ndim != axes or array.size == 0:
        advice = "; from_text reads rows of text" if array.dtype.kind == "U" and axes == 2 else ""
        raise ValueError(
            f"a grid needs a {axes}-D array with cells, not shape {array.shape}{advice}"
        )
    if missing is not None:
        exists = as_mask(mask, array.shape)
        return array, ~missing if exists is None else exists & ~missing
    if isinstance(values, (list, tuple)) and array.dtype.kind in "Uf":
        # numpy would turn the numbers among text into text, and round large integers.
        for _ in range(axes - 1):
            values = [value for row in values for value in _items_of(row)]
        return array_of(values).reshape(array.shape), mask
    return array, mask


def _as_masked(layer: Any) -> Array:
    """A grid that is one layer of a grid of voxels."""
    return np.ma.array(layer.array, mask=~layer.mask)


def _items_of(row: Any) -> Any:
    # A loop over a table would give its labels.
    return row if isinstance(row, (list, tuple)) else values_and_gaps(row)[0]


def as_mask(mask: ArrayLike | None, shape: Index) -> Bools | None:
    if mask is None:
        return None
    exists, missing = values_and_gaps(mask)
    if exists.dtype != bool or exists.shape != shape:
        raise ValueError(f"mask must be a boolean array of shape {shape}")
    # Where a mask that was worked out from a grid is itself missing, the cell stays missing.
    exists = exists if missing is None else exists & ~missing
    check_size(exists.size, "the mask")
    if exists.all():
        return None
    # Grids derived from this one share the mask.
    exists = as_ones(exists).view(bool)
    exists.flags.writeable = False
    return exists


def full_array(fill: object, **sides: Any) -> Array:
    shape = [at_least(1, side, f"the {name}") for name, side in sides.items()][::-1]
    value = array_of([fill])
    check_size(math.prod(shape) * value.itemsize, "the grid")
    return np.full(shape, value)


def scattered(
    frame: Frame[Any], offsets: tuple[Array, ...], values: Array, fill: Array | None = None
) -> tuple[Array, Bools | None, Index]:
    """The least array that holds values at offsets, its mask, and its corner in the frame."""
    if not len(values):
        raise ValueError("a grid needs at least one cell")
    index = frame.to_index(*offsets)
    corner = tuple(int(part.min()) for part in index)
    shape = [int(part.max()) - low + 1 for part, low in zip(index, corner, strict=True)]
    check_size(math.prod(shape) * values.itemsize, "the grid")
    key = tuple(map(as_int64, map(sub, index, corner)))
    array = np.zeros(shape, values.dtype) if fill is None else np.full(shape, fill)
    mask = np.zeros(shape, dtype=bool)
    array[key] = values
    mask[key] = True
    return array, mask if fill is None else None, corner


def from_cells(
    frame: Frame[Any], cells: Any, values: ArrayLike | None, fill: object
) -> tuple[Array, Bools | None, Any]:
    """The array, mask and origin of a grid of these cells, in a frame whose origin is zero."""
    if values is not None:
        return _from_arrays(frame, cells, values, fill)
    has_values = _has_values(cells)
    if has_values and not callable(cells.values):
        # A pandas column has its cells in its index.
        return _from_arrays(frame, list(cells.index), cells, fill)
    keys = list(cells.keys()) if has_values and not isinstance(cells, Stored) else cells
    offsets = widen(SUMS, *as_cells(keys, frame.lattice).flat())
    count = len(offsets[0])
    if not has_values:
        if fill is not None and fill is not False:
            raise ValueError("cells without values give a boolean grid, so fill= has no use")
        array, mask, corner = scattered(frame, offsets, np.ones(count, bool), _FALSE)
        return array, mask, frame.coord(*corner)
    own = list(cells.values())
    if count != len(own):
        raise TypeError(f"each key must be one cell, not {keys[0]!r}")
    if not isinstance(cells, (Mapping, Stored)) and len(set(keys)) < count:
        raise ValueError("a cell is listed twice; give each one value")
    held = array_of(own if fill is None else [*own, fill])
    gap = None if fill is None else held[-1:]
    array, mask, corner = scattered(frame, offsets, held[:count], gap)
    return array, mask, frame.coord(*corner)


def _from_arrays(
    frame: Frame[Any], cells: Any, values: ArrayLike, fill: object
) -> tuple[Array, Bools | None, Any]:
    if isinstance(cells, (set, frozenset)):
        raise TypeError("a set has no order in which to match its cells to values; pass a list")
    axes = np.atleast_1d(*as_cells(cells, frame.lattice).axes)
    if np.shape(values) != axes[0].shape or not axes[0].size:
        raise ValueError(
            f"a grid needs cells, and one value for each: the cells have the shape "
            f"{axes[0].shape}, and the values {np.shape(values)}"
        )
    held, exists = as_storage(values, axes[0].ndim, None)
    offsets = widen(SUMS, *(axis.ravel() for axis in axes))
    array, is_listed, corner = scattered(frame, offsets, held.ravel())
    if np.count_nonzero(is_listed) < held.size:  # type: ignore[arg-type]
        raise ValueError("a cell is listed twice; give each one value")
    mask = is_listed if exists is None else scattered(frame, offsets, np.ravel(exists))[0]
    if fill is not None:
        array = with_room_for(zeroed(array, mask), fill)
        array[~mask], mask = fitted(fill, array.dtype), None  # type: ignore[operator]
    return array, mask, frame.coord(*corner)


def _has_values(cells: Any) -> bool:
    """Whether it is a mapping, a pandas series or a grid that is not boolean."""
    if isinstance(cells, Stored):
        return bool(cells._array.dtype != bool)
    return hasattr(cells, "items") and getattr(cells, "ndim", 1) == 1
