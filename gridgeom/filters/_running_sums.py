"""The loops of van Herk's method, which ``_box_sums`` describes."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class RunningSums:
    """Gives each of ``length`` places the sum of ``width`` places, from ``first`` further on."""

    def __init__(self, length: int, first: int, width: int) -> None:
        self.length = length
        self.first = first
        self.width = width

    def add_up(self, values: Buffer, sums: Buffer, running: Buffer) -> None:
        """The values are lines of places, and each place is a row as long as ``running``."""
        size = self.length * len(running)
        work = 0
        if len(values) != len(sums) or len(values) % size or self.width < 1:
            raise ValueError("the lines do not fit the values")
        with cython.nogil:
            for line in range(len(values) // size):
                if len(running) == 1:
                    self._sum_numbers(values, sums, line * size)
                    work = pace(work + 1 + size)
                    continue
                for block in range((self.length + self.width - 1) // self.width):
                    self._sum_rows(values, sums, running, line * size, block * self.width)
                    work = pace(work + 1 + self.width * len(running) // 4)

    def _sum_numbers(self, values: Buffer, sums: Buffer, line: int) -> None:
        """Sum one line whose places are single numbers.

        Each addition waits for the last, so two running sums are kept going side by side.
        """
        length = self.length
        first = self.first
        width = self.width
        for block in range((length + width - 1) // width + 1):
            backward = forward = 0
            for k in range(width):
                place = (block + 1) * width - 1 - k
                if 0 <= place + first < length:
                    backward += values[line + place + first]
                if place < length:
                    sums[line + place] = backward
                # The windows of the block before have their first parts, and now get the rest.
                place = (block - 1) * width + k
                if 0 <= place < length:
                    sums[line + place] += forward
                if 0 <= place + first + width < length:
                    forward += values[line + place + first + width]

    def _sum_rows(
        self, values: Buffer, sums: Buffer, running: Buffer, line: int, start: int
    ) -> None:
        """Sum one block of whole rows, whose items the processor adds several at a time."""
        length = self.length
        first = self.first
        width = self.width
        size = len(running)

        # Going backward gives the part of each window that lies in this block.
        for item in range(size):
            running[item] = 0
        for place in range(start + width - 1, start - 1, -1):
            if 0 <= place + first < length:
                for item in range(size):
                    running[item] += values[line + (place + first) * size + item]
            if place < length:
                for item in range(size):
                    sums[line + place * size + item] = running[item]

        # Going forward adds the rest of each window, which lies in the next block.
        for item in range(size):
            running[item] = 0
        for place in range(start + 1, min(start + width, length)):
            if 0 <= place + first + width - 1 < length:
                for item in range(size):
                    running[item] += values[line + (place + first + width - 1) * size + item]
            for item in range(size):
                sums[line + place * size + item] += running[item]
