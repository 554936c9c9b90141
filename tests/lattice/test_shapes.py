"""Rings, disks, lines and other sets of cells."""

import cmath
import math
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from gridgeom import hex, square
from tests.support import HEX, SCHEMES, SQUARE, breadth_first, on_both_lattices


def box(lattice, reach):
    pairs = [(a, b) for b in range(-reach, reach + 1) for a in range(-reach, reach + 1)]
    make = square.SquareCoord if lattice is SQUARE else hex.CubeCoord.from_axial
    return [make(*pair) for pair in pairs]


@on_both_lattices
@pytest.mark.parametrize("radius", [0, 0.5, 1, 1.5, 2, Fraction(7, 2), 5, 7, 13])
def test_a_disk_is_the_cells_within_its_radius(lattice, radius):
    center = lattice.ways[1].vector * 10**30
    for metric in lattice.metrics:
        offsets = [
            c for c in box(lattice, 16) if lattice.origin.distance(c, metric=metric) <= radius
        ]
        assert center.disk(radius, metric=metric) == [center + cell for cell in offsets]


@on_both_lattices
@pytest.mark.parametrize("radius", [1, 2, 3, 8, 13])
def test_a_ring_is_what_a_disk_gains_clockwise_from_north(lattice, radius):
    origin = lattice.origin
    for metric in lattice.metrics:
        ring = origin.ring(radius, metric=metric)
        inner = set(origin.disk(radius - 1, metric=metric))
        assert sorted(ring) == sorted(set(origin.disk(radius, metric=metric)) - inner)
        assert ring[0] == origin.step("n", radius)
        assert origin.ring(0, metric=metric) == [origin]
    angles = [round(cmath.phase(lattice.point(c) * 1j), 9) % math.tau for c in origin.ring(radius)]
    assert angles == sorted(angles)


def test_published_counts_of_lattice_points():
    # Gauss's circle problem (OEIS A000328), and its hexagonal twin (A053416, even diameters).
    assert [len(SQUARE.origin.disk(r, metric="euclidean")) for r in (1, 2, 5, 10)] == [
        5,
        13,
        81,
        317,
    ]
    assert [len(HEX.origin.disk(r, metric="euclidean")) for r in (1, 2, 3, 4)] == [7, 19, 37, 61]


@on_both_lattices
@given(data=st.data())
def test_lines(lattice, data):
    a, offset = data.draw(lattice.cells()), data.draw(lattice.cells(radius=12))
    b, steps = a + offset, lattice.origin.distance(offset)
    line = a.line_to(b)
    assert (line[0], line[-1], len(line)) == (a, b, steps + 1)
    assert all(one.distance(other) == 1 for one, other in pairwise(line))
    assert b.line_to(a) == line[::-1]
    assert [cell - a for cell in line] == lattice.origin.line_to(offset)
    for taken, cell in enumerate(line):
        exact = lattice.point(offset) * taken / (steps or 1)
        gaps = [abs(lattice.point(c - a) - exact) for c in [cell, *cell.neighbors()]]
        assert gaps[0] <= min(gaps) + 1e-9


def touches(lattice, end, cell):
    """Clip the segment from the origin to each half plane that bounds the cell."""
    low, high = Fraction(0), Fraction(1)
    for side in (way.vector for way in lattice.sides):
        rate, middle, size = (sum(map(int.__mul__, side, other)) for other in (end, cell, side))
        bound = middle + Fraction(size, 2)
        if rate > 0:
            high = min(high, bound / rate)
        elif rate < 0:
            low = max(low, bound / rate)
        elif bound < 0:
            return False
    return low <= high


@on_both_lattices
def test_a_supercover_is_every_cell_touched(lattice):
    near = box(lattice, 6)
    for end in lattice.origin.disk(5):
        cover = lattice.origin.line_to(end, supercover=True)
        assert sorted(cover) == sorted(cell for cell in near if touches(lattice, end, cell))
        assert (cover[0], cover[-1]) == (lattice.origin, end)
        assert end.line_to(lattice.origin, supercover=True) == cover[::-1]


def test_a_line_of_no_length():
    assert hex.CubeCoord(3, -2, -1).line_to((3, -2, -1)) == [(3, -2, -1)]


@pytest.mark.parametrize(
    ("lattice", "size", "fixed", "one_sided", "free"),
    # Pentominoes and tetrahexes: OEIS A001168, A000988, A000105; A001207, A006535, A000228.
    [(SQUARE, 5, 63, 18, 12), (HEX, 4, 44, 10, 7)],
)
def test_orientations_give_the_published_counts_of_polyforms(lattice, size, fixed, one_sided, free):
    shapes = {frozenset([lattice.origin])}
    for _ in range(size - 1):
        shapes = {
            shape | {cell.step(way)}
            for shape in shapes
            for cell in shape
            for way in lattice.sides
            if cell.step(way) not in shape
        }
    orientations = lattice.module.orientations
    assert len({each for shape in shapes for each in orientations(shape)}) == fixed
    assert len({frozenset(orientations(shape, reflect=False)) for shape in shapes}) == one_sided
    assert len({frozenset(orientations(shape)) for shape in shapes}) == free
    assert orientations([]) == [frozenset()]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_hex_rectangles(scheme):
    cells = hex.rectangle(3, 2, scheme, origin=hex.CubeCoord.from_offset(-4, -1, scheme))
    assert [cell.to_offset(scheme) for cell in cells] == square.rectangle(3, 2, origin=(-4, -1))


def test_shapes_with_no_cells():
    assert square.rectangle(0, 10**30) == hex.parallelogram(4, 0) == hex.triangle(0) == []


@given(side=st.integers(1, 6), turns=st.integers(0, 5), origin=HEX.cells())
def test_triangles(side, turns, origin):
    plain = [cell for cell in hex.parallelogram(side, side) if cell.q + cell.r < side]
    triangle = hex.triangle(side, direction=hex.FlatDirection.SE.turn(60 * turns), origin=origin)
    assert sorted(triangle) == sorted(origin + cell.rotate(60 * turns) for cell in plain)


@given(radius=st.integers(0, 5), first=st.sampled_from(HEX.ways), sectors=st.integers(0, 5))
def test_a_wedge_is_the_disk_between_two_angles(radius, first, sectors):
    def degrees(cell):
        return round(math.degrees(cmath.phase(HEX.point(cell) / HEX.point(first.vector))), 6) % 360

    expected = [c for c in HEX.origin.disk(radius) if not any(c) or degrees(c) <= 60 * sectors]
    assert sorted(hex.wedge(radius, first, first.turn(60 * sectors))) == sorted(expected)


@given(cells=st.lists(HEX.cells(radius=5), min_size=1, max_size=5))
def test_no_hexagon_is_smaller_than_the_bounding_one(cells):
    center, radius = hex.bounding_hexagon(cells)
    assert radius == max(map(center.distance, cells))
    assert radius == min(max(map(other.distance, cells)) for other in HEX.origin.disk(6))


@on_both_lattices
def test_a_ring_seals_its_inside(lattice):
    wall = set(lattice.origin.ring(4))
    inside = breadth_first(lattice.origin, lambda cell: set(cell.neighbors()) - wall)
    assert set(inside) == set(lattice.origin.disk(3))


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "at least 0", lambda: HEX.origin.ring(-1)),
        (ValueError, "at least 0", lambda: SQUARE.origin.disk(-1)),
        (ValueError, "finite", lambda: SQUARE.origin.disk(math.nan)),
        (ValueError, "no cells", lambda: hex.bounding_hexagon([])),
        (ValueError, "scheme", lambda: hex.rectangle(1, 1, "doubled-width")),
        (TypeError, "float", lambda: HEX.origin.ring(1.5)),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
