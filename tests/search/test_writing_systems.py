"""Words in many scripts, and in cells that hold more than one character."""

import io

import numpy as np
import pytest
from hypothesis import given, strategies as st

from gridgeom import Grid
from gridgeom.search import count_word, find_word, find_words, read_puzzle
from tests.support import grids_of, moved, on_every_plane_kind, python, ways_of


@pytest.mark.parametrize(
    ("word", "cells", "options"),
    [
        ("पक्षी", ["प", "क्षी"], {}),
        ("पक्षी", ["प", "क्", "षी"], {}),
        ("पक्षी", list("पक्षी"), {}),
        ("น้ำตา", ["น้ำ", "ต", "า"], {}),
        ("QUIZ", ["QU", "I", "Z"], {}),
        ("quiz", ["Qu", "I", "Z"], {"ignore_case": True}),
        (b"QUIZ", [b"QU", b"I", b"Z"], {}),
        ("לחם", list("לחמ"), {"ignore_case": True}),
        ("fis" + "s" * 11, list("ﬁ" + "ß" * 6), {"ignore_case": True}),
        ("باب", ["\ufe91", "\ufe8e", "\ufe8f"], {"ignore_case": True}),
        ("\ufe91\ufefc", list("بلا"), {"ignore_accents": True}),
        ("aether", list("æthér"), {"ignore_accents": True}),
    ],
)
def test_a_word_matches_where_the_cells_spell_it(word, cells, options):
    grid = Grid([cells])
    assert count_word(grid, word, **options) == 1
    assert find_word(grid, word, **options)[0].cells == list(grid)


def test_a_word_takes_whole_cells():
    assert count_word(Grid([["QU", "I", "Z"]]), "UIZ") == count_word(Grid([["I", "QU"]]), "IQ") == 0
    assert count_word(Grid([["QU", "I"]]), ["Q", "U", "I"]) == 0


@on_every_plane_kind
@given(data=st.data(), words=st.lists(st.text("ab", min_size=1, max_size=5), min_size=1))
def test_divided_words_agree_with_reading_every_line(kind, data, words):
    grid = data.draw(grids_of(kind, st.sampled_from(["a", "b", "ab", "aa", "bab"]), max_side=4))
    spelled = {}
    for start in grid:
        for way in ways_of(grid):
            cells, cell = [], start
            while cell is not None and cell not in cells and len(cells) < 5:
                cells.append(cell)
                spelled.setdefault("".join(grid[cells]), set()).add(frozenset(cells))
                cell = moved(grid, cell, way.vector)
    for word, matches in find_words(grid, words).items():
        assert len(matches) == count_word(grid, word) == len(spelled.get(word, ()))
        assert {frozenset(match.cells) for match in matches} == spelled.get(word, set())
        assert all("".join(grid[match.cells]) == word for match in matches)


def test_divisions_are_never_listed():
    # Cells of one and of two letters can divide this word in about 10**31 ways.
    grid = Grid(np.array([["a", "aa"] * 50]))
    assert [len(match.cells) for match in find_word(grid, "a" * 150)] == [100]


@pytest.mark.parametrize(
    ("rows", "listed", "words"),
    [
        (["प क्षी म", "प त्र ल", "चि त्र क"], "पक्षी\nचित्र\nपत्र", ["पक्षी", "चित्र", "पत्र"]),
        (["ಪ ಕ್ಷಿ ಮ", "ಪ ತ್ರ ಲ", "ಚಿ ತ್ರ ಕ"], "ಪಕ್ಷಿ\nಚಿತ್ರ\nಪತ್ರ", ["ಪಕ್ಷಿ", "ಚಿತ್ರ", "ಪತ್ರ"]),
        (["ね こ あ", "い ぬ か", "さ る た"], "ねこ、いぬ、さる", ["ねこ", "いぬ", "さる"]),
        (["ق م ر", "ش م س", "ب ح ر"], "قمر، شمس، بحر", ["قمر", "شمس", "بحر"]),
    ],
)
def test_puzzles_in_other_scripts(rows, listed, words):
    puzzle = read_puzzle(io.StringIO("\n".join([*rows, "", listed])))
    assert puzzle.grid.array.tolist() == [row.split() for row in rows]
    assert puzzle.grid == Grid.from_text("\n".join(rows))
    assert puzzle.words == words
    assert all(find_words(puzzle.grid, words).values())


def test_ascii_text_does_not_import_regex():
    code = "import gridgeom, sys; print(gridgeom.Grid.from_text('a b'), 'regex' in sys.modules)"
    assert python("-c", code) == (0, "ab False\n", "")
