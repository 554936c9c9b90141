"""Set operations on boxes, by a random binary space partition (Paterson and Yao, 1990).

A region is cut in two along a face of some box that is partly in it, and so on, until the result is
the same all over the region. Only comparisons are made, so the boxes' sizes play no part.

A box or a region is a start and a stop for each axis.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

    # How much of a region is in a box, or in a set: none, all or some. Compiled, this is an enum.
    OUT, IN, MIXED = range(3)


class Partition:
    """The first ``first_count`` boxes are one set, and the rest another. Any may overlap.

    ``rule[2 * a + b]`` says whether to keep a cell, where a and b are 1 if it is in the first set
    and in the second. ``check`` is given the bytes of the result as it grows.
    """

    def __init__(
        self,
        boxes: Buffer,
        region: Buffer,
        *,
        first_count: int,
        rule: Buffer,
        check: Callable[[int], None],
    ) -> None:
        if len(rule) != 4 or len(region) % 2 or len(boxes) % len(region):
            raise ValueError("the boxes do not fit the region")
        self.boxes = boxes
        self.region = region
        self.size = len(region)
        self.first_count = first_count
        self.rule = rule
        self.check = check
        self.order = np.arange(len(boxes) // self.size, dtype=np.int64).data
        self.found = array("q")
        self.work = 0
        self.draw = 1

    def kept(self) -> array[int]:
        """Boxes that do not overlap, and hold the cells that the rule keeps."""
        self._divide(len(self.order), OUT, OUT)
        return self.found

    def _divide(self, count: int, first_is_in: int, second_is_in: int) -> int:
        """Settle the region, given the first ``count`` boxes in the order, which it permutes."""
        # Bring the boxes that are partly in the region to the front, and note any that cover it.
        first = first_is_in
        second = second_is_in
        kept = 0
        for place in range(count):
            box = self.order[place]
            state = first if box < self.first_count else second
            meeting = OUT if state == IN else self._meeting(box)
            if meeting == OUT:
                continue
            if box < self.first_count:
                first = meeting
            else:
                second = meeting
            if meeting == MIXED:
                self.order[place] = self.order[kept]
                self.order[kept] = box
                kept += 1
        self.work = pace(self.work + 8 * count + 64)

        # Find whether the rule could drop cells here, which is bit 0, or keep them, which is bit 1.
        results = 0
        for one in range(first == IN, 1 + (first != OUT)):
            for other in range(second == IN, 1 + (second != OUT)):
                results |= 1 << self.rule[2 * one + other]
        if results == 2:
            for edge in range(self.size):
                self.found.append(self.region[edge])
            if len(self.found) % 1024 == 0:
                self.check(8 * len(self.found))
        if results != 3:
            return 0

        edge, cut = self._cut(kept)
        low = self.region[edge]
        high = self.region[edge + 1]
        self.region[edge + 1] = cut
        self._divide(kept, first == IN, second == IN)
        self.region[edge] = cut
        self.region[edge + 1] = high
        self._divide(kept, first == IN, second == IN)
        self.region[edge] = low
        return 0

    def _meeting(self, box: int) -> int:
        meeting = IN
        for edge in range(0, self.size, 2):
            low = self.boxes[box * self.size + edge]
            high = self.boxes[box * self.size + edge + 1]
            if high <= self.region[edge] or low >= self.region[edge + 1]:
                return OUT
            if low > self.region[edge] or high < self.region[edge + 1]:
                meeting = MIXED
        return meeting

    def _cut(self, count: int) -> tuple[int, int]:
        """A face within the region, of a random box: the place of its axis's start, and its own."""
        # This is Park and Miller's generator, so that the same boxes always give the same result.
        self.draw = self.draw * 48271 % 2147483647
        box = self.order[self.draw // 8 % count]
        edge = 0
        cut = 0
        for turn in range(self.size):
            face = (self.draw + turn) % self.size
            edge = face - face % 2
            cut = self.boxes[box * self.size + face]
            if self.region[edge] < cut < self.region[edge + 1]:
                break
        return edge, cut
