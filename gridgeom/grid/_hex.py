"""HexGrid: a 2-D array addressed by cube coordinates."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gridgeom._lattice.aliases import Cells, CoordLike, Pair
from gridgeom._lattice.compass import count_turns
from gridgeom._limits import at_least, check_size
from gridgeom._text.files import Source, read_clean
from gridgeom._text.table import parse_grid
from gridgeom.grid._base import Wrap
from gridgeom.grid._building import as_storage, from_cells, full_array, scattered
from gridgeom.grid._frame import Frame, Index, wrap_name, wrapped_axes
from gridgeom.grid._geometry import edge_between
from gridgeom.grid._io.boards import Honeycomb
from gridgeom.grid._planar import PlaneGrid
from gridgeom.grid._typing import V
from gridgeom.hex._coord import LATTICE, CubeCoord, FlatDirection, PointyDirection
from gridgeom.hex._parts import Edge
from gridgeom.hex._systems import OFFSET_SCHEMES, OffsetScheme, Scheme, find_scheme

_SCHEME_NAMES: dict[Scheme, OffsetScheme] = {
    OFFSET_SCHEMES[name]: name for name in get_args(OffsetScheme)
}


def hex_frame(
    scheme: str, shape: Index = (1, 1), origin: CubeCoord = LATTICE.zero, wrap: str | None = None
) -> Frame[CubeCoord]:
    pointy, even, _ = find_scheme(scheme, OFFSET_SCHEMES)
    wraps = wrapped_axes(wrap, axes=2)
    if pointy:
        phase = (origin.r + even) % 2
        return Frame(LATTICE, PointyDirection, shape, origin, wraps, stagger=0, phase=phase)
    phase = (origin.q + even) % 2
    return Frame(LATTICE, FlatDirection, shape, origin, wraps, stagger=1, phase=phase)


class HexGrid(PlaneGrid[CubeCoord, V], Generic[V]):
    """A map of hexes, stored ``[row, col]`` in an offset scheme and keyed by :class:`.CubeCoord`.

    ``grid[q, r, s]`` gets and sets a cell. :class:`AnyGrid` describes indexing and the operators.
    Its methods read direction names by its own orientation: pointy-top for ``-r`` schemes,
    flat-top for ``-q``.

    It has :class:`Grid`'s members, except ``bounding_box`` and the diagonals. For its extent, use
    :attr:`origin`, :attr:`width` and :attr:`height`, or pass it to the function
    :func:`hex.bounding_hexagon <gridgeom.hex.bounding_hexagon>`. For slanting lines, use
    :meth:`lines`.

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

    _MISSING = "·"

    def __init__(
        self,
        array: ArrayLike,
        scheme: OffsetScheme,
        *,
        origin: CoordLike = (0, 0, 0),
        wrap: Wrap | None = None,
        mask: ArrayLike | None = None,
    ) -> None:
        cells, mask = as_storage(array, axes=2, mask=mask)
        frame = hex_frame(scheme, cells.shape, LATTICE.coerce(origin), wrap)
        super().__init__(cells, frame, mask)

    if TYPE_CHECKING:

        def _untyped_class(self) -> HexGrid: ...

    @property
    def scheme(self) -> OffsetScheme:
        r"""The offset scheme in which the cells are stored.

        Examples
        --------
        >>> HexGrid.hexagon(1).scheme, HexGrid.from_text("a b\n c d", "odd-r").scheme
        ('odd-q', 'odd-r')
        """
        frame = self._frame
        origin = self.origin
        pointy = frame.stagger == 0
        first_line = origin.r if pointy else origin.q
        even = (frame.phase + first_line) % 2
        return _SCHEME_NAMES[Scheme(pointy, even)]

    @classmethod
    def full(
        cls,
        width: SupportsIndex,
        height: SupportsIndex,
        fill: object,
        *,
        scheme: OffsetScheme = "odd-q",
        origin: CoordLike = (0, 0, 0),
        wrap: Wrap | None = None,
    ) -> Self:
        """Make a map of ``width`` columns and ``height`` rows, each cell holding ``fill``.

        Examples
        --------
        >>> print(HexGrid.full(3, 2, "o", scheme="odd-r"))
        o o o
         o o o
        """
        return cls(full_array(fill, width=width, height=height), scheme, origin=origin, wrap=wrap)

    @classmethod
    def hexagon(
        cls,
        radius: SupportsIndex,
        *,
        fill: object = 0,
        scheme: OffsetScheme = "odd-q",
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
        reach = at_least(0, radius, "the radius")
        side = 2 * reach + 1
        array = full_array(fill, width=side, height=side)
        col, row = LATTICE.coerce(center).to_offset(scheme)
        origin = CubeCoord.from_offset(col - reach, row - reach, scheme)
        frame = hex_frame(scheme, array.shape, origin)

        middle_q, middle_r = frame.to_offset(reach, reach)
        mask = np.empty((side, side), dtype=bool)
        for i in range(side):
            q, r = frame.to_offset(i, np.arange(side))
            mask[i] = LATTICE.metric(None).length(q - middle_q, r - middle_r) <= reach
        return cls(array, scheme, origin=origin, mask=mask)

    @classmethod
    def from_cells(
        cls,
        mapping: Mapping[Any, object] | Cells,
        *,
        values: ArrayLike | None = None,
        scheme: OffsetScheme = "odd-q",
        fill: object = None,
    ) -> Self:
        """Make a map of any shape from its cells and their values.

        Pass a mapping, or an array of cells and one of ``values``. Gaps hold ``fill``, or else are
        missing cells. Cells with no values give a boolean grid.

        Examples
        --------
        >>> grid = HexGrid.from_cells({(0, 0, 0): 5, (2, -1, -1): 7})
        >>> len(grid), grid.mask.tolist()
        (2, [[True, False, True]])
        >>> HexGrid.from_cells(np.array([(0, 0, 0), (2, -1, -1)]), values=[5, 7]) == grid
        True
        """
        array, mask, origin = from_cells(hex_frame(scheme), mapping, values, fill)
        return cls(array, scheme, origin=origin, mask=mask)

    @classmethod
    def from_text(
        cls,
        text: str,
        scheme: OffsetScheme,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0, 0),
        wrap: Wrap | None = None,
        skip: int | tuple[int, int] = 0,
        comment: str | None = None,
        literal: bool = False,
        missing: str | float | None = "·",
    ) -> Self:
        r"""Read a map as :meth:`Grid.from_text` does. A middle dot, ``·``, is a missing cell.

        Cells that are drawn in a honeycomb, with spaces, are placed by where they stand.

        Examples
        --------
        >>> len(HexGrid.from_text("a b c\n d e ·", "odd-r"))
        5
        >>> print(HexGrid.from_text(" a b\nc d e\n f g", "even-r"))
         a b
        c d e
         f g
        """
        arrange = Honeycomb(hex_frame(scheme, origin=LATTICE.coerce(origin)), sep)
        array, mask = parse_grid(
            text,
            sep,
            dtype,
            fill,
            missing,
            skip=skip,
            comment=comment,
            literal=literal,
            arrange=arrange,
        )
        return cls(array, scheme, origin=origin, wrap=wrap, mask=mask)

    @classmethod
    def read(
        cls,
        path: Source,
        scheme: OffsetScheme,
        *,
        sep: str | None = None,
        dtype: DTypeLike = str,
        fill: object = None,
        origin: CoordLike = (0, 0, 0),
        wrap: Wrap | None = None,
        skip: int | tuple[int, int] = 0,
        comment: str | None = None,
        literal: bool = False,
        missing: str | float | None = "·",
        encoding: str | None = None,
    ) -> Self:
        r"""Read a map from a path or an open file: :func:`read_text`, then :meth:`from_text`.

        Examples
        --------
        >>> import io
        >>> HexGrid.read(io.BytesIO(b"1,2\n3,4\n"), "even-q", dtype=int)[0, 1, -1]
        3
        """
        return cls.from_text(
            read_clean(path, encoding),
            scheme,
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

    def edge(self, a: CoordLike, b: CoordLike) -> Edge:
        """Return the edge between two neighbors, which is the same from both sides of a seam.

        Examples
        --------
        >>> cylinder = HexGrid.full(8, 2, 0, scheme="odd-r", wrap="x")
        >>> cylinder.edge((0, 0, 0), (7, 0, -7)) == cylinder.edge((7, 0, -7), (8, 0, -8))
        True
        """
        return edge_between(self, Edge, a, b)  # type: ignore[no-any-return]

    def rotate(self, degrees: float, *, center: CoordLike | None = None) -> Self:
        """Return the map turned clockwise by a multiple of 60 degrees.

        The origin's column and row stay, unless ``center`` is given: then each cell moves as its
        coordinate does under :meth:`.CubeCoord.rotate`.

        A half turn gives a view, whose scheme may change between odd and even. At other angles a
        rectangle is no longer one, so the result is a new array with a mask, and a wrapped map is
        a ``ValueError``.

        Examples
        --------
        >>> print(HexGrid.from_text("abc", "odd-r").rotate(60))
        a
         b
          c
        """
        turns = count_turns(degrees, 60)
        if turns == 0:
            return self._with(self._array)
        if turns % 3 == 0:
            return self._half_turned(center)
        if self.wrap:
            raise ValueError("a wrapped hex grid can be turned only by multiples of 180 degrees")
        check_size(self._array.nbytes, "the turned grid")

        rotation = LATTICE.rotation(degrees)
        q, r = self._frame.to_offset(*np.nonzero(self.mask))
        q, r = rotation.apply(q, r)
        if not len(q):
            raise ValueError("a grid with no cells cannot be turned")
        if center is None:
            # A hex's column depends on whether its row is odd or even, or on flat-top hexes its
            # row on its column. So the cells are moved next to the origin before they are placed.
            q = q - q.min()
            r = r - r.min()
            anchor = self.origin
        else:
            anchor = self.origin.rotate(degrees, center=center)
        frame = hex_frame(self.scheme, origin=anchor)
        array, mask, corner = scattered(frame, (q, r), self._array[self.mask])
        origin = self.origin if center is None else frame.coord(*corner)
        return self._rebuilt(array=array, mask=mask, origin=origin)

    def transpose(self) -> Self:
        """Return a view with rows and columns swapped, and so q and r, and the orientation.

        Examples
        --------
        >>> HexGrid([[1, 2, 3]], "odd-r").transpose().scheme
        'odd-q'
        """
        pointy, even, _ = OFFSET_SCHEMES[self.scheme]
        return self._rearranged(
            np.transpose,
            scheme=_SCHEME_NAMES[Scheme(not pointy, even)],
            origin=self.origin.reflect("s"),
            wrap=wrap_name(self._frame.wraps[::-1]),
        )

    def _images(self, *, reflect: bool) -> Iterator[Self]:
        turns_freely = self.wrap is None and self._cell_count() > 0
        angles = range(0, 360, 60 if turns_freely else 180)
        grids = [self, self.flip("left-right")] if reflect else [self]
        for grid in grids:
            yield from map(grid.rotate, angles)

    def _half_turned(self, center: CoordLike | None) -> Self:
        turned = self._flipped(axis=0)._flipped(axis=1)
        if center is None:
            return turned
        origin = self._frame.last.rotate(180, center=center)
        pointy = OFFSET_SCHEMES[self.scheme].pointy
        first_line = origin.r if pointy else origin.q
        even = (turned._frame.phase + first_line) % 2
        scheme = _SCHEME_NAMES[Scheme(pointy, even)]
        return turned._rebuilt(origin=origin, scheme=scheme)

    def _flipped(self, axis: int) -> Self:
        pointy, even, _ = OFFSET_SCHEMES[self.scheme]
        # Take pointy-top hexes, on which every other row is pushed right by half a cell. After a
        # left-right flip those rows stick out to the left, which is the same as pushing the others
        # right: odd and even swap. After an up-down flip they swap only if the number of rows is
        # even, since an odd row then lands on an even one. Flat-top hexes do the same by columns.
        along_lines = axis != self._frame.stagger
        swaps = along_lines or self._array.shape[axis] % 2 == 0
        scheme = _SCHEME_NAMES[Scheme(pointy, even ^ swaps)]
        origin = CubeCoord.from_offset(*self._offset_origin(), scheme)
        return self._rearranged(lambda array: np.flip(array, axis), scheme=scheme, origin=origin)

    def _arrange(self, sep: str | None) -> Honeycomb:
        return Honeycomb(self._frame, sep)

    def _offset_origin(self) -> Pair:
        return self.origin.to_offset(self.scheme)

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | {"scheme": self.scheme}


def scheme_for(orientation: str) -> OffsetScheme:
    return "odd-r" if orientation == "pointy" else "odd-q"
