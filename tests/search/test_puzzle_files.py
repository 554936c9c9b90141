import io

import pytest
from hypothesis import given, settings, strategies as st

from gridgeom import ParseError
from gridgeom.search import read_puzzle
from tests.saving import saved

ROWS = ["OTTERQZ", "SEACOWJ", "KQZJEXV", "NÉWTLBP", "VXBPKQZ"]
GRID = "\n".join(ROWS)
PHRASES, WORDS = ["otter", "sea cow", "né-wt", "walrus"], ["otter", "seacow", "néwt", "walrus"]


def read(text):
    puzzle = read_puzzle(io.StringIO(text))
    return str(puzzle.grid).split("\n"), puzzle.words


@settings(max_examples=7 * settings.default.max_examples)
@given(
    data=st.data(),
    title=st.sampled_from([[], ["Puzzle 12"], ["Water animals", ""], ["Word Search", "=" * 7]]),
    cell_sep=st.sampled_from(["", " ", ",", ";", "\t", ", ", "|"]),
    word_sep=st.sampled_from(["\n", ",", ", ", "; ", "   "]),
    divider=st.sampled_from([[""], ["-----"], ["", "Part 2:"], ["", "***", ""]]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    list_first=st.booleans(),
)
def test_layouts(data, title, cell_sep, word_sep, divider, case, list_first):
    parts = [[cell_sep.join(row) for row in ROWS], word_sep.join(map(case, PHRASES)).split("\n")]
    first, second = parts[::-1] if list_first else parts
    puzzle = read_puzzle(data.draw(saved(title + first + divider + second)))
    assert str(puzzle.grid) == GRID
    assert [word.lower() for word in puzzle.words] == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GRID, []),
        (f"{GRID}\n\nWords\nwalrus", ["walrus"]),
        (f"Hint: none\n{GRID}", []),
        (f"Puzzle 3\n{GRID}\n\n(c) 2001", []),
        (f"Level 1\n{GRID}", []),
        (f"OTTER,SEACOW\n{GRID}", ["OTTER", "SEACOW"]),
        (f"{GRID}\nWords\notter\nwalrus", ["otter", "walrus"]),
        (f"{GRID}\n\n- otter\n- sea cow\n- otter", ["otter", "seacow"]),
        (f"{GRID}\notter\nseacow", ["otter", "seacow"]),
        (f"Words:\nWALRUS\n\nGrid:\n{GRID}", ["WALRUS"]),
        (f"{GRID}\n\nOTTER\nRETTO\nSEACO", ["OTTER", "RETTO", "SEACO"]),
        (f"{GRID}\n\nWords:\nPENGUIN\nDOLPHIN\nMANATEE", ["PENGUIN", "DOLPHIN", "MANATEE"]),
    ],
)
def test_what_files_mean(text, words):
    assert read(text) == (ROWS, words)


def test_other_grids():
    assert read("XMAS") == (["XMAS"], [])
    assert read("..X.\n....\nXMAS") == (["..X.", "....", "XMAS"], [])
    assert read("ab\ncd\n\nAB") == (["ab", "cd"], ["AB"])
    assert read("aB\nCd\n\nAB") == (["aB", "Cd"], ["AB"])


@pytest.mark.parametrize("sep", ["", " ", ","])
@pytest.mark.parametrize("damaged", ["ZQZJEX", "ZQZJEXVV"])
@pytest.mark.parametrize("place", range(5))
def test_a_row_of_another_length_is_never_a_word(sep, damaged, place):
    rows = [*ROWS[:place], damaged, *ROWS[place + 1 :]]
    with pytest.raises(ParseError) as caught:
        read("\n".join(map(sep.join, rows)) + "\n\nWords:\notter")
    assert caught.value.line == place + 1


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("", 1, "no grid"),
        ("\nWords: 3", 2, "no grid"),
        (f"{GRID}\n\n{GRID}", 7, "second grid"),
        (f"{GRID}\n\n{GRID.replace('Q', 'A')}", 7, "second grid"),
        (f"{GRID}\n\nAAAAAAB\nAAAAAAC", 7, "second grid"),
        ("XMAS\nSAMS\n\nXMAS\nSAMS", 4, "second grid"),
        (f"{GRID}\nKQ3JE\nZZZZZZZ", 6, "row of the grid"),
        ("2\n2 2\nab\ncd\n3 3\nefg\nhij\nklm", 3, "second grid"),
        (f"Find the words\nin this grid\n\n{GRID}", 2, "word or other text"),
        (f"{GRID}\n\notter\n\nGood luck", 9, "word or other text"),
        (f"{GRID}\n\notter\nThey may run in any one\nof eight ways.", 8, "word or other text"),
        (f"{GRID}\nJJJ", 6, "row of the grid"),
        ("Q" * 50 + "\n" + "\n".join(["XMAS" * 25] * 3), 1, "second grid"),
        (f"Animals\notter\nseacow\n\n{GRID}", 1, "word or other text"),
        (f"whale\nwalrus\n\n{GRID}\n\notter", 1, "word or other text"),
        (f"{GRID}\nSEACOWJ\nOTTER", 6, "row of the grid or a word"),
    ],
)
def test_what_is_refused(text, line, message):
    with pytest.raises(ParseError, match=message) as caught:
        read(text)
    assert caught.value.line == line


MARKERS = [
    "{n} {}",
    "{n}.{}",
    "{n}. {}",
    "{n}) {}",
    "{} (5)",
    "- [ ] {}",
    "[x] {}",
    "___ {}",
    "● {}",
]
MARKERS += ["“{}”", "\uf0b7\t{}", "Find: {}", "* {}", "({n}) {}"]


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("between", ["\n", "   "])
def test_list_markers_are_stripped(marker, between):
    words = ["otter", "shark", "whale"]
    listed = between.join(marker.format(word, n=n) for n, word in enumerate(words, start=1))
    if between == "\n" or ":" not in marker:
        assert read(f"{GRID}\n\n{listed}") == (ROWS, words)
    assert read(f"{GRID}\n\n{marker.format('walrus', n=1)}") == (ROWS, ["walrus"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{GRID}\n\nFind: otter, walrus", ["otter", "walrus"]),
        (f"{GRID}\n\nAnimals: otter, walrus", ["otter", "walrus"]),
        (f"{GRID}\n\n1. otter 2. walrus", ["otter", "walrus"]),
        (f"{GRID}\n\nOTTER SEACOW", ["OTTER", "SEACOW"]),
        (f"{GRID}\n\nSEA COW", ["SEACOW"]),
        (f"Animals\nFind the hidden words.\n{GRID}", []),
        (f"Animals\nFind the hidden words.\n\n{GRID}\n\notter", ["otter"]),
    ],
)
def test_labels_lines_of_words_and_instructions(text, words):
    assert read(text) == (ROWS, words)


@pytest.mark.parametrize("listed", ["otter\nR2 D2", "otter\n\nClue: walrus", "Words:\n7up"])
def test_a_line_that_gives_no_word_is_not_lost_silently(listed):
    with pytest.raises(ParseError, match=f"line {7 + listed.count(chr(10))}.*'#'"):
        read(f"{GRID}\n\n{listed}")
    *before, last = listed.split("\n")
    assert read("\n".join([GRID, "", *before, f"# {last}"]))[1] == ["otter"] * ("otter" in before)


def test_a_stray_accent_in_the_list_does_not_stop_the_reading():
    puzzle = read_puzzle(io.StringIO("CATS\nOXQZ\nWJKV\n\nWords:\nCAT \u0300\nCOW\n"))
    assert puzzle.grid.to_text() == "CATS\nOXQZ\nWJKV"
    assert "COW" in puzzle.words


@pytest.mark.parametrize("is_list_first", [True, False])
def test_an_instruction_on_two_lines_gives_no_word(is_list_first):
    parts = ["- otter\n- sea cow", GRID][:: 1 if is_list_first else -1]
    text = "\n\n".join(["Look for the animals that are hidden in the\nsquare below.", *parts])
    assert read(text) == (ROWS, ["otter", "seacow"])


def test_a_word_that_the_grid_lacks_needs_only_a_heading():
    assert read(f"{GRID}\n\notter\n\nWords:\nsea lion")[1] == ["otter", "sealion"]
    assert read(f"Words:\nwhale\notter\n\n{GRID}")[1] == ["whale", "otter"]
