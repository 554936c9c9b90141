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
    """Compare each letter once, and AND shifted slices."""

    def window(size: int, step: int, k: int) -> slice:
        reach = len(word) - 1
        start = k * step + (reach if step < 0 else 0)
        return slice(start, start + size - reach * abs(step))

    planes, total = {letter: codes == letter for letter in word}, 0
    for dx, dy in WAYS:
        first, second, *rest = (
            planes[letter][window(codes.shape[0], dy, k), window(codes.shape[1], dx, k)]
            for k, letter in enumerate(word)
        )
        found = first & second
        for plane in rest:
            found &= plane
        total += int(np.count_nonzero(found))
    return total


def strided(rows: list[str]) -> list[str]:
    """Every row, column and diagonal, as slices of one string. Line ends keep them apart."""
    text, width = "\n".join(rows), len(rows[0])
    return [text] + [text[first::step] for step in range(width, width + 3) for first in range(step)]


def str_count(rows: list[str]) -> int:
    return sum(line.count("XMAS") + line.count("SAMX") for line in strided(rows))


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


def against_strings(side: int, name: str, peer: Callable[[list[str]], int]) -> Contest:
    codes = inputs.letter_bytes(side)
    text, rows = inputs.as_text(codes), inputs.as_lines(codes)
    return Contest(
        f"{side}² text", name, lambda: count_word(Grid(text), "XMAS"), lambda: peer(rows)
    )


def against_bytes(codes: Array, word: bytes, name: str, peer: Callable[[], int]) -> Contest:
    return Contest(f"{len(codes)}² bytes", name, lambda: count_word(Grid(codes), word), peer)


register(CONTESTS, "XMAS, puzzle size")(lambda toy: against_strings(140, "str.count", str_count))
for name, peer in (("str.count", str_count), ("nested Python loops", python_loop)):
    register(CONTESTS, "XMAS")(
        lambda toy, name=name, peer=peer: against_strings(50 if toy else 1000, name, peer)
    )


@register(CONTESTS, "XMAS")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(100 if toy else 4000)
    return against_bytes(codes, b"XMAS", "numpy slices", lambda: numpy_slices(codes, b"XMAS"))


@register(CONTESTS, "XMAS")
def _(toy: bool) -> Contest:
    codes, count = inputs.letter_bytes(100 if toy else 4000), c_loop()
    return against_bytes(codes, b"XMAS", "gcc -O3 -march=native", lambda: count(codes))


@register(CONTESTS, "20-letter word, 26 letters")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(100 if toy else 2000, inputs.ALPHABET)
    word = codes.diagonal()[30:50].tobytes()
    return against_bytes(codes, word, "numpy slices", lambda: numpy_slices(codes, word))


@register(CONTESTS, "1,000 words")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(60 if toy else 1000, inputs.ALPHABET)
    text, words = inputs.as_text(codes), [w for w in inputs.words(1000) if w != w[::-1]]
    rows = inputs.as_lines(codes)

    def automaton() -> Counter[str]:
        finder = ahocorasick.Automaton()
        for word in words:
            finder.add_word(word, word)
            finder.add_word(word[::-1], word)
        finder.make_automaton()
        return Counter(word for _, word in finder.iter("\n".join(strided(rows))))

    return Contest(
        f"{len(codes)}² text",
        "pyahocorasick",
        lambda: find_words(Grid(text), words),
        automaton,
        lambda ours, theirs: all(len(ours[word]) == theirs[word] for word in words),
    )
