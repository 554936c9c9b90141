"""The fast paths for whole grids give exactly what the general ones give."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridgeom import Grid, ParseError, filters, hex, regions, search, square
from gridgeom._arrays import bits
from gridgeom._layouts import binning, raster
from gridgeom._text import numbers, table
from gridgeom.filters import _evolve, _weighted
from gridgeom.regions import _measure, _runs
from gridgeom.search import _trie
from tests.support import on_every_grid_kind, on_every_plane_kind, random_grid

HEXES = [
    hex.Layout("flat", size=(2, -3), origin=(1, 5)),
    hex.Layout("pointy", size=(3**-0.5, 2 / 3)),
]


def assert_both_ways_agree(work, *modules):
    found = []
    for is_fast in (False, True):
        with pytest.MonkeyPatch.context() as patch:
            for module in modules:
                patch.setattr(module, "COMPILED", is_fast)
            found.append(work())
    np.testing.assert_equal(*found)


def contents(grid):
    return grid.array, grid.mask, grid.origin


@on_every_grid_kind
def test_weighted_sums(kind):
    random = np.random.default_rng(0)
    for count in range(24):
        grid = random_grid(kind, random, [*random.random(50), np.inf], most=14)
        near = (grid.origin * 0).disk(1 + count % 4)
        weights = {near[k]: random.random() for k in random.integers(len(near), size=count)}
        weights |= {near[-1] * 10**20: 2.0} if count % 5 == 1 else {}
        fill = [0, 0.1, np.inf][count % 3]

        def work(grid=grid, weights=weights, fill=fill):
            return filters.weighted_sum(grid, weights, fill=fill).array

        assert_both_ways_agree(work, _weighted)


@pytest.mark.parametrize("count", [1, 2, 3, 7, 15, 16, 31, 32, 47, 48])
def test_the_adders_count_any_number_of_neighbors(count):
    random = np.random.default_rng(count)
    offsets = square.SquareCoord(0, 0).disk(3)
    offsets = [offset for offset in offsets if any(offset)][:count]
    # The live cells grow denser down the grid, so that every count turns up.
    live = Grid(random.random((130, 140)) < np.linspace(-0.1, 1.1, 130)[:, None], wrap="x")
    born, survive = set(range(0, 49, 2)), set(range(0, 49, 3))
    found = filters.evolve(live, born=born, survive=survive, directions=offsets)
    assert np.array_equal(found.array, _evolve._by_counts(live, born, survive, 1, offsets))


@on_every_grid_kind
@pytest.mark.parametrize("choices", [[True, False], [True] * 200 + [False], range(99)])
def test_labels_and_measures(kind, choices):
    random = np.random.default_rng(0)
    for _ in range(4):
        grid = random_grid(kind, random, choices, most=30)
        assert regions.label(grid) == regions.label(grid + 0)
        assert_both_ways_agree(
            lambda grid=grid: (regions.label(grid).array, regions.measure(grid)), _runs, _measure
        )


@on_every_grid_kind
def test_the_bits_of_a_window(kind, monkeypatch):
    monkeypatch.setattr(bits, "_MANY_CELLS", 0)
    monkeypatch.setattr(bits, "_MANY_ROWS", 0)
    random = np.random.default_rng(0)
    for _ in range(5):
        frame = random_grid(kind, random, [0], most=40)._frame
        for window, _ in (pair for step in frame.lattice.steps for pair in frame.overlaps(step)):
            flags = np.zeros(frame.shape, dtype=bool)
            flags[window] = True
            assert np.array_equal(bits.pack_window(frame.shape, window), bits.pack(flags))


@pytest.mark.parametrize("shape", [(5, 128), (3, 4, 64)])
def test_the_bits_of_a_window_on_rows_of_whole_words(shape):
    window, flags = np.s_[:2, 1::2, 3:-1:2][-len(shape) :], np.zeros(shape, dtype=bool)
    flags[window] = True
    assert np.array_equal(bits.pack_window(shape, window), bits.pack(flags))


def test_labels_of_wide_gaps():
    mask = np.repeat(np.random.default_rng(0).random((6, 20)) < 0.5, 75, axis=1)
    labels = regions.label(Grid(mask, mask=mask)).array
    assert np.array_equal(labels >= 0, mask)
    assert_both_ways_agree(lambda: regions.label(Grid(mask, mask=mask)).array, _runs)


@on_every_plane_kind
@pytest.mark.parametrize("choices", [["a", "b"], ["a", "b", "ab"]])
def test_many_words(kind, choices, monkeypatch):
    monkeypatch.setattr(_trie, "_BATCH", 5)
    random = np.random.default_rng(0)
    words = ["".join(random.choice(["a", "b"], random.integers(1, 11))) for _ in range(30)]
    for _ in range(3):
        grid = random_grid(kind, random, choices, most=12)

        def work(grid=grid):
            return [each.starts for each in search.find_words(grid, words).values()]

        assert_both_ways_agree(work, _trie)


@pytest.mark.parametrize(
    "layout", [square.Layout(), square.Layout(basis=((2, 1), (-2, 1))), *HEXES]
)
@pytest.mark.parametrize("contain", ["center", "overlap", "full"])
def test_one_polygon(layout, contain, monkeypatch):
    monkeypatch.setattr(raster, "_CELLS_PER_CROSSING", 10**9)
    random = np.random.default_rng(0)
    for reach in [1, 1, 2, 3, 8, 20, 300] * 2:
        # Halves put many corners and sides right on centers.
        ring = random.integers(-reach, reach + 1, (random.integers(4, 9), 2)) / 2
        ring += random.integers(-999, 999, 2)
        assert_both_ways_agree(
            lambda ring=ring: contents(layout.cells_in(ring, contain=contain)), raster
        )


@pytest.mark.parametrize("layout", HEXES)
def test_points_in_hexes(layout):
    random, cells = np.random.default_rng(0), hex.CubeCoord(0, 0, 0).disk(3)
    corners = layout.corners(cells)
    on_borders = np.concatenate([corners, (corners + np.roll(corners, 1, axis=1)) / 2])
    # The fast path's reach ends at 2**27 cells each way.
    ends = [
        np.stack(layout._embedding.at(*random.choice([-k, k], (2, 50))), -1)
        for k in (2**27 - 1, 2**29)
    ]
    for points in (on_borders, *ends, random.normal(size=(300, 2)) * 9, np.float32([[1.1, -7]])):
        assert_both_ways_agree(lambda points=points: layout.bin(points), binning)
    assert_both_ways_agree(lambda: contents(layout.bin_grid(on_borders)), binning)


PLAIN = st.integers(-300, 300).map(str) | st.sampled_from(["0", "-0", "+7", "007", "-9999", " 5 "])
ODD = st.sampled_from(
    [
        *["", " ", "-", "1-2", "+-1", "1 2", "1_0", "0x1", "#", "nan", "inf", '"3"', "1,5", "\t4"],
        *["1.", ".5", ".", "1.0", "1e2", "1E-400", "1e", "e5", "7e4", "1e39", "1e999", "-9999.0"],
        *[str(2**63 - 1), str(2**63), str(10**18 - 1), "0" * 30, "0.1234567890123456789012"],
    ]
)


@st.composite
def tables(draw):
    cells = draw(st.sampled_from([PLAIN, PLAIN | st.floats(-9, 9).map(repr)]))
    width, height = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    rows = [[draw(cells) for _ in range(width)] for _ in range(height)]
    if draw(st.booleans()):
        rows[draw(st.integers(0, height - 1))][draw(st.integers(0, width - 1))] = draw(ODD)
    text = "\n".join(map(draw(st.sampled_from([",", ", ", ";", "\t", " "])).join, rows))
    return draw(st.sampled_from(["", "", "Heights\n"])) + text


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("dtype", [int, "u1", "u8", ">i2", float, "f2", "f4"])
@settings(max_examples=2 * settings.default.max_examples)
@given(text=tables(), missing=st.sampled_from([None, None, -9999, 0, 0.5, "7", "NA", np.nan]))
def test_plain_numbers(dtype, text, missing):
    def read():
        try:
            grid = Grid.from_text(text, dtype=dtype, missing=missing)
        except (ParseError, ValueError) as error:
            return str(error)
        return grid.array.dtype, grid.array.shape, grid.array.tobytes(), grid.mask.tolist()

    fast = read()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "plain_numbers", lambda *_: None)
        assert fast == read()


def test_plain_numbers_do_take_the_fast_path(monkeypatch):
    monkeypatch.delattr(numbers.Table, "to_array")
    grid = Grid.from_text("Heights\n1, -9\n3, 4", dtype=int, missing=-9)
    assert dict(grid) == {(0, 0): 1, (0, 1): 3, (1, 1): 4}
