"""The connected components of a graph whose moves all go both ways, kept right as it is edited.

Each open cell has a label, and a union-find forest joins the labels of one component. A new move
only merges two trees. Where moves are lost, a search starts from each of their ends, and the
searches take turns, as in Even and Shiloach's method. One that runs out of cells has found a new
component. When just one is still going, it has the rest of the old component, which need not be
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
    """A wall's label is 0. Nothing here holds once ``is_two_way`` is false."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        size = graph.adjacency.size
        self.labels = np.zeros(size, np.int32).data
        # Each search's queue is a linked list through this, which ends in -1.
        self.following = np.empty(size, np.int32).data
        # Edits use up labels. The owner starts afresh when there is no room for more.
        self.parents = np.zeros(2 * size + 1000, np.int32).data
        self.neighbors = Neighbors(graph)
        self.ways_back = Neighbors(graph)
        self.last_label = 0
        self.is_two_way = True
        self.visited = 0
        self._label_all()

    def room(self) -> int:
        return len(self.parents) - 1 - self.last_label

    def joins(self, one: int, other: int) -> bool:
        label = self._root(self.labels[one])
        return label != 0 and label == self._root(self.labels[other])

    def follow_edit(self, cells: list[int], ends: list[int], *, may_split: bool) -> None:
        """``ends`` has the distinct ends of every move that an edit of cells may have changed."""
        for cell in cells:
            if not self.graph.codes[cell]:
                self.labels[cell] = 0
            elif not self.labels[cell]:
                self.labels[cell] = self._new_label()
        ends = [end for end in ends if self.labels[end]]
        for end in ends:
            self._check_two_way(end)
            for place in range(self.neighbors.list_for(end)):
                self._merge(self.labels[end], self.labels[self.neighbors.states[place]])
        by_component: dict[int, list[int]] = {}
        for end in ends if may_split and self.is_two_way else ():
            by_component.setdefault(self._root(self.labels[end]), []).append(end)
        for label, seeds in by_component.items():
            if len(seeds) > 1:
                self._split(label, np.array(seeds, np.int64).data, np.array(seeds, np.int64).data)

    def _label_all(self) -> int:
        with cython.nogil:
            for first in range(len(self.labels)):
                if self.labels[first] or not self.graph.codes[first]:
                    continue
                label = self.labels[first] = self._new_label()
                cell = last = first
                self.following[first] = -1
                while cell >= 0:
                    self._check_two_way(cell)
                    if not self.is_two_way:
                        return 0
                    last = self._expand(cell, last, label, label)
                    cell = self.following[cell]
        self.visited = 0
        return 0

    def _split(self, old: int, heads: Buffer, tails: Buffer) -> int:
        """Give each part of a component its own label. There is a search from each of some cells.

        ``heads`` and ``tails`` are the first and the last cell in each search's queue.
        """
        count = len(heads)
        first_label = self.last_label + 1
        for search in range(count):
            self.labels[heads[search]] = self._new_label()
            self.following[heads[search]] = -1
        # Searches that meet have their labels merged, and count as one from then on. ``going`` is
        # the label of the one that has cells left: 0 if none has, and -1 if several have.
        going = -1
        with cython.nogil:
            while going < 0:
                going = 0
                for search in range(count):
                    cell = heads[search]
                    if cell < 0:
                        continue
                    label = first_label + search
                    tails[search] = self._expand(cell, tails[search], label, first_label)
                    heads[search] = self.following[cell]
                for search in range(count):
                    if heads[search] >= 0:
                        label = self._root(first_label + search)
                        going = label if going == 0 or going == label else -1
        if going:
            self._merge(old, going)
        return 0

    def _expand(self, cell: int, last: int, label: int, first_label: int) -> int:
        """Queue a cell's neighbors after ``last``, and return the new last cell.

        A neighbor with a label from ``first_label`` up has been visited, and is merged instead.
        """
        for place in range(self.neighbors.list_for(cell)):
            new = self.neighbors.states[place]
            if self.labels[new] < first_label:
                self.labels[new] = label
                self.following[new] = -1
                self.following[last] = new
                last = new
            elif self.labels[new] != label:
                self._merge(label, self.labels[new])
        self.visited += 1
        if self.visited & 0xFFFF == 0:
            pace(0xFFFFFF)
        return last

    def _check_two_way(self, cell: int) -> None:
        """Only a price can make a move one-way, since the steps and the links come in pairs."""
        if self.graph.has_edges and self.graph.edge_rows[cell]:
            for place in range(self.neighbors.list_for(cell)):
                self.is_two_way &= self._leads_to(self.neighbors.states[place], cell)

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
