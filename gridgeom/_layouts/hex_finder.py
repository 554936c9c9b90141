"""The regular hexes that hold many points."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

# Within this many cells of the origin, every number below fits in 32 bits.
_FURTHEST = 2.0**27
_BLOCK = 1 << 16


class HexFinder:
    """Finds cells by the arithmetic of ``Embedding.containing``.

    ``axes`` has, for the way along the lines and the way across them: 0 for x or 1 for y, the
    origin, and the scale. With ``as_columns``, a place is given as ``Tiling.column`` gives it.
    """

    def __init__(
        self, axes: tuple[tuple[int, float, float], ...], nudge: float, *, as_columns: bool
    ) -> None:
        axis, self.along_origin, self.along_scale = axes[0]
        _, self.across_origin, self.across_scale = axes[1]
        self.is_along_x = axis == 0
        self.nudge = nudge
        self.as_columns = as_columns

    def find(self, points: Buffer, places: Buffer, lines: Buffer) -> bool:
        """Fill in each point's place and line. Return False if one is too far out, or is NaN."""
        if not len(points) == 2 * len(places) == 2 * len(lines):
            raise ValueError("the points do not fit the buffers")
        self.failures = 0
        work = 0
        with cython.nogil:
            for block in range((len(lines) + _BLOCK - 1) // _BLOCK):
                first = block * _BLOCK
                self._find(points, places, lines, first, min(first + _BLOCK, len(lines)))
                work = pace(work + _BLOCK)
        return self.failures == 0

    def _find(self, points: Buffer, places: Buffer, lines: Buffer, first: int, stop: int) -> None:
        """This loop has no branches, so the compiler vectorizes it."""
        is_along_x = self.is_along_x
        as_columns = self.as_columns
        nudge = self.nudge
        furthest = _FURTHEST
        failures = 0
        for point in range(first, stop):
            x = points[2 * point]
            y = points[2 * point + 1]
            along = ((x if is_along_x else y) - self.along_origin) * self.along_scale
            across = ((y if is_along_x else x) - self.across_origin) * self.across_scale

            # A point that is too far out is counted, and replaced so that nothing overflows.
            is_near = (abs(along) < furthest) & (abs(across) < furthest)
            along = along if is_near else 0.0
            across = across if is_near else 0.0
            failures += not is_near

            upright = 2 * along + nudge
            slanted = 1.5 * across - along + nudge
            strip_1 = _floor(upright)
            strip_2 = _floor(slanted)
            strip_3 = _floor(upright + slanted)
            line = _third_of(strip_2 + strip_3 + 2)
            place = _third_of(strip_1 - strip_2 + 1)
            # Multiplying by the flag takes the place of a branch.
            places[point] = place + (line >> 1) * as_columns
            lines[point] = line
        self.failures += failures


def _floor(number: float) -> int:
    """Round down without a branch. The result has 32 bits, so that more fit in a vector."""
    whole = int(number)
    return whole - (whole > number)


def _third_of(number: int) -> int:
    """A third, rounded down. C rounds toward 0, so the number is first made positive."""
    return (number + 0x30000000) // 3 - 0x10000000
