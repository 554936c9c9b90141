"""Making a grid's array and mask, and finding many cells in them at once."""

from __future__ import annotations

import math
from collections.abc import Mapping
from operator import sub
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Bools, Ints, as_array, as_ones, is_masked
from gridgeom._arrays.exact import SUMS, as_int64, widen
from gridgeom._arrays.values import all_fitted, array_of, fitted
from gridgeom._lattice.description import Lattice
from gridgeom._limits import at_least, check_size
from gridgeom.grid._frame import Frame, Index, Stored, existing, outside_error, wrap_name


def as_cells(values: Any, axes: int) -> Array:
    if is_masked(values):
        raise TypeError(
            "a masked array would lose its mask; pass array.filled(value), and mask=~array.mask "
            "to leave those cells out"
        )
    array = values if isinstance(values, np.memmap) else as_array(values)
    if array.ndim != axes or array.size == 0:
        advice = "; from_text reads rows of text" if array.dtype.kind == "U" and axes == 2 else ""
        raise ValueError(
            f"a grid needs a {axes}-D array with cells, not shape {array.shape}{advice}"
        )
    if isinstance(values, (list, tuple)) and array.dtype.kind in "Uf":
        # numpy would turn the numbers among text into text, and round large integers.
        for _ in range(axes - 1):
            values = [value for row in values for value in row]
        return array_of(values).reshape(array.shape)
    return array


def as_mask(mask: ArrayLike | None, shape: Index) -> Bools | None:
    if mask is None:
        return None
    exists = as_array(mask)
    if exists.dtype != bool or exists.shape != shape:
        raise ValueError(f"mask must be a boolean array of shape {shape}")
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
    array[key], mask[key] = values, True
    return array, mask if fill is None else None, corner


def from_cells(frame: Frame[Any], cells: Any, fill: object) -> tuple[Array, Bools | None, Any]:
    """The array, mask and origin of a grid of these cells, in a frame whose origin is zero."""
    is_boolean_grid = hasattr(cells, "_true_cells") and cells.array.dtype == bool
    if is_boolean_grid or not hasattr(cells, "items") or hasattr(cells, "columns"):
        if fill is not None and fill is not False:
            raise ValueError("cells without values give a boolean grid, so fill= has no use")
        offsets = _offsets(frame.lattice, cells)
        array, mask, corner = scattered(frame, offsets, np.ones(len(offsets[0]), bool), _FALSE)
        return array, mask, frame.coord(*corner)
    keys = list(cells.keys())
    values = list(cells.values()) if callable(cells.values) else as_array(cells).tolist()
    if not isinstance(cells, Mapping) and len(set(keys)) < len(keys):
        raise ValueError("a cell is listed twice; give each one value")
    held = array_of(values if fill is None else [*values, fill])
    gap = None if fill is None else held[-1:]
    array, mask, corner = scattered(frame, _offsets(frame.lattice, keys), held[: len(keys)], gap)
    return array, mask, frame.coord(*corner)


_FALSE = np.zeros(1, bool)


def _offsets(lattice: Lattice[Any], cells: Any) -> tuple[Array, ...]:
    """An array for each axis, of Python ints where int64 might overflow."""
    if hasattr(cells, "__array__") and not hasattr(cells, "_true_cells"):
        return widen(SUMS, *lattice.split(cells))
    table = np.array(lattice.coerce_all(cells), dtype=object).reshape(-1, lattice.size)
    parts = tuple(table.T[: lattice.axes])
    return tuple(map(as_int64, parts)) if abs(table).max(initial=0) >> SUMS == 0 else parts


def is_grid(value: object) -> bool:
    return hasattr(value, "_true_cells")


def check_boolean(grid: Stored, what: str) -> None:
    if grid._array.dtype != bool:
        raise TypeError(
            f"{what} must be a boolean grid, not one of {grid._array.dtype}; "
            "make one with grid.isin(values)"
        )


def flags(grid: Stored, what: str) -> Bools:
    """The cells of a grid that must be boolean, False where there is no cell."""
    check_boolean(grid, what)
    return existing(grid, grid._array)


def locate_all(grid: Stored, cells: Any, strict: bool = True) -> Ints:
    """The flat index of each cell of a collection. A missing one is an error, or else -1."""
    frame, lattice = grid._frame, grid._frame.lattice
    if is_grid(cells):
        chosen = np.flatnonzero(flags(cells, "a grid of chosen cells"))
        if cells._frame == frame and (grid._mask is None or grid._mask.ravel()[chosen].all()):
            return chosen
        cells = cells._frame.flat_coords(chosen)
    elif isinstance(cells, np.ndarray) and cells.dtype == bool:
        raise TypeError("a boolean array must be made a grid first, with grid.with_array(array)")
    parts = _offsets(lattice, cells)
    wide = widen(SUMS, *parts, *frame.origin[: lattice.axes])
    index = frame.wrapped(*frame.to_index(*map(sub, wide[: lattice.axes], wide[lattice.axes :])))
    exists = np.asarray(frame.inside(*index), dtype=bool)
    flat = frame.flat(*(as_int64(np.where(exists, part, 0)) for part in index))
    if grid._mask is not None:
        exists &= grid._mask.ravel()[flat]
    if strict and not exists.all():
        raise outside_error(grid, lattice.complete(*(int(part[~exists][0]) for part in parts)))
    return np.where(exists, flat, -1)


def aligned(grid: Stored, other: Stored, check_wrap: bool = True) -> Array:
    """The other grid's values in this one's storage, if the two have the same cells."""
    mine, theirs = grid._frame, other._frame
    if mine == theirs and (grid._mask is other._mask or np.array_equal(grid._mask, other._mask)):  # type: ignore[arg-type]
        return other._array
    if (mine.lattice, mine.compass) != (theirs.lattice, theirs.compass):
        raise _different(f"one has {_kind(mine)} and the other {_kind(theirs)}")
    if check_wrap and _periods(mine) != _periods(theirs):
        raise _different(f"one has {_periods(mine)} and the other {_periods(theirs)}")
    own, others = (
        np.arange(each._frame.size) if each._mask is None else np.flatnonzero(each._mask)
        for each in (grid, other)
    )
    if len(own) != len(others):
        sizes = [" by ".join(map(str, frame.shape[::-1])) for frame in (mine, theirs)]
        raise _different(
            f"one has {len(own)} cells in a shape of {sizes[0]}, and the other {len(others)} in "
            f"{sizes[1]}"
        )
    axes = mine.lattice.axes
    gap = tuple(map(sub, theirs.origin, mine.origin))[:axes]
    parts = widen(SUMS, *theirs.to_offset(*theirs.unflat(others)), *gap)
    index = mine.to_index(*(parts[k] + parts[axes + k] for k in range(axes)))
    exists = np.asarray(mine.inside(*index), dtype=bool)
    key = tuple(as_int64(part[exists]) for part in index)
    if grid._mask is not None:
        exists[exists] = grid._mask[key]
    if not exists.all():
        cell = theirs.flat_coords(others[~exists][:1])[0]
        origins = tuple(mine.origin), tuple(theirs.origin)
        raise _different(f"only the second has {tuple(cell)}, and their origins are {origins}")
    values = np.zeros(mine.shape, other._array.dtype)
    values[key] = other._array.ravel()[others]
    return values


def _different(how: str) -> ValueError:
    return ValueError(f"the grids must have the same cells, but {how}; see grid.with_array")


def _kind(frame: Frame[Any]) -> str:
    name = frame.lattice.coord.__name__ + " cells"
    return name + {None: "", 0: ", pointy-top", 1: ", flat-top"}[frame.stagger]


def _periods(frame: Frame[Any]) -> str:
    sizes = [size for size, wraps in zip(frame.shape, frame.wraps, strict=True) if wraps]
    return f"wrap={wrap_name(frame.wraps)!r}" + (f" every {sizes[::-1]}" if sizes else "")


def values_at(array: Array, flat: Ints) -> Array:
    return (
        array.take(flat) if array.flags.c_contiguous else array[np.unravel_index(flat, array.shape)]
    )


def write_all(grid: Stored, cells: Any, value: Any) -> None:
    """Write one value to every cell of a collection, or each its own. A fault writes nothing."""
    flat, dtype = locate_all(grid, cells), grid._array.dtype
    if is_grid(value):
        value = values_at(aligned(grid, value), flat)
    is_several = (
        isinstance(value, (list, range)) or np.ndim(value) > 0
        if dtype.kind != "O"
        else (isinstance(value, (list, np.ndarray)))
    )
    if is_several:
        values = all_fitted(value, dtype)
        if values.shape != flat.shape:
            raise ValueError(f"expected one value, or {flat.size}, not shape {values.shape}")
    else:
        values = np.empty(1, dtype)
        values[0] = fitted(value, dtype)
    grid._array[grid._frame.unflat(flat)] = values
