"""Reading grids from text."""

import io
from typing import Any

import numpy as np

from benchmarks import inputs
from benchmarks.harness import CONTESTS, Contest, register
from benchmarks.inputs import Array
from gridgeom import Grid


def csv_contest(numbers: Array, dtype: Any) -> Contest:
    data = "".join(",".join(map(str, row)) + "\r\n" for row in numbers.tolist()).encode()
    return Contest(
        f"{len(numbers)}²",
        "np.loadtxt",
        lambda: Grid.read(io.BytesIO(data), dtype=dtype).array,
        lambda: np.loadtxt(io.BytesIO(data), dtype, delimiter=","),
        np.array_equal,
    )


@register(CONTESTS, "read a CSV of integers")
def _(toy: bool) -> Contest:
    return csv_contest(inputs.rng().integers(1000, size=(20, 20) if toy else (500, 500)), int)


@register(CONTESTS, "read a CSV of floats")
def _(toy: bool) -> Contest:
    return csv_contest(inputs.terrain(20 if toy else 500).round(4), float)
