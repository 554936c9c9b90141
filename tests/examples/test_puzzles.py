import io
import sys
from importlib.resources import files
from subprocess import PIPE, Popen

import pytest

from gridgeom.examples import __main__ as all_examples, hex_walk, spiral_diagonals, word_search
from tests.support import needs_posix, python

EXAMPLES = [spiral_diagonals, word_search, hex_walk]
PUZZLE = "Pets\n\nc a t\nx o w\nd o g\n\nCat, dog, guinea pig\n"


@pytest.fixture
def run(capsys, monkeypatch):
    """Run an example; return its exit status, stdout and stderr."""

    def call(example, *arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = example.main(list(map(str, arguments))) or 0
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    digits = sys.get_int_max_str_digits()
    yield call
    sys.set_int_max_str_digits(digits)


def test_all_three_agree_with_plain_loops(capsys, tmp_path):
    rows = (files("gridgeom.examples") / "letters.txt").read_text().split()
    cells = {complex(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}

    def read(start, step, length):
        return "".join(cells.get(start + k * step, "") for k in range(length))

    steps = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    words = sum(read(start, step, 4) == "XMAS" for start in cells for step in steps)
    crosses = sum({read(c - d, d, 3) for d in (1 + 1j, 1 - 1j)} <= {"MAS", "SAM"} for c in cells)
    ways = {"n": -1j, "ne": 1 - 1j, "se": 1, "s": 1j, "sw": -1 + 1j, "nw": -1}
    here, distances = 0, []
    for move in (files("gridgeom.examples") / "moves.txt").read_text().strip().split(","):
        here += ways[move]
        distances.append(int(max(map(abs, (here.real, here.imag, here.real + here.imag)))))
    status, output, errors = python("-m", "gridgeom.examples", cwd=tmp_path)
    assert (status, errors) == (0, "")
    assert [line for line in output.splitlines() if ":" in line] == [
        "diagonal sum: 669171001",
        f"XMAS: {words}",
        f"X-MAS: {crosses}",
        f"distance: {distances[-1]}",
        f"furthest: {max(distances)}",
    ]
    digits = sys.get_int_max_str_digits()
    all_examples.solve(None)
    sys.set_int_max_str_digits(digits)
    assert capsys.readouterr().out == output


def test_spiral_sizes(run):
    assert run(spiral_diagonals, 5) == (0, "diagonal sum: 101\n", "")
    status, output, _ = run(spiral_diagonals, "1" + "0" * 1999 + "1")
    # The sum tends to two thirds of the side's cube.
    assert (status, output[:24], len(output)) == (0, "diagonal sum: 6666666666", 15 + 6000)


def test_standard_input_and_letter_case(run):
    assert run(word_search, "-", stdin=b"xmas\r\nSAMX\r\n") == (0, "XMAS: 2\nX-MAS: 0\n", "")
    moves = "NE, NE, SW, SW".encode("utf-16")
    assert run(hex_walk, "-", stdin=moves) == (0, "distance: 0\nfurthest: 2\n", "")


def test_a_list_of_words(run, tmp_path):
    (tmp_path / "pets.txt").write_text(PUZZLE)
    assert run(word_search, tmp_path / "pets.txt")[1].splitlines() == [
        "Cat: (0, 0) to (2, 0), E",
        "dog: (0, 2) to (2, 2), E",
        "guineapig: missing",
        "found: 2",
        "missing: 1",
        "",
        "[c][a][t]",
        " x  o  w",
        "[d][o][g]",
    ]
    output = run(word_search, tmp_path / "pets.txt", "--word", "COG", "--word", "ox")[1]
    assert output.startswith(
        "COG: (0, 0) to (2, 2), SE\nox: (1, 1) to (0, 1), W; (1, 2) to (0, 1), NW"
    )


def test_a_reader_that_stops_early_gets_no_traceback():
    command = [sys.executable, "-m", "gridgeom.examples.hex_walk", "-"]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.communicate(b"n")[1] == b""


def test_a_closed_pipe_as_windows_reports_it_gets_no_message():
    code = """
import errno
from gridgeom.examples._cli import Command
def solve(_):
    raise OSError(errno.EINVAL, "Invalid argument")
Command("", None).run(solve, [])
"""
    assert python("-c", code) == (1, "", "")


@needs_posix
@pytest.mark.parametrize(("redirection", "stream"), [("<&-", "input"), (">&-", "output")])
def test_a_closed_stream_is_one_line(redirection, stream):
    script = f'echo n | "$0" -m gridgeom.examples.hex_walk - {redirection}'
    with Popen(["sh", "-c", script, sys.executable], stderr=PIPE, text=True) as process:
        (line,) = process.communicate()[1].splitlines()
    assert f"standard {stream} is closed" in line


def test_accents_are_dropped_before_a_word_is_called_missing(run):
    output = run(word_search, "-", stdin="ETEX\nXXXX\n\nWords:\nété".encode())[1]
    assert output.startswith("été: (0, 0) to (2, 0), E\nfound: 1")


def test_another_encoding_must_be_named(run):
    data = "XMAS\nééé€".encode("cp1252")
    status, _, errors = run(word_search, "-", stdin=data)
    assert (status, errors.count("\n"), "--encoding" in errors) == (2, 1, True)
    assert run(word_search, "-", "--encoding=cp1252", stdin=data) == (0, "XMAS: 1\nX-MAS: 0\n", "")


@pytest.mark.parametrize(
    ("example", "arguments", "stdin", "message"),
    [
        (spiral_diagonals, ["0"], b"", "at least 1"),
        (spiral_diagonals, ["five"], b"", "invalid int"),
        (spiral_diagonals, ["1000001", "--plot", "a.png"], b"", "over the limit"),
        (spiral_diagonals, ["3", "--plot", "a.nonsense"], b"", "not supported"),
        (word_search, [], b"", "required"),
        (word_search, ["missing.txt"], b"", "missing.txt: No such file"),
        (word_search, ["-"], b"", "no grid"),
        (word_search, ["-"], b"XMAS\nXMAS\nXMA\nXMAS", "line 3"),
        (word_search, ["-", "--encoding", "nonsense"], b"XMAS", "unknown encoding"),
        (hex_walk, ["-"], b"\n", "no moves"),
        (hex_walk, ["-"], b"n,up", "move 2: unknown direction 'up'"),
        (hex_walk, ["-"], b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (hex_walk, ["-"], b"n,\x01", "control character"),
    ],
)
def test_an_error_is_one_line(run, example, arguments, stdin, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, errors = run(example, *arguments, stdin=stdin)
    assert (status, errors.count("\n")) == (2, 1)
    assert message in errors


@pytest.mark.parametrize("example", EXAMPLES)
def test_help_and_pictures(run, example, tmp_path):
    status, output, _ = run(example, "--help")
    assert (status, "--plot FILE" in output) == (0, True)
    argument, stdin = ("5", b"") if example is spiral_diagonals else ("-", b"nnss\nssnn")
    assert run(example, argument, "--plot", tmp_path / "a.png", stdin=stdin)[0] == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("stream", "name"), [("stdin", "input"), ("stdout", "output")])
def test_a_closed_stream_is_named(stream, name, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        with pytest.raises(SystemExit):
            hex_walk.main(["-"])
    assert f"standard {name} is closed" in capsys.readouterr().err
