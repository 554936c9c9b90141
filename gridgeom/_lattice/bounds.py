"""Many boxes as one array, of shape (boxes, axes, 2): a start and a stop for each axis.

The array holds int64, or Python ints where that is too narrow.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from operator import or_
from typing import Any

import numpy as np

from gridgeom._arrays.convert import Array, as_buffer
from gridgeom._lattice.partition import Partition
from gridgeom._limits import check_size

# A rule says whether to keep a cell, given 1 or 0 for whether it is in each of two sets.
Rule = Callable[[int, int], int]


def combined(first: Array, second: Array, rule: Rule) -> Array:
    """Disjoint boxes of the cells that a rule keeps, given whether each is in the two sets.

    The boxes within each set must be disjoint.
    """
    keeps_first_alone = rule(1, 0)
    keeps_second_alone = rule(0, 1)
    if len(first) == 0 or len(second) == 0:
        kept_first = first if keeps_first_alone else first[:0]
        kept_second = second if keeps_second_alone else second[:0]
        return np.concatenate([kept_first, kept_second])

    # What lies outside the other set's extent is kept or dropped as it is. So a small change to a
    # large set is quick, and cuts few of its boxes.
    untouched = []
    pieces = []
    contested = []
    for boxes, others, is_kept in (
        (first, second, keeps_first_alone),
        (second, first, keeps_second_alone),
    ):
        region = extent(others)
        is_near = _touches(boxes, region)
        within, beyond = _split(boxes[is_near], region)
        contested.append(within)
        if is_kept:
            untouched.append(boxes[~is_near])
            pieces += beyond

    contested_first, contested_second = contested
    pieces.append(_partitioned(contested_first, contested_second, rule))
    rejoined = merged(np.concatenate(pieces))
    return np.concatenate([*untouched, rejoined])


def union(boxes: Array) -> Array:
    """Disjoint boxes of the cells in any of these, which may overlap."""
    return merged(_partitioned(boxes, boxes[:0], or_))


def _partitioned(first: Array, second: Array, rule: Rule) -> Array:
    """Disjoint boxes of the cells that a rule keeps. Any of the boxes given may overlap."""
    boxes = np.concatenate([first, second])
    if len(boxes) == 0:
        return boxes
    numbers = None
    if boxes.dtype == object:
        # Only the order of the numbers matters, so their ranks can stand in for them.
        numbers, ranks = np.unique(boxes, return_inverse=True)
        boxes = ranks.reshape(boxes.shape)
    partition = Partition(
        as_buffer(boxes, np.int64),
        as_buffer(extent(boxes), np.int64),
        first_count=len(first),
        rule=bytes(rule(a, b) for a, b in product((0, 1), repeat=2)),
        check=partial(check_size, what="the set of boxes"),
    )
    found = np.array(partition.kept(), np.int64).reshape(-1, *boxes.shape[1:])
    return found if numbers is None else numbers[found]


def merged(boxes: Array) -> Array:
    """Join disjoint boxes that share a whole face, along each axis in turn."""
    if len(boxes) < 2:
        return boxes
    for axis in range(boxes.shape[1]):
        # Sort the boxes so that those with the same face come together, in order along the axis.
        faces = np.delete(boxes, axis, axis=1).reshape(len(boxes), -1)
        order = np.lexsort((boxes[:, axis, 0], *faces.T))
        boxes = boxes[order]
        faces = faces[order]

        # A chain of boxes breaks where the face changes, or the next does not start at this stop.
        is_new_face = (faces[1:] != faces[:-1]).any(axis=1)
        is_apart = boxes[1:, axis, 0] != boxes[:-1, axis, 1]
        is_break = is_new_face | is_apart

        # Keep the first box of each chain, and stretch it to the stop of the last.
        stops = boxes[np.append(is_break, True), axis, 1]
        boxes = boxes[np.append(True, is_break)]
        boxes[:, axis, 1] = stops
    return boxes


def extent(boxes: Array) -> Array:
    """The least box that holds them all. There must be one."""
    ranges = [(starts.min(), stops.max()) for starts, stops in boxes.transpose(1, 2, 0)]
    return np.array(ranges, boxes.dtype)


def overlap(boxes: Array, low: Sequence[int], high: Sequence[int]) -> int:
    """How many cells of some disjoint boxes lie between two corners. That must fit in int64."""
    cells: Any = 1
    for axis, (first, last) in enumerate(zip(low, high, strict=True)):
        sides = np.minimum(boxes[:, axis, 1], last + 1) - np.maximum(boxes[:, axis, 0], first)
        cells = cells * np.maximum(sides, 0)
    return int(cells.sum())


def _touches(boxes: Array, region: Array) -> Array:
    is_near = np.ones(len(boxes), dtype=bool)
    for axis, (start, stop) in enumerate(region.tolist()):
        is_near &= (boxes[:, axis, 0] <= stop) & (boxes[:, axis, 1] >= start)
    return is_near


def _split(boxes: Array, region: Array) -> tuple[Array, list[Array]]:
    """The parts of boxes that are within a region, and those beyond each of its faces."""
    boxes = boxes.astype(np.result_type(boxes, region))
    beyond: list[Array] = []
    for axis, (start, stop) in enumerate(region.tolist()):
        before = boxes[boxes[:, axis, 0] < start]
        after = boxes[boxes[:, axis, 1] > stop]
        before[:, axis, 1] = np.minimum(before[:, axis, 1], start)
        after[:, axis, 0] = np.maximum(after[:, axis, 0], stop)
        beyond += before, after
        boxes[:, axis] = np.minimum(np.maximum(boxes[:, axis], start), stop)
        boxes = boxes[boxes[:, axis, 0] < boxes[:, axis, 1]]
    return boxes, beyond
