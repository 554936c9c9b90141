"""Between hexes and pixels.

The arithmetic is done for pointy-top hexes. Flat-top ones are the same with x and y swapped, and
q and r. So *along* is the axis on which cells stand in straight lines, and *across* the other.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._core.exact import Array, Floats, Ints
from gridgeom._errors import unknown_option
from gridgeom._limits import COORD_BYTES, check_size
from gridgeom.hex._coord import LATTICE, CubeCoord
from gridgeom.hex._parts import Edge, Vertex

Point: TypeAlias = tuple[float, float]

_HALF_WIDTH = math.sqrt(3) / 2
# A point on an edge is moved this far, in cells, so that rounding cannot pick its side.
_NUDGE = 1e-9
# Past this many cells from the origin, floats no longer tell neighbors apart.
_FURTHEST = 2.0**50
_BLOCK = 1 << 13


@dataclass(frozen=True, init=False)
class Layout:
    """Where hexes lie on a screen or in a plane.

    Methods take one coordinate or point (a tuple), or an array of them, and answer in kind.

    Parameters
    ----------
    orientation
        ``"flat"`` or ``"pointy"``.
    size
        From a hex's center to a corner: a number, or ``(sx, sy)``. A negative ``sy`` gives y up.
    origin
        The pixel at the center of cell ``(0, 0, 0)``.

    Examples
    --------
    >>> layout = Layout("flat", size=10, origin=(100, 100))
    >>> layout.orientation, layout.size, layout.origin
    ('flat', (10.0, 10.0), (100.0, 100.0))
    """

    __module__ = "gridgeom.hex"
    orientation: str
    size: tuple[float, float]
    origin: tuple[float, float]

    def __init__(
        self,
        orientation: str,
        *,
        size: float | Sequence[float] = 1.0,
        origin: Sequence[float] = (0, 0),
    ) -> None:
        if orientation not in ("flat", "pointy"):
            raise unknown_option("orientation", orientation, ("flat", "pointy"))
        sizes = _point((size, size) if np.ndim(size) == 0 else size, "size")
        if 0 in sizes:
            raise ValueError("size must not be 0")
        object.__setattr__(self, "orientation", orientation)
        object.__setattr__(self, "size", sizes)
        object.__setattr__(self, "origin", _point(origin, "origin"))

    @overload
    def to_pixel(self, cells: tuple[int, int, int] | Edge | Vertex) -> Point: ...  # type: ignore[overload-overlap]
    @overload
    def to_pixel(self, cells: ArrayLike) -> Floats: ...
    def to_pixel(self, cells: Any) -> Point | Floats:
        """Return the center of a cell or of each cell, an edge's midpoint or a vertex's place.

        Examples
        --------
        >>> Layout("flat", size=10).to_pixel(CubeCoord(2, -1, -1))
        (30.0, 0.0)
        """
        if isinstance(cells, (Edge, Vertex)):
            q, r, _ = (sum(each) / len(each) for each in zip(*cells.cells, strict=True))
            return self._center(q, r)
        if _is_one(cells):
            return self._center(*LATTICE.coerce(cells)[:2])
        return np.stack(self._center(*LATTICE.split(cells)), axis=-1)

    @overload
    def corners(self, cells: tuple[int, int, int]) -> list[Point]: ...  # type: ignore[overload-overlap]
    @overload
    def corners(self, cells: ArrayLike) -> Floats: ...
    def corners(self, cells: Any) -> list[Point] | Floats:
        """Return a cell's six corners in the order of :meth:`Vertex.around`, or ``(..., 6, 2)``.

        Examples
        --------
        >>> [round(x) for x, y in Layout("flat", size=10).corners((0, 0, 0))]
        [5, 10, 5, -5, -10, -5]
        """
        if _is_one(cells):
            q, r, _ = LATTICE.coerce(cells)
            return [self._center(q + dq / 3, r + dr / 3) for dq, dr in LATTICE.corners]
        all_q, all_r = (column[..., None] for column in LATTICE.split(cells))
        check_size(all_q.size * 6 * 16, "the array of corners")
        dq, dr = np.array(LATTICE.corners).T
        return np.stack(self._center(all_q + dq / 3, all_r + dr / 3), axis=-1)

    @overload
    def from_pixel(self, points: Point) -> CubeCoord: ...  # type: ignore[overload-overlap]
    @overload
    def from_pixel(self, points: ArrayLike) -> Ints: ...
    def from_pixel(self, points: Any) -> CubeCoord | Ints:
        """Return the cell that contains a point, or the cells for an array ``(..., 2)``.

        A point on an edge, to within a billionth of a cell, always goes to the same side, so
        evenly spaced points fill all hexes evenly.

        Raises
        ------
        ValueError
            For NaN or infinite points.
        OverflowError
            For points more than ``2**50`` cells out, where floats cannot tell cells apart.

        Examples
        --------
        >>> layout = Layout("flat", size=10)
        >>> layout.from_pixel((28.0, 3.5))
        CubeCoord(q=2, r=-1, s=-1)
        >>> layout.from_pixel([(0, 0), (0, -17)]).tolist()
        [[0, 0, 0], [0, -1, 1]]
        """
        if _is_one(points):
            along, across = self._in_cells(*_point(points, "a point"))
            _check_reach(max(abs(along), abs(across)))
            return LATTICE.make(*self._containing(along, across, math.floor))
        array = _point_array(points)
        check_size(array.size * 12, "the array of cells")
        cells = np.empty((array.size // 2, 3), dtype=np.int64)
        for block, q, r in self._blocks(array):
            cells[block, 0], cells[block, 1], cells[block, 2] = q, r, -q - r
        return cells.reshape(*array.shape[:-1], 3)

    @overload
    def bin(self, points: ArrayLike, *, weights: None = ...) -> dict[CubeCoord, int]: ...
    @overload
    def bin(self, points: ArrayLike, *, weights: ArrayLike) -> dict[CubeCoord, float]: ...
    def bin(self, points: ArrayLike, *, weights: ArrayLike | None = None) -> dict[CubeCoord, Any]:
        """Count the points in each hex, or sum their ``weights`` as floats.

        Only cells that hold a point appear. :meth:`.HexGrid.from_cells` makes a grid of them.

        Examples
        --------
        >>> Layout("pointy").bin([(0.1, 0.2), (0, 0), (1.7, 0)])
        {CubeCoord(q=0, r=0, s=0): 2, CubeCoord(q=1, r=0, s=-1): 1}
        """
        array = _point_array(points)
        if weights is not None:
            weights = _real_array(weights)
            if weights.shape != array.shape[:-1] or not np.isfinite(weights).all():
                raise ValueError("weights must hold one finite number for each point")
            weights = weights.ravel()
        q, r = np.empty((2, array.size // 2), dtype=np.int64)
        for block, block_q, block_r in self._blocks(array):
            q[block], r[block] = block_q, block_r
        q, r, totals = _tally(q, r, weights)
        return dict(zip(LATTICE.make_all(q, r), totals.tolist(), strict=True))

    def viewport(self, corner: Sequence[float], opposite: Sequence[float]) -> list[CubeCoord]:
        """Return every cell that overlaps or touches the rectangle between two points.

        Examples
        --------
        >>> len(Layout("pointy", size=20).viewport((0, 0), (640, 480)))
        331
        """
        ends = [self._in_cells(*_point(point, "a corner")) for point in (corner, opposite)]
        (left, right), (top, bottom) = map(sorted, zip(*ends, strict=True))
        _check_reach(max(-left, right, -top, bottom))
        check_size(int((right - left + 4) * (bottom - top + 3) / 3) * COORD_BYTES, "the viewport")
        slack, cells = 4 * _NUDGE, []
        for line in range(math.ceil((top - 1 - slack) / 1.5), int((bottom + 1 + slack) // 1.5) + 1):
            # A hex has its full width to half its height, and then narrows to a point.
            gap = max(top - 1.5 * line, 1.5 * line - bottom, 0.5)
            reach = 2 * (1 - gap + slack)
            first, last = math.ceil((left - reach - line) / 2), int((right + reach - line) // 2)
            cells += [LATTICE.make(*self._swap(k, line)) for k in range(first, last + 1)]
        return cells

    def _swap(self, first: Any, second: Any) -> tuple[Any, Any]:
        return (first, second) if self.orientation == "pointy" else (second, first)

    def _center(self, q: Any, r: Any) -> tuple[Any, Any]:
        place, line = self._swap(q, r)
        x, y = self._swap((2.0 * place + line) * _HALF_WIDTH, 1.5 * line)
        return x * self.size[0] + self.origin[0], y * self.size[1] + self.origin[1]

    def _in_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A point in half widths along the lines, and in half heights across them."""
        unit_x, unit_y = self._swap(_HALF_WIDTH, 1.0)
        return self._swap(
            (x - self.origin[0]) * (1 / (unit_x * self.size[0])),
            (y - self.origin[1]) * (1 / (unit_y * self.size[1])),
        )

    def _containing(self, along: Any, across: Any, floor: Any) -> tuple[Any, Any]:
        """Three families of lines cut each hex into six triangles; find the point's triangle.

        Unlike rounding, flooring treats every cell alike, which keeps ties on one side.
        """
        upright = along + _NUDGE
        slanted = across - 0.5 * along + _NUDGE
        first, second, third = floor(upright), floor(slanted), floor(upright + slanted)
        return self._swap(floor((first - second + 1.5) / 3), floor((second + third + 2.5) / 3))

    def _blocks(self, points: Array) -> Iterator[tuple[slice, Floats, Floats]]:
        """The points' q and r, a few at a time so that the work stays in cache."""
        flat = points.reshape(-1, 2)
        for first in range(0, len(flat), _BLOCK):
            block = slice(first, first + _BLOCK)
            xy = flat[block].astype(np.float64, copy=False)
            with np.errstate(over="ignore"):
                along, across = self._in_cells(xy[:, 0], xy[:, 1])
            reach = np.max([along.max(), -along.min(), across.max(), -across.min()])
            if not reach < _FURTHEST and not np.isfinite(xy).all():
                raise ValueError("points must be finite, not NaN or infinite")
            _check_reach(reach)
            yield block, *self._containing(along, across, np.floor)


def _tally(q: Ints, r: Ints, weights: Array | None) -> tuple[Ints, Ints, Array]:
    """The distinct cells, ordered by r and then q, and each one's count or weight."""
    if len(q):
        left, top = int(q.min()), int(r.min())
        width = int(q.max()) - left + 1
        # Counting into a table beats sorting, while the table is not much larger than the input.
        if width * (int(r.max()) - top + 1) <= 4 * len(q):
            slots = r * width
            slots += q
            slots -= top * width + left
            counts = np.bincount(slots)
            used = np.flatnonzero(counts)
            totals = counts if weights is None else np.bincount(slots, weights)
            return used % width + left, used // width + top, totals[used]
    order = np.lexsort((q, r))
    q, r = q[order], r[order]
    is_new = np.ones(len(q), dtype=bool)
    is_new[1:] = (q[1:] != q[:-1]) | (r[1:] != r[:-1])
    totals = np.bincount(np.cumsum(is_new) - 1, None if weights is None else weights[order])
    return q[is_new], r[is_new], totals


def _is_one(value: object) -> bool:
    return isinstance(value, (tuple, list)) and len(value) > 0 and np.isscalar(value[0])


def _point(value: Any, what: str) -> Point:
    if len(value) != 2:
        raise ValueError(f"{what} must be a pair (x, y), not {value!r}")
    x, y = value
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"{what} must be finite, not {value!r}")
    return float(x), float(y)


def _real_array(values: ArrayLike) -> Array:
    array = np.asarray(values)
    if array.dtype.kind not in "iufb":
        raise TypeError(f"expected real numbers, not an array of {array.dtype}")
    return array


def _point_array(points: ArrayLike) -> Array:
    array = _real_array(points)
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.shape[-1:] != (2,):
        raise ValueError(f"expected points of shape (..., 2), not {array.shape}")
    return array


def _check_reach(reach: float) -> None:
    if not reach < _FURTHEST:
        raise OverflowError("a point is too far from the origin for floats to tell its cell")
