"""The cells around each cell that a filter reads, in the forms that callers give them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from itertools import chain, product, starmap
from numbers import Number
from typing import Any, TypeAlias

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_array
from gridgeom._lattice.aliases import Cells, Offset, Offsets
from gridgeom._lattice.boxes import BaseBox
from gridgeom._lattice.cells import HasCells, as_cells
from gridgeom._lattice.description import is_one_cell
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import check_not_flags
from gridgeom.grid._stored import Stored

Footprint: TypeAlias = Offsets | Cells | Bools | Sequence[Sequence[int]]


def is_box(frame: Frame[Any], footprint: Any) -> bool:
    return isinstance(footprint, BaseBox) and footprint._lattice is frame.lattice


def trimmed(first: int, last: int, size: int) -> range:
    """Offsets along an axis that does not wrap, less all but one of those past either end."""
    first = min(max(first, -size), size)
    last = min(max(last, -size), size)
    return range(first, last + 1)


def footprint_offsets(frame: Frame[Any], footprint: Any) -> tuple[Offset, ...]:
    """List the offsets of a footprint, whichever form it is given in."""
    lattice = frame.lattice
    if footprint is None:
        center = (0,) * lattice.axes
        return (center, *lattice.steps)
    if _is_column_by_offset(footprint):
        footprint = dict(footprint.items())
    if is_box(frame, footprint):
        return _box_offsets(frame, footprint)

    kernel = _as_kernel(frame, footprint)
    if kernel is not None:
        entries = kernel_entries(frame, kernel)
        offsets = tuple(offset for offset, is_in in entries.items() if is_in)
    else:
        check_not_flags(footprint, "footprint")
        _check_no_weights(footprint)
        cells = as_cells(_without_directions(frame, footprint), lattice)
        columns = [axis.tolist() for axis in cells.flat()]
        offsets = tuple(zip(*columns, strict=True))
    if not offsets:
        raise ValueError("the footprint must hold at least one offset")
    return offsets


def _box_offsets(frame: Frame[Any], box: Any) -> tuple[Offset, ...]:
    """The offsets in a box. It may be far larger than the grid, so it is trimmed first."""
    sides = zip(box.low, box.high, frame.shape[::-1], frame.wraps[::-1], strict=True)
    spans = [
        range(first, last + 1) if wraps else trimmed(first, last, size)
        for first, last, size, wraps in sides
    ]
    count = math.prod(span.stop - span.start for span in spans)
    check_size(count * 64, "the footprint")
    return tuple(product(*spans))


def kernel_entries(frame: Frame[Any], kernel: Array) -> dict[Offset, Any]:
    """A kernel's entries, by their offsets from its middle."""
    if frame.stagger is not None:
        raise TypeError("on hexes an array is no kernel; give the offsets, such as origin.disk(2)")
    if not _has_a_middle(frame, kernel):
        raise ValueError(
            f"a kernel needs {len(frame.shape)} axes of odd length, so that its middle is a cell, "
            f"not shape {kernel.shape}; for any other shape, give the offsets"
        )
    spans = [range(-(side // 2), side // 2 + 1) for side in kernel.shape]
    offsets = starmap(frame.to_offset, product(*spans))
    return dict(zip(offsets, kernel.ravel().tolist(), strict=True))


def with_margin(
    frame: Frame[Any], values: Array, shifts: list[list[Index]], fill: Any
) -> tuple[Index, Array]:
    """How far some shifts reach on each axis, and the values with a margin that wide.

    ``shifts`` has a list for each class of cells. Past an edge that does not wrap is ``fill``.
    """
    all_shifts = list(chain.from_iterable(shifts))
    reach = tuple(
        max((abs(shift[axis]) for shift in all_shifts), default=0) for axis in range(values.ndim)
    )
    shape = tuple(size + 2 * margin for size, margin in zip(frame.shape, reach, strict=True))
    check_size(math.prod(shape) * values.itemsize, "the padded grid")
    corner = tuple(-margin for margin in reach)
    return reach, frame.window(values, corner, shape, fill)


def _as_kernel(frame: Frame[Any], footprint: Any) -> Array | None:
    """The footprint as an array if it is meant as a kernel, as in scipy; or None if as offsets."""
    if type(footprint) in (tuple, list) and is_one_cell(footprint) and min(footprint) > 0:
        raise ValueError(
            f"footprint={footprint} could be a window's size or one offset; pass "
            f"np.ones({footprint}, bool) for the window, or [{footprint}] for the offset"
        )
    array = _as_table(footprint)
    if array is None or array.dtype == bool:
        return array
    if array.ndim < 2 or not array.size or array.dtype.kind not in "iuf":
        return None

    # Hexes have no kernels, and a table of an odd number of their offsets would look like one.
    is_hex = frame.stagger is not None
    has_kernel_shape = not is_hex and _has_a_middle(frame, array)
    is_zeros_and_ones = ((array == 0) | (array == 1)).all()
    if not is_zeros_and_ones:
        if has_kernel_shape:
            raise ValueError(
                "a footprint has no weights, only 0s and 1s; for a weighted sum or a blur, use "
                "weighted_sum"
            )
        return None

    could_be_offsets = array.dtype.kind != "f" and array.shape[-1] == frame.lattice.size
    if has_kernel_shape or not could_be_offsets:
        return array
    # A hex offset's parts add up to 0, so it cannot be 0s and 1s unless it is all 0s.
    if is_hex and array.any():
        return array

    # What is left is read as offsets, unless a repeated row suggests that a kernel was meant.
    rows = array.reshape(-1, array.shape[-1])
    is_list_of_cells = type(footprint) is list and type(footprint[0]) is tuple
    if not is_list_of_cells and len(np.unique(rows, axis=0)) < len(rows):
        raise ValueError(
            f"these 0s and 1s could be offsets, or a kernel of shape {array.shape}; list each "
            f"offset once, or give a kernel {len(frame.shape)} axes of odd length"
        )
    return None


def _is_column_by_offset(footprint: Any) -> bool:
    """Whether it is a pandas column that has offsets as its index, and so stands for a dict."""
    is_column = hasattr(footprint, "items") and getattr(footprint, "ndim", None) == 1
    return is_column and len(footprint) > 0 and isinstance(footprint.index[0], tuple)


def _check_no_weights(footprint: Any) -> None:
    """Refuse a dict or a grid of weights, which would be read for its offsets alone."""
    is_grid = isinstance(footprint, Stored)
    is_grid_of_values = is_grid and footprint._array.dtype != bool
    if not (isinstance(footprint, Mapping) or is_grid_of_values):
        return
    numbers = {each for each in footprint.values() if isinstance(each, (Number, np.bool_))}
    # A grid that is made only for its shape, such as a hexagon, may be full of 0s.
    is_blank = is_grid and numbers == {0}
    has_weights = not numbers <= {1}
    if has_weights and not is_blank:
        raise ValueError(
            "a footprint has no weights; to use them, write weighted_sum(grid, weights), and for "
            "every offset listed, even one whose weight is 0, footprint=weights.keys()"
        )


def _as_table(footprint: Any) -> Array | None:
    """The footprint as an array, if it is one, or is plain rows of one length."""
    if hasattr(footprint, "shape"):
        return as_array(footprint)
    if type(footprint) not in (list, tuple):
        return None
    row_types = set(map(type, footprint))
    if row_types not in ({list}, {tuple}):
        return None
    row_lengths = set(map(len, footprint))
    return as_array(footprint) if len(row_lengths) == 1 else None


def _has_a_middle(frame: Frame[Any], kernel: Array) -> bool:
    return kernel.ndim == len(frame.shape) and all(side % 2 for side in kernel.shape)


def _without_directions(frame: Frame[Any], footprint: Any) -> Any:
    """The footprint with an offset in place of each direction or name of one."""
    if isinstance(footprint, HasCells) or hasattr(footprint, "shape") or is_one_cell(footprint):
        return footprint
    if not isinstance(footprint, Iterable):
        raise TypeError(
            "footprint takes offsets, such as origin.disk(2), or a boolean array, not "
            f"{footprint!r}"
        )
    if isinstance(footprint, (str, Enum)):
        footprint = [footprint]
    return [
        frame.lattice.make(*frame.offset(each)) if isinstance(each, (str, Enum)) else each
        for each in footprint
    ]
