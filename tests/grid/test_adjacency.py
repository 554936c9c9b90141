"""A grid's adjacency, as scipy and networkx take it."""

import numpy as np
from scipy import sparse

from gridgeom import paths, regions
from tests.support import lattice_of, on_every_grid_kind, optional, random_grid

nx = optional("networkx")


@on_every_grid_kind
def test_adjacency_lists_each_cells_neighbors(kind):
    random = np.random.default_rng(0)
    for _ in range(25):
        grid = random_grid(kind, random, [0], most=5)
        cells, one = list(grid), lattice_of(grid).sides[0].vector
        for directions in (None, [one, 2 * one, 10**30 * one]):
            i, j = grid.adjacency(directions=directions)
            assert i.dtype == j.dtype == np.int64
            assert [(cells[a], cells[b]) for a, b in zip(i, j, strict=True)] == [
                (cell, other)
                for cell in grid
                for other in grid.neighbors(cell, directions=directions)
            ]


@on_every_grid_kind
def test_adjacency_makes_graphs_for_scipy_and_networkx(kind):
    random = np.random.default_rng(1)
    for _ in range(5):
        costs = random_grid(kind, random, [1, 2, 7], most=16)
        i, j = costs.adjacency(directions=[side.vector for side in lattice_of(costs).sides])
        matrix = sparse.csr_array((costs[costs][j], (i, j)), shape=(len(costs),) * 2)
        field = paths.distance_field(costs, costs.origin)
        assert sparse.csgraph.dijkstra(matrix, indices=0).tolist() == list(field.values())
        graph = nx.empty_graph(len(costs))
        graph.add_edges_from(zip(i.tolist(), j.tolist(), strict=True))
        assert nx.number_connected_components(graph) == len(regions.find_regions(costs * 0))
