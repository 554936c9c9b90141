"""What grids in a plane add: rows, columns and text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, SupportsIndex

import numpy as np

from gridgeom._arrays.convert import Array
from gridgeom._lattice.aliases import C, Cells, CoordLike, Pair
from gridgeom._text import writing
from gridgeom._text.options import Arrange
from gridgeom.grid._base import Wrap
from gridgeom.grid._frame import wrap_name
from gridgeom.grid._io import display, notebook
from gridgeom.grid._selection import locate_some
from gridgeom.grid._tracing import line_index
from gridgeom.grid._typing import TypedGrid, V

Key = tuple[int | slice, int | slice]


class PlaneGrid(TypedGrid[C, V]):
    # The sign that this kind of grid reads as a missing cell unless it is told otherwise.
    _MISSING: ClassVar[str | None] = None

    @property
    def wrap(self) -> Wrap | None:
        name: Wrap | None = wrap_name(self._frame.wraps)
        return name

    def ij(self, coord: CoordLike) -> tuple[int, int]:
        return divmod(self._flat(coord), self.width)

    def row(self, y: SupportsIndex) -> Array:
        r"""Return the values of a row, from the left.

        Missing cells are left out. On hexes, ``y`` is the offset row, which zigzags if they are
        flat-top.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").row(1).tolist()
        ['d', 'e', 'f']

        >>> HexGrid.from_text("a b c\n d e f", "odd-r").row(1).tolist()
        ['d', 'e', 'f']
        """
        return self._slice_values(self._row(y))

    def row_coords(self, y: SupportsIndex) -> list[C]:
        r"""Return the coordinates of :meth:`row`.

        Examples
        --------
        >>> Grid.from_text("ab\ncd").row_coords(1)
        [SquareCoord(x=0, y=1), SquareCoord(x=1, y=1)]

        >>> HexGrid.full(2, 3, 0, scheme="odd-r").row_coords(2)
        [CubeCoord(q=-1, r=2, s=-1), CubeCoord(q=0, r=2, s=-2)]
        """
        return self._slice_coords(self._row(y))

    def column(self, x: SupportsIndex) -> Array:
        r"""Return the values of a column, from the top.

        Missing cells are left out. On hexes, ``x`` is the offset column, which zigzags if they are
        pointy-top.

        Examples
        --------
        >>> Grid.from_text("abc\ndef").column(2).tolist()
        ['c', 'f']

        >>> HexGrid.from_text("a b c\n d e f", "odd-r").column(2).tolist()
        ['c', 'f']
        """
        return self._slice_values(self._column(x))

    def column_coords(self, x: SupportsIndex) -> list[C]:
        r"""Return the coordinates of :meth:`column`.

        Examples
        --------
        >>> Grid.from_text("ab\ncd").column_coords(1)
        [SquareCoord(x=1, y=0), SquareCoord(x=1, y=1)]

        >>> HexGrid.full(2, 3, 0, scheme="odd-r").column_coords(0)
        [CubeCoord(q=0, r=0, s=0), CubeCoord(q=0, r=1, s=-1), CubeCoord(q=-1, r=2, s=-1)]
        """
        return self._slice_coords(self._column(x))

    def to_text(
        self,
        *,
        sep: str | None = None,
        mark: Cells | Mapping[Any, str] | None = None,
    ) -> str:
        r"""Return the cells as text that ``from_text`` reads back, given the same ``sep``.

        The text does not hold the ``dtype``, ``origin``, ``wrap`` or a hex grid's ``scheme``, so
        pass those again. Hexes are written in straight rows; ``print(grid)`` staggers them.

        Parameters
        ----------
        sep
            What stands between cells. By default, the plainest form that reads back: nothing,
            else spaces, else commas and quotes. ``str(grid)`` is always the plain picture.
        mark
            Cells to show in brackets, or a mapping from cells to what to show in their place.
            Marked text is for people, and need not read back.

        Examples
        --------
        >>> print(Grid([[1, 20], [3, 4]]).to_text())
         1 20
         3  4
        >>> print(Grid.from_text("abc\ndef").to_text(mark=[(0, 0), (1, 1)]))
        [a] b  c
         d [e] f
        >>> print(Grid.from_text("abc\ndef").to_text(mark={(1, 0): "*"}))
        a*c
        def

        >>> grid = HexGrid.from_text("a b c\n d e f", "odd-r")
        >>> print(grid.to_text())
        abc
        def
        >>> print(grid.to_text(mark={(0, 1, -1): "*"}))
        abc
        *ef
        >>> print(grid)
        a b c
         d e f
        """
        if mark is None:
            return writing.faithful(
                self._array, self._exists, self._MISSING, sep, self._arrange(sep)
            )
        if isinstance(mark, Mapping):
            rows = display.texts(self)
            for cell, symbol in mark.items():
                i, j = self.ij(cell)
                rows[i][j] = str(symbol)
            return writing.picture(rows, sep)
        marked = locate_some(self, mark, name="mark")
        return display.bracketed(self, set(marked.tolist()), sep or "")

    def _repr_html_(self) -> str:
        return notebook.html(self, self._arguments())

    def _arrange(self, sep: str | None) -> Arrange | None:
        """How the reader places the cells of this grid's text, if not in plain columns."""
        return None

    def _offset_origin(self) -> Pair:
        """The column and row numbers of ``array[0, 0]``."""
        return self.origin[0], self.origin[1]

    def _row(self, y: SupportsIndex) -> Key:
        _, first = self._offset_origin()
        row = line_index("row", y, first, self.height, wraps=self._frame.wraps[0])
        return row, slice(None)

    def _column(self, x: SupportsIndex) -> Key:
        first, _ = self._offset_origin()
        column = line_index("column", x, first, self.width, wraps=self._frame.wraps[1])
        return slice(None), column

    def _slice_values(self, key: Key) -> Array:
        values: Array = self._array[key]
        return values if self._exists is None else values[self._exists[key]]

    def _slice_coords(self, key: Key) -> list[C]:
        rows, columns = key
        flat = np.arange(self.height)[rows] * self.width + np.arange(self.width)[columns]
        if self._exists is not None:
            flat = flat[self._exists[key]]
        return self._cells_at(flat)
