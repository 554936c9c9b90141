"""Word search."""

import ctypes
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

import ahocorasick
import numpy as np

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, Unavailable, register
from benchmarks.inputs import Array
from gridgeom import Grid
from gridgeom.search import count_word, find_words

WAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def python_loop(rows: list[str]) -> int:
    height, width, total = len(rows), len(rows[0]), 0
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter == "X":
                for dx, dy in WAYS:
                    if (
                        0 <= x + 3 * dx < width
                        and 0 <= y + 3 * dy < height
                        and rows[y + dy][x + dx] == "M"
                        and rows[y + 2 * dy][x + 2 * dx] == "A"
                        and rows[y + 3 * dy][x + 3 * dx] == "S"
                    ):
                        total += 1
    return total


def numpy_slices(codes: Array, word: bytes) -> int:
    def window(size: int, step: int, k: int) -> slice:
        reach = len(word) - 1
        start = k * step + (reach if step < 0 else 0)
        return slice(start, start + size - reach * abs(step))

    total = 0
    for dx, dy in WAYS:
        found = True
        for k, letter in enumerate(word):
            found &= codes[window(codes.shape[0], dy, k), window(codes.shape[1], dx, k)] == letter
        total += int(np.count_nonzero(found))
    return total


@cache
def c_loop() -> Callable[[Array], int]:
    if not shutil.which("gcc"):
        raise Unavailable("gcc is not installed")
    with tempfile.TemporaryDirectory() as folder:
        library, source = Path(folder, "count.so"), Path(__file__).with_name("count_word.c")
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["gcc", *flags, "-o", library, source], check=True)
        count = ctypes.CDLL(str(library)).count_xmas
    count.argtypes, count.restype = [ctypes.c_void_p, ctypes.c_long, ctypes.c_long], ctypes.c_long
    return lambda codes: count(codes.ctypes.data, *codes.shape)


def against_python(side: int) -> Contest:
    codes = inputs.letter_bytes(side)
    text, rows = inputs.as_text(codes), inputs.as_lines(codes)
    return Contest(
        f"{side}² text",
        "Python loop",
        lambda: count_word(Grid(text), "XMAS"),
        lambda: python_loop(rows),
    )


def against_bytes(codes: Array, word: bytes, name: str, peer: Callable[[], int]) -> Contest:
    return Contest(f"{len(codes)}² bytes", name, lambda: count_word(Grid(codes), word), peer)


register(CONTESTS, "XMAS, puzzle size")(lambda toy: against_python(20 if toy else 140))
register(CONTESTS, "XMAS against Python")(lambda toy: against_python(50 if toy else 1000))


@register(CONTESTS, "XMAS against numpy")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(100 if toy else 4000)
    return against_bytes(codes, b"XMAS", "numpy slices", lambda: numpy_slices(codes, b"XMAS"))


@register(CONTESTS, "XMAS against C", compiles=True)
def _(toy: bool) -> Contest:
    codes, count = inputs.letter_bytes(100 if toy else 4000), c_loop()
    return against_bytes(codes, b"XMAS", "gcc -O3 -march=native", lambda: count(codes))


@register(CONTESTS, "XMAS, text against bytes")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(100 if toy else 4000)
    text = inputs.as_text(codes)
    return Contest(
        f"{len(codes)}² text",
        "gridgeom on bytes",
        lambda: count_word(Grid(text), "XMAS"),
        lambda: count_word(Grid(codes), b"XMAS"),
    )


@register(CONTESTS, "20-letter word, 26 letters")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(100 if toy else 2000, inputs.ALPHABET)
    word = codes.diagonal()[30:50].tobytes()
    return against_bytes(codes, word, "numpy slices", lambda: numpy_slices(codes, word))


@register(CONTESTS, "1,000 words")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(60 if toy else 1000, inputs.ALPHABET)
    text, words = inputs.as_text(codes), [w for w in inputs.words(1000) if w != w[::-1]]

    def automaton() -> Counter[str]:
        finder = ahocorasick.Automaton()
        for word in words:
            finder.add_word(word, word)
        finder.make_automaton()
        offsets = range(1 - len(codes), len(codes))
        slanted = [each.diagonal(k) for each in (codes, codes[::-1]) for k in offsets]
        lines = " ".join(line.tobytes().decode() for line in [*codes, *codes.T, *slanted])
        return Counter(word for way in (lines, lines[::-1]) for _, word in finder.iter(way))

    return Contest(
        f"{len(codes)}² text",
        "pyahocorasick",
        lambda: find_words(Grid(text), words),
        automaton,
        lambda ours, theirs: all(len(ours[word]) == theirs[word] for word in words),
    )
