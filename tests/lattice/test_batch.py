"""Every array form equals its scalar form, or says that int64 cannot hold the result."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import hex, square
from tests.support import HEX, SCHEMES, on_both_lattices

# Each side of every point at which the arithmetic changes type.
RADII = st.sampled_from([3, 127, 2**24, 2**28, 2**31, 2**59, 2**63 - 1])


def cell_lists(lattice):
    def of_size(radius):
        far = st.builds(lambda way, cell: way.vector * (radius - 3) + cell, ways, near)
        return st.lists(lattice.cells(radius=radius) | far, min_size=1, max_size=3)

    ways, near = st.sampled_from(lattice.ways), lattice.cells(radius=3)
    return RADII.flatmap(of_size)


def narrowest(cells):
    largest = max(abs(part) for cell in cells for part in cell)
    return np.array(cells, dtype=np.min_scalar_type(-largest - 1))


def check(batched, expected):
    expected = np.array(expected, dtype=object)
    if isinstance(expected.flat[0], float):
        assert batched().tolist() == pytest.approx(expected.tolist(), rel=1e-14)
    elif all(-(2**63) <= number < 2**63 for number in expected.flat):
        assert (batched().dtype, batched().tolist()) == (np.int64, expected.tolist())
    else:
        with pytest.raises(OverflowError):
            batched()


def check_method(lattice, name, cells, *arguments, **options):
    batched = getattr(lattice.module.batch, name)
    expected = [getattr(cell, name)(*arguments, **options) for cell in cells]
    check(lambda: batched(narrowest(cells), *arguments, **options), expected)
    check(lambda: batched(cells[0], *arguments, **options), expected[0])


@on_both_lattices
@given(data=st.data())
def test_shared_operations(lattice, data):
    cells, other = data.draw(cell_lists(lattice)), data.draw(cell_lists(lattice))[0]
    batch, array, n = lattice.module.batch, narrowest(cells), data.draw(RADII)
    metric = data.draw(st.sampled_from(lattice.metrics))
    check(lambda: batch.add(array, other), [cell + other for cell in cells])
    check(lambda: batch.subtract(array, other), [cell - other for cell in cells])
    check(lambda: batch.scale(array, n), [cell * n for cell in cells])
    check_method(lattice, "step", cells, data.draw(st.sampled_from(lattice.ways)), n)
    check_method(lattice, "distance", cells, other, metric=metric)
    check_method(lattice, "neighbors", cells)
    check_method(lattice, "neighbors", cells, directions=lattice.sides[:2])
    check_method(lattice, "ring", cells, 2, metric=metric)
    check_method(lattice, "disk", cells, 2.5, metric=metric)
    check_method(lattice, "rotate", cells, lattice.turn * (n % 7), center=other)
    check_method(lattice, "reflect", cells, data.draw(st.sampled_from(lattice.axes)), center=other)
    if other not in cells:
        ways = [cell.direction_to(other).vector for cell in cells]
        check(lambda: batch.direction_to(array, other), ways)
        check(lambda: batch.direction_to(cells[0], other), ways[0])


@on_both_lattices
@given(data=st.data())
def test_lines_are_padded_with_their_ends(lattice, data):
    start = data.draw(lattice.cells(radius=2**62))
    ends = [start + c for c in data.draw(st.lists(lattice.cells(radius=9), min_size=1, max_size=3))]
    length = max(map(start.distance, ends)) + 1
    lines = [(start.line_to(end) + [end] * length)[:length] for end in ends]
    check(lambda: lattice.module.batch.line_to(start, ends), lines)


@given(cells=cell_lists(HEX), radius=RADII, scheme=st.sampled_from([*SCHEMES, "doubled-width"]))
def test_hex_operations(cells, radius, scheme):
    for name in ("diagonal_neighbors", "to_axial", "to_xyz"):
        check_method(HEX, name, cells)
    for name in ("wrap", "parent", "center_child"):
        check_method(HEX, name, cells, radius)
    check_method(HEX, "children", cells, 1)
    check_method(HEX, "to_offset", cells, scheme)
    q, r, s = narrowest(cells).T
    check(lambda: hex.batch.from_axial(q, r), cells)
    check(lambda: hex.batch.from_xyz(q, s, r), cells)
    expected = [hex.CubeCoord.from_offset(cell.q, cell.r, "even-q") for cell in cells]
    check(lambda: hex.batch.from_offset(q, r, "even-q"), expected)


@on_both_lattices
def test_broadcasting_and_empty_arrays(lattice):
    batch, ring = lattice.module.batch, lattice.origin.ring(1)
    table = batch.distance(np.array(ring)[:, None], ring)
    assert table.tolist() == [[a.distance(b) for b in ring] for a in ring]
    assert batch.neighbors([]).shape == (0, len(ring), len(lattice.origin))
    assert batch.distance([], lattice.origin).shape == (0,)


@on_both_lattices
@pytest.mark.parametrize(
    "shapes", [[(9001,), ()], [(700, 1), (1, 30)], [(3, 9001), (9001,)], [(1, 9001), (1,)]]
)
def test_large_arrays_are_worked_in_blocks(lattice, shapes):
    disk, random = np.array(lattice.origin.disk(9)), np.random.default_rng(0)
    a, b = (disk[random.integers(len(disk), size=shape)] for shape in shapes)
    assert np.array_equal(lattice.module.batch.subtract(a, b), a - b)
    assert np.array_equal(lattice.module.batch.distance(a, b), abs(a - b).max(axis=-1))


def test_unsigned_input():
    assert square.batch.distance(np.uint8([[0, 0]]), np.uint8([[200, 0]])).tolist() == [200]
    assert square.batch.rotate(np.uint64([[0, 5]]), 90).tolist() == [[-5, 0]]


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (OverflowError, "int64", lambda: square.batch.neighbors(np.uint64([2**63, 0]))),
        (OverflowError, "int64", lambda: square.batch.neighbors([2**63, -1])),
        (TypeError, "float", lambda: square.batch.neighbors(np.zeros(2))),
        (TypeError, "float", lambda: square.batch.neighbors([0.5, 1])),
        (TypeError, r"\(\.\.\., 3\)", lambda: hex.batch.neighbors([(1, 2)])),
        (ValueError, "must be 0", lambda: hex.batch.neighbors([(1, 1, 1)])),
        (ValueError, "must be 0", lambda: hex.batch.neighbors([(2**63 - 1, 2**63 - 1, 2)])),
        (ValueError, "must be 0", lambda: hex.batch.from_xyz(1, 1, 1)),
        (ValueError, "even", lambda: hex.batch.from_offset([0, 1], 0, "doubled-height")),
        (ValueError, "to itself", lambda: square.batch.direction_to((1, 1), [(1, 1)])),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
