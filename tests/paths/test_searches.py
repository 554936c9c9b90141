"""The searches and their queues agree, and leave room for signals and other threads."""

import signal
import threading
from array import array

import numpy as np
import pytest

import gridgeom
from gridgeom import Grid, paths
from gridgeom.grid._adjacency import adjacency
from gridgeom.paths import _graph, _queues
from gridgeom.paths._cost_map import CostMap
from gridgeom.paths._dial import Ring, dial
from gridgeom.paths._network import new_queue
from gridgeom.paths._search import Search
from gridgeom.paths._tuning import Method, method_for
from gridgeom.square import Direction
from tests.support import lattice_of, needs_posix, on_every_grid_kind, random_grid

when_compiled = pytest.mark.skipif(not gridgeom.is_compiled(), reason="the loops are not compiled")


@pytest.mark.parametrize("choices", [range(1, 10), [1, 2, 254]])
def test_every_queue_gives_the_same_costs(choices):
    codes = np.random.default_rng(0).choice(choices, (40, 40)).astype(np.uint8)
    frame, fields = Grid(codes)._frame, []
    costs = _graph.Graph(
        adjacency(frame, frame.lattice.sides),
        np.ones(4).data,
        codes.ravel().data,
        np.empty(1600).data,
    )
    sources = array("q", range(0, 1600, 5))
    for queue in (
        None,
        _queues.Heap(),
        _queues.Buckets(256, 1.0),
        new_queue(0, 1),
        new_queue(256, 1),
    ):
        fields.append(np.empty(1600))
        one = Search(fields[-1].data)
        assert (
            one.best_first(costs, sources, queue, None)
            if queue
            else dial(one, costs, sources, Ring(), 254)
        ) == -1
    assert all(np.array_equal(field, fields[0]) for field in fields)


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


@needs_posix
def test_a_signal_stops_a_search_midway():
    codes, totals = np.ones(6_000_000, np.uint8), np.full(6_000_000, np.inf)
    frame = Grid(codes.reshape(2000, -1))._frame
    costs = _graph.Graph(
        adjacency(frame, frame.lattice.steps), np.ones(8).data, codes.data, totals.data
    )

    def interrupt(*_):
        if totals[1] == 1:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        with pytest.raises(KeyboardInterrupt):
            dial(Search(totals.data), costs, array("q", [0]), Ring(), 1)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert totals[-1] == np.inf


@when_compiled
def test_other_threads_run_during_a_search():
    codes, totals = np.ones(9_000_000, np.uint8), np.full(9_000_000, np.inf)
    frame = Grid(codes.reshape(3000, -1))._frame
    costs = _graph.Graph(
        adjacency(frame, frame.lattice.steps), np.ones(8).data, codes.data, totals.data
    )
    worker = threading.Thread(
        target=dial, args=(Search(totals.data), costs, array("q", [0]), Ring(), 1)
    )
    worker.start()
    was_midway = False
    while worker.is_alive():
        was_midway |= totals[1] == 1 and totals[-1] == np.inf
    assert was_midway


def test_an_option_that_a_fast_path_does_not_name_takes_the_general_search():
    def method(uses, goals):
        cost_map = CostMap(Grid([[1]]), {"directions": Direction})
        return method_for(cost_map, cost_map.query(), uses, sources=1, goals=goals)

    assert method({"jump"}, goals=1) is Method.JUMP_POINTS
    assert method({"stop_at"}, goals=0) is method({"move_cost"}, goals=0) is Method.DIAL
    assert method({"a later option"}, goals=1) is Method.BEST_FIRST
    assert method({"a later option"}, goals=0) is Method.BEST_FIRST
