"""The grid. It gets most of its methods from a class for each job, and adds Python's protocols."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NoReturn, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from gridgeom._arrays.convert import Array, Bools
from gridgeom._arrays.values import same
from gridgeom._lattice.aliases import C, CoordLike, Offsets
from gridgeom._limits import check_size
from gridgeom.grid import _arithmetic, _lookup, _numpy
from gridgeom.grid._alignment import aligned
from gridgeom.grid._geometry import Geometry
from gridgeom.grid._io import display, pickling, saving
from gridgeom.grid._io.saving import BinaryFile
from gridgeom.grid._operators import Operators
from gridgeom.grid._reshape import Reshaping
from gridgeom.grid._tracing import Rays
from gridgeom.grid._values import Values

Wrap: TypeAlias = Literal["x", "y", "xy"]


class _NoShape:
    """A library that saw a ``shape`` would index the grid ``[y, x]``, as if it were an array."""

    def __get__(self, grid: object, owner: type) -> NoReturn:
        raise AttributeError(
            "a grid has no shape, since it is indexed (x, y); use its width and height, or "
            "grid.to_numpy() for an array that is indexed [y, x]"
        )


class AnyGrid(Geometry[C], Values[C], Rays[C], Reshaping[C], Operators):
    r"""What :class:`Grid`, :class:`HexGrid` and :class:`VoxelGrid` share. Use it in annotations.

    Each method here works on all three, and has an example on squares, on hexes and on voxels.

    ``grid[cell]`` gets and sets a cell. Outside the grid it raises ``IndexError``: a negative
    index never wraps. A write that would lose something raises. ``grid[cells]`` does the same for
    a collection of cells, a boolean grid, or a box of squares or voxels, with an array of values.
    ``grid[cells] = other`` takes each cell's value from another grid that has those cells, and so
    pastes it.

    ``in``, ``len`` and iteration go by coordinates, as a dict's go by keys. A boolean grid also
    stands for its true cells, so where a false cell would make the two meanings differ, they are a
    ``TypeError``. Use :meth:`keys` for all its cells, and :meth:`find_all`, :meth:`count` or
    :meth:`get` for the true ones.

    ``grid == value`` and ``grid != value`` give a boolean grid. Between two grids, they compare the
    whole of each, by its cells, values and wrapping. In both, NaN equals NaN. To compare two grids
    cell by cell, write ``a.with_array(np.equal(a, b))``.

    ``~ & | ^``, ``+ - * / // % **`` and ``< <= > >=`` work cell by cell, with a number, or a grid
    of the same cells or the same box: see :ref:`missing-cells`. Integers widen to int64, or raise
    ``OverflowError``. Unlike numpy's, ``+=`` and ``|=`` make a new grid too. To write in place, as
    through a crop, use ``view[view] = view + 1`` on numbers, and ``explored[seen] = True`` on
    booleans.

    In annotations, ``Grid[str]`` or ``HexGrid[int]`` says what the cells hold, so that
    ``grid[cell]`` has that type. An untyped ``Grid`` may hold anything.

    A boolean grid has no truth value, as an array has none: use :meth:`any` or :meth:`all`.

    Examples
    --------
    >>> def peaks(heights: AnyGrid[SquareCoord]) -> list[SquareCoord]:
    ...     return (heights > 5).find_all(True)
    >>> grid = Grid([[1, 2, 3], [4, 5, 6]])
    >>> peaks(grid), grid[grid % 2 == 0].tolist()
    ([SquareCoord(x=2, y=1)], [2, 4, 6])
    >>> grid[[(0, 0), (1, 1)]] = 0
    >>> print(9 - grid)
    976
    593
    >>> grid.width, grid.height, grid.origin, grid.wrap, grid.array.shape, bool(grid.mask.all())
    (3, 2, SquareCoord(x=0, y=0), None, (2, 3), True)
    """

    if not TYPE_CHECKING:
        shape = _NoShape()

    if TYPE_CHECKING:
        # A compiled class cannot be generic, so this says which coordinates its method returns.
        def neighbors(self, coord: CoordLike, *, directions: Offsets = None) -> list[C]: ...  # type: ignore[override]

        # _typing.pyi tells by this that no type of values is stated.
        def _some_value(self) -> Any: ...

    def save(self, file: BinaryFile) -> None:
        """Write the whole grid to a path or a binary file, for :func:`gridgeom.load`.

        It is an ``.npz`` that ``np.load`` opens too: see :ref:`grid-files`. A path is used as it
        is, with no suffix added, and a save that fails leaves the old file whole. A subclass is
        saved as the plain grid, without its attributes.

        Raises
        ------
        TypeError
            If the cells are Python objects.
        PermissionError
            If the file is read-only.

        Examples
        --------
        >>> import io
        >>> Grid([[1, 2]], origin=(5, 0)).save(file := io.BytesIO())
        >>> np.load(io.BytesIO(file.getvalue()))["origin"].tolist()
        [5, 0]

        >>> import io
        >>> board = HexGrid.hexagon(2, scheme="even-r")
        >>> board.save(file := io.BytesIO())
        >>> loaded = load(io.BytesIO(file.getvalue()))
        >>> loaded == board, loaded.scheme
        (True, 'even-r')

        >>> import io
        >>> VoxelGrid([[[1]], [[2]]]).save(file := io.BytesIO())
        >>> load(io.BytesIO(file.getvalue()))[0, 0, 1]
        2
        """
        saving.write(file, pickling.library_class(self).__name__, self._arguments())

    def __bool__(self) -> bool:
        if self._array.dtype == bool:
            raise ValueError(
                'a boolean grid has no truth value; write, say, (grid == "#").any() to ask '
                'whether some cell is true, (grid == "#").all() whether every cell is, or '
                "`grid is not None`"
            )
        return self._cell_count() > 0

    def __ne__(self, other: object) -> Any:
        equal = self.__eq__(other)
        if isinstance(equal, AnyGrid):
            return ~equal
        if equal is NotImplemented:
            return NotImplemented
        return not equal

    def __eq__(self, other: object) -> Any:
        if _arithmetic.is_one_value(other, self._array.dtype):
            return self._with(_lookup.cells_equal_to(self, other))
        if not isinstance(other, AnyGrid):
            return NotImplemented
        check_size(self._array.size, "the comparison")
        try:
            theirs = aligned(self, other)
        except ValueError:
            return False
        return bool(same(self._array, theirs).all(where=self.mask))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if self._exists is None:
            return np.array(self._array, dtype=dtype, copy=copy)
        if copy is False or (dtype is not None and np.dtype(dtype).kind not in "fcO"):
            raise ValueError(
                "a grid with missing cells becomes a new array with NaN in them; for any other, "
                "give them a value, as in grid.to_numpy(fill=0)"
            )
        return np.asarray(self.to_numpy(), dtype)

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        return _numpy.call_function(function, arguments, dict(options))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if method == "__call__" and not options:
            grid = _numpy.with_scalar_on_left(ufunc, inputs)
            if grid is not None:
                return grid
        return _numpy.call_ufunc(ufunc, method, inputs, options)

    @property
    def _mask(self) -> Bools | np.bool_:
        """The missing cells, under the name by which numpy's masked arrays look for them."""
        return np.False_ if self._exists is None else ~self._exists

    def __str__(self) -> str:
        return display.picture(self)

    def __repr__(self) -> str:
        return display.summary(self, self._arguments())

    def __reduce__(self) -> tuple[Any, ...]:
        return pickling.reduced(self, self._arguments())

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickling.restore(self, state)

    def _combined(self, function: _arithmetic.Operator, *sides: object) -> Self:
        if len(sides) == 2:
            plain = _arithmetic.combine_plain(function, self, *sides)
            if plain is not None:
                return self._with(plain)
        if not all(map(_arithmetic.is_operand, sides)):
            return NotImplemented  # type: ignore[no-any-return]
        array, exists = _arithmetic.combine(function, self, *sides)
        if exists is self._exists:
            return self._with(array)
        return self._rebuilt(array=array, mask=exists)


G = TypeVar("G", bound=AnyGrid[Any])


def checked_grid(grid: G, what: str = "grid") -> G:
    if not isinstance(grid, AnyGrid):
        raise TypeError(f"{what} must be a Grid, HexGrid or VoxelGrid, not {type(grid).__name__}")
    return grid
