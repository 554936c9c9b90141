"""HexGrid: a 2-D array addressed by cube coordinates."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gridgeom._core.compass import count_turns
from gridgeom._core.exact import Array, Bools, as_int64
from gridgeom._core.lattice import CoordLike, Pair
from gridgeom._core.values import array_of
from gridgeom._limits import at_least, check_size
from gridgeom._text.files import Source, read_text
from gridgeom._text.table import parse_grid
from gridgeom.grid._base import BaseGrid
from gridgeom.grid._cells import as_cells, wrapped_axes
from gridgeom.grid._frame import Frame
from gridgeom.hex._coord import LATTICE, CubeCoord
from gridgeom.hex._direction import FlatDirection, PointyDirection
from gridgeom.hex._systems import OFFSET_SCHEMES, Scheme, find_scheme

_SCHEME_NAMES = {scheme: name for name, scheme in OFFSET_SCHEMES.items()}


def hex_frame(
    scheme: str, height: int, width: int, origin: CubeCoord, wrap: str | None = None
) -> Frame[CubeCoord]:
    pointy, even, _ = find_scheme(scheme, OFFSET_SCHEMES)
    return Frame(
        LATTICE,
        PointyDirection if pointy else FlatDirection,
        height,
        width,
        origin,
        *wrapped_axes(wrap),
        row_stagger=int(pointy),
        column_stagger=int(not pointy),
        phase=((origin.r if pointy else origin.q) + even) % 2,
    )


class HexGrid(BaseGrid[CubeCoord]):
    """A map of hexes, stored ``[row, col]`` in an offset scheme and keyed by :class:`.CubeCoord`.

    It has :class:`Grid`'s interface, less the diagonals. Its methods read direction names by its
    own orientation: pointy-top for ``-r`` schemes, flat-top for ``-q``.

    Parameters
    ----------
    array
        The cells. An array is not copied.
    scheme
        ``"odd-r"``, ``"even-r"``, ``"odd-q"`` or ``"even-q"``. Odd and even refer to a cell's own
        r or q, not to its place in the array, so cropping keeps the scheme.
    origin
        The coordinate of ``array[0, 0]``.
    wrap
        ``"x"``, ``"y"`` or ``"xy"`` joins opposite edges. Staggered rows or columns join only in
        even numbers.
    mask
        Which cells exist, as a boolean array of the same shape. By default, all.

    Examples
    --------
    >>> grid = HexGrid([[1, 2, 3], [4, 5, 6]], "odd-r")
    >>> grid
    HexGrid(3x2, int64, odd-r)
    1 2 3
     4 5 6
    >>> grid[grid.origin.step(PointyDirection.SE)], grid.scheme, bool(grid.mask.all())
    (4, 'odd-r', True)
    >>> grid.width, grid.height, grid.wrap, grid.array.shape
    (3, 2, None, (2, 3))
    """

    __module__ = "gridgeom"
    _ABSENT = "·"

    def __init__(
        self,
        array: ArrayLike,
        scheme: str,
        *,
        origin: CoordLike = (0, 0, 0),
        wrap: str | None = None,
        mask: ArrayLike | None = None,
    ) -> None:
        self._array, self._scheme, self._mask = as_cells(array), scheme, None
        height, width = self._array.shape
        self._frame = hex_frame(scheme, height, width, LATTICE.coerce(origin), wrap)
        self._check_joinable(self._frame.wrap_x, self._frame.wrap_y)
        if mask is not None:
            exists = np.array(mask, order="C")
            if exists.dtype != bool or exists.shape != self._array.shape:
                raise ValueError(f"mask must be a boolean array of shape {self._array.shape}")
            # Grids derived from this one share the mask.
            exists.flags.writeable = False
            self._mask = None if exists.all() else exists

    @property
    def scheme(self) -> str:
        """The offset scheme in which the cells are stored."""
        return self._scheme

    @property
    def mask(self) -> Bools:
        """Which places of :attr:`array` are cells of the map. It is read-only."""
        return np.broadcast_to(True, self._array.shape) if self._mask is None else self._mask

    @classmethod
    def hexagon(
        cls,
        radius: SupportsIndex,
        *,
        fill: object = 0,
        scheme: str = "odd-q",
        center: CoordLike = (0, 0, 0),
    ) -> Self:
        """Make a hexagon of the cells within ``radius`` steps of ``center``, each holding ``fill``.

        Examples
        --------
        >>> print(HexGrid.hexagon(1, fill="o", scheme="odd-r"))
         o o
        o o o
         o o
        """
        reach, value = at_least(0, radius, "the radius"), array_of([fill])
        side = 2 * reach + 1
        check_size(side * side * value.itemsize, "the hexagon")
        col, row = LATTICE.coerce(center).to_offset(scheme)
        origin = CubeCoord.from_offset(col - reach, row - reach, scheme)
        frame = hex_frame(scheme, side, side, origin)
        middle_q, middle_r = frame.to_offset(reach, reach)
        mask = np.empty((side, side), dtype=bool)
        for i in range(side):
            q, r = frame.to_offset(i, np.arange(side))
            mask[i] = LATTICE.metric(None).length(q - middle_q, r - middle_r) <= reach
        return cls(np.full((side, side), value), scheme, origin=origin, mask=mask)

    @classmethod
    def from_cells(cls, mapping: Mapping[Any, object], *, scheme: str = "odd-q") -> Self:
        """Make a map of any shape from its cells and their values.

        Examples
        --------
        >>> grid = HexGrid.from_cells({(0, 0, 0): 5, (2, -1, -1): 7})
        >>> len(grid), grid.mask.tolist()
        (2, [[True, False, True]])
        """
        find_scheme(scheme, OFFSET_SCHEMES)
        places = [cell.to_offset(scheme) for cell in LATTICE.coerce_all(mapping.keys())]
        if not places:
            raise ValueError("a grid needs at least one cell")
        cols, rows = zip(*places, strict=True)
        left, top, values = min(cols), min(rows), array_of(list(mapping.values()))
        check_size((max(cols) - left + 1) * (max(rows) - top + 1) * values.itemsize, "the grid")
        i, j = as_int64([row - top for row in rows]), as_int64([col - left for col in cols])
        return cls._scattered(i, j, values, scheme, CubeCoord.from_offset(left, top, scheme))

    @classmethod
    def from_text(
        cls,
        text: str,
        scheme: str,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0, 0),
        wrap: str | None = None,
    ) -> Self:
        r"""Read a map as :meth:`Grid.from_text` does. A middle dot, ``·``, is a missing cell.

        Examples
        --------
        >>> len(HexGrid.from_text("a b c\n d e ·", "odd-r"))
        5
        """
        array, mask = parse_grid(text, sep, dtype, fill, cls._ABSENT)
        return cls(array, scheme, origin=origin, wrap=wrap, mask=mask)

    @classmethod
    def read(
        cls,
        path: Source,
        scheme: str,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0, 0),
        wrap: str | None = None,
        encoding: str | None = None,
    ) -> Self:
        r"""Read a map from a path or an open file: :func:`read_text`, then :meth:`from_text`.

        Examples
        --------
        >>> import io
        >>> HexGrid.read(io.BytesIO(b"1,2\n3,4\n"), "even-q", dtype=int)[0, 1, -1]
        3
        """
        text = read_text(path, encoding=encoding)
        return cls.from_text(
            text, scheme, sep=sep, dtype=dtype, fill=fill, origin=origin, wrap=wrap
        )

    def rotate(self, degrees: float, *, center: CoordLike | None = None) -> Self:
        """Return the map turned clockwise by a multiple of 60 degrees.

        The origin's column and row stay, unless ``center`` is given: then each cell moves as its
        coordinate does under :meth:`.CubeCoord.rotate`. A turned rectangle is no longer one, so
        the result has a mask and a larger array, and a wrapped map turns only by half turns.

        Examples
        --------
        >>> print(HexGrid.from_text("abc", "odd-r").rotate(60))
        a
         b
          c
        """
        turns = count_turns(degrees, 60)
        if turns % 3 == 0:
            return self._half_turned(center) if turns else self._with(self._array)
        if self.wrap:
            raise ValueError("a wrapped hex grid can be turned only by multiples of 180 degrees")
        q, r = LATTICE.rotation(degrees).apply(*self._frame.to_offset(*np.nonzero(self.mask)))
        if not len(q):
            raise ValueError("a grid with no cells cannot be turned")
        if center is None:
            # Line up the straight lines first, since their parity decides the other index.
            q, r = q - q.min(), r - r.min()
            anchor = self.origin
        else:
            anchor = self.origin.rotate(degrees, center=center)
        frame = hex_frame(self.scheme, 1, 1, anchor)
        i, j = frame.to_ij(q, r)
        top, left = int(i.min()), int(j.min())
        origin = self.origin if center is None else frame.coord(top, left)
        return self._scattered(i - top, j - left, self._array[self.mask], self.scheme, origin)

    def transpose(self) -> Self:
        """Return a view with rows and columns swapped, and so q and r, and the orientation.

        Examples
        --------
        >>> HexGrid([[1, 2, 3]], "odd-r").transpose().scheme
        'odd-q'
        """
        pointy, even, _ = OFFSET_SCHEMES[self.scheme]
        return self._rebuilt(
            array=self._array.T,
            mask=self.mask.T,
            scheme=_SCHEME_NAMES[Scheme(not pointy, even)],
            origin=self.origin.reflect("s"),
            wrap=self._swapped_wrap(),
        )

    @classmethod
    def _scattered(cls, i: Array, j: Array, values: Array, scheme: str, origin: CubeCoord) -> Self:
        shape = int(i.max()) + 1, int(j.max()) + 1
        check_size(shape[0] * shape[1] * values.itemsize, "the grid")
        array, mask = np.zeros(shape, dtype=values.dtype), np.zeros(shape, dtype=bool)
        array[i, j], mask[i, j] = values, True
        return cls(array, scheme, origin=origin, mask=mask)

    def _half_turned(self, center: CoordLike | None) -> Self:
        turned = self._flipped(0)._flipped(1)
        if center is None:
            return turned
        origin = self._frame.coord(self.height - 1, self.width - 1).rotate(180, center=center)
        pointy = OFFSET_SCHEMES[self.scheme].pointy
        even = (turned._frame.phase + (origin.r if pointy else origin.q)) % 2
        scheme = _SCHEME_NAMES[Scheme(pointy, even)]
        return turned._rebuilt(mask=turned._mask, origin=origin, scheme=scheme)

    def _flipped(self, axis: int) -> Self:
        pointy, even, _ = OFFSET_SCHEMES[self.scheme]
        # Mirroring along the lines pushes the other ones on. So does reversing an even number.
        along_lines = axis == int(pointy)
        swaps = along_lines or self._array.shape[axis] % 2 == 0
        scheme = _SCHEME_NAMES[Scheme(pointy, even ^ swaps)]
        return self._rebuilt(
            array=np.flip(self._array, axis),
            mask=np.flip(self.mask, axis),
            scheme=scheme,
            origin=CubeCoord.from_offset(*self._offset_origin(), scheme),
        )

    def _offset_origin(self) -> Pair:
        return self.origin.to_offset(self.scheme)

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | {"scheme": self.scheme, "mask": self._mask}
