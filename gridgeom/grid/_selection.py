"""Finding, reading and writing many cells of a grid at once."""

from __future__ import annotations

from operator import sub
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Ints
from gridgeom._arrays.exact import SUMS, as_int64, widen
from gridgeom._arrays.values import all_fitted, fitted
from gridgeom.grid._alignment import aligned
from gridgeom.grid._building import is_grid, offsets_of
from gridgeom.grid._frame import Stored, outside_error
from gridgeom.grid._lookup import flags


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
    parts = offsets_of(lattice, cells)
    wide = widen(SUMS, *parts, *frame.origin[: lattice.axes])
    index = frame.wrapped(*frame.to_index(*map(sub, wide[: lattice.axes], wide[lattice.axes :])))
    exists = np.asarray(frame.inside(*index), dtype=bool)
    flat = frame.flat(*(as_int64(np.where(exists, part, 0)) for part in index))
    if grid._mask is not None:
        exists &= grid._mask.ravel()[flat]
    if strict and not exists.all():
        raise outside_error(grid, lattice.complete(*(int(part[~exists][0]) for part in parts)))
    return np.where(exists, flat, -1)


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
