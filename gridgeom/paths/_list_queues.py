"""The same queues from lists and ``heapq``, which are the faster when nothing is compiled."""

from heapq import heappop, heappush


class ListHeap:
    def clear(self, first_key: float) -> None:
        self.entries: list[tuple[float, int, int]] = []
        self.age = 0

    def push(self, key: float, cell: int) -> None:
        self.age -= 1
        heappush(self.entries, (key, self.age, cell))

    def push_ranked(self, key: float, rank: int, cell: int) -> None:
        self.age -= 1
        heappush(self.entries, (key, self.age + (rank << 32), cell))

    def pop(self) -> int:
        return heappop(self.entries)[2] if self.entries else -1


class ListBuckets:
    def __init__(self, count: int, scale: float) -> None:
        self.count = count + 1
        self.scale = scale

    def clear(self, first_key: float) -> None:
        self.ring: list[list[int]] = [[] for _ in range(self.count)]
        self.current = int(first_key * self.scale + 1e-6) % self.count
        self.least = self.ring[self.current]

    def push(self, key: float, cell: int) -> None:
        self.ring[int(key * self.scale + 1e-6) % self.count].append(cell)

    def pop(self) -> int:
        if self.least:
            return self.least.pop()
        for _ in self.ring:
            self.current = (self.current + 1) % self.count
            self.least = self.ring[self.current]
            if self.least:
                return self.least.pop()
        return -1
