"""Keeping searches for use again, since making one's memory can take longer than a short search."""

import numpy as np

from gridgeom.paths._graph import Graph
from gridgeom.paths._search import Search


class SearchPool:
    """The searches of one map that no thread is using."""

    def __init__(self) -> None:
        # They are listed by their number of states, which turn costs multiply.
        self._idle: dict[int, list[Search]] = {}

    def take(self, graph: Graph) -> Search:
        state_count = graph.adjacency.size
        try:
            return self._idle[state_count].pop()
        except (KeyError, IndexError):
            return Search(np.empty(state_count).data)

    def give_back(self, search: Search) -> None:
        """Call this once the results have been read. An interrupted search is never given back."""
        search.end()
        self._idle.setdefault(search.size, []).append(search)
