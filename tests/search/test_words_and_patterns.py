import pickle
from itertools import product
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid, HexGrid
from gridgeom.search import (
    Pattern,
    _bit_loops,
    _shift_and,
    _trie,
    count_pattern,
    count_word,
    find_pattern,
    find_word,
    find_words,
    report,
)
from tests.search.loops import with_every_kind_of_loop
from tests.support import (
    HEX,
    grids_of,
    lattice_of,
    moved,
    on_every_plane_kind,
    peak_bytes,
    random_grid,
    ways_of,
)

AB = st.sampled_from("ab")
# Enough words to be searched for all at once.
MANY = ["".join(word) for length in (1, 2, 3) for word in product("ab", repeat=length)] + ["aabba"]


def naive(grid, shapes, values):
    """The sets of cells that any of the shapes covers with these values."""
    found, held = set(), dict(grid.items())
    for start in grid.find_all(values[0]):
        for shape in shapes:
            cells = [moved(grid, start, offset) for offset in shape]
            if [held.get(cell) for cell in cells] == list(values) and len(set(cells)) == len(cells):
                found.add(frozenset(cells))
    return found


def check_word(grid, word, matches, ways=None):
    lines = [[way.vector * k for k in range(len(word))] for way in ways or ways_of(grid)]
    expected = naive(grid, lines, word)
    assert {frozenset(match.cells) for match in matches} == expected
    assert len(matches) == count_word(grid, word, directions=ways) == len(expected)
    assert matches.starts.tolist() == [list(match.start) for match in matches]
    assert sorted(matches, key=lambda match: grid.ij(match.start)) == matches
    for match in matches:
        assert match.cells == grid.ray_coords(match.start, match.direction)[: len(word)]
        assert [grid[cell] for cell in match.cells] == list(word)


@on_every_plane_kind
@given(data=st.data(), word=st.text("ab", min_size=1, max_size=5))
def test_words_agree_with_a_naive_search(kind, data, word):
    grid = data.draw(grids_of(kind, AB))
    ways = data.draw(st.none() | st.lists(st.sampled_from(ways_of(grid)), min_size=1))
    matches = find_word(grid, word, directions=ways)
    check_word(grid, word, matches, ways)
    assert find_words(grid, [*MANY, word], directions=ways)[word] == matches


@on_every_plane_kind
@pytest.mark.parametrize("wrap", [None, "xy"])
@pytest.mark.parametrize(
    ("shape", "tile_cells"),
    [
        ((4, 62), 9999),
        ((4, 64), 9999),
        ((18, 66), 1800),
        ((18, 66), 1),
        ((2, 130), 300),
        ((70, 2), 9),
    ],
)
def test_across_machine_words_and_tiles(kind, wrap, shape, tile_cells):
    array = np.random.default_rng(tile_cells).choice(["a", "b"], shape)
    grid = Grid(array, wrap=wrap) if kind == "square" else HexGrid(array, kind, wrap=wrap)
    with (
        mock.patch.object(_shift_and, "_TILE_CELLS", tile_cells),
        mock.patch.object(_trie, "_TILE_CELLS", tile_cells),
    ):
        matches = find_word(grid, "aabba")
        check_word(grid, "aabba", matches)
        assert find_words(grid, MANY)["aabba"] == matches


@on_every_plane_kind
@pytest.mark.parametrize("wrap", [None, "x", "y", "xy"])
def test_words_about_as_long_as_the_longest_line(kind, wrap):
    array = np.full((4, 6), "a")
    grid = Grid(array, wrap=wrap) if kind == "square" else HexGrid(array, kind, wrap=wrap)
    for length in range(5, 15):
        check_word(grid, "a" * length, find_word(grid, "a" * length))


def test_words_longer_than_a_machine_word():
    grid = Grid(np.random.default_rng(0).integers(0, 256, (140, 150), dtype=np.uint8))
    for way in ways_of(grid):
        start = (75, 70) - way.vector * 65
        word = grid.ray(start, way)[:131].tobytes()
        assert [(m.start, m.direction) for m in find_word(grid, word)] == [(start, way)]
        assert count_word(grid, word) == 1


@on_every_plane_kind
@given(data=st.data(), rotate=st.booleans(), reflect=st.booleans())
def test_patterns_agree_with_a_naive_search(kind, data, rotate, reflect):
    grid = data.draw(grids_of(kind, AB))
    lattice = lattice_of(grid)
    cells = data.draw(st.dictionaries(lattice.cells(radius=2), AB, min_size=1, max_size=3))
    shapes = [[cell - next(iter(cells)) for cell in cells]]
    if reflect:
        shapes.append([cell.reflect("y" if kind == "square" else "-q") for cell in shapes[0]])
    if rotate:
        angles = range(0, 360, lattice.turn)
        shapes = [[cell.rotate(angle) for cell in shape] for shape in shapes for angle in angles]
    expected = naive(grid, shapes, list(cells.values()))
    pattern, options = Pattern.from_cells(cells), {"rotate": rotate, "reflect": reflect}
    matches = find_pattern(grid, pattern, **options)
    assert {frozenset(match.cells) for match in matches} == expected
    assert len(matches) == count_pattern(grid, pattern, **options) == len(expected)


def test_wildcards_need_a_cell():
    cross = Pattern.from_text("\nM?S\n?A?\nM?S\n")
    assert count_pattern(Grid.from_text("SxS\nxAx\nMxM"), cross, rotate=True, reflect=True) == 1
    assert count_pattern(Grid.from_text("MxS\nxAx\nSxM"), cross, rotate=True) == 0
    assert count_pattern(Grid.from_text("aa"), Pattern.from_text("?a")) == 1
    assert count_pattern(Grid.from_text("a?"), Pattern.from_text("?", wildcard=None)) == 1
    assert count_pattern(Grid.from_text("ab\ncd"), Pattern.from_text(" b\nc", wildcard=" ")) == 1


def test_known_faults():
    assert count_word(Grid.from_text("XSAM"), "XMAS") == 0
    assert count_word(Grid.from_text("XSAM", wrap="x"), "XMAS") == 1
    assert [count_word(Grid.from_text("ANA"), word) for word in ("ANA", "N")] == [1, 1]
    assert count_word(Grid.from_text("AB", wrap="x"), "ABA") == 0


@pytest.mark.parametrize(
    ("array", "word", "exact", "folded"),
    [
        ([[*"éTÉt"]], "e\u0301T", 1, 3),
        ([[*"ЖаЖА"]], "Жа", 2, 3),
        ([["\u0161", "a", "b"]], "aa", 0, 0),
        ([[*"ab"]], "aЖ", 0, 0),
        ([[*"σaΣ"]], "aς", 0, 2),
        ([["q\u0301", "a", "Q\u0301"]], "q\u0301a", 1, 2),
        ([["qu", "i", "QU"]], ["qu", "i"], 1, 2),
        (np.uint8([[*b"aBAb"]]), b"aB", 1, 3),
        (np.uint8([[44, 1]]), [300, 1], 0, 0),
        (np.array([[b"a", b"B", b"A"]]), b"aB", 1, 2),
        ([[300, -1, 300]], np.array([300, -1]), 2, 2),
        ([[0.5, 1.0]], (0.5, 1), 1, 1),
        ([[None, "a", 1]], [None, "a"], 1, 1),
    ],
)
def test_cell_types_and_case(array, word, exact, folded):
    grid = Grid(array)
    symbols = list(dict.fromkeys(grid.values()))[:2]
    others = [tuple(each) for each in product(symbols, repeat=4)]
    key = tuple(word) if isinstance(word, (list, np.ndarray)) else word
    for ignore_case, expected in [(False, exact), (True, folded)]:
        assert count_word(grid, word, ignore_case=ignore_case) == expected
        assert len(find_words(grid, [key, *others], ignore_case=ignore_case)[key]) == expected


def test_a_write_shows_in_the_next_search():
    grid = Grid.from_text("ab")
    assert count_word(grid, "ab") == 1
    grid.array[0, 1] = "c"
    assert count_word(grid, "ab") == 0


def test_a_memory_map_is_read_in_tiles(tmp_path):
    shape = 6000, 6000
    written = np.memmap(tmp_path / "cells", np.uint8, "w+", shape=shape)
    written[::3] = np.tile(np.frombuffer(b"XMAS", np.uint8), 1500)
    written.flush()
    grid, counts = Grid(np.memmap(tmp_path / "cells", np.uint8, "r", shape=shape)), []
    pair = Pattern.from_cells({(0, 0): ord("X"), (0, 3): ord("X")})
    assert count_pattern(grid, pair) == 1999 * 1500
    assert peak_bytes(lambda: counts.append(count_word(grid, b"XMAS"))) < written.size / 4
    assert counts == [2000 * 1500]


def test_matches_are_ordinary_sequences():
    grid = Grid.from_text("ababab")
    matches = find_word(grid, "ab")
    assert pickle.loads(pickle.dumps(matches)) == matches[:] == list(matches)
    assert matches != "ab"
    assert (len(set(matches)), matches[-1].start) == (5, (4, 0))
    assert repr(matches).endswith("... 2 more])")
    pattern = Pattern.from_text("a\n?")
    assert repr(pattern) == "<Pattern {(0, 0): 'a'}>"
    column = Grid.from_text("a\nb")
    assert report(column, {"top": find_pattern(column, pattern)}).startswith(
        "top: (0, 0) to (0, 0)\n"
    )


TEXT, HEXES = Grid.from_text("ab"), HexGrid.hexagon(1)


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "one letter", lambda: count_word(TEXT, "")),
        (ValueError, "one cell", lambda: Pattern.from_cells({})),
        (ValueError, "no cells", lambda: Pattern.from_text("\n")),
        (ValueError, "only wildcards", lambda: Pattern.from_text("??")),
        (ValueError, "wildcards", lambda: Pattern.from_text("ab\na")),
        (ValueError, "one character", lambda: Pattern.from_text("a", wildcard="??")),
        (TypeError, "numbers", lambda: count_word(HEXES, "ab")),
        (TypeError, "text", lambda: count_word(TEXT, b"ab")),
        (TypeError, "a Grid", lambda: count_word(TEXT.array, "ab")),
        (TypeError, "collection", lambda: find_words(TEXT, "ab")),
        (TypeError, "collection", lambda: Pattern.from_cells({1: "a"})),
        (TypeError, "Pattern", lambda: count_pattern(TEXT, "ab")),
        (
            TypeError,
            "SquareCoord",
            lambda: count_pattern(TEXT, Pattern.from_cells({HEX.origin: 1})),
        ),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("text", "word", "options"),
    [
        ("STRASSE", "straße", {"ignore_case": True}),
        ("straße", "STRASSE", {"ignore_case": True}),
        ("STRAẞE", "straße", {"ignore_case": True}),
        ("KIZ", "kız", {"ignore_case": True}),
        ("DİL", "dil", {"ignore_case": True}),
        ("ETE", "été", {"ignore_case": True, "ignore_accents": True}),
        ("ΓΑΤΑ", "γάτα", {"ignore_case": True, "ignore_accents": True}),
        ("coeur", "cœur", {"ignore_accents": True}),
        ("Łódź", "Lodz", {"ignore_accents": True}),
    ],
)
def test_case_and_accents_in_other_languages(text, word, options):
    grid = Grid.from_text(text)
    assert (count_word(grid, word), count_word(grid, word, **options)) == (0, 1)
    assert find_words(grid, [*MANY, word], **options)[word][0].cells == list(grid)


def test_spellings_of_different_lengths_are_one_sequence():
    matches = find_word(Grid.from_text("MASS\nMAß."), "maß", ignore_case=True, directions="e")
    assert [len(match.cells) for match in matches] == [4, 3]
    assert matches.starts.tolist() == [[0, 0], [0, 1]]
    assert count_pattern(Grid.from_text("É"), Pattern.from_text("E"), ignore_accents=True) == 1


@on_every_plane_kind
def test_words_along_any_offset(kind):
    random = np.random.default_rng(0)
    for _ in range(30):
        grid = random_grid(kind, random, ["a", "b"], most=12)
        near = lattice_of(grid).origin.ring(2)
        offsets = [near[k] for k in random.choice(len(near), 4, replace=False)]
        expected = naive(grid, [[offset * k for k in range(3)] for offset in offsets], "aab")
        for matches in (
            find_word(grid, "aab", directions=offsets),
            find_words(grid, MANY, directions=offsets)["aab"],
        ):
            assert sorted(map(sorted, (m.cells for m in matches))) == sorted(map(sorted, expected))
            assert all(match.direction in offsets for match in matches)


def test_a_long_word_takes_little_memory():
    cells = np.random.default_rng(0).integers(65, 91, (2000, 2000), dtype=np.uint8)
    word, counts = cells.diagonal()[:800].tobytes(), []
    assert peak_bytes(lambda: counts.append(count_word(Grid(cells), word))) < 3 * cells.size
    assert counts == [1]


@on_every_plane_kind
@with_every_kind_of_loop
@pytest.mark.parametrize("shape", [(1, 70), (9, 41), (41, 9), (17, 17)])
@pytest.mark.parametrize("last", ["b", "\u0161"])
def test_every_kind_of_loop_searches_every_cell(kind, shape, last, loops, monkeypatch):
    """The last cell may be too large for a byte, and its low byte is an ``a``."""
    random = np.random.default_rng(1)
    array = np.ma.masked_array(random.choice(["a", "b"], shape), random.random(shape) < 0.1)
    array[-1, -1] = last
    grid = Grid(array) if kind == "square" else HexGrid(array, kind)
    for name, loop in loops._asdict().items():
        monkeypatch.setattr(_bit_loops, name, loop)
    check_word(grid, "aabab", find_word(grid, "aabab"))
    assert count_word(grid, "a") == np.sum(array == "a")


def test_a_grid_of_one_letter_fills_every_counter():
    # Each of 4 axes has a match at every cell that is 3 or more steps from the edge ahead.
    assert count_word(Grid.full(300, 300, "a"), "aaaa") == 2 * 300 * 297 + 2 * 297**2


@on_every_plane_kind
@pytest.mark.parametrize("wrap", [None, "x", "y", "xy"])
@pytest.mark.parametrize("tile_cells", [1, 1 << 21])
def test_a_word_of_several_parts_among_missing_cells(kind, wrap, tile_cells, monkeypatch):
    monkeypatch.setattr(_shift_and, "_TILE_CELLS", tile_cells)
    random = np.random.default_rng(2)
    letters = random.choice(["a", "b"], (70, 70), p=[0.985, 0.015])
    array = np.ma.masked_array(letters, random.random(letters.shape) < 0.005)
    grid = Grid(array, wrap=wrap) if kind == "square" else HexGrid(array, kind, wrap=wrap)
    word = "b" + "a" * 62
    lines = [[way.vector * k for k in range(len(word))] for way in ways_of(grid)]
    expected = naive(grid, lines, word)
    assert expected
    assert {frozenset(match.cells) for match in find_word(grid, word)} == expected


@pytest.mark.parametrize(("shape", "side"), [((900, 900), 60), ((60, 12000), 20)])
def test_a_large_pattern_of_many_values_takes_little_memory(shape, side):
    cells = np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8)
    cells[:4, :side] = 0
    pattern = Pattern.from_cells(Grid(cells[:side, :side]).items())
    counts = []

    def search():
        counts.append(count_pattern(Grid(cells), pattern, rotate=True, reflect=True))

    assert peak_bytes(search) < 15_000_000
    assert counts == [1]
