"""Priority queues of cells. Among equal keys the newest comes out first."""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython


def doubled(buffer: Buffer) -> Buffer:
    """A copy with twice the room. The new half is not written, so it takes no memory until used."""
    old = np.asarray(buffer)
    new = np.empty(2 * len(old), old.dtype)
    new[: len(old)] = old
    return new.data


class Queue:
    def clear(self, first_key: float) -> int:
        """Empty the queue. No key will be less than ``first_key``."""
        raise NotImplementedError

    def push(self, key: float, cell: int) -> int:
        raise NotImplementedError

    def push_ranked(self, key: float, rank: int, cell: int) -> int:
        """Among equal keys, the lowest rank comes out first. Only a heap can do this."""
        raise NotImplementedError

    def pop(self) -> int:
        """The cell with the least key, or -1 if there is none."""
        raise NotImplementedError


class Heap(Queue):
    """A binary heap, for any keys."""

    def __init__(self) -> None:
        self.keys: Buffer = np.empty(256).data
        self.orders = np.empty(256, np.int64).data
        self.cells = np.empty(256, np.int64).data
        self.size = self.pushed = 0

    def clear(self, first_key: float) -> int:
        self.size = self.pushed = 0
        return 0

    def push(self, key: float, cell: int) -> int:
        return self.push_ranked(key, 0, cell)

    def push_ranked(self, key: float, rank: int, cell: int) -> int:
        if self.size == len(self.cells):
            with cython.gil:
                self.keys = doubled(self.keys)
                self.orders = doubled(self.orders)
                self.cells = doubled(self.cells)
        self.size += 1
        self.pushed += 1
        # Among equal keys the highest order comes first: the lowest rank, and then the newest.
        self._rise(self.size - 1, key, self.pushed - (rank << 32), cell)
        return 0

    def pop(self) -> int:
        if self.size == 0:
            return -1
        least = self.cells[0]
        self.size -= 1
        last = self.size
        # Sinking the hole to a leaf, and then raising the last entry, takes half the comparisons.
        hole = 0
        child = 1
        while child < last:
            if self.keys[child + 1] == self.keys[child]:
                child += self.orders[child + 1] > self.orders[child]
            else:
                child += self.keys[child + 1] < self.keys[child]
            self._store(hole, self.keys[child], self.orders[child], self.cells[child])
            hole = child
            child = 2 * child + 1
        if hole < last:
            self._rise(hole, self.keys[last], self.orders[last], self.cells[last])
        return least

    def _rise(self, hole: int, key: float, order: int, cell: int) -> None:
        while hole:
            parent = (hole - 1) >> 1
            if self.keys[parent] < key or (
                self.keys[parent] == key and self.orders[parent] > order
            ):
                break
            self._store(hole, self.keys[parent], self.orders[parent], self.cells[parent])
            hole = parent
        self._store(hole, key, order, cell)

    def _store(self, place: int, key: float, order: int, cell: int) -> None:
        self.keys[place] = key
        self.orders[place] = order
        self.cells[place] = cell


class Buckets(Queue):
    """A ring of linked lists, one for each whole value of ``key * scale``.

    The caller ensures that no key lands a whole ring ahead of the least one, and that the cells
    in one bucket cannot lower each other's costs.
    """

    def __init__(self, count: int, scale: float) -> None:
        self.mask = 1
        while self.mask < count:
            self.mask = 2 * self.mask + 1
        self.scale = scale
        self.heads = np.empty(self.mask + 1, np.int64).data
        self.cells = np.empty(256, np.int64).data
        self.following = np.empty(256, np.int64).data

    def clear(self, first_key: float) -> int:
        for bucket in range(self.mask + 1):
            self.heads[bucket] = -1
        self.current = int(first_key * self.scale + 1e-6)
        self.current &= self.mask
        self.size = self.used = 0
        self.free = -1
        return 0

    def push(self, key: float, cell: int) -> int:
        entry = self.free
        if entry >= 0:
            self.free = self.following[entry]
        else:
            if self.used == len(self.cells):
                with cython.gil:
                    self.cells = doubled(self.cells)
                    self.following = doubled(self.following)
            entry = self.used
            self.used += 1
        # The small term keeps a key such as 3 * (1 / 3) from rounding down.
        bucket = int(key * self.scale + 1e-6)
        bucket &= self.mask
        self.cells[entry] = cell
        self.following[entry] = self.heads[bucket]
        self.heads[bucket] = entry
        self.size += 1
        return 0

    def pop(self) -> int:
        if self.size == 0:
            return -1
        self.size -= 1
        bucket = self.current
        while self.heads[bucket] < 0:
            bucket = (bucket + 1) & self.mask
        entry = self.heads[bucket]
        self.current = bucket
        self.heads[bucket] = self.following[entry]
        self.following[entry] = self.free
        self.free = entry
        return self.cells[entry]
