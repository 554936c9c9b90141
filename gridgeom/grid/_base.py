"""What Grid and HexGrid share beyond cells and lines: reshaping, text and pickling."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self, SupportsIndex

import numpy as np

from gridgeom._core.exact import Array, Bools
from gridgeom._core.lattice import C, CoordLike
from gridgeom._core.values import fitted
from gridgeom._errors import unknown_option
from gridgeom._limits import at_least, check_size
from gridgeom._text import writing
from gridgeom.grid import _display
from gridgeom.grid._cells import chosen_cells, wrap_name
from gridgeom.grid._lines import Lines

_PICKLE_FORMAT = 1


class BaseGrid(Lines[C]):
    # How a cell that does not exist is written, for grids that can lack cells.
    _ABSENT: ClassVar[str | None] = None

    def crop(self, corner: CoordLike, opposite: CoordLike) -> Self:
        r"""Return the rectangle between two corner cells, both included, keeping coordinates.

        The result is a view, unless it crosses a wrapped edge. An axis stays wrapped only if it
        keeps its size.

        Examples
        --------
        >>> part = Grid.from_text("abc\ndef").crop((1, 0), (2, 1))
        >>> part.to_text(), part[2, 1]
        ('bc\nef', 'f')
        """
        frame = self._frame
        places = frame.place(corner), frame.place(opposite)
        if not all(frame.inside(*frame.wrapped(*place)) for place in places):
            raise IndexError(f"{tuple(corner)} to {tuple(opposite)} reaches outside the grid")
        (top, bottom), (left, right) = map(sorted, zip(*places, strict=True))
        height, width = bottom - top + 1, right - left + 1
        key: Any = slice(top, bottom + 1), slice(left, right + 1)
        if not (frame.inside(top, left) and frame.inside(bottom, right)):
            check_size(height * width * self._array.itemsize, "the cropped grid")
            key = np.ix_(
                (top % self.height + np.arange(height)) % self.height,
                (left % self.width + np.arange(width)) % self.width,
            )
        mask = None if self._mask is None else self._mask[key]
        return self._resized(self._array[key], mask, frame.coord(top, left))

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
        margin, dtype = at_least(0, width, "the width"), self._array.dtype
        shape = self.height + 2 * margin, self.width + 2 * margin
        check_size(shape[0] * shape[1] * dtype.itemsize, "the padded grid")
        array = np.empty(shape, dtype=dtype)
        array.fill(fitted(fill, dtype))
        inner = array[margin : margin + self.height, margin : margin + self.width]
        np.copyto(inner, self._array, where=True if self._mask is None else self._mask)
        padded = self._resized(array, None, self._frame.coord(-margin, -margin))
        if self._mask is None:
            return padded
        mask, frame = np.pad(self._mask, margin), padded._frame
        for _ in range(margin):
            beside = [frame.looking(mask, step, False) for step in frame.lattice.sides]
            mask = np.logical_or.reduce([mask, *beside])
        return padded._resized(array, mask, padded.origin)

    def tile(self, across: SupportsIndex, down: SupportsIndex) -> Self:
        """Return the grid repeated ``across`` times in x and ``down`` times in y.

        Examples
        --------
        >>> print(Grid.from_text("ab").tile(3, 2))
        ababab
        ababab
        """
        copies = at_least(1, down, "down"), at_least(1, across, "across")
        check_size(copies[0] * copies[1] * self._array.nbytes, "the tiled grid")
        self._check_joinable(copies[1] > 1, copies[0] > 1)
        mask = None if self._mask is None else np.tile(self._mask, copies)
        return self._rebuilt(array=np.tile(self._array, copies), mask=mask)

    def flip(self, way: str) -> Self:
        r"""Return a view mirrored ``"left-right"`` or ``"up-down"``, in the same place.

        A hex grid's scheme changes between odd and even where the mirror image needs it.

        Examples
        --------
        >>> print(Grid.from_text("abc\ndef").flip("left-right"))
        cba
        fed
        """
        ways = ("up-down", "left-right")
        if way not in ways:
            raise unknown_option("way", way, ways)
        return self._flipped(ways.index(way))

    def to_text(
        self,
        *,
        sep: str | None = None,
        mark: Iterable[CoordLike] | Mapping[Any, str] | None = None,
    ) -> str:
        r"""Return the cells as text that ``from_text`` reads back, given the same ``sep``.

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
        """
        if mark is None:
            return writing.faithful(self._array, self._mask, self._ABSENT, sep)
        rows = _display.texts(self)
        if isinstance(mark, Mapping):
            for cell, symbol in mark.items():
                i, j = self.ij(cell)
                rows[i][j] = str(symbol)
            return writing.picture(rows, sep)
        marked = set(map(self.ij, self._frame.lattice.coerce_all(chosen_cells(mark))))
        framed = [
            [f"[{cell}]" if (i, j) in marked else f" {cell} " for j, cell in enumerate(row)]
            for i, row in enumerate(writing.aligned(rows))
        ]
        return "\n".join((sep or "").join(row).rstrip() for row in framed)

    def __str__(self) -> str:
        return _display.picture(self)

    def __repr__(self) -> str:
        return _display.summary(self, self._describe())

    def _repr_html_(self) -> str:
        return _display.html(self, self._describe())

    def __getstate__(self) -> dict[str, Any]:
        # Only the constructor's arguments, so that stored grids outlive changes to the internals.
        return {"format": _PICKLE_FORMAT, **self._arguments()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        arguments = dict(state)
        if arguments.pop("format") > _PICKLE_FORMAT:
            raise ValueError("this grid was stored by a newer gridgeom; upgrade to open it")
        self.__init__(**arguments)  # type: ignore[misc]

    def _arguments(self) -> dict[str, Any]:
        """What the constructor needs to make this grid."""
        return {"array": self._array, "origin": tuple(self.origin), "wrap": self.wrap}

    def _rebuilt(self, mask: Bools | None = None, **changes: Any) -> Self:
        arguments = self._arguments() | changes
        if "mask" in arguments:
            arguments["mask"] = mask
        return type(self)(**arguments)

    def _resized(self, array: Array, mask: Bools | None, origin: C) -> Self:
        keeps_x = self._frame.wrap_x and array.shape[1] == self.width
        keeps_y = self._frame.wrap_y and array.shape[0] == self.height
        return self._rebuilt(
            array=array, mask=mask, origin=origin, wrap=wrap_name(keeps_x, keeps_y)
        )

    def _flipped(self, axis: int) -> Self:
        return self._with(np.flip(self._array, axis))

    def _swapped_wrap(self) -> str | None:
        return {"x": "y", "y": "x"}.get(self.wrap or "", self.wrap)

    def _check_joinable(self, in_x: bool, in_y: bool) -> None:
        """Staggered lines alternate, so only an even number of them can meet their own start."""
        frame = self._frame
        for joined, size, name in (
            (in_x and frame.column_stagger, frame.width, "columns"),
            (in_y and frame.row_stagger, frame.height, "rows"),
        ):
            if joined and size % 2:
                raise ValueError(
                    f"staggered {name} join up only in even numbers: this grid has {size} {name} "
                    f"and would need {size + 1}"
                )

    def _describe(self) -> str:
        details = [f"{self.width}x{self.height}", str(self._array.dtype)]
        arguments = self._arguments()
        if "scheme" in arguments:
            details.append(arguments["scheme"])
        if any(self.origin):
            details.append(f"origin={arguments['origin']}")
        if self.wrap:
            details.append(f"wrap={self.wrap!r}")
        return f"{type(self).__name__}({', '.join(details)})"
