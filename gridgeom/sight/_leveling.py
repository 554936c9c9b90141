"""Fitting a plane to the ground of a sector, for ``Surveyor.view_leveled``."""

import math
from typing import NamedTuple

import numpy as np

from gridgeom._arrays.convert import Floats, Ints
from gridgeom.sight._surveyor import Surveyor

# Float heights must be below this, so that no sum of their products overflows.
LARGEST_FLOAT = 1e200
# The ground is sampled at up to this many depths, and this many columns of each.
_SAMPLES = 12
# A height is taken for a no-data value or a wall if it differs from the viewer's this many times
# more than the nearest tenth of the samples do.
_OUTLIER = 1e4
# A tilt is 0 or at least this large, and so is the band, which keeps both clear of underflow.
_TINY = 1e-250


class Fit(NamedTuple):
    """A plane through the viewer, how far most of the ground is from it, and the last depth."""

    tilt_out: float
    tilt_side: float
    band: float
    deepest: int


def fit_plane(surveyor: Surveyor, limits: Ints, base: float) -> Fit:
    """Fit a plane by least squares to samples of the current sector, leaving out the outliers.

    ``limits`` has the first and last columns at each depth, and ``base`` is the viewer's ground.
    """
    first_columns, last_columns = limits.T
    depths_in_view = np.flatnonzero(first_columns <= last_columns)
    deepest = int(depths_in_view.max(initial=0))
    places, heights = _samples(surveyor, limits[: deepest + 1])

    rises = heights - base
    sizes = abs(rises)
    if sizes.any():
        first_decile = np.quantile(sizes[sizes > 0], 0.1, method="lower")
        is_ordinary = sizes <= _OUTLIER * first_decile
        places = places[is_ordinary]
        rises = rises[is_ordinary]

    # The second round corrects the rounding errors of the first.
    tilts = np.zeros(2)
    for _ in range(2):
        residuals = rises - places @ tilts
        correction, *_ = np.linalg.lstsq(places, residuals)
        tilts += correction

    worst = abs(rises - places @ tilts).max(initial=0)
    rounding = math.ulp(abs(base) + abs(rises).max(initial=0))
    # The sweep multiplies a tilt by a depth exactly, which it could not do near underflow.
    tilts[abs(tilts) < _TINY] = 0
    # Cells that were not sampled may lie a little further out.
    band = max(1.5 * worst + rounding, _TINY)
    tilt_out, tilt_side = tilts.tolist()
    return Fit(tilt_out, tilt_side, band, deepest)


def _samples(surveyor: Surveyor, limits: Ints) -> tuple[Floats, Floats]:
    """The depths and columns of some cells that are spread over the sector, and their heights.

    A ramp that follows the array of a hex grid is two planes, on alternate lines. Cells at even
    depths and even columns are on the same plane as the viewer.
    """
    rows = []
    for depth in _even_numbers(0, len(limits) - 1):
        for column in _even_numbers(*limits[depth]):
            height = surveyor.height_at(depth, column)
            # The sweep itself refuses a height that is not finite, or too large.
            if height is not None and abs(height) < LARGEST_FLOAT:
                rows.append((depth, column, height))
    table = np.array(rows, float).reshape(-1, 3)
    return table[:, :2], table[:, 2]


def _even_numbers(first: int, last: int) -> list[int]:
    """Up to ``_SAMPLES`` even numbers, evenly spread from ``first`` to ``last``."""
    numbers = range(first + first % 2, last + 1, 2)
    stride = len(numbers) // _SAMPLES + 1
    return list(numbers[::stride])
