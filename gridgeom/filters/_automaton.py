"""Life-like rules over planes of bits, in which neighbors are counted 64 cells at a time."""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace

# This many words are worked at a time, which is few enough to stay in the nearest cache.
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
        self.adders, self.digits = _adder_circuit(count)

    def step(self, live: Buffer, after: Buffer) -> None:
        """Write the next generation to ``after``, which must start all empty.

        Both planes have ``margin`` empty words at either end.
        """
        length = len(self.exists)
        work = 0
        if not len(live) == len(after) == length + 2 * self.margin:
            raise ValueError("the planes do not fit the masks")
        with cython.nogil:
            for block in range((length + _BLOCK - 1) // _BLOCK):
                first = block * _BLOCK
                size = min(_BLOCK, length - first)
                self._gather_neighbors(live, first, size)
                self._count_neighbors(size)
                self._apply_rule(live, after, first, size)
                work = pace(work + size * len(self.looks))

    def _gather_neighbors(self, live: Buffer, first: int, size: int) -> None:
        """Shift the plane for each neighbor, so that a cell's bit is that neighbor's."""
        blocks = self.blocks
        looks = self.looks
        masks = self.masks
        for look in range(len(looks) // 2):
            shift = looks[2 * look]
            neighbor = looks[2 * look + 1]
            start = self.margin + first + (shift >> 6)
            bit = shift & 63
            mask = look * len(self.exists) + first
            block = neighbor * _BLOCK
            is_first = look == 0 or neighbor != looks[2 * look - 1]
            for word in range(size):
                # C does not define a shift by 64 bits, so this one is made in two parts.
                high = live[start + word + 1] << 1 << (63 - bit)
                seen = (live[start + word] >> bit | high) & masks[mask + word]
                blocks[block + word] = seen if is_first else seen | blocks[block + word]

    def _count_neighbors(self, size: int) -> None:
        """Run the adders. Each leaves its sum in its first block, and its carry in its second."""
        blocks = self.blocks
        adders = self.adders
        for adder in range(len(adders) // 3):
            sum_block = adders[3 * adder]
            carry_block = adders[3 * adder + 1]
            third_block = adders[3 * adder + 2]
            for word in range(size):
                one = blocks[sum_block + word]
                two = blocks[carry_block + word]
                three = blocks[third_block + word]
                blocks[sum_block + word] = one ^ two ^ three
                blocks[carry_block + word] = (one & two) | ((one ^ two) & three)

    def _apply_rule(self, live: Buffer, after: Buffer, first: int, size: int) -> None:
        """For each count in the rule, find the cells that have it, and set those that live."""
        blocks = self.blocks
        digits = self.digits
        exists = self.exists
        start = self.margin + first

        # These are the blocks that hold the six binary digits of each cell's count.
        ones = digits[0]
        twos = digits[1]
        fours = digits[2]
        eights = digits[3]
        sixteens = digits[4]
        thirty_twos = digits[5]
        for count in range(len(self.rule)):
            if not self.rule[count]:
                continue
            if_dead = _repeat_bit(self.rule[count], 0)
            if_live = _repeat_bit(self.rule[count], 1)
            for word in range(size):
                differs = (
                    (blocks[ones + word] ^ _repeat_bit(count, 0))
                    | (blocks[twos + word] ^ _repeat_bit(count, 1))
                    | (blocks[fours + word] ^ _repeat_bit(count, 2))
                    | (blocks[eights + word] ^ _repeat_bit(count, 3))
                    | (blocks[sixteens + word] ^ _repeat_bit(count, 4))
                    | (blocks[thirty_twos + word] ^ _repeat_bit(count, 5))
                )
                # This takes each bit from if_live where the cell is live, and else from if_dead.
                lives = if_dead ^ (live[start + word] & (if_dead ^ if_live))
                after[start + word] |= lives & ~differs & exists[first + word]


def _repeat_bit(number: int, place: int) -> int:
    """A word whose bits are all one binary digit of a number."""
    return 0xFFFFFFFFFFFFFFFF if (number >> place) & 1 else 0


def _adder_circuit(count: int) -> tuple[Buffer, Buffer]:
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
            second = column.pop()
            third = column.pop() if len(column) > 1 else empty
            adders += [column[0], second, third]
            carries.append(second)
        digits.append(column[0] if column else empty)
        column = carries
    adder_starts = np.array(adders, np.int64) * _BLOCK
    digit_starts = np.array(digits, np.int64) * _BLOCK
    return adder_starts.data, digit_starts.data
