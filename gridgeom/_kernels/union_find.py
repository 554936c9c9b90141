"""Union-find over runs of equal cells, in which a parent is always lower than its child.

``starts`` has a bit for each cell that starts a run, and ``ranks`` counts those to the end of each
word. Runs are numbered from 1. Entry 0 is for places before the first run.
"""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import count_ones, pace, trailing_zeros


def merge_pairs(parents: Buffer, ones: Buffer, others: Buffer) -> None:
    """Merge each run in ``ones`` with the run at the same place in ``others``."""
    if len(ones) != len(others):
        raise ValueError("the runs do not pair up")
    work = 0
    with cython.nogil:
        for link in range(len(ones)):
            _merge(parents, ones[link], others[link])
            if link & 1023 == 0:
                work = pace(work + 4096)


def merge_links(parents: Buffer, starts: Buffer, ranks: Buffer, links: Buffer, shift: int) -> None:
    """Merge the run at each bit of ``links`` with the run ``shift`` cells on."""
    if not len(starts) == len(ranks) == len(links):
        raise ValueError("the links do not fit the runs")
    work = 0
    with cython.nogil:
        for word in range(len(links)):
            bits = links[word]
            while bits:
                cell = 64 * word + trailing_zeros(bits)
                bits &= bits - 1  # This clears the lowest bit that is set.
                _merge(parents, _run_at(starts, ranks, cell), _run_at(starts, ranks, cell + shift))
            work = pace(work + 64)


def number_roots(parents: Buffer) -> int:
    """Replace each parent with the number of its tree, from -1, and return how many there are."""
    count = -1
    with cython.nogil:
        for run in range(len(parents)):
            # A root is its own parent, so it reads back the new number. Any other run reads the
            # number that its parent, which is lower, already has. There is no branch, because
            # the processor could not predict one on a noisy grid.
            parent = parents[run]
            parents[run] = count
            parents[run] = parents[parent]
            count += parent == run
            if run & 0xFFFFFF == 0xFFFFFF:
                pace(0xFFFFFF)
    return count


def paint_runs(labels: Buffer, starts: Buffer, exists: Buffer, numbers: Buffer) -> None:
    """Give each cell the number of its run, or if it lacks a bit in ``exists``, entry 0."""
    if 64 * len(starts) < len(labels) or len(exists) != len(starts):
        raise ValueError("the runs do not fit the labels")
    run = work = 0
    with cython.nogil:
        for word in range((len(labels) + 63) // 64):
            bits = starts[word]
            there = exists[word]
            stop = min(64 * word + 64, len(labels))
            if not bits and (not there or there >> 63):
                # A cell that follows a missing one starts a run, so these cells are all alike.
                number = numbers[run if there else 0]
                for cell in range(64 * word, stop):
                    labels[cell] = number
            else:
                for cell in range(64 * word, stop):
                    # Without a branch: count the runs that start, and use 0 for a missing cell.
                    run += bits & 1
                    labels[cell] = numbers[run * (there & 1)]
                    bits = bits >> 1
                    there = there >> 1
            work = pace(work + 16)


def add_up(labels: Buffer, edges: Buffer, sides: Buffer, table: Buffer) -> None:
    """Fill a row of the table for each label from -1: its first cell, area, edges and sides."""
    if not len(labels) == len(edges) == len(sides):
        raise ValueError("the counts do not fit the labels")
    with cython.nogil:
        # Going backward, the cell that is written last is the first.
        for cell in range(len(labels) - 1, -1, -1):
            row = 4 * (labels[cell] + 1)
            table[row] = cell
            table[row + 1] += 1
            table[row + 2] += edges[cell]
            table[row + 3] += sides[cell]
            if cell & 0xFFFFFF == 0xFFFFFF:
                pace(0xFFFFFF)


def _run_at(starts: Buffer, ranks: Buffer, cell: int) -> int:
    """A cell's run: the count of starts to the end of its word, less those after the cell."""
    after = count_ones(starts[cell >> 6] >> (cell & 63) >> 1)
    return ranks[cell >> 6] - after


def _merge(parents: Buffer, one: int, other: int) -> None:
    """Join two runs' trees by Rem's algorithm, which shortens both chains as it climbs them."""
    while parents[one] != parents[other]:
        if parents[one] < parents[other]:
            one, other = other, one
        above = parents[one]
        parents[one] = parents[other]
        one = above
