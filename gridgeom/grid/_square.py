"""Grid: a 2-D array addressed by square coordinates."""

from __future__ import annotations

from operator import index
from typing import Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gridgeom._core.compass import count_turns
from gridgeom._core.exact import Array
from gridgeom._core.lattice import CoordLike, Pair
from gridgeom._text.files import Source, read_text
from gridgeom._text.table import parse_grid
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import as_cells, wrapped_axes
from gridgeom.grid._frame import Frame
from gridgeom.square._coord import LATTICE, SquareCoord
from gridgeom.square._direction import Direction


class Grid(BaseGrid[SquareCoord]):
    """A thin view of a 2-D numpy array, addressed by ``(x, y)``.

    ``grid[coord]`` gets and sets a cell. Outside the grid it raises ``IndexError``: a negative
    index never wraps. A write that would lose something raises. ``in``, ``len`` and iteration go
    by coordinates, as a dict's go by keys, and ``==`` compares cells, origin and wrapping.

    Parameters
    ----------
    array
        The cells, indexed ``[y, x]``. An array is not copied.
    origin
        The coordinate of ``array[0, 0]``.
    wrap
        ``"x"``, ``"y"`` or ``"xy"`` joins opposite edges. A wrapped axis accepts any integer.

    Examples
    --------
    >>> grid = Grid([[1, 2, 3], [4, 5, 6]])
    >>> grid.width, grid.height, grid.origin, grid.wrap
    (3, 2, SquareCoord(x=0, y=0), None)
    >>> grid[2, 0] = 9
    >>> grid.array.tolist(), (0, 2) in grid
    ([[1, 2, 9], [4, 5, 6]], False)
    """

    __module__ = "gridgeom"

    def __init__(
        self, array: ArrayLike, *, origin: CoordLike = (0, 0), wrap: str | None = None
    ) -> None:
        self._array, self._mask = as_cells(array), None
        height, width = self._array.shape
        corner = LATTICE.coerce(origin)
        self._frame = Frame(LATTICE, Direction, height, width, corner, *wrapped_axes(wrap))

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0),
        wrap: str | None = None,
    ) -> Self:
        r"""Read a grid from text, one line to a row. See :ref:`grid-text`.

        Parameters
        ----------
        sep
            What stands between cells; ``""`` for one character a cell. By default it is detected.
        dtype
            ``str``, ``int``, ``float``, ``bool`` (written 0 and 1) or a numpy type of those kinds.
        fill
            Pads short rows and empty cells, which are otherwise errors.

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
        return cls(parse_grid(text, sep, dtype, fill)[0], origin=origin, wrap=wrap)

    @classmethod
    def read(
        cls,
        path: Source,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0),
        wrap: str | None = None,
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
        text = read_text(path, encoding=encoding)
        return cls.from_text(text, sep=sep, dtype=dtype, fill=fill, origin=origin, wrap=wrap)

    def diagonal(self, k: SupportsIndex = 0) -> Array:
        r"""Return ``np.diagonal(array, k)``: down and to the right, ``k`` columns over.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.diagonal(1).tolist(), grid.diagonal_coords(1)[0]
        (['b', 'f'], SquareCoord(x=1, y=0))
        """
        return self._array.diagonal(self._clamped(k))

    def diagonal_coords(self, k: SupportsIndex = 0) -> list[SquareCoord]:
        """Return the coordinates of :meth:`diagonal`."""
        return self._frame.coords(*self._diagonal_places(k))

    def antidiagonal(self, k: SupportsIndex = 0) -> Array:
        r"""Return :meth:`diagonal` of the left-right mirror: down and to the left.

        Examples
        --------
        >>> grid = Grid.from_text("abc\ndef")
        >>> grid.antidiagonal().tolist(), grid.antidiagonal_coords()[0]
        (['c', 'e'], SquareCoord(x=2, y=0))
        """
        return self._array[:, ::-1].diagonal(self._clamped(k))

    def antidiagonal_coords(self, k: SupportsIndex = 0) -> list[SquareCoord]:
        """Return the coordinates of :meth:`antidiagonal`."""
        i, j = self._diagonal_places(k)
        return self._frame.coords(i, self.width - 1 - j)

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
        turns, origin = count_turns(degrees, 90), self.origin
        if center is not None:
            far = self._frame.coord(self.height - 1, self.width - 1)
            one, other = (corner.rotate(degrees, center=center) for corner in (origin, far))
            origin = SquareCoord(min(one.x, other.x), min(one.y, other.y))
        wrap = self._swapped_wrap() if turns % 2 else self.wrap
        return self._rebuilt(array=np.rot90(self._array, -turns), origin=origin, wrap=wrap)

    def transpose(self) -> Self:
        r"""Return a view with x and y swapped, in every cell's coordinate too.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").transpose()[0, 2]
        'c'
        """
        origin = self.origin.reflect("diagonal")
        return self._rebuilt(array=self._array.T, origin=origin, wrap=self._swapped_wrap())

    def _clamped(self, k: SupportsIndex) -> int:
        return max(-self.height, min(index(k), self.width))

    def _diagonal_places(self, k: SupportsIndex) -> tuple[Array, Array]:
        shift = self._clamped(k)
        i = np.arange(max(0, -shift), min(self.height, self.width - shift))
        return i, i + shift

    def _ray_values(self, start: Pair, step: Pair) -> Array:
        (i, j), (dx, dy) = start, step
        if (dx and self._frame.wrap_x) or (dy and self._frame.wrap_y):
            return super()._ray_values(start, step)
        # Slices give a view, where indexing by the traced cells would copy.
        ahead: Array = self._array[slice(i, None, dy) if dy else i, slice(j, None, dx) if dx else j]
        return ahead.diagonal() if dx and dy else ahead
