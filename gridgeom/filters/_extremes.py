"""Loops that give each cell the greatest, or the least, of the cells at fixed shifts from it."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class Extremes:
    """Finds the greatest values, or the least. In either case, a NaN among them gives NaN."""

    def __init__(self, *, is_greatest: bool) -> None:
        self.is_greatest = is_greatest

    def at_shifts(self, found: Buffer, values: Buffer, rows: Buffer, shifts: Buffer) -> None:
        """Give each row of ``found`` the extreme value at the shifts from its start in ``rows``.

        The rows and the shifts must be in order, from 0 up.
        """
        width = len(found) // len(rows)
        last = len(shifts) - 1
        work = 0
        if min(rows[0], shifts[0]) < 0 or rows[len(rows) - 1] + shifts[last] + width > len(values):
            raise ValueError("the shifts do not fit the values")
        with cython.nogil:
            for row in range(len(rows)):
                for term in range(0, last + 1, 3):
                    # Taking the last shift again, to make up three, changes nothing.
                    a = rows[row] + shifts[term]
                    b = rows[row] + shifts[min(term + 1, last)]
                    c = rows[row] + shifts[min(term + 2, last)]
                    self._combine_rows(found, row * width, values, a, b, c, width, is_new=term == 0)
                    work = pace(work + 1 + width // 4)

    def in_3_by_3(self, found: Buffer, values: Buffer, spare: Buffer) -> None:
        """Take each 3 by 3 window, cut off at the edges. ``spare`` is a row and 2 cells more."""
        width = len(spare) - 2
        work = 0
        if width < 1 or len(found) != len(values) or len(found) % width:
            raise ValueError("the rows do not fit the values")
        with cython.nogil:
            for row in range(len(found) // width):
                # At an edge the nearest row or column is taken twice, which changes nothing.
                here = row * width
                above = max(here - width, 0)
                below = min(here + width, len(found) - width)
                self._combine_rows(spare, 1, values, above, here, below, width, is_new=True)
                spare[0] = spare[1]
                spare[width + 1] = spare[width]
                self._combine_rows(found, here, spare, 0, 1, 2, width, is_new=True)
                work = pace(work + 1 + width // 4)

    def _combine_rows(
        self,
        found: Buffer,
        first: int,
        values: Buffer,
        a: int,
        b: int,
        c: int,
        width: int,
        is_new: bool,
    ) -> None:
        """Write from ``first`` on the extreme of the rows that start at ``a``, ``b`` and ``c``.

        Unless ``is_new``, what ``found`` already holds there counts as a fourth row.
        """
        # The compiler moves the tests of the two flags out of the loop, and vectorizes each case.
        is_greatest = self.is_greatest
        for column in range(width):
            best = _pick(values[a + column], values[b + column], is_greatest)
            best = _pick(best, values[c + column], is_greatest)
            if not is_new:
                best = _pick(best, found[first + column], is_greatest)
            found[first + column] = best


def _pick(one: float, other: float, is_greatest: bool) -> float:
    # max and min keep their first argument if either is NaN.
    best = max(one, other) if is_greatest else min(one, other)
    return other if other != other else best
