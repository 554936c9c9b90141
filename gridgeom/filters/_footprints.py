"""The cells around each cell that a filter reads, in the forms that callers give them."""

import math
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import product, starmap
from typing import Any, TypeAlias

import numpy as np

from gridgeom._arrays.convert import Array, Bools, as_array
from gridgeom._errors import warn
from gridgeom._lattice.aliases import Cells, Offset, Offsets
from gridgeom._lattice.cells import HasCells, ShapeError, as_cells, is_one_cell
from gridgeom._limits import check_size
from gridgeom.grid._frame import Frame, Index

Footprint: TypeAlias = Offsets | Cells | Bools | Sequence[Sequence[bool]]

_KERNEL_ADVICE = (
    "an array of numbers is read as a list of offsets; if this footprint is a kernel, as in scipy, "
    "pass np.array(footprint, bool)"
)


def footprint_offsets(frame: Frame[Any], footprint: Any) -> tuple[Offset, ...]:
    lattice = frame.lattice
    if footprint is None:
        return (0,) * lattice.axes, *lattice.steps
    kernel = _zeros_and_ones(footprint)
    if kernel is not None and kernel.dtype == bool:
        offsets = tuple(offset for offset, is_in in kernel_entries(frame, kernel).items() if is_in)
    else:
        if kernel is not None:
            _check_not_a_kernel(frame, kernel)
        cells = as_cells(_without_directions(frame, footprint), lattice)
        offsets = tuple(zip(*(axis.tolist() for axis in cells.flat()), strict=True))
    if not offsets:
        raise ValueError("the footprint must hold at least one offset")
    return offsets


def kernel_entries(frame: Frame[Any], kernel: Array) -> dict[Offset, Any]:
    """A kernel's entries, by their offsets from its middle."""
    if frame.stagger is not None:
        raise TypeError("on hexes an array is no kernel; give the offsets, such as origin.disk(2)")
    if kernel.ndim != len(frame.shape) or not all(side % 2 for side in kernel.shape):
        raise ValueError(
            f"a kernel needs {len(frame.shape)} axes of odd length, so that its middle is a cell, "
            f"not shape {kernel.shape}; for any other shape, give the offsets"
        )
    shifts = product(*(range(-(side // 2), side // 2 + 1) for side in kernel.shape))
    return dict(zip(starmap(frame.to_offset, shifts), kernel.ravel().tolist(), strict=True))


def with_margin(
    frame: Frame[Any], values: Array, shifts: list[list[Index]], fill: Any
) -> tuple[Index, Array]:
    """How far some shifts reach on each axis, and the values with a margin that wide.

    ``shifts`` has a list for each class of cells. Past an edge that does not wrap is ``fill``.
    """
    reach = tuple(
        max([0, *(abs(s[k]) for each in shifts for s in each)]) for k in range(values.ndim)
    )
    shape = tuple(size + 2 * margin for size, margin in zip(frame.shape, reach, strict=True))
    check_size(math.prod(shape) * values.itemsize, "the padded grid")
    return reach, frame.window(values, tuple(-margin for margin in reach), shape, fill)


def _zeros_and_ones(footprint: Any) -> Array | None:
    """The footprint as an array, if it is an array or lists of lists that could be a kernel."""
    is_nested = type(footprint) is list and {type(row) for row in footprint} == {list}
    if is_nested and len(set(map(len, footprint))) > 1:
        return None
    if not (is_nested or hasattr(footprint, "shape")):
        return None
    array = as_array(footprint)
    if array.dtype == bool:
        return array
    is_table = array.ndim > 1 and array.dtype.kind in "iuf"
    return array if is_table and ((array == 0) | (array == 1)).all() else None


def _check_not_a_kernel(frame: Frame[Any], numbers: Array) -> None:
    """Zeros and ones are meant as a kernel if they are not offsets, or if they repeat one."""
    if numbers.dtype.kind == "f" or numbers.shape[-1] != frame.lattice.size:
        raise ShapeError(_KERNEL_ADVICE)
    rows = numbers.reshape(-1, numbers.shape[-1])
    if len(np.unique(rows, axis=0)) < len(rows):
        warn(_KERNEL_ADVICE)


def _without_directions(frame: Frame[Any], footprint: Any) -> Any:
    """The footprint with an offset in place of each direction or name of one."""
    if isinstance(footprint, HasCells) or hasattr(footprint, "shape") or is_one_cell(footprint):
        return footprint
    if not isinstance(footprint, Iterable):
        raise TypeError(
            "footprint takes offsets, such as origin.disk(2), or a boolean array, not "
            f"{footprint!r}"
        )
    return [
        frame.lattice.make(*frame.offset(each)) if isinstance(each, (str, Enum)) else each
        for each in ([footprint] if isinstance(footprint, (str, Enum)) else footprint)
    ]
