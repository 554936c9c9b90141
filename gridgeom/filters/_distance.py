"""Each cell's distance to the nearest of some sources, and which one that is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from gridgeom._arrays.convert import Floats, Ints, as_array, as_buffer, real
from gridgeom._lattice.aliases import Cells, MetricName
from gridgeom._limits import check_size
from gridgeom.filters._distance_sweeps import Transform
from gridgeom.grid._base import G, checked_grid
from gridgeom.grid._frame import Frame, Index
from gridgeom.grid._lookup import flags
from gridgeom.grid._selection import locate_some

if TYPE_CHECKING:
    from gridgeom.grid._typing import HasUntypedClass, Untyped

if TYPE_CHECKING:

    @overload
    def distance_transform(
        cells: Untyped,
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> Untyped: ...
    @overload
    def distance_transform(
        cells: HasUntypedClass[G],
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> G: ...


def distance_transform(  # type: ignore[misc]
    cells: G, *, metric: MetricName | None = None, spacing: float | Sequence[float] | None = None
) -> G:
    """Return a float grid of the exact distance to the nearest true cell; ``inf`` if there is none.

    Walls and missing cells play no part: for the way round them, use :func:`.distance_field`.

    Parameters
    ----------
    cells
        A boolean grid.
    metric
        One of the lattice's, as its ``distance`` takes them. By default it counts steps, or with
        ``spacing`` it is Euclidean.
    spacing
        A cell's size, or its size along x, y and z, for the Euclidean metric on squares and voxels.

    Examples
    --------
    >>> distance_transform(Grid.from_text("#..#....").isin("#")).array.tolist()
    [[0.0, 1.0, 1.0, 0.0, 1.0, 2.0, 3.0, 4.0]]
    >>> distance_transform(Grid([[True, False], [False, False]]), spacing=(3, 4)).array.tolist()
    [[0.0, 3.0], [4.0, 5.0]]
    """
    frame = checked_grid(cells, "cells")._frame
    check_size(frame.size * 8, "the grid of distances")
    distances = np.full(frame.shape, math.inf)
    np.copyto(distances, 0, where=flags(cells, "cells"))
    return cells._with(_transform(frame, distances, None, metric, spacing))


if TYPE_CHECKING:

    @overload
    def nearest(
        grid: Untyped,
        sources: Cells,
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> Untyped: ...
    @overload
    def nearest(
        grid: HasUntypedClass[G],
        sources: Cells,
        *,
        metric: MetricName | None = None,
        spacing: float | Sequence[float] | None = None,
    ) -> G: ...


def nearest(  # type: ignore[misc]
    grid: G,
    sources: Cells,
    *,
    metric: MetricName | None = None,
    spacing: float | Sequence[float] | None = None,
) -> G:
    """Return an integer grid of each cell's nearest source, as its index in ``sources``.

    This is a Voronoi diagram. A tie may go either way, and with no sources every cell gets -1.

    The options are those of :func:`distance_transform`. The grid's values play no part, nor do its
    missing cells: for the nearest round walls, use :attr:`.FlowField.nearest`.

    Examples
    --------
    >>> print(nearest(Grid.full(7, 1, "."), [(6, 0), (1, 0)]))
    1111000
    """
    frame = checked_grid(grid)._frame
    check_size(frame.size * 8, "the grid of sources")
    places = locate_some(grid, sources, "sources")
    distances = np.full(frame.shape, math.inf)
    owners = np.full(frame.shape, -1, np.int64)
    distances.flat[places] = 0
    owners.flat[places] = np.arange(len(places))
    found = _transform(frame, distances, owners, metric, spacing)
    if grid._exists is not None:
        found[~grid._exists] = -1
    return grid._with(found)


class _Step(NamedTuple):
    """A step to a neighbor, as a shift of the array's index. On hexes that varies with the row."""

    on_even_rows: Index
    on_odd_rows: Index
    length: float

    def row_order(self) -> int:
        """Return -1 if the step leads to an earlier row, 1 if to a later one, and otherwise 0."""
        for part in self.on_even_rows[:-1]:
            if part:
                return 1 if part > 0 else -1
        return 0


def _transform(
    frame: Frame[Any], distances: Floats, owners: Ints | None, metric: str | None, spacing: Any
) -> Any:
    """Spread from the cells at distance 0, and give the owners if there are any, or the distances.

    The arrays may be written to.
    """
    # Looking the metric up refuses a name that the lattice does not have.
    frame.lattice.metric(metric)
    sizes = _cell_sizes(frame, metric, spacing)

    # Nothing is more than half way round a wrapped axis, so that much is unrolled on each side.
    margins = [
        size // 2 + 1 if wraps else 0 for size, wraps in zip(frame.shape, frame.wraps, strict=True)
    ]
    inner = tuple(
        slice(margin, margin + size) for margin, size in zip(margins, frame.shape, strict=True)
    )
    if any(margins):
        corner = tuple(-margin for margin in margins)
        shape = tuple(size + 2 * margin for size, margin in zip(frame.shape, margins, strict=True))
        distances = frame.window(distances, corner, shape, math.inf)
        owners = None if owners is None else frame.window(owners, corner, shape, -1)
        frame = frame.boxed(corner, shape)

    if metric != "euclidean" and spacing is None:
        found = _by_steps(frame, distances, owners, metric)
    elif len(frame.classes) == 1:
        found = _euclidean(distances, owners, [size * size for size in sizes])
    else:
        found = _euclidean_on_hexes(frame, distances, owners)
    return np.ascontiguousarray(found[inner])


def _cell_sizes(frame: Frame[Any], metric: str | None, spacing: Any) -> list[float]:
    """A cell's size along each axis of the array."""
    axes = len(frame.shape)
    if spacing is None:
        return [1.0] * axes
    if metric not in (None, "euclidean") or len(frame.classes) > 1:
        raise ValueError("spacing is for the Euclidean metric, on squares and voxels")
    sizes = real(as_array(spacing)).astype(np.float64)
    # Within these bounds, the squares of distances neither overflow nor vanish.
    is_in_range = (sizes > 1e-100) & (sizes < 1e100)
    if sizes.shape not in ((), (axes,)) or not is_in_range.all():
        raise ValueError(f"spacing must be a positive, finite number, or {axes}, not {spacing!r}")
    return np.broadcast_to(sizes, axes)[::-1].tolist()  # type: ignore[no-any-return]


def _by_steps(frame: Frame[Any], distances: Floats, owners: Ints | None, metric: str | None) -> Any:
    """Transform by a metric that adds up the lengths of steps to neighbors."""
    lattice = frame.lattice
    length = lattice.metric(metric).length
    # The sweeps need rows that are straight lines of cells, which for flat-top hexes are columns.
    is_transposed = frame.spacing[-1] != 1

    steps = []
    for offset in lattice.steps:
        # A diagonal step that is as long as going round the corner adds nothing.
        if offset not in lattice.sides and length(*offset) >= lattice.diagonal_axes(offset):
            continue
        shifts = [frame.shift(offset, kind) for kind in frame.classes]
        if is_transposed:
            shifts = [shift[::-1] for shift in shifts]
        steps.append(_Step(on_even_rows=shifts[0], on_odd_rows=shifts[-1], length=length(*offset)))

    if is_transposed:
        distances = distances.T.copy()
        owners = None if owners is None else owners.T.copy()
    _chamfer(distances, owners, steps)
    found = distances if owners is None else owners
    return found.T if is_transposed else found


def _chamfer(distances: Floats, owners: Ints | None, steps: list[_Step]) -> None:
    """Make the forward and backward passes of a chamfer transform, in place."""
    # The kernel works on three axes, so a plane is given to it as one layer.
    shape: Any = (1, *distances.shape)[-3:]
    lengths_in_row = [step.length for step in steps if step.row_order() == 0]
    along = min(lengths_in_row, default=math.inf)
    for direction in (1, -1):
        # A pass takes the steps that lead to the rows that it has already done.
        behind = [step for step in steps if step.row_order() == -direction]
        shifts = [step.on_even_rows for step in behind] + [step.on_odd_rows for step in behind]
        table = np.array([(0, *shift)[-3:] for shift in shifts])
        weights = np.array([step.length for step in behind], np.float64)
        kernel = _kernel(distances, owners)
        kernel.sweep(shape, as_buffer(table, np.int64), weights.data, along, direction)


def _euclidean(distances: Floats, owners: Ints | None, weights: list[float]) -> Any:
    """Transform one axis at a time, where a squared step along each counts as much as its weight.

    The first axis needs only a chamfer transform, and each other one an envelope of parabolas.
    """
    zeros = (0,) * (distances.ndim - 1)
    down = (1, *zeros)
    up = (-1, *zeros)
    _chamfer(distances, owners, [_Step(down, down, length=1), _Step(up, up, length=1)])

    squares = np.square(distances, out=distances)
    if weights[0] != 1:
        squares *= weights[0]
    for axis in range(1, squares.ndim):
        stride = math.prod(squares.shape[axis + 1 :])
        _kernel(squares, owners).spread_squares(squares.shape[axis], stride, weights[axis])
    return np.sqrt(squares, out=squares) if owners is None else owners


def _euclidean_on_hexes(frame: Frame[Any], distances: Floats, owners: Ints | None) -> Any:
    """Transform the rectangular lattice of which the hexes' centers are every other point.

    Its points are half a cell apart along the lines of hexes, and the square of the distance
    between those lines is 3/4.
    """
    along = frame.spacing.index(1)
    whole = tuple(slice(0, size) for size in frame.shape)
    shape = list(frame.shape)
    shape[along] *= 2
    points = np.full(shape, math.inf)
    point_owners = None if owners is None else np.full(shape, -1, np.int64)

    windows = []
    for kind in frame.classes:
        hexes = frame.of_class(whole, kind)
        first_hex = [span.start for span in hexes]
        spans = list(hexes)
        spans[along] = slice(frame.center(*first_hex)[along], None, 2)
        centers = tuple(spans)
        points[centers] = distances[hexes]
        if owners is not None and point_owners is not None:
            point_owners[centers] = owners[hexes]
        windows.append((hexes, centers))

    weights = [0.25 if axis == along else 0.75 for axis in (0, 1)]
    found = _euclidean(points, point_owners, weights)
    result = distances if owners is None else owners
    for hexes, centers in windows:
        result[hexes] = found[centers]
    return result


def _kernel(distances: Floats, owners: Ints | None) -> Transform:
    if owners is None:
        owners = np.empty(0, np.int64)
    return Transform(distances.ravel().data, owners.ravel().data)
