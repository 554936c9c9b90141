"""What is particular to voxels. The suites that run over every grid kind hold the rest."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, VoxelGrid, hex, paths, regions, search, sight, square
from gridgeom.voxel import CORNERS, EDGES, FACES, ROTATIONS, VoxelCoord, batch, orientations
from tests.support import VOXEL, a_cell, breadth_first, grids_of

ORIGIN, AXES, ANGLES = (
    VOXEL.origin,
    st.sampled_from("xyz"),
    st.integers(-5, 5).map(lambda n: 90 * n),
)
BOX = [VoxelCoord(x, y, z) for z, y, x in product(range(-4, 5), repeat=3)]


@given(cells=st.lists(VOXEL.cells(), min_size=3, max_size=3), axis=AXES, degrees=ANGLES)
def test_distance_is_a_metric_that_motions_keep(cells, axis, degrees):
    a, b, c = cells
    for metric in ("chebyshev", "manhattan"):
        apart = a.distance(b, metric=metric)
        assert apart == b.distance(a, metric=metric) == (a + c).distance(b + c, metric=metric)
        assert apart <= a.distance(c, metric=metric) + c.distance(b, metric=metric)
        assert (apart == 0) == (a == b)
        turned = [cell.rotate(degrees, axis, center=c) for cell in (a, b)]
        mirrored = [cell.reflect("xyz".replace(axis, ""), center=c) for cell in (a, b)]
        assert {one.distance(other, metric=metric) for one, other in (turned, mirrored)} == {apart}
    assert a.distance(b, metric="euclidean") == pytest.approx(
        np.linalg.norm(np.array(a - b, float))
    )


@pytest.mark.parametrize(("metric", "directions"), [("chebyshev", None), ("manhattan", FACES)])
def test_distance_is_the_breadth_first_step_count(metric, directions):
    inside = set(BOX)
    steps = breadth_first(
        ORIGIN, lambda cell: inside.intersection(cell.neighbors(directions=directions))
    )
    assert steps == {cell: ORIGIN.distance(cell, metric=metric) for cell in BOX}


@pytest.mark.parametrize("metric", VOXEL.metrics)
def test_balls_and_shells(metric):
    for radius in (0, 1, 2.5, 4):
        assert ORIGIN.disk(radius, metric=metric) == [
            c for c in BOX if ORIGIN.distance(c, metric=metric) <= radius
        ]
    for radius in range(5):
        assert ORIGIN.ring(radius, metric=metric) == [
            c for c in BOX if radius - 1 < ORIGIN.distance(c, metric=metric) <= radius
        ]
    # OEIS A000605
    assert [len(ORIGIN.disk(r, metric="euclidean")) for r in (1, 2, 3, 10)] == [7, 33, 123, 4169]


@given(a=VOXEL.cells(), offset=VOXEL.cells(radius=4))
def test_lines(a, offset):
    line, steps = a.line_to(a + offset), ORIGIN.distance(offset)
    assert (line[0], len(line), (a + offset).line_to(a)) == (a, steps + 1, line[::-1])
    assert all(one.distance(other) == 1 for one, other in pairwise(line))
    for taken, cell in enumerate(line):
        assert all(
            2 * abs(p * steps - w * taken) <= steps for p, w in zip(cell - a, offset, strict=True)
        )

    def touches(cell):
        if any(part and not way for part, way in zip(cell, offset, strict=True)):
            return False
        spans = [
            sorted(Fraction(2 * p + k, 2 * w) for k in (-1, 1))
            for p, w in zip(cell, offset, strict=True)
            if w
        ]
        return max([0, *(low for low, _ in spans)]) <= min([1, *(high for _, high in spans)])

    cover = ORIGIN.line_to(offset, supercover=True)
    assert sorted(cover) == sorted(filter(touches, BOX))
    assert offset.line_to(ORIGIN, supercover=True) == cover[::-1]


def test_rotations():
    assert (len(FACES), len(EDGES), len(CORNERS), len(set(ROTATIONS))) == (6, 12, 8, 24)
    for matrix in np.array(ROTATIONS):
        assert (round(np.linalg.det(matrix)), (matrix @ matrix.T).tolist()) == (
            1,
            np.eye(3).tolist(),
        )
    cell = VoxelCoord(1, 2, 3)
    assert cell.rotate(90, "z") == (*square.SquareCoord(1, 2).rotate(90), 3)
    assert (cell.rotate(90, "x"), cell.rotate(90, "y")) == ((1, -3, 2), (3, 2, -1))
    assert len(orientations([(0, 0, 0), (0, 1, 0), (0, 2, 0), (1, 2, 0)])) == 24
    assert len(orientations(list(product((0, 1), (0, 1), (0,))))) == 3


@given(
    cells=st.lists(VOXEL.cells(radius=2**40), min_size=1, max_size=3), other=VOXEL.cells(radius=5)
)
def test_batch_forms_answer_as_scalars_do(cells, other):
    for name, arguments in [
        ("step", (other, 3)),
        ("distance", (other,)),
        ("neighbors", ()),
        ("ring", (2,)),
        ("disk", (1,)),
        ("rotate", (90, "y")),
        ("reflect", ("xz",)),
    ]:
        expected = [getattr(cell, name)(*arguments) for cell in cells]
        assert np.array_equal(getattr(batch, name)(cells, *arguments), expected)
    assert np.array_equal(
        batch.subtract(batch.scale(cells, 2), batch.add(cells, other)), [c - other for c in cells]
    )
    assert np.array_equal(
        batch.line_to(cells[0], cells[0] + other), cells[0].line_to(cells[0] + other)
    )


@given(data=st.data(), axis=AXES, degrees=ANGLES, center=VOXEL.cells(radius=3))
def test_reshaping_keeps_coordinates(data, axis, degrees, center):
    grid = data.draw(grids_of("voxel"))
    grid = grid.with_array(np.arange(grid.array.size).reshape(grid.array.shape))
    turned, (a, b) = grid.rotate(degrees, axis, center=center), (a_cell(data, grid) for _ in "ab")
    assert dict(turned) == {
        cell.rotate(degrees, axis, center=center): v for cell, v in grid.items()
    }
    assert sorted(turned[turned.neighbors(turned.find(grid[a]))]) == sorted(grid[grid.neighbors(a)])
    low, high = np.sort([a, b], axis=0)
    assert dict(grid.crop(a, b)) == {
        c: v for c, v in grid.items() if all(low <= c) and all(high >= c)
    }
    padded = grid.pad(1, -1)
    assert {cell: v for cell, v in padded.items() if v >= 0} == dict(grid)
    assert all(near in padded for near in a.neighbors())
    assert dict(grid.layer(a.z)) == {cell[:2]: v for cell, v in grid.items() if cell.z == a.z}
    assert np.shares_memory(grid.layer(a.z).array, grid.array)
    assert np.array_equal(grid.flip("front-back").array, grid.array[::-1])
    assert grid[a] == grid.array[grid.ij(a)] == grid.array[(a - grid.origin)[::-1]]


def test_faces():
    assert regions.find_regions(VoxelGrid.full(2, 1, 1, True))[0].perimeter == 10
    hollow = VoxelGrid.from_cells(ORIGIN.ring(1)).pad(1, False)
    table = regions.measure(hollow)
    assert (table["area"].tolist(), table["sides"].tolist()) == ([98, 26, 1], [12, 12, 6])
    assert (table["perimeter"][1], table["perimeter"][0] - 6 * 25) == (60, 54)


@pytest.mark.parametrize(("edge", "corner"), [(1, 1), (2**0.5, 3**0.5), (2, 3)])
def test_diagonals_across_an_edge_and_a_corner(edge, corner):
    cube = VoxelGrid.full(2, 2, 2, True)
    options = {"directions": ORIGIN.neighbors(), "diagonal_cost": edge}
    field = paths.distance_field(cube, [ORIGIN], **options)
    assert (field[1, 1, 0], field[1, 1, 1]) == pytest.approx((edge, corner))
    assert paths.shortest_path(cube, ORIGIN, (1, 1, 1)).cost == 3
    cube[0, 1, 1] = False
    assert paths.shortest_path(cube, ORIGIN, (1, 1, 1), **options).cost == pytest.approx(1 + edge)


def test_a_plain_triple_is_still_a_hex():
    assert len(regions.neighbor_counts({(0, 0, 0)})) == 6
    assert len(regions.neighbor_counts({ORIGIN})) == 26
    assert ORIGIN.walk([(FACES[0], 2), CORNERS[-1]])[1:] == [(0, 0, -1), (0, 0, -2), (1, 1, -1)]


CUBE = VoxelGrid([[[True]]])


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("2-D", lambda: search.count_word(CUBE, [True])),
        ("2-D", lambda: search.count_pattern(CUBE, search.Pattern.from_text("a"))),
        ("2-D", lambda: sight.field_of_view(CUBE, ORIGIN)),
        ("2-D", lambda: sight.line_of_sight(CUBE, ORIGIN, ORIGIN)),
        ("2-D", lambda: ORIGIN.walk("n,s")),
        ("2-D", lambda: hex.Layout("flat").to_pixel(ORIGIN)),
        ("2-D", lambda: hex.Layout("flat").to_pixel([ORIGIN])),
        ("2-D", lambda: square.Layout().outline(CUBE)),
        ("offset", lambda: CUBE.ray(ORIGIN, "n")),
        ("VoxelCoord", lambda: CUBE[hex.CubeCoord(0, 0, 0)]),
        ("CubeCoord", lambda: hex.CubeCoord(0, 0, 0) + ORIGIN),
        ("SquareCoord", lambda: Grid([[1]])[ORIGIN]),
    ],
)
def test_what_stays_in_the_plane_says_so(message, call):
    with pytest.raises(TypeError, match=message):
        call()
