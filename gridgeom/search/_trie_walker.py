"""Walking a trie of words from many cells, along one direction."""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

# Anchors worked at a time: few enough to stay in the nearest cache.
_BLOCK = 2048


class Walker:
    """The tables are those of ``search._trie.Trie``, with ``is_prefix`` packed into bits.

    The cells hold the trie's codes.
    """

    def __init__(
        self, child: Buffer, word_at: Buffer, prefix_bits: Buffer, base: int, prefix_length: int
    ) -> None:
        if len(child) != len(word_at) * base or 8 * len(prefix_bits) < base**prefix_length:
            raise ValueError("the tables do not fit the base")
        self.child = child
        self.word_at = word_at
        self.prefix_bits = prefix_bits
        self.base = base
        self.prefix_length = prefix_length
        self.prefixes = np.empty(_BLOCK, np.int32).data

    def walk(
        self, codes: Buffer, is_anchor: Buffer, start: int, stop: int, steps: Buffer, found: Buffer
    ) -> tuple[int, int]:
        """List the matches from the anchors between two places, as triples: word, place, length.

        It ends early if ``found`` might overflow. Return the place to go on from, and the count.
        """
        is_inside = 0 <= start + min(0, np.min(steps)) <= stop + max(0, np.max(steps)) <= len(codes)
        if not is_inside or len(is_anchor) != len(codes) or len(found) < 3 * len(steps):
            raise ValueError("the steps do not fit the buffers")
        prefixes = self.prefixes
        prefix_bits = self.prefix_bits
        child = self.child
        listed = work = 0
        with cython.nogil:
            while start < stop:
                size = min(_BLOCK, stop - start)
                self._read_prefixes(codes, start, size, steps)
                for k in range(size):
                    # Test the prefix's bit. Nearly all anchors fail, so this is easy to predict.
                    if not prefix_bits[prefixes[k] >> 3] >> (prefixes[k] & 7) & 1:
                        continue
                    if not is_anchor[start + k]:
                        continue
                    if listed + 3 * len(steps) > len(found):
                        # There may be no room for this anchor's matches, so both loops end here.
                        size = k
                        stop = start + k
                        break

                    # Walk down from the root, which is node 1, to the dead end, which is node 0.
                    node = 1
                    for depth in range(len(steps)):
                        node = child[node * self.base + codes[start + k + steps[depth]]]
                        if not node:
                            break
                        if self.word_at[node] >= 0:
                            found[listed] = self.word_at[node]
                            found[listed + 1] = start + k
                            found[listed + 2] = depth + 1
                            listed = listed + 3
                start += size
                work = pace(work + size * len(steps) // 8)
        return stop, listed // 3

    def _read_prefixes(self, codes: Buffer, start: int, size: int, steps: Buffer) -> None:
        """Take the first few codes from each place as the digits of one number."""
        prefixes = self.prefixes
        base = self.base
        for k in range(size):
            prefixes[k] = codes[start + k]
        for depth in range(1, self.prefix_length):
            if depth < len(steps):
                first = start + steps[depth]
                for k in range(size):
                    prefixes[k] = prefixes[k] * base + codes[first + k]
            else:
                # Past the last step, the digits are 0.
                for k in range(size):
                    prefixes[k] *= base
