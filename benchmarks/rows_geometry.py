"""Walks, spirals, sums of coordinates, and the import."""

import os
import subprocess
import sys
from collections.abc import Callable
from itertools import repeat
from typing import Any

import numpy as np
from pyglm import glm

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from gridgeom.hex import CubeCoord
from gridgeom.spiral import SquareSpiral

STEPS = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}


def walk_contest(text: str, split: Callable[[], list[str]]) -> Contest:
    def ours() -> tuple[int, int]:
        walk = CubeCoord(0, 0, 0).walk(text)
        return walk.distance(), walk.max_distance()

    def python_loop() -> tuple[int, int]:
        q = r = distance = furthest = 0
        for move in split():
            dq, dr = STEPS[move]
            q, r = q + dq, r + dr
            distance = max(abs(q), abs(r), abs(q + r))
            furthest = max(furthest, distance)
        return distance, furthest

    return Contest(f"{text.count(',') + 1:,} moves", "Python loop", ours, python_loop)


@register(CONTESTS, "hex moves")
def _(toy: bool) -> Contest:
    text = inputs.moves(1000 if toy else 2_000_000)
    return walk_contest(text, lambda: text.split(","))


@register(CONTESTS, "hex moves, upper case")
def _(toy: bool) -> Contest:
    text = inputs.moves(1000 if toy else 2_000_000, ", ").upper()
    return walk_contest(text, lambda: text.lower().split(", "))


@register(CONTESTS, "hex moves, puzzle size")
def _(toy: bool) -> Contest:
    text = inputs.moves(100 if toy else 8000)
    return walk_contest(text, lambda: text.split(","))


@register(CONTESTS, "spiral grid")
def _(toy: bool) -> Contest:
    side = 41 if toy else 4001
    return Contest(
        f"{side}²",
        "np.arange",
        lambda: SquareSpiral().grid(side),
        lambda: np.arange(1, side * side + 1),
        lambda ours, theirs: np.array_equal(np.sort(ours.array, axis=None), theirs),
        differs="writes the same numbers in order",
    )


@register(CONTESTS, "a + b")
def _(toy: bool) -> Contest:
    def adding(a: Any, b: Any) -> Callable[[], Any]:
        def run() -> Any:
            for _ in repeat(None, calls):
                total = a + b
            return total

        return run

    calls, a, b = 100 if toy else 100_000, (1, 2, -3), (-4, 3, 1)
    return Contest(
        f"{calls:,} calls",
        "PyGLM",
        adding(CubeCoord(*a), CubeCoord(*b)),
        adding(glm.ivec3(a), glm.ivec3(b)),
        lambda ours, theirs: ours == tuple(theirs),
        differs="has mutable vectors that wrap round at 32 bits",
    )


@register(CONTESTS, "import CubeCoord")
def _(toy: bool) -> Contest:
    # An installed package has its bytecode cached, whatever the setting here.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

    def importing(statement: str) -> Callable[[], int]:
        return lambda: subprocess.check_call([sys.executable, "-c", statement], env=environment)

    return Contest(
        "new process",
        "numpy",
        importing("from gridgeom.hex import CubeCoord"),
        importing("import numpy"),
    )
