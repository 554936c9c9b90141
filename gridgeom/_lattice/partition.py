"""Set operations on boxes, by a random binary space partition (Paterson and Yao, 1990).

A region is cut in two along a face of some box that is partly in it, and so on, until the result is
the same all over the region. Only comparisons are made, so the boxes' sizes play no part.

A box or a region is a start and a stop for each axis. These are its *faces*, and are numbered so
that an axis's start is even and its stop comes next.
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
        self.random_state = 1

    def kept(self) -> array[int]:
        """Boxes that do not overlap, and hold the cells that the rule keeps."""
        self._divide(len(self.order), first_covers=False, second_covers=False)
        return self.found

    def _divide(self, count: int, first_covers: bool, second_covers: bool) -> int:
        """Add the parts of the region that the rule keeps to ``found``.

        Only the first ``count`` boxes in ``order`` can cross the region, and this permutes them.
        The flags say whether each set is already known to cover it.
        """
        # Bring the boxes that are partly in the region to the front, and note any that cover it.
        first = IN if first_covers else OUT
        second = IN if second_covers else OUT
        crossing = 0
        for place in range(count):
            box = self.order[place]
            own_set = first if box < self.first_count else second
            if own_set == IN:
                continue
            coverage = self._coverage(box)
            if coverage == OUT:
                continue
            if box < self.first_count:
                first = coverage
            else:
                second = coverage
            if coverage == MIXED:
                self.order[place] = self.order[crossing]
                self.order[crossing] = box
                crossing += 1
        self.work = pace(self.work + 8 * count + 64)

        result = self._kept_part(first, second)
        if result == IN:
            self._keep_region()
        if result != MIXED:
            return 0

        # Divide each side of a cut in turn, and then put the region back as it was.
        start, cut = self._choose_cut(crossing)
        low = self.region[start]
        high = self.region[start + 1]
        self.region[start + 1] = cut
        self._divide(crossing, first_covers=first == IN, second_covers=second == IN)
        self.region[start] = cut
        self.region[start + 1] = high
        self._divide(crossing, first_covers=first == IN, second_covers=second == IN)
        self.region[start] = low
        return 0

    def _coverage(self, box: int) -> int:
        """How much of the region is in a box."""
        coverage = IN
        for start in range(0, self.size, 2):
            low = self.boxes[box * self.size + start]
            high = self.boxes[box * self.size + start + 1]
            if high <= self.region[start] or low >= self.region[start + 1]:
                return OUT
            if low > self.region[start] or high < self.region[start + 1]:
                coverage = MIXED
        return coverage

    def _kept_part(self, first: int, second: int) -> int:
        """How much of the region the rule may keep, given how much of it is in each set."""
        may_keep = False
        may_drop = False
        for in_first in range(2):
            for in_second in range(2):
                # OUT is 0 and IN is 1, and MIXED allows both.
                if first in (in_first, MIXED) and second in (in_second, MIXED):
                    if self.rule[2 * in_first + in_second]:
                        may_keep = True
                    else:
                        may_drop = True
        if may_keep and may_drop:
            return MIXED
        return IN if may_keep else OUT

    def _keep_region(self) -> int:
        for face in range(self.size):
            self.found.append(self.region[face])
        if len(self.found) % 1024 == 0:
            self.check(8 * len(self.found))
        return 0

    def _choose_cut(self, count: int) -> tuple[int, int]:
        """Choose a face of a random box that lies within the region.

        Return the number of the start face on its axis, and its position along that axis.
        """
        # This is Park and Miller's generator, so that the same boxes always give the same result.
        self.random_state = self.random_state * 48271 % 2147483647
        box = self.order[self.random_state // 8 % count]
        start = 0
        cut = 0
        for attempt in range(self.size):
            face = (self.random_state + attempt) % self.size
            start = face - face % 2
            cut = self.boxes[box * self.size + face]
            if self.region[start] < cut < self.region[start + 1]:
                break
        return start, cut
