"""Seeded inputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from gridgeom import Grid, VoxelGrid

Array = NDArray[Any]
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def size_of(array: Array) -> str:
    return f"{len(array)}{'²³'[array.ndim - 2]}"


def grid_of(array: Array) -> Any:
    return Grid(array) if array.ndim == 2 else VoxelGrid(array)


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


def blobs(side: int) -> Array:
    """Smooth shapes that cover half the ground."""
    return ndimage.gaussian_filter(rng().normal(size=(side, side)), max(side / 100, 1)) > 0


def specks(side: int) -> Array:
    """Many small blobs, of about 20 cells each."""
    heights = ndimage.gaussian_filter(rng().normal(size=(side, side)), 1.5)
    return heights > np.quantile(heights, 0.8)


def caves(side: int) -> Array:
    """Open ground between large, rough rocks, as on a strategy game's map."""
    noise = rng().normal(size=(side, side))
    heights = ndimage.gaussian_filter(noise, 10) + 0.06 * ndimage.gaussian_filter(noise, 2)
    return heights < np.quantile(heights, 0.65)


def terrain(side: int) -> Array:
    """Hills of every size, in meters."""
    noise = rng().normal(size=(side, side))
    return sum(ndimage.gaussian_filter(noise, width) * width**1.7 for width in (1, 4, 16, 64))


def rooms(side: int, size: int = 16) -> Array:
    """Square rooms, with a door in four walls of five."""
    cells, random = np.ones((side, side), dtype=bool), rng()
    cells[::size] = cells[:, ::size] = False
    for view in (cells, cells.T):
        for wall in range(size, side, size):
            for room in range(0, side, size):
                view[wall, room + random.integers(1, size)] = random.random() < 0.8
    return cells


def maze(side: int, pitch: int = 5) -> Array:
    """A depth-first maze whose corridors are ``pitch - 1`` wide."""
    cells, random, count = np.zeros((side, side), dtype=bool), rng(), side // pitch
    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        i, j = trail[-1]
        near = [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)]
        ahead = [each for each in near if each not in seen and min(each) >= 0 and max(each) < count]
        if not ahead:
            trail.pop()
            continue
        trail.append(ahead[random.integers(len(ahead))])
        seen.add(trail[-1])
        (top, bottom), (left, right) = map(sorted, zip((i, j), trail[-1], strict=True))
        cells[top * pitch + 1 : (bottom + 1) * pitch, left * pitch + 1 : (right + 1) * pitch] = True
    return cells
