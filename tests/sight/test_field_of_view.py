from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import Grid, HexGrid
from gridgeom.sight import clear_line, field_of_view, line_of_sight
from tests.support import (
    a_cell,
    copies,
    grids_of,
    lattice_of,
    on_every_plane_kind,
    peak_bytes,
    pick,
    random_grid,
)

FLOOR = st.sampled_from([True, True, True, False])


@on_every_plane_kind
@settings(max_examples=settings.default.max_examples // 2)
@given(data=st.data())
def test_sight_is_mutual_and_both_functions_agree(kind, data):
    floor = data.draw(grids_of(kind, FLOOR, wrap=None, max_side=8))
    seen = {cell: set(field_of_view(floor, cell).find_all(True)) for cell in floor.keys()}
    for a, b in combinations(floor.find_all(True), 2):
        assert (a in seen[b]) == (b in seen[a])
    viewer = a_cell(data, floor)
    assert {cell for cell in floor.keys() if line_of_sight(floor, viewer, cell)} == seen[viewer]
    assert seen[viewer] >= {viewer, *floor.neighbors(viewer)}
    radius = data.draw(st.sampled_from([0, 1, 2.5, 7, 10**30]))
    for metric in lattice_of(floor).metrics:
        near = {cell for cell in seen[viewer] if viewer.distance(cell, metric=metric) <= radius}
        limited = field_of_view(floor, viewer, radius=radius, metric=metric)
        assert set(limited.find_all(True)) == near


def ray_is_clear(floor, start, end, lean):
    """Follow the ray, leaning slightly to one side, through the nearest cell at each depth."""
    steps, (da, db) = start.distance(end), (end - start)[:2]
    for taken in range(1, steps):
        exact = [Fraction(part * taken, steps) for part in end - start]
        exact[:2] = exact[0] - lean * db, exact[1] + lean * da
        exact[2:] = [-sum(exact[:2])] * (len(start) - 2)
        ring = (start - start).ring(taken)
        nearest = min(ring, key=lambda c: sum((x - y) ** 2 for x, y in zip(c, exact, strict=True)))
        if not floor.get(start + nearest, False):
            return False
    return True


@on_every_plane_kind
@given(data=st.data())
def test_an_open_cell_is_seen_when_a_ray_reaches_its_center(kind, data):
    floor = data.draw(grids_of(kind, FLOOR, wrap=None))
    viewer = a_cell(data, floor)
    seen, lean = field_of_view(floor, viewer), Fraction(1, 10**6)
    for cell in floor.find_all(True):
        assert seen[cell] == any(ray_is_clear(floor, viewer, cell, side) for side in (lean, -lean))


@on_every_plane_kind
@pytest.mark.parametrize("cut_corners", [True, False])
def test_a_clear_line_leads_to_each_cell_in_view(kind, cut_corners):
    random, other_lines = np.random.default_rng(1), 0
    for _ in range(30):
        floor = random_grid(kind, random, [True] * 5 + [False], most=13)
        viewer = pick(random, list(floor.keys()))
        for cell, is_seen in field_of_view(floor, viewer, cut_corners=cut_corners).items():
            line = clear_line(floor, viewer, cell, cut_corners=cut_corners)
            assert line_of_sight(floor, viewer, cell, cut_corners=cut_corners) == is_seen
            assert (line is not None) == is_seen
            if not is_seen:
                continue
            assert (line[0], line[-1], len(line) - 1) == (
                viewer,
                cell,
                floor.distance(viewer, cell),
            )
            assert floor[line[1:-1]].all()
            assert all(floor.distance(*pair) == 1 for pair in pairwise(line))
            plain = floor.line(viewer, cell)
            if cut_corners and not floor.wrap and floor.get(plain[1:-1], False).all():
                assert line == plain
            other_lines += line != plain
    assert other_lines


@pytest.mark.parametrize("inside", [Grid(np.ones((5, 9), bool)), HexGrid.hexagon(3, fill=True)])
def test_every_wall_of_a_convex_room_is_seen_and_nothing_beyond(inside):
    room = inside.pad(1, False)
    world = room.pad(2, True)
    for viewer in inside:
        assert set(field_of_view(world, viewer).find_all(True)) == set(room.keys())


@on_every_plane_kind
@pytest.mark.parametrize("cut_corners", [True, False])
def test_sight_is_mutual_round_edges_and_corners(kind, cut_corners):
    random = np.random.default_rng(0)
    for _ in range(25):
        floor = random_grid(kind, random, [True, True, False])
        seen = {cell: field_of_view(floor, cell, cut_corners=cut_corners) for cell in floor.keys()}
        assert all(seen[a][b] == seen[b][a] for a, b in combinations(floor.find_all(True), 2))
        first, last = floor.origin, list(floor.keys())[-1]
        lines = [line_of_sight(floor, last, cell, cut_corners=cut_corners) for cell in floor.keys()]
        assert lines == list(seen[last].values())
        both = field_of_view(floor, [first, last], cut_corners=cut_corners)
        assert both == seen[first] | seen[last]


@on_every_plane_kind
def test_a_wrapped_view_is_that_of_the_unrolled_map(kind):
    cells = np.random.default_rng(1).random((12, 14)) < 0.8
    make = Grid if kind == "square" else lambda array, **options: HexGrid(array, kind, **options)
    torus, plane = make(cells, wrap="xy"), make(np.tile(cells, (3, 3)))
    for viewer in list(torus.keys())[::13]:
        middle = copies(torus, viewer)[-1]
        expected = set(map(torus.normalize, field_of_view(plane, middle, radius=5).find_all(True)))
        assert set(field_of_view(torus, viewer, radius=5).find_all(True)) == expected


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_nothing_is_seen_through_a_diagonal_wall(degrees):
    y, x = np.indices((9, 9))
    floor, far_side = (Grid(each).rotate(degrees) for each in (x + y != 8, x + y > 8))
    for viewer in (floor & ~far_side).find_all(True):
        assert not (field_of_view(floor, viewer, cut_corners=False) & far_side).count(True)
        assert (field_of_view(floor, viewer) & far_side).count(True)


@on_every_plane_kind
@pytest.mark.parametrize("cut_corners", [True, False])
def test_a_cone_is_the_full_view_cut_to_its_angle(kind, cut_corners):
    random = np.random.default_rng(2)
    for _ in range(150):
        floor = random_grid(kind, random, [True] * 9 + [False], most=16, wraps=False)
        lattice, viewer = lattice_of(floor), list(floor.keys())[random.integers(len(floor.keys()))]
        facing = lattice.origin.ring(random.integers(1, 4))[random.integers(6)]
        facing = facing.rotate(lattice.turn * random.integers(6))
        spread = random.choice(
            [0, 1, 30, 45, 60, 90, 100.5, 120, 180, 181, 240, 270, 300, 359, 360]
        )
        options = {"cut_corners": cut_corners}
        if random.random() < 0.5:
            options |= {"radius": random.uniform(0, 9), "metric": random.choice(lattice.metrics)}
        expected = {viewer} | {
            cell
            for cell in field_of_view(floor, viewer, **options).find_all(True)
            for turn in [lattice.point(cell - viewer) / lattice.point(facing)]
            if abs(np.angle(turn, deg=True)) <= spread / 2 + 1e-9
        }
        cone = field_of_view(floor, viewer, facing=facing, spread=spread, **options)
        assert set(cone.find_all(True)) == expected


def test_the_fast_path_over_open_rows_agrees_with_the_general_scan():
    random = np.random.default_rng(3)
    for _ in range(60):
        floor = random_grid("square", random, [True] * 30 + [False], most=50, wraps=False)
        viewer = list(floor.keys())[random.integers(len(floor.keys()))]
        # A radius that reaches every cell changes nothing, but rules out the fast path.
        general = field_of_view(floor, viewer, radius=max(floor.array.shape))
        assert field_of_view(floor, viewer) == general


def test_a_cone_edge_is_decided_in_integers_and_goes_round_a_wrapped_edge():
    field = Grid.full(5, 5, True, origin=(-2, -2))
    seen = field_of_view(field, (0, 0), facing=(10**30, 1), spread=90)
    assert seen[[(2, 2), (2, -1), (2, -2)]].tolist() == [True, True, False]
    torus = Grid.full(7, 7, True, wrap="xy")
    seen = field_of_view(torus, (0, 0), facing="w", spread=0)
    assert seen.find_all(True) == [(0, 0), (4, 0), (5, 0), (6, 0)]


def test_a_facing_is_named_by_the_grids_orientation():
    board = HexGrid.hexagon(2, fill=True, scheme="odd-r")
    seen = field_of_view(board, (0, 0, 0), facing="e", spread=0)
    assert seen.find_all(True) == [(0, 0, 0), (1, 0, -1), (2, 0, -2)]


@pytest.mark.parametrize("options", [{}, {"wrap": "xy"}, {"mask": np.tri(1000, dtype=bool)}])
def test_a_view_with_a_radius_copies_only_what_is_near(options):
    floor = Grid(np.ones((1000, 1000), bool), **options)
    assert peak_bytes(lambda: field_of_view(floor, (5, 500), radius=8)) < 1.1 * floor.array.size


def test_a_facing_needs_a_spread():
    with pytest.raises(ValueError, match="spread="):
        field_of_view(Grid([[True, True]]), (0, 0), facing="w")
    assert field_of_view(Grid([[True, True]]), (0, 0), facing="w", spread=360).all()


def test_a_metric_needs_a_radius():
    with pytest.raises(ValueError, match="radius="):
        field_of_view(Grid([[True]]), (0, 0), metric="euclidean")


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "radius", lambda: field_of_view(Grid([[True]]), (0, 0), radius=-1)),
        (ValueError, "facing=", lambda: field_of_view(Grid([[True]]), (0, 0), spread=90)),
        (
            ValueError,
            "zero",
            lambda: field_of_view(Grid([[True]]), (0, 0), facing=(0, 0), spread=90),
        ),
        (ValueError, "0 to 360", lambda: field_of_view(Grid([[True]]), (0, 0), spread=np.nan)),
        (TypeError, "isin", lambda: field_of_view(Grid([[1]]), (0, 0))),
        (IndexError, "not in", lambda: line_of_sight(Grid([[True]]), (0, 0), (1, 0))),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
