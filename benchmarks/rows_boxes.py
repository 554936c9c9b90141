"""Boxes and sets of boxes."""

from collections import Counter
from math import prod
from typing import Any

import gdstk
import numpy as np

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom import Grid, square, voxel


def union_contest(toy: bool, longest: int) -> Contest:
    random, count = inputs.rng(), 50 if toy else 10_000
    lows = random.integers(100_000, size=(count, 2))
    ends = list(
        zip(lows.tolist(), (lows + random.integers(longest, size=(count, 2))).tolist(), strict=True)
    )

    def peer() -> float:
        rectangles = [gdstk.rectangle(low, (x + 1, y + 1)) for low, (x, y) in ends]
        return sum(each.area() for each in gdstk.boolean(rectangles, [], "or", precision=1))

    return Contest(
        f"{count:,} boxes",
        "gdstk",
        lambda: square.BoxSet([square.Box(low, high) for low, high in ends]).area,
        peer,
    )


for name, longest in (("sparse", 100), ("overlapping", 3000)):
    register(CONTESTS, f"union of boxes, {name}")(lambda toy, n=longest: union_contest(toy, n))


@register(CONTESTS, "boxes added and taken away")
def _(toy: bool) -> Contest:
    random, count = inputs.rng(), 20 if toy else 400
    lows = random.integers(-70_000, 70_000, (count, 3))
    ends = list(
        zip(
            lows.tolist(),
            (lows + random.integers(20_000, 40_000, (count, 3))).tolist(),
            strict=True,
        )
    )

    def ours() -> int:
        lit = voxel.BoxSet()
        for turn, box in enumerate(voxel.Box(*each) for each in ends):
            lit = lit - box if turn % 2 else lit | box
        return lit.area

    def peer() -> int:
        signs: Counter[Any] = Counter()
        for turn, (low, high) in enumerate(ends):
            for (other_low, other_high), sign in list(signs.items()):
                overlap = tuple(map(max, low, other_low)), tuple(map(min, high, other_high))
                if sign and all(map(int.__le__, *overlap)):
                    signs[overlap] -= sign
            signs[tuple(low), tuple(high)] += 1 - turn % 2
        return sum(
            sign * prod(b - a + 1 for a, b in zip(*box, strict=True)) for box, sign in signs.items()
        )

    return Contest(f"{count} boxes in 3-D", "signed overlaps", ours, peer)


@register(CONTESTS, "read and write a box")
def _(toy: bool) -> Contest:
    side = 10 if toy else 500
    grid, box = Grid(np.zeros((2 * side, 2 * side))), square.Box((1, 1), (side, side))

    def ours() -> Any:
        grid[box] = 1
        return grid[box]

    def peer() -> Any:
        grid.array[1 : side + 1, 1 : side + 1] = 1
        return grid.array[1 : side + 1, 1 : side + 1].flatten()

    return Contest(f"{side}²", "numpy slices", ours, peer, np.array_equal)
