"""The connected components of a graph whose moves all go both ways, kept right as it is edited.

Each open cell has a label, and a union-find forest joins the labels of one component. A new move
only merges two trees. Where moves are lost, a search starts from each of their ends, and the
searches take turns, as in Even and Shiloach's method. One that runs out of cells has found a new
component. When just one is still active, it has the rest of the old component, which need not be
visited. So an edit costs about as much as the smaller part, or as the way round the new wall.
"""

import numpy as np

from gridgeom._kernels.uncompiled import Buffer
from gridgeom.paths._graph import Graph, Neighbors

try:
    import cython
except ImportError:
    from gridgeom._kernels import uncompiled as cython
if not cython.compiled:
    from gridgeom._kernels.uncompiled import pace


class Components:
    """A label for each cell, which is 0 for a wall.

    If a move turns out to have no way back, ``is_two_way`` becomes false, and the labels mean
    nothing from then on.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        size = graph.adjacency.size
        self.labels = np.zeros(size, np.int32).data
        # Each search's queue is a linked list: this has the cell after each, or -1 at the end.
        self.next_in_queue = np.empty(size, np.int32).data

        # The union-find forest. Edits use up labels, and the owner starts afresh when they run out.
        self.parents = np.zeros(2 * size + 1000, np.int32).data
        self.last_label = 0

        self.neighbors = Neighbors(graph)
        self.ways_back = Neighbors(graph)
        self.is_two_way = True
        # How many cells have been expanded since the owner last set this to 0.
        self.visited = 0
        self._label_all()

    def room(self) -> int:
        """How many labels are still unused."""
        return len(self.parents) - 1 - self.last_label

    def joins(self, one: int, other: int) -> bool:
        label = self._root(self.labels[one])
        return label != 0 and label == self._root(self.labels[other])

    def follow_edit(self, cells: list[int], ends: list[int], *, may_split: bool) -> None:
        """Update the labels after an edit of some cells.

        ``ends`` has the distinct ends of every move that the edit may have changed.
        """
        for cell in cells:
            if not self.graph.codes[cell]:
                self.labels[cell] = 0
            elif not self.labels[cell]:
                self.labels[cell] = self._new_label()

        open_ends = [end for end in ends if self.labels[end]]
        self._merge_with_neighbors(open_ends)
        if may_split and self.is_two_way:
            self._split_between(open_ends)

    def _merge_with_neighbors(self, cells: list[int]) -> None:
        for cell in cells:
            self._check_two_way(cell)
            for place in range(self.neighbors.list_for(cell)):
                neighbor = self.neighbors.states[place]
                self._merge(self.labels[cell], self.labels[neighbor])

    def _split_between(self, cells: list[int]) -> None:
        """Split each component in which some of these cells can no longer reach each other."""
        by_component: dict[int, list[int]] = {}
        for cell in cells:
            label = self._root(self.labels[cell])
            by_component.setdefault(label, []).append(cell)

        for label, seeds in by_component.items():
            if len(seeds) > 1:
                heads = np.array(seeds, np.int64)
                tails = heads.copy()
                self._split(label, heads.data, tails.data)

    def _label_all(self) -> int:
        """Label each component by a breadth-first search from its first cell."""
        with cython.nogil:
            for seed in range(len(self.labels)):
                if self.labels[seed] or not self.graph.codes[seed]:
                    continue
                label = self._new_label()
                self.labels[seed] = label
                self.next_in_queue[seed] = -1
                head = tail = seed
                while head >= 0:
                    self._check_two_way(head)
                    if not self.is_two_way:
                        return 0
                    tail = self._expand(head, tail, label, label)
                    head = self.next_in_queue[head]
        self.visited = 0
        return 0

    def _split(self, old_label: int, heads: Buffer, tails: Buffer) -> int:
        """Give each part of a component its own label, by a search from each of some cells.

        ``heads`` and ``tails`` are the first and the last cell in each search's queue.
        """
        count = len(heads)
        first_label = self.last_label + 1
        for search in range(count):
            self.labels[heads[search]] = self._new_label()
            self.next_in_queue[heads[search]] = -1

        # Searches that meet have their labels merged, and count as one from then on. ``active`` is
        # the label of the one that has cells left: 0 if none has, and -1 if several have.
        active = -1
        with cython.nogil:
            while active < 0:
                for search in range(count):
                    cell = heads[search]
                    if cell < 0:
                        continue
                    label = first_label + search
                    tails[search] = self._expand(cell, tails[search], label, first_label)
                    heads[search] = self.next_in_queue[cell]

                active = 0
                for search in range(count):
                    if heads[search] >= 0:
                        label = self._root(first_label + search)
                        active = label if active == 0 or active == label else -1

        # The cells that the last search has not visited still have the old label.
        if active:
            self._merge(old_label, active)
        return 0

    def _expand(self, cell: int, tail: int, label: int, first_label: int) -> int:
        """Queue a cell's neighbors after ``tail``, and return the queue's new tail.

        A neighbor with a label from ``first_label`` up has been visited, and is merged instead.
        """
        for place in range(self.neighbors.list_for(cell)):
            neighbor = self.neighbors.states[place]
            if self.labels[neighbor] < first_label:
                self.labels[neighbor] = label
                self.next_in_queue[neighbor] = -1
                self.next_in_queue[tail] = neighbor
                tail = neighbor
            elif self.labels[neighbor] != label:
                self._merge(label, self.labels[neighbor])

        self.visited += 1
        if self.visited & 0xFFFF == 0:
            pace(0xFFFFFF)
        return tail

    def _check_two_way(self, cell: int) -> None:
        """Clear ``is_two_way`` if a move from this cell has no way back."""
        # Only a price can make a move one-way, since the steps and the links come in pairs.
        if self.graph.has_edges and self.graph.edge_rows[cell]:
            for place in range(self.neighbors.list_for(cell)):
                if not self._leads_to(self.neighbors.states[place], cell):
                    self.is_two_way = False

    def _leads_to(self, cell: int, end: int) -> bool:
        for place in range(self.ways_back.list_for(cell)):
            if self.ways_back.states[place] == end:
                return True
        return False

    def _new_label(self) -> int:
        self.last_label += 1
        self.parents[self.last_label] = self.last_label
        return self.last_label

    def _root(self, label: int) -> int:
        # Path halving only ever points a label at an ancestor, so several threads may do it.
        while self.parents[label] != label:
            self.parents[label] = self.parents[self.parents[label]]
            label = self.parents[label]
        return label

    def _merge(self, one: int, other: int) -> None:
        one = self._root(one)
        other = self._root(other)
        self.parents[max(one, other)] = min(one, other)
