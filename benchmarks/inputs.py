"""Seeded inputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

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


def words(count: int, alphabet: str = ALPHABET) -> list[str]:
    random = rng()
    letters = list(alphabet)
    drawn = []
    for _ in range(count):
        length = random.integers(4, 11)
        drawn.append("".join(random.choice(letters, length)))
    return list(dict.fromkeys(drawn))


def moves(count: int, *, sep: str = ",") -> str:
    return sep.join(rng().choice(["n", "ne", "se", "s", "sw", "nw"], count).tolist())


def costs(side: int) -> Array:
    return rng().integers(1, 10, size=(side, side))


def floor(side: int, *, walls: float) -> Array:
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


def blobs(side: int) -> Array:
    """Smooth shapes that cover half the ground."""
    return ndimage.gaussian_filter(rng().normal(size=(side, side)), max(side / 100, 1)) > 0


def caves(side: int) -> Array:
    """Open ground between large, rough rocks, as on a strategy game's map."""
    noise = rng().normal(size=(side, side))
    heights = ndimage.gaussian_filter(noise, 10) + 0.06 * ndimage.gaussian_filter(noise, 2)
    return heights < np.quantile(heights, 0.65)


def terrain(side: int) -> Array:
    """Hills of every size, in meters."""
    noise = rng().normal(size=(side, side))
    return sum(ndimage.gaussian_filter(noise, width) * width**1.7 for width in (1, 4, 16, 64))


def maze(side: int, *, pitch: int) -> Array:
    """A depth-first maze whose corridors are ``pitch - 1`` wide."""
    cells = np.zeros((side, side), dtype=bool)
    random = rng()
    count = side // pitch
    trail = [(0, 0)]
    seen = {(0, 0)}
    while trail:
        i, j = trail[-1]
        near = [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)]
        ahead = [each for each in near if each not in seen and min(each) >= 0 and max(each) < count]
        if not ahead:
            trail.pop()
            continue
        next_i, next_j = ahead[random.integers(len(ahead))]
        trail.append((next_i, next_j))
        seen.add((next_i, next_j))
        top, bottom = sorted([i, next_i])
        left, right = sorted([j, next_j])
        cells[top * pitch + 1 : (bottom + 1) * pitch, left * pitch + 1 : (right + 1) * pitch] = True
    return cells
