"""One-cell calls are exact on both sides of every size at which C hands over to Python."""

import copy
import inspect
import math
import operator
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, strategies as st

import gridgeom
from gridgeom import Grid
from gridgeom._lattice import lines
from gridgeom.hex import CubeCoord
from gridgeom.square import SquareCoord
from tests.support import (
    BOUNDARY_NUMBERS,
    HEX,
    SQUARE,
    VOXEL,
    boundary_cells,
    on_both_lattices,
    on_every_lattice,
)


@on_every_lattice
@given(data=st.data(), n=BOUNDARY_NUMBERS)
def test_operators_are_exact(lattice, data, n):
    a, b = data.draw(st.tuples(boundary_cells(lattice), boundary_cells(lattice)))
    for found, expected in [
        (a + b, map(operator.add, a, b)),
        (a + tuple(b), map(operator.add, a, b)),
        (tuple(a) + b, map(operator.add, a, b)),
        (a - b, map(operator.sub, a, b)),
        (tuple(a) - b, map(operator.sub, a, b)),
        (a * n, (n * part for part in a)),
        (n * a, (n * part for part in a)),
        (a.step(b, n), (i + n * j for i, j in zip(a, b, strict=True))),
        (-a, (-part for part in a)),
        (type(a)(*a), a),
        (type(a)(**a._asdict()), a),
    ]:
        plain = tuple(expected)
        assert (type(found), found, hash(found)) == (type(a), plain, hash(plain))
        assert set(map(type, found)) == {int}


@pytest.mark.parametrize("lattice", [SQUARE, VOXEL], ids=["square", "voxel"])
@given(data=st.data(), n=BOUNDARY_NUMBERS.filter(bool))
def test_division_rounds_down_as_pythons_does(lattice, data, n):
    a = data.draw(boundary_cells(lattice))
    assert list(zip(a // n, a % n, strict=True)) == [divmod(part, n) for part in a]


def turned(lattice, cell, degrees, **center):
    return cell.rotate(degrees, *["y"] * (lattice is VOXEL), **center)


def plus(cell, offset):
    return tuple(map(operator.add, cell, offset))


@on_every_lattice
@given(data=st.data())
def test_cells_around_any_center_are_those_around_the_origin_moved(lattice, data):
    center = data.draw(boundary_cells(lattice))
    near = data.draw(boundary_cells(lattice, st.integers(-9, 9)))

    def around(home):
        there = type(home)(*plus(home, near))
        cells = [*home.neighbors(), *home.ring(2), *home.disk(1.5), *home.line_to(there)]
        cells += [there.reflect(axis, center=home) for axis in lattice.axes]
        cells += [turned(lattice, there, 120 if lattice is HEX else 90, center=tuple(home))]
        return cells + [home.step(way, 3) for way in [near, tuple(near)]]

    assert around(center) == [plus(center, cell) for cell in around(lattice.origin)]
    assert {type(cell) for cell in around(center)} == {type(center)}


@on_every_lattice
@given(data=st.data(), n=BOUNDARY_NUMBERS)
def test_offsets_of_any_size_are_added_exactly(lattice, data, n):
    a, b = data.draw(st.tuples(boundary_cells(lattice), boundary_cells(lattice).filter(any)))
    assert a.neighbors(directions=[b]) == [plus(a, b)]
    for way in lattice.ways if lattice is not VOXEL else ():
        expected = plus(a, [n * part for part in way.value])
        assert a.step(way, n) == a.step(way.name, n) == expected
        assert (a + way, a - way) == (plus(a, way.value), plus(a, way.opposite.value))


@on_every_lattice
@given(data=st.data())
def test_a_half_turn_of_any_size_is_exact(lattice, data):
    a, center = data.draw(st.tuples(boundary_cells(lattice), boundary_cells(lattice)))
    expected = [2 * middle - part for part, middle in zip(a, center, strict=True)]
    expected[1] = a[1] if lattice is VOXEL else expected[1]
    assert list(turned(lattice, a, 180, center=center)) == expected


@on_every_lattice
@given(data=st.data())
def test_distances_of_any_size_follow_their_definitions(lattice, data):
    a, b = data.draw(st.tuples(boundary_cells(lattice), boundary_cells(lattice)))
    gaps = sorted(abs(one - other) for one, other in zip(a, b, strict=True))
    expected = {
        "steps": sum(gaps) // 2,
        "chebyshev": gaps[-1],
        "manhattan": sum(gaps),
        "euclidean": math.sqrt(sum(gap * gap for gap in gaps) // (2 if lattice is HEX else 1)),
        "octile": gaps[-1] - gaps[0] + math.sqrt(2) * gaps[0],
    }
    for metric in lattice.metrics:
        assert repr(a.distance(b, metric=metric)) == repr(expected[metric])


@on_both_lattices
@given(data=st.data(), scale=BOUNDARY_NUMBERS.filter(bool).map(abs))
def test_a_direction_does_not_depend_on_how_far_the_cells_are(lattice, data, scale):
    start = data.draw(boundary_cells(lattice))
    way = data.draw(boundary_cells(lattice, st.integers(-9, 9)).filter(any))
    assert start.direction_to(start + scale * way) is lattice.origin.direction_to(way)


@on_every_lattice
@pytest.mark.parametrize("wrong", [(1,), (1.0, 0), (1.0, -1, 0), None, (1, 2, 3, 4)])
def test_what_is_not_a_cell_is_refused_by_every_operation(lattice, wrong):
    home = lattice.origin
    for call in (
        lambda: home + wrong,
        lambda: home.step(wrong),
        lambda: home.distance(wrong),
        lambda: home.line_to(wrong),
        lambda: home.reflect(lattice.axes[0], center=wrong),
        lambda: home.distance(HEX.origin if lattice is not HEX else VOXEL.origin),
    ):
        with pytest.raises(TypeError):
            call()


@on_every_lattice
@given(data=st.data())
def test_the_fast_line_is_the_general_one(lattice, data):
    start = data.draw(boundary_cells(lattice))
    way = data.draw(boundary_cells(lattice, st.integers(-40, 40)))
    end = start + way
    fast = lines.short_line(start._lattice, start, end)
    # The fast path does not take a list.
    assert fast in (None, start.line_to(list(end)))
    assert fast or not any(way) or max(map(abs, start)) > 2**40


def test_two_numbers_are_not_a_hex():
    for call in lambda: CubeCoord(1, 2), lambda: CubeCoord(q=1, r=2):
        with pytest.raises(TypeError, match=r"CubeCoord\.from_axial\(q, r\)"):
            call()


def test_a_remembered_ring_is_still_checked(size_limit):
    assert len(HEX.origin.ring(2)) == len(HEX.origin.ring(np.int8(2))) == 12
    with pytest.raises(TypeError):
        HEX.origin.ring(2.0)
    size_limit(1000)
    with pytest.raises(gridgeom.TooLargeError):
        HEX.origin.ring(2)


def test_a_result_can_be_changed_without_changing_the_next():
    HEX.origin.disk(1).clear()
    assert len(HEX.origin.disk(1)) == 7


def test_remembered_shapes_take_bounded_memory():
    def disks():
        for radius in range(30, 75):
            assert len(SQUARE.origin.disk(radius)) == (2 * radius + 1) ** 2

    tracemalloc.start()
    disks()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    # All the offsets together would take 35 MB.
    assert kept < 6 * 10**6


@on_every_lattice
def test_coordinates_are_still_named_tuples(lattice):
    cell = lattice.origin + lattice.ways[0].vector
    assert cell._replace() == cell._make(cell) == tuple.__new__(type(cell), cell) == copy.copy(cell)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert repr(pickle.loads(pickle.dumps(cell, protocol))) == repr(cell)
    assert "Examples" in cell.step.__doc__
    assert list(inspect.signature(cell.line_to).parameters) == ["other", "supercover"]


class Doubling(SquareCoord):
    def __add__(self, other):
        return super().__add__(other) * 2

    def step(self, direction):
        return super().step(direction, 2)


class Shouting(Grid):
    def __getitem__(self, cell):
        return super().__getitem__(cell).upper()


@on_every_lattice
@pytest.mark.parametrize("scale", [1, 2**40])
def test_a_subclass_gives_the_plain_class(lattice, scale):
    step, plain = lattice.ways[1].vector, type(lattice.origin)
    cell = type("Tile", (plain,), {})(*scale * step)
    turn = (90, "x") if lattice is VOXEL else (lattice.turn,)
    found = [-cell, cell + cell, step + cell, cell - cell, tuple(step) - cell, 2 * cell, cell * 1]
    found += [
        cell.step(step),
        cell.step(step, 0),
        cell.rotate(*turn),
        cell.reflect(lattice.axes[0]),
    ]
    found += [*cell.neighbors(), *cell.ring(0), *cell.disk(1), *cell.line_to(cell)]
    found += [*cell.line_to(cell + step, supercover=True), *cell.walk([step]), cell.walk([]).end]
    found += [cell.wrap(1), cell.parent(1)] if lattice is HEX else [cell // 2, cell % 2]
    assert [type(each) for each in found] == [plain] * len(found)


def test_subclasses_can_override():
    odd, plain = Doubling(1, 0), SquareCoord(0, 1)
    odd.note = "a subclass may have attributes"
    assert (odd + plain, plain + odd, plain - odd, odd.step("e")) == (
        (2, 2),
        (1, 1),
        (-1, 1),
        (3, 0),
    )
    assert Shouting([["a", "b"]]).copy()[odd] == "B"
