"""Straight lines between float points, as the traversal takes them."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gridgeom._arrays.convert import Array, Bools, Floats, Ints, as_array, as_buffer
from gridgeom._lattice.columns import coord_array
from gridgeom._lattice.description import is_one_cell
from gridgeom._layouts.embedding import NUDGE, Embedding, Tiling, check_reach
from gridgeom._layouts.geojson import as_geojson, lines_of
from gridgeom._layouts.points import as_points
from gridgeom._layouts.traversal import Traversal
from gridgeom._limits import check_size

# Every line is moved by this tiny vector, in cell units, so that one along a border keeps to the
# side that from_pixel picks. The parts have irrational ratios, so no likely line is parallel to it.
_NUDGE = NUDGE * np.array([1 / math.e, 1, 1 / math.sqrt(3)])
# A hex whose apex is level with its shoulders is a brick, and two of its sides lie in one line. The
# traversal could not tell which of them is crossed, so the apex is raised, by less than the nudge.
_LEAST_APEX = 0.5 + NUDGE / 8


def traversal(embedding: Embedding | None) -> Traversal:
    """A traversal for points from ``located`` and vectors in pixels. None stands for voxels."""
    return Traversal(**_tables(embedding))


@lru_cache(maxsize=16)
def _tables(embedding: Embedding | None) -> dict[str, Any]:
    """The arguments of ``Traversal``, which describes them. Each row is for one pair of sides."""
    # The step across a pair of sides is in ``steps`` as an offset between cells, and in ``centers``
    # as a vector in cell units. ``to_cells`` turns a vector in pixels into one in cell units.
    if embedding is None:
        steps = centers = to_cells = np.eye(3)
        normals = 2 * np.eye(3)
    else:
        steps, normals = _sides_in_plane(embedding.tiling)
        centers = steps + embedding.tiling.skew * steps[:, [1]] * (1, 0, 0)
        places, lines, layers = steps.T
        a, b = embedding.swap(places, lines)
        steps = np.stack([a, b, layers], axis=-1)
        to_cells = np.pad(embedding.vector_in_cells(*np.eye(2)), (0, 1))
    shifts = np.pad(centers @ normals.T, [(0, 0), (0, 3 - len(steps))])
    return {
        "steps": as_buffer(steps, np.int64),
        "normals": as_buffer(normals, np.float64),
        "rates_of_axes": as_buffer(normals @ to_cells, np.float64),
        "shifts": as_buffer(shifts, np.float64),
        "nudges": as_buffer(normals @ _NUDGE, np.float64),
    }


def _sides_in_plane(tiling: Tiling) -> tuple[Array, Floats]:
    """For each pair of sides: the step across it, in places and lines, and its normal."""
    if not tiling.skew:
        return np.eye(2, 3), 2 * np.eye(2, 3)
    # A slanted side runs from the apex, at (0, apex), to a shoulder, at (1/2, 1 - apex).
    apex = max(tiling.apex, _LEAST_APEX)
    slope = 4 * apex - 2
    steps = np.array([(1, 0, 0), (0, 1, 0), (-1, 1, 0)])
    normals = np.array([(2, 0, 0), (slope / apex, 1 / apex, 0), (-slope / apex, 1 / apex, 0)])
    return steps, normals


def located(embedding: Embedding | None, points: Floats) -> tuple[Ints, Floats]:
    """Return each point's cell, and its offset from that cell's center in cell units.

    Both arrays have three columns, of which a plane uses the first two.
    """
    check_size(len(points) * 24, "the array of cells")
    if embedding is None:
        if not np.isfinite(points).all():
            raise ValueError("points must be finite, not NaN or infinite")
        check_reach(abs(points).max(initial=0))
        voxels = np.floor(points + (0.5 + NUDGE))
        return voxels.astype(np.int64), points - voxels
    if len(points) == 1:
        # The same formulas take single numbers, on which they are many times as quick.
        ((x, y),) = points.tolist()
        a, b, *_ = embedding.cell_at((x, y))
        along, across = embedding.in_cells(x, y)
        place, line = embedding.swap(a, b)
        offset = along - (place + embedding.tiling.skew * line), across - line, 0.0
        return np.array([(a, b, 0)], np.int64), np.array([offset])
    cells = np.zeros((len(points), 3), np.int64)
    offsets = np.zeros((len(points), 3))
    for block, places, lines in embedding.containing_in_blocks(points):
        along, across = embedding.in_cells(*points[block].T)
        cells[block, 0], cells[block, 1] = embedding.swap(places, lines)
        offsets[block, 0] = along - (places + embedding.tiling.skew * lines)
        offsets[block, 1] = across - lines
    return cells, offsets


def cells_along(embedding: Embedding, line: object) -> Ints:
    points, is_first = _joined(line)
    cells, offsets = located(embedding, points)
    # This lower bound on the cells crossed lets us refuse a huge line without following it.
    check_size(_fewest_steps(cells, is_first) * 8 * embedding.lattice.size, "the array of cells")

    moves = np.diff(points, axis=0, prepend=points[:1])
    lines = (
        cells.ravel().data,
        offsets.ravel().data,
        is_first.view(np.uint8).data,
        as_buffer(moves, float),
    )
    # The first pass only counts the cells, and the second writes them.
    follow = traversal(embedding).follow
    count = follow(*lines, np.empty(0, np.int64).data)
    check_size(count * 8 * embedding.lattice.size, "the array of cells")
    crossed = np.empty((count, 2), np.int64)
    follow(*lines, crossed.ravel().data)
    return coord_array(embedding.lattice, *crossed.T)


def _fewest_steps(cells: Ints, is_first: Bools) -> int:
    """A segment takes at least as many steps as its ends are apart on any one axis."""
    distances = abs(np.diff(cells, axis=0))[~is_first[1:]]
    return int(distances.max(axis=1).sum(dtype=np.float64))


def _joined(line: Any) -> tuple[Floats, Bools]:
    """The points of one line or many as rows, and which of them start a line."""
    shape = as_geojson(line)
    if shape is not None:
        parts = [_rows(each) for each in lines_of(shape)]
    elif _is_list_of_lines(line):
        parts = [_joined(each) for each in line]
    else:
        return _rows(line)
    # An empty line comes first, so that there is always something to concatenate.
    points, flags = zip(_rows([]), *parts, strict=True)
    return np.concatenate(points), np.concatenate(flags)


def _is_list_of_lines(given: Any) -> bool:
    """Whether it holds many lines. They may differ in length, so an array's shape cannot tell."""
    is_list = isinstance(given, (list, tuple)) or getattr(given, "dtype", None) == np.dtype(object)
    return is_list and len(given) > 0 and not is_one_cell(given) and not is_one_cell(given[0])


def _rows(points: ArrayLike) -> tuple[Floats, Bools]:
    array = as_points(as_array(points))
    if array.ndim < 2:
        raise ValueError(f"a line is an array of points, of shape (n, 2), not {array.shape}")
    check_size(array.size * 8, "the array of points")
    is_first = np.zeros(array.shape[:-1], dtype=bool)
    is_first[..., :1] = True
    return array.reshape(-1, 2).astype(np.float64), is_first.ravel()
