"""Medians and modes of small windows, by a sorting network.

A network makes the same comparisons whatever the values, so the processor can sort many windows at
once. Those windows are the columns of a table. After sorting, row k has the values of rank k.
"""

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class SortingNetwork:
    """``comparisons`` has pairs of rows, of which the first is to get the lesser value."""

    def __init__(self, comparisons: Buffer, *, is_mode: bool) -> None:
        self.comparisons = comparisons
        self.is_mode = is_mode

    def select_rows(
        self, sources: Buffer, targets: Buffer, count: int, stride: int, shifts: Buffer
    ) -> None:
        """Choose some rows of ``count`` cells, which lie ``stride`` apart.

        A row starts at its source among the values, and at its target among the results. A cell's
        window is the values at the shifts from it.
        """
        if len(sources) != len(targets):
            raise ValueError("the sources do not fit the targets")
        self.sources = sources
        self.targets = targets
        self.shifts = shifts
        self.count = count
        self.stride = stride
        self.size = len(shifts)

    def run(
        self, values: Buffer, ones: Buffer, table: Buffer, results: Buffer, is_empty: Buffer
    ) -> None:
        """Find the median or the mode of each chosen cell's window, and whether that is empty.

        ``ones`` is 1 for each value that counts, and every other value must sort last.

        The table has a row for each shift, one for the windows' counts, and two spare ones.
        """
        chunk = len(table) // (self.size + 3)
        self.chunk = chunk
        if chunk < 1 or len(values) != len(ones):
            raise ValueError("the table does not fit the windows")
        work = 0
        with cython.nogil:
            for row in range(len(self.sources)):
                for part in range((self.count + chunk - 1) // chunk):
                    skipped = part * chunk * self.stride
                    length = min(self.count - part * chunk, chunk)
                    self._load(values, ones, table, self.sources[row] + skipped, length)
                    self._sort(table, length)
                    if self.is_mode:
                        self._find_modes(table, length)
                    self._store(table, results, is_empty, self.targets[row] + skipped, length)
                    work = pace(work + self.size * chunk // 4)

    def _load(self, values: Buffer, ones: Buffer, table: Buffer, first: int, length: int) -> None:
        """Copy ``length`` windows into the table's columns, and count the values of each."""
        chunk = self.chunk
        stride = self.stride
        counts = self.size * chunk
        for k in range(length):
            table[counts + k] = 0
        for rank in range(self.size):
            source = first + self.shifts[rank]
            for k in range(length):
                table[rank * chunk + k] = values[source + k * stride]
            for k in range(length):
                table[counts + k] += ones[source + k * stride]

    def _sort(self, table: Buffer, length: int) -> None:
        chunk = self.chunk
        for pair in range(len(self.comparisons) // 2):
            low = self.comparisons[2 * pair] * chunk
            high = self.comparisons[2 * pair + 1] * chunk
            for k in range(length):
                one = table[low + k]
                other = table[high + k]
                lesser = min(one, other)
                greater = max(one, other)
                table[low + k] = lesser
                table[high + k] = greater

    def _find_modes(self, table: Buffer, length: int) -> None:
        """Put in the first row the value of each window's first longest run of equal ones."""
        chunk = self.chunk
        # The last three rows have each window's count, its current run's length, and its longest.
        counts = self.size * chunk
        runs = counts + chunk
        longest = counts + 2 * chunk
        for k in range(length):
            table[runs + k] = table[longest + k] = 1
        for rank in range(1, self.size):
            for k in range(length):
                value = table[rank * chunk + k]
                run = table[runs + k] + 1
                is_repeat = value == table[(rank - 1) * chunk + k]
                is_counted = table[counts + k] > rank
                # Unlike ``and``, ``&`` needs no branch, which lets the loop be vectorized.
                continues_run = is_repeat & is_counted
                table[runs + k] = run if continues_run else 1
            for k in range(length):
                value = table[rank * chunk + k]
                run = table[runs + k]
                mode = table[k]
                table[k] = value if run > table[longest + k] else mode
                table[longest + k] = max(run, table[longest + k])

    def _store(
        self, table: Buffer, results: Buffer, is_empty: Buffer, first: int, length: int
    ) -> None:
        """Write out each column's result: its first row for a mode, and its middle for a median."""
        chunk = self.chunk
        stride = self.stride
        is_mode = self.is_mode
        counts = self.size * chunk
        for k in range(length):
            count = int(table[counts + k])
            is_empty[first + k * stride] = count == 0
            if is_mode or count == 0:
                results[first + k * stride] = table[k]
                continue
            low = table[((count - 1) >> 1) * chunk + k]
            high = table[(count >> 1) * chunk + k]
            results[first + k * stride] = low if low == high else low / 2 + high / 2
