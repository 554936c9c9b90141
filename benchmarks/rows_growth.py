"""Each main operation, built for any number of cells, to compare one size with a tenth of it."""

import io
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks import inputs
from benchmarks.harness import GROWTH_ROWS, GrowthRow, Work
from gridgeom import Grid, HexGrid, filters, paths, regions, search, sight, square
from gridgeom.hex import CubeCoord, Layout, batch
from gridgeom.spiral import HexSpiral, SquareSpiral


def grows(name: str, size: int) -> Callable[..., Any]:
    """Register the decorated function. The size goes in place of ``{}`` in the name."""

    def register(prepare: Callable[[int], Work]) -> Callable[[int], Work]:
        GROWTH_ROWS.append(GrowthRow(name.format(f"{size:,}"), size, prepare))
        return prepare

    return register


def letters(count: int, alphabet: str = "XMAS") -> Grid:
    codes = inputs.letter_bytes(math.isqrt(count), alphabet)
    return Grid(inputs.as_text(codes))


def costs(count: int) -> inputs.Array:
    return inputs.costs(math.isqrt(count))


def noise(count: int, *, walls: float = 0.5) -> Grid:
    return Grid(inputs.floor(math.isqrt(count), walls=walls))


def reading(reader: Callable[..., Any], text: str, **options: Any) -> Work:
    data = text.replace("\n", "\r\n").encode()
    return lambda: reader(io.BytesIO(data), **options)


def walking(text: str) -> Work:
    return lambda: CubeCoord(0, 0, 0).walk(text).max_distance()


@grows("Read {} squares of letters", 10_000_000)
def read_letters(count: int) -> Work:
    return reading(Grid.read, str(letters(count)))


@grows("Read {} squares of numbers", 1_000_000)
def read_numbers(count: int) -> Work:
    text = Grid(costs(count) * 37).to_text(sep=",")
    return reading(Grid.read, text, dtype=int)


@grows("Read a word search of {} squares", 1_000_000)
def read_puzzle(count: int) -> Work:
    text = letters(count).to_text(sep=" ") + "\n\nWords:\nXMAS"
    return reading(search.read_puzzle, text)


@grows("Follow {} hex moves", 10_000_000)
def plain_moves(count: int) -> Work:
    return walking(inputs.moves(count))


@grows("Follow {} hex moves with counts", 300_000)
def counted_moves(count: int) -> Work:
    return walking(inputs.moves(count, sep="12,"))


@grows("Count a word in {} squares", 20_000_000)
def count_word(count: int) -> Work:
    return partial(search.count_word, letters(count), "XMAS")


@grows("Find 1,000 words in {} squares", 4_000_000)
def find_words(count: int) -> Work:
    return partial(search.find_words, letters(count, inputs.ALPHABET), inputs.words(1000))


@grows("Number a spiral of {} squares", 10_000_000)
def spiral_grid(count: int) -> Work:
    return partial(SquareSpiral().grid, math.isqrt(count))


@grows("Locate {} numbers in a hex spiral", 1_000_000)
def spiral_coords(count: int) -> Work:
    return partial(HexSpiral().coords, costs(count) ** 9)


@grows("Measure the distances to {} hexes", 3_000_000)
def batch_distance(count: int) -> Work:
    cells = Layout("flat").from_pixel(inputs.points(count))
    return partial(batch.distance, cells, (1, 2, -3))


@grows("Bin {} points by hex", 3_000_000)
def bin_points(count: int) -> Work:
    return partial(Layout("flat").bin, inputs.points(count))


@grows("Find a path that winds through {} squares", 1_000_000)
def winding_path(count: int) -> Work:
    odd_side = math.isqrt(count) | 1
    grid = Grid(inputs.winding_maze(odd_side))
    return partial(paths.shortest_path, grid, (0, 0), (0, odd_side - 1))


@grows("Make a distance field of {} squares", 1_000_000)
def square_field(count: int) -> Work:
    return partial(paths.distance_field, Grid(costs(count)), [(0, 0)])


@grows("Make a distance field of a strip of {} hexes", 1_000_000)
def hex_field(count: int) -> Work:
    strip = HexGrid(inputs.rng().integers(1, 10, (count // 10, 10)), "odd-r")
    return partial(paths.distance_field, strip, [strip.origin])


@grows("Make a flow field of {} squares", 1_000_000)
def flow_field(count: int) -> Work:
    return partial(paths.flow_field, Grid(costs(count)), [(0, 0)])


@grows("Find a field of view over {} open squares", 1_000_000)
def field_of_view(count: int) -> Work:
    return partial(sight.field_of_view, noise(count, walls=0), (5, 5))


@grows("Find a viewshed up a strip of {} hexes", 60_000)
def viewshed(count: int) -> Work:
    heights = np.tile(np.arange(count // 3), (3, 1))
    return partial(sight.viewshed, HexGrid(heights, "odd-r"), (0, 1, -1), eye=2)


@grows("Label {} squares of noise", 2_000_000)
def label(count: int) -> Work:
    return partial(regions.label, noise(count))


@grows("List the regions in {} squares of noise", 300_000)
def find_regions(count: int) -> Work:
    return partial(regions.find_regions, noise(count))


@grows("Measure the regions in {} squares of noise", 1_000_000)
def measure(count: int) -> Work:
    return partial(regions.measure, noise(count))


@grows("Outline {} squares of noise", 300_000)
def outline(count: int) -> Work:
    return partial(square.Layout().outline, noise(count))


@grows("Make a distance transform of {} hexes", 1_000_000)
def distance_transform(count: int) -> Work:
    sources = noise(count, walls=0.99).array
    return partial(filters.distance_transform, HexGrid(sources, "odd-q"))


@grows("Run Life on a set from {} squares", 100_000)
def evolve_a_set(count: int) -> Work:
    live = set(noise(count).find_all(True))
    return partial(filters.evolve, live, born={3}, survive={2, 3}, steps=5)


@grows("Rasterize many small parts on {} squares", 40_000)
def rasterize(count: int) -> Work:
    classes = Grid(costs(count) % 3)
    layout = square.Layout()
    shapes = list(layout.outlines(classes).values())
    return partial(layout.rasterize, shapes, classes, contain="full")
