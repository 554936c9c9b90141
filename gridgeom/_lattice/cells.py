"""Collections of cells, in the forms that callers give them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from enum import Enum
from itertools import chain
from typing import Any, Generic, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Ints, as_array
from gridgeom._arrays.exact import SUMS, as_int64, as_integers, widen
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import C, Cells
from gridgeom._lattice.columns import coord_list
from gridgeom._lattice.description import NOT_POINTS, Lattice
from gridgeom._lattice.plain_cells import read_plain
from gridgeom._lattice.vector import Vector
from gridgeom._limits import check_size

BatchCells: TypeAlias = ArrayLike | Cells


class HasCells:
    """The base of the library's own collections of cells, such as grids, boxes and walks."""

    __slots__ = ()

    def _cells(self) -> CellArray[Any]:
        """The cells that this stands for."""
        raise NotImplementedError


@dataclass(eq=False)
class CellArray(HasCells, Generic[C]):
    """Checked cells of one lattice."""

    lattice: Lattice[C]
    # An array for each of the lattice's axes, all of one shape, which is () for a single cell.
    # They hold int64, or Python ints where that is too narrow.
    axes: tuple[Array, ...]

    def flat(self) -> tuple[Array, ...]:
        return tuple([axis.reshape(-1) for axis in self.axes])

    def int64(self) -> tuple[Ints, ...]:
        return tuple(map(as_int64, self.axes))

    def coords(self) -> list[C]:
        return coord_list(self.lattice, self.flat())

    def __len__(self) -> int:
        return self.axes[0].size

    def _cells(self) -> CellArray[C]:
        return self


def as_cells(cells: Any, *lattices: Lattice[C]) -> CellArray[C]:
    """Read one cell, or any collection of them, on one of the lattices.

    Coordinates tell their own lattice. Plain numbers are taken to be on the first lattice whose
    cells have that many.
    """
    if isinstance(cells, HasCells):
        own = cells._cells()
        _check_lattice(own.lattice, lattices)
        return own
    lattice, array = as_rows(cells, *lattices)
    return CellArray(lattice, tuple([array[..., axis] for axis in range(lattice.axes)]))


def as_rows(cells: Any, *lattices: Lattice[C]) -> tuple[Lattice[C], Array]:
    """Read cells as ``as_cells`` does, but not from a ``HasCells``, into a lattice and one array.

    The array's last axis has all of a cell's components.
    """
    lattice: Any = lattices[0]
    if COMPILED and type(cells) in (list, set, frozenset, dict):
        array: Array = np.empty((len(cells), lattice.size), np.int64)
        is_cube = lattice.size > lattice.axes
        if read_plain(cells, lattice.coord, lattice.size, is_cube, array.ravel().data):
            return lattice, array

    if type(cells) is np.ndarray and cells.dtype == np.int64:
        array = cells
    else:
        array, own_lattices = _components(cells)
        # The first coordinate settles the lattice, and any others must agree with it.
        for own in own_lattices:
            _check_lattice(own, lattices)
            lattices = (own,)

    if array.shape == (0,):
        array = array.reshape(0, lattices[0].size)
    for lattice in lattices:
        if array.shape[-1:] == (lattice.size,):
            break
    else:
        wanted = " or ".join(dict.fromkeys(f"(..., {each.size})" for each in lattices))
        raise TypeError(f"expected a collection of cells, of shape {wanted}, not {array.shape}")
    if lattice.size > lattice.axes:
        _check_cube(array)
    return lattice, array


def _check_lattice(found: Lattice[Any], allowed: tuple[Lattice[C], ...]) -> None:
    if found not in allowed:
        wanted = " or ".join(f"{each.axes}-D {each.coord.__name__}" for each in allowed)
        raise TypeError(f"expected {wanted} cells, not {found.coord.__name__}")


def _components(cells: Any) -> tuple[Array, list[Lattice[Any]]]:
    """The cells' integers as one array, and the lattices of any coordinates among them."""
    if hasattr(cells, "__array__"):
        array = as_array(cells)
        if array.dtype == bool:
            raise TypeError(
                "a boolean array must be made a grid first, such as grid.with_array(array)"
            )
        if array.dtype != object:
            return _integers(array), []
        # An array of objects may hold whole coordinates.
        cells = array.tolist()
    if isinstance(cells, (str, bytes, Enum)) or not isinstance(cells, Iterable):
        raise TypeError(f"expected a cell or a collection of cells, not {cells!r}")

    # Nested lists are flattened a level at a time, which is much faster than numpy's own reading
    # of them, and shows the type of every item on the way.
    items = [cells if isinstance(cells, (list, tuple)) else list(cells)]
    shape: list[int] = []
    lattices: list[Lattice[Any]] = []
    while items:
        kinds = set(map(type, items))
        lattices += [kind._lattice for kind in kinds if issubclass(kind, Vector)]
        if not all(issubclass(kind, (list, tuple)) for kind in kinds):
            break
        lengths = set(map(len, items))
        if len(lengths) > 1:
            raise TypeError(f"expected cells of one shape, not of lengths {sorted(lengths)}")
        shape.append(lengths.pop())
        items = list(chain.from_iterable(items))

    # A flat list of numbers is one cell, but a set or a dict of them is not.
    if len(shape) == 1 and isinstance(cells, (Set, Mapping)) and items:
        raise TypeError(f"expected a collection of cells, but it holds {items[0]!r}")
    array = _integers(items)
    return array.reshape(*shape, *array.shape[1:]), lattices


def _integers(numbers: Any) -> Array:
    try:
        return as_integers(numbers)
    except TypeError as error:
        raise TypeError(f"{error}; {NOT_POINTS}") from None


def _check_cube(array: Array) -> None:
    check_size(array.size // 3 * 8, "the array of cells")
    (wide,) = widen(SUMS, array)
    if np.count_nonzero(wide[..., 0] + wide[..., 1] + wide[..., 2]):
        raise ValueError(
            "q + r + s must be 0 in every coordinate: plain triples are hexes, and VoxelCoord is "
            "for voxels"
        )
