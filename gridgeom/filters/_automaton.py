"""Life-like rules over planes of bits, in which neighbors are counted 64 cells at a time."""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

# Words worked at a time: few enough to stay in the nearest cache.
_BLOCK = 256


class Automaton:
    """A rule, and the circuit of full adders that counts each cell's live neighbors in binary.

    ``looks`` has a pair for each shift at which some cells have a neighbor: the shift in bits, and
    the neighbor's number, from 0 and in order. Several shifts can serve one neighbor, each for the
    cells of its own row of ``masks``. ``rule`` has, for each count, 1 if a dead cell is born, plus
    2 if a live one survives. ``exists`` has a bit for each cell that may be live.
    """

    def __init__(self, looks: Buffer, masks: Buffer, rule: Buffer, exists: Buffer) -> None:
        shifts, neighbors = np.reshape(looks, (-1, 2)).T
        count = int(neighbors.max(initial=-1)) + 1
        if len(masks) != len(shifts) * len(exists) or not count == len(rule) - 1 < 64:
            raise ValueError("the masks and the rule do not fit the shifts")
        self.looks = looks
        self.masks = masks
        self.rule = rule
        self.exists = exists
        self.margin = int(abs(shifts).max(initial=0)) // 64 + 2
        # There is a block of words for each neighbor, and a last one that stays empty.
        self.blocks = np.zeros((count + 1) * _BLOCK, np.uint64).data
        self.adders, self.digits = _circuit(count)

    def step(self, live: Buffer, after: Buffer) -> None:
        """Both planes have ``margin`` empty words at either end, and ``after`` is all empty."""
        length = len(self.exists)
        work = 0
        if not len(live) == len(after) == length + 2 * self.margin:
            raise ValueError("the planes do not fit the masks")
        with cython.nogil:
            for block in range((length + _BLOCK - 1) // _BLOCK):
                first = block * _BLOCK
                size = min(_BLOCK, length - first)
                self._gather(live, first, size)
                self._add(size)
                self._decide(live, after, first, size)
                work = pace(work + size * len(self.looks))

    def _gather(self, live: Buffer, first: int, size: int) -> None:
        """Shift the plane for each neighbor, so that a cell's bit is that neighbor's."""
        blocks = self.blocks
        looks = self.looks
        masks = self.masks
        for look in range(len(looks) // 2):
            start = self.margin + first + (looks[2 * look] >> 6)
            bit = looks[2 * look] & 63
            mask = look * len(self.exists) + first
            block = looks[2 * look + 1] * _BLOCK
            is_first = look == 0 or looks[2 * look + 1] != looks[2 * look - 1]
            for word in range(size):
                high = live[start + word + 1] << 1 << (63 - bit)
                seen = (live[start + word] >> bit | high) & masks[mask + word]
                blocks[block + word] = seen if is_first else seen | blocks[block + word]

    def _add(self, size: int) -> None:
        """Each adder leaves its sum in its first block, and its carry in its second."""
        blocks = self.blocks
        adders = self.adders
        for adder in range(len(adders) // 3):
            a = adders[3 * adder]
            b = adders[3 * adder + 1]
            c = adders[3 * adder + 2]
            for word in range(size):
                one = blocks[a + word]
                two = blocks[b + word]
                three = blocks[c + word]
                blocks[a + word] = one ^ two ^ three
                blocks[b + word] = (one & two) | ((one ^ two) & three)

    def _decide(self, live: Buffer, after: Buffer, first: int, size: int) -> None:
        blocks = self.blocks
        digits = self.digits
        exists = self.exists
        start = self.margin + first
        a = digits[0]
        b = digits[1]
        c = digits[2]
        d = digits[3]
        e = digits[4]
        f = digits[5]
        for count in range(len(self.rule)):
            if not self.rule[count]:
                continue
            if_dead = _spread(self.rule[count], 0)
            if_live = _spread(self.rule[count], 1)
            for word in range(size):
                differs = (
                    (blocks[a + word] ^ _spread(count, 0))
                    | (blocks[b + word] ^ _spread(count, 1))
                    | (blocks[c + word] ^ _spread(count, 2))
                    | (blocks[d + word] ^ _spread(count, 3))
                    | (blocks[e + word] ^ _spread(count, 4))
                    | (blocks[f + word] ^ _spread(count, 5))
                )
                lives = if_dead ^ (live[start + word] & (if_dead ^ if_live))
                after[start + word] |= lives & ~differs & exists[first + word]


def _spread(number: int, place: int) -> int:
    """A word whose bits are all one binary digit of a number."""
    return 0xFFFFFFFFFFFFFFFF if (number >> place) & 1 else 0


def _circuit(count: int) -> tuple[Buffer, Buffer]:
    """Where each adder's three blocks start, and where each of the sum's six digits ends up.

    Adders reduce the blocks of one weight to a single one, and their carries have the next weight.
    """
    adders = []
    digits = []
    empty = count
    column = list(range(count))
    for _ in range(6):
        carries = []
        while len(column) > 1:
            carries.append(column.pop())
            adders += [column[0], carries[len(carries) - 1], column.pop() if column[1:] else empty]
        digits.append(column[0] if column else empty)
        column = carries
    return (np.array(adders, np.int64) * _BLOCK).data, (np.array(digits, np.int64) * _BLOCK).data
