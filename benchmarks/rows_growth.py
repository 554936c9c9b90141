"""Each main operation, built for any number of cells, to compare one size with ten times it."""

import io
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks import inputs
from benchmarks.harness import GROWTHS, register
from gridgeom import Grid, HexGrid, filters, paths, regions, search, sight, square
from gridgeom.hex import CubeCoord, Layout, batch
from gridgeom.spiral import HexSpiral, SquareSpiral

Work = Callable[[], Any]


def grows(name: str, count: int) -> Callable[[Callable[[int], Work]], Any]:
    def add(prepare: Callable[[int], Work]) -> None:
        def build(toy: bool) -> tuple[int, Work, Work]:
            small = 400 if toy else count
            return small, prepare(small), prepare(10 * small)

        register(GROWTHS, name)(build)

    return add


def letters(count: int, alphabet: str = "XMAS") -> Grid:
    return Grid(inputs.as_text(inputs.letter_bytes(math.isqrt(count), alphabet)))


def reading(reader: Callable[..., Any], text: str, **options: Any) -> Work:
    data = text.replace("\n", "\r\n").encode()
    return lambda: reader(io.BytesIO(data), **options)


def maze_path(count: int) -> Work:
    grid = Grid(inputs.winding_maze(math.isqrt(count) | 1))
    return partial(paths.shortest_path, grid, (0, 0), (0, grid.height - 1))


def field(grid: Grid | HexGrid) -> Work:
    return partial(paths.distance_field, grid, [grid.origin])


def walk(text: str) -> Work:
    return lambda: CubeCoord(0, 0, 0).walk(text).max_distance()


def noise(count: int, walls: float = 0.5) -> Grid:
    return Grid(inputs.floor(math.isqrt(count), walls))


grows("read letters", 10**6)(lambda n: reading(Grid.read, str(letters(n))))
grows("read numbers", 10**5)(
    lambda n: reading(Grid.read, Grid(inputs.costs(math.isqrt(n)) * 37).to_text(sep=","), dtype=int)
)
grows("read a puzzle", 10**5)(
    lambda n: reading(search.read_puzzle, letters(n).to_text(sep=" ") + "\n\nWords:\nXMAS")
)
grows("walk, plain moves", 10**6)(lambda n: walk(inputs.moves(n)))
grows("walk, with counts", 30_000)(lambda n: walk(inputs.moves(n, "12,")))
grows("count a word", 2 * 10**6)(lambda n: partial(search.count_word, letters(n), "XMAS"))
grows("find 1,000 words", 400_000)(
    lambda n: partial(search.find_words, letters(n, inputs.ALPHABET), inputs.words(1000))
)
grows("spiral grid", 10**6)(lambda n: partial(SquareSpiral().grid, math.isqrt(n)))
grows("spiral coords", 10**5)(
    lambda n: partial(HexSpiral().coords, inputs.costs(math.isqrt(n)) ** 9)
)
grows("batch distance", 300_000)(
    lambda n: partial(batch.distance, Layout("flat").from_pixel(inputs.points(n)), (1, 2, -3))
)
grows("bin points", 300_000)(lambda n: partial(Layout("flat").bin, inputs.points(n)))
grows("path, winding maze", 10**5)(maze_path)
grows("distance field", 10**5)(lambda n: field(Grid(inputs.costs(math.isqrt(n)))))
grows("distance field, hexes 10 wide", 10**5)(
    lambda n: field(HexGrid(inputs.rng().integers(1, 10, (n // 10, 10)), "odd-r"))
)
grows("label", 200_000)(lambda n: partial(regions.label, noise(n)))
grows("find regions", 30_000)(lambda n: partial(regions.find_regions, noise(n)))
grows("field of view, no walls", 10**5)(lambda n: partial(sight.field_of_view, noise(n, 0), (5, 5)))
grows("flow field", 10**5)(
    lambda n: partial(paths.flow_field, Grid(inputs.costs(math.isqrt(n))), [(0, 0)])
)
grows("measure", 10**5)(lambda n: partial(regions.measure, noise(n)))
grows("distance transform, hexes", 10**5)(
    lambda n: partial(filters.distance_transform, HexGrid(noise(n, 0.99).array, "odd-q"))
)
grows("evolve, a set", 10**4)(
    lambda n: partial(
        filters.evolve, set(noise(n).find_all(True)), born={3}, survive={2, 3}, steps=5
    )
)
grows("outline of noise", 30_000)(lambda n: partial(square.Layout().outline, noise(n)))


@grows("viewshed up a strip of hexes", 6000)
def _(count: int) -> Work:
    ramp = HexGrid(np.tile(np.arange(count // 3), (3, 1)), "odd-r")
    return partial(sight.viewshed, ramp, (0, 1, -1), eye=2)


@grows("rasterize many parts, fully", 4000)
def _(count: int) -> Work:
    classes, layout = Grid(inputs.costs(math.isqrt(count)) % 3), square.Layout()
    return partial(
        layout.rasterize, list(layout.outlines(classes).values()), classes, contain="full"
    )
