import io
import math
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image

from gridgeom import Grid, HexGrid, ParseError, read_text, split_blocks
from tests.saving import saved, separated, tables
from tests.support import SCHEMES, grids_of, on_every_plane_kind

COMMAS = {"sep": ",", "dtype": int, "fill": 0}
LETTERS = st.sampled_from([*"abXY7éÅßЖ中", "q\u0301", "कि"])


@settings(max_examples=5 * settings.default.max_examples)
@given(rows=tables(LETTERS), data=st.data())
def test_letters_in_every_form(rows, data):
    spaces = " " * data.draw(st.integers(0, 2))
    packed = st.just(["".join(row) + spaces for row in rows])
    lines = data.draw(packed | separated(rows) if len(rows[0]) > 1 else packed)
    assert Grid.read(data.draw(saved(lines))).array.tolist() == rows


@settings(max_examples=4 * settings.default.max_examples)
@given(data=st.data(), dtype=st.sampled_from([int, float]))
def test_numbers_in_every_form(data, dtype):
    numbers = st.integers(-(2**63), 2**63 - 1) if dtype is int else st.floats(allow_nan=False)
    rows = data.draw(tables(numbers, least=2))
    lines = data.draw(separated(rows))
    file = data.draw(saved(lines))
    # This is just how pandas writes a last column of NaN.
    if dtype is float and lines[0][-1] in ",;\t" and " " not in "".join(lines):
        with pytest.raises(ParseError, match="cells or a margin"):
            Grid.read(file, dtype=dtype)
        return
    grid = Grid.read(file, dtype=dtype)
    assert (grid.array.dtype, grid.array.tolist()) == (np.dtype(dtype), rows)


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("ab\r\ncd\r\n\r\n", {}, ["ab", "cd"]),
        ("# #\n# #\n###", {}, ["# #", "# #", "###"]),
        ("#####\n#   #\n     \n#####", {}, ["#####", "#   #", "     ", "#####"]),
        ("###   \n#     \n###", {}, ["###", "#  ", "###"]),
        (".|.\n-|7\nL|J", {}, [".|.", "-|7", "L|J"]),
        ("F-7\n|.|\nL-J", {}, ["F-7", "|.|", "L-J"]),
        ("\tab\t\n\tcd", {}, ["ab", "cd"]),
        ("# . #\n. . #", {}, ["#.#", "..#"]),
        ("#,.\n.,#", {}, ["#.", ".#"]),
        ("#\t.\n.\t#", {}, ["#.", ".#"]),
        ("|a|b|\n|c|d|", {}, ["ab", "cd"]),
        ("a b\nc d", {"sep": ""}, ["a b", "c d"]),
        ("a b,c\nd,e", {"sep": ","}, [["a b", "c"], "de"]),
        ("sep=;\na;b\nc;d", {}, ["ab", "cd"]),
        (",,\n,a,b\n,c,d\n,,", {}, ["ab", "cd"]),
        ('"a"\n"b"', {}, ["a", "b"]),
        ('a\n" "', {}, ["a", " "]),
        ('",",""""\n" ",a', {}, [',"', " a"]),
        ("a\u00a0b\u200b\nc d\x1a", {}, ["ab", "cd"]),
        ("🇳🇴👍🏽\n👩‍🚀a", {}, [["🇳🇴", "👍🏽"], ["👩‍🚀", "a"]]),
        ("abc\nd", {"fill": "."}, ["abc", "d.."]),
        ("a,,c\nd", {"fill": "."}, ["a.c", "d.."]),
        ("123\n456", {"dtype": int}, [[1, 2, 3], [4, 5, 6]]),
        ("  12 \n  45", {"dtype": float}, [[1, 2], [4, 5]]),
        ("08 02 -22", {"dtype": int}, [[8, 2, -22]]),
        ("-1\n−20", {"dtype": int}, [[-1], [-20]]),
        ("12\n34", {"dtype": int, "sep": " "}, [[12], [34]]),
        ("1e3 .5 inf", {"dtype": float}, [[1000, 0.5, math.inf]]),
        ("01\n10", {"dtype": bool}, [[False, True], [True, False]]),
        ("10 20\n30", {"dtype": int, "fill": 0}, [[10, 20], [30, 0]]),
        ("#,#,#\n#,,#\n#,#,#", {"fill": "."}, ["###", "#.#", "###"]),
        ("#;#;#\n#;;#\n#;#;#", {"fill": "."}, ["###", "#.#", "###"]),
        (",1,2\n,3,4", COMMAS | {"literal": True}, [[0, 1, 2], [0, 3, 4]]),
        (",,\n,5,\n,,\n", COMMAS | {"literal": True}, [[0, 0, 0], [0, 5, 0], [0, 0, 0]]),
        ("1\t2\n\t\n3\t4", {"sep": "\t", "dtype": int, "fill": 0}, [[1, 2], [0, 0], [3, 4]]),
        ("1\t2\n\t\n3\t4", {"dtype": int, "fill": 0}, [[1, 2], [0, 0], [3, 4]]),
        ("#####\n     \n#####", {}, ["#####", "     ", "#####"]),
        ("OO\nOO\n\nOO", {"fill": ".", "literal": True}, ["OO", "OO", "..", "OO"]),
        (".O\n\nOOO\n\n.O", {"fill": ".", "literal": True}, [".O.", "...", "OOO", "...", ".O."]),
        ("   \n # \n   ", {"literal": True}, ["   ", " # ", "   "]),
        ("# #\n# #", {"literal": True}, ["# #", "# #"]),
        ("7|F\nL|J", {"literal": True}, ["7|F", "L|J"]),
        (" a,b \n", {"literal": True, "sep": ","}, [[" a", "b "]]),
        ("Heights\n\n1,2\n3,4", {"dtype": float}, [[1, 2], [3, 4]]),
        ("2026 survey heights\n1,2\n3,4", {"dtype": float}, [[1, 2], [3, 4]]),
        ("ncols 3\nnrows 1\n1 2 3", {"dtype": float}, [[1, 2, 3]]),
        ("!Blinker\n.O.\n.O.\n.O.", {"skip": 1}, [".O."] * 3),
        ("!Blinker\n.O.\n!More\n.O.\n.O.", {"comment": "!"}, [".O."] * 3),
        ("1,5;2\n3;4,25", {"dtype": float}, [[1.5, 2], [3, 4.25]]),
        ("1,5\t2\n3\t4,250", {"dtype": float}, [[1.5, 2], [3, 4.25]]),
        ('"1,5",2', {"dtype": float}, [[1.5, 2]]),
        ("| a | b |\n|---|---|\n| c | d |", {}, ["ab", "cd"]),
        ("| sea | # |\n|:--|--:|\n| c | d |\n| e | f |", {}, [["sea", "#"], "cd", "ef"]),
        ("a·\n·b", {}, ["a·", "·b"]),
        ("| a | b |\n|:-:|-|\n| c | d |", {}, ["ab", "cd"]),
        ('a,"b\r\n\r\nc"\r\nd,e', {}, [["a", "b\n\nc"], "de"]),
        ('"a\nb";c\nd;e', {"sep": ";", "literal": True}, [["a\nb", "c"], "de"]),
        ('"..\n.."', {}, ['"..', '.."']),
        ('a,"\n",b', {}, ['a"', '"b']),
        (",0,1\n0,5.5,6.5\n1,7.5,8.5", {"dtype": float, "skip": (1, 1)}, [[5.5, 6.5], [7.5, 8.5]]),
        ("  12\n1 ab\n2 cd", {"skip": (1, 2)}, ["ab", "cd"]),
        ("| 1 | a |\n| 2 | b |", {"skip": (0, 1)}, ["a", "b"]),
        ("1ab\n2cd", {"skip": (0, 1), "literal": True}, ["ab", "cd"]),
        ("True,False\nFALSE,true", {"dtype": bool}, [[True, False], [False, True]]),
        ("True\nFalse", {"dtype": bool}, [[True], [False]]),
        ("#,#,#\n#, ,#\n#,#,#", {}, ["###", "# #", "###"]),
        ("#,#,#\n#, ,#\n#,#,#", {"sep": ","}, ["###", "# #", "###"]),
        ("#;#; ;\n ; ;#;", {}, ["## ", "  #"]),
        ("#,#,#  \n#, ,#  ", {}, ["###", "# #"]),
        (" \t \n#\t \n \t ", {}, ["  ", "# ", "  "]),
        ("a, , c\nd, e, f", {"fill": "."}, ["a.c", "def"]),
        ("1.5,2,\n3,4", {"dtype": float}, [[1.5, 2], [3, 4]]),
        ("a,b,\n1.5,2,\n3,4,", {"dtype": float}, [[1.5, 2], [3, 4]]),
        ("X|O| \nO| |X", {}, ["XO ", "O X"]),
        ("#| |#\n#| |#", {}, ["#| |#", "#| |#"]),
        ("Report,,\n,,\n1.5,2,3", {"dtype": float}, [[1.5, 2, 3]]),
        ("# Exported: 2019-04-21\n1,2,3", {"dtype": int}, [[1, 2, 3]]),
    ],
)
def test_what_text_means(text, options, rows):
    assert Grid.from_text(text, **options).array.tolist() == [list(row) for row in rows]


@pytest.mark.parametrize(
    ("text", "options", "line", "column", "message"),
    [
        ("", {}, 1, 1, "no cells"),
        (" \n\n", {"dtype": int}, 1, 1, "no cells"),
        (",,\n,,", {"sep": ","}, 1, 1, "no cells"),
        ("\nabc\nab\nabc", {}, 3, 3, "2 cells where others have 3.*fill="),
        ("abcd\nabc\nabc", {}, 1, 4, "4 cells where others have 3"),
        ("a,b,c\na,b\na,b,c", {}, 2, 4, "2 cells"),
        ("ab cd\nab", {}, 2, 3, "sep=' '"),
        ("a b c\nd e f\nghijk", {}, 3, 1, "most rows have ' '"),
        ("a,b,c\nd,e f\ng,h,i", {}, 2, 3, "most rows have ','"),
        ("1 2 3\n456\n7 8 9", {"dtype": int}, 2, 4, "1 cells"),
        ("1 2 3\n456\n7 8 9", {"dtype": int, "fill": 0}, 2, 1, "between their digits"),
        ("a,,c\nd,e,f", {}, 1, 3, "empty"),
        ("ab\ncd\n\nef\ngh", {}, 4, 1, "second grid.*split_blocks"),
        ("a,b\nc,d\n,\ne,f", {}, 4, 1, "second grid"),
        ("123\n4x6", {"dtype": int}, 2, 2, "'x' is not an integer"),
        ("1 2.5", {"dtype": int}, 1, 3, "dtype=float"),
        ("1 1_0", {"dtype": int}, 1, 3, "not an integer"),
        ("1,500;2,250", {"dtype": float}, 1, 1, "without grouping"),
        ("1,5;2.5", {"dtype": float}, 1, 1, "same decimal point"),
        ("OO\nOO\n\nOO", {"fill": "."}, 4, 1, "literal=True"),
        ("!Blinker\n.O.\n.O.\n.O.", {}, 1, 1, "skip=.*comment="),
        ("!Blinker\n.O.\n.O.\n.O.", {"fill": "."}, 1, 1, "skip=.*comment="),
        ("!Name: Glider\n!\n.O\n..O\nOOO", {"fill": "."}, 1, 1, "skip=.*comment="),
        ("Title\n\nab\ncd", {}, 3, 1, "skip=1"),
        ("#,#,#\n#,,#\n#,#,#", {}, 2, 3, "empty"),
        ("#DIV/0!,2\n3,4", {"dtype": float}, 1, 1, "not a number"),
        ("about 1 2\n3 4", {"dtype": float}, 2, 4, "2 cells"),
        ("abc,5\n1,2,3", {"dtype": int, "fill": 0}, 1, 1, "not an integer"),
        ("a,b,c\n1,2,\n3,4,", {"dtype": int}, 2, 1, "cells or a margin"),
        ("1m,2m\n3,4", {"dtype": int}, 1, 1, "not an integer"),
        ("NA,2\n3,4", {"dtype": int}, 1, 1, "not an integer"),
        ("1,abc\n3,4", {"dtype": int}, 1, 3, "not an integer"),
        ("S12\n345", {"dtype": int}, 1, 1, "not an integer"),
        ("x\nab\nc", {"skip": 1}, 3, 2, "1 cells"),
        ("1 " + "9" * 8000 + "x", {"dtype": float}, 1, 3, "not a number"),
        ("1 300", {"dtype": np.uint8}, 1, 3, "0 to 255"),
        ("1 1e999", {"dtype": float}, 1, 3, "range"),
        ("ab,c\nd,e", {"dtype": "U1"}, 1, 1, "does not fit"),
        ("ab\nc\0", {}, 2, 2, "control character"),
        (",0,1\n0,5.5,6.5\n1,7.5,8.5", {"dtype": float}, 1, 1, r"labels.*skip=\(1, 1\)"),
        (",0,1\n0,5,6\n1,7,8", COMMAS, 1, 1, "labels"),
        (",a,b\n2001,5,6\n2002,7,8", {"dtype": int}, 1, 1, "labels"),
        ("ab\ncd", {"skip": (0, 2)}, 1, 1, "no cells"),
        ("ncols 3\nnrows 2\n1 2\n3 4 5\n x", {"dtype": int}, 5, 2, "'x' is not an integer"),
        ("ncols 3\nnrows 2\n1 2\n3 4 5 6", {"dtype": int}, 4, 5, "4 cells"),
        ("True,False\nFalse,True", {"dtype": int}, 1, 1, "pass dtype=bool$"),
        ("1e99999999999999999999 1", {"dtype": int, "missing": -9}, 1, 1, "not an integer"),
        ("1,2,x\n3,4,5", {"dtype": int}, 1, 5, "means no value$"),
        ("S . .\n1 2 3\n4 5 6", {"dtype": int}, 1, 1, "not an integer"),
        ("x,-,x\n1,2,3", {"dtype": int}, 1, 1, "not an integer"),
        ("12km,15km\n3,4", {"dtype": int}, 1, 1, "not an integer"),
        ("ab - 3\n1 2 3\n4 5", {"dtype": int, "fill": 0}, 1, 1, "not an integer"),
        (";7;-3\n1;12;1\n1;0;12", {"dtype": int}, 1, 1, "empty; give it a value, or pass fill=$"),
        (",,\n1.0,2.0,\n3.0,4.0,", {"dtype": float}, 1, 1, "cells or a margin"),
        ("1.0\t2.0\n\t", {"dtype": float}, 1, 1, "cells or a margin"),
        ("TrueFalse\nFalse,True\nTrue,True", {"dtype": bool}, 1, 10, "1 cells"),
        ("True,Flase", {"dtype": bool}, 1, 6, "not 0, 1, True or False"),
        ("land|sea\nland|x", {}, 2, 7, r"sep='\|' if that separates"),
        (",a,b\n0,1,2\n0,3,4", {"dtype": int}, 1, 1, "labels"),
        ("dx,1,2\n3,4,5", {"dtype": int}, 1, 1, "not an integer"),
        ("ncols -2\nnrows -2\n1 2\n3 4", {"dtype": int}, 1, 1, "ncols as -2"),
        ("multiplier: 10\n1 2 3", {"dtype": int}, 1, 1, "multiplies the cells by 10"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_refused(text, options, line, column, message):
    with pytest.raises(ParseError, match=message) as caught:
        Grid.from_text(text, **options)
    assert (caught.value.line, caught.value.column) == (line, column)


INTS, FLOATS = {"dtype": int}, {"dtype": float}


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("a,b,c\n1,2,3", INTS, [[1, 2, 3]]),
        ("a;b\n1,5;2,25", FLOATS, [[1.5, 2.25]]),
        ("a,b,\n1,2,\n,,", INTS, [[1, 2]]),
        ("Report,,\n,,\na,b,c\n1,2,3", INTS, [[1, 2, 3]]),
        ("| x | y |\n|---|---|\n| 1 | 2 |", INTS, [[1, 2]]),
        ("NA,NA,NA\n1,2,3", INTS | {"missing": "NA"}, [[None] * 3, [1, 2, 3]]),
        ("gap gap\n1 2", INTS | {"missing": "gap"}, [[None] * 2, [1, 2]]),
        ("nodata_value -9999\n1 2 -9999", INTS, [[1, 2, None]]),
        ("ncols 2\nnrows 1\nNODATA_value -9999\n1 -9999", {"dtype": np.uint8}, [[1, None]]),
        ("NODATA_value -9999\n0 1 -9999", INTS | {"skip": 1, "missing": 0}, [[None, 1, None]]),
        ("nodata -1\n1,-1", COMMAS | {"skip": 1, "literal": True}, [[1, None]]),
        ("#data\n1,2", INTS, [[1, 2]]),
        ("# nodata: nan\n1,nan", FLOATS | {"comment": "#"}, [[1, None]]),
        ("nodata_value -9999\n-9999.001 -9999.0", FLOATS, [[-9999.001, None]]),
        ("nodata_value -9999.900390625\n1 -9999.9", FLOATS, [[1, None]]),
        ("nodata_value -3.4028234663852886e+38\n1 -3.4028235e38", FLOATS, [[1, None]]),
        ("nodata_value -3.40282e+38\n1 -3.402823e38", {"dtype": np.float32}, [[1, None]]),
        ("2 3\n#.#\n#.#", {}, ["#.#"] * 2),
        ("3x2\n#.#\n#.#", {}, ["#.#"] * 2),
        ("2 3\n1 2 3\n4 5 6", INTS, [[1, 2, 3], [4, 5, 6]]),
        ("2 2\n1 2\n3 4", INTS, [[2, 2], [1, 2], [3, 4]]),
        ("3,2,\n,M,\n,,M", {"fill": "."}, [".M.", "..M"]),
        (" 1  2  3\n10 20\n 5", INTS | {"fill": 0}, [[1, 2, 3], [10, 20, 0], [5, 0, 0]]),
        ("1 2 3\n44 555", INTS | {"fill": 0}, [[1, 2, 3], [44, 555, 0]]),
        ("Abcd\nEfg", {"fill": "."}, ["Abcd", "Efg."]),
        ("#A b#\n#.#", {"fill": "."}, ["#A b#", "#.#.."]),
        ("ncols\t2\nnrows\t1\nNODATA_value\t-9\n1\t-9", INTS, [[1, None]]),
        ("ncols\t3\nnrows\t1\ncellsize\t5\nNODATA_value\t-9\n1 2 -9", INTS, [[1, 2, None]]),
        ("ncols 2\nnrows 1\nxllcorner 0,5\nNODATA_value -9,5\n1,5 -9,5", FLOATS, [[1.5, None]]),
        ("NODATA_value -9999,0\n1 -9999", FLOATS | {"skip": 1}, [[1, None]]),
        ("north: 5\nsouth: 4\nrows: 1\ncols: 2\nnull: -9999\n1 -9999", INTS, [[1, None]]),
        ("rows: 1\ncols: 2\nnull: *\n1.5 *", FLOATS, [[1.5, None]]),
        ("ncols 6\nnrows 1\n1 2 3\n4 5 6", INTS, [[1, 2, 3, 4, 5, 6]]),
        ("ncols 3\nnrows 2\nnodata -9\n1 2\n3\n\n4 -9\n6", INTS, [[1, 2, 3], [4, None, 6]]),
        ("ncols 1\nnrows 2\n12\n34", INTS, [[12], [34]]),
        ("north: 4:30N\nnull:\t*\nmultiplier: 1\n1.5 *", FLOATS, [[1.5, None]]),
        ("   a  b\n0  5  6", INTS | {"skip": (0, 1)}, [[5, 6]]),
        ("|a| |\n|--|--|\n|b|c|", {"fill": "."}, ["a.", "bc"]),
    ],
)
def test_headers_and_gaps(text, options, rows):
    assert Grid.from_text(text, **options).to_numpy(fill=None).tolist() == list(map(list, rows))


@pytest.mark.parametrize(
    ("text", "options", "line", "readings"),
    [
        (",1,2\n,3,4", COMMAS, 1, {"skip=(0, 1)": "12/34", "literal=True, sep=','": "012/034"}),
        ("Title\n,,\n,5,\n", COMMAS, 2, {"literal=True, skip=1, sep=','": "000/050"}),
        (".O\n\nOOO", {"fill": "."}, 3, {"literal=True": ".O./.../OOO"}),
        ("OO\n\nOO", {"fill": "."}, 3, {"literal=True": "OO/../OO"}),
        ("Title\n\nab\ncd", {}, 3, {"skip=1": "ab/cd"}),
        ("#,,#\n,#,#", {"fill": "."}, 1, {"sep=','": "#.#/.##", "sep=''": "#,,#/,#,#"}),
        ("NA,NA\n1,2", INTS, 1, {"missing='NA'": "  /12", "skip=1": "12"}),
        ("x,x\n1,2", INTS, 1, {"missing='x'": "  /12", "skip=1": "12"}),
        ("Table 1\n1 2\n3 4", INTS, 1, {"skip=1": "12/34"}),
        ("3 3\n.*\n***", {"fill": "."}, 1, {"skip=1": ".*./***", "literal=True": "3 3/.*./***"}),
        (
            "# A: b.\n.*\n..*\n***",
            {"fill": "."},
            1,
            {"literal=True": "# A: b./.*...../..*..../***...."},
        ),
        ("glider\n.*\n***", {"fill": "."}, 1, {"literal=True": "glider/.*..../***..."}),
        (".*\n***\n# the end", {"fill": "."}, 3, {"literal=True": ".*......./***....../# the end"}),
        (",0,1\n0,5,6\n1,7,8", INTS, 1, {"skip=(1, 1)": "56/78"}),
        ("7 8 9\n4 5 6\n1 2 3\n  0 A", {"fill": "."}, 4, {"sep=' '": "789/456/123/0A."}),
        ("1 2 3\n4   6", INTS | {"fill": 0}, 2, {"sep=' '": "123/460"}),
        ("ncols 3\nnrows 4\n1 2 3\n4 5 6", INTS, 2, {}),
        ("ncols 2\nnrows 3\n1 2 3\n4 5 6", INTS, 3, {}),
        ("1 3\n4 5 6", INTS | {"fill": 0}, 1, {"skip=1": "456"}),
        ("2 3\n123\n456", INTS, 1, {"skip=1": "123/456"}),
        ("   a  b\n0  5  6\n1  8  9", INTS, 1, {"skip=(1, 1), sep=' '": "56/89"}),
        ("   a  b\n0  #  .\n1  .  #", {}, 1, {"skip=(1, 1), sep=' '": "#./.#"}),
        ("Sums\n    a  b\nid      \n7   5  6", INTS, 2, {"skip=(3, 1), sep=' '": "56"}),
        (",a,b\n2001,5,6\n2002,7,8", INTS | {"fill": 0}, 1, {"skip=(1, 1)": "56/78"}),
        ("X O\n   \nO X", {}, 2, {"sep=''": "X O/   /O X"}),
    ],
)
def test_following_the_advice_gives_each_reading(text, options, line, readings):
    with pytest.raises(ParseError) as caught:
        Grid.from_text(text, **options)
    assert caught.value.line == line
    for advice, expected in readings.items():
        assert advice in str(caught.value)
        grid = Grid.from_text(text, **options | eval(f"dict({advice})"))
        assert str(grid) == expected.replace("/", "\n")


def test_no_advice_drops_a_row():
    header, rows = "DSAA\n3 2\n0 2\n0 1\n1 6\n", "1 2 3\n\n4 5 6"
    with pytest.raises(ParseError, match=r"line 8.*delete it") as caught:
        Grid.from_text(header + rows, dtype=int)
    assert "skip=" not in str(caught.value)
    assert Grid.from_text(header + rows, dtype=int, skip=5) == Grid([[1, 2, 3], [4, 5, 6]])


@pytest.mark.parametrize(
    ("text", "drawn", "dtype"),
    [
        (" a b c\nd e f", "even-r", str),
        ("a b c\n d e f\ng h i", "odd-r", str),
        ("a,b\n c,d", "odd-r", str),
        ("10 20 3\n 40 5 600", "odd-r", int),
        ("a   c\n  b   d\ne   g\n  f   h", "odd-q", str),
        ("   bb    dd\naa    cc", "even-q", str),
    ],
)
def test_indents_that_contradict_the_scheme_are_refused(text, drawn, dtype):
    assert HexGrid.from_text(text, drawn, dtype=dtype).mask.all()
    # A drawing with wide gaps can be read as either kind of hex.
    for scheme in [each for each in SCHEMES if each != drawn and each[-1] in ("q", drawn[-1])]:
        with pytest.raises(ParseError, match=f"scheme='{drawn}'"):
            HexGrid.from_text(text, scheme, dtype=dtype)
    assert HexGrid.from_text(" a b c\nd e f", "odd-r", origin=(0, 1, -1)).width == 3


def test_touching_columns_of_single_letters_could_be_pointy_top_rows():
    with pytest.raises(ParseError, match=r"scheme='odd-r'.*a space between each two columns"):
        HexGrid.from_text("  a\n b c\nd e f", "odd-q")
    assert touching(HexGrid.from_text("    a\n  b   c\nd   e   f", "odd-q"), "e") == "abc"


@pytest.mark.parametrize("scheme", ["odd-q", "even-q"])
def test_flat_top_columns_may_touch(scheme):
    board = HexGrid.from_text("  AA\nBB  CC\n  DD\nEE  FF\n  GG", scheme)
    assert board[board.neighbors(board.find("DD"))].tolist() == ["AA", "CC", "FF", "GG", "EE", "BB"]


def test_missing_squares_in_text():
    grid = Grid.from_text("a?\ncd", missing="?")
    assert (len(grid), grid.to_text(), str(grid)) == (3, "missing=·\na·\ncd", "a \ncd")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1 2\n3 -9999", {"dtype": float, "missing": -9999}),
        ("1 2\n3 -9999.0", {"dtype": float, "missing": -9999}),
        ("1 2\n3 -9999.0", {"dtype": np.uint8, "missing": "-9999"}),
        ('"1";"2"\n"3";"−9999,5"', {"dtype": float, "missing": np.float32(-9999.5)}),
        ("1 2\n3 -3.4028235e38", {"dtype": np.float32, "missing": -3.4028234663852886e38}),
        ("1 2\n3 NaN", {"dtype": int, "missing": math.nan}),
        ("1 2\n3 0", {"missing": 0}),
        ("1 2\n3", {"dtype": int, "fill": -1, "missing": -1}),
        ("NODATA_value -1\n\n1,2\n3,-1", {"dtype": int, "missing": -1}),
    ],
)
def test_a_number_for_missing_cells(text, options):
    assert list(map(int, Grid.from_text(text, **options).values())) == [1, 2, 3]


def test_padding_can_be_missing():
    assert len(Grid.from_text(" ..\n.", literal=True, fill=" ", missing=" ")) == 3


def touching(grid, value):
    return "".join(sorted(grid[grid.neighbors(grid.find(value))]))


@pytest.mark.parametrize("scheme", ["odd-r", "even-r"])
@pytest.mark.parametrize("fill", [None, "."])
def test_hex_boards_as_people_type_them(scheme, fill):
    hexagon = "  a b c\n d e f g\nh i j k l\n m n o p\n  q r s"
    for text, value, expected, count in [
        (hexagon, "e", "abdfij", 19),
        (re.sub("(?m)^ +", "", hexagon), "e", "abdfij", 19),
        ("a b\nc d e\nf g", "d", "abcefg", 7),
        ("ab\ncde\nfg", "d", "abcefg", 7),
        ("a,b,c\nd,e,f,g\nh,i,j", "e", "abdfhi", 10),
        ("a b c\n d e\nf g h", "d", "abefg", 8),
        ("a b c\n d e f\n  g h i", "e", "bcdfgh", 9),
        ("  a\n b c\nd e f", "e", "bcdf", 6),
        (" # . #\n. x   #\n # . @", "x", "##...", 9),
    ]:
        grid = HexGrid.from_text(text, scheme, fill=fill)
        assert len(grid) == (grid.array.size if fill else count)
        assert touching(grid, value).strip(".") == expected.strip(".")
    with pytest.raises(ParseError, match="line 2, column 4: 'x'"):
        HexGrid.from_text("1 2 3\n 4 x", scheme, dtype=int)
    assert len(HexGrid.from_text("    1\n  2   3\n4   5", scheme, dtype=int)) == 5
    with pytest.raises(ParseError, match="line 3, column 3: 'x'"):
        HexGrid.from_text("1 2\n3 4 5\n6 x", scheme, dtype=int)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("most", [10, 1000])
def test_a_printed_hexagon_reads_back(scheme, most):
    board = HexGrid.hexagon(2, scheme=scheme)
    board = board.with_array(np.random.default_rng(0).integers(most, size=board.array.shape))
    read = HexGrid.from_text(str(board), scheme, dtype=int, origin=board.origin)
    assert read == board


def test_files_that_are_not_text():
    files = [io.BytesIO() for _ in range(4)]
    for file, form in zip(files, ["PNG", "PPM", "TIFF"], strict=False):
        Image.new("L", (3, 2), 205).save(file, form)
    with zipfile.ZipFile(files[3], "w") as workbook:
        workbook.writestr("xl/workbook.xml", "")
    for file in files:
        with pytest.raises(ParseError, match=r"not text.*Grid\(array\).*Pillow or pandas"):
            Grid.read(io.BytesIO(file.getvalue()))


def test_encodings(tmp_path):
    path = tmp_path / "grid.txt"
    path.write_bytes("é€".encode("cp1252"))
    with pytest.raises(ParseError, match=r'encoding=.*"cp1252"'):
        Grid.read(path)
    assert str(Grid.read(path, encoding="cp1252")) == "é€"
    with pytest.raises(ParseError, match="encoding="):
        read_text(io.BytesIO("КОТ\nДОМ".encode("cp1251")))
    path.write_bytes("жя".encode("koi8-r"))
    assert str(HexGrid.read(str(path), "odd-r", encoding="koi8-r")) == "ж я"
    with pytest.raises(
        ParseError, match="line 2, column 2: byte 0xe9 of the file is not valid utf-8"
    ):
        read_text(io.BytesIO(b"a\r\nb\xe9"), encoding="utf-8")
    for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "utf-8-sig"):
        assert read_text(io.BytesIO("ab\nжя".encode(encoding))) == "ab\nжя"
    with pytest.raises(ParseError, match="column 300001"):
        read_text(io.BytesIO(b"\xef\xbb\xbf" + b"a" * 300_000 + b"\xe9"))
    assert read_text(io.StringIO("\ufeffa\r\n")) == read_text(io.BytesIO("a\n".encode("utf-32")))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n"])
def test_utf_16_that_seems_to_be_in_the_other_byte_order_is_refused(encoding, line_end):
    # Each dash is 25 00, which in the other order is a percent sign.
    data = f"──{line_end}──".encode(encoding)
    with pytest.raises(ParseError, match="byte order"):
        read_text(io.BytesIO(data))
    assert read_text(io.BytesIO(data), encoding=encoding) == "──\n──"


def test_blocks():
    assert split_blocks("\nab\r\ncd\r\n \r\n\r\n<>\n") == ["ab\ncd", "<>"]
    assert split_blocks("ab\n\ncd\n\n\n\nef") == ["ab", "cd", "ef"]
    assert split_blocks("") == []
    assert split_blocks("1,2\n\nfold") == ["1,2", "fold"]


def test_a_file_that_was_not_rewound_says_so():
    (file := io.StringIO()).write("ab")
    with pytest.raises(ValueError, match=r"seek\(0\)"):
        Grid.read(file)


@on_every_plane_kind
@settings(max_examples=2 * settings.default.max_examples)
@given(data=st.data(), sep=st.sampled_from([None, " ", ",", "\t", ";", "|", ", "]))
def test_text_reads_back(kind, data, sep):
    awkward = st.sampled_from(' ",;|\t#a1·')
    cells = data.draw(
        st.sampled_from(
            [st.integers(-9, 99), st.floats(), st.booleans(), awkward, st.text(awkward)]
        )
    )
    grid = data.draw(grids_of(kind, cells, max_side=3))
    scheme = [] if kind == "square" else [kind]
    options = {"sep": sep, "dtype": grid.array.dtype.type, "origin": grid.origin, "wrap": grid.wrap}
    assert type(grid).from_text(grid.to_text(sep=sep), *scheme, **options) == grid


def test_numbers_never_run_together():
    assert Grid([[1, 23]]).to_text() == " 1 23"
    assert Grid([[None, 1]]).to_text(sep=",") == "None,1"
    with pytest.raises(ValueError, match="would not read back"):
        Grid([[1, 23]]).to_text(sep="")
    with pytest.raises(ValueError, match="line end"):
        Grid([["a\nb"]]).to_text()
    assert Grid([["a\nb", "c"]]).to_text() == '"a\nb",c'


def test_marks():
    grid = Grid.from_text("ab\ncd", origin=(5, 5))
    assert grid.to_text(mark=grid.isin("d")) == grid.to_text(mark=[(6, 6)]) == " a  b\n c [d]"
    assert grid.to_text(mark={(5, 6): "*"}, sep=",") == "a,b\n*,d"


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (TypeError, lambda: Grid.from_text(b"ab")),
        (TypeError, lambda: Grid.from_text("12", dtype=complex)),
        (TypeError, lambda: Grid.from_text("12", dtype=int, fill=".")),
        (TypeError, lambda: Grid.read(3)),
        (TypeError, lambda: Grid.read(io.StringIO("a"), encoding="cp1252")),
        (ValueError, lambda: Grid.from_text("ab", sep="\n")),
        (ValueError, lambda: Grid.from_text("ab", skip=-1)),
        (ValueError, lambda: Grid.from_text("ab", comment="")),
    ],
)
def test_bad_arguments(error, call):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize("first", ["2 3", "3x2", "3,2"])
def test_a_row_that_looks_like_a_size_reads_back(first):
    grid = Grid([list(first), list("#.#"), list("#.#")])
    assert Grid.from_text(grid.to_text()) == grid


def test_cells_that_look_like_separators_read_back():
    for mask in (None, [[True, True, False]]):
        grid = Grid([["\t"] * 3], mask=mask)
        assert Grid.from_text(grid.to_text()) == grid
    assert Grid.from_text(Grid([["\t"] * 2]).to_text()) == Grid([["\t"] * 2])


def test_packed_digits_with_a_dot_for_a_missing_cell_ask_for_sep():
    with pytest.raises(ParseError, match=r"pass sep=''$"):
        Grid.from_text("0123\n1.34", dtype=int, missing=".")
    assert len(Grid.from_text("0123\n1.34", dtype=int, missing=".", sep="")) == 7


@pytest.mark.parametrize("rows", [["1 a", " 0 "], [" a ", "1 1"], ["  O  ", "XX  O"]])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_hexes_whose_spaces_look_like_indents_read_back(rows, scheme):
    grid = HexGrid(list(map(list, rows)), scheme)
    assert HexGrid.from_text(grid.to_text(), scheme) == grid
