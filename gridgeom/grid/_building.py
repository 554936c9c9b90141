"""Making a grid's array and mask."""

import math
from collections.abc import Mapping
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
    array: Array
    if isinstance(values, np.memmap):
        array = values
        missing = None
    else:
        array, missing = values_and_gaps(values)
    if array.ndim != axes or array.size == 0:
        advice = "; from_text reads rows of text" if array.dtype.kind == "U" and axes == 2 else ""
        raise ValueError(
            f"a grid needs a {axes}-D array with cells, not shape {array.shape}{advice}"
        )

    if missing is not None:
        exists = as_mask(mask, array.shape)
        if exists is None:
            return array, ~missing
        return array, exists & ~missing
    if isinstance(values, (list, tuple)) and array.dtype.kind in "Uf":
        # numpy would turn the numbers among text into text, and round large integers. So the
        # lists are flattened, and the values read again.
        for _ in range(axes - 1):
            values = [value for row in values for value in _items_of(row)]
        return array_of(values).reshape(array.shape), mask
    return array, mask


def _as_masked(layer: Any) -> Array:
    """A grid that is one layer of a grid of voxels."""
    return np.ma.array(layer.array, mask=~layer.mask)


def _items_of(row: Any) -> Any:
    if isinstance(row, (list, tuple)):
        return row
    # A loop over a pandas table would give its labels, and not its rows.
    array, _ = values_and_gaps(row)
    return array


def as_mask(mask: ArrayLike | None, shape: Index) -> Bools | None:
    if mask is None:
        return None
    exists, missing = values_and_gaps(mask)
    if exists.dtype != bool or exists.shape != shape:
        raise ValueError(f"mask must be a boolean array of shape {shape}")
    # Where a mask that was worked out from a grid is itself missing, the cell stays missing.
    if missing is not None:
        exists = exists & ~missing
    check_size(exists.size, "the mask")
    if exists.all():
        return None
    # Grids derived from this one share the mask.
    exists = as_ones(exists).view(bool)
    exists.flags.writeable = False
    return exists


def full_array(fill: object, **sides: Any) -> Array:
    """An array that holds one value. Its sides are given by name, with the width first."""
    lengths = [at_least(1, side, f"the {name}") for name, side in sides.items()]
    shape = lengths[::-1]
    value = array_of([fill])
    check_size(math.prod(shape) * value.itemsize, "the grid")
    return np.full(shape, value)


def scattered(
    frame: Frame[Any], offsets: tuple[Array, ...], values: Array, fill: Array | None = None
) -> tuple[Array, Bools | None, Index]:
    """The smallest array that holds values at offsets, its mask, and its corner in the frame.

    Given ``fill``, which is an array of one value, the gaps hold that and there is no mask.
    """
    if not len(values):
        raise ValueError("a grid needs at least one cell")
    index = frame.to_index(*offsets)
    corner = tuple(int(part.min()) for part in index)
    shape = [int(part.max()) - low + 1 for part, low in zip(index, corner, strict=True)]
    check_size(math.prod(shape) * values.itemsize, "the grid")

    key = tuple(as_int64(part - low) for part, low in zip(index, corner, strict=True))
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
    if not _has_values(cells):
        return _from_cells_alone(frame, cells, fill)
    if not callable(cells.values):
        # A pandas column has its cells in its index.
        return _from_arrays(frame, list(cells.index), cells, fill)
    return _from_mapping(frame, cells, fill)


def _from_cells_alone(
    frame: Frame[Any], cells: Any, fill: object
) -> tuple[Array, Bools | None, Any]:
    """Cells without values give a boolean grid that is true at them."""
    offsets = _offsets_of(cells, frame)
    if fill is not None and fill is not False:
        raise ValueError("cells without values give a boolean grid, so fill= has no use")
    trues = np.ones(len(offsets[0]), bool)
    array, mask, corner = scattered(frame, offsets, trues, fill=_FALSE)
    return array, mask, frame.coord(*corner)


def _from_mapping(frame: Frame[Any], mapping: Any, fill: object) -> tuple[Array, Bools | None, Any]:
    keys: Any = mapping if isinstance(mapping, Stored) else list(mapping.keys())
    offsets = _offsets_of(keys, frame)
    count = len(offsets[0])
    values = list(mapping.values())
    if count != len(values):
        raise TypeError(f"each key must be one cell, not {keys[0]!r}")
    if not isinstance(mapping, (Mapping, Stored)) and len(set(keys)) < count:
        raise ValueError("a cell is listed twice; give each one value")

    if fill is None:
        array, mask, corner = scattered(frame, offsets, array_of(values))
    else:
        # The fill is converted along with the values, so that one type holds them all.
        with_fill = array_of([*values, fill])
        array, mask, corner = scattered(frame, offsets, with_fill[:-1], fill=with_fill[-1:])
    return array, mask, frame.coord(*corner)


def _offsets_of(cells: Any, frame: Frame[Any]) -> tuple[Array, ...]:
    axes = as_cells(cells, frame.lattice).flat()
    return widen(SUMS, *axes)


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

    held, has_value = as_storage(values, axes=axes[0].ndim, mask=None)
    offsets = widen(SUMS, *(axis.ravel() for axis in axes))
    array, is_listed, corner = scattered(frame, offsets, held.ravel())
    if np.count_nonzero(is_listed) < held.size:  # type: ignore[arg-type]
        raise ValueError("a cell is listed twice; give each one value")

    mask = is_listed
    if has_value is not None:
        mask, _, _ = scattered(frame, offsets, np.ravel(has_value))
    if fill is not None:
        array = with_room_for(zeroed(array, mask), fill)
        array[~mask] = fitted(fill, array.dtype)  # type: ignore[operator]
        mask = None
    return array, mask, frame.coord(*corner)


def _has_values(cells: Any) -> bool:
    """Whether it is a mapping, a pandas series or a grid that is not boolean."""
    if isinstance(cells, Stored):
        return bool(cells._array.dtype != bool)
    return hasattr(cells, "items") and getattr(cells, "ndim", 1) == 1
