import array
import dataclasses
import math
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import square
from gridgeom.hex import CubeCoord, Layout
from tests.support import HEX, optional

pygame = optional("pygame")
sizes = st.floats(0.5, 20) | st.floats(-20, -0.5)
points = st.tuples(st.floats(-99, 99), st.floats(-99, 99))
layouts = st.builds(
    Layout, st.sampled_from(["flat", "pointy"]), size=st.tuples(sizes, sizes), origin=points
)


@given(layout=layouts, cell=HEX.cells(radius=999))
def test_pixels_follow_the_published_matrices(layout, cell):
    q, r, _ = cell
    x, y = 1.5 * q, 3**0.5 * (q / 2 + r)
    if layout.orientation == "pointy":
        x, y = 3**0.5 * (q + r / 2), 1.5 * r
    expected = np.multiply((x, y), layout.size) + layout.origin
    assert layout.to_pixel(cell) == pytest.approx(expected, abs=1e-8)
    assert layout.from_pixel(layout.to_pixel(cell)) == cell
    reach = (np.array(layout.corners(cell)) - expected) / layout.size
    assert np.hypot(*reach.T) == pytest.approx([1] * 6)


@given(layout=layouts, point=points)
def test_a_point_goes_to_the_nearest_center(layout, point):
    cell = layout.from_pixel(point)
    gaps = np.hypot(*((layout.to_pixel([cell, *cell.neighbors()]) - point) / layout.size).T)
    assert gaps[0] <= gaps.min() + 1e-7


@given(layout=layouts, many=st.lists(points, max_size=6))
def test_arrays_answer_as_scalars_do(layout, many):
    cells = [layout.from_pixel(point) for point in many]
    array = layout.from_pixel(many)
    assert (array.dtype, array.tolist()) == (np.int64, [list(cell) for cell in cells])
    assert list(map(tuple, layout.to_pixel(array))) == [layout.to_pixel(cell) for cell in cells]
    assert [list(map(tuple, each)) for each in layout.corners(array)] == [
        *map(layout.corners, cells)
    ]
    assert pickle.loads(pickle.dumps(layout)) == layout


def test_axes_are_not_rounded_one_by_one():
    assert Layout("pointy", size=3**-0.5).from_pixel((0.45, 0.40)) == (0, 1, -1)


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_points_on_edges_fill_all_hexes_evenly(orientation):
    layout = Layout(orientation, size=0.7, origin=(0.1, 0.3))
    # Sixths of a step fall on every corner and on the middle of every edge.
    counts = layout.bin((layout.to_pixel(HEX.origin.disk(60)) - layout.origin) / 6 + layout.origin)
    assert {counts[cell] for cell in HEX.origin.disk(8)} == {36}


@pytest.mark.parametrize("spread", [3, 10**6])
def test_binning_dense_and_sparse_points(spread):
    random, layout = np.random.default_rng(0), Layout("flat")
    cloud = random.normal(0, spread, (10_000, 2)).repeat(2, axis=0)
    weights = random.random(len(cloud))
    counts, sums = Counter(), Counter()
    for point, weight in zip(cloud.tolist(), weights, strict=True):
        counts[layout.from_pixel(point)] += 1
        sums[layout.from_pixel(point)] += weight
    assert layout.bin(cloud) == counts
    assert layout.bin(cloud, weights=weights) == pytest.approx(sums)
    assert layout.bin([]) == {}


@given(layout=layouts, corner=points, extent=st.tuples(st.floats(-4, 4), st.floats(-4, 4)))
def test_a_viewport_is_the_cells_that_meet_it(layout, corner, extent):
    opposite = np.multiply(extent, layout.size) + corner
    (x1, y1), (x2, y2) = np.divide([corner, opposite], layout.size)
    box = np.array([(x1, y1), (x1, y2), (x2, y1), (x2, y2)])
    angles = np.radians(np.arange(0, 360, 30))
    axes = np.array([np.cos(angles), np.sin(angles)])
    listed = layout.viewport(corner, tuple(opposite))
    near = layout.from_pixel(corner).disk(7)
    assert set(listed) <= set(near)
    for cell in near:
        # Two convex shapes are apart exactly when some side's normal separates them.
        gap = (
            (np.divide(layout.corners(cell), layout.size) @ axes).min(0) - (box @ axes).max(0)
        ).max()
        assert abs(gap) < 1e-6 or listed.count(cell) == (gap < 0)


def test_small_types_do_not_wrap():
    layout = Layout("pointy", origin=(300, 300))
    assert layout.to_pixel(np.int8([[100, -100, 0]]))[0, 1] == 150
    assert layout.from_pixel(np.uint8([[3, 4]]))[0].tolist() == list(layout.from_pixel((3, 4)))
    assert isinstance(layout.from_pixel((np.float32(1), 2)), CubeCoord)


FLAT = Layout("flat")


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "finite", lambda: FLAT.from_pixel((math.nan, 0))),
        (ValueError, "finite", lambda: FLAT.from_pixel([(0, 0), (0, math.inf)])),
        (ValueError, "finite", lambda: FLAT.bin([(0, 0), (0, math.nan)])),
        (ValueError, "finite", lambda: FLAT.viewport((0, 0), (math.inf, 1))),
        (ValueError, "weights", lambda: FLAT.bin([(0, 0)], weights=[1, 2])),
        (ValueError, "pair", lambda: FLAT.from_pixel((1, 2, 3))),
        (ValueError, "shape", lambda: FLAT.from_pixel(np.zeros((2, 3)))),
        (ValueError, "'pointy'", lambda: Layout("round")),
        (ValueError, "not be 0", lambda: Layout("flat", size=(1, 0))),
        (TypeError, "real numbers", lambda: FLAT.bin([("1", "2")])),
        (OverflowError, "too far", lambda: FLAT.from_pixel((1e300, 0))),
        (OverflowError, "too far", lambda: FLAT.from_pixel([(1e300, 0)])),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


EVERY_KIND = [
    Layout("flat", size=(9, -7), origin=(3, 4)),
    Layout.from_tile("pointy", 32, 32, 8, origin=(3, 4)),
    square.Layout(size=(9, -7), origin=(3, 4)),
    square.Layout(basis=((32, 16), (-32, 16)), origin=(3, 4)),
    square.Layout(basis=((32, 16), (32, -16)), origin=(3, 4)),
]


@pytest.mark.parametrize("layout", EVERY_KIND)
def test_replacing_the_origin_pans_and_replacing_the_size_zooms(layout):
    cell = layout.from_pixel((70, -50))
    corners = np.array(layout.corners(cell))
    panned = dataclasses.replace(layout, origin=(13, 24))
    assert panned.corners(cell) == pytest.approx(corners + np.array([10, 20]))
    assert dataclasses.replace(panned, origin=(3, 4)) == layout
    zoomed = dataclasses.replace(layout, size=np.multiply(layout.size, 2), origin=(6, 8))
    assert zoomed.corners(cell) == pytest.approx(2 * corners)


@pytest.mark.parametrize("layout", EVERY_KIND)
def test_another_librarys_vector_is_one_point(layout):
    cell = layout.from_pixel((30, 40))
    for point in (pygame.Vector2(30, 40), array.array("d", [30, 40]), range(30, 50, 10)):
        assert repr(layout.from_pixel(point)) == repr(cell)
    assert layout.from_pixel([pygame.Vector2(30, 40)] * 2).tolist() == [list(cell)] * 2
    assert dataclasses.replace(layout, origin=pygame.Vector2(3, 4)) == layout
    with pytest.raises(ValueError, match="pair"):
        layout.from_pixel(pygame.Vector3(1, 2, 3))


@given(layout=layouts, degrees=st.floats(-720, 720), cell=HEX.cells(radius=99))
def test_a_rotation_turns_pixels_about_the_origin(layout, degrees, cell):
    rotated = dataclasses.replace(layout, rotation=degrees)
    angle = math.radians(degrees) * np.sign(layout.size[1])
    matrix = [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
    for place in (Layout.to_pixel, Layout.corners):
        expected = np.subtract(place(layout, cell), layout.origin) @ matrix + layout.origin
        assert np.array(place(rotated, cell)) == pytest.approx(expected, abs=1e-7)
    assert rotated.bin([rotated.to_pixel(cell)]) == {cell: 1}
    assert pickle.loads(pickle.dumps(rotated)) == rotated == eval(repr(rotated))


@pytest.mark.parametrize("height", [1, -1])
def test_a_rotation_is_clockwise_as_cells_turn(height):
    upright, rotated = (Layout("pointy", size=(1, height), rotation=each) for each in (0, 60))
    cell = CubeCoord(1, -3, 2)
    assert rotated.to_pixel(cell) == pytest.approx(upright.to_pixel(cell.rotate(60)))
    with pytest.raises(ValueError, match="rotation"):
        Layout("flat", rotation=math.nan)
