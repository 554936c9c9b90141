"""Life-like rules over planes of bits, in which neighbors are counted 64 cells at a time."""

from __future__ import annotations

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

_ALL = 0xFFFFFFFFFFFFFFFF
# Words worked at a time: few enough to stay in the nearest cache.
_BLOCK = 256


class Automaton:
    """A life-like rule over bits. The counts are added in binary, 64 cells to an operation.

    ``looks`` has a pair for each shift at which some cells have a neighbor: the shift in bits, and
    how many neighbors have been counted once it is done. Several shifts can serve one neighbor,
    each for the cells of its own row of ``masks``. ``rule`` has, for each count, 1 if a dead cell
    is born, plus 2 if a live one survives.
    """

    def __init__(self, looks: Buffer, masks: Buffer, rule: Buffer, length: int) -> None:
        shifts, counts = np.reshape(looks, (-1, 2)).T
        if len(masks) != len(shifts) * length or counts.max(initial=0) >= len(rule):
            raise ValueError("the masks do not fit the shifts")
        self.looks, self.masks, self.rule, self.length = looks, masks, rule, length
        self.margin = int(abs(shifts).max(initial=0)) // 64 + 2
        self.places = (len(rule) - 1).bit_length()
        self.digits = np.empty(self.places * _BLOCK + 1, np.uint64).data
        self.carries = np.empty(_BLOCK, np.uint64).data

    def step(self, live: Buffer, after: Buffer) -> None:
        """Both planes have ``margin`` empty words at either end."""
        if not len(live) == len(after) == self.length + 2 * self.margin:
            raise ValueError("the planes do not fit the masks")
        work = 0
        with cython.nogil:
            for block in range((self.length + _BLOCK - 1) // _BLOCK):
                first = block * _BLOCK
                size = min(_BLOCK, self.length - first)
                self._count(live, first, size)
                self._decide(live, after, self.margin + first, size)
                work = pace(work + size * len(self.looks))

    def _count(self, live: Buffer, first: int, size: int) -> None:
        digits, carries, masks = self.digits, self.carries, self.masks
        for word in range(self.places * size):
            digits[word] = 0
        for look in range(len(self.looks) // 2):
            start = self.margin + first + (self.looks[2 * look] >> 6)
            bit, mask = self.looks[2 * look] & 63, look * self.length + first
            # Shift the plane so that each cell's bit is its neighbor's, and add it to the lowest
            # digit of the counts with a half adder.
            for word in range(size):
                high = live[start + word + 1] << 1 << (63 - bit)
                seen = (live[start + word] >> bit | high) & masks[mask + word]
                carries[word] = digits[word] & seen
                digits[word] ^= seen
            # The carry ripples into the higher binary digits. After n neighbors a count is at most
            # n, so it stops at the highest digit that n has.
            place = 1
            while self.looks[2 * look + 1] >> place:
                for word in range(size):
                    digit = digits[place * size + word]
                    digits[place * size + word] = digit ^ carries[word]
                    carries[word] &= digit
                place += 1

    def _decide(self, live: Buffer, after: Buffer, first: int, size: int) -> None:
        digits, matches = self.digits, self.carries
        for word in range(size):
            after[first + word] = 0
        for count in range(len(self.rule)):
            if not self.rule[count]:
                continue
            if_dead = _ALL if self.rule[count] & 1 else 0
            if_live = _ALL if self.rule[count] & 2 else 0
            for word in range(size):
                matches[word] = if_dead ^ (live[first + word] & (if_dead ^ if_live))
            for place in range(self.places):
                flip = 0 if (count >> place) & 1 else _ALL
                for word in range(size):
                    matches[word] &= digits[place * size + word] ^ flip
            for word in range(size):
                after[first + word] |= matches[word]
