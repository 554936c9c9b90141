import pickle
import random
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom._lattice import move_sums
from gridgeom.hex import PointyDirection
from tests.support import HEX, SQUARE, VOXEL, on_both_lattices


def visited(start, runs):
    return list(accumulate((way.vector for way, n in runs for _ in range(n)), initial=start))


@on_both_lattices
@given(data=st.data())
def test_a_walk_is_the_sequence_of_its_cells(lattice, data):
    start = data.draw(lattice.cells(radius=2**60))
    runs = data.draw(st.lists(st.tuples(st.sampled_from(lattice.ways), st.integers(0, 3))))
    cells = visited(start, runs)
    singles = [way for way, n in runs for _ in range(n)]
    for moves in (runs, singles, ",".join(way.name for way in singles)):
        walk = pickle.loads(pickle.dumps(start.walk(moves)))
        assert (walk.start, walk.end, len(walk), bool(walk)) == (start, cells[-1], len(cells), True)
        assert list(walk) == walk[:] == list(map(tuple, np.asarray(walk).tolist())) == cells
        assert (walk[-1], walk[::-2]) == (cells[-1], cells[::-2])
        assert [cell in walk for cell in start.disk(2)] == [cell in cells for cell in start.disk(2)]
        assert [walk.index(cell) for cell in cells] == [cells.index(cell) for cell in cells]
        assert walk.count(cells[-1]) == cells.count(cells[-1])
        assert walk.index(cells[-1], -1) == len(cells) - 1
        for metric in lattice.metrics:
            lengths = [start.distance(cell, metric=metric) for cell in cells]
            assert walk.distance(metric=metric) == lengths[-1]
            assert walk.max_distance(metric=metric) == pytest.approx(max(lengths))


@on_both_lattices
def test_a_long_walk_across_chunks(lattice):
    ways = random.Random(0).choices(lattice.ways, k=70_000)
    cells = visited(lattice.origin, [(way, 1) for way in ways])
    walk = lattice.origin.walk(", ".join(way.name for way in ways))
    assert (walk.end, walk[40_000]) == (cells[-1], cells[40_000])
    assert walk.max_distance() == max(map(lattice.origin.distance, cells))


def test_published_hex_walks():
    assert HEX.origin.walk("se,sw,se,sw,sw").distance() == 3
    walk = HEX.origin.walk("ne,ne,sw,sw")
    assert (walk.distance(), walk.max_distance()) == (0, 2)


@pytest.mark.parametrize("n", [2**27, 2**30, 10**12, 2**62, 10**40])
def test_runs_are_stored_as_runs(n):
    walk = SQUARE.origin.walk(f"R{3 * n},D{4 * n},U{n}")
    assert (walk.end, walk.steps, walk[3 * n + 1]) == ((3 * n, 3 * n), 8 * n, (3 * n, 1))
    assert (walk.max_distance(), walk.max_distance(metric="manhattan")) == (4 * n, 7 * n)
    assert walk.max_distance(metric="euclidean") == pytest.approx(5 * n)
    assert (n, 0) in walk
    assert f"{8 * n} steps" in repr(walk)


def encloses(cells, point):
    """By the crossings of a ray that passes through no cell's center."""
    x, y = point[0], point[1] + 0.001
    return sum(
        (a[1] < y) != (b[1] < y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in pairwise(cells)
    ) % 2  # fmt: skip


@on_both_lattices
def test_enclosed_count_agrees_with_counting(lattice):
    chance, simple = random.Random(0), 0
    for _ in range(600):
        runs = [
            (chance.choice(lattice.ways), chance.randint(0, 3)) for _ in range(chance.randint(2, 6))
        ]
        home = visited(lattice.origin, runs)[-1].line_to(lattice.origin)
        runs += [(a.direction_to(b), 1) for a, b in pairwise(home)]
        cells, walk = visited(lattice.origin, runs), lattice.origin.walk(runs)
        # Two diagonal steps that cross between cells have the same midpoint.
        midpoints = {a + b for a, b in pairwise(cells)}
        if len(set(cells)) == len(midpoints) == len(cells) - 1:
            inside = {c for c in lattice.origin.disk(walk.max_distance()) if encloses(cells, c)}
            assert walk.enclosed_count() == len(inside | set(cells))
            simple += 1
        elif len(cells) > 1:
            with pytest.raises(ValueError, match="crosses or touches"):
                walk.enclosed_count()
    assert 50 < simple < 550


def test_enclosed_count_of_huge_and_empty_loops():
    n = 10**9
    assert HEX.origin.walk([(way, n) for way in HEX.ways]).enclosed_count() == 3 * n * (n + 1) + 1
    assert SQUARE.origin.walk("R1,R1,D2,L4,U2,R2").enclosed_count() == 15
    assert SQUARE.origin.walk("").enclosed_count() == 1


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "not closed", lambda: SQUARE.origin.walk("R2").enclosed_count()),
        (ValueError, "at least 0", lambda: SQUARE.origin.walk([("n", -1)])),
        (ValueError, "copy", lambda: np.asarray(SQUARE.origin.walk("R2"), copy=False)),
        (IndexError, "no cell 3", lambda: SQUARE.origin.walk("R2")[3]),
        (TypeError, "float", lambda: SQUARE.origin.walk([("n", 1.5)])),
        (TypeError, "Pointy", lambda: HEX.origin.walk(HEX.ways, directions=PointyDirection)),
        (OverflowError, "int64", lambda: np.asarray(SQUARE.origin.step("e", 2**63).walk("R"))),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("is_fast", [False, True])
def test_the_steps_of_a_walk_are_summed_across_blocks(is_fast, monkeypatch):
    monkeypatch.setattr(move_sums, "COMPILED", is_fast)
    steps, many = VOXEL.origin._lattice.steps, 2**19 + 5
    codes = bytes([steps.index((1, -1, 1))] * many + [steps.index((0, 1, 1))] * 2)
    assert move_sums.total_offset(codes, None, steps) == (many, 2 - many, many + 2)
