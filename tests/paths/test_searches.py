"""The fast searches agree with the general one, and leave room for signals and other threads."""

import signal
import threading
from array import array

import numpy as np
import pytest

import gridgeom
from gridgeom import Grid, paths
from gridgeom.paths import _queues, _search
from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._dial import dial
from gridgeom.paths._search import Search
from gridgeom.square import Direction
from tests.support import lattice_of, needs_posix, on_every_grid_kind, random_grid

when_compiled = pytest.mark.skipif(not gridgeom.is_compiled(), reason="the loops are not compiled")


@on_every_grid_kind
@pytest.mark.parametrize("choices", [[1], [1, 2, 9, np.inf]])
def test_whole_edge_costs_give_what_the_general_search_gives(kind, choices):
    random = np.random.default_rng(0)
    for _ in range(8):
        costs = random_grid(kind, random, choices, most=25)
        cells, sides = list(costs), [way.vector for way in lattice_of(costs).sides]
        moves = [(a, b) for a in cells[::3] for b in costs.neighbors(a, directions=sides)[::2]]
        prices = {move: random.choice([1, 3, 30, np.inf]) for move in moves if move[0] != move[1]}
        # Halved costs are not whole, so they take the general search.
        halved = paths.Navigator(costs / 2, edge_costs={k: v / 2 for k, v in prices.items()})
        whole = paths.Navigator(costs, edge_costs=prices)
        assert whole.distance_field(cells[:2]) == halved.distance_field(cells[:2]) * 2
        assert whole.flow_field(cells[:2]).costs == halved.flow_field(cells[:2]).costs * 2
        near = halved.reachable(cells[0], 10)
        assert dict(whole.reachable(cells[0], 20)) == {k: 2 * v for k, v in near.items()}


@pytest.mark.parametrize("choices", [[1, 2], [0.0, 0.5, 1.25, 7], [1, 1.5, 9, np.inf], [1, 10**6]])
def test_the_queues_of_arrays_give_the_costs_that_relaxing_every_move_does(choices, monkeypatch):
    """A compiled search takes those queues anyway, and any other is given them here."""
    monkeypatch.setattr(_search, "ListBuckets", _queues.Buckets)
    monkeypatch.setattr(_search, "ListHeap", _queues.Heap)
    costs = np.random.default_rng(0).choice(choices, (40, 40)).astype(float)
    is_source = np.isfinite(costs) & (np.arange(1600).reshape(40, 40) % 5 == 0)
    is_source[20:] = False

    # This is the Bellman-Ford algorithm, with diagonals at twice the cost of a side.
    expected = np.where(is_source, 0, np.inf)
    for _ in range(100):
        around = np.pad(expected, 1, constant_values=np.inf)
        for i, j in np.ndindex(3, 3):
            weight = 1 if 1 in (i, j) else 2
            expected = np.minimum(expected, around[i : i + 40, j : j + 40] + weight * costs)

    moves = {"directions": Direction, "diagonal_cost": 2, "cut_corners": True}
    field = paths.distance_field(Grid(costs), Grid(is_source), **moves)
    np.testing.assert_array_equal(field.array, expected)


def long_search(side):
    """A search whose totals show how far it has come."""
    graph = CostMap(Grid.full(side, side, True), {"directions": Direction}).graph()
    search = Search((totals := np.full(side * side, np.inf)).data)
    search.begin(graph, array("q", [0]), array("q"), np.inf, False)
    return search, totals


@needs_posix
def test_a_signal_stops_a_search_midway():
    search, totals = long_search(2500)

    def interrupt(*_):
        if totals[1] == 1:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        with pytest.raises(KeyboardInterrupt):
            dial(search, 1)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert totals[-1] == np.inf


@when_compiled
def test_other_threads_run_during_a_search():
    search, totals = long_search(3000)
    worker = threading.Thread(target=dial, args=(search, 1))
    worker.start()
    was_midway = False
    while worker.is_alive():
        was_midway |= totals[1] == 1 and totals[-1] == np.inf
    assert was_midway
