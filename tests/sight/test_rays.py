"""cast_rays and cells_along, against shapely."""

from itertools import pairwise, product

import numpy as np
import pytest
import shapely

from gridgeom import Grid, HexGrid, VoxelGrid, hex, square
from gridgeom.sight import cast_rays
from tests.support import on_every_grid_kind, random_grid

LAYOUTS = {
    "squares": square.Layout(),
    "rectangles": square.Layout(size=(3, -2), origin=(0.1, 7)),
    "pointy": hex.Layout("pointy"),
    "flat": hex.Layout("flat", size=(2, -3), origin=(5, 0.3)),
    "rotated": hex.Layout("flat", size=(2, 3), origin=(5, 0.3), rotation=100),
    "tiles": hex.Layout.from_tile("pointy", 32, 28, 6),
    "bricks": hex.Layout.from_tile("flat", 4, 6, 4),
    "diamonds": hex.Layout.from_tile("pointy", 64, 32, 0),
    "isometric": square.Layout(basis=((32, 16), (-32, 16))),
    "turned": square.Layout(basis=((0.3, 1.1), (2, -0.7)), origin=(4, 5)),
}
on_every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
CLOSE = 1e-6


def board_for(layout, random):
    kind = {"pointy": "odd-r", "flat": "even-q"}.get(getattr(layout, "orientation", ""), "square")
    return random_grid(kind, random, [True] * 7 + [False], wraps=False)


def some_points(layout, board, random, count):
    """Centers, corners and midpoints, whose lines run along borders, and points anywhere."""
    corners = layout.corners(board)
    special = [layout.to_pixel(board), corners, (corners + np.roll(corners, 1, axis=1)) / 2]
    special = np.concatenate([each.reshape(-1, 2) for each in special])
    anywhere = random.uniform(special.min(axis=0), special.max(axis=0), (len(special) // 2, 2))
    return random.choice(np.concatenate([special, anywhere]), count)


def shapes(layout, cells):
    return shapely.polygons(layout.corners(cells))


@on_every_layout
def test_the_cells_along_a_line_cover_it_and_share_sides(layout):
    random = np.random.default_rng(0)
    for _ in range(100):
        board = board_for(layout, random)
        points = some_points(layout, board, random, 3)
        cells, line = layout.cells_along(points), shapely.LineString(points)
        assert (cells[[0, -1]] == layout.from_pixel(points[[0, -1]])).all()
        assert set(map(tuple, np.diff(cells, axis=0)[:, :2].tolist())) <= set(layout._lattice.sides)
        assert (
            shapely.distance(shapes(layout, cells), shapely.multipoints(points).union(line)).max()
            < CLOSE
        )
        assert shapely.union_all(shapely.buffer(shapes(layout, cells), CLOSE, quad_segs=1)).covers(
            line
        )
        straight = layout.cells_along(points[:2])
        assert len(np.unique(straight, axis=0)) == len(straight)


@on_every_layout
def test_a_line_along_a_border_keeps_to_the_side_of_from_pixel(layout):
    corners = np.array(layout.corners(layout.from_pixel((0, 0))))
    for start, end in pairwise([*corners, corners[0]]):
        points = start + np.outer(np.linspace(-4, 5, 83), end - start)
        for way in (points, points[::-1]):
            crossed = layout.cells_along(way[[0, -1]]).tolist()
            assert all(cell in crossed for cell in layout.from_pixel(points).tolist())


@on_every_layout
def test_a_ray_ends_between_touching_a_wall_and_going_into_one(layout):
    random = np.random.default_rng(1)
    for _ in range(12):
        board = board_for(layout, random)
        origins, toward = some_points(layout, board, random, (2, 40))
        vectors = np.where((toward == origins).all(axis=1, keepdims=True), 1, toward - origins)
        hits = cast_rays(board, origins, vectors, layout=layout)
        floor = shapely.union_all(shapes(layout, board))
        units = vectors / np.hypot(*vectors.T)[:, None]
        ends = origins + units * hits.distances[:, None]
        is_inside = board.get(layout.from_pixel(origins), False)
        assert not hits.distances[~is_inside].any()
        assert not board.get(hits.cells, False).any()
        assert shapely.distance(shapes(layout, hits.cells), shapely.points(ends)).max() < CLOSE
        rays = shapely.linestrings(np.stack([origins, ends], axis=1))
        assert shapely.covers(floor.buffer(CLOSE), rays[hits.distances > CLOSE]).all()


@on_every_grid_kind
def test_a_ray_stops_at_the_first_wall_that_small_steps_meet(kind):
    random = np.random.default_rng(2)
    layout = {"r": hex.Layout("pointy"), "q": hex.Layout("flat"), "e": square.Layout()}.get(
        kind[-1]
    )
    for _ in range(20):
        board = random_grid(kind, random, [True] * 15 + [False])
        center = layout.to_pixel(board.origin) if layout else board.origin
        origin, vectors = (
            center + random.uniform(-0.4, 0.4, len(center)),
            random.normal(size=(9, len(center))),
        )
        hits = cast_rays(board, origin, vectors, max_distance=6)
        for vector, distance, cell in zip(vectors, hits.distances, hits.cells, strict=True):
            steps = np.append(np.linspace(0, min(distance, 6), 500)[:-1], min(distance + 1e-7, 6))
            points = origin + np.outer(steps, vector / np.linalg.norm(vector))
            cells = layout.from_pixel(points) if layout else np.rint(points).astype(int)
            is_open = board.get(cells, False)
            assert is_open[:-1].all() or distance == 0
            assert is_open[-1] == board.get(cell, False) == (distance == np.inf)
            if cells[-1] in board.keys():
                assert tuple(cell) == board.normalize(cells[-1])


def test_the_fast_path_over_open_squares_agrees_with_the_general_one():
    random = np.random.default_rng(3)
    for wrap, limit in product([None, "xy"], [0, 2.5, 7, 40]):
        array = random.random((23, 31)) < 0.98
        origins = random.integers(-2, 60, (50, 1, 2)) / 2
        vectors = [each for each in product(range(-3, 4), repeat=2) if any(each)]
        # An array that is not in C's order rules out the fast path.
        fast, general = (
            cast_rays(Grid(each, wrap=wrap), origins, vectors, max_distance=limit)
            for each in (array, np.asfortranarray(array))
        )
        assert np.array_equal(fast.cells, general.cells)
        assert np.array_equal(fast.distances, general.distances)


@pytest.mark.parametrize("axes", [2, 3])
def test_no_ray_slips_through_a_diagonal_wall(axes):
    sums = np.indices((9,) * axes).sum(axis=0)
    floor = (Grid if axes == 2 else VoxelGrid)(sums != 8)
    vectors = [each for each in product(range(-4, 5), repeat=axes) if any(each)]
    origins = np.array(list(product([0, 0.5, 1, 2], repeat=axes)))[:, None]
    hits = cast_rays(floor, origins, vectors)
    assert hits.cells.sum(axis=-1).max() == 8


def test_distances_are_exact_for_vectors_of_any_length():
    room = Grid.from_text("...#").isin(".")
    hits = cast_rays(room, (0, 0), [(5e-324, 0), (1e308, 0), (0, -7)], max_distance=2.5)
    assert hits.distances.tolist() == [2.5, 2.5, 0.5]
    assert cast_rays(room, np.empty((0, 2)), (1, 0)).cells.shape == (0, 2)
    # The cosine of a right angle is not quite 0, but a ray along a border stays on its side.
    shaft = Grid([[False, True]] * 3)
    assert cast_rays(shaft, (0.5, 0), (-np.cos(np.pi / 2), 1)).distances == 2.5


def test_every_form_of_line():
    layout, one, other = square.Layout(), [(0, 0), (1, 0), (1, 0), (1, 1)], [(5, 5), (4, 5)]
    first, second = [[0, 0], [1, 0], [1, 1]], [[5, 5], [4, 5]]
    lines = shapely.LineString(one), shapely.LineString([(*point, 9) for point in other])
    for form in ([one, other], lines, np.array(lines), shapely.MultiLineString([one, other])):
        assert layout.cells_along(form).tolist() == first + second
    feature = {"type": "Feature", "geometry": lines[0].__geo_interface__}
    assert layout.cells_along(feature).tolist() == first
    assert layout.cells_along(np.array([other, other])).tolist() == second * 2
    assert layout.cells_along([(0.2, 0)]).tolist() == [[0, 0]]
    assert hex.Layout("flat").cells_along([]).shape == (0, 3)


def test_a_line_ends_in_the_cell_that_holds_its_end_however_near_a_border():
    layout = square.Layout()
    for gap in np.linspace(0, 2e-9, 21):
        end = (1.5 - gap, 0)
        assert tuple(layout.cells_along([(0, 0), end])[-1]) == layout.from_pixel(end)


OPEN, HEXES = Grid([[True]]), HexGrid([[True]], "odd-r")


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "not zero", lambda: cast_rays(OPEN, (0, 0), (0, 0))),
        (ValueError, "finite", lambda: cast_rays(OPEN, (0, 0), (1, np.nan))),
        (ValueError, "finite", lambda: cast_rays(OPEN, (0, 0), (np.inf, 1))),
        (ValueError, "finite", lambda: cast_rays(OPEN, (np.nan, 0), (1, 1))),
        (ValueError, "finite", lambda: cast_rays(VoxelGrid([[[True]]]), [np.inf] * 3, [1] * 3)),
        (ValueError, "shape", lambda: cast_rays(HEXES, (0, 0, 0), (1, 1))),
        (ValueError, "at least 0", lambda: cast_rays(OPEN, (0, 0), (1, 1), max_distance=-1)),
        (ValueError, "wrapped", lambda: cast_rays(Grid([[True]], wrap="x"), (0, 0), (1, 1))),
        (ValueError, "pointy", lambda: cast_rays(HEXES, (0, 0), (1, 1), layout=LAYOUTS["flat"])),
        (TypeError, "isin", lambda: cast_rays(Grid([[1]]), (0, 0), (1, 1))),
        (OverflowError, "too far", lambda: cast_rays(OPEN, (1e300, 0), (1, 1))),
        (TypeError, "LineString", lambda: square.Layout().cells_along(shapely.Point(0, 0))),
        (ValueError, "of points", lambda: square.Layout().cells_along((0, 0))),
        (ValueError, "finite", lambda: square.Layout().cells_along([(0, 0), (np.nan, 0)])),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
