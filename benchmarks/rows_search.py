"""Word search."""

import ctypes
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

import ahocorasick_rs
import numpy as np

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, Unavailable, register
from benchmarks.inputs import Array
from gridgeom import Grid
from gridgeom.search import Pattern, count_pattern, count_word, find_words

WAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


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


def against_strings(side: int) -> Contest:
    codes = inputs.letter_bytes(side)
    text, rows = inputs.as_text(codes), inputs.as_lines(codes)
    return Contest(
        f"{side}²", "str.count", lambda: count_word(Grid(text), "XMAS"), lambda: str_count(rows)
    )


def against_bytes(codes: Array, word: bytes, name: str, peer: Callable[[], int]) -> Contest:
    return Contest(f"{len(codes)}²", name, lambda: count_word(Grid(codes), word), peer)


register(CONTESTS, "XMAS, puzzle size")(lambda toy: against_strings(140))
register(CONTESTS, "XMAS, text")(lambda toy: against_strings(50 if toy else 1000))


@register(CONTESTS, "XMAS, bytes")
def _(toy: bool) -> Contest:
    codes, count = inputs.letter_bytes(100 if toy else 4000), c_loop()
    return against_bytes(codes, b"XMAS", "a C loop", lambda: count(codes))


@register(CONTESTS, "XMAS, large text")
def _(toy: bool) -> Contest:
    codes, count = inputs.letter_bytes(100 if toy else 4000), c_loop()
    text = inputs.as_text(codes)
    return Contest(
        f"{len(codes)}²",
        "a C loop, on bytes",
        lambda: count_word(Grid(text), "XMAS"),
        lambda: count(codes),
    )


@register(CONTESTS, "X-shaped cross")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(100 if toy else 2000)
    text, cross = inputs.as_text(codes), Pattern.from_text("M?S\n?A?\nM?S")

    def by_slices() -> int:
        m, s = codes == ord("M"), codes == ord("S")
        falling = m[:-2, :-2] & s[2:, 2:] | s[:-2, :-2] & m[2:, 2:]
        rising = m[2:, :-2] & s[:-2, 2:] | s[2:, :-2] & m[:-2, 2:]
        return int(np.count_nonzero(falling & rising & (codes[1:-1, 1:-1] == ord("A"))))

    return Contest(
        f"{len(codes)}²",
        "numpy slices, on bytes",
        lambda: count_pattern(Grid(text), cross, rotate=True),
        by_slices,
    )


@register(CONTESTS, "20-letter word, one letter")
def _(toy: bool) -> Contest:
    codes, word = inputs.letter_bytes(100 if toy else 2000, "A"), b"A" * 20
    # The peer finds a palindrome from both its ends.
    return against_bytes(codes, word, "numpy slices", lambda: numpy_slices(codes, word) // 2)


@register(CONTESTS, "20-letter word, 26 letters")
def _(toy: bool) -> Contest:
    codes = inputs.letter_bytes(100 if toy else 2000, inputs.ALPHABET)
    word = codes.diagonal()[30:50].tobytes()
    return against_bytes(codes, word, "numpy slices", lambda: numpy_slices(codes, word))


def many_words(toy: bool, alphabet: str, side: int) -> Contest:
    codes = inputs.letter_bytes(60 if toy else side, alphabet)
    text, words = inputs.as_text(codes), [w for w in inputs.words(1000, alphabet) if w != w[::-1]]
    rows = inputs.as_lines(codes)

    def automaton() -> Counter[str]:
        finder = ahocorasick_rs.AhoCorasick(
            words + [word[::-1] for word in words], implementation=ahocorasick_rs.Implementation.DFA
        )
        found = finder.find_matches_as_indexes("\n".join(strided(rows)), overlapping=True)
        return Counter(words[number % len(words)] for number, _, _ in found)

    return Contest(
        f"{len(codes)}²",
        "ahocorasick-rs",
        lambda: find_words(Grid(text), words),
        automaton,
        lambda ours, theirs: all(len(ours[word]) == theirs[word] for word in words),
    )


register(CONTESTS, "1,000 words")(lambda toy: many_words(toy, inputs.ALPHABET, 1000))
register(CONTESTS, "1,000 words, 4 letters")(lambda toy: many_words(toy, "ACGT", 300))
