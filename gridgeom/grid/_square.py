"""Grid: a 2-D array addressed by square coordinates."""

from __future__ import annotations

from collections.abc import Mapping
from operator import index
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gridgeom._arrays.convert import Array
from gridgeom._lattice.aliases import Cells, CoordLike
from gridgeom._text.files import Source, read_clean
from gridgeom._text.table import parse_grid
from gridgeom.grid._base import Wrap
from gridgeom.grid._building import as_storage, from_cells, full_array
from gridgeom.grid._frame import Frame, wrapped_axes
from gridgeom.grid._geometry import edge_between
from gridgeom.grid._planar import PlaneGrid
from gridgeom.grid._typing import V
from gridgeom.square._boxes import Box
from gridgeom.square._coord import LATTICE, Direction, SquareCoord
from gridgeom.square._parts import Edge

_AT_ZERO = Frame(LATTICE, Direction, (1, 1), LATTICE.zero, (False, False))


class Grid(PlaneGrid[SquareCoord, V], Generic[V]):
    """A thin view of a 2-D numpy array, addressed by ``(x, y)``.

    ``grid[coord]`` gets and sets a cell. :class:`AnyGrid` describes indexing and the operators.

    Parameters
    ----------
    array
        The cells, indexed ``[y, x]``. An array is not copied. A masked array's masked cells, and
        pandas' NA, are missing.
    origin
        The coordinate of ``array[0, 0]``.
    wrap
        ``"x"``, ``"y"`` or ``"xy"`` joins opposite edges. A wrapped axis accepts any integer.
    mask
        Which cells exist, as a boolean array of the same shape. By default, all.

    Examples
    --------
    >>> grid = Grid([[1, 2, 3], [4, 5, 6]])
    >>> grid.width, grid.height, grid.origin, grid.wrap
    (3, 2, SquareCoord(x=0, y=0), None)
    >>> grid[2, 0] = 9
    >>> grid.array.tolist(), (0, 2) in grid
    ([[1, 2, 9], [4, 5, 6]], False)
    >>> len(Grid([[1, 2]], mask=[[True, False]])), grid.mask.shape
    (1, (2, 3))
    >>> grid.bounding_box
    Box((0, 0), (2, 1))
    """

    def __init__(
        self,
        array: ArrayLike,
        *,
        origin: CoordLike = (0, 0),
        wrap: Wrap | None = None,
        mask: ArrayLike | None = None,
    ) -> None:
        cells, mask = as_storage(array, axes=2, mask=mask)
        corner = LATTICE.coerce(origin)
        frame = Frame(LATTICE, Direction, cells.shape, corner, wrapped_axes(wrap, axes=2))
        super().__init__(cells, frame, mask)

    if TYPE_CHECKING:

        def _untyped_class(self) -> Grid: ...

    @property
    def bounding_box(self) -> Box:
        """The box that the array covers, missing cells included.

        Examples
        --------
        >>> Grid.full(3, 2, 0, origin=(5, 0)).bounding_box
        Box((5, 0), (7, 1))
        """
        return Box(self.origin, self._frame.last)

    @classmethod
    def full(
        cls,
        width: SupportsIndex,
        height: SupportsIndex,
        fill: object,
        *,
        origin: CoordLike = (0, 0),
        wrap: Wrap | None = None,
    ) -> Self:
        """Make a grid in which every cell holds ``fill``.

        Examples
        --------
        >>> print(Grid.full(3, 2, "#"))
        ###
        ###
        """
        return cls(full_array(fill, width=width, height=height), origin=origin, wrap=wrap)

    @classmethod
    def from_cells(
        cls,
        mapping: Mapping[Any, object] | Cells,
        *,
        values: ArrayLike | None = None,
        fill: object = None,
    ) -> Self:
        """Make the smallest grid that holds some cells and their values.

        Pass a mapping, or an array of cells and one of ``values``. Gaps hold ``fill``, or else are
        missing cells. Cells with no values give a boolean grid.

        Examples
        --------
        >>> print(Grid.from_cells({(0, 0): "a", (2, 0): "b"}, fill="."))
        a.b
        >>> Grid.from_cells({(5, 5), (7, 5)})
        Grid(3x1, bool, origin=(5, 5))
        101
        """
        array, mask, origin = from_cells(_AT_ZERO, mapping, values, fill)
        return cls(array, origin=origin, mask=mask)

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0),
        wrap: Wrap | None = None,
        skip: int | tuple[int, int] = 0,
        comment: str | None = None,
        literal: bool = False,
        missing: str | float | None = None,
    ) -> Self:
        r"""Read a grid from text, one line to a row. See :ref:`grid-text`.

        Parameters
        ----------
        sep
            What stands between cells; ``""`` for one character a cell. By default it is detected.
        dtype
            ``str``, ``int``, ``float``, ``bool`` (written 0 and 1, or True and False) or a numpy
            type of those kinds.
        fill
            Pads short rows and empty cells, which are otherwise errors.
        skip
            How many lines to pass over at the top, or a pair: those, and the columns at the left.
        comment
            Lines that start with this are passed over.
        literal
            Every line is a row, and every character or field a cell. Nothing is trimmed, joined or
            guessed.
        missing
            A cell written like this, or equal to this number, is left out of the grid.

        Raises
        ------
        ParseError
            For text that is broken or ambiguous.

        Examples
        --------
        >>> Grid.from_text("123\n456", dtype=int).array.tolist()
        [[1, 2, 3], [4, 5, 6]]
        >>> Grid.from_text("08 02 -22\n1", dtype=int, fill=0).array.tolist()
        [[8, 2, -22], [1, 0, 0]]
        """
        array, mask = parse_grid(
            text, sep, dtype, fill, missing, skip=skip, comment=comment, literal=literal
        )
        grid = cls(array, origin=origin, wrap=wrap)
        return grid if mask is None else grid._rebuilt(mask=mask)

    @classmethod
    def read(
        cls,
        path: Source,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0),
        wrap: Wrap | None = None,
        skip: int | tuple[int, int] = 0,
        comment: str | None = None,
        literal: bool = False,
        missing: str | float | None = None,
        encoding: str | None = None,
    ) -> Self:
        r"""Read a grid from a path or an open file: :func:`read_text`, then :meth:`from_text`.

        Examples
        --------
        >>> import io
        >>> print(Grid.read(io.BytesIO(b"a;b;\r\nc;d;\r\n")))
        ab
        cd
        """
        return cls.from_text(
            read_clean(path, encoding),
            sep=sep,
            dtype=dtype,
            fill=fill,
            origin=origin,
            wrap=wrap,
            skip=skip,
            comment=comment,
            literal=literal,
            missing=missing,
        )

    def diagonal(self, k: SupportsIndex = 0) -> Array:
        r"""Return the values on a diagonal that runs down and to the right.

        As in ``np.diagonal``, it starts ``k`` columns to the right of the top left cell.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").diagonal(1).tolist()
        ['b', 'f']
        """
        return self._diagonal_values(k, dx=1)

    def diagonal_coords(self, k: SupportsIndex = 0) -> list[SquareCoord]:
        r"""Return the coordinates of :meth:`diagonal`.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").diagonal_coords(1)
        [SquareCoord(x=1, y=0), SquareCoord(x=2, y=1)]
        """
        return self._diagonal_coords(k, dx=1)

    def antidiagonal(self, k: SupportsIndex = 0) -> Array:
        r"""Return the values on a diagonal that runs down and to the left.

        It starts ``k`` columns to the left of the top right cell.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").antidiagonal().tolist()
        ['c', 'e']
        """
        return self._diagonal_values(k, dx=-1)

    def antidiagonal_coords(self, k: SupportsIndex = 0) -> list[SquareCoord]:
        r"""Return the coordinates of :meth:`antidiagonal`.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").antidiagonal_coords()
        [SquareCoord(x=2, y=0), SquareCoord(x=1, y=1)]
        """
        return self._diagonal_coords(k, dx=-1)

    def edge(self, a: CoordLike, b: CoordLike) -> Edge:
        """Return the edge between two neighbors, which is the same from both sides of a seam.

        Examples
        --------
        >>> cylinder = Grid.full(8, 2, 0, wrap="x")
        >>> cylinder.edge((0, 1), (7, 1)).cells
        (SquareCoord(x=7, y=1), SquareCoord(x=8, y=1))
        """
        return edge_between(self, Edge, a, b)  # type: ignore[no-any-return]

    def rotate(self, degrees: float, *, center: CoordLike | None = None) -> Self:
        r"""Return a view turned clockwise by a multiple of 90 degrees.

        The origin stays, unless ``center`` is given: then each cell moves as its coordinate does
        under :meth:`.SquareCoord.rotate`.

        Examples
        --------
        >>> print(Grid.from_text("abc\ndef").rotate(90))
        da
        eb
        fc
        """
        return self._turned(LATTICE.rotation(degrees).rows, center)

    def transpose(self) -> Self:
        r"""Return a view with x and y swapped, in every cell's coordinate too.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").transpose()[0, 2]
        'c'
        """
        return self._turned(LATTICE.mirror("diagonal").rows, LATTICE.zero)

    def _clamped(self, k: SupportsIndex) -> int:
        return max(-self.height, min(index(k), self.width))

    def _diagonal_values(self, k: SupportsIndex, *, dx: int) -> Array:
        """The values on diagonal ``k``, which goes right if ``dx`` is 1, and left if it is -1."""
        shift = self._clamped(k)
        values: Array = self._array[:, ::dx].diagonal(shift)
        if self._exists is not None:
            exists = self._exists[:, ::dx].diagonal(shift)
            values = values[exists]
        return values

    def _diagonal_coords(self, k: SupportsIndex, *, dx: int) -> list[SquareCoord]:
        shift = self._clamped(k)
        rows = np.arange(max(0, -shift), min(self.height, self.width - shift))
        columns = rows + shift
        if dx < 0:
            columns = self.width - 1 - columns
        flat = rows * self.width + columns
        if self._exists is not None:
            flat = flat[self._exists.take(flat)]
        return self._cells_at(flat)
