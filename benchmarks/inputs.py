"""Seeded inputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def rng() -> np.random.Generator:
    return np.random.default_rng(2024)


def letter_bytes(side: int, alphabet: str = "XMAS") -> Array:
    codes = np.frombuffer(alphabet.encode(), dtype=np.uint8)
    return codes[rng().integers(len(codes), size=(side, side), dtype=np.uint8)]


def as_text(codes: Array) -> Array:
    return codes.astype(np.uint32).view("U1")


def as_lines(codes: Array) -> list[str]:
    return [row.tobytes().decode() for row in codes]


def words(count: int) -> list[str]:
    random = rng()
    letters = list(ALPHABET)
    return list({"".join(random.choice(letters, random.integers(4, 11))): 0 for _ in range(count)})


def moves(count: int, sep: str = ",") -> str:
    return sep.join(rng().choice(["n", "ne", "se", "s", "sw", "nw"], count).tolist())


def costs(side: int) -> Array:
    return rng().integers(1, 10, size=(side, side))


def floor(side: int, walls: float) -> Array:
    cells = rng().random((side, side)) >= walls
    cells[side // 2, side // 2] = True
    return cells


def winding_maze(side: int) -> Array:
    """One corridor, back and forth from the top left to the last row. ``side`` is odd."""
    cells = np.ones((side, side), dtype=bool)
    cells[1::2] = False
    cells[1::4, -1] = cells[3::4, 0] = True
    return cells


def points(count: int) -> Array:
    return rng().uniform(-50, 50, size=(count, 2))
