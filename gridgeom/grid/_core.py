"""A grid as a container of cells: its properties, iteration, reading, writing and copies."""

from __future__ import annotations

import math
from collections.abc import Iterator, KeysView
from typing import Any, Generic, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Bools, Ints
from gridgeom._arrays.values import filled, fitted
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import C
from gridgeom._lattice.cells import CellArray, HasCells
from gridgeom._lattice.columns import translated
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom.grid import _building, _lookup, _selection
from gridgeom.grid._frame import Frame, wrap_name
from gridgeom.grid._io import pickling
from gridgeom.grid._locator import MISSING
from gridgeom.grid._stored import Stored

VoxelWrap: TypeAlias = Literal["x", "y", "z", "xy", "xz", "yz", "xyz"]
# Coordinates built at a time when iterating.
_BATCH = 1 << 12
# From this many cells up, numpy makes a list of coordinates sooner than the locator does.
_MANY_CELLS_COMPILED = 1 << 20
_MANY_CELLS_UNCOMPILED = 16


class Core(Stored, HasCells, Generic[C]):
    _frame: Frame[C]

    def __init__(self, array: Array, frame: Frame[C], mask: ArrayLike | None) -> None:
        frame.check_joinable(frame.wraps)
        super().__init__(array, frame, _building.as_mask(mask, array.shape))

    @property
    def array(self) -> Array:
        """The values as a numpy array. Writes to it show in the grid.

        Squares are indexed ``[y, x]``, hexes ``[row, col]`` and voxels ``[z, y, x]``; :meth:`ij`
        gives a cell's index. Anything may lie under a missing cell here, so to compute, use
        :meth:`to_numpy`.

        Examples
        --------
        >>> grid = Grid([[1, 2], [3, 4]])
        >>> grid.array[0, 1] = 9
        >>> grid[1, 0]
        9

        >>> grid = HexGrid([[1, 2], [3, 4]], "odd-r")
        >>> grid.array[1, 0] = 9
        >>> grid[0, 1, -1]
        9

        >>> VoxelGrid.full(4, 3, 2, 0).array.shape
        (2, 3, 4)
        """
        return self._array

    @property
    def mask(self) -> Bools:
        """Which places of :attr:`array` are cells of the grid. It is read-only.

        Examples
        --------
        >>> Grid.from_cells({(0, 0): "a", (2, 0): "b"}).mask.tolist()
        [[True, False, True]]

        >>> HexGrid.hexagon(1, scheme="odd-r").mask.tolist()
        [[True, True, False], [True, True, True], [True, True, False]]

        >>> VoxelGrid.from_cells({(0, 0, 0): "a", (2, 0, 0): "b"}).mask.tolist()
        [[[True, False, True]]]
        """
        return np.broadcast_to(True, self._array.shape) if self._exists is None else self._exists

    @property
    def width(self) -> int:
        r"""The number of columns.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").width
        3

        >>> HexGrid.hexagon(2).width
        5

        >>> VoxelGrid.full(4, 3, 2, 0).width
        4
        """
        return self._frame.shape[-1]

    @property
    def height(self) -> int:
        r"""The number of rows.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").height
        2

        >>> HexGrid.from_text("a b c\n d e f", "odd-r").height
        2

        >>> VoxelGrid.full(4, 3, 2, 0).height
        3
        """
        return self._frame.shape[-2]

    @property
    def origin(self) -> C:
        """The coordinate of the array's first place, which may be a missing cell.

        Examples
        --------
        >>> Grid.from_cells({(5, 1): "a", (3, 2): "b"}).origin
        SquareCoord(x=3, y=1)

        >>> board = HexGrid.hexagon(2, scheme="odd-r")
        >>> board.origin, board.origin in board
        (CubeCoord(q=-1, r=-2, s=3), False)

        >>> VoxelGrid.from_cells({(5, 1, 0): "a", (3, 2, 1): "b"}).origin
        VoxelCoord(x=3, y=1, z=0)
        """
        return self._frame.origin

    @property
    def wrap(self) -> VoxelWrap | None:
        r"""The axes whose ends are joined, such as ``"xy"``, or ``None``.

        ``"x"`` joins the first column to the last, and ``"y"`` the first row to the last. On
        voxels, ``"z"`` joins the first layer to the last.

        Examples
        --------
        >>> torus = Grid.from_text("abc\ndef", wrap="xy")
        >>> torus.wrap, torus[-1, -1]
        ('xy', 'f')

        >>> cylinder = HexGrid.from_text("a b c\n d e f", "odd-r", wrap="x")
        >>> cylinder.wrap, cylinder[-1, 0, 1]
        ('x', 'c')

        >>> VoxelGrid.full(4, 3, 2, 0, wrap="xz").wrap
        'xz'
        """
        name: VoxelWrap | None = wrap_name(self._frame.wraps)
        return name

    def to_numpy(self, *, fill: object = math.nan) -> Array:
        """Return the values, indexed as :attr:`array` is, with ``fill`` in missing cells.

        This is what ``np.asarray(grid)`` gives. If no cell is missing, it is :attr:`array` itself.
        Integers become floats to hold NaN.

        Raises
        ------
        TypeError
            If booleans or text have missing cells, and there is no ``fill``.
        OverflowError
            If an integer would be rounded.

        Examples
        --------
        >>> holes = Grid([[1, -9999]], mask=[[True, False]])
        >>> holes.to_numpy().tolist(), holes.to_numpy(fill=0).tolist()
        ([[1.0, nan]], [[1, 0]])

        >>> HexGrid.hexagon(1, fill=7, scheme="odd-r").to_numpy(fill=0).tolist()
        [[7, 7, 0], [7, 7, 7], [7, 7, 0]]

        >>> VoxelGrid([[[1, -9999]]], mask=[[[True, False]]]).to_numpy().tolist()
        [[[1.0, nan]]]
        """
        return filled(self._array, self._exists, fill)

    def coords(self) -> Iterator[C]:
        """Iterate over the coordinates of all the cells, in reading order.

        That is the order of :attr:`array`: row by row, and on voxels layer by layer.

        Examples
        --------
        >>> list(Grid.from_text("ab").coords())
        [SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)]

        >>> list(HexGrid([[1], [2], [3]], "odd-r").coords())
        [CubeCoord(q=0, r=0, s=0), CubeCoord(q=0, r=1, s=-1), CubeCoord(q=-1, r=2, s=-1)]

        >>> list(VoxelGrid([[[1]], [[2]]]).coords())
        [VoxelCoord(x=0, y=0, z=0), VoxelCoord(x=0, y=0, z=1)]
        """
        for flat in self._batches():
            yield from self._cells_at(flat)

    def keys(self) -> KeysView[C]:
        """Return a view of all the cells, even the false ones of a boolean grid.

        Like a dict's keys, it has ``len``, a quick ``in``, and the operators of a set.

        Examples
        --------
        >>> walls = Grid.from_text("#.") == "#"
        >>> len(walls.keys()), (1, 0) in walls.keys(), (2, 0) in walls.keys()
        (2, True, False)
        >>> dict(walls)
        {SquareCoord(x=0, y=0): True, SquareCoord(x=1, y=0): False}

        >>> walls = HexGrid.hexagon(1, fill=False)
        >>> len(walls.keys()), (1, -1, 0) in walls.keys(), (2, -1, -1) in walls.keys()
        (7, True, False)

        >>> solid = VoxelGrid.full(2, 2, 2, False)
        >>> len(solid.keys()), (1, 1, 1) in solid.keys()
        (8, True)
        """
        return Keys(self)

    def coords_array(self) -> Ints:
        """Return the coordinates in reading order, as the rows of one array.

        Examples
        --------
        >>> Grid.from_text("ab", origin=(5, 0)).coords_array().tolist()
        [[5, 0], [6, 0]]

        >>> HexGrid([[1, 2], [3, 4]], "odd-r").coords_array().tolist()
        [[0, 0, 0], [1, 0, -1], [0, 1, -1], [1, 1, -2]]

        >>> VoxelGrid([[[1]], [[2]]]).coords_array().tolist()
        [[0, 0, 0], [0, 0, 1]]
        """
        check_size(self._cell_count() * len(self.origin) * 8, "the array of cells")
        return self._frame.coords_array(np.flatnonzero(self.mask))

    def values(self) -> Iterator[Any]:
        r"""Iterate over the values in reading order.

        Examples
        --------
        >>> sum(Grid.from_text("12\n34", dtype=int).values())
        10

        >>> list(HexGrid.from_text(" a b\nc d e\n f g", "even-r").values())
        ['a', 'b', 'c', 'd', 'e', 'f', 'g']

        >>> list(VoxelGrid([[[1, 2]], [[3, 4]]]).values())
        [1, 2, 3, 4]
        """
        for flat in self._batches():
            yield from _selection.values_at(self._array, flat).tolist()

    def items(self) -> Iterator[tuple[C, Any]]:
        """Iterate over ``(coordinate, value)`` pairs in reading order.

        Examples
        --------
        >>> dict(Grid.from_text("ab").items())
        {SquareCoord(x=0, y=0): 'a', SquareCoord(x=1, y=0): 'b'}

        >>> dict(HexGrid.from_text("a b", "odd-r").items())
        {CubeCoord(q=0, r=0, s=0): 'a', CubeCoord(q=1, r=0, s=-1): 'b'}

        >>> dict(VoxelGrid([[[1]], [[2]]]).items())
        {VoxelCoord(x=0, y=0, z=0): 1, VoxelCoord(x=0, y=0, z=1): 2}
        """
        return zip(self.coords(), self.values(), strict=True)

    def with_array(self, array: ArrayLike) -> Self:
        """Return a grid of the same cells and wrapping that holds other values.

        Cells that are masked in a masked array become missing.

        Examples
        --------
        >>> heights = Grid.from_text("1928", dtype=int)
        >>> print(heights.with_array(heights.array > 5))
        0101

        >>> board = HexGrid.hexagon(1, scheme="odd-r")
        >>> print(board.with_array([[1, 2, 3], [4, 5, 6], [7, 8, 9]]))
         1 2
        4 5 6
         7 8

        >>> grid = VoxelGrid([[[1]], [[2]]])
        >>> grid.with_array(grid.array * 10)[0, 0, 1]
        20
        """
        cells, mask = _building.as_storage(array, axes=self._array.ndim, mask=self._exists)
        if cells.shape != self._array.shape:
            raise ValueError(f"expected an array of shape {self._array.shape}, not {cells.shape}")
        if mask is self._exists or np.array_equal(mask, self.mask):  # type: ignore[arg-type]
            return self._with(cells)
        return self._rebuilt(array=cells, mask=mask)

    def copy(self) -> Self:
        """Return an equal grid with an array of its own.

        Examples
        --------
        >>> grid = Grid.from_text("ab")
        >>> grid.copy()[0, 0] = "z"
        >>> print(grid)
        ab

        >>> board = HexGrid.hexagon(1, fill=".")
        >>> changed = board.copy()
        >>> changed[1, -1, 0] = "#"
        >>> board[1, -1, 0], changed[1, -1, 0]
        ('.', '#')

        >>> grid = VoxelGrid([[[7]]])
        >>> grid.copy()[0, 0, 0] = 0
        >>> grid[0, 0, 0]
        7
        """
        check_size(self._array.nbytes, "the copy")
        return self._with(np.array(self._array, order="C"))

    def __iter__(self) -> Iterator[C]:
        self._check_has_no_false_cell()
        return self.coords()

    def __len__(self) -> int:
        self._check_has_no_false_cell()
        return self._cell_count()

    def __copy__(self) -> Self:
        return self.copy()

    def _cell_count(self) -> int:
        return self._array.size if self._exists is None else int(np.count_nonzero(self._exists))

    def _check_has_no_false_cell(self) -> None:
        if self._array.dtype.kind == "b" and not self._array.all(where=self.mask):
            raise TypeError(
                "len, any, list, set and loops could mean a boolean grid's true cells, or all its "
                'cells; with walls = grid == "#", write walls.count(True), walls.any() or '
                "walls.find_all(True) for the true ones, and len(walls.keys()) or "
                "list(walls.keys()) for all"
            )

    def _arguments(self) -> dict[str, Any]:
        """What the constructor needs to make this grid."""
        origin = tuple(self.origin)
        return {"array": self._array, "origin": origin, "wrap": self.wrap, "mask": self._exists}

    def _rebuilt(self, **changes: Any) -> Self:
        """A grid of the same class, made with some of the constructor's arguments changed."""
        grid = Stored.__new__(type(self))
        arguments = self._arguments() | changes
        pickling.initialize(grid, arguments, self._attributes())
        return grid

    def _checked_index(self, coord: object) -> int:
        frame = self._frame
        place = frame.wrapped(*frame.place(coord))
        if frame.inside(*place) and (self._exists is None or self._exists[place]):
            return int(frame.flat(*place))
        return MISSING

    def _get(self, cells: Any, default: Any) -> Any:
        if not _selection.is_one_key(cells):
            return _selection.get_all(self, cells, default)
        index = self._checked_index(cells)
        return default if index == MISSING else self._array.item(index)

    def _read(self, cells: Any) -> Any:
        if _selection.is_one_key(cells):
            return self._array.item(self._flat(cells))
        return _selection.read_all(self, cells)

    def _write(self, cells: Any, value: Any) -> None:
        # A grid of objects can hold another grid in a cell.
        is_source = isinstance(value, Stored) and self._array.dtype != object
        if _selection.is_one_key(cells) and not is_source:
            checked_value = fitted(value, self._array.dtype)
            index = self._frame.unflat(self._flat(cells))
            self._array[index] = checked_value
        else:
            _selection.write_all(self, cells, value)

    def _cells_at(self, flat: Any) -> list[C]:
        """The coordinates at a list, an array or a memoryview of flat indices."""
        check_size(len(flat) * COORD_BYTES, "the list of cells")
        many = _MANY_CELLS_COMPILED if COMPILED else _MANY_CELLS_UNCOMPILED
        if len(flat) < many:
            return self._locator.cells(flat)
        return self._frame.flat_coords(np.asarray(flat))

    def _cells(self) -> CellArray[C]:
        is_chosen = _lookup.chosen(self, bytes_each=len(self.origin) * 8)
        return self._cells_where(is_chosen)

    def _cells_where(self, is_chosen: Bools) -> CellArray[C]:
        frame = self._frame
        offsets = frame.to_offset(*np.nonzero(is_chosen))
        axes = translated(frame.lattice, offsets, frame.origin)
        return CellArray(frame.lattice, axes)

    def _batches(self) -> Iterator[Ints]:
        """The flat indices of the cells in reading order, a few thousand at a time."""
        for first in range(0, self._array.size, _BATCH):
            flat = np.arange(first, min(first + _BATCH, self._array.size))
            yield flat if self._exists is None else flat[self._exists.take(flat)]


class Keys(KeysView[C], HasCells):
    """All of a grid's cells, whatever they hold."""

    def __init__(self, grid: Core[C]) -> None:
        self._grid = grid

    def __repr__(self) -> str:
        return f"<the {len(self)} cells of a {type(self._grid).__name__}>"

    def __len__(self) -> int:
        return self._grid._cell_count()

    def __iter__(self) -> Iterator[C]:
        return self._grid.coords()

    def __contains__(self, cell: object) -> bool:
        return self._grid._has(cell)

    def _cells(self) -> CellArray[C]:
        check_size(len(self) * len(self._grid.origin) * 8, "the list of cells")
        return self._grid._cells_where(self._grid.mask)
