"""The grid: an array, a frame and a mask. The work is done by the modules beside this one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    NoReturn,
    Self,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    overload,
)

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gridgeom._arrays.convert import Array, Bools, Ints
from gridgeom._arrays.statistics import overall
from gridgeom._arrays.values import filled, fitted, same
from gridgeom._errors import unknown_option
from gridgeom._kernels import COMPILED
from gridgeom._lattice.aliases import (
    C,
    Cells,
    CoordLike,
    CountingMetric,
    MetricName,
    Offset,
    Offsets,
    Step,
)
from gridgeom._lattice.cells import CellArray, HasCells
from gridgeom._lattice.parts import Part
from gridgeom._lattice.symmetry import Symmetry
from gridgeom._limits import COORD_BYTES, at_least, check_size
from gridgeom.grid import (
    _arithmetic,
    _building,
    _lookup,
    _numpy,
    _reshape,
    _seams,
    _selection,
    _tracing,
)
from gridgeom.grid._adjacency import neighbor_pairs
from gridgeom.grid._alignment import aligned, without_translations
from gridgeom.grid._frame import Frame, Index, wrap_name
from gridgeom.grid._io import display, pickling, saving
from gridgeom.grid._io.saving import BinaryFile
from gridgeom.grid._locator import MISSING
from gridgeom.grid._lookup import existing
from gridgeom.grid._operators import Operators
from gridgeom.grid._stored import Stored

Wrap: TypeAlias = Literal["x", "y", "xy"]
VoxelWrap: TypeAlias = Literal["x", "y", "z", "xy", "xz", "yz", "xyz"]
P = TypeVar("P", bound=Part[Any])

# Coordinates built at a time when iterating.
_BATCH = 1 << 12
_FLIPS = "left-right", "up-down", "front-back"


class _NoShape:
    """A library that saw a ``shape`` would index the grid ``[y, x]``, as if it were an array."""

    def __get__(self, grid: object, owner: type) -> NoReturn:
        raise AttributeError(
            "a grid has no shape, since it is indexed (x, y); use its width and height, or "
            "grid.to_numpy() for an array that is indexed [y, x]"
        )


class AnyGrid(Stored, HasCells, Operators, Generic[C]):
    r"""What :class:`Grid`, :class:`HexGrid` and :class:`VoxelGrid` share. Use it in annotations.

    ``grid[cell]`` gets and sets a cell. Outside the grid it raises ``IndexError``: a negative
    index never wraps. A write that would lose something raises. ``grid[cells]`` does the same for
    a collection of cells, a box or a boolean grid, with an array of values. ``grid[cells] = other``
    takes each cell's value from another grid that has those cells, and so pastes it.

    ``in``, ``len`` and iteration go by coordinates, as a dict's go by keys.

    ``grid == value`` and ``grid != value`` give a boolean grid. Between two grids, they compare the
    whole of each, by its cells, values and wrapping. In both, NaN equals NaN. To compare two grids
    cell by cell, write ``a.with_array(np.equal(a, b))``.

    ``~ & | ^``, ``+ - * / // % **`` and ``< <= > >=`` work cell by cell, with a number or a grid of
    the same cells. Integers widen to int64, or raise ``OverflowError``. Unlike numpy's, ``+=`` and
    ``|=`` make a new grid too. To write in place, as through a crop, use ``view[view] = view + 1``
    on numbers, and ``explored[seen] = True`` on booleans.

    In annotations, ``Grid[str]`` or ``HexGrid[int]`` says what the cells hold, so that
    ``grid[cell]`` has that type. A bare ``Grid`` may hold anything.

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

    _frame: Frame[C]
    if not TYPE_CHECKING:
        shape = _NoShape()

    def __init__(self, array: Array, frame: Frame[C], mask: ArrayLike | None) -> None:
        frame.check_joinable(frame.wraps)
        super().__init__(array, frame, _building.as_mask(mask, array.shape))

    if TYPE_CHECKING:
        # A compiled class cannot be generic, so this says which coordinates its method returns.
        def neighbors(self, coord: CoordLike, *, directions: Offsets = None) -> list[C]: ...  # type: ignore[override]

        # _typing.pyi tells by this that no type of values is stated.
        def _some_value(self) -> Any: ...

    @property
    def array(self) -> Array:
        """The cells, indexed ``[y, x]`` or ``[z, y, x]``. Writes to it show in the grid.

        Anything may lie under a missing cell here, so to compute, use :meth:`to_numpy`.
        """
        return self._array

    @property
    def mask(self) -> Bools:
        """Which places of :attr:`array` are cells of the grid. It is read-only."""
        return np.broadcast_to(True, self._array.shape) if self._exists is None else self._exists

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._frame.shape[-1]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._frame.shape[-2]

    @property
    def origin(self) -> C:
        """The coordinate of the array's first place."""
        return self._frame.origin

    @property
    def wrap(self) -> VoxelWrap | None:
        """The axes whose ends are joined, such as ``"xy"``, or else ``None``."""
        name: VoxelWrap | None = wrap_name(self._frame.wraps)
        return name

    def to_numpy(self, *, fill: object = math.nan) -> Array:
        """Return the values, indexed ``[y, x]`` or ``[z, y, x]``, with ``fill`` in missing cells.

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
        """
        return filled(self._array, self._exists, fill)

    def ij(self, coord: CoordLike) -> tuple[int, ...]:
        r"""Return a cell's index into :attr:`array`, or raise ``IndexError``.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").ij((2, 0))
        (0, 2)
        """
        return self._frame.unflat(self._flat(coord))

    @overload
    def normalize(self, coord: CoordLike) -> C: ...
    @overload
    def normalize(self, coord: P) -> P: ...
    def normalize(self, coord: Any) -> Any:
        r"""Return the copy of a cell, an edge or a vertex that lies within a wrapped grid's array.

        On any grid, a cell that the grid lacks is an ``IndexError``.

        Examples
        --------
        >>> Grid.from_text("abc\ndef", wrap="x").normalize((-1, 1))
        SquareCoord(x=2, y=1)
        """
        if isinstance(coord, Part):
            return _seams.normalized_part(self, coord)
        return self._locator.cell(self._flat(coord))

    def displacement(self, a: CoordLike, b: CoordLike) -> C:
        """Return the shortest offset from one cell to another, across a seam if that is shorter.

        Examples
        --------
        >>> cylinder = Grid.full(128, 4, 0, wrap="x")
        >>> cylinder.displacement((0, 0), (127, 2)), cylinder.distance((0, 0), (127, 2))
        (SquareCoord(x=-1, y=2), 2)
        """
        return _seams.displacement(self, a, b)  # type: ignore[no-any-return]

    @overload
    def distance(  # type: ignore[overload-overlap]
        self, a: CoordLike, b: CoordLike, *, metric: CountingMetric | None = None
    ) -> int: ...
    @overload
    def distance(self, a: CoordLike, b: CoordLike, *, metric: MetricName) -> float: ...
    def distance(self, a: CoordLike, b: CoordLike, *, metric: MetricName | None = None) -> float:
        """Return the length of :meth:`displacement`: by default, the number of steps."""
        lattice = self._frame.lattice
        length: float = lattice.metric(metric).length(*self.displacement(a, b)[: lattice.axes])
        return length

    @overload
    def intersection(self, cells: Array) -> Ints: ...
    @overload
    def intersection(self, cells: Cells) -> list[C]: ...
    def intersection(self, cells: Any) -> Ints | list[C]:
        """Return the given cells that are on the grid, each once and in their order.

        On a wrapped grid they are normalized. An array of cells gives an array, and anything else
        gives a list.

        Examples
        --------
        >>> walls = Grid.full(4, 2, 1)
        >>> walls[walls.intersection(SquareCoord(0, 0).disk(1))] = 0
        >>> print(walls)
        0011
        0011
        """
        flat = _selection.present(self, cells)
        is_array = isinstance(cells, np.ndarray)
        return self._frame.coords_array(flat) if is_array else self._cells_at(flat)

    def coords(self) -> Iterator[C]:
        """Iterate over the coordinates in reading order, as iterating over the grid does.

        Examples
        --------
        >>> list(Grid.from_text("ab").coords())
        [SquareCoord(x=0, y=0), SquareCoord(x=1, y=0)]
        """
        for flat in self._batches():
            yield from self._cells_at(flat)

    def keys(self) -> Iterator[C]:
        """Iterate over the coordinates, so that ``dict(grid)`` maps each to its value.

        Examples
        --------
        >>> dict(Grid([[7]])), list(Grid([[7]]).keys())
        ({SquareCoord(x=0, y=0): 7}, [SquareCoord(x=0, y=0)])
        """
        return self.coords()

    def coords_array(self) -> Ints:
        """Return the coordinates in reading order, as the rows of one array.

        Examples
        --------
        >>> Grid.from_text("ab", origin=(5, 0)).coords_array().tolist()
        [[5, 0], [6, 0]]
        """
        check_size(len(self) * len(self.origin) * 8, "the array of cells")
        return self._frame.coords_array(np.flatnonzero(self.mask))

    def adjacency(self, *, directions: Offsets = None) -> tuple[Ints, Ints]:
        """Return arrays ``(i, j)`` with a pair for each cell and each of its :meth:`neighbors`.

        The numbers are places in :meth:`coords_array`, and the pairs are ordered by ``i``. They are
        the rows and columns of a sparse matrix for scipy, and the edges of a graph for networkx.

        Examples
        --------
        >>> [each.tolist() for each in Grid.from_text("abc").adjacency()]
        [[0, 1, 1, 2], [1, 2, 0, 1]]
        """
        return neighbor_pairs(self._frame, self._exists, self._frame.offsets(directions))

    def values(self) -> Iterator[Any]:
        r"""Iterate over the values in reading order.

        Examples
        --------
        >>> sum(Grid.from_text("12\n34", dtype=int).values())
        10
        """
        for flat in self._batches():
            yield from _selection.values_at(self._array, flat).tolist()

    def items(self) -> Iterator[tuple[C, Any]]:
        """Iterate over ``(coordinate, value)`` pairs in reading order.

        Examples
        --------
        >>> dict(Grid.from_text("ab").items())
        {SquareCoord(x=0, y=0): 'a', SquareCoord(x=1, y=0): 'b'}
        """
        return zip(self.coords(), self.values(), strict=True)

    def find(self, value: object) -> C | None:
        r"""Return the first cell in reading order that holds a value, or ``None``.

        Examples
        --------
        >>> Grid.from_text("..\n.S").find("S")
        SquareCoord(x=1, y=1)
        """
        for first, found in _lookup.holding(self, value):
            if found.item(place := int(found.argmax())):
                cell: C = self._locator.cell(first + place)
                return cell
        return None

    def find_all(self, value: object) -> list[C]:
        """Return every cell that holds a value, in reading order.

        Examples
        --------
        >>> Grid.from_text("#.#").find_all("#")
        [SquareCoord(x=0, y=0), SquareCoord(x=2, y=0)]
        """
        return self._cells_at(_lookup.places_of(self, value))

    def find_along(self, start: CoordLike, direction: Step, values: object) -> C | None:
        """Return the first cell after ``start`` that holds one of the values, or ``None``.

        It looks as far as :meth:`ray` goes, and takes ``values`` as :meth:`isin` does.

        Examples
        --------
        >>> row = Grid.from_text("#..#.O")
        >>> row.find_along((0, 0), "e", "#O"), row.find_along((3, 0), "w", "O")
        (SquareCoord(x=3, y=0), None)
        """
        first, step = self._flat(start), self._step(direction)
        last = _tracing.ray(self, first, step, [None] if values is None else values)[-1]
        found = self._locator.moved(int(last), *(*step, 0)[:3])
        return None if found in (MISSING, first) else self._locator.cell(found)

    def count(self, value: object) -> int:
        """Return how many cells hold a value.

        Examples
        --------
        >>> Grid.from_text("#.#").count("#")
        2
        """
        return sum(int(np.count_nonzero(found)) for _, found in _lookup.holding(self, value))

    def any(self) -> bool:
        """Return whether the value of some cell is true. Missing cells do not count.

        Examples
        --------
        >>> heights = Grid([[1, 7]])
        >>> (heights > 5).any(), (heights > 5).all()
        (True, False)
        """
        return bool(np.any(self._array, where=True if self._exists is None else self._exists))

    def all(self) -> bool:
        """Return whether the value of every cell is true. Missing cells do not count."""
        return bool(np.all(self._array, where=True if self._exists is None else self._exists))

    def sum(self) -> Any:
        """Return the sum of the values, which is exact for integers.

        Here and in :meth:`mean`, :meth:`min` and :meth:`max`, missing cells and NaN are skipped.

        Examples
        --------
        >>> depths = Grid([[1, 7, -9999]], mask=[[True, True, False]])
        >>> depths.sum(), depths.mean(), depths.min(), depths.max()
        (8, 4.0, 1, 7)
        """
        return overall(self._array, self._exists, "sum")

    def mean(self) -> float:
        """Return the mean of the values, or NaN if there are none."""
        return overall(self._array, self._exists, "mean")  # type: ignore[no-any-return]

    def min(self) -> Any:
        """Return the least value, or NaN if there is none."""
        return overall(self._array, self._exists, "min")

    def max(self) -> Any:
        """Return the greatest value, or NaN if there is none."""
        return overall(self._array, self._exists, "max")

    def isin(self, values: Iterable[object]) -> Self:
        """Return a boolean grid that is true where a cell holds one of the values.

        A string stands for its characters, or for itself if the cells hold words. Where both could
        be meant, it is a ``ValueError``: pass a list.

        Examples
        --------
        >>> print(Grid.from_text("S.#.").isin(".S"))
        1101
        """
        wanted = _lookup.word_or_letters(self, values)
        return self._with(existing(self, _lookup.among(self._array, wanted)))

    def map(
        self,
        table: Mapping[Any, object] | Sequence[object] | Callable[[Any], object],
        *,
        default: object = None,
    ) -> Self:
        """Return a grid in which each value is replaced by its entry in a table.

        Parameters
        ----------
        table
            A mapping, a sequence that the values index, or a function, which is called once for
            each different value.
        default
            Replaces values that the table lacks. Without it they are a ``KeyError``.

        Examples
        --------
        >>> Grid.from_text(".~#").map({".": 1, "~": 3}, default=np.inf).array.tolist()
        [[1.0, 3.0, inf]]
        >>> print(Grid([[0, 1, 0]]).map(".#"))
        .#.
        """
        return self._with(_lookup.mapped(self, table, default))

    def with_array(self, array: ArrayLike) -> Self:
        """Return a grid of the same cells and wrapping that holds other values.

        Cells that are masked in a masked array become missing.

        Examples
        --------
        >>> heights = Grid.from_text("1928", dtype=int)
        >>> print(heights.with_array(heights.array > 5))
        0101
        """
        cells, mask = _building.as_storage(array, self._array.ndim, self._exists)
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
        """
        check_size(self._array.nbytes, "the copy")
        return self._with(np.array(self._array, order="C"))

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
        """
        saving.write(file, pickling.library_class(self).__name__, self._arguments())

    def ray(self, start: CoordLike, direction: Step, *, until: object = None) -> Array:
        r"""Return the values from ``start``, included, to the edge or a missing cell.

        On a wrapped grid the ray ends after one lap, just before it would come back to ``start``.

        Parameters
        ----------
        direction
            A direction, its name, or any offset.
        until
            Values, as :meth:`isin` takes them. The ray ends just before the first such cell after
            the start.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.ray((2, 1), "nw").tolist(), grid.ray_coords((0, 1), "e", until="f")[-1]
        (['f', 'b'], SquareCoord(x=1, y=1))
        """
        first, step = self._flat(start), self._step(direction)
        if until is None:
            return self._ray_values(first, step)
        return _selection.values_at(self._array, _tracing.ray(self, first, step, until))

    def ray_coords(self, start: CoordLike, direction: Step, *, until: object = None) -> list[C]:
        """Return the coordinates of :meth:`ray`."""
        return self._cells_at(_tracing.ray(self, self._flat(start), self._step(direction), until))

    def lines(self, direction: Step) -> list[Array]:
        r"""Return every full line that runs one way; each cell is in exactly one.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> ["".join(line) for line in grid.lines("se")]
        ['ae', 'bf', 'c', 'd']
        >>> grid.lines_coords("se")[2]
        [SquareCoord(x=2, y=0)]
        """
        step = self._step(direction)
        starts = _tracing.line_starts(self, step)
        return [self._ray_values(start, step) for start in starts]

    def lines_coords(self, direction: Step) -> list[list[C]]:
        """Return the coordinates of :meth:`lines`."""
        step = self._step(direction)
        check_size(len(self) * COORD_BYTES, "the list of lines")
        starts = _tracing.line_starts(self, step)
        return [self._cells_at(_tracing.trace(self, start, step)) for start in starts]

    def shift(self, offset: Step, *, fill: object = None) -> Self:
        """Return a grid of the same cells, in which every value has moved by an offset.

        Values move round a wrapped axis. Cells that nothing moves into hold ``fill``, by default
        zero or false. A grid of numbers that has missing cells needs a ``fill``, which may be NaN.

        Examples
        --------
        >>> print(Grid.from_text("abc").shift("e", fill="."))
        .ab
        """
        step = self._frame.offset(offset)
        return self._with(_reshape.shifted(self, step, fill))

    def slide(self, direction: Step, moving: object, empty: object) -> Self:
        """Return a grid in which some values have slid as far as they can, as on a tilted board.

        They keep their order, and stop at any other value, at a missing cell and at the edge.

        Parameters
        ----------
        moving
            The values that move, as :meth:`isin` takes them.
        empty
            The one value that they move through, and leave behind.

        Raises
        ------
        ValueError
            If a moving value is on a wrapped line that has nothing to stop against.

        Examples
        --------
        >>> print(Grid.from_text("a.b.#.c..").slide("e", "abc", "."))
        ..ab#...c
        """
        return self._with(_reshape.slid(self, self._step(direction), moving, empty))

    def crop(self, corner: CoordLike, opposite: CoordLike) -> Self:
        r"""Return the box between two corner cells, both included, keeping coordinates.

        The result is a view, unless it crosses a wrapped edge. An axis stays wrapped only if it
        keeps its size.

        Examples
        --------
        >>> part = Grid.from_text("abc\ndef").crop((1, 0), (2, 1))
        >>> part.to_text(), part[2, 1]
        ('bc\nef', 'f')
        """
        return self._resized(*_reshape.cropped(self, corner, opposite))

    def pad(self, width: SupportsIndex, fill: object) -> Self:
        """Return a larger, unwrapped grid with a border of ``fill``, keeping coordinates.

        A rectangle gains ``width`` rows and columns on each side. Any other shape gains the cells
        within ``width`` steps of it.

        Examples
        --------
        >>> walled = Grid.from_text("ab").pad(1, "#")
        >>> print(walled)
        ####
        #ab#
        ####
        >>> walled[0, 0], walled.origin
        ('a', SquareCoord(x=-1, y=-1))
        """
        return self._resized(*_reshape.padded(self, at_least(0, width, "the width"), fill))

    def tile(self, across: SupportsIndex, down: SupportsIndex) -> Self:
        """Return the grid repeated ``across`` times in x and ``down`` times in y.

        Examples
        --------
        >>> print(Grid.from_text("ab").tile(3, 2))
        ababab
        ababab
        """
        copies = (1, at_least(1, down, "down"), at_least(1, across, "across"))[-self._array.ndim :]
        check_size(copies[-2] * copies[-1] * self._array.nbytes, "the tiled grid")
        self._frame.check_joinable([count > 1 for count in copies])
        mask = None if self._exists is None else np.tile(self._exists, copies)
        return self._rebuilt(array=np.tile(self._array, copies), mask=mask)

    def flip(self, way: Literal["left-right", "up-down", "front-back"]) -> Self:
        r"""Return a view mirrored ``"left-right"`` or ``"up-down"``, in the same place.

        A hex grid's scheme changes between odd and even where the mirror image needs it. Voxels
        also flip ``"front-back"``.

        Examples
        --------
        >>> print(Grid.from_text("abc\ndef").flip("left-right"))
        cba
        fed
        """
        ways = _FLIPS[: self._array.ndim]
        if way not in ways:
            raise unknown_option("way", way, ways)
        return self._flipped(len(ways) - 1 - ways.index(way))

    def orientations(self, *, reflect: bool = True) -> list[Self]:
        r"""Return the distinct turned and mirrored copies, the first being the grid as it is.

        There are at most 8 on squares, 12 on hexes and 48 on voxels. Copies that differ only in
        where they lie count as one. A wrapped hex grid has at most 4: it takes only half turns.

        Examples
        --------
        >>> [each.to_text() for each in Grid.from_text("ab").orientations()]
        ['ab', 'a\nb', 'ba', 'b\na']
        """
        distinct: list[Self] = []
        for image in without_translations(self._images(reflect=reflect)):
            check_size((len(distinct) + 1) * image._array.nbytes, "the list of orientations")
            distinct.append(image.copy())
        return distinct

    def __iter__(self) -> Iterator[C]:
        return self.coords()

    def __len__(self) -> int:
        return self._array.size if self._exists is None else int(np.count_nonzero(self._exists))

    def __bool__(self) -> bool:
        if self._array.dtype == bool:
            raise ValueError(
                "a boolean grid has no truth value; use grid.any() to ask whether some cell is "
                "true, grid.all() whether every cell is, or `grid is not None`"
            )
        return len(self) > 0

    def __copy__(self) -> Self:
        return self.copy()

    def __ne__(self, other: object) -> Any:
        equal = self.__eq__(other)
        if isinstance(equal, AnyGrid):
            return ~equal
        return equal if equal is NotImplemented else not equal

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
                "pass grid.to_numpy(fill=...)"
            )
        return np.asarray(self.to_numpy(), dtype)

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        return _numpy.call_function(function, arguments, dict(options))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        is_plain_call = method == "__call__" and not options
        if is_plain_call and (grid := _numpy.with_scalar_on_left(ufunc, inputs)) is not None:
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

    def _arguments(self) -> dict[str, Any]:
        """What the constructor needs to make this grid."""
        origin = tuple(self.origin)
        return {"array": self._array, "origin": origin, "wrap": self.wrap, "mask": self._exists}

    def _rebuilt(self, **changes: Any) -> Self:
        grid = Stored.__new__(type(self))
        pickling.initialize(grid, self._arguments() | changes, self._attributes())
        return grid

    def _resized(self, array: Array, mask: Bools | None, corner: Index) -> Self:
        frame = self._frame
        if not (any(frame.wraps) or vars(self)) and type(self).__module__.startswith("gridgeom."):
            # There is nothing for the constructor to check, and no subclass's to run.
            grid = Stored.__new__(type(self))
            exists = _building.as_mask(mask, array.shape)
            Stored.__init__(grid, array, frame.boxed(corner, array.shape), exists)
            return grid
        kept = [w and n == m for w, n, m in zip(frame.wraps, frame.shape, array.shape, strict=True)]
        origin = frame.coord(*corner)
        return self._rebuilt(array=array, mask=mask, origin=origin, wrap=wrap_name(kept))

    def _rearranged(self, move: Callable[[Array], Array], **changes: Any) -> Self:
        mask = None if self._exists is None else move(self._exists)
        return self._rebuilt(array=move(self._array), mask=mask, **changes)

    def _flipped(self, axis: int) -> Self:
        return self._rearranged(lambda array: np.flip(array, axis))

    def _images(self, *, reflect: bool) -> Iterator[Self]:
        """The grid under each of its lattice's rotations, and then under the reflections."""
        for symmetry in self._frame.lattice.symmetries(rotate=True, reflect=reflect):
            yield self._turned(symmetry.rows, None)

    def _turned(self, rows: tuple[Offset, ...], center: CoordLike | None) -> Self:
        """A view of a square or voxel grid, turned or mirrored by the matrix with these rows."""
        (sources, key), frame, origin = _reshape.turning(rows), self._frame, self.origin
        if center is None and self._exists is None and not any(frame.wraps):
            return self._resized(self._array.transpose(sources)[key], None, (0,) * len(rows))
        if center is not None:
            ends = origin, frame.last
            middle = frame.lattice.coerce(center)
            origin = frame.lattice.make(
                *map(min, *(Symmetry(rows).about(middle, *e) for e in ends))
            )
        wrap = wrap_name([frame.wraps[axis] for axis in sources])
        return self._rearranged(lambda a: a.transpose(sources)[key], origin=origin, wrap=wrap)

    def _combined(self, function: _arithmetic.Operator, *sides: object) -> Self:
        plain = _arithmetic.combine_plain(function, self, *sides) if len(sides) == 2 else None
        if plain is not None:
            return self._with(plain)
        if not all(map(_arithmetic.is_operand, sides)):
            return NotImplemented  # type: ignore[no-any-return]
        return self._with(_arithmetic.combine(function, self, *sides))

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
        is_source = isinstance(value, AnyGrid) and self._array.dtype != object
        if _selection.is_one_key(cells) and not is_source:
            self._array[self._frame.unflat(self._flat(cells))] = fitted(value, self._array.dtype)
        else:
            _selection.write_all(self, cells, value)

    def _cells_at(self, flat: Any) -> list[C]:
        """The coordinates at a list, an array or a memoryview of flat indices."""
        check_size(len(flat) * COORD_BYTES, "the list of cells")
        if len(flat) < (1 << 20 if COMPILED else 16):
            return self._locator.cells(flat)
        return self._frame.flat_coords(np.asarray(flat))

    def _cells(self) -> CellArray[C]:
        frame, is_chosen = self._frame, _lookup.chosen(self, bytes_each=len(self.origin) * 8)
        offsets = frame.to_offset(*np.nonzero(is_chosen))
        return CellArray(frame.lattice, frame.lattice.moved(offsets, frame.origin))

    def _ray_values(self, start: int, step: Offset) -> Array:
        view = _tracing.ray_view(self, start, step)
        return (
            _selection.values_at(self._array, _tracing.trace(self, start, step))
            if view is None
            else view
        )

    def _batches(self) -> Iterator[Ints]:
        for first in range(0, self._array.size, _BATCH):
            flat = np.arange(first, min(first + _BATCH, self._array.size))
            yield flat if self._exists is None else flat[self._exists.take(flat)]


G = TypeVar("G", bound=AnyGrid[Any])


def checked_grid(grid: G, what: str = "grid") -> G:
    if not isinstance(grid, AnyGrid):
        raise TypeError(f"{what} must be a Grid, HexGrid or VoxelGrid, not {type(grid).__name__}")
    return grid
