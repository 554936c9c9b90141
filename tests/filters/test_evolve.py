from collections import Counter

import numpy as np
import pytest
from scipy import ndimage

from gridgeom import Grid, HexGrid, filters
from gridgeom.filters import distance_transform, evolve, weighted_sum
from gridgeom.square import SquareCoord
from tests.support import lattice_of, on_every_grid_kind, on_every_lattice, peak_bytes, random_grid


def test_life_agrees_with_scipy():
    live = start = np.random.default_rng(0).random((50, 130)) < 0.4
    for _ in range(20):
        sums = ndimage.convolve(live.astype(int), np.ones((3, 3), int), mode="wrap") - live
        live = (sums == 3) | (live & (sums == 2))
    assert np.array_equal(
        evolve(Grid(start, wrap="xy"), born={3}, survive={2, 3}, steps=20).array, live
    )


@on_every_grid_kind
def test_any_rule_agrees_with_brute_force(kind):
    random = np.random.default_rng(0)
    for turn in range(25):
        start = grid = random_grid(kind, random, [True, False])
        directions = lattice_of(grid).origin.ring(2)[::3] if turn % 2 else None
        born, survive = (
            set(random.integers(0, 12 if kind == "voxel" else 6, 3).tolist()) for _ in "bs"
        )
        for _ in range(2):
            counts = {
                c: sum(map(grid.get, grid.neighbors(c, directions=directions))) for c in grid.keys()
            }
            grid = grid.copy()
            grid[list(counts)] = [n in (survive if grid[c] else born) for c, n in counts.items()]
        assert evolve(start, born=born, survive=survive, steps=2, directions=directions) == grid


@on_every_lattice
@pytest.mark.parametrize("gap", [20, 10**40])
def test_a_set_evolves_however_far_apart_its_cells_are(lattice, gap):
    near = lattice.origin.disk(2)[::3]
    start = live = {cell + lattice.ways[1].vector * gap * k for cell in near for k in (0, 1)}
    for steps in range(3):
        assert evolve(start, born={2}, survive={0, 1, 2}, steps=steps) == live
        counts = Counter(other for cell in live for other in cell.neighbors())
        live = {c for c in {*counts, *live} if counts[c] in ({0, 1, 2} if c in live else {2})}
    assert peak_bytes(lambda: evolve(start, born={2}, survive={2})) < 10**6


def test_published_life():
    r_pentomino = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
    settled = evolve(r_pentomino, born={3}, survive={2, 3}, steps=1103)
    assert (len(settled), type(min(settled))) == (116, SquareCoord)
    assert (
        evolve([], born={3}, survive=()) == evolve([(0, 0)], born={3}, survive=(), steps=5) == set()
    )


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "born on 0", lambda: evolve({(0, 0)}, born={0}, survive=())),
        (ValueError, "at least 0", lambda: evolve({(0, 0)}, born={3}, survive=(), steps=-1)),
        (TypeError, "integer", lambda: evolve({(0, 0)}, born="3", survive="23")),
        (TypeError, "boolean", lambda: evolve(Grid([[1]]), born={3}, survive=())),
        (TypeError, "boolean", lambda: distance_transform(Grid([[1]]))),
        (
            ValueError,
            "'steps'",
            lambda: distance_transform(HexGrid([[True]], "odd-r"), metric="manhattan"),
        ),
        (TypeError, "offsets", lambda: weighted_sum(Grid([[1]]), {(0, 0), (1, 0)})),
        (TypeError, "numbers", lambda: weighted_sum(Grid([["a"]]), {"n": 1})),
        (TypeError, "numbers", lambda: weighted_sum(Grid([[1]]), {"n": "1"})),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


LIFE = {"born": {3}, "survive": {2, 3}}
GLIDER = Grid.from_text(".#....\n..#...\n###...\n......\n......\n......", wrap="xy").isin("#")


def test_a_repeating_automaton_takes_no_time():
    # A glider moves one cell in 4 steps, so it goes round 6 cells in 24. 10**12 % 24 is 16.
    assert filters.evolve(GLIDER, steps=10**12, **LIFE) == GLIDER.shift((4, 4))
    blinker = {(0, 1), (1, 1), (2, 1)}
    assert filters.evolve(blinker, steps=10**12 + 1, **LIFE) == {(1, 0), (1, 1), (1, 2)}
    assert filters.evolve({(0, 0)}, steps=10**30, **LIFE) == set()


@on_every_grid_kind
def test_skipping_cycles_gives_what_single_steps_give(kind):
    grid = state = random_grid(kind, np.random.default_rng(1), [True, False], most=4)
    for steps in range(40):
        assert filters.evolve(grid, born={1}, survive={2}, steps=steps) == state
        state = filters.evolve(state, born={1}, survive={2})
