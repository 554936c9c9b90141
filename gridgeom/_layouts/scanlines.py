"""Loops that fill polygons a line at a time."""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

_ALL = 0xFFFFFFFFFFFFFFFF


def flip_crossings(
    plane: Buffer,
    box: tuple[int, int, int],
    edges: Buffer,
    skew: float,
    nudges: tuple[float, float],
) -> None:
    """Flip the bit of the first cell after each place where an edge crosses a line of centers.

    ``box`` has the plane's first line and column, and the bits in a line. Each edge is the x and y
    of its top and of its bottom. The arithmetic is that of ``Scanner.centers``.
    """
    top, left, pitch = box
    nudge_along, nudge_across = nudges
    is_inside = True
    work = 0
    with cython.nogil:
        for edge in range(len(edges) // 4):
            x = edges[4 * edge]
            y = edges[4 * edge + 1]
            dx = edges[4 * edge + 2] - x
            dy = edges[4 * edge + 3] - y
            first = _ceiling(y - nudge_across)
            stop = _ceiling(edges[4 * edge + 3] - nudge_across)
            for line in range(first, stop):
                share = min(max((line - y + nudge_across) / dy, 0.0), 1.0)
                column = _ceiling(x + dx * share - skew * line - nudge_along)
                if skew:
                    # This turns a hex's place into its column, as Tiling.column does.
                    column += line >> 1
                bit = (line - top) * pitch + column - left
                if 0 <= bit < 64 * len(plane):
                    # The variable has 64 bits in C, where a literal 1 may have only 32.
                    one = 1
                    plane[bit >> 6] ^= one << (bit & 63)
                else:
                    is_inside = False
            work = pace(work + 4 + stop - first)
    if not is_inside:
        raise ValueError("an edge reaches outside the plane")


def fill_between(plane: Buffer) -> None:
    """Replace each bit with the exclusive or of the bits up to it."""
    carry = 0
    with cython.nogil:
        for word in range(len(plane)):
            bits = plane[word]
            # Shifts by 1, 2, 4, 8, 16 and 32 make each bit reach all the later ones in its word.
            for doubling in range(6):
                bits ^= (bits << (1 << doubling)) & _ALL
            plane[word] = bits ^ _ALL if carry else bits
            carry ^= bits >> 63


def paint_spans(cells: Buffer, firsts: Buffer, stops: Buffer, numbers: Buffer) -> None:
    """Give the cells of each span its number, unless they have a higher one."""
    if not len(firsts) == len(stops) == len(numbers):
        raise ValueError("the numbers do not fit the spans")
    work = 0
    with cython.nogil:
        for span in range(len(firsts)):
            number = numbers[span]
            for cell in range(max(firsts[span], 0), min(stops[span], len(cells))):
                cells[cell] = max(cells[cell], number)
            work = pace(work + 4 + max(stops[span] - firsts[span], 0) // 4)


def _ceiling(number: float) -> int:
    """Round up without a branch. ``int`` rounds toward 0, and the comparison adds any 1 missing."""
    whole = int(number)
    return whole + (whole < number)
