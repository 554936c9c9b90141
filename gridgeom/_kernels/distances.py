"""Distance transforms, one axis at a time.

The axis has ``length`` cells, which lie ``stride`` apart in the flat array.
"""

from __future__ import annotations

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


def spread_steps(steps: Buffer, length: int, stride: int) -> None:
    """Lower each cell to the least of any cell on its line plus the steps from there."""
    _check_axis(len(steps), length, stride)
    work = 0
    with cython.nogil:
        for slab in range(len(steps) // (length * stride)):
            first = slab * length * stride
            if stride == 1:
                _spread_along_row(steps, first, first + length)
                work = pace(work + length)
                continue
            # Whole rows at a time, which the compiler vectorizes.
            for row in range(1, length):
                _lower_row(steps, first + row * stride, -stride, stride)
                work = pace(work + stride)
            for row in range(length - 2, -1, -1):
                _lower_row(steps, first + row * stride, stride, stride)
                work = pace(work + stride)


def spread_squares(squares: Buffer, length: int, stride: int, far: float) -> None:
    """Lower each cell to the least of any cell on its line plus the squared steps from there.

    Those sums are parabolas, and this finds their lower envelope (Felzenszwalb and Huttenlocher,
    2012). Cells that hold ``far`` or more have none.
    """
    _check_axis(len(squares), length, stride)
    # The envelope's parabolas: where each is lowest, and its value at place 0.
    places, heights = np.empty(length).data, np.empty(length).data
    work = 0
    with cython.nogil:
        for line in range(len(squares) // length):
            first = line // stride * length * stride + line % stride
            top = -1
            for place in range(length):
                if squares[first + place * stride] >= far:
                    continue
                height = squares[first + place * stride] + place * place
                # The envelope is the lower convex hull of the points (place, height).
                while top > 0 and (height - heights[top]) * (places[top] - places[top - 1]) <= (
                    heights[top] - heights[top - 1]
                ) * (place - places[top]):
                    top -= 1
                top += 1
                places[top], heights[top] = place, height
            for place in range(length - 1 if top >= 0 else -1, -1, -1):
                while top > 0 and heights[top] - heights[top - 1] >= 2 * place * (
                    places[top] - places[top - 1]
                ):
                    top -= 1
                squares[first + place * stride] = heights[top] + place * (place - 2 * places[top])
            work = pace(work + 2 * length)


def _check_axis(size: int, length: int, stride: int) -> None:
    if length < 1 or stride < 1 or size % (length * stride):
        raise ValueError("the axis does not fit the array")


def _lower_row(steps: Buffer, first: int, shift: int, count: int) -> None:
    for cell in range(first, first + count):
        reached = steps[cell + shift] + 1
        steps[cell] = min(steps[cell], reached)


def _spread_along_row(steps: Buffer, first: int, stop: int) -> None:
    # Taking away the place leaves a running minimum, with no addition to wait for at each cell.
    least = steps[first]
    for place in range(stop - first):
        least = min(least, steps[first + place] - place)
        steps[first + place] = least + place
    least += 2 * (stop - first - 1)
    for place in range(stop - first - 1, -1, -1):
        least = min(least, steps[first + place] + place)
        steps[first + place] = least - place
