"""The compiled paths for one cell at a time give what the general ones give, and leak nothing."""

import copy
import inspect
import operator
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridgeom
from gridgeom import Grid
from gridgeom._lattice import coords
from gridgeom.square import Direction, SquareCoord
from tests.support import BOUNDARY_NUMBERS, HEX, VOXEL, boundary_cells, on_every_lattice, outcome


def fast_form(name, general):
    """The fast method in front of a general one. Uncompiled, the library does not make it."""
    with pytest.MonkeyPatch.context() as patch:
        if not gridgeom.is_compiled():
            patch.setattr(coords, "_in_place_of", lambda general, fast: fast)
        return getattr(coords, f"fast_{name}")(general)


def agree(cell, name, *arguments, **options):
    general = inspect.unwrap(getattr(type(cell), name))
    expected = outcome(general, cell, *arguments, **options)
    assert outcome(fast_form(name, general), cell, *arguments, **options) == expected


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
        (type(a)(*a), a),
        (type(a)(**a._asdict()), a),
    ]:
        plain = tuple(expected)
        assert (type(found), found, hash(found)) == (type(a), plain, hash(plain))
        assert set(map(type, found)) == {int}


@on_every_lattice
@given(
    data=st.data(),
    n=BOUNDARY_NUMBERS,
    degrees=st.sampled_from([-360, -90, -60, 0, 45, 180, 450, 90.0]),
)
def test_methods_agree_with_the_general_ones(lattice, data, n, degrees):
    a, b = data.draw(st.tuples(boundary_cells(lattice), boundary_cells(lattice)))
    near = a + data.draw(boundary_cells(lattice, st.integers(-9, 9)))
    wrong = [
        (1,),
        (1, 1, 1),
        (1.0, 0),
        (True, False),
        list(b),
        HEX.origin,
        VOXEL.origin,
        "ne",
        "up",
    ]
    other = data.draw(st.sampled_from([b, tuple(b), Direction.N, HEX.ways[0], *wrong]))
    for each in (b, other):
        agree(a, "step", each, n)
        agree(a, "neighbors", directions=[each])
        agree(a, "rotate", degrees, *["y"] * (lattice is VOXEL), center=each)
        for metric in ("steps", "chebyshev", "manhattan", "euclidean"):
            agree(a, "distance", each, metric=metric)
    agree(a, "neighbors")
    agree(a, "line_to", near)
    for way in lattice.ways if lattice is not VOXEL else ():
        agree(way, "turn", degrees)
        agree(a, "step", way.name, n)
        assert (a + way, a - way) == (a + tuple(way.value), a - tuple(way.value))


@on_every_lattice
@given(data=st.data())
def test_small_cells_take_the_fast_paths(lattice, data):
    a, b = data.draw(st.tuples(*[boundary_cells(lattice, st.integers(-9, 9))] * 2))
    for name, arguments in [
        ("step", (b, 3)),
        ("distance", (b,)),
        ("neighbors", ()),
        ("line_to", (a + 20 * lattice.ways[0].vector + b,)),
        ("rotate", (180, "x") if lattice is VOXEL else (180,)),
    ]:
        general = inspect.unwrap(getattr(type(a), name))

        def declined(*_, name=name, **__):
            pytest.fail(f"the fast {name} declined")

        declined.__kwdefaults__ = general.__kwdefaults__
        declined.__annotations__ = general.__annotations__
        assert fast_form(name, declined)(a, *arguments) == general(a, *arguments)


@pytest.mark.skipif(gridgeom.is_compiled(), reason="compiled, the operators themselves call these")
@on_every_lattice
@given(data=st.data(), n=BOUNDARY_NUMBERS)
def test_the_fast_operators_run_as_python_too(lattice, data, n):
    a, b = data.draw(st.tuples(boundary_cells(lattice), boundary_cells(lattice)))
    way = b if lattice is VOXEL else lattice.ways[1]
    for left, right in [(a, b), (a, way), (tuple(a), b)]:
        assert (coords._add(left, right), coords._subtract(left, right)) == (
            left + right,
            left - right,
        )
    assert coords._multiply(n, a) == coords._multiply(a, n) == n * a
    is_small = max(map(abs, a)) < 2**31
    assert coords._construct(type(a), a[0], a[1], a[-1], len(a)) == (a if is_small else None)
    assert coords._turned(way, 180) == getattr(way, "opposite", None)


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
