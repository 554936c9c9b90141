"""Finding, reading and writing many cells of a grid at once."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, Ints, array_of
from gridgeom._arrays.exact import as_int64
from gridgeom._arrays.values import all_fitted, fitted, with_room_for, zeroed
from gridgeom._lattice.aliases import Cells
from gridgeom._lattice.boxes import BaseBox, Boxes
from gridgeom._lattice.cells import as_cells
from gridgeom._lattice.columns import translated
from gridgeom._lattice.description import is_one_cell, negated
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import check_not_flags, chosen, not_boolean
from gridgeom.grid._stored import Stored

_COLLECTIONS = frozenset([list, tuple, set, frozenset, dict, type({}.keys()), type({}.values())])


def is_one_key(key: Any) -> bool:
    """Whether what stands in ``grid[...]`` is one cell, and not many. It must not be a slice."""
    holds_slice = type(key) is tuple and slice in map(type, key[:3])
    if holds_slice or type(key) is slice or key is ...:
        raise TypeError(
            "a grid takes no slices; use grid.crop(corner, opposite) for a smaller grid, "
            "grid[Box(corner, opposite)] for the values, or slice grid.array"
        )
    return is_one_cell(key)


def locate(grid: Stored, cells: Any, *, strict: bool = True) -> Ints:
    """The flat index of each cell, in the collection's shape. A missing one is an error, or -1."""
    found = _plain_indices(grid, cells)
    if found is not None:
        return np.array(found, np.int64)
    if isinstance(cells, Stored):
        flat = _locate_window(grid._frame, cells)
        if flat is not None and (grid._exists is None or grid._exists.take(flat).all()):
            return flat
    return _locate_any(grid, cells, strict=strict)


def _locate_any(grid: Stored, cells: Any, *, strict: bool) -> Ints:
    """The general form of ``locate``, for cells in any collection and of any size."""
    frame = grid._frame
    lattice = frame.lattice
    parts = np.atleast_1d(*as_cells(cells, lattice).axes)
    offsets = translated(lattice, parts, negated(frame.origin))
    index = frame.wrapped(*frame.to_index(*offsets))
    exists = np.asarray(frame.inside(*index), dtype=bool)

    # Index 0 stands in for the cells that are outside, whose own may not fit in int64.
    safe_index = (as_int64(np.where(exists, part, 0)) for part in index)
    flat = frame.flat(*safe_index)
    if grid._exists is not None:
        exists &= grid._exists.take(flat)
    if strict and not exists.all():
        first_missing = [int(part[~exists][0]) for part in parts]
        raise frame.outside_error(lattice.complete(*first_missing))
    return np.where(exists, flat, -1)


def _plain_indices(grid: Stored, cells: Any) -> list[int] | None:
    """The fast path for cells that the locator finds with no checking; or None.

    A long array is left to numpy, which is quicker than making a tuple of each row.
    """
    if type(cells) is np.ndarray:
        is_short = cells.ndim == 2 and 0 < len(cells) <= 64 and cells.dtype.kind in "iu"
        return grid._locator.indices(map(tuple, cells.tolist())) if is_short else None
    index = grid._locator.index(cells)
    if index >= 0:
        return [index]
    return grid._locator.indices(cells) if type(cells) in _COLLECTIONS else None


def _locate_window(frame: Frame[Any], cells: Stored) -> Ints | None:
    """The fast path for a grid of cells whose array lies over a window of this frame's."""
    theirs = cells._frame
    if theirs == frame:
        return np.flatnonzero(chosen(cells, bytes_each=8))
    if theirs.lattice is not frame.lattice:
        return None

    corner = frame.place(theirs.origin)
    shape = theirs.shape
    last = [first + size - 1 for first, size in zip(corner, shape, strict=True)]
    if not (frame.inside(*corner) and frame.inside(*last)):
        return None
    # On hexes, the two arrays must also be staggered alike.
    theirs_unwrapped = theirs.boxed((0,) * len(shape), shape)
    if frame.boxed(corner, shape) != theirs_unwrapped:
        return None

    is_chosen = chosen(cells, bytes_each=8)
    ranges = [np.arange(first, first + size) for first, size in zip(corner, shape, strict=True)]
    flat: Ints = frame.flat(*np.ix_(*ranges))[is_chosen]
    return flat


def _box_view(grid: Stored, cells: Any) -> Array | None:
    """The fast path for a box all of whose cells are in the array: a view of them."""
    frame = grid._frame
    if not isinstance(cells, BaseBox) or cells._lattice is not frame.lattice:
        return None
    key: tuple[slice, ...] = ()
    for low, high, origin, size in zip(
        cells.low, cells.high, frame.origin, frame.shape[::-1], strict=True
    ):
        if low < origin or high >= origin + size:
            return None
        # The array's axes are in the opposite order to a coordinate's.
        key = slice(low - origin, high - origin + 1), *key
    if grid._exists is not None and not grid._exists[key].all():
        return None
    return grid._array[key]


def locate_all(grid: Stored, cells: Cells) -> Ints:
    """The flat index of each cell, as a 1-D array."""
    return locate(grid, cells).reshape(-1)


def locate_some(grid: Any, cells: Cells, name: str, *, strict: bool = True) -> Ints:
    """The flat indices of the cells in an argument, called ``name``, that picks some cells out.

    A grid that is not boolean stands for all its cells. It is refused if it looks like a mask, or
    has as many cells as the whole map. Unless ``strict``, cells that the map lacks are left out.
    """
    flat = locate_all(grid, cells) if strict else _locate_present(grid, cells)
    if isinstance(cells, Stored) and cells._array.dtype != bool:
        check_not_flags(cells, name)
        if len(flat) >= grid._cell_count():
            raise not_boolean(cells, name)
    return flat


def _locate_present(grid: Stored, cells: Any) -> Ints:
    if type(cells) in _COLLECTIONS:
        indices = np.empty(len(cells), np.int64)
        count = grid._locator.write_present(cells, indices.data)
        if count >= 0:
            return indices[:count]
    flat = locate(grid, cells, strict=False).reshape(-1)
    return flat[flat >= 0]


def values_at(array: Array, flat: Ints | list[int]) -> Array:
    if array.flags.c_contiguous:
        return array.take(flat)
    # numpy's take would first copy the whole array.
    return array[np.unravel_index(flat, array.shape)]


def read_all(grid: Stored, cells: Any) -> Array:
    view = _box_view(grid, cells)
    if view is None:
        return values_at(grid._array, locate(grid, cells))
    check_size(view.nbytes, "the array of values")
    return view.flatten()


def get_all(grid: Stored, cells: Any, default: object) -> Array:
    """The values of some cells, in a type that can also hold the default for any missing."""
    flat = locate(grid, cells, strict=False)
    values = values_at(grid._array, np.maximum(flat, 0))
    if flat.min(initial=0) >= 0:
        return values
    values = with_room_for(zeroed(values, flat >= 0), default)
    values[flat < 0] = array_of([default])
    return values


def present(grid: Stored, cells: Any) -> Ints:
    """The flat index of each of the cells that the grid has, once and in order."""
    frame = grid._frame
    if isinstance(cells, Boxes) and cells._lattice is frame.lattice and not any(frame.wraps):
        # The part of a box that lies outside may be of any size.
        overlap = cells & grid.bounding_box  # type: ignore[attr-defined]
        cells = overlap or []
    flat = locate(grid, cells, strict=False).reshape(-1)
    flat = flat[flat >= 0]
    _, first_places = np.unique(flat, return_index=True)
    return flat[np.sort(first_places)]


def write_all(grid: Stored, cells: Any, value: Any) -> None:
    """Write one value to every cell of a collection, or each its own. An error writes nothing."""
    if type(value) in (int, float, bool, str):
        found = _plain_indices(grid, cells)
        if found and grid._put_all(found, value):
            return

    if isinstance(cells, Iterator):
        # The cells may be read more than once.
        cells = list(cells)
    dtype = grid._array.dtype
    view = _box_view(grid, cells)
    if view is not None:
        view[...] = values_for(grid, cells, value, shape=view.shape, dtype=dtype)
    else:
        flat = locate(grid, cells)
        values = values_for(grid, cells, value, shape=flat.shape, dtype=dtype)
        grid._array[grid._frame.unflat(flat)] = values


def values_for(
    grid: Stored, cells: Any, value: Any, *, shape: Index, dtype: np.dtype[Any]
) -> Array:
    """What ``grid[cells] = value`` writes: an array of one value, or one in the cells' shape."""
    if isinstance(value, Stored):
        return all_fitted(_taken_from(value, grid, cells), dtype).reshape(shape)
    if dtype.kind == "O":
        # In a grid of objects, a tuple or a range is one value.
        is_several = isinstance(value, (list, np.ndarray))
    else:
        is_several = isinstance(value, (list, range)) or np.ndim(value) > 0
    if not is_several:
        values = np.empty(1, dtype)
        values[0] = fitted(value, dtype)
        return values

    values = all_fitted(value, dtype)
    shapes = [shape]
    if isinstance(cells, BaseBox):
        # A box takes its values in a row, or in its own shape.
        diagonal = cells.high - cells.low
        box_shape = tuple(part + 1 for part in diagonal[::-1])
        shapes = [(cells.area,), box_shape]
    if values.shape not in shapes:
        raise ValueError(f"expected one value, or {math.prod(shape)}, not shape {values.shape}")
    return values.reshape(shape)


def _taken_from(other: Stored, grid: Stored, cells: Any) -> Array:
    """Another grid's values. It may name cells across a seam as given, or as the grid does."""
    try:
        return read_all(other, cells)
    except IndexError:
        normalized = grid._frame.flat_coords(locate_all(grid, cells))
    try:
        return read_all(other, normalized)
    except IndexError as error:
        raise ValueError(f"the grid of values must have every cell written, but {error}") from None
